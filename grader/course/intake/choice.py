"""Which of a student's files is the solution. In doubt, a person decides."""

import posixpath
from collections.abc import Sequence
from dataclasses import replace

from grader.course.intake.outline import Outline, outline
from grader.course.intake.unpacking import is_script
from grader.course.submission import Contents, Notice

MAX_NAMED = 5


def choose(files: dict[str, bytes], notices: list[Notice], variables: Sequence[str]) -> Contents:
    candidates = [path for path in files if is_script(path)]
    if len(candidates) > 1:
        candidates = _rivals({path: outline(path, files[path], variables) for path in candidates})
    if len(candidates) > 1:
        values = {"first": candidates[0], "others": listing(candidates[1:])}
        notices = [*notices, Notice("several-solutions", values, holds=True)]
    elif not candidates and not any(notice.holds for notice in notices):
        values = {"files": listing(list(files))} if files else {}
        notices = [*notices, Notice("no-solution" if files else "empty", values, holds=True)]
    return Contents(files, tuple(candidates), tuple(notices))


def listing(paths: Sequence[str]) -> str:
    return ", ".join([*paths[:MAX_NAMED], "…"] if len(paths) > MAX_NAMED else paths)


def _rivals(scripts: dict[str, Outline]) -> list[str]:
    loaded = {path: _loaded_by(path, scripts) for path in scripts}
    standing = {
        path: replace(script, done=script.done.union(*(scripts[p].done for p, all_ in loaded[path] if all_)))
        for path, script in scripts.items()
    }
    for path in scripts:
        # A test or a plotting script loads the solution, and does not thereby become it.
        if path in standing and not posixpath.basename(path).lower().startswith("test"):
            done = standing[path].done
            for module, _ in loaded[path]:
                if len(done) >= len(scripts[module].done_at_top) and (done or not scripts[module].done):
                    standing.pop(module, None)

    def likelihood(path: str) -> tuple[int, bool, int, bool, int, int, str]:
        script = standing[path]
        own = len(scripts[path].done)
        return -len(script.done), not script.lines, -own, _is_starter(path), script.blanks, len(path), path

    distinct: dict[object, str] = {}
    for path in sorted(standing, key=likelihood):
        code = scripts[path].lines, *(scripts[module].lines for module, _ in loaded[path])
        distinct.setdefault(code if scripts[path].readable else path, path)
    best, *others = distinct.values()

    def is_rival(path: str) -> bool:
        only_loads_best = not scripts[path].done and any(module == best for module, _ in loaded[path])
        return not only_loads_best and not _outdone(path, standing[path], standing[best])

    return [best, *filter(is_rival, others)]


def _loaded_by(path: str, scripts: dict[str, Outline]) -> list[tuple[str, bool]]:
    folder = posixpath.dirname(path)
    found = []
    for wanted, takes_all in scripts[path].loads.items():
        places = (posixpath.normpath(posixpath.join(folder, wanted)), wanted)
        if (module := next((place for place in places if place in scripts), path)) != path:
            found.append((module, takes_all))
    return found


def _is_starter(path: str) -> bool:
    return posixpath.basename(path).lower().startswith(("starter.", "template.", "vorlage."))


def _outdone(path: str, script: Outline, best: Outline) -> bool:
    if not script.readable or not script.done <= best.done:
        return False
    if not script.lines:
        return True
    adds_nothing = script.filled_lines <= best.filled_lines
    looks_untouched = _is_starter(path) or len(script.left_open) >= max(1, len(script.done))
    if script.done < best.done:
        return 2 * len(script.done) < len(best.done) or adds_nothing or looks_untouched
    return script.blanks > best.blanks and (adds_nothing or (looks_untouched and bool(script.left_open)))
