"""LaTeX as MathML, which browsers typeset with no script and no download."""

import re
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

# Those that only lay out. \href, \style and \class give others.
_ATTRIBUTES = {
    "accent", "accentunder", "columnalign", "columnlines", "columnspacing", "depth", "display",
    "displaystyle", "fence", "form", "height", "largeop", "linethickness", "lspace", "mathcolor", "mathsize",
    "mathvariant", "maxsize", "minsize", "movablelimits", "notation", "rowlines", "rowspacing", "rspace",
    "scriptlevel", "separator", "stretchy", "voffset", "width",
}  # fmt: skip
_CHARACTER = re.compile(r"&#x[0-9A-Fa-f]{1,6};")


@lru_cache(2048)
def mathml(latex: str, *, block: bool = False) -> str:
    """A formula that cannot be read is shown as it was typed."""
    try:
        return _written(convert_to_element(latex, display="block" if block else "inline"))
    except Exception:  # the converter's errors share no base class
        return f"<code>{escape(latex)}</code>"


def _written(element: Element) -> str:
    """The converter's own writer unescapes its output, so that `\\text{<b>}` would become an element."""
    text = _CHARACTER.sub(lambda found: unescape(found[0]), element.text or "")
    if element.tag == "mrow" and [child.tag for child in element] == ["mo"]:
        element[0].attrib |= {"lspace": "0", "rspace": "0"}  # as in TeX, where 0{,}5 has a decimal comma
    tag = element.tag if re.fullmatch("m[a-z]+", element.tag) else "mrow"
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in element.items() if name in _ATTRIBUTES)
    return f"<{tag}{attributes}>{escape(text)}{''.join(map(_written, element))}</{tag}>"
