"""A matplotlib figure becomes a modest PNG, in one pass."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

_LONGEST_SIDE = 900  # pixels
_MAX_DPI = 80


def draw(figure: Any, layout: dict[str, Any] | None) -> bytes:
    """Empty if it cannot be drawn. `layout` holds the options of a `tight_layout` that was put off."""
    dpi = figure.dpi
    try:
        with warnings.catch_warnings(action="ignore"), _measuring_less(figure):
            figure.dpi = min(_MAX_DPI, _LONGEST_SIDE / max(figure.get_size_inches()))
            with suppress(Exception):
                return _png(figure, layout)
            for text in figure.findobj(lambda artist: hasattr(artist, "set_parse_math")):
                text.set_parse_math(False)  # most likely a label with bad TeX
            return _png(figure, layout)
    except Exception:
        return b""
    finally:
        figure.dpi = dpi


@contextmanager
def _measuring_less(figure: Any) -> Iterator[None]:
    """matplotlib measures all tick labels again for each title, axis label and spine. Few of them need it."""
    switches = []
    for axes in figure.axes:
        if axes.name != "rectilinear":
            continue
        switches += [(spine, "_in_layout") for spine in axes.spines.values()]
        switches += [(axis, "_autolabelpos") for axis in (axes.xaxis, axes.yaxis) if not axis.get_label_text()]
        if not axes.xaxis.get_tick_params().get("labeltop") and not axes.child_axes:
            switches.append((axes, "_autotitlepos"))
    before = [getattr(part, name, None) for part, name in switches]
    try:
        for part, name in switches:
            setattr(part, name, False)
        yield
    finally:
        for (part, name), value in zip(switches, before, strict=True):
            setattr(part, name, value)


def _png(figure: Any, layout: dict[str, Any] | None) -> bytes:
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.layout_engine import TightLayoutEngine
    from PIL import Image

    canvas: Any = figure.canvas if type(figure.canvas) is FigureCanvasAgg else FigureCanvasAgg(figure)
    if layout is not None:
        TightLayoutEngine(**layout).execute(figure)
    canvas.draw()
    pixels = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba(), "raw", "RGBA", 0, 1)
    file = io.BytesIO()
    pixels.save(file, "png", compress_level=3)
    return file.getvalue()


@cache
def blank(format_: str) -> bytes:
    """A valid file of this format with nothing on it. PNG for a format that cannot be written here."""
    from matplotlib.figure import Figure

    file = io.BytesIO()
    try:
        Figure(figsize=(1, 1), dpi=32).canvas.print_figure(file, format=format_, dpi=32, bbox_inches=None)
    except Exception:
        return b"" if format_ == "png" else blank("png")
    return file.getvalue()
