"""What is rewritten for mypyc still does what the source does."""

import pytest

from native_build.rewriting import for_mypyc

PROGRAMS = {
    "generators stay lazy": """
seen = []
def note(n): seen.append(n); return n
pairs = ((note(a), b) for a in range(9) if a != 1 for b in "xy")
result = [next(pairs) for _ in range(3)], seen
""",
    "a cached property is computed once": """
from functools import cached_property
class Survey:
    def __init__(self) -> None: self.calls = 0
    @cached_property
    def size(self) -> int | None: self.calls += 1
one = Survey()
result = one.size, one.size, one.calls
""",
    "a dataclass keeps its fields and defaults": """
from dataclasses import astuple, dataclass, field, replace
@dataclass(eq=False)
class Row:
    top: float
    cells: list[str] = field(default_factory=list)
    kind: str = "body"
    bottom: float = field(init=False)
    def __post_init__(self) -> None: self.bottom = self.top + 1
row = Row(1)
result = astuple(row), astuple(replace(row, top=5, kind="head")), row.cells is Row(2).cells
""",
    "constants and starred tuples": """
_LOW, _HIGH = 1, 2
result = _HIGH in (*[_LOW], *[2]), 3 in (*[_LOW],), (1, 2) == (*[_LOW], 2)
""",
}


def result_of(source):
    names = {"__name__": "builtins", "mypyc_attr": lambda **_: lambda kind: kind}
    exec(source, names)
    return names["result"]


@pytest.mark.parametrize("case", PROGRAMS)
def test_a_rewritten_module_gives_the_same_result(case):
    source = f'"""A module."""{PROGRAMS[case]}'
    assert result_of(for_mypyc(source)) == result_of(source)


def test_constants_of_one_value_each_get_a_statement_as_mypyc_demands():
    rewritten = for_mypyc('"""A module."""\nclass Weight:\n    RULE = DATE = 0.5')
    assert "RULE: _typing.Final = 0.5\n    DATE: _typing.Final = 0.5" in rewritten
