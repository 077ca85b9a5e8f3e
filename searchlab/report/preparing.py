"""What strategies prepared, and when it pays, as a table and in words."""

import pandas as pd

from searchlab.report.numbers import duration, memory
from searchlab.report.payback import Payback
from searchlab.report.tables import Table


def preparing_table(found: list[Payback]) -> pd.DataFrame:
    rows = (
        {"strategy": one.strategy}
        | ({"map": one.place} if _has_several_maps(found) else {})
        | {"prepares": one.prepared.name, "seconds": one.prepared.seconds}
        | {"bytes": one.prepared.bytes, **one.race._asdict()}
        | {"pays_after": one.queries, "verdict": _verdict(one)}
        for one in found
    )
    return pd.DataFrame(rows)


def laid_out(found: list[Payback]) -> Table:
    """Without the counts behind the means, so as to fit a page."""
    shown = "^(strategy|map|prepares|seconds|bytes|verdict)$"
    return Table.of(preparing_table(found).filter(regex=shown))


def short_line(found: list[Payback]) -> str:
    """About the first alone, since the terminal has little room."""
    if not found:
        return ""
    one, others = found[0], " The report has the other preparations." * (len(found) > 1)
    cost = f"{duration(one.prepared.seconds)}, {memory(one.prepared.bytes)}"
    return f"Preparing {_subject(one, found)} ({cost}) {_verdict(one)}.{others}"


def sentences(found: list[Payback]) -> list[str]:
    return [
        f"{_subject(one, found)} prepares its {one.prepared.name} in "
        f"{duration(one.prepared.seconds)}, and keeps {memory(one.prepared.bytes)}. "
        f"That {_verdict(one)}.{_evidence(one)}"
        for one in found
    ]


def _has_several_maps(found: list[Payback]) -> bool:
    return any(one.place != found[0].place for one in found)


def _subject(one: Payback, found: list[Payback]) -> str:
    where = f" for {one.place}"
    return one.strategy + where * _has_several_maps(found)


def _verdict(one: Payback) -> str:
    race = one.race
    if not one.has_finished:
        return "cannot be judged: it finished nothing"
    if not race.rival:
        return "cannot be judged: it has no rival that prepares nothing"
    if one.queries == 1:
        return f"pays at once against {race.rival}"
    if one.queries:
        count = f"{'at most ' * bool(race.rival_gave_up)}{one.queries:,} {one.prepared.serves}"
        return f"pays after {count} against {race.rival}"
    if race.rival_gave_up:
        return f"cannot be judged: {race.rival} gave up too soon"
    if race.is_close:
        return f"may never pay: {race.rival} is about as fast"
    return f"never pays: it is no faster than {race.rival}"


def _evidence(one: Payback) -> str:
    race = one.race
    if not race.rival:
        lack = " No other strategy here prepares nothing, is as good, and ran on the same engine."
        return lack * one.has_finished
    means = f"its mean time is {duration(race.mean_seconds)}, and {race.rival}'s"
    theirs = duration(race.rival_seconds)
    text = f" On the {race.instances:,} that both finished, {means} {theirs}."
    if race.rival_gave_up:
        text = (
            f" On the {race.instances:,} that it finished, {means} at least "
            f"{theirs}, since {race.rival} gave up on {race.rival_gave_up:,} of them."
        )
    if race.only_rival_finished:
        text += f" This leaves out {race.only_rival_finished:,} that only {race.rival} finished."
    return text
