"""Bytes become text."""

from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from grader.errors import GraderError

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(content: bytes) -> str:
    """Text saved as UTF-8, UTF-16 or Windows-1252, with line ends as \\n. Empty if it is none of these."""
    return str(_best_match(content) or "").replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(content: bytes) -> str:
    match = _best_match(content)
    return match.encoding if match else "utf_8"


def _best_match(content: bytes) -> CharsetMatch | None:
    """The first that fits, not the likeliest: code with a λ in it reads more like prose in Windows-1252."""
    fitting = from_bytes(
        content, steps=1, chunk_size=1, threshold=100, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    return min(fitting, key=lambda match: _ENCODINGS.index(match.encoding), default=None)


def read_bytes(path: Path, *, limit_mb: int) -> bytes:
    """A file that the user named."""
    try:
        if path.stat().st_size > limit_mb << 20:
            raise GraderError(f"{path}: the file is larger than {limit_mb} MB. Use a smaller one.")
        return path.read_bytes()
    except OSError as error:
        raise GraderError(f"{path}: {error.strerror}. Check the path.") from None
