"""Two plots, as inline SVG that fits a phone and follows the page's light or dark colours."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from git_grip.reporting.page import Html, tag

Point = tuple[float, float]
_WIDTH = 360
_RIGHT = _WIDTH - 16


class Estimate(NamedTuple):
    label: str
    value: float
    low: float
    high: float
    series: int = 0  # one of four colours


class Axis(NamedTuple):
    label: str
    least: float = 0
    most: float = 100
    steps: int = 5

    def at(self, value: float, pixels: Point) -> float:
        share = (value - self.least) / (self.most - self.least or 1)
        return round(pixels[0] + share * (pixels[1] - pixels[0]), 1)

    def ticks(self, pixels: Point) -> list[tuple[str, float]]:
        step = (self.most - self.least) / self.steps
        values = (self.least + step * index for index in range(self.steps + 1))
        return [(f"{round(value, 2):g}", self.at(value, pixels)) for value in values]


def interval_plot(
    caption: str, rows: Sequence[Estimate], x: Axis, mark: float | None = None
) -> Html:
    """A dot and a bar for each row. `mark` draws a dashed line to compare them with."""
    across = (min(16 + 6.5 * max(len(row.label) for row in rows), 170), _RIGHT)
    bottom = 22 * len(rows) + 10
    shapes = _x_axis(x, across, bottom, mark)
    for index, row in enumerate(rows):
        y = 22 * index + 16
        low, value, high = (x.at(number, across) for number in (row.low, row.value, row.high))
        dot = tag("circle", tag("title", f"{row.value:.3g}"), cx=value, cy=y, r=4)
        bar = tag("polyline", points=f"{low},{y} {high},{y}")
        shapes.append(tag("text", row.label, x=across[0] - 10, y=y + 4, text_anchor="end"))
        shapes.append(tag("g", bar, dot, class_=f"series-{row.series}"))
    return _figure(caption, bottom + 42, shapes)


def line_plot(
    caption: str, series: Mapping[str, Sequence[Point]], x: Axis, y: Axis, mark: float | None = None
) -> Html:
    """Up to four named lines; one with no points is left out. `mark` is a dashed line at that x."""
    bottom = 200
    across, up = (52, _RIGHT), (bottom, 10)
    shapes = _x_axis(x, across, bottom, mark)
    turned = f"translate(12 {bottom / 2}) rotate(-90)"
    shapes.append(tag("text", y.label, transform=turned, text_anchor="middle"))
    for label, pixel in y.ticks(up):
        shapes.append(tag("line", x1=across[0], x2=_RIGHT, y1=pixel, y2=pixel, class_="grid"))
        shapes.append(tag("text", label, x=across[0] - 8, y=pixel + 4, text_anchor="end"))
    measured = {name: points for name, points in series.items() if points}
    for index, (name, points) in enumerate(measured.items()):
        path = " ".join(f"{x.at(a, across)},{y.at(b, up)}" for a, b in points)
        top = bottom + 58 + 18 * index
        key = tag("circle", cx=56, cy=top - 4, r=4), tag("text", name, x=66, y=top)
        shapes.append(tag("g", tag("polyline", points=path), *key, class_=f"series-{index}"))
    return _figure(caption, bottom + 48 + 18 * len(measured), shapes)


def _x_axis(x: Axis, across: Point, bottom: int, mark: float | None) -> list[Html]:
    shapes = [tag("text", x.label, x=sum(across) / 2, y=bottom + 34, text_anchor="middle")]
    for label, pixel in x.ticks(across):
        shapes.append(tag("line", x1=pixel, x2=pixel, y1=4, y2=bottom, class_="grid"))
        shapes.append(tag("text", label, x=pixel, y=bottom + 16, text_anchor="middle"))
    if mark is not None:
        pixel = x.at(mark, across)
        shapes.append(tag("line", x1=pixel, x2=pixel, y1=4, y2=bottom, class_="mark"))
    return shapes


def _figure(caption: str, height: int, shapes: list[Html]) -> Html:
    svg = tag("svg", *shapes, viewBox=f"0 0 {_WIDTH} {height}", role="img", aria_label=caption)
    return tag("figure", svg, tag("figcaption", caption))
