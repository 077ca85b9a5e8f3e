"""Tables that need no package, and fit the width of the text."""

import re
import unicodedata

_ESCAPES = (
    {mark: f"\\{mark}" for mark in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "µ": r"$\mu$"}
    | {"[": "{[}", "]": "{]}", "*": "{*}", "†": r"\dag{}", '"': r"\texttt{\char34}"}
)
# How many digits fit across an article's text in each size, at 10 points.
_SIZES = {r"\small": 74, r"\footnotesize": 80, r"\scriptsize": 86, r"\tiny": 101}
_WIDTHS = (
    dict.fromkeys(",. il", 0.6) | dict.fromkeys("bdhnpuµ", 1.15) | dict.fromkeys("mw%PAR", 1.7)
)
"""In digits."""
_MOST_ROWS = 16
_GAP = 1.2
_LONGEST_PIECE = 8


def latex_table(headings: list[str], rows: list[list[str]], alignments: list[str]) -> str:
    """Each column gets a share of the width. Text wraps, and a sentence gets a row of its own."""
    count = len(headings) - (headings[-1] == "verdict")
    widths = [
        _width(headings[at], [row[at] for row in rows], alignments[at]) for at in range(count)
    ]
    total = sum(widths) + _GAP * count
    size = next((size for size, fits in _SIZES.items() if total <= fits), r"\tiny")
    share = 0.985 / max(total, _SIZES[r"\small"])
    gap = _GAP * share
    columns = "".join(f"p{{{width * share:.4f}\\linewidth}}" for width in widths)

    def line(cells: list[str]) -> str:
        ragged = (r"\raggedright" if side == "left" else r"\raggedleft" for side in alignments)
        texts = [
            f"{side} {latex_text(cell)}" for cell, side in zip(cells[:count], ragged, strict=False)
        ]
        span = rf"\multicolumn{{{count}}}{{p{{{total * share - gap:.4f}\linewidth}}}}"
        sentence = [
            rf"{span}{{\raggedright\itshape {latex_text(text)}}} \tabularnewline"
            for text in cells[count:]
        ]
        return "\n".join([" & ".join(texts) + r" \tabularnewline", *sentence])

    start = rf"{{{size}\setlength{{\tabcolsep}}{{{gap / 2:.4f}\linewidth}}\noindent"
    most = _MOST_ROWS if count < len(headings) else 2 * _MOST_ROWS
    parts = [rows[at : at + most] for at in range(0, max(len(rows), 1), most)]  # To fit a page.
    top, bottom = [start, rf"\begin{{tabular}}{{{columns}}}", r"\hline"], r"\hline\end{tabular}}"
    return "\n\n".join(
        "\n".join([*top, line(headings[:count]), r"\hline", *map(line, part), bottom])
        for part in parts
    )


def _width(heading: str, cells: list[str], alignment: str) -> float:
    if alignment == "left":
        return min(max(map(len, [heading, *cells])), 13) + 2.0
    return (
        max(sum(_WIDTHS.get(mark, 1) for mark in text) for text in [*cells, *heading.split()]) + 0.3
    )


def latex_text(text: str) -> str:
    """Long names may break anywhere. LaTeX has no glyph for most of Unicode."""

    def piece(found: re.Match[str]) -> str:
        marks = [
            _ESCAPES.get(mark)
            or unicodedata.normalize("NFKD", mark)[0].encode("ascii", "replace").decode()
            for mark in found[0]
        ]
        marks = [_ESCAPES.get(mark, mark) for mark in marks]
        step = _LONGEST_PIECE if len(marks) > 13 and re.search(r"[^\d,.]", found[0]) else len(marks)
        return r"\allowbreak{}".join(
            "".join(marks[at : at + step]) for at in range(0, len(marks), step)
        )

    return re.sub(r"\S+", piece, text)
