"""Hostile and damaged submissions cost only their own student, and lead nowhere outside."""

import contextlib
import os
import random
import stat
import struct
import tracemalloc
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.errors import GraderError
from tests.course.handing_in import SOLUTION, held, read_class, write, zipped

GOOD = zipped({"pca/a.py": SOLUTION, "pca/ü.txt": "text", "inner.zip": zipped({"b.py": "1"})}, zipfile.ZIP_STORED)


def read_zip(folder, content, **changes):
    return read_class(write(folder, {"ada.zip": content}), **changes)["ada"]


def patched(content, offset, layout, value):
    """With one field of the first directory entry changed."""
    changed = bytearray(content)
    struct.pack_into(layout, changed, content.index(b"PK\x01\x02") + offset, value)
    return bytes(changed)


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth > 1 else {"a.py": SOLUTION})


def assert_safe(contents, scratch):
    assert contents.candidates or held(contents)
    write(scratch, contents.files)
    written = {path.relative_to(scratch).as_posix() for path in scratch.rglob("*") if path.is_file()}
    assert written == set(contents.files)


@pytest.mark.parametrize(
    ("limit", "within", "past", "code"),
    [
        ({"archive_depth": 2}, nested(2), nested(3), "archive-too-deep"),
        (
            {"files": 2},
            zipped({"a.py": "", "b": ""}),
            zipped({"a.py": "", "b": "", "c": ""}),
            "too-many-files",
        ),
        (
            {"file_mb": 1},
            zipped({"a.py": "#" * 2**20}),
            zipped({"a.py": "#" * 2**20 + "#"}),
            "file-too-large",
        ),
        (
            {"unpacked_mb": 1},
            zipped({"a.py": "#" * 2**20}),
            zipped({"a.py": "#" * 2**20, "b": "#"}),
            "too-large",
        ),
    ],
    ids=["depth", "files", "file size", "total size"],
)
def test_limits(tmp_path, limit, within, past, code):
    found = read_class(write(tmp_path, {"within.zip": within, "past.zip": past}), **limit)
    assert (found["within"].candidates, found["within"].notices) == (("a.py",), ())
    assert held(found["past"]) == [code]


def test_a_flood_of_entries_is_refused_before_it_is_listed(tmp_path):
    assert held(read_zip(tmp_path, GOOD + b"PK\x01\x02" * 60_000)) == ["too-many-files"]


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
def test_a_bomb_that_lies_about_its_size_is_not_unpacked(tmp_path, method):
    bomb = patched(zipped({"a.py": bytes(20 << 20)}, method), 24, "<I", 10)
    tracemalloc.start()
    try:
        assert held(read_zip(tmp_path, bomb)) == ["unreadable"]
        assert tracemalloc.get_traced_memory()[1] < 5 << 20
    finally:
        tracemalloc.stop()


ONE = zipped({"a.py": SOLUTION})
DAMAGED = {
    "empty": b"",
    "cut off": ONE[:-30],
    "password": patched(ONE, 8, "<H", 1),
    "future version": patched(ONE, 6, "<H", 99),
    "checksum": patched(ONE, 16, "<I", 1),
    "claims to be empty": patched(ONE, 24, "<I", 0),
    "overlap": patched(ONE, 20, "<I", 10**6),
    "false offset": patched(ONE, 42, "<I", 10**6),
    "name not in UTF-8": zipped({"ü.py": ""}).replace("ü".encode(), b"\xff\xff"),
}


@pytest.mark.parametrize("kind", DAMAGED)
def test_damaged_archives_are_held(tmp_path, kind):
    assert held(read_zip(tmp_path, DAMAGED[kind])) == ["unreadable"]


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_clashing_and_escaping_names_lose_no_file(tmp_path):
    names = ["../up.py", "/root.py", "C:\\w\\a.py", "a", "a/b", "d.py", "d.py", "D.py", "d (4).py", "ü" * 300]
    contents = read_zip(tmp_path / "class", zipped([(name, str(n)) for n, name in enumerate(names)]))
    assert len(set(contents.files.values())) == len(names)
    assert_safe(contents, tmp_path / "scratch")


def test_endless_folders_are_held(tmp_path):
    assert held(read_zip(tmp_path, zipped({"a/" * 5000 + "a.py": ""}))) == ["path-too-long"]


def test_a_class_zip_of_endless_folders_ends(tmp_path):
    write(tmp_path, {"class.zip": zipped({"a/" * 5000 + "a.py": ""})})
    assert held(read_class(tmp_path / "class.zip")["a"]) == ["path-too-long"]


def test_links_and_pipes_are_never_opened(tmp_path):
    link = zipfile.ZipInfo("a.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    write(
        tmp_path,
        {"secret/a.py": "canary", "class/ada/a.py": SOLUTION, "class/zed.zip": zipped([(link, "/x")])},
    )
    (tmp_path / "class/ada/data").symlink_to(tmp_path / "secret")
    (tmp_path / "class/bob").symlink_to(tmp_path / "secret")
    os.mkfifo(tmp_path / "class/eve.py")
    found = read_class(tmp_path / "class")
    assert {student: (list(contents.files), held(contents)) for student, contents in found.items()} == {
        "ada": (["a.py"], []),
        "bob": ([], ["link"]),
        "eve": ([], ["link"]),
        "zed": ([], ["link"]),
    }


def test_fuzzed_bytes(tmp_path):
    generator = random.Random(1)
    for number in range(600):
        content = bytearray(generator.choice([GOOD, nested(3)]))
        for _ in range(generator.randint(1, 6)):
            content[generator.randrange(len(content))] = generator.choice([0, 255, generator.randrange(256)])
        assert_safe(read_zip(tmp_path / "class", bytes(content)), tmp_path / str(number))
        with contextlib.suppress(GraderError):
            assert all(c.candidates or held(c) for c in read_class(tmp_path / "class/ada.zip").values())


PIECES = st.sampled_from([*"/\\. :aAü\n", "..", ".py", ".zip", ".txt", "-1", " (2)", "x" * 250])


@pytest.mark.filterwarnings("ignore:Duplicate name")
@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.lists(PIECES, min_size=1, max_size=6).map("".join), max_size=6), st.booleans())
def test_fuzzed_names(tmp_path_factory, names, from_canvas):
    folder = tmp_path_factory.mktemp("fuzz")
    content = zipped([(name, ONE if name.endswith(".zip") else "C = 1") for name in names])
    write(folder / "class", {"ada_1_2_a.zip" if from_canvas else "ada.zip": content})
    [contents] = read_class(folder / "class").values()
    assert_safe(contents, folder / "scratch")
