"""Numbers and lists as people read them."""

from math import floor, log10


def three_figures(number: float) -> str:
    places = max(0, 2 - floor(log10(abs(float(f"{number:.3g}"))))) if number else 0
    return f"{number:,.{places}f}"


def factor(ratio: float) -> str:
    """With as many digits as it takes to tell it from 1."""
    places = -floor(log10(ratio - 1)) if 1 < ratio < 1.005 else 0
    return f"{ratio:.{places}f}" if places else three_figures(ratio)


def duration(seconds: float, round_numbers: bool = False) -> str:
    units = ((1, "s"), (1e-3, "ms"), (1e-6, "µs"))
    scale, unit = next((unit for unit in units if seconds >= unit[0] * 0.9995), (1e-9, "ns"))
    amount = seconds / scale
    return f"{amount:,g} {unit}" if round_numbers else f"{three_figures(amount)} {unit}"


def memory(size: float) -> str:
    scale, unit = (2**20, "MiB") if size >= 2**20 else (2**10, "KiB")
    return f"{three_figures(size / scale)} {unit}"


def short_count(number: float) -> str:
    units = ((1e9, "G"), (1e6, "M"), (1e3, "k"))
    scale, unit = next((unit for unit in units if number >= unit[0]), (1, ""))
    return f"{number / scale:g}{unit}"


def counted(count: int, noun: str = "puzzle") -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: list[str], most: int = 12) -> str:
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
