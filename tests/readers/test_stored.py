import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from docparse import extract, to_chunks, to_json, to_markdown
from docparse.cli import app
from docparse.errors import DamagedFileError, UnsupportedFormatError
from docparse.support.assets import asset
from tests.writers.blocks import block, document

RELEASED = Path(__file__).with_name("stored_by_0.1.0.json")


@pytest.mark.parametrize("name", ["report.pdf", "budget.xlsx", "slides.pptx", "handbook.docx"])
def test_a_stored_result_is_the_document_that_was_stored(name):
    read = extract(asset("examples") / name)
    assert extract(to_json(read).encode()) == read


def test_a_result_of_the_first_release_opens_whole_and_gains_values():
    stored, read = json.loads(RELEASED.read_bytes()), extract(RELEASED)
    assert all(
        a.items() <= b.items() for a, b in zip(stored["blocks"], read["blocks"], strict=True)
    )
    assert {**read, "blocks": []} == {**stored, "blocks": []}
    assert ["Trips", 1_270_000, 1_500_000] in next(
        b["values"] for b in read["blocks"] if "rows" in b
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_may_be_saved_again_by_another_program(encoding):
    again = json.dumps(json.loads(RELEASED.read_bytes()), sort_keys=True, indent=4)
    assert to_chunks(extract(again.encode(encoding))) == to_chunks(extract(RELEASED))


def test_the_command_writes_any_format_from_it(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(app, ["extract", str(RELEASED), *arguments]).stdout

    sizes = ["--chunk-size", "200", "--chunk-overlap", "60", "--chunk-min", "90"]
    chunks = list(map(json.loads, run("-f", "chunks", *sizes).splitlines()))
    assert chunks == to_chunks(extract(RELEASED), max_chars=200, overlap=60, min_chars=90)
    assert "Trips,1270000,1500000" in run("-f", "csv", "--numbers")
    run("-o", str(tmp_path / "a.html"))
    assert "<h1>Targets</h1>" in (tmp_path / "a.html").read_text(encoding="utf-8")


def test_pages_are_chosen_by_their_numbers_in_the_original():
    stored = to_json(extract(asset("examples") / "report.pdf")).encode()
    assert {b["page"] for b in extract(stored, pages="2")["blocks"]} == {2}


@pytest.mark.parametrize(
    ("damaged", "cause"),
    [
        (block("paragraph", 5), "blocks.0.text"),
        (block("table"), "no cells"),
        (block("table", rows=[["a"], []]), "differ in length"),
        (block("table", rows=[["a"]], values=[]), "not shaped"),
        (block("table", rows=[["a"]], merges=[[0, 0, 9999, 9999]]), "outside"),
        (block("list_item", "a", level=10**9), "level"),
        (block("figure", image={"media_type": "image/png", "path": "//a.example/b"}), "picture"),
        (block("figure", image={"media_type": "image/png", "data": ")<script>"}), "picture"),
    ],
)
def test_a_damaged_result_is_refused_with_the_place_of_the_damage(damaged, cause):
    with pytest.raises(DamagedFileError, match=cause):
        extract(json.dumps(document(damaged)).encode())


def test_one_cut_short_or_of_a_later_version_is_refused_and_other_json_stays_text():
    with pytest.raises(DamagedFileError, match="stored result"):
        extract(RELEASED.read_bytes()[:-500])
    with pytest.raises(UnsupportedFormatError, match="upgrade"):
        extract(json.dumps({**document(), "schema_version": 2}).encode())
    assert extract(b'{"blocks": [1]}')["format"] == "txt"


def test_stored_markdown_is_passed_on_only_if_it_is_still_safe():
    def written(source):
        stored = {**document(block("paragraph", "Plain")), "markdown": source}
        return to_markdown(extract(json.dumps(stored).encode()))

    assert (written("*Plain*"), written("<script>x</script>")) == ("*Plain*", "Plain\n")
