"""Runs a script as `__main__`, statement by statement, and then calls its functions."""

import __future__

import ast
import builtins
import inspect
import linecache
import mmap
import os
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from types import CodeType, ModuleType
from typing import Any

from grader.files.text import decode
from grader.running.formats import read_script
from grader.running.harness import Sink
from grader.running.harness.python import answers, asking, assertions, forbidden, leniency
from grader.running.harness.python.checkpoints import Checkpoints, function_locals
from grader.running.harness.python.imports import find_own_modules
from grader.running.harness.python.parsing import Code, is_main, parse_cell
from grader.running.harness.python.problems import Problems
from grader.running.harness.python.results import Results
from grader.running.harness.python.shell import Shell
from grader.running.harness.python.starting import Starting, asked_in_vain
from grader.running.harness.python.versions import rewriting
from grader.running.markdown import not_run
from grader.running.python_values import is_placeholder, to_value
from grader.running.records import RAISED, Call, Cell, Problem, Request, Script

_RESERVE_BYTES = 16 << 20


class _Ended(Exception):
    """No further statement runs."""


@dataclass
class _CompiledCell:
    code: Code
    statements: list[tuple[ast.stmt, CodeType]] = field(default_factory=list)
    error: Problem | None = None  # of the statement after these


def _ask(thing: Any, name: str, arguments: tuple[Any, ...]) -> Any:
    """A copy is asked, as the solver's object is, so that no call changes it for the next."""
    with suppress(Exception):
        thing = deepcopy(thing)
    method = getattr(thing, name)
    return method(*arguments) if callable(method) or arguments else method


class Session:
    def __init__(self, script: Script, request: Request, sink: Sink) -> None:
        self.root = os.getcwd()
        self.path = os.path.normpath(os.path.join(self.root, script.file))
        self.module = ModuleType("__main__")
        self.module.__file__ = self.path
        self.problems = Problems(self.root, script.file, sink)
        self._script, self._request, self._sink = script, request, sink
        self._results = Results(request.variables, vars(self.module), sink)
        self._checkpoints = Checkpoints(self._results, sink)
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if script.notebook else 0
        self._process = os.getpid()
        self._furnished: dict[str, object] = {}
        self._ever_set: dict[str, object] = {}  # only where functions are called
        self._cells: list[_CompiledCell] = []
        self._reserve = mmap.mmap(-1, _RESERVE_BYTES, access=mmap.ACCESS_COPY)  # to report with if memory runs out
        self._moves_code = bool(rewriting.MOVES_CODE.search(script.source))
        self._starting: Starting | None = None
        self.has_modules = False
        self.has_drawn: Callable[[], bool] = bool
        # Here, so that the warm-up adds the name: a new built-in in a fork would undo Python's specialising.
        setattr(builtins, rewriting.CAUGHT, self.problems.caught)

    def become_main(self) -> None:
        self.has_modules = find_own_modules(self.root, self.path, self._compile_module)
        sys.modules["__main__"] = self.module
        if self._request.forbidden:
            forbidden.Forbidden(self._request, self._sink).install()

    def run(self, after_cell: Callable[[], None]) -> None:
        self._furnished = vars(self.module).copy()
        self._prepare()
        self._run_cells(after_cell)
        self._results.send()
        for problem in self._starting.unanswered() if self._starting else ():
            self.problems.add(problem)
        self._results.send_names()
        after_cell()

    def run_again(self, hidden: Request) -> None:
        """In the same process, with none of the script's variables."""
        vars(self.module).clear()
        vars(self.module).update(self._furnished)
        self._request = hidden
        self._ever_set.clear()
        self._results.start_over()
        if self._starting or "assert" in self._script.source:  # else the compiled statements are the same
            self._prepare()
        self._run_cells(lambda: None)
        self._results.streaming = True
        self._results.send()

    def _prepare(self) -> None:
        with warnings.catch_warnings(action="ignore"):  # about escapes such as "\lambda"
            cells = [self._parse(index, cell) for index, cell in enumerate(self._script.cells, 1)]
        self._imitate_start(cells)
        if not self._request.hidden and answers.NAME in self._request.variables:
            self._results.edits = [edit for code in cells for edit in answers.find_edits(code)]
            self._results.send_literals()
        # All at once: between statements, the compiler would find the processor's caches cold each time.
        self._cells = [self._compile_cell(code) for code in cells]

    def _imitate_start(self, cells: list[Code]) -> None:
        """As from a terminal, from Jupyter or from knitr."""
        sys.argv = [self._script.file]
        shell = Shell(vars(self.module), self.problems, self._run_notebook)
        self.problems.causes = [asked_in_vain, shell.cause]
        if self._script.notebook:
            shell.remember_outputs(cells, self.path)
        if asking.MAY_ASK.search(self._script.source):
            with suppress(RecursionError):
                self._starting = Starting(cells, self._request.data, self._lacking)
                self.problems.causes.insert(0, self._starting.cause)
        for problem in not_run(self._script, self._request.variables):
            self.problems.add(problem)

    def _lacking(self) -> set[str]:
        functions = {name for call in self._request.calls for name in call.names}
        figures = {asking.DRAWING} if self._request.figures and not self.has_drawn() else set()
        return self._results.lacking() | figures | (functions - {*vars(self.module), *self._results.main_locals})

    def call(self, call: Call) -> None:
        scopes = (vars(self.module), self._results.main_locals)
        if not any(name in scope for name in call.names for scope in scopes):
            self._undo_tidying(call)
        candidates = (scope.get(name) for name in call.names for scope in scopes)
        function = next((f for f in candidates if (not is_placeholder(f) if call.method else callable(f))), None)
        if function is None:
            return
        self.problems.call = call.key
        if (body := getattr(function, "__code__", None)) and body.co_filename in self.problems.codes:
            self._sink.at(*self.problems.codes[body.co_filename].place(body.co_firstlineno))
        arguments = deepcopy(call.arguments)
        assertions.let_fail(bool(call.error))
        try:
            result = _ask(function, call.method, arguments) if call.method else function(*arguments)
        except BaseException as error:
            self.problems.raised(error)
            if call.error in (kind.__name__ for kind in type(error).__mro__):
                self._sink.returned(call.key, RAISED)
        else:
            if not is_placeholder(result):
                self._sink.returned(call.key, to_value(result))
        self.problems.call = ""

    def _undo_tidying(self, call: Call) -> None:
        """The script may have ended by deleting a function and all that it needs."""
        if any(name in self._ever_set for name in call.names):
            for name, value in self._ever_set.items():
                if name in call.names or not hasattr(builtins, name):  # that one was deleted to get Python's back
                    vars(self.module).setdefault(name, value)

    def _compile_module(self, path: str) -> CodeType:
        """One of the student's other files. A `main()` may be there too."""
        name = os.path.relpath(path, self.root).replace(os.sep, "/")
        with open(path, "rb") as file:
            source = decode(file.read(), name)
        code = self.problems.codes[path] = Code(name, Cell(source), path, source.split("\n"))
        statements = ast.parse(source, path).body
        for statement in statements:
            if is_main(statement) or self._request.lenient:
                self._prepare_statement(code, statement)
            else:
                self._rewrite(code, statement)
        return self._compile(code, statements, 0)

    def _run_notebook(self, path: str) -> None:
        """For `%run`. An error ends it, and is shown at that line."""
        with open(path, "rb") as file:
            script = read_script(path, file.read())
        for cell in script.cells:
            code = parse_cell(path, cell, path, notebook=True)
            for statement in code.statements:
                self._rewrite(code, statement)
            exec(self._compile(code, code.statements, 0), vars(self.module))

    def _parse(self, index: int, cell: Cell) -> Code:
        label = f"<{self._script.file}, cell {index}>" if self._script.notebook else self.path
        code = parse_cell(self._script.file, cell, label, notebook=self._script.notebook)
        self.problems.codes[label] = code
        if self._script.notebook:  # for `inspect.getsource` and warnings
            linecache.cache[label] = (len(cell.source), None, cell.source.splitlines(keepends=True), label)
        elif code.error:  # now, since the run may never get there
            self.problems.add(code.error)
        return code

    def _compile_cell(self, code: Code) -> _CompiledCell:
        cell = _CompiledCell(code)
        for statement in code.statements:
            try:
                self._prepare_statement(code, statement)
                compiled = self._compile(code, [statement], self._flags)
            except SyntaxError as error:  # such as `return` outside a function
                cell.error = code.syntax_problem(error)
                break
            except (RecursionError, MemoryError):
                cell.error = code.problem("syntax", "the code is nested too deeply", statement.lineno)
                break
            self._flags |= compiled.co_flags & __future__.annotations.compiler_flag
            cell.statements.append((statement, compiled))
        return cell

    def _run_cells(self, after_cell: Callable[[], None]) -> None:
        last = next((cell.code.statements[-1] for cell in reversed(self._cells) if cell.code.statements), None)
        with suppress(_Ended):
            for cell in self._cells:
                if cell.code.error:
                    self.problems.add(cell.code.error)
                for statement, compiled in cell.statements:
                    self._run_statement(cell.code, statement, compiled, is_last=statement is last)
                if cell.error:
                    self.problems.add(cell.error)
                if self._script.notebook:
                    after_cell()

    def _rewrite(self, code: Code, statement: ast.stmt) -> None:
        if not self._moves_code:
            rewriting.rewrite(code, statement)
        if self._request.forbidden:
            forbidden.watch(statement, may_move=self._moves_code)

    def _prepare_statement(self, code: Code, statement: ast.stmt) -> None:
        self._rewrite(code, statement)
        if self._request.lenient:
            leniency.guard_inside(statement)
        self._checkpoints.insert(code, statement)

    def _compile(self, code: Code, statements: list[ast.stmt], flags: int) -> CodeType:
        module = ast.Module(statements, [])
        if self._request.hidden and any("assert" in code.text(statement) for statement in statements):
            assertions.defuse(module)
        compiled: CodeType = compile(module, code.label, "exec", flags, dont_inherit=True, optimize=0)
        for name, function in function_locals(compiled):
            if name in self._results.wanted:
                self._results.inside_functions.setdefault(name, function)
        return compiled

    def _run_statement(self, code: Code, statement: ast.stmt, compiled: CodeType, *, is_last: bool) -> None:
        if self._request.calls:
            self._ever_set.update(vars(self.module))
        self._checkpoints.unfinished_main = False
        self._checkpoints.start(code, statement)
        try:
            try:
                outcome = eval(compiled, vars(self.module))
                if compiled.co_flags & inspect.CO_COROUTINE:
                    import asyncio

                    asyncio.run(outcome)
            finally:
                if os.getpid() != self._process:  # the script has forked, and only one process may report
                    os._exit(0)
        except SystemExit as leaving:
            if self._request.lenient:
                return
            success = leaving.code is None or leaving.code is False or repr(leaving.code) == "0"
            tail = leaving.__traceback__ and leaving.__traceback__.tb_next
            passed_on = tail is not None and tail.tb_next is None and "main(" in code.text(statement)
            if not (is_last and (passed_on or (success and not self._checkpoints.unfinished_main))):
                self.problems.raised(leaving)
            raise _Ended from None
        except MemoryError as error:
            self._reserve.close()
            self.problems.raised(error)
            raise _Ended from None
        except BaseException as error:
            self.problems.raised(error)
            self._results.send()
        else:
            self._checkpoints.finish(code, statement)
