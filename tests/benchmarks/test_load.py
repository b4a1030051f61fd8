import pytest

from benchmarks.load import judge
from benchmarks.load_cases import Case, make_cases

GOOD, BAD = Case("a.pdf", b"", "markbbbbcz"), Case("b.pdf", b"", "password", 422)


@pytest.mark.parametrize(
    ("case", "status", "text", "verdict"),
    [
        (GOOD, 200, "markbbbbcz", "right"),
        (GOOD, 200, "markbbbbcz markbbbbdz", "wrong"),
        (GOOD, 200, "", "wrong"),
        (GOOD, 422, "The file is empty.", "wrong"),
        (GOOD, 500, "The process crashed.", "crashed"),
        (BAD, 422, "Give its password.", "refused"),
        (BAD, 400, "Give its password.", "wrong"),
        (BAD, 200, "password", "wrong"),
    ],
)
def test_an_answer_is_judged_by_its_own_request(case, status, text, verdict):
    assert judge(case, status, text) == verdict


def test_a_tenth_of_the_requests_are_bad():
    assert sum(case.status != 200 for case in make_cases(20, 1000)) == 2
