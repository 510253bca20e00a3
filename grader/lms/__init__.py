"""Moodle and Canvas, by files and by API."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from grader.errors import GraderError

if TYPE_CHECKING:
    from grader.course.gradebook import Gradebook
    from grader.lms.interface import System


def export_files(
    kind: Literal["moodle", "canvas"], gradebook: "Gradebook", to: Path, *, assignment: str | None = None
) -> str:
    """Writes what the LMS imports, and returns where to click. `assignment` names Canvas's column."""
    return str(import_module(f"grader.lms.{kind}.export").export(gradebook, Path(to), assignment))


@contextmanager
def connect(url: str, token: Callable[[], str]) -> Iterator["System"]:
    """The assignment at this URL. The token is asked for only once the URL is known to be fit for it."""
    import httpx

    from grader.lms.canvas.system import Canvas
    from grader.lms.client import Client, is_loopback
    from grader.lms.moodle.system import Moodle

    systems: tuple[type[System], ...] = (Moodle, Canvas)
    # The URL is never quoted: people paste tokens and passwords into it.
    try:
        parsed = httpx.URL(url.strip())
    except httpx.InvalidURL:
        parsed = httpx.URL()
    found = [(system, address) for system in systems if (address := system.locate(str(parsed)))]
    if not found or not parsed.host or parsed.userinfo:
        raise GraderError(
            "The URL is not an assignment's page. Copy it from the browser, in quotes: "
            "https://HOST/mod/assign/view.php?id=12 for Moodle, "
            "https://HOST/courses/3/assignments/45 for Canvas."
        )
    if parsed.scheme != "https" and not (parsed.scheme == "http" and is_loopback(parsed)):
        raise GraderError(f"{parsed.host}: the token is sent only over HTTPS. Start the URL with https://.")
    system, address = found[0]
    with closing(Client(address.site, token())) as client:
        yield system(address, client)
