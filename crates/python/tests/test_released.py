"""What released programs and files rely on. The files in golden/ are only added to."""

import pickle
from pathlib import Path

import checkers_ugolki as cu

GOLDEN = Path(__file__).parent / "golden"


def test_pickles_open_whole():
    game, position, move, problem, moves, record = pickle.loads(
        (GOLDEN / "values.pickle").read_bytes()
    )
    played = cu.Game("ugolki", rules="equalize,leave-by=40,limit=80")
    played.push_all("c3-d3 f6-f5")
    assert (game, position, move) == (played, played.position, played.peek())
    assert problem == cu.Game("checkers", "W:W22:B11,18")
    assert list(moves) == list(problem.legal_moves)
    assert [record] == list(cu.parse_pdn('[Event "Club"] 11-15 {Best} 23-19 (22-18) *'))


def test_pickled_environments_go_on_where_they_were():
    checkers, ugolki, states = pickle.loads((GOLDEN / "environments.pickle").read_bytes())
    played = cu.Game("ugolki", rules="tournament,blockade")
    played.push_all("c3-d3 f6-e6 c1-d1")
    assert ugolki.positions == [game.position for game in states] == [played.position]
    assert "action_mask" not in ugolki.step(ugolki.random_actions())[0]

    opened = cu.Game("checkers")
    opened.push_all("9-13")
    assert checkers.positions == [opened.position] * 2
    truncated = [checkers.step(checkers.random_actions())[3].tolist() for _ in range(2)]
    assert truncated == [[False, False], [True, True]]


def test_planes_keep_their_order():
    assert " ".join(cu.layout("checkers").planes) == (
        "own_men own_kings opponent_men opponent_kings second_player "
        "quiet_plies quiet_plies_256 repetitions"
    )
    assert " ".join(cu.layout("ugolki").planes) == (
        "own_men own_goal opponent_men opponent_goal second_player move_number move_number_256"
    )
