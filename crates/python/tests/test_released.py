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


def test_planes_keep_their_order():
    assert " ".join(cu.layout("checkers").planes) == (
        "own_men own_kings opponent_men opponent_kings second_player "
        "quiet_plies quiet_plies_256 repetitions"
    )
    assert " ".join(cu.layout("ugolki").planes) == (
        "own_men own_goal opponent_men opponent_goal second_player move_number move_number_256"
    )
