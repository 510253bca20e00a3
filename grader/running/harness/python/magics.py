"""IPython's syntax becomes plain Python, line for line, so that line numbers stay."""

import ast
import re

RUN_NOTEBOOK = "__run_notebook__"  # a function that the session supplies
_RUNS_ITS_BODY = {"time", "timeit", "capture", "prun", "memit", "snakeviz", "python", "python3"}
_CELL_MAGIC = re.compile(r"%%(\w+)(.*)")
_ASSIGNED = re.compile(r"([\w.,()\[\] ]+=) *([%!].*)")
_HELP = re.compile(r"\?.*|[\w.*\[\]]+\?\??")
_RUN_TARGET = re.compile(r"""\s*+(?:-\w++\s++)*+(["'])?(?P<file>(?(1)[^"']+|\S+))""")
_WITHOUT_PERCENT = re.compile(r"(pip3?|conda|mamba|cd|ls|mkdir|matplotlib|load_ext) +[^\s=(].*")


def plain_cell(lines: list[str]) -> list[str]:
    """A notebook's cell, without a cell magic and without indentation that all of it has."""
    start = next((i for i, line in enumerate(lines) if line.strip() and not line.startswith("#")), None)
    if start is None:
        return lines
    if magic := _CELL_MAGIC.match(lines[start].strip()):
        body = lines[start + 1 :]
        if magic[1] in _RUNS_ITS_BODY:
            return [""] * (start + 1) + plain_cell(body)
        if magic[1] in ("writefile", "file") and (words := magic[2].split()):
            mode, text = "a" if "-a" in words else "w", "\n".join([*body, ""])
            path = words[-1].strip("'\"")
            return [""] * start + [f"with open({path!r}, {mode!r}, encoding='utf-8') as _: _.write({text!r})"]
        return []  # another language
    indent = lines[start].removesuffix(lines[start].lstrip())
    return [line.removeprefix(indent) for line in lines]


def plain_line(line: str) -> str | None:
    """What a line that Python refuses was meant to say, if that is known."""
    if (typed := line.replace("\xa0", " ").replace("\u200b", "")) != line:
        return typed  # pasted from a web page or a PDF
    code = line.lstrip()
    indent = line.removesuffix(code)
    code = code.rstrip()
    if assigned := _ASSIGNED.fullmatch(code):
        return f"{indent}{assigned[1]} {_line_magic(assigned[2]) or '[]'}"
    if code.startswith(("%", "!")) or _HELP.fullmatch(code) or _WITHOUT_PERCENT.fullmatch(code):
        return indent + (_line_magic(code) or "pass")
    return None


def _line_magic(code: str) -> str:
    name, _, rest = code.partition(" ")
    if name == "%time":
        return rest.strip()
    if name == "%pylab":
        return "import numpy, matplotlib; from pylab import *"
    if name == "%run" and (found := _RUN_TARGET.match(rest)):
        if found["file"].endswith(".ipynb"):
            return f"{RUN_NOTEBOOK}({found['file']!r})"
        file = found["file"].removesuffix(".py") + ".py"
        return f"exec(compile(open({file!r}, 'rb').read(), {file!r}, 'exec'), globals())"
    return ""


def exported_magic(statement: ast.stmt) -> str | None:
    """The magic that an exported notebook spells as a call on `get_ipython()`."""
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython")), method), arguments)):
            texts = [str(argument.value) for argument in arguments if isinstance(argument, ast.Constant)]
            if method == "run_cell_magic" and len(texts) == 3:
                return "%%{} {}\n{}".format(*texts)
            if method in ("run_line_magic", "magic") and texts:
                return "%" + " ".join(texts).lstrip("%")
    return None
