import csv
import io
import random

import pytest

from docparse import extract
from docparse.errors import OptionError
from tests.readers.office_files import tables, texts

ROWS = [
    ["Name", "Straße", "Größe"],
    ["Müller, Jürgen", "Kölner Weg", "1,50 €"],
    ["Bär", "NA", "007"],
]


def read(content, name="a.csv", **options):
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    file.name = name
    return extract(file, **options)


def rows_of(content, **options):
    return tables(read(content, **options))[0]["rows"]


def as_csv(rows, **dialect):
    output = io.StringIO()
    csv.writer(output, **dialect).writerows(rows)
    return output.getvalue()


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_any_common_delimiter_and_encoding_gives_the_same_table(delimiter, encoding):
    assert rows_of(as_csv(ROWS, delimiter=delimiter).encode(encoding)) == ROWS


@pytest.mark.parametrize(
    ("content", "titles"),
    [
        ("a,b,c\r1,2,3\r", []),
        ("\n\na,b,c\n,,\n\n1,2,3\n\n", []),
        ("a;b;c;\n1;2;3;\n", []),
        ('a, "b", c\n1, "2" ,3\n', []),
        ("```csv\na,b,c\n1,2,3\n```\n", []),
        ("sep=:\na:b:c\n1:2:3\n", []),
        ("Sales, by month\n\na;b;c\n1;2;3\n", ["Sales, by month"]),
        ("Sales,,\nMarch,,\na,b,c\n1,2,3\n", ["Sales", "March"]),
        ("Account,1234\na,b,c\n1,2,3\n", ["Account 1234"]),
    ],
)
def test_files_as_people_save_them_give_the_same_table(content, titles):
    document = read(content)
    assert tables(document)[0]["rows"] == [["a", "b", "c"], ["1", "2", "3"]]
    assert (texts(document), document["warnings"]) == (titles, [])


@pytest.mark.parametrize(
    "content", ["name\nAda\nBo", "price\n1,5\n2,75", "who\nLee, Ada\nKim, Bo", "a, b\nc\nd\ne; f"]
)
def test_one_column_is_a_table_too(content):
    assert rows_of(content) == [[line] for line in content.splitlines()]


def test_comments_above_the_table_are_a_paragraph_however_many_they_are():
    comments = "".join(f"# Gauge {number}, north quay\n" for number in range(30))
    document = read(comments + "#\n\nday;level\n1;2\n")
    assert texts(document) == [comments + "#"]
    assert tables(document)[0]["rows"] == [["day", "level"], ["1", "2"]]


@pytest.mark.parametrize("first", ["# of items", "#1", "#fff"])
def test_a_row_that_starts_like_a_comment_stays_in_the_table(first):
    assert rows_of(f"{first},b\n2,3\n") == [[first, "b"], ["2", "3"]]


def test_a_short_table_amid_many_lines_of_text_is_split():
    document = read("Pin report\n" * 20 + "pin,bank,use\n1,2,clock\n" + "End\n" * 20)
    assert ["1", "2", "clock"] in tables(document)[0]["rows"]


def test_a_mark_that_only_ends_each_line_is_not_the_delimiter():
    assert rows_of("1, a;\n2, b;\n") == [["1", "a;"], ["2", "b;"]]


def test_a_semicolon_wins_over_decimal_commas():
    assert rows_of("1,5;2,5\n3,5;4,5\n") == [["1,5", "2,5"], ["3,5", "4,5"]]


def test_group_labels_above_the_header_stay_over_their_columns():
    [table] = tables(read("Who,,Sales,\nid,name,Q1,Q2\n1,Ada,3,4\n2,Bo,5,6\n"))
    assert (table["rows"][0], table["header_rows"]) == (["Who", "", "Sales", ""], 2)


def test_ragged_rows_are_padded_never_cut():
    document = read("a,b\n1\n1,2,3\n4,5\n")
    assert tables(document)[0]["rows"] == [
        ["a", "b", ""],
        ["1", "", ""],
        ["1", "2", "3"],
        ["4", "5", ""],
    ]
    assert "more cells than the header" in document["warnings"][0]


def test_an_unclosed_quote_does_not_swallow_the_rows_below():
    document = read('a,b\n"big,1\nsmall,2\n')
    assert tables(document)[0]["rows"] == [["a", "b"], ['"big', "1"], ["small", "2"]]
    assert document["warnings"][0].startswith("line 2: ")


def test_backslash_escapes_are_honoured_only_where_they_even_the_rows():
    assert rows_of("a,b\nx\\, y,1\n")[1] == ["x, y", "1"]
    assert rows_of("a,b\nC:\\tmp\\,1\n")[1] == ["C:\\tmp\\", "1"]


def test_whatever_the_csv_module_writes_is_read_back():
    rng = random.Random(0)
    pieces = ["x", "1,5", "a;b", "p|q", '"', "two\nlines", "é", "a b", "\\"]
    for _ in range(300):
        width = rng.randint(2, 5)
        rows = [[f"h{column}" for column in range(width)]]
        rows += [["".join(rng.choices(pieces, k=2)) for _ in range(width)] for _ in range(4)]
        content = as_csv(
            rows, delimiter=rng.choice(",;\t|"), quoting=rng.choice([0, csv.QUOTE_ALL])
        )
        assert rows_of(content) == rows, content


def test_the_delimiter_and_the_encoding_can_be_named():
    assert rows_of("a;b c\n1;2 3\n", delimiter=" ") == [["a;b", "c"], ["1;2", "3"]]
    assert rows_of("a\tb\n", name="a.txt", delimiter="tab") == [["a", "b"]]
    assert rows_of("ж,b\n".encode("koi8-r"), encoding="koi8-r") == [["ж", "b"]]
    for options in ({"delimiter": "ab"}, {"encoding": "klingon"}, {"encoding": "ascii"}):
        with pytest.raises(OptionError):
            read("é,b", **options)


def test_a_guessed_encoding_is_named():
    assert "encoding was guessed" in read(as_csv(ROWS).encode("cp1252"))["warnings"][0]


ROOMS = [["Room", "Seats"], ["Hall", "120"], ["Kitchen", "6"]]
HIRES = [["Hirer", "Date", "Paid"], ["Choir", "2025-03-04", "yes"], ["Yoga", "2025-03-07", "no"]]
FEES = [["Class", "Fee"], ["Pottery", "12.50"]]
ROLES = [["Name", "Role", "Town"], ["Ada", "Chair", "Ely"]]


@pytest.mark.parametrize("padded", [False, True])
@pytest.mark.parametrize("between", [[[]], [[], [], ["Next"]], [[], ["Next"], []]])
@pytest.mark.parametrize(
    ("first", "second"), [(ROOMS, HIRES), (HIRES, ROOMS), (ROOMS, FEES), (ROOMS, ROLES)]
)
def test_tables_with_headers_of_their_own_are_kept_apart(first, second, between, padded):
    rows = [*first, *between, *second, [], ["Source: the diary"]]
    document = read(as_csv(row + [""] * (3 - len(row)) * padded for row in rows))
    assert [table["rows"] for table in tables(document)] == [first, second]
    assert texts(document) == ["Next"] * (len(between) > 1) + ["Source: the diary"]
    assert document["warnings"] == []


def test_tables_are_also_parted_by_a_title_alone_or_an_empty_column():
    beside = "Room,Seats,,Class,Fee\nHall,120,,Pottery,12.50\nKitchen,6,,,\n"
    for content in (as_csv([*ROOMS, ["Fees"], *FEES]), beside):
        assert [table["rows"] for table in tables(read(content))] == [ROOMS, FEES]


@pytest.mark.parametrize(
    "content",
    [
        "a,b\nx,1\ny,2\n\nz,3\nw,4",
        "a,b\nx,1\ny,2\n\nz,n/a\nw,4",
        "a,b\nx,1\n\nNorth\nz,3\nw,4",
        "a,b,c\np,q,r\ns,t,u\n\nv,w,\nx,y,",
        "a,b\nx,1\ny,pending\nw,4",
        "Bank,Acme\nAccount,1234\n\nDate,Text,Sum\n2025-01-02,Rent,5",
    ],
)
def test_empty_rows_and_odd_values_do_not_cut_one_table(content):
    assert len(tables(read(content))) == 1


@pytest.mark.parametrize(
    ("line", "cells"),
    [
        (r'C:\new\t,"say \"hi\""', [r"C:\new\t", 'say "hi"']),
        (r'\\host\a,"5\" nail"', [r"\\host\a", '5" nail']),
        (r'C:\\new,"say \"hi\""', [r"C:\new", 'say "hi"']),
        (r'"C:\new\",x', ["C:\\new\\", "x"]),
    ],
)
def test_a_backslash_that_escapes_nothing_survives(line, cells):
    assert rows_of(f"a,b\n{line}\n")[1] == cells


@pytest.mark.parametrize(
    ("name", "content", "first"),
    [
        ("a.csv", "a;b;c,Sales,3\nd;e;f,Stores,4", ["a;b;c", "Sales", "3"]),
        ("a.csv", "red|blue,Tea,3\nblue|grey,Jam,4", ["red|blue", "Tea", "3"]),
        ("a.csv", "Lee, Ada;1,50\nKim, Bo;2,75", ["Lee, Ada", "1,50"]),
        ("a.csv", "x;a,b,c;5\ny;d,e,f;6", ["x", "a,b,c", "5"]),
        ("a.tsv", "a,b\t1\nc,d\t2\ne,f\t3\t", ["a,b", "1"]),
    ],
)
def test_without_a_header_the_real_separator_is_found(name, content, first):
    [table] = tables(read(content, name))
    assert (table["rows"][0], table["header_rows"]) == (first, 0)


def test_a_separator_chosen_by_the_name_alone_is_named():
    assert "if ';' parts its columns" in read("a;b,c\nd;e,f")["warnings"][0]


@pytest.mark.parametrize("cell", ["£5", "4 m²", "Tromsø"])
def test_a_short_file_with_one_sign_beyond_ascii_is_western(cell):
    data = f"item,price\nTea,{cell}\n".encode("cp1252")
    assert read(data)["blocks"][0]["rows"][1] == ["Tea", cell]
