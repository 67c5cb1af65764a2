from tests.draw.test_tint import DEEP, TINTED, drawn


def test_the_board_tints_a_drawing_in_two_tones(play):
    table = play(drawn())
    for selector, cells in ((".tinted", TINTED), (".deep", DEEP)):
        assert table.having(selector) == {(n // 6 + 1, n % 6 + 1) for n in cells}
    ground = "cell => getComputedStyle(cell).backgroundColor"
    assert len({table.cell(n, n).evaluate(ground) for n in (1, 2, 3)}) == 3
