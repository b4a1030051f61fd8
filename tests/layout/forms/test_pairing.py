"""The assignment of labels, and its doubts."""

from itertools import permutations
from random import Random

import pytest

from docparse.layout.forms.options import Option
from docparse.layout.forms.pairing import cheapest_assignment
from tests.layout.forms.drawing import Form


@pytest.mark.parametrize("seed", range(20))
def test_no_other_assignment_costs_clearly_less(seed):
    rng, labels = Random(seed), ["a", "b", "c", "d"]
    costs = [{label: rng.uniform(0, 4) for label in labels} for _ in labels]
    options = [[Option(cost, label, "left") for label, cost in own.items()] for own in costs]
    chosen = cheapest_assignment(options, [100] * len(labels)).values()
    least = min(sum(map(dict.get, costs, order)) for order in permutations(labels))
    assert sorted(option.label for option in chosen) == labels
    assert sum(option.cost for option in chosen) < least + 0.1


def test_a_value_that_two_labels_fit_alike_is_in_doubt():
    form = Form()
    form.text(180, 112, "Surname", right=True)
    form.text(194, 97, "Town")
    form.field(194, 100, "Bergen")
    document = form.read()
    assert document["form"][0]["doubts"] == ["Another text may be its label."]
    assert document["warnings"] == ["page 1: 1 answer on the form may stand with the wrong label."]
