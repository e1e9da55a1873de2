import xml.etree.ElementTree as ET

import pytest
from peer import OURS, THEIRS

import rankfile.chess as chess
from rankfile.chess import svg


def elements(picture, tag):
    return list(ET.fromstring(picture).iter(f"{{http://www.w3.org/2000/svg}}{tag}"))


@pytest.mark.parametrize("orientation", [True, False])
@pytest.mark.parametrize("coordinates", [True, False])
@pytest.mark.parametrize("borders", [True, False])
def test_squares_and_pieces_lie_where_python_chess_puts_them(orientation, coordinates, borders):
    def layout(module):
        options = {"orientation": orientation, "coordinates": coordinates, "borders": borders}
        picture = module.svg.board(module.Board(), lastmove=module.Move(12, 28), check=4, size=300, **options)
        squares = [(rect.get("class"), rect.get("x"), rect.get("y")) for rect in elements(picture, "rect")]
        pieces = [(use.get("href"), use.get("transform")) for use in elements(picture, "use")]
        return ET.fromstring(picture).attrib, [square for square in squares if square[0]], pieces

    assert layout(OURS) == layout(THEIRS)


def test_marks():
    arrows = [(chess.E2, chess.E4), svg.Arrow(chess.A1, chess.A1, color="#0000ff80")]
    picture = svg.board(arrows=arrows, squares=[chess.H8], fill={chess.B2: "red"}, colors={"square dark": "navy"})
    [shaft], [ring], [cross] = (elements(picture, tag) for tag in ("line", "circle", "use"))
    assert (shaft.get("x1"), shaft.get("y1"), shaft.get("x2")) == ("217.5", "307.5", "217.5")
    assert (ring.get("stroke"), round(float(ring.get("opacity")), 2)) == ("#0000ff", 0.5)
    assert (cross.get("x"), cross.get("y")) == ("330", "15")
    fills = [rect.get("fill") for rect in elements(picture, "rect")]
    assert (fills.count("navy"), fills.count("red")) == (32, 1)


def test_text_stays_text():
    hostile = '"/></style><script>alert(1)</script>\0'
    picture = svg.board(style=hostile, fill={0: hostile}, arrows=[svg.Arrow(0, 1, color=hostile)], size=hostile)
    assert elements(picture, "script") == []
    assert elements(picture, "style")[0].text == hostile.replace("\0", "\ufffd")


def test_values_draw_themselves_in_a_notebook():
    board = chess.Board()
    for san in "e4 f6 Qh5".split():
        board.push_san(san)
    classes = [rect.get("class") for rect in elements(board._repr_svg_(), "rect")]
    assert "check" in classes and "square light lastmove h5" in classes
    assert len(elements(chess.BaseBoard()._repr_svg_(), "use")) == 32
    assert len(elements(board.attacks(chess.G1)._repr_svg_(), "use")) == 3
    assert elements(chess.Piece.from_symbol("q")._repr_svg_(), "g")[0].get("id") == "black-queen"
