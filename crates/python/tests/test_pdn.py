import io
import pickle

import pytest

import checkers_ugolki as cu
from checkers_ugolki import Game, Record

TEXT = '[Event "Партия"]\n[Result "1-0"]\n\n1. 11-15! {Best.} (1. 9-14 22-18) 23-19 1-0\n'
WITH_A_BAD_GAME = "1. 11-15 *\n\n1. 11-15 11-16 *\n\n1. c3-c4 *\n"


def test_a_record_has_its_tags_and_notes():
    record = Record(TEXT)
    assert (record.kind, record.tags["Event"]) == ("checkers", "Партия")
    assert record.outcome().winner == cu.BLACK
    assert record.game().move_stack == record.moves and len(record.moves) == 2
    notes = record.notes(0)
    assert (notes.mark, notes.comments) == ("!", ["Best."])
    assert [[str(move) for move in line] for line in notes.variations] == [["9-14", "22-18"]]
    assert record.notes(-1) == cu.Notes(None, [], [])
    assert pickle.loads(pickle.dumps(record)) == record
    with pytest.raises(TypeError):
        record.tags["Event"] = "lost"


def test_editing():
    game = Game("ugolki")
    game.push_all("c3-c4 f6-f5")
    record = Record(game, {"Event": 'A "quoted" name', "Site": "Here"})
    record.set_tag("Site", None)
    record.set_mark(0, "?")
    record.add_comment(0, "A jump gains more.")
    record.add_variation(0, ["b3-d3"])
    assert str(record).endswith("1. c3-c4? {A jump gains more.} (1. b3-d3) f6-f5 *\n")
    assert dict(Record(str(record)).tags) == {"Event": 'A "quoted" name', "Result": "*"}
    with pytest.raises(IndexError, match="index 2"):
        record.add_comment(2, "past the end")
    with pytest.raises(cu.IllegalMoveError):
        record.add_variation(1, ["b3-d3"])
    with pytest.raises(ValueError, match="written from the game"):
        record.set_tag("FEN", "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_files_as_people_save_them(tmp_path, encoding):
    path = tmp_path / "партия.pdn"
    path.write_bytes(TEXT.replace("\n", "\r\n").encode(encoding))
    for source in (path, str(path), io.BytesIO(path.read_bytes()), io.StringIO(TEXT)):
        assert list(cu.read_pdn(source)) == [Record(TEXT)]


def test_a_bad_game_is_raised_or_left_out():
    with pytest.raises(cu.PdnError, match="11-16") as fault:
        list(cu.parse_pdn(WITH_A_BAD_GAME))
    assert (fault.value.number, fault.value.line, fault.value.plies) == (2, 3, 1)
    kinds = [record.kind for record in cu.parse_pdn(WITH_A_BAD_GAME, errors="skip")]
    assert kinds == ["checkers", "ugolki"]
    with pytest.warns(UserWarning, match="11-16"):
        assert len(list(cu.parse_pdn(WITH_A_BAD_GAME, errors="warn"))) == 2
    with pytest.raises(ValueError, match="more than one game"):
        Record(WITH_A_BAD_GAME)


def test_a_missing_file_is_named_at_once(tmp_path):
    with pytest.raises(FileNotFoundError) as fault:
        cu.read_pdn(tmp_path / "missing.pdn")
    assert fault.value.filename == str(tmp_path / "missing.pdn")


def test_a_failed_write_keeps_the_earlier_file(tmp_path):
    path = tmp_path / "games.pdn"
    assert cu.write_pdn(path, [Record(TEXT), Game("ugolki")]) == 2
    with pytest.raises(TypeError, match="a Record or a Game, not int"):
        cu.write_pdn(path, [Game(), 7])
    assert list(cu.read_pdn(path)) == [Record(TEXT), Record(Game("ugolki"))]
    assert list(tmp_path.iterdir()) == [path]


def test_a_named_encoding_overrides_the_guess(tmp_path):
    path = tmp_path / "games.pdn"
    for encoding in ["utf_16_le", "cp866", "koi8_r", "mac_cyrillic", "utf-8-sig"]:
        path.write_bytes('[White "Ян"] 11-15 *'.encode(encoding))
        assert next(cu.read_pdn(path, encoding=encoding)).tags["White"] == "Ян"
    with pytest.raises(ValueError, match="line 2 is not text in UTF-8.*encoding="):
        list(cu.parse_pdn(b"11-15\n{caf\xe9} *", encoding="utf-8"))


@pytest.mark.parametrize("count", [0, 1])
def test_writing_loses_no_game(tmp_path, count):
    path = tmp_path / "club.pdn"
    path.write_text("11-15 * 9-14 *")
    games = list(cu.read_pdn(path))[:count]
    with pytest.warns(UserWarning, match="club.old.pdn"):
        cu.write_pdn(path, games)
    cu.write_pdn(path, games)
    assert (tmp_path / "club.old.pdn").read_text() == "11-15 * 9-14 *"
    assert len(list(tmp_path.iterdir())) == 2


def test_a_file_of_another_kind_is_replaced_only_by_force(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("Buy milk.")
    with pytest.raises(FileExistsError, match="notes.txt.*force=True"):
        cu.write_pdn(path, [])
    assert path.read_text() == "Buy milk."
    assert cu.write_pdn(path, cu.parse_pdn("11-15 *"), force=True) == 1


def test_red_is_black_and_a_doubtful_main_line_warns():
    with pytest.warns(UserWarning, match="9-14 stands in a sentence"):
        (record,) = cu.parse_pdn('[Red "Hale"] 11-15 23-19 I expected 9-14 here. *')
    assert (record.tags["Black"], len(record.moves)) == ("Hale", 2)
