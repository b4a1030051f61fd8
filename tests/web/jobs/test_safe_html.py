import pytest

from docparse.web.jobs.safe_html import safe_html


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("<script>run()</script>", ""),
        ('<p style="position:fixed" onclick="run()" id="upload">Hi</p>', "<p>Hi</p>"),
        ("![logo](https://example.org/a.png)", '<p><img loading="lazy" alt="logo"></p>'),
        ("![logo](images/../../health)", '<p><img loading="lazy" alt="logo"></p>'),
        ('<form><input><video src="a"></video><iframe src="b"></iframe></form>', ""),
    ],
)
def test_nothing_active_or_remote_is_kept(markdown, html):
    assert safe_html(markdown, "results/token").strip() == html


def test_only_links_to_the_web_and_to_mail_are_kept():
    html = safe_html('<a href="javascript:run()">a</a> [b](/logout) [c](https://example.org)', "")
    assert html.count("href") == 1
    assert 'href="https://example.org"' in html


def test_saved_pictures_and_merged_cells_are_kept():
    html = safe_html('![](images/0a.png)\n\n<table><tr><td colspan="2">a</td></tr></table>', "r/t")
    assert 'src="r/t/images/0a.png"' in html
    assert '<td colspan="2">a</td>' in html
