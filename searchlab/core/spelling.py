"""The cure for a mistyped name."""

from collections.abc import Collection, Iterable

_NEAR = 0.6


def suggestion(typed: str, known: Iterable[str], cutoff: float = _NEAR) -> str:
    from difflib import SequenceMatcher

    def likeness(name: str) -> float:
        # Comparing the sorted letters too lets swapped ones count as near.
        pairs = ((typed.lower(), name.lower()), (sorted(typed.lower()), sorted(name.lower())))
        ratio = sum(SequenceMatcher(None, *pair).ratio() for pair in pairs) / len(pairs)
        is_start = len(typed) > 2 and name.lower().startswith(typed.lower())
        return max(ratio, 0.9) if is_start and cutoff <= _NEAR else ratio

    nearest = max(known, key=likeness, default="")
    return f": did you mean {nearest!r}?" if typed and likeness(nearest) >= cutoff else ""


def suggestion_or_choices(typed: str, known: Collection[str]) -> str:
    return suggestion(typed, known) or f": choose from {', '.join(known)}"
