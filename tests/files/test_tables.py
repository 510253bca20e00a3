import io

import pytest
from openpyxl import Workbook

from grader.errors import GraderError
from grader.files.tables import parse_number, read_table


def read(content):
    return read_table(content, "t.csv", {"a", "b"}.__contains__)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_the_table_is_found_below_a_title(separator, encoding):
    text = 'Title, of; it\r\n\r\na/b\r\n ü /"x,\ny"\r\n/\r\na/b\r\n3'.replace("/", separator)
    table = read(text.encode(encoding))
    assert (table.header, table.header_line, table.separator) == (["a", "b"], 3, separator)
    assert (table.rows, table.lines) == ([["ü", "x,\ny"], ["3", ""]], [4, 8])


def test_a_quotation_mark_that_is_open_only_under_another_separator_is_harmless():
    assert read(b'a,b\n1,x;"y\n2,z\n').rows == [["1", 'x;"y'], ["2", "z"]]


def test_the_first_visible_sheet_with_content_is_read():
    book = Workbook()
    hidden, shown = book.create_sheet(), book.create_sheet()
    hidden.append(["a", "b"])
    hidden.sheet_state = "hidden"
    for row in (["Title"], [], ["a", "b"], [1.5], [2, " x "]):
        shown.append(row)
    book.save(content := io.BytesIO())
    table = read(content.getvalue())
    assert (table.rows, table.lines) == ([["1.5", ""], ["2", "x"]], [4, 5])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b" \n", "holds no table"),
        (b'a,b\n1,2\n3,"4\n5,6\n', "line 3: .*never closed"),
        (b'"a,b\n1,2\n', "line 1: .*never closed"),
        (b"PK\x03\x04 and no more", "not a readable workbook"),
        (b"\xd0\xcf\x11\xe0", r"old \.xls"),
    ],
)
def test_what_is_no_table_is_named(content, message):
    with pytest.raises(GraderError, match=f"t.csv.*{message}"):
        read(content)


@pytest.mark.parametrize(
    ("text", "number"), [("1,33", 1.33), (" −.5", -0.5), ("1e-6", 1e-6), ("1.234,5", None), ("nan", None)]
)
def test_numbers(text, number):
    assert parse_number(text) == number
