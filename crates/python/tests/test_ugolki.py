import pytest

import checkers_ugolki as cu


def test_a_won_race_has_a_margin() -> None:
    game = cu.Game("ugolki", "W:Wg6,h7,g8,h8:Ba1,b1,a2,b5", "home=2x2")
    assert game.margin() is None
    game.push("g6-g7")
    assert game.margin() == cu.Margin(least=3, most=3)


def test_a_book_for_other_rules_says_so() -> None:
    book, game = cu.Book("ugolki"), cu.Game("ugolki", rules="home=2x2")
    with pytest.warns(RuntimeWarning, match='not for "home=2x2"'):
        assert book.moves(game) == []
    with pytest.warns(RuntimeWarning, match="the book is for the basic rules"):
        assert book.choose(game) is None
