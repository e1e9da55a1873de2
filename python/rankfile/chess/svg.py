"""Boards and pieces as SVG, with python-chess's layout and class names and rankfile's own artwork."""

from __future__ import annotations

import math
import re
import xml.etree.ElementTree as ET
from collections.abc import Iterable, Mapping

from rankfile import _native
from rankfile._native import Move, SquareSet
from rankfile.chess._arrow import Arrow
from rankfile.chess._base_board import BaseBoard
from rankfile.chess._bitboards import BB_LIGHT_SQUARES, IntoSquareSet
from rankfile.chess._pieces import WHITE, Color, Piece
from rankfile.chess._squares import FILE_NAMES, RANK_NAMES, SQUARE_NAMES, SQUARES, Square

__all__ = [
    "CHECK_GRADIENT",
    "COORDS",
    "DEFAULT_COLORS",
    "MARGIN",
    "PIECES",
    "SQUARE_SIZE",
    "XX",
    "Arrow",
    "SvgWrapper",
    "board",
    "piece",
]

SQUARE_SIZE = 45
MARGIN = 20
_LABEL_MARGIN = 15


def _scaled_artwork(symbol: str) -> str:
    drawn = Piece.from_symbol(symbol)
    group = ET.fromstring(_native.piece_artwork(drawn.piece_type, drawn.color))
    group.attrib |= {"class": group.attrib["id"].replace("-", " "), "transform": f"scale({SQUARE_SIZE / 100})"}
    return ET.tostring(group, encoding="unicode")


PIECES = {symbol: _scaled_artwork(symbol) for symbol in "bknpqrBKNPQR"}
COORDS = {name: f'<path d="{_native.letter_artwork(name)}"/>' for name in RANK_NAMES + FILE_NAMES}
XX = '<g id="xx"><path d="M12 12L33 33M33 12L12 33" stroke="#22201e" stroke-width="4" stroke-linecap="round"/></g>'
CHECK_GRADIENT = (
    '<radialGradient id="check_gradient"><stop offset="0.35" stop-color="#e0261c"/>'
    '<stop offset="1" stop-color="#e0261c" stop-opacity="0"/></radialGradient>'
)
DEFAULT_COLORS = {
    "square light": "#eee3cb",
    "square dark": "#a98c6c",
    "square light lastmove": "#f0db7e",
    "square dark lastmove": "#d1b453",
    "margin": "#fdfcf8",
    "inner border": "#22201e",
    "outer border": "#22201e",
    "coord": "#22201e",
    "arrow green": "#1c7a3ab0",
    "arrow red": "#c81e14b0",
    "arrow yellow": "#f2a33fb0",
    "arrow blue": "#174f78b0",
}

_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


class SvgWrapper(str):
    """SVG text that a notebook shows as a picture."""

    def _repr_svg_(self) -> SvgWrapper:
        return self

    def _repr_html_(self) -> SvgWrapper:
        return self


def _add(parent: ET.Element, tag: str, attributes: Mapping[str, object]) -> ET.Element:
    texts = {name: f"{value:g}" if isinstance(value, float) else str(value) for name, value in attributes.items()}
    return ET.SubElement(parent, tag, texts)


def _document(side: int, size: int | None) -> ET.Element:
    attributes = {"xmlns": "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink"}
    attributes["viewBox"] = f"0 0 {side} {side}"
    return ET.Element("svg", attributes | ({} if size is None else {"width": str(size), "height": str(size)}))


def _finish(document: ET.Element) -> SvgWrapper:
    return SvgWrapper(_NOT_XML.sub("\ufffd", ET.tostring(document, encoding="unicode")))


def _paint(color: str, *properties: str) -> dict[str, object]:
    """The attributes for a colour. SVG 1.1 has no alpha in `#rgba` or `#rrggbbaa`, so it becomes an opacity."""
    if not re.fullmatch("#(?:[0-9a-fA-F]{4}){1,2}", color):
        return dict.fromkeys(properties, color)
    digits = len(color) // 4
    return dict.fromkeys(properties, color[:-digits]) | {"opacity": int(color[-digits:], 16) / (16**digits - 1)}


class _Drawing:
    """A board's document, to which layers are added from the bottom up."""

    def __init__(self, orientation: Color, offset: int, size: int | None, colors: Mapping[str, str]) -> None:
        self.orientation, self.offset, self.colors = orientation, offset, {**DEFAULT_COLORS, **colors}
        self.side = 8 * SQUARE_SIZE + 2 * offset
        self.root = _document(self.side, size)

    def corner(self, square: Square) -> tuple[int, int]:
        row, column = divmod(SQUARES[square] ^ (56 if self.orientation else 7), 8)
        return self.offset + SQUARE_SIZE * column, self.offset + SQUARE_SIZE * row

    def centre(self, square: Square) -> tuple[float, float]:
        x, y = self.corner(square)
        return x + SQUARE_SIZE / 2, y + SQUARE_SIZE / 2

    def frame(self, inset: int, width: int, color: str) -> None:
        start, length = inset + width / 2, self.side - 2 * inset - width
        box = {"x": start, "y": start, "width": length, "height": length, "fill": "none", "stroke-width": width}
        _add(self.root, "rect", box | _paint(self.colors[color], "stroke"))

    def labels(self, inset: int) -> None:
        pen = {"class": "coordinates", "fill": "none", "stroke-width": 2.4, "stroke-linecap": "round"}
        group = _add(self.root, "g", pen | _paint(self.colors["coord"], "stroke"))
        for edge in (inset + _LABEL_MARGIN / 2, self.side - inset - _LABEL_MARGIN / 2):
            for index in range(8):
                x, y = self.centre(9 * index)
                for name, place in ((FILE_NAMES[index], f"{x:g}, {edge:g}"), (RANK_NAMES[index], f"{edge:g}, {y:g}")):
                    label = _add(group, "g", {"transform": f"translate({place}) scale(0.5) translate(-5, -9)"})
                    label.append(ET.fromstring(COORDS[name]))

    def tile(self, square: Square, attributes: Mapping[str, object]) -> None:
        x, y = self.corner(square)
        _add(self.root, "rect", {"x": x, "y": y, "width": SQUARE_SIZE, "height": SQUARE_SIZE, **attributes})

    def use(self, name: str, attributes: Mapping[str, object]) -> None:
        _add(self.root, "use", {"href": f"#{name}", "xlink:href": f"#{name}", **attributes})

    def arrow(self, arrow: Arrow) -> None:
        color = self.colors.get(f"arrow {arrow.color}", arrow.color)
        (x, y), (to_x, to_y) = self.centre(arrow.tail), self.centre(arrow.head)
        if arrow.tail == arrow.head:
            ring = {"class": "circle", "cx": x, "cy": y, "r": 20, "fill": "none", "stroke-width": 4}
            _add(self.root, "circle", ring | _paint(color, "stroke"))
            return
        length = math.hypot(to_x - x, to_y - y)

        def point(before_head: float, aside: float) -> tuple[float, float]:
            along_x, along_y = (to_x - x) / length, (to_y - y) / length
            return to_x - before_head * along_x - aside * along_y, to_y - before_head * along_y + aside * along_x

        neck_x, neck_y = point(24, 0)
        shaft = {"class": "arrow", "x1": x, "y1": y, "x2": neck_x, "y2": neck_y, "stroke-width": 8}
        _add(self.root, "line", shaft | _paint(color, "stroke"))
        head = " ".join("{:g},{:g}".format(*point(*place)) for place in ((3, 0), (24, 12), (24, -12)))
        _add(self.root, "polygon", {"class": "arrow", "points": head} | _paint(color, "fill"))


def piece(piece: Piece, size: int | None = None) -> SvgWrapper:
    """A picture of one piece, `size` pixels wide."""
    document = _document(SQUARE_SIZE, size)
    document.append(ET.fromstring(PIECES[piece.symbol()]))
    return _finish(document)


def board(
    board: BaseBoard | None = None,
    *,
    orientation: Color = WHITE,
    lastmove: Move | None = None,
    check: Square | None = None,
    arrows: Iterable[Arrow | tuple[Square, Square]] = (),
    fill: Mapping[Square, str] | None = None,
    squares: IntoSquareSet | None = None,
    size: int | None = None,
    coordinates: bool = True,
    colors: Mapping[str, str] | None = None,
    flipped: bool = False,
    borders: bool = False,
    style: str | None = None,
) -> SvgWrapper:
    """A picture of a board, with `orientation` at the bottom.

    `fill` tints squares, `squares` crosses them, `colors` replaces any of `DEFAULT_COLORS`, and
    `style` is a CSS sheet. `size` is in pixels; without it the picture fills its container.
    """
    border = int(bool(borders))
    offset = _LABEL_MARGIN + 2 * border if coordinates else border
    drawing = _Drawing(bool(orientation) != bool(flipped), offset, size, colors or {})
    pieces, crossed = {} if board is None else board.piece_map(), SquareSet(0 if squares is None else squares)
    if style:
        ET.SubElement(drawing.root, "style").text = style
    if board is not None:
        ET.SubElement(ET.SubElement(drawing.root, "desc"), "pre").text = str(board)

    shapes = {symbol: ET.fromstring(PIECES[symbol]) for symbol in sorted({each.symbol() for each in pieces.values()})}
    extras = [XX] * bool(crossed) + [CHECK_GRADIENT] * (check is not None)
    ET.SubElement(drawing.root, "defs").extend([*shapes.values(), *map(ET.fromstring, extras)])

    if borders:
        drawing.frame(0, 1, "outer border")
    if coordinates:
        drawing.frame(border, _LABEL_MARGIN, "margin")
        if borders:
            drawing.frame(border + _LABEL_MARGIN, 1, "inner border")
        drawing.labels(border)
    for square in SQUARES:
        kind = "square light" if BB_LIGHT_SQUARES >> square & 1 else "square dark"
        kind += " lastmove" if lastmove and square in (lastmove.from_square, lastmove.to_square) else ""
        drawing.tile(square, {"class": f"{kind} {SQUARE_NAMES[square]}"} | _paint(drawing.colors[kind], "fill"))
        if fill and square in fill:
            drawing.tile(square, _paint(fill[square], "fill"))
    if check is not None:
        drawing.tile(check, {"class": "check", "fill": "url(#check_gradient)"})
    for square, standing in sorted(pieces.items()):
        drawing.use(shapes[standing.symbol()].attrib["id"], {"transform": f"translate{drawing.corner(square)}"})
    for square in crossed:
        drawing.use("xx", dict(zip("xy", drawing.corner(square), strict=True)))
    for arrow in arrows:
        drawing.arrow(arrow if isinstance(arrow, Arrow) else Arrow(*arrow))
    return _finish(drawing.root)


def _square_set(squares: SquareSet) -> SvgWrapper:
    """What a notebook shows for a `SquareSet`."""
    return board(squares=squares, size=390)
