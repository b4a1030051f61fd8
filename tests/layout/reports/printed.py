"""The pages as a filing's HTML, with a cell for each sign and bracket, printed by Chromium."""

import shutil

from playwright.sync_api import sync_playwright

from tests.layout.reports.model import RUNNING_HEAD, UNIT

STYLE = """
* { print-color-adjust: exact } body { font-family: "Liberation Serif", serif; margin: 0 }
section { break-after: page } table { border-collapse: collapse; width: 100%; font-size: inherit }
td { padding: 1pt 0; vertical-align: bottom } .label { padding-left: 9pt; text-indent: -9pt }
.figure { text-align: right; width: 42pt } .sign, .bracket { width: 8pt }
.shaded { background: #cef }
.head { text-align: center; font-weight: bold } .ruled { border-bottom: 0.75pt solid }
.total { border-top: 0.75pt solid; border-bottom: 2.25pt double }
"""


def by_chromium(pages):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        tab = playwright.chromium.launch(executable_path=chromium, args=quiet).new_page()
        tab.set_content(f"<!DOCTYPE html><style>{STYLE}</style>" + "".join(map(_page, pages)))
        margin = dict.fromkeys(["top", "left", "right", "bottom"], "0.6in")
        return tab.pdf(format="Letter", margin=margin)


def _page(page):
    parts = [f"<p><b>{RUNNING_HEAD}</b></p><br><p><b>{page.heading}</b></p><p>{page.opening}</p>"]
    for table in page.tables:
        grid = _table(table)
        if page.bars:
            grid = f'<div style="width: 60%">{grid}</div>{_chart(page.bars)}'
            grid = f'<div style="display: flex; gap: 40pt">{grid}</div>'
        parts += [f"<p>{table.lead}</p>", grid, f"<p>(1) {table.note}</p>" * bool(table.note)]
    parts.append(f'<p>{page.closing}</p><p align="center">{page.number}</p>')
    return f'<section style="font-size: {page.size}pt">{"".join(parts)}</section>'


def _table(table):
    def heads(texts, kind):
        across = 3 * len(table.years) // max(len(texts), 1) - 1
        return "".join(
            f'<td class="head {kind}" colspan="{across}">{t}</td><td></td>' for t in texts
        )

    rows = [f"<td></td>{heads(table.spans, 'ruled')}"] if table.spans else []
    rows.append(f"<td>{UNIT}</td>{heads(table.years, 'ruled' * table.is_ruled)}")
    for index, row in enumerate(table.rows):
        shades = ["shaded" * table.is_shaded(index, n) for n in range(len(table.years) + 1)]
        cells = [f'<td class="label {shades[0]}">{row.label}<sup>{row.mark}</sup></td>']
        total = "total" * (row.is_total and table.is_ruled)
        for parts, shade in zip(
            row.parts() or [("",) * 3] * len(table.years), shades[1:], strict=True
        ):
            kinds = f"sign {total}", f"figure {total}", "bracket"
            cells += [
                f'<td class="{k} {shade}">{t}</td>' for k, t in zip(kinds, parts, strict=True)
            ]
        rows.append("".join(cells))
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"


def _chart(bars):
    shapes = (
        f'<rect x="{10 + 44 * i}" y="{115 - bar}" width="28" height="{bar}" fill="#369"/>'
        f'<text x="{18 + 44 * i}" y="{111 - bar}">{bar}</text>'
        f'<text x="{18 + 44 * i}" y="128">Q{i + 1}</text>'
        for i, bar in enumerate(bars)
    )
    axis = '<path d="M0 115H180" stroke="black"/>'
    return f'<svg width="190" height="135" font-size="9">{"".join(shapes)}{axis}</svg>'
