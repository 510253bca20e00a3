"""What a script expects of a laptop, of Jupyter or of Colab, and what differs in a hidden run."""

import builtins
import os
import random
import sys
import warnings
from collections import Counter
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np

from grader.running.harness.python.imports import when_imported
from grader.running.harness.python.stand_ins import Inert, NotebookModules, display, get_ipython

_SEED = 1901
_INPUTS_PER_LINE = 20  # then a loop that waits for a proper answer is broken
_entropy = random.Random(_SEED)


def _warning_without_path(message: object, category: type, *place: object, **more: object) -> str:
    return f"{category.__name__}: {message}\n"


def imitate_terminal() -> None:
    """No person is there to type, which must not stop the script."""
    asked: Counter[object] = Counter()

    def input_(prompt: object = "") -> str:
        print(prompt)
        caller = sys._getframe(1)
        asked[caller.f_code, caller.f_lineno] += 1
        if asked[caller.f_code, caller.f_lineno] > _INPUTS_PER_LINE:
            raise EOFError("EOF when reading a line")
        return ""

    vars(warnings)["formatwarning"] = _warning_without_path
    sys.breakpointhook = Inert()
    vars(builtins).update(input=input_, display=display, exit=sys.exit, quit=sys.exit)


def furnish(namespace: dict[str, Any], data: dict[str, bytes], pass_over: Callable[[BaseException], None]) -> None:
    """The student's folders are not there, nor is Jupyter or Colab. That must not stop the script either."""
    change_folder = os.chdir

    def chdir(path: Any) -> None:
        try:
            change_folder(path)
        except OSError as error:
            pass_over(error)

    os.chdir = chdir
    sys.meta_path.insert(0, NotebookModules(data))
    namespace.update(get_ipython=get_ipython, __builtins__=builtins)


def tame_randomness() -> None:
    """A made-up random result has to come out the same on both data sets, with or without a seed."""
    seed = random.Random.seed

    def reseed(generator: random.Random, a: Any = None, version: int = 2) -> None:
        seed(generator, _entropy.getrandbits(64) if a is None else a, version)

    random.Random.seed = reseed  # type: ignore[assignment]
    random.seed = reseed.__get__(vars(random)["_inst"])
    vars(np.random.bit_generator)["randbits"] = _entropy.getrandbits  # where every unseeded generator starts


def start_random_numbers() -> None:
    _entropy.seed(_SEED)
    random.seed()
    np.random.seed(_SEED)


def keep_eigenvalues_real() -> None:
    """From NumPy 2.5 they are always complex, which would break `imshow(Q)` in a script written before."""
    eig, eigvals = np.linalg.eig, np.linalg.eigvals

    def real_eig(a: Any) -> Any:
        result: Any = eig(a)
        return result if result[0].imag.any() else result._make(part.real.copy() for part in result)

    def real_eigvals(a: Any) -> Any:
        result = eigvals(a)
        return result if result.imag.any() else result.real.copy()

    vars(np.linalg).update(eig=real_eig, eigvals=real_eigvals)


def hide() -> None:
    """Assertions are about the given data, and nobody reads the output, so tables need no formatting."""
    print_, console = print, sys.stdout

    def print_to_files(*things: object, file: Any = None, **options: Any) -> None:
        if (sys.stdout if file is None else file) is not console:
            print_(*things, file=file, **options)

    def skip_assertions(module: ModuleType) -> None:
        for name in list(vars(module)):
            if name.startswith("assert_") and not name.startswith(("assert_raises", "assert_warns", "assert_no")):
                setattr(module, name, lambda *arguments, **options: None)

    vars(builtins)["print"] = print_to_files
    when_imported("numpy.testing", skip_assertions)
    when_imported("pandas.testing", skip_assertions)
