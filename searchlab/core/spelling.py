"""The cure for a mistyped name."""

from collections.abc import Collection, Iterable


def suggestion(typed: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    from difflib import SequenceMatcher

    def likeness(name: str) -> float:
        # Comparing the sorted letters too lets swapped ones count as near.
        pairs = ((typed.lower(), name.lower()), (sorted(typed.lower()), sorted(name.lower())))
        return sum(SequenceMatcher(None, *pair).ratio() for pair in pairs) / len(pairs)

    nearest = max(known, key=likeness, default="")
    return f": did you mean {nearest!r}?" if typed and likeness(nearest) >= cutoff else ""


def suggestion_or_choices(typed: str, known: Collection[str]) -> str:
    return suggestion(typed, known) or f": choose from {', '.join(known)}"
