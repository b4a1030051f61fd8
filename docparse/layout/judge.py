"""Chooses among candidates: those that share no segment, and together are worth the most.

A candidate is built and checked only once it would win. If it then proves worth less than it
promised, the choice is made again, so the next candidate gets its turn.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from docparse.layout.candidate import Candidate, Finding, Refusal
from docparse.layout.draft import Draft
from docparse.layout.geometry import BoxIndex, area, shared_area
from docparse.layout.survey.segments import Segment

_COVERED = 0.6  # of a figure's area: a block that covers as much is its rival
_LEAST_MERIT = 0.01  # of a figure without labels; also what makes one block outweigh its halves
_SHARE_OF_LABELS = 0.25  # of a weak finding's segments: more make it a part of the figure
_ON_INK = 0.1  # the credit that it then keeps
_MOST_ROUNDS = 3  # in which the beaten may propose again
_DEEPEST_SEARCH = 12  # choices within choices; below this the best single candidate is taken


class Winner(NamedTuple):
    candidate: Candidate
    draft: Draft
    rest: Sequence[Draft] = ()


class Loser(NamedTuple):
    candidate: Candidate
    reason: str


class Verdict(NamedTuple):
    winners: list[Winner]
    losers: list[Loser]


def judge(candidates: Iterable[Candidate]) -> Verdict:
    """Chooses the winners. The order in which the candidates come does not matter."""
    verdict = Verdict([], [])
    waiting = list(candidates)
    for rounds_left in reversed(range(_MOST_ROUNDS)):
        if not waiting:
            break
        waiting.sort(key=_rank)
        contest = _Contest(waiting)
        chosen = contest.settle()
        beaten = contest.beaten_by_other_kinds(chosen)
        on_trial = contest.provisional(chosen, beaten) if rounds_left else set()
        verdict.winners.extend(contest.winners(chosen - on_trial))
        verdict.losers.extend(contest.losers(chosen))
        again = _second_proposals([waiting[index] for index in beaten], verdict.winners)
        waiting = [*(waiting[index] for index in sorted(on_trial)), *again]
    return verdict


def _rank(candidate: Candidate) -> tuple[object, ...]:
    """A sort key that settles ties by what a candidate is: its worth, its place and its text."""
    orders = sorted(segment.order for segment in candidate.segments)
    return -candidate.worth, candidate.box, candidate.kind, candidate.evidence, orders


def _second_proposals(beaten: list[Candidate], winners: list[Winner]) -> Iterator[Candidate]:
    """Yields what the beaten propose again, such as a table without the labels of a chart."""
    taken = {segment for winner in winners for segment in winner.candidate.segments}
    boxes = [winner.candidate.box for winner in winners]
    for candidate in beaten:
        if candidate.propose_again:
            free = [segment for segment in candidate.segments if segment not in taken]
            yield from (
                c for c in candidate.propose_again(free, boxes) if taken.isdisjoint(c.segments)
            )


class _Contest:
    """One round of choosing. Candidates are known by their places in the list."""

    def __init__(self, candidates: list[Candidate]) -> None:
        self._candidates = candidates
        self._rivals = _rivalries(candidates)
        self._merits = [abs(c.worth * len(c.segments) - _LEAST_MERIT) for c in candidates]
        self._results: dict[int, Finding | Refusal] = {}

    def settle(self) -> set[int]:
        everyone = frozenset(range(len(self._candidates)))
        return {index for group in self._groups(everyone) for index in self._settle(group)}

    def _settle(self, group: frozenset[int]) -> list[int]:
        while True:
            chosen = self._best(frozenset(i for i in group if self._merits[i] > 0), depth=0)
            disappointments = [self._examine(i) < 1 for i in chosen if i not in self._results]
            if not any(disappointments):
                return chosen

    def _examine(self, index: int) -> float:
        candidate = self._candidates[index]
        result = self._results[index] = candidate.examine(candidate.segments)
        credit = result.credit if isinstance(result, Finding) else 0
        if isinstance(result, Finding) and result.is_weak and self._holds_figure_labels(index):
            credit *= _ON_INK
        self._merits[index] *= credit
        return credit

    def _holds_figure_labels(self, index: int) -> bool:
        own = set(self._candidates[index].segments)
        rivals = (self._candidates[rival] for rival in self._rivals[index])
        labels = sum(len(own.intersection(c.segments)) for c in rivals if c.is_ink)
        return labels > _SHARE_OF_LABELS * len(own)

    def _best(self, field: frozenset[int], depth: int) -> list[int]:
        chosen: list[int] = []
        for group in self._groups(field):
            if len(group) == 1:
                chosen += group
            elif depth >= _DEEPEST_SEARCH:
                chosen += self._greedy(group)
            else:
                pivot = max(group, key=lambda i: (len(self._rivals[i] & group), -i))
                apart = group - self._rivals[pivot] - {pivot}
                with_it = [pivot, *self._best(apart, depth + 1)]
                without = self._best(group - {pivot}, depth + bool(apart))
                chosen += max(with_it, without, key=self._total)
        return chosen

    def _greedy(self, group: frozenset[int]) -> list[int]:
        chosen: list[int] = []
        for index in sorted(group, key=lambda i: (-self._merits[i], i)):
            if self._rivals[index].isdisjoint(chosen):
                chosen.append(index)
        return chosen

    def _total(self, chosen: list[int]) -> float:
        return sum(self._merits[index] for index in chosen)

    def _groups(self, field: frozenset[int]) -> Iterator[frozenset[int]]:
        """Yields the groups of candidates that are linked by rivalries."""
        unseen = set(field)
        for first in sorted(field):
            if first in unseen:
                unseen.remove(first)
                group = [first]
                for index in group:
                    met = self._rivals[index] & unseen
                    unseen -= met
                    group += met
                yield frozenset(group)

    def winners(self, chosen: set[int]) -> Iterator[Winner]:
        for index in sorted(chosen):
            if isinstance(result := self._results[index], Finding):
                yield Winner(self._candidates[index], result.draft, result.rest)

    def losers(self, chosen: set[int]) -> Iterator[Loser]:
        for index, candidate in enumerate(self._candidates):
            if index in chosen:
                continue
            result = self._results.get(index)
            if isinstance(result, Refusal):
                yield Loser(candidate, result.reason)
                continue
            victors = (self._candidates[i] for i in sorted(self._rivals[index] & chosen))
            names = " and ".join(dict.fromkeys(f"a {c.kind} by {c.evidence}" for c in victors))
            doubts = result.draft.doubts if result else []
            yield Loser(candidate, " ".join([f"It lost to {names}.", *doubts]))

    def beaten_by_other_kinds(self, chosen: set[int]) -> list[int]:
        return [
            index
            for index, rivals in enumerate(self._rivals)
            if any(self._sort(rival) != self._sort(index) for rival in rivals & chosen)
        ]

    def provisional(self, chosen: set[int], beaten: list[int]) -> set[int]:
        """Returns the winners that took a part of a better one of their kind that may return."""
        return {
            rival
            for index in beaten
            if self._candidates[index].propose_again
            for rival in self._rivals[index] & chosen
            if self._sort(rival) == self._sort(index) and self._merits[index] > self._merits[rival]
        }

    def _sort(self, index: int) -> tuple[str, bool]:
        return self._candidates[index].kind, self._candidates[index].is_ink


def _rivalries(candidates: list[Candidate]) -> list[set[int]]:
    """Returns for each candidate those that it cannot win beside."""
    claims: dict[Segment, list[int]] = defaultdict(list)
    for index, candidate in enumerate(candidates):
        for segment in candidate.segments:
            claims[segment].append(index)
    pairs = set(map(tuple, claims.values()))
    solid = defaultdict(list)
    for index, candidate in enumerate(candidates):
        if not candidate.is_ink:
            solid[candidate.box].append(index)
    nearby = BoxIndex(solid)
    for index, candidate in enumerate(candidates):
        for box in nearby.touching(*candidate.box) if candidate.is_ink else ():
            if shared_area(box, candidate.box) > _COVERED * area(candidate.box):
                pairs.update((index, other) for other in solid[box])
    rivals: list[set[int]] = [set() for _ in candidates]
    for together in pairs:
        for index in together:
            rivals[index].update(together)
    return [others - {index} for index, others in enumerate(rivals)]
