import pytest

from docparse.batch.names import result_names


@pytest.mark.parametrize(
    ("files", "names"),
    [
        (["a.pdf", "b.v2.docx", "README"], ["a.md", "b.v2.md", "README.md"]),
        (["a.docx", "A.pdf"], ["a.docx.md", "A.pdf.md"]),
        (["a.docx", "a.pdf", "a.pdf.txt"], ["a.docx.md", "a.pdf.md", "a.pdf.txt.md"]),
        (["A.pdf", "a.pdf"], ["A.pdf.md", "a.pdf~2.md"]),
        (["\u00e9.pdf", "e\u0301.csv"], ["\u00e9.pdf.md", "e\u0301.csv.md"]),
        (["folder.pdf"], ["folder.pdf.md"]),
    ],
)
def test_no_two_results_share_a_name(files, names):
    assert result_names(files, ".md", reserved=["folder.md"]) == names
