"""The luck report as an SVG chart: a bar for each face, over the range that fair dice usually give."""

import re
from collections.abc import Iterator
from html import escape

from adjudicator.referee.luck import Figure, Luck, Sample, average
from adjudicator.text import count, one_line

_WIDTH, _MARGIN, _TOP = 640, 20, 78
_PANEL, _BARS = 214, 110
_MOST_BARS = 24
_INK, _BAR, _BAND = "#1c1c1c", "#0b5394", "#dcdcdc"


def luck_svg(report: Luck, title: str) -> str:
    height = _TOP + _PANEL * len(report.samples) + _MARGIN
    key = "Bars: what fell. Grey: what fair dice give 95 times in 100. Line: what is expected."
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" width="{_WIDTH}" role="img" '
        f'font-family="sans-serif" font-size="13" fill="{_INK}">',
        f"<title>Dice in {_safe(title)}</title>",
        f'<rect width="{_WIDTH}" height="{height}" fill="#fff"/>',
        _text(_MARGIN, 30, f"Dice in {title[:55]}", 'font-size="18" font-weight="bold"'),
        _text(_MARGIN, 52, key if report.samples else "There are no dice to show."),
    ]
    for place, sample in enumerate(report.samples):
        parts += [f'<g transform="translate(0 {_TOP + _PANEL * place})">', *_panel(sample), "</g>"]
    return "\n".join([*parts, "</svg>", ""])


def _panel(sample: Sample) -> Iterator[str]:
    heading = f"{sample.name}: {count(sample.dice, 'die', 'dice')}, {sample.reading}"
    yield _text(_MARGIN, 14, heading, 'font-weight="bold"')
    yield _text(_MARGIN, 32, average(sample))
    figures = (sample.faces or sample.figures)[:_MOST_BARS]
    step = min((_WIDTH - 2 * _MARGIN) / len(figures), 100)
    scale = _BARS / max(1, *(max(figure.seen, figure.high) for figure in figures))
    for place, figure in enumerate(figures):
        yield from _bar(figure, _MARGIN + step * place, step, scale)


def _bar(figure: Figure, left: float, step: float, scale: float) -> Iterator[str]:
    floor = 46 + _BARS

    def block(inset: float, low: float, high: float, colour: str) -> str:
        return (
            f'<rect x="{left + step * inset:.1f}" y="{floor - high * scale:.1f}" width="{step * (1 - 2 * inset):.1f}" '
            f'height="{max((high - low) * scale, 1.5):.1f}" fill="{colour}"/>'
        )

    yield block(0.08, figure.low, figure.high, _BAND)
    yield block(0.32, 0, figure.seen, _BAR)
    yield block(0.08, figure.expected, figure.expected, _INK)
    middle = 'text-anchor="middle"'
    yield _text(left + step / 2, floor + 17, figure.label[: max(int(step / 8), 2)], f'{middle} font-weight="bold"')
    yield _text(left + step / 2, floor + 33, f"×{figure.seen}" if figure.label != "total" else str(figure.seen), middle)


def _text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {attributes}>{_safe(words)}</text>'


def _safe(words: str) -> str:
    return escape(re.sub("[\ufffe\uffff]", "\ufffd", one_line(words)))
