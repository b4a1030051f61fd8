import io

from PIL import Image

from benchmarks.load_cases import pdf
from docparse.web.jobs import drawing
from docparse.web.jobs.reading import Submission

A4 = (595, 842)


def drawn(folder):
    return sorted(int(path.stem) for path in folder.glob("pages/*.jpg"))


def test_the_wanted_page_comes_first_and_the_upload_is_deleted(tmp_path, monkeypatch):
    monkeypatch.setattr(drawing, "DRAWING_SECONDS", 0)
    (tmp_path / "pages").mkdir()
    (tmp_path / "upload").write_bytes(pdf("a", "b", "c"))
    drawing.request_page(tmp_path, 2)
    drawing.draw_rest(Submission(tmp_path / "upload", ""), dict.fromkeys([1, 2, 3], A4), tmp_path)
    assert drawn(tmp_path) == [2]
    assert not (tmp_path / "upload").exists()


def test_drawing_gives_way_to_documents_that_wait(tmp_path):
    (tmp_path / "pages").mkdir()
    (tmp_path / "upload").write_bytes(pdf(*"abcde"))
    drawing.note_queue(tmp_path, True)
    drawing.draw_rest(Submission(tmp_path / "upload", ""), dict.fromkeys(range(1, 6), A4), tmp_path)
    assert drawn(tmp_path) == [1, 2, 3]


def test_drawing_ends_when_the_result_is_deleted(tmp_path):
    (tmp_path / "upload").write_bytes(pdf("a"))
    drawing.draw_rest(Submission(tmp_path / "upload", ""), {1: A4}, tmp_path / "gone")
    assert not any(tmp_path.iterdir())


def test_a_till_receipt_stays_wide_enough_and_what_is_transparent_is_white(tmp_path):
    (tmp_path / "pages").mkdir()
    Image.new("RGBA", (400, 2400)).save(file := io.BytesIO(), "PNG")
    list(drawing.draw(file.getvalue(), None, {1: (400, 2400)}, tmp_path))
    with Image.open(drawing.image_path(tmp_path, 1)) as image:
        assert (image.size, image.getpixel((9, 9))) == ((400, 2400), (255, 255, 255))
