from pathlib import Path

import pytest

from norigen import InputError
from norigen.core.record import write_url
from norigen.formats.entry import Unreadable
from norigen.formats.reading import read_entries, read_file, read_sketch, read_text

FILES = Path(__file__).parents[1] / "fixtures/files"
URL = "https://puzz.link/p?norinori/6/6/gj57ce190nk3"
NO_LINKS = "1: no grid found: the table has no `url` column, which holds the grids, or no rows"
SKETCH = (FILES / "sketch-blank-cells.csv").read_text()


def read(text):
    return [
        f"{found.line}: {found.message}"
        if isinstance(found, Unreadable)
        else {key: value for key, value in found.record.items() if key != "id"}
        for found in read_text(text)
    ]


def dated(*dates):
    return read("date;url\n" + "".join(f"{date};{URL}\n" for date in dates))


@pytest.mark.parametrize(
    ("name", "dates"),
    [
        ("columns-deleted", "2027-03-01 2027-03-02"),
        ("rows-in-one-cell", "2027-03-01 2027-03-02"),
        ("spaces-after-commas", "2030-03-01 2030-03-02 2030-03-03"),
        ("line-of-spaces", "2030-03-01 2030-03-02 2030-03-03"),
    ],
)
def test_a_saved_table_keeps_its_dates(name, dates):
    assert [each.record["date"] for each in read_entries(FILES / f"{name}.csv")] == dates.split()


@pytest.mark.parametrize(
    "text",
    [
        *(f"URL{gap}Date\n{URL}{gap}2027-03-01" for gap in ",;\t| "),
        f"sep=;\nurl;date\n{URL};2027-03-01",
        f"March puzzles,,\nExported 2027-02-01,,\n,,\n,url,date\n,{URL},2027-03-01\n,,",
        f"date,link\n2027-03-01,{URL}",
        f"| date | url |\n|---|---|\n| 2027-03-01 | [play]({URL}) |",
    ],
)
def test_columns_are_found_by_their_headings(text):
    assert read(text) == [{"date": "2027-03-01"}]


@pytest.mark.parametrize(
    "dates",
    [
        ("1/3/27", "13/3/27"),
        ("3/1/2027 12:00:00 AM", "3/13/2027 0:00"),
        ("27/03/01", "27/03/13"),
        ("01.03.2027", "13.03.27"),
        ("1-Mar-27", "Saturday, March 13th, 2027"),
        ("2027/3/1", "2027-03-13 00:00:00"),
        ("46447", "20270313"),
    ],
)
def test_respelled_dates(dates):
    assert dated(*dates) == [{"date": "2027-03-01"}, {"date": "2027-03-13"}]


def test_a_second_date_column_may_be_blank():
    text = f"date,url,date\n01/03/2027,{URL},\n13/03/2027,{URL},"
    assert read(text) == [{"date": "2027-03-01"}, {"date": "2027-03-13"}]


def test_dates_without_one_reading_are_refused():
    first, _ = read_file(FILES / "dates-respelled.csv")
    assert first.line == 2
    assert "`date`: '3/1/2027' may be 2027-01-03 or 2027-03-01" in first.message
    assert all("different orders" in each for each in dated("13/3/2027", "3/14/2027"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"date,url\n2027-02-30,{URL}", "2: column `date`: '2027-02-30' is not a date"),
        (f"date,url\n1-Mar,{URL}", "2: column `date`: '1-Mar' is not a date"),
        (f"number,url\n1.5,{URL}", "2: column `number`: '1.5' is not a whole number"),
        ("date,size,id\n2027-03-01,6x6,ab\n2027-03-02,6x6,cd", NO_LINKS),
        ("date,url\n", NO_LINKS),
        ("date\n2027-03-01\n2027-03-02", NO_LINKS),
        ("Date,\n01/03/2027,\n02/03/2027,", NO_LINKS),
        (f'url,name,x\n{URL},"Salt,x\n{URL}', "2: a quote is left open"),
        ("date,url\n2027-03-01,", "2: there are no 'regions', and 'url' holds nothing"),
        (f"url,name\n{URL},Salt, pepper", "2: the row has more cells"),
        (f'url,name\n{URL},"Salt\n{URL},pepper', "2: a quote is left open"),
        (f"url,a,b\n,{URL},norinori/2/2/00", "2: the fields 'a' and 'b' link to different grids"),
        (f"url,set,set\n{URL},a,b", "2: two columns are headed `set`"),
    ],
)
def test_a_value_that_cannot_be_used_is_named(text, message):
    (found,) = read(text)
    assert found.startswith(message)


def test_a_place_in_an_export_is_no_number_in_a_set():
    assert read(f"number,url,set,set_number\n1,{URL},a,7") == [{"set": "a", "number": 7}]
    assert read(f"number,url,puzzle,set\n1,{URL},000001-puzzle.svg,a") == [{"set": "a"}]
    assert read(f"number,url,set\n7.0,{URL},a") == [{"set": "a", "number": 7}]


@pytest.mark.parametrize("name", ["penpa-wraps-link.txt", "penpa-solution-layer.txt"])
def test_penpa_links_as_people_make_them(name):
    (entry,) = read_entries(FILES / name)
    assert write_url(entry.grid).endswith("norinori/6/6/rhb7i26f1jms")


@pytest.mark.parametrize(
    "text",
    [
        *(SKETCH.replace(",", gap) for gap in (",", ";", "\t", ", ")),
        "sep=,\n" + SKETCH,
        "My sketch\n\n" + SKETCH,
        "." + SKETCH,
        "".join(f"{at}. {line}\n" for at, line in enumerate(SKETCH.splitlines(), 1)),
        "".join(f'"{line}"\n' for line in SKETCH.splitlines()),
    ],
)
def test_blank_cells_of_a_sketch_are_free(text):
    assert read_sketch(text).rows == ["......", ".AA...", ".A....", ".....B", "....BB"]


def test_blank_rows_are_free_unless_dots_are():
    rows = ["....", "AA..", "....", ".BB.", "...."]
    assert read_sketch(",,,\nA,A,,\n,,,\n,B,B,\n,,,").rows == rows
    assert read_sketch(",,,,\n" + "\n".join("," + ",".join(row) for row in rows)).rows == rows


def test_a_blank_row_under_a_title_is_refused():
    with pytest.raises(InputError, match="may be free cells or a gap"):
        read_sketch("My sketch,,,,,\n" + SKETCH)
