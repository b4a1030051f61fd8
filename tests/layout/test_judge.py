from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from docparse import extract
from docparse.layout import page_layout
from docparse.layout.candidate import Candidate, Finding, Refusal, Worth
from docparse.layout.draft import Draft
from docparse.layout.geometry import around
from docparse.layout.judge import judge
from docparse.layout.survey.segments import Segment
from docparse.page import Word

LINES = [Segment([Word("x", 0, 20 * n, 50, 20 * n + 10, 20 * n + 8, 10)], n) for n in range(12)]


def candidate(name, start, end, worth=Worth.TABLE, kind="table", result=None, **rest):
    box = around(LINES[start:end])

    def examine(_segments):
        examined.append(name)
        return result or Finding(Draft(kind, *box))

    return Candidate(kind, name, box, LINES[start:end], worth, examine, **rest)


examined = []


def winners(*candidates):
    examined.clear()
    return {winner.candidate.evidence for winner in judge(candidates).winners}


def test_text_outranks_ink_and_only_a_winner_is_built():
    ink = candidate("ink", 2, 6, Worth.LABEL, "figure", is_ink=True)
    assert winners(ink, candidate("rows", 0, 6)) == {"rows"}
    assert examined == ["rows"]


def test_one_table_outweighs_its_halves():
    assert winners(candidate("top", 0, 3), candidate("end", 3, 6), candidate("all", 0, 6)) == {
        "all"
    }


def test_a_failed_check_gives_the_next_candidate_its_turn():
    doubted = Finding(Draft("table", 0, 0, 1, 1, doubts=["No header."]), credit=0.5)
    first, second = candidate("all", 0, 6, result=doubted), candidate("most", 1, 6)
    assert winners(first, second) == {"most"}
    assert judge([first, second]).losers[0].reason == "It lost to a table by most. No header."
    assert winners(first) == {"all"}


def test_a_refused_candidate_loses_even_alone():
    verdict = judge([candidate("all", 0, 6, result=Refusal("It is a list."))])
    assert (verdict.winners, verdict.losers[0].reason) == ([], "It is a list.")


def test_a_table_beaten_by_a_chart_comes_back_without_its_labels_and_beats_its_stand_in():
    def propose_again(free, _boxes):
        return [candidate("rest", 0, len(free))]

    chart = candidate("bars", 6, 12, Worth.CHART, "figure")
    rivals = candidate("wide", 0, 7, propose_again=propose_again), candidate("part", 2, 6)
    assert winners(chart, *rivals) == {"bars", "rest"}


@pytest.mark.parametrize("seed", range(20))
def test_the_winners_share_nothing_and_no_other_choice_is_worth_more(seed):
    random = Random(seed)
    spans = [sorted(random.sample(range(13), 2)) for _ in range(7)]
    field = [candidate(str(n), *span, random.uniform(1, 3)) for n, span in enumerate(spans)]

    def worth(chosen):
        taken = [segment for one in chosen for segment in one.segments]
        return sum(one.worth * len(one.segments) for one in chosen) * (
            len(taken) == len(set(taken))
        )

    best = max(worth(chosen) for count in range(8) for chosen in combinations(field, count))
    random.shuffle(field)
    assert worth([w.candidate for w in judge(field).winners]) == pytest.approx(best, abs=0.05)


def test_a_long_chain_of_rivals_is_settled_without_trying_every_choice():
    lines = [
        Segment([Word("x", 0, 20 * n, 50, 20 * n + 10, 20 * n + 8, 10)], n) for n in range(120)
    ]
    parts = [lines[start : start + 3] for start in range(118)]
    found = Finding(Draft("table", 0, 0, 1, 1))
    field = [Candidate("table", "", around(part), part, 2, lambda _: found) for part in parts]
    taken = [segment for winner in judge(field).winners for segment in winner.candidate.segments]
    assert len(taken) == len(set(taken)) > 90


@pytest.mark.parametrize("seed", range(10))
def test_the_order_of_candidates_does_not_settle_a_tie(seed):
    random = Random(seed)
    starts = random.sample(range(10), 7)
    field = [candidate(f"from {start}", start, start + 3) for start in starts]
    assert len({frozenset(winners(*random.sample(field, 7))) for _ in range(6)}) == 1


def test_the_order_of_the_finders_does_not_change_a_document(monkeypatch):
    report = Path(__file__).parents[2] / "examples" / "report.pdf"
    expected = extract(report)
    monkeypatch.setattr(page_layout, "_FINDERS", page_layout._FINDERS[::-1])
    assert extract(report) == expected
