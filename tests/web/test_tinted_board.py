from tests.draw.test_tint import DEEP, TINTED, drawn


def test_the_board_tints_a_drawing_in_two_tones(play):
    table = play(drawn())
    for selector, cells in ((".tinted", TINTED), (".deep", DEEP)):
        assert table.having(selector) == {(n // 6 + 1, n % 6 + 1) for n in cells}
    style = "(cell, name) => getComputedStyle(cell)[name]"
    cells = [table.cell(n, n) for n in (1, 2, 3)]
    assert len({cell.evaluate(style, "backgroundColor") for cell in cells}) == 1
    bands = [cell.evaluate(style, "backgroundImage").count("gradient") for cell in cells]
    assert bands == [0, 6, 7]
