"""Search in rounds: the likeliest settings first, and only while a cell is unexplained."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from replicate.analysis.audit.candidates import Field
from replicate.analysis.audit.entries import Entry, Group, by_group
from replicate.analysis.audit.judging import best_explanation
from replicate.analysis.audit.matching import (
    CUT_OFF,
    NOISE,
    ROUNDED,
    ROUNDING,
    SCALE,
    Aspect,
    Axis,
    Match,
    allows,
    choices_of,
    explanations,
    variant_axis,
)
from replicate.analysis.audit.protocol import TableProtocol, best_protocol
from replicate.analysis.audit.result import Effort
from replicate.analysis.comparing import grouped
from replicate.app.audit.pursuit import LAST_USUAL_STAGE, Pursuit
from replicate.app.audit.runner import Runner, Task
from replicate.app.audit.steps import Step, StepMaker
from replicate.app.audit.subjects import Subjects, meanings_of
from replicate.config.specs import NoiseRule
from replicate.runs.sweep import Sweep

# Work is counted in the rough seconds of conf/audit/search.yaml, and never by the clock.
_LEAST_BUDGET, _BUDGET_PER_CELL, _MOST_BUDGET = 45.0, 0.9, 1200.0
_LONGEST_RUN = 120.0  # that a group may have as its only one, beyond the budget
_ROUNDS = 12  # a round takes on at most this fraction of the budget
_QUICK, _SLOW = 0.25, 2.0  # seconds of one step
_FINE_TUNING_SHARE = 0.4  # of the budget, after which explained baselines get no finer grid

# A step's turn is its stage plus these; the lowest turn goes first.
_OPEN, _RULED_OUT, _WHEN_SLOW = 0.4, 2.3, 1.2
_FIRST_TURN, _MORE_RUNS_TURN, _LAST_TURN = -1.0, 1.5, 4.35
_TUNING_TURNS = {0: 0.9, 1: 2.0, 2: 3.5}  # by stage
_SHARE, _PER_SHARE = 1.5, 0.5  # for so many seconds that a group has had, it waits so long

_NO_STAGE = -1
_FIRM = 3.0  # log odds of an explanation after which nothing better is looked for


class _Wish(NamedTuple):
    turn: float
    pursuit: Pursuit
    step: Step
    is_to_explain: bool = True  # and not only to tune

    @property
    def place(self) -> float:
        """In the queue. A group that has had much goes back, so that it starves no other."""
        if self.turn == _FIRST_TURN:
            return self.turn
        return self.turn + _PER_SHARE * ((self.pursuit.spent + self.step.seconds) // _SHARE)


class Searched(NamedTuple):
    fields: Mapping[Group, Field]
    matches: Mapping[Group, Sequence[Match]]
    protocols: Mapping[str, TableProtocol]  # by scope
    efforts: Mapping[Group, Effort]
    failures: Mapping[Group, str]


def _axes(entries: Sequence[Entry], subjects: Subjects) -> dict[Axis, Sequence[str]]:
    axes: dict[Axis, Sequence[str]] = {
        SCALE: subjects.scales,
        ROUNDING: (ROUNDED, CUT_OFF),
        NOISE: ("", *(rule.value for rule in NoiseRule)),
    }
    for group, own in by_group(entries).items():
        axes |= {variant_axis(entry): entry.scoring.readings for entry in own}
        axes[Axis(Aspect.MEANING, group.method)] = meanings_of(own[0].cell.method)
        axes[Axis(Aspect.VERSION, group.dataset)] = subjects.versions_of(own[0].cell.dataset)
    return axes


def _last_stage_wanted(pursuit: Pursuit, protocol: TableProtocol) -> int | None:
    """None while the group is unexplained. A weak match leaves its own stage to be finished."""
    best = best_explanation(pursuit.matches, protocol)
    under_any_protocol = next(iter(explanations(pursuit.matches, {})), None)
    for each, enough in (best, _FIRM), (under_any_protocol, 2 * _FIRM):
        if each and each.match.is_exact and each.weight >= enough:
            # Its other cells may be each metric's own best, from another setting.
            return _NO_STAGE if len(each.hits) == len(pursuit.entries) else LAST_USUAL_STAGE
    if best is None or len(best.hits) < len(pursuit.entries):
        return None
    return best.match.candidate.trial.stage if best.match.is_exact else 0


def _wishes(pursuit: Pursuit, protocol: TableProtocol, tunes_finely: bool) -> Iterator[_Wish]:
    last_stage = _last_stage_wanted(pursuit, protocol)
    if last_stage is None:
        pursuit.refine(protocol)
    last_tuned_stage = LAST_USUAL_STAGE if tunes_finely else LAST_USUAL_STAGE - 1
    delays: dict[tuple[str, ...], float] = {}
    for step in pursuit.waiting:
        trial = step.trial
        if (key := (trial.scale, trial.version, trial.meaning)) not in delays:
            choices = choices_of(trial, pursuit.group)
            is_leading, is_open = allows(protocol.leading, choices), allows(protocol.open, choices)
            delays[key] = 0 if is_leading else _OPEN if is_open else _RULED_OUT
        delay, slowness = delays[key], _WHEN_SLOW if step.seconds > _SLOW else 0
        is_to_tune = pursuit.is_tuned and trial.stage <= last_tuned_stage and not trial.shuffled
        is_unfinished = last_stage is None or (trial.stage <= last_stage and delay < _RULED_OUT)
        if trial.stage == 0 and step.seconds <= _QUICK and not pursuit.done:
            yield _Wish(_FIRST_TURN, pursuit, step)
        elif is_unfinished and (last_stage is None or not slowness):
            yield _Wish(trial.stage + delay + slowness, pursuit, step, last_stage is None)
        elif is_to_tune and not (delay or slowness):
            yield _Wish(_TUNING_TURNS[trial.stage], pursuit, step, is_to_explain=False)
    if last_stage is None:
        for step in pursuit.more_runs(protocol):
            # Each further batch costs more, and is less likely to change anything.
            yield _Wish(_MORE_RUNS_TURN + min(step.seconds, _SLOW), pursuit, step)


def _next_round(
    wishes: Sequence[_Wish], left: float, per_round: float, longest: float
) -> list[_Wish]:
    """The cheapest steps of the earliest turn. Each group gets one, if it is at most `longest`."""
    affordable = [wish for wish in wishes if wish.step.seconds <= left]
    if not affordable:
        untried = [
            each for each in wishes if not each.pursuit.candidates and each.turn < _RULED_OUT
        ]
        first = [
            each for each in untried if each.step.trial.stage == 0 and each.step.seconds <= longest
        ]
        by_pursuit = grouped(first, lambda wish: wish.pursuit).values()
        return [min(own, key=lambda wish: (wish.turn, wish.step.seconds)) for own in by_pursuit]
    turn = min(wish.place for wish in affordable)
    ready = [wish for wish in affordable if wish.place <= turn + _OPEN / 2]
    limit = left if turn == _FIRST_TURN else min(left, per_round)
    chosen, total = list[_Wish](), 0.0
    for wish in sorted(ready, key=lambda each: each.step.seconds):
        if chosen and total + wish.step.seconds > limit:
            break
        chosen.append(wish)
        total += wish.step.seconds
    return chosen


def _task(wish: _Wish, protocol: TableProtocol) -> Task:
    """A sweep is scored only in the ways that the table still leaves open."""
    pursuit = wish.pursuit
    wanted = pursuit.readings
    if wish.step.swept:
        allowed = protocol.open if wish.is_to_explain else protocol.leading
        variants = {each for entry in pursuit.entries for each in allowed[variant_axis(entry)]}
        noises = {"", *allowed[NOISE]}
        wanted = [each for each in wanted if each.metric in variants and each.noise in noises]
    return Task(wish.step, pursuit.readings, wanted, pursuit.seen)


def search(
    entries: Sequence[Entry],
    subjects: Subjects,
    sweep: Sweep,
    proposed: str | None,
    effort: float,
    usual_runs: int,
) -> Searched:
    """`entries` are those that can be run. Every method but the `proposed` one is also tuned."""
    maker = StepMaker(subjects)
    runner = Runner(subjects, maker, sweep)
    pursuits = []
    for group, own in by_group(entries).items():
        n_rows = len(subjects.data(subjects.versions_of(own[0].cell.dataset)[0]).X)
        is_tuned = proposed not in (None, group.method) and any(e.scoring.uses_classes for e in own)
        readings, steps = subjects.readings_of(own), maker.steps_for(own)
        meanings = meanings_of(own[0].cell.method)
        fixed = {
            name for each in meanings for name in subjects.fixed_parameters(each, group.parameters)
        }
        pursuits.append(
            Pursuit(
                own,
                readings,
                n_rows,
                steps,
                is_tuned,
                fixed,
                {each: subjects.methods[each].search.refined for each in meanings},
            )
        )
    by_scope = grouped(entries, lambda entry: entry.group.scope)
    axes = {scope: _axes(own, subjects) for scope, own in by_scope.items()}
    budget = effort * min(max(_BUDGET_PER_CELL * len(entries), _LEAST_BUDGET), _MOST_BUDGET)
    spent, protocols, changed = 0.0, dict[str, TableProtocol](), set(axes)
    while True:
        for scope in changed:
            matches = {each.group: each.matches for each in pursuits if each.group.scope == scope}
            protocols[scope] = best_protocol(axes[scope], matches)
        tunes_finely = spent < _FINE_TUNING_SHARE * budget
        wishes = [
            wish
            for each in pursuits
            for wish in _wishes(each, protocols[each.group.scope], tunes_finely)
            if wish.turn <= _LAST_TURN + max(effort - 1, 0)
        ]
        chosen = _next_round(wishes, budget - spent, budget / _ROUNDS, effort * _LONGEST_RUN)
        if not chosen:
            break
        tasks = [_task(wish, protocols[wish.pursuit.group.scope]) for wish in chosen]
        for wish, done in zip(chosen, runner.run(tasks), strict=True):
            wish.pursuit.record(wish.step, done, usual_runs)
            spent += wish.step.seconds
        for pursuit in {wish.pursuit for wish in chosen}:
            pursuit.refresh()
        changed = {wish.pursuit.group.scope for wish in chosen}
    cut_short = {wish.pursuit for wish in wishes if wish.is_to_explain}
    return Searched(
        fields={each.group: each.found for each in pursuits},
        matches={each.group: each.matches for each in pursuits},
        protocols={scope: protocols[scope] for scope in axes},
        efforts={each.group: Effort(each.n_settings, each in cut_short) for each in pursuits},
        failures={each.group: each.failure for each in pursuits},
    )
