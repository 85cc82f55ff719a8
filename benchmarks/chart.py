#!/usr/bin/env python3
"""Draws the times that `benchmarks/run --json` wrote as an SVG bar chart of ratios."""

import json
import statistics
import sys
from pathlib import Path
from xml.sax.saxutils import escape

COLOURS = ("#2a78b5", "#e08a2b", "#4f9d69")
LEFT, TOP, BAR, GAP, SCALE = 130, 56, 11, 8, 400


def text(x: float, y: float, words: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{escape(words)}</text>'


def ratios_of(columns: dict[str, dict[str, float]]) -> dict[str, list[float]]:
    """Each workload's ratios to the first column, best first, and then their means."""
    base, *modules = columns.values()
    rows = {name: [times[name] / base[name] for times in modules] for name in base}
    means = [statistics.geometric_mean(column) for column in zip(*rows.values(), strict=True)]
    return {**dict(sorted(rows.items(), key=lambda row: row[1])), "geometric mean": means}


def draw(columns: dict[str, dict[str, float]], title: str) -> str:
    _, *modules = columns
    parts = [text(8, 18, title, 'font-weight="bold"')]
    for index, module in enumerate(modules):
        parts.append(text(LEFT + 110 * index, 42, f"■ {module}", f'fill="{COLOURS[index]}"'))
    y = TOP
    for name, ratios in ratios_of(columns).items():
        parts.append(text(LEFT - 8, y + BAR * len(ratios) / 2 + 4, name, 'text-anchor="end"'))
        for colour, ratio in zip(COLOURS, ratios, strict=False):
            size = f'width="{ratio * SCALE:.0f}" height="{BAR - 1}"'
            parts.append(f'<rect x="{LEFT}" y="{y}" {size} fill="{colour}"/>')
            parts.append(text(LEFT + ratio * SCALE + 5, y + 9, f"{ratio:.2f}", 'font-size="10"'))
            y += BAR
        y += GAP
    parts.append(f'<path d="M{LEFT + SCALE} {TOP - 8}V{y}" stroke="#555" stroke-dasharray="3"/>')
    parts.append(text(LEFT + SCALE, 42, "yardstick", 'text-anchor="middle"'))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + SCALE + 110}" height="{y + 4}" '
        'font-family="sans-serif" font-size="13">\n'
        '<rect width="100%" height="100%" fill="white"/>\n' + "\n".join(parts) + "\n</svg>"
    )


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("usage: chart.py TIMES.json TITLE > CHART.svg")
    print(draw(json.loads(Path(sys.argv[1]).read_text(encoding="utf-8")), sys.argv[2]))
