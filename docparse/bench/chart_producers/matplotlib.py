"""Charts as matplotlib draws them."""

import io
import textwrap
from typing import Any

from docparse.bench.chart_cases import NOTE, PALETTE, Case

_SLOT = 0.75  # of the step between categories, is filled by bars
_STRIPS = 24  # of a gradient


def with_matplotlib(cases: list[Case]) -> bytes:
    """Returns a PDF with a page for each case."""
    from matplotlib import rc_context
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    file = io.BytesIO()
    with PdfPages(file) as pdf:
        for case in cases:
            with rc_context({"font.size": 8 + case.variant % 3}):
                figure = Figure(((6.4, 4.4), (7.5, 3.8))[case.variant % 2], layout="constrained")
                axes = figure.subplots()
                axes.set_title(case.title)
                (_pie if case.is_round else _plot)(axes, case)
                pdf.savefig(figure)
    return file.getvalue()


def _pie(axes: Any, case: Case) -> None:
    values, is_keyed = next(iter(case.series.values())), case.variant % 2
    mark = "," if "decimal commas" in case.quirks else "."
    axes.pie(
        values,
        explode=[0.08 * ("slice pulled out" in case.quirks)] + [0] * (len(values) - 1),
        labels=None if is_keyed else _names(case),
        autopct=(lambda share: f"{share:.1f}%".replace(".", mark)) if case.has_labels else None,
        pctdistance=1.2 if is_keyed and "labels outside" in case.quirks else 0.78,
        wedgeprops={"width": 0.45} if case.kind == "doughnut" else None,
        shadow="shadows" in case.quirks,
    )
    if is_keyed:
        is_first = "names left of keys" not in case.quirks
        place = {"loc": "center left", "bbox_to_anchor": (1.05, 0.5)}
        slices = [patch for patch in axes.patches if hasattr(patch, "theta1")]
        axes.legend(slices, case.categories, markerfirst=is_first, **place)
    if "note" in case.quirks:
        axes.set_xlabel(NOTE)


def _names(case: Case) -> list[str]:
    return [textwrap.fill(name, 11) for name in case.categories]


def _plot(axes: Any, case: Case) -> None:
    is_sideways, places = "sideways" in case.kind, range(len(case.categories))
    floor, handles, bars = [0.0] * len(places), [], []
    for index, (name, values) in enumerate(case.series.items()):
        style = {"label": name, "color": PALETTE[index]}
        tops = [a + b for a, b in zip(floor, values, strict=True)]
        if case.kind == "areas":
            handles.append(axes.fill_between(places, floor, tops, **style))
        elif case.kind == "lines" or (case.kind == "bars and line" and index):
            handles += _line(axes if case.kind == "lines" else axes.twinx(), case, values, style)
        else:
            handles.append(_bars(axes, case, index, floor, style))
            bars += handles[-1].patches
        floor = tops if case.is_stacked else floor
    if "slanted names" in case.quirks and not is_sideways:
        tilt, side = ((45, "right"), (30, "right"), (45, "center"), (90, "center"))[
            case.variant % 4
        ]
        axes.set_xticks(places, case.categories, rotation=tilt, ha=side)
    else:
        (axes.yaxis if is_sideways else axes.xaxis).set_ticks(places, _names(case))
    value_axis = axes.xaxis if is_sideways else axes.yaxis
    if case.is_logarithmic:
        axes.set_yscale("log")
    else:
        value_axis.set_major_formatter(lambda value, _: case.shown(round(value, 6)))
    value_axis.grid(case.has_grid)
    if "note" in case.quirks:
        axes.set_xlabel(NOTE, loc="left", labelpad=1)
    if len(handles) > 1:
        side = ("outside lower center", "outside right upper")[case.variant % 2]
        is_first = "names left of keys" not in case.quirks
        columns = 1 if case.variant % 2 else 3
        axes.figure.legend(handles=handles, loc=side, ncols=columns, markerfirst=is_first)
    if not case.is_logarithmic:
        _restyle(axes, case, bars)


def _line(axes: Any, case: Case, values: list[float], style: dict[str, str]) -> list[Any]:
    for place, value in enumerate(values) if case.has_labels else ():
        text = case.shown(value)
        axes.annotate(text, (place, value), (0, 5), textcoords="offset points", ha="center")
    axes.yaxis.set_major_formatter(lambda value, _: case.shown(round(value, 6)))
    return list(axes.plot(values, marker="o" if case.variant % 2 else "", **style))


def _bars(axes: Any, case: Case, index: int, floor: list[float], style: dict[str, str]) -> Any:
    values = case.series[style["label"]]
    slots = 1 if case.is_stacked or case.kind == "bars and line" else len(case.series)
    places = [at + _SLOT * ((index % slots + 0.5) / slots - 0.5) for at in range(len(values))]
    point = len(values) / 400 * ("uneven widths" in case.quirks)
    widths = [_SLOT / slots - point * (at % 3) / 2 for at in range(len(values))]
    bars = (axes.barh if "sideways" in case.kind else axes.bar)(
        places, values, widths, floor, **style
    )
    if case.has_labels:
        gap = 9 * ("labels outside" in case.quirks and not case.is_stacked)
        where = "center" if case.is_stacked else "edge"
        axes.bar_label(bars, list(map(case.shown, values)), label_type=where, padding=gap)
    return bars


def _restyle(axes: Any, case: Case, bars: list[Any]) -> None:
    """Draws the bars again, with round corners, a shadow or a gradient."""
    from matplotlib.patches import FancyBboxPatch, Rectangle
    from matplotlib.patheffects import withSimplePatchShadow

    (left, right), (bottom, top) = axes.get_xlim(), axes.get_ylim()
    for bar in bars:
        (x, x1), (y, y1) = sorted(bar.get_bbox().intervalx), sorted(bar.get_bbox().intervaly)
        colour = bar.get_facecolor()
        if "gradients" in case.quirks:
            bar.set_visible(False)
            step = (x1 - x) / _STRIPS
            for strip in range(_STRIPS):
                shade = [part * (0.88 + 0.2 * strip / _STRIPS) for part in colour[:3]]
                axes.add_artist(Rectangle((x + strip * step, y), step, y1 - y, facecolor=shade))
            continue
        if "rounded bars" in case.quirks:
            bar.set_visible(False)
            aspect = 1.7 * (top - bottom) / (right - left)
            radius = min(0.01 * (right - left), 0.3 * (x1 - x), 0.3 * (y1 - y) / aspect)
            corners = f"round,pad=0,rounding_size={radius}"
            shape = FancyBboxPatch((x, y), x1 - x, y1 - y, corners, mutation_aspect=aspect)
            shape.set(facecolor=colour, linewidth=0)
            bar = axes.add_artist(shape)
        if "shadows" in case.quirks:
            bar.set_path_effects([withSimplePatchShadow()])
