import copy
import pickle
import random
from xml.etree import ElementTree

import pytest

import checkers_ugolki as cu
from checkers_ugolki import Game, Move, Position

KINGS = "B:WK32:BK1"


def played(name, rules="", plies=21):
    game, rng = Game(name, rules=rules), random.Random(1)
    for _ in range(plies):
        game.push(rng.choice(game.legal_moves))
    return game


def test_push_and_pop():
    game = Game()
    assert (game.kind, game.turn, len(game.legal_moves)) == ("checkers", cu.BLACK, 7)
    game.push("11-15")
    game.push(Move("checkers", "22-18"))
    assert [str(move) for move in game.legal_moves] == ["15x22"]
    assert [str(move) for move in game.move_stack] == ["11-15", "22-18"]
    assert game.peek() == game.pop() == game.parse_move("c3-d4")
    game.pop()
    assert game == Game()
    with pytest.raises(IndexError, match="no move has been played"):
        game.pop()


@pytest.mark.parametrize(
    ("move", "error", "text"),
    [
        ("11-15", cu.IllegalMoveError, "a capture is compulsory: 14x23"),
        (Move("checkers", "11-15"), cu.IllegalMoveError, "a capture is compulsory"),
        ("hello", cu.IllegalMoveError, "is not a move"),
        (Move("ugolki", "c3-c4"), ValueError, "a move of ugolki, not of checkers"),
        (7, TypeError, "a Move or a str, not int"),
    ],
)
def test_a_refused_move_changes_nothing(move, error, text):
    game = Game()
    game.push_all("10-14 23-18")
    before = game.copy()
    with pytest.raises(error, match=text):
        game.push(move)
    assert game == before


def test_a_line_is_played_whole_or_not_at_all():
    game = Game()
    with pytest.raises(cu.IllegalMoveError) as refusal:
        game.push_all("10-14 23-18 11-15")
    assert pickle.loads(pickle.dumps(refusal.value)).code == "must-capture"
    assert game.move_stack == []


def test_bad_starts_name_the_cause():
    with pytest.raises(cu.FenError) as refusal:
        Game("checkers", "B:W5:B5")
    assert refusal.value.code == "square-used-twice"
    with pytest.raises(ValueError, match='no game "chess"'):
        Game("chess")
    with pytest.raises(ValueError, match="sideways"):
        Position("ugolki", rules="sideways")
    with pytest.raises(cu.IllegalMoveError):
        Move("ugolki", "a1-a1")


def test_outcomes():
    game = Game("checkers", "W:W22:B18")
    assert (game.outcome(), game.result()) == (None, "*")
    game.push("22x15")
    outcome = game.outcome()
    assert (outcome.winner, outcome.reason, outcome.result) == (cu.WHITE, "no-pieces", "0-1")
    assert str(outcome) == "White wins: Black has no pieces left"
    assert game.position.outcome() == outcome

    game = Game("checkers", KINGS)
    game.push_all("1-5 32-28 5-1 28-32 " * 2)
    assert game.is_game_over() and game.position.outcome() is None
    assert (game.outcome().reason, game.result()) == ("repetition", "1/2-1/2")
    assert not game.action_mask().any()


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
@pytest.mark.parametrize(
    ("name", "rules"), [("checkers", "quiet-plies=50"), ("ugolki", "tournament,home=3x4")]
)
def test_copies_are_equal_and_apart(clone, name, rules):
    game = played(name, rules)
    twin = clone(game)
    assert (twin, twin.fen(), twin.positions) == (game, game.fen(), game.positions)
    twin.pop()
    assert twin != game
    for value in (game.position, game.peek()):
        assert {value} == {clone(value)} == {eval(repr(value))}
    assert eval(repr(game)).fen() == game.fen()


def test_positions_are_values_and_games_are_not():
    start = Position()
    one = start.play("11-15").play("24-20").play("9-13")
    other = start.play("9-13").play("24-20").play("11-15")
    assert len({start, one, other}) == 2 and one.key == other.key != start.key
    assert start != Position("ugolki") and start != "text"
    with pytest.raises(TypeError, match="unhashable"):
        hash(Game())


def test_squares_and_pieces():
    position = Position("checkers", "W:WK22:B11,18")
    (move,) = position.legal_moves
    assert (move.from_square, move.to_square, move.captured) == ("22", "8", ["11", "18"])
    assert position.route(move) == ["22", "15", "8"]
    assert position.piece_at("22") == position.piece_at("c3") == cu.Piece("white", "king")
    assert position.piece_at("1") is None
    assert sorted(position.piece_map()) == ["11", "18", "22"]
    assert Move("ugolki", "b3-d3").to_square == "d3"
    with pytest.raises(ValueError, match="z9"):
        position.piece_at("z9")


@pytest.mark.parametrize("name", ["checkers", "ugolki"])
def test_actions_are_the_legal_moves(name):
    game = played(name)
    actions = game.action_mask().nonzero()[0]
    assert {game.move_for(action) for action in actions} == set(game.legal_moves)
    assert sorted(map(game.action_for, game.legal_moves)) == list(actions)
    for action in (-1, 10**6, game.action_mask().argmin()):
        with pytest.raises(cu.IllegalActionError, match=f"action {action} is"):
            game.move_for(action)


@pytest.mark.parametrize(
    ("fen", "rules", "line", "reason"),
    [
        (None, "tournament", "c3-c4 f6-f5 c4-c3 f5-f6 " * 5, "copied"),
        ("W:Wa1,b1,a2,f7:Bg6,h7,g8,h8", "home=2x2,blockade", "f7-g7", "goal-filled"),
    ],
)
def test_a_copy_and_a_blockade_end_the_game(fen, rules, line, reason):
    game = Game("ugolki", fen, rules)
    game.push_all(line)
    stored = pickle.dumps(game)
    assert b"tournament" not in stored
    outcome = pickle.loads(stored).outcome()
    assert (outcome.winner, outcome.reason, outcome.result) == ("white", reason, "1-0")


def test_the_mirror_keeps_the_move_number():
    game = played("ugolki", "tournament")
    image = Game("ugolki", game.position.mirrored().fen(), "tournament")
    assert image.fen().endswith(":F11") and image.position != game.position
    assert set(image.legal_moves) == {move.mirrored() for move in game.legal_moves}
    assert (image.observation() == game.observation().swapaxes(-1, -2)).all()
    assert (
        image.action_mask() == game.action_mask()[cu.action_permutation("ugolki", "mirror")]
    ).all()


def test_the_turn_swaps_the_colours():
    position = played("checkers").position
    assert set(position.turned().legal_moves) == {move.turned() for move in position.legal_moves}
    turn = cu.action_permutation("checkers", "turn")
    assert all(turn[move.index] == move.turned().index for move in position.legal_moves)


def test_missing_symmetries_are_refused():
    with pytest.raises(ValueError, match="tell White from Black"):
        Position("ugolki", rules="tournament").turned()
    with pytest.raises(ValueError, match="only Ugolki"):
        Position().mirrored()
    with pytest.raises(ValueError, match="3x4"):
        cu.action_permutation("ugolki", "mirror", "home=3x4")


@pytest.mark.parametrize("name", ["checkers", "ugolki"])
def test_diagrams(name):
    game = played(name)
    assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")
    assert game.svg() != game.position._repr_svg_()
    assert game.svg(bottom="white") != game.svg(bottom="black")
    assert game.position.svg(arrow=game.legal_moves[0]) != game.position.svg()
    assert ElementTree.fromstring(game.svg(size=123)).get("width") == "123"
    assert str(game).endswith("a b c d e f g h")


@pytest.mark.parametrize("name", ["checkers", "ugolki"])
def test_legal_moves_are_a_sequence_that_outlives_its_move(name):
    game = Game(name)
    moves, listed = game.legal_moves, list(game.legal_moves)
    game.push(moves[0])
    assert moves == listed and listed == moves and moves != game.legal_moves
    assert [moves[index] for index in range(-len(moves), len(moves))] == 2 * listed
    assert (moves[1:3], moves[True], list(reversed(moves))) == (
        listed[1:3],
        listed[1],
        listed[::-1],
    )
    assert (moves.index(listed[2]), moves.count(listed[2])) == (2, 1)
    assert game.legal_moves[0] not in moves
    assert set(random.Random(1).sample(moves, len(moves))) == set(listed)
    assert pickle.loads(pickle.dumps(moves)) == moves
    for index in (len(moves), -len(moves) - 1, 2**70):
        with pytest.raises(IndexError):
            moves[index]


def test_text_serves_for_a_legal_move():
    moves = Game("checkers").legal_moves
    assert "11-15" in moves and moves.count("11-15") == 1
    assert str(moves[moves.index("11-15")]) == "11-15"
    for other in ("11-18", "nonsense", 3, None):
        assert other not in moves and moves.count(other) == 0
        with pytest.raises(ValueError, match="not in"):
            moves.index(other)
