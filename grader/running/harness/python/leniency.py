"""For a lenient run: inside functions and blocks too, a statement that fails does not stop the next."""

import ast

from grader.running.harness.python.parsing import blocks_of

_SHORT_TRY = 5  # statements; such a `try` is there to catch, while a longer one wraps the work
_UNGUARDED = (ast.Global, ast.Nonlocal, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def guard_inside(statement: ast.stmt) -> None:
    """Changes it in place."""
    if isinstance(statement, ast.While):  # it might never end
        return
    catching = isinstance(statement, ast.Try) and statement.handlers and len(statement.body) <= _SHORT_TRY
    for block in list(blocks_of(statement))[1 if catching else 0 :]:
        for inner in block:
            guard_inside(inner)
        block[:] = [inner if isinstance(inner, _UNGUARDED) else _guarded(inner) for inner in block]


def _guarded(statement: ast.stmt) -> ast.stmt:
    """What it fails to set becomes None, so that the function can still return it beside its results."""
    targets = statement.targets if isinstance(statement, ast.Assign) else []
    nodes = (node for target in targets for node in ast.walk(target))
    names = [node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    rescue = ast.parse("".join(f"try: {name}\nexcept: {name} = None\n" for name in names) + "pass").body
    guarded = ast.Try([], [ast.ExceptHandler(None, None, rescue)], [], [])
    for node in ast.walk(guarded):
        ast.copy_location(node, statement)
    guarded.body = [statement]
    return guarded
