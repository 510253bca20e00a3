"""All that the worker learns of a script before the fork: which of a few fixed words it contains."""

import re

from grader.running.events import Script

# The words by which a harness decides what to preload.
WORDS = """
    pandas matplotlib pyplot pylab seaborn axes_grid1 mplot3d .plot .hist .boxplot testing
    scipy linalg stats sparse spatial optimize special io cluster
    sklearn decomposition preprocessing linear_model covariance datasets pipeline metrics
""".split()  # noqa: SIM905


def package_hints(script: Script) -> str:
    source = script.source
    return " ".join(word for word in WORDS if _has_word(source, word))


def _has_word(source: str, word: str) -> bool:
    return word in source and bool(re.search(rf"{re.escape(word)}\b(?<!\w{word.lstrip('.')})", source))
