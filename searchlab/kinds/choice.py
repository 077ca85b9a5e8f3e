"""Chooses the kind of problem, from `--problem` or from what the inputs imply."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from searchlab.core.authors import is_built_in
from searchlab.core.errors import UnknownNameError, UsageError
from searchlab.core.options import Options, only_given
from searchlab.core.spelling import suggestion_or_choices
from searchlab.kinds.kind import Kind
from searchlab.kinds.table import KindType, all_kinds
from searchlab.reading.bundled import bundled_sets, split_place
from searchlab.running.plugins import plugin_modules
from searchlab.running.strategy import BaseStrategy


def choose_kind(
    sources: Sequence[object], problem: object, options: Mapping[str, object]
) -> Kind[Options]:
    """`problem` is a kind's name, a user's class or its name, or None."""
    if objects := [source for source in sources if _taker_of(source)]:
        kind = kind_type(sources, None)
        _check_names(options, lambda kind: kind.options_type)
        for name in only_given(options):
            raise UsageError(f"--{name} does not apply to a problem that is made already")
        return kind(kind.options_type(), objects, "")
    asked = "" if problem is None else str(getattr(problem, "__name__", problem))
    problem = _named(problem)
    kind = kind_type(sources, problem)
    chosen = options_for(kind, options, lambda kind: kind.options_type)
    return kind(chosen, [problem] if kind.takes(problem) else [], asked)


def kind_type(sources: Sequence[object], problem: object) -> KindType:
    implied = list(dict.fromkeys(filter(None, map(_implied_by, sources))))
    if len(implied) > 1:
        titles = " and ".join(kind.title for kind in implied)
        raise UsageError(f"the inputs mix {titles}: run each kind by itself")
    if (problem := _named(problem)) is None:
        return (*implied, *_suited_to(sources), all_kinds()[0])[0]
    for kind in all_kinds():
        if problem is kind or kind.takes(problem):
            return kind
    raise UsageError(f"problem must be a name or a problem's class; got {problem!r:.60}")


def options_for(
    kind: KindType, values: Mapping[str, object], type_of: Callable[[KindType], type[Options]]
) -> Options:
    """Refuses the options of other kinds."""
    _check_names(values, type_of)
    given = only_given(values)
    for name in sorted(given.keys() - type_of(kind).declared().keys()):
        owners = [other.title for other in all_kinds() if name in type_of(other).declared()]
        cure = f"it is for {', '.join(owners)}"
        cure += "; add --problem" if kind is all_kinds()[0] else ""
        raise UsageError(f"--{name} does not apply to {kind.title}: {cure}")
    return type_of(kind).of(given)


def strategy_for(kind: Kind[Options], wanted: object) -> BaseStrategy:
    """With None, the default. A name of another family is told from a slip."""
    catalogue = kind.family().catalogue
    try:
        strategy: BaseStrategy = catalogue.resolve(catalogue.default if wanted is None else wanted)
    except UnknownNameError:
        if titles := _families_with(wanted):
            fault = f"{wanted} is for {titles[0]}, not for {kind.title}"
            raise UsageError(f"{fault}: choose another strategy, or another --problem") from None
        raise
    return strategy


def kind_and_sources(
    given: object, problem: object, options: Mapping[str, object]
) -> tuple[Kind[Options], list[object]]:
    """For one file or problem, or several."""
    if isinstance(given, Iterable) and not _is_single(given):
        items = list(given)
        kind = choose_kind(items, problem, options)
        is_one = items and kind.reader.is_one(items)
        return kind, [items if isinstance(given, Iterator) else given] if is_one else items
    return choose_kind([given], problem, options), [given]


def _is_single(given: object) -> bool:
    """Going through a dict or a DataFrame would give only its keys."""
    if isinstance(given, str | os.PathLike | Mapping) or hasattr(given, "columns"):
        return True
    return bool(_taker_of(given) or _suited_to([given]))


def _check_names(names: Iterable[str], type_of: Callable[[KindType], type[Options]]) -> None:
    """Whatever their values: to its user, `weight=None` says something."""
    for name in names:
        if not any(name in type_of(kind).declared() for kind in all_kinds()):
            known = {name for kind in all_kinds() for name in type_of(kind).declared()}
            raise UsageError(f"there is no option {name!r}{suggestion_or_choices(name, known)}")


def _families_with(spelling: object) -> list[str]:
    titles = []
    for family in (kind.family() for kind in all_kinds()):
        with suppress(UsageError):
            family.catalogue.resolve(spelling)
            titles.append(family.schema.title)
    return titles


def _named(problem: object) -> object:
    """The kind that a name stands for, or a plug-in's class or object."""
    if not isinstance(problem, str):
        return problem
    kinds = {kind.name: kind for kind in all_kinds() if kind.name}
    own = {
        name: thing
        for module in plugin_modules()
        for name, thing in vars(module).items()
        if _taker_of(thing) and not (isinstance(thing, type) and is_built_in(thing))
    }
    # A user's class may well be called Tiles or Grid.
    known = {name.lower(): thing for name, thing in own.items()} | own | kinds
    if problem in own and problem in kinds:
        doubt = "%s is taken as the built-in problem: for your plug-in's, give that another name"
        logging.getLogger("searchlab").warning(doubt, problem)
    for spelling in (problem, problem.lower()):
        if spelling in known:
            return known[spelling]
    cure = suggestion_or_choices(problem, [*kinds, *own])
    raise UsageError(f"unknown problem {problem!r}{cure} (your own needs --plugin FILE)")


def _taker_of(value: object) -> KindType | None:
    return next((kind for kind in all_kinds() if kind.takes(value)), None)


def _suited_to(sources: Sequence[object]) -> list[KindType]:
    return [kind for kind in all_kinds() if any(map(kind.suits, sources))]


def _implied_by(source: object) -> KindType | None:
    """By an object's class, a file's suffix, or a bundled set's folder."""
    if not isinstance(source, str | os.PathLike):
        return _taker_of(source)
    name, _ = split_place(os.fspath(source))
    for kind in all_kinds():
        is_set = kind.name and name in bundled_sets(kind.name) and not os.path.isfile(name)
        if is_set or name.lower().removesuffix(".gz").endswith(kind.suffixes):
            return kind
    return None
