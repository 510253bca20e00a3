"""What a document or notebook sets outside its code: `params`, and the size of figures."""

import json
import re

import yaml

_HEADER = re.compile(r"\s*---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_PARAMS = re.compile(r"^params[ \t]*:.*(?:\n(?:[ \t#].*|$))*", re.MULTILINE)
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
_WORDS = {
    **dict.fromkeys(("true", "yes", "on"), "TRUE"),
    **dict.fromkeys(("false", "no", "off"), "FALSE"),
    **dict.fromkeys(("null", "~", ""), "NULL"),
}


def largest_figure(document: str, side: str) -> float:
    """In inches. Margins that fit a chunk's own figure must fit on our screen."""
    sizes = re.findall(rf"(?:fig[._-]|repr\.plot\.){side}\s*+[=:]\s*+(\d{{1,2}}(?:\.\d+)?)\b", document)
    return max(map(float, sizes), default=0.0)


def parameters(document: str) -> str | None:
    """As R code, or None if none can be read. The rest of the header is not looked at, and may be broken."""
    header = _HEADER.match(document)
    found = header and _PARAMS.search(header[1])
    if not found:
        return None
    try:
        declared = _entries(_entries(yaml.compose(found[0], yaml.SafeLoader))["params"])
        # A parameter with a label or a control for its input has its value one level down.
        return _list({name: _entries(node).get("value", node) for name, node in declared.items()})
    except (yaml.YAMLError, RecursionError, KeyError):
        return None


def _entries(node: yaml.Node | None) -> dict[str, yaml.Node]:
    return {str(key.value): entry for key, entry in node.value} if isinstance(node, yaml.MappingNode) else {}


def _list(entries: dict[str, yaml.Node]) -> str:
    return f"list({', '.join(f'{_text(name)} = {_code(node)}' for name, node in entries.items())})"


def _code(node: yaml.Node) -> str:
    if isinstance(node, yaml.SequenceNode):
        is_flat = all(isinstance(entry, yaml.ScalarNode) for entry in node.value)
        return f"{'c' if is_flat else 'list'}({', '.join(map(_code, node.value))})"
    if not isinstance(node, yaml.ScalarNode):
        return _list(_entries(node))
    text: str = node.value
    if node.tag in ("!r", "!expr"):
        return f"({text}\n)"
    if node.style:  # quoted
        return _text(text)
    return text if _NUMBER.fullmatch(text) else _WORDS.get(text.lower(), _text(text))


def _text(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
