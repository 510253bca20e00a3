"""Finds the statements that only draw, so that a hidden run can leave them out.

Making axes costs many times what the computation does. A statement is left out only if all its calls are
known to draw or to change nothing, and nothing that stays reads what it sets. If anything that stays touches
matplotlib or looks at files, everything stays.
"""

import ast
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import dropwhile

from grader.running.harness.python.parsing import is_main

_PLOTTING = ("matplotlib", "seaborn", "mpl_toolkits")
_DRAWS = re.compile(
    r"imshow|matshow|pcolor(mesh)?|plot|scatter|barh?|hist|arrow|quiver|annotate|text|ax[hv]?line|colorbar|legend"
    r"|add_(subplot|axes|gridspec|patch)|subplots(_adjust)?|append_axes|suptitle|sup[xy]label|tight_layout|savefig"
    r"|grid|axis|tick_(params|top|bottom)|invert_[xy]axis|[gs]et_[xy](label|lim|ticks|ticklabels|scale)"
    r"|set_(title|label|aspect|ticks|ticklabels|ticks_position|label_position|visible|clim|axis_off|size_inches)"
)
_READS = re.compile(
    r"abs|absolute|all|any|arange|around|array|asarray|ceil|copy|corr|corrcoef|cov|cumsum|diag|dict|display|dot"
    r"|enumerate|eye|flatten|float|floor|format|int|items|join|keys|len|linspace|list|lower|max|mean|min"
    r"|nanmax|nanmin|ndenumerate|print|range|ravel|real|replace|reshape|round|sorted|sqrt|std|str|sum|to_numpy"
    r"|tolist|transpose|tuple|upper|values|var|zip|divmod|DataFrame"
)
_SEES_TOO_MUCH = frozenset(("globals", "locals", "vars", "dir", "eval", "exec", "get_ipython", "modules"))
_LOOKS_AT_FILES = re.compile(
    r"open|stat|exists|is_?file|getsize|listdir|scandir|iterdir|i?r?glob|walk|getvalue|getbuffer|tell|read"
    r"|read_(bytes|text)|imread|Image|shutil|rename|remove|unlink|subprocess|zipfile|ZipFile"
)
_NOT_FOLLOWED = (
    *(ast.AugAssign, ast.Global, ast.Nonlocal, ast.Delete, ast.Raise, ast.Import, ast.ImportFrom, ast.While),
    *(ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef, ast.Await, ast.Yield, ast.YieldFrom, ast.Match),
)
_DEFERRED = (
    *(ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda, ast.GeneratorExp),
    *(ast.Global, ast.Nonlocal),
)


@dataclass
class _Effects:
    reads: set[str] = field(default_factory=set)
    sets: set[str] = field(default_factory=set)
    attributes: set[str] = field(default_factory=set)
    draws: bool = False
    harmless: bool = True


def only_drawing(statements: list[ast.stmt], needed: Collection[str]) -> set[ast.stmt]:
    """Among the top-level statements and those of `main()`. `needed` are the names that we will read."""
    analysis = _Analysis(statements)
    functions = [s for s in statements if isinstance(s, ast.FunctionDef)]
    top = [s for s in statements if not isinstance(s, ast.FunctionDef)]
    main = [inner for function in functions if is_main(function) for inner in function.body]
    effects = {statement: analysis.effects([statement]) for statement in top + main}
    heads = [part for f in functions for part in (f.args, f.returns, *f.decorator_list) if part]
    anyway = analysis.effects([*heads, *(ast.Name(name, ast.Load()) for name in needed)])
    always = anyway.reads | analysis.read_at_any_time()

    in_main = _unread(main, effects, always)
    dropped = in_main | _unread(top, effects, always.union(*(effects[s].reads for s in set(main) - in_main)))
    kept = [anyway, *(effect for statement, effect in effects.items() if statement not in dropped)]
    if not dropped or any(e.draws or not e.reads.isdisjoint(_SEES_TOO_MUCH) for e in kept):
        return set()
    if any("savefig" in effects[statement].attributes for statement in dropped):
        later = [s for block in (top, main) for s in dropwhile(lambda s: s not in dropped, block)]
        words = (effects[s].reads | effects[s].attributes for s in {*later, *(top if main else ())} - dropped)
        if any(_LOOKS_AT_FILES.fullmatch(word) for group in words for word in group):
            return set()
    return dropped


def _unread(block: list[ast.stmt], effects: dict[ast.stmt, _Effects], live: set[str]) -> set[ast.stmt]:
    """The harmless statements that draw, or use what was drawn, and whose results nothing else reads."""
    candidates, drawn = set(), set[str]()
    for statement in block:
        effect = effects[statement]
        if effect.draws or not effect.reads.isdisjoint(drawn):
            drawn |= effect.sets
            if effect.harmless and not any(isinstance(node, ast.Return) for node in ast.walk(statement)):
                candidates.add(statement)
    for statement in reversed(block):
        if statement not in candidates or not effects[statement].sets.isdisjoint(live):
            candidates.discard(statement)
            live = live | effects[statement].reads
    return candidates


def without(statements: list[ast.stmt], dropped: set[ast.stmt]) -> list[ast.stmt]:
    for statement in statements:
        if isinstance(statement, ast.FunctionDef) and is_main(statement):
            statement.body = without(statement.body, dropped) or [ast.copy_location(ast.Pass(), statement)]
    return [statement for statement in statements if statement not in dropped]


class _Analysis:
    def __init__(self, statements: list[ast.stmt]) -> None:
        self._plotting: set[str] = set()
        self._foreign: set[str] = set()  # imported from where we do not know what names mean
        self._functions: dict[str, list[ast.FunctionDef]] = {}
        self._assigned: set[str] = set()
        self._unknown_names = False
        self._deferred: list[ast.AST] = []
        for node in _nodes(statements):
            if isinstance(node, _DEFERRED) and not (isinstance(node, ast.stmt) and is_main(node)):
                self._deferred.append(node)
            if isinstance(node, ast.Import | ast.ImportFrom):
                self._note_import(node)
            elif isinstance(node, ast.FunctionDef):
                self._functions.setdefault(node.name, []).append(node)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                self._assigned.add(node.id)
            elif isinstance(node, ast.arg):
                self._assigned.add(node.arg)

    def read_at_any_time(self) -> set[str]:
        """By code that is written in one place and runs in another."""
        names: set[str] = set()
        for node in self._deferred:
            if isinstance(node, ast.Global | ast.Nonlocal):
                names.update(node.names)
            elif not (effects := self.effects([node])).draws:
                names |= effects.reads
        return names

    def _note_import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            module = (node.module or "") if isinstance(node, ast.ImportFrom) else alias.name
            name, package = alias.asname or alias.name.partition(".")[0], module.partition(".")[0]
            self._unknown_names |= name == "*"
            if package in _PLOTTING:
                self._plotting.add(name)
            elif package not in ("numpy", "pandas", "IPython"):
                self._foreign.add(name)

    def effects(self, roots: Iterable[ast.AST], inside: frozenset[str] = frozenset()) -> _Effects:
        effects = _Effects(harmless=not self._unknown_names)
        for node in _nodes(roots):
            if isinstance(node, ast.Name):
                self._name(node, effects, inside)
            elif isinstance(node, ast.Call):
                effects.harmless &= self._is_harmless(node)
            elif isinstance(node, ast.Attribute | ast.Subscript):
                effects.harmless &= isinstance(node.ctx, ast.Load) or _root(node) in self._plotting
                if isinstance(node, ast.Attribute):
                    effects.attributes.add(node.attr)
                    effects.draws |= bool(_DRAWS.fullmatch(node.attr)) and node.attr != "text"
            elif isinstance(node, _NOT_FOLLOWED):
                effects.harmless = False
                if isinstance(node, ast.AugAssign | ast.Delete):  # these need the name to exist
                    effects.reads |= {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}
        return effects

    def _name(self, node: ast.Name, effects: _Effects, inside: frozenset[str]) -> None:
        if not isinstance(node.ctx, ast.Load):
            effects.sets.add(node.id)
            return
        is_new = node.id not in effects.reads
        effects.reads.add(node.id)
        effects.draws |= node.id in self._plotting
        if node.id == "main":  # its statements are judged one by one
            effects.harmless = False
        elif is_new and node.id in self._functions and node.id not in inside:
            for function in self._functions[node.id]:
                body = self.effects(function.body, inside | {node.id})
                effects.reads |= body.reads
                effects.attributes |= body.attributes
                effects.draws |= body.draws
                effects.harmless &= body.harmless and not function.decorator_list

    def _is_harmless(self, call: ast.Call) -> bool:
        if any(keyword.arg in ("out", "inplace", "file") for keyword in call.keywords):
            return False
        root = _root(call.func)
        if root in self._foreign:
            return False
        match call.func:
            case ast.Name(name) if name not in self._assigned:
                return name in self._functions or name in self._plotting or bool(_READS.fullmatch(name))
            case ast.Attribute(_, name) if name not in self._functions or root in self._plotting:
                if root in ("np", "numpy") and len(call.args) > 1 and name in ("abs", "absolute", "sqrt"):
                    return False  # the second argument is `out`
                return root in self._plotting or bool(_DRAWS.fullmatch(name) or _READS.fullmatch(name))
        return False


def _nodes(roots: Iterable[ast.AST]) -> Iterator[ast.AST]:
    return (node for root in roots for node in ast.walk(root))


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""
