//! A tree holds all of a record, and its edits lose nothing else.

use board_core::{Checkers, Game, Notation, Outcome, Position, Reason, Side, Ugolki};
use board_pdn::{EditError, MAX_NESTING, Mark, NodeId, Note, Reader, Record, Tree};
use proptest::{prelude::*, test_runner::RngSeed};

const ANNOTATED: &str = r#"[Event "Club"] [Result "1-0"] [Termination "resignation"]
    {Before.} 1. 11-15! {Best.} ({Quieter:} 9-14 $2 (10-14) 22-18) {After.} 23-19 (22-18 {Bold.}) *"#;

fn record(text: &str) -> Record<Checkers> {
    Reader::new(text.as_bytes()).records().next().unwrap().unwrap()
}

fn move_text(tree: &Tree<Checkers>) -> String {
    let text = tree.to_record().unwrap().to_string();
    text.split_once("\n\n").unwrap().1.trim_end().replace('\n', " ")
}

fn find(tree: &Tree<Checkers>, moves: &str) -> NodeId {
    moves.split(' ').fold(NodeId::ROOT, |id, text| {
        tree.child(id, tree.node(id).unwrap().position().parse_move(text).unwrap()).unwrap()
    })
}

fn add_main(tree: &mut Tree<Checkers>, id: NodeId, text: &str) -> NodeId {
    tree.add_main(id, tree.node(id).unwrap().position().parse_move(text).unwrap()).unwrap()
}

#[track_caller]
fn assert_is_stored_whole(tree: &Tree<Checkers>) {
    #[cfg(feature = "serde")]
    {
        let stored = serde_json::to_string(tree).unwrap();
        assert_eq!(&serde_json::from_str::<Tree<Checkers>>(&stored).unwrap(), tree);
    }
    let written = tree.to_record().unwrap();
    assert_eq!(record(&written.to_string()), written);
    assert_eq!(Tree::from(&written).to_record().unwrap(), written);
}

#[test]
fn a_record_comes_back_equal() {
    for text in [
        ANNOTATED,
        "11-15 (11-15 23-19) (11-15 22-18) *",
        "{a} (9-14) {b} 11-15 ({c} (10-14) {d} 12-16 {e}) *",
        r#"[FEN "W:W22:B18"] {Solve it.} (22x15) *"#,
        r#"[Rules "3-move"] [Variant "Cross"] *"#,
    ] {
        let tree = Tree::from(&record(text));
        assert_eq!(tree.to_record().unwrap(), record(text), "{text}");
        assert_eq!(tree.game_at(tree.end()).unwrap(), record(text).game());
        assert_is_stored_whole(&tree);
    }
}

#[cfg(feature = "serde")]
#[test]
fn released_trees_read_whole() {
    let trees: [Tree<Checkers>; 2] =
        serde_json::from_str(include_str!("../golden/trees.json")).unwrap();
    let unplayed = r#"[FEN "W:W22:B18"] {Solve it.} (22x15) *"#;
    assert_eq!(trees.map(|tree| tree.to_record().unwrap()), [ANNOTATED, unplayed].map(record));
}

#[test]
fn a_tree_can_be_walked() {
    let tree = Tree::from(&record(ANNOTATED));
    let firsts = ["11-15", "9-14", "10-14"].map(|mv| find(&tree, mv));
    assert_eq!(tree.node(NodeId::ROOT).unwrap().children(), firsts);
    let quiet = tree.node(firsts[1]).unwrap();
    assert_eq!(quiet.intro(), [Note::Comment("Quieter:".into())]);
    assert_eq!(quiet.notes(), [Note::Glyph(2)]);
    assert_eq!(tree.node(firsts[0]).unwrap().mark(), Some(&Mark::GOOD));

    let reply = find(&tree, "9-14 22-18");
    assert_eq!(tree.path(reply), [firsts[1], reply]);
    assert_eq!(tree.game_at(reply).unwrap(), record("9-14 22-18").game());
    assert!(tree.is_main_line(tree.end()) && !tree.is_main_line(reply));
}

#[test]
fn playing_on_keeps_every_note_and_drops_the_result() {
    let mut tree = Tree::from(&record(ANNOTATED));
    assert_eq!(tree.result(), Some(Outcome::win(Side::Black, Reason::Resignation)));
    let (before, end) = (move_text(&tree), tree.end());
    let added = add_main(&mut tree, end, "8-11");
    assert_eq!(move_text(&tree), before.replace(" *", " 2. 8-11 *"));
    assert_eq!(tree.result(), None);
    assert_eq!(tree.to_record().unwrap().tag("Termination"), None);

    tree.delete(added).unwrap();
    assert_eq!(tree.to_record().unwrap(), record(ANNOTATED));
}

#[test]
fn variations_are_promoted_and_deleted() {
    let mut tree = Tree::from(&record("11-15 {a} (9-14 22-18 (22-17 {b})) 23-19 *"));
    let deep = find(&tree, "9-14 22-17");
    tree.promote(deep).unwrap();
    assert_eq!(move_text(&tree), "1. 11-15 {a} (1. 9-14 22-17 {b} (1... 22-18)) 23-19 *");
    tree.make_main_line(deep).unwrap();
    assert_eq!(move_text(&tree), "1. 9-14 (1. 11-15 {a} 23-19) 22-17 {b} (1... 22-18) *");
    tree.delete(find(&tree, "9-14")).unwrap();
    assert_eq!(move_text(&tree), "1. 11-15 {a} 23-19 *");
    assert_eq!(tree.add_comment(deep, "gone"), Err(EditError::NoSuchNode));
}

#[test]
fn moves_that_are_taken_back_stay_as_a_variation() {
    let mut tree = Tree::from(&record("11-15! {a} 23-19 {b} *"));
    let end = tree.end_main_line_at(find(&tree, "11-15")).unwrap();
    assert_eq!(tree.end(), end);
    assert_eq!(move_text(&tree), "1. 11-15! {a} (1. 11-15 23-19 {b}) *");
    tree.end_main_line_at(NodeId::ROOT).unwrap();
    assert_eq!(move_text(&tree), "(1. 11-15! {a}) (1. 11-15 23-19 {b}) *");
}

#[test]
fn the_rules_change_if_every_move_stays_legal() {
    let mut game = Ugolki::new_game(None, "").unwrap();
    game.play_all("c3-c4 f6-f5 c4-c5 f5-f4").unwrap();
    let mut tree = Tree::new(&game);
    let before = tree.clone();
    assert!(matches!(tree.set_rules("leave-by=1"), Err(EditError::Move(_))));
    assert!(matches!(tree.set_rules("home=4x4"), Err(EditError::Start(_))));
    assert_eq!(tree, before);
    tree.set_rules("leave-by=2").unwrap();
    let drawn = Some(Outcome::draw(Reason::StayedHome));
    assert_eq!(tree.node(tree.end()).unwrap().position().outcome(), drawn);
    assert_eq!(tree.game_at(tree.end()).unwrap().outcome(), drawn);
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut tree = Tree::from(&record(ANNOTATED));
    let before = tree.clone();
    let mv = Checkers::START.parse_move("12-16").unwrap();
    assert!(matches!(tree.add_line(NodeId::ROOT, &[mv, mv]), Err(EditError::Move(_))));
    assert_eq!(tree.delete(NodeId::ROOT), Err(EditError::NotAMove));
    assert_eq!(tree.set_mark(NodeId::ROOT, Some(Mark::GOOD)), Err(EditError::NotAMove));
    assert_eq!(tree, before);
}

#[test]
fn nesting_that_no_reader_takes_is_not_written() {
    let mut tree = Tree::new(&Checkers::new_game(Some("B:WK32:BK1"), "").unwrap());
    let mut id = NodeId::ROOT;
    for (depth, text) in (1..=MAX_NESTING + 1).zip(["1-5", "32-28", "5-1", "28-32"].repeat(17)) {
        let position = *tree.node(id).unwrap().position();
        let mv = position.parse_move(text).unwrap();
        let other = position.legal_moves().into_iter().find(|&other| other != mv).unwrap();
        tree.add_variation(id, other).unwrap();
        id = tree.add_variation(id, mv).unwrap();
        assert_eq!(tree.to_record().err(), (depth > MAX_NESTING).then_some(EditError::TooDeep));
    }
}

#[cfg(feature = "serde")]
#[test]
fn a_stored_tree_is_checked() {
    use serde_json::json;

    let stored = serde_json::to_value(Tree::from(&record(ANNOTATED))).unwrap();
    for (pointer, value, cause) in [
        ("/nodes/0/move", json!("11-18"), "node 1: "),
        ("/nodes/0/mark", json!("}"), "is no mark"),
        ("/nodes/0/id", json!(0), "must be new"),
        ("/nodes/1/anchor/host", json!(2), "no elder sibling"),
        ("/tags/0/0", json!("FEN"), "from the game itself"),
        ("/last_id", json!(u64::MAX), "too large"),
    ] {
        let mut damaged = stored.clone();
        *damaged.pointer_mut(pointer).unwrap() = value;
        let refusal = serde_json::from_value::<Tree<Checkers>>(damaged).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(200)
    })]

    #[test]
    fn any_edits_are_written_whole(
        is_loaded: bool,
        edits in prop::collection::vec((0..9_u8, any::<usize>(), any::<usize>()), 0..40),
    ) {
            let start = if is_loaded { record(ANNOTATED) } else { Record::new(&Game::default()) };
        let mut tree = Tree::from(&start);
        let all = |tree: &Tree<Checkers>| {
            let mut ids = vec![NodeId::ROOT];
            for index in 0.. {
                let Some(&id) = ids.get(index) else { break };
                ids.extend(tree.node(id).unwrap().children());
            }
            ids
        };
        for (edit, node, choice) in edits {
            let ids = all(&tree);
            let id = ids[node % ids.len()];
            let moves = tree.node(id).unwrap().position().legal_moves();
            let mv = moves[choice % moves.len()];
            match edit {
                0 | 1 => tree.add_variation(id, mv).map(drop).unwrap(),
                2 => {
                    let added = tree.add_main(id, mv).unwrap();
                    prop_assert!(tree.is_main_line(added));
                }
                3 => tree.add_comment(id, &format!("note {choice}")).unwrap(),
                4 => tree.set_notes(id, Vec::new()).unwrap(),
                8 => prop_assert_eq!(tree.end_main_line_at(id), Ok(tree.end())),
                _ if id == NodeId::ROOT => {}
                5 => tree.promote(id).unwrap(),
                6 => tree.set_mark(id, Some(Mark::DUBIOUS)).unwrap(),
                _ => tree.delete(id).unwrap(),
            }
        }
        assert_is_stored_whole(&tree);
        let games = |tree: &Tree<Checkers>| -> Vec<_> {
            all(tree).into_iter().map(|id| tree.game_at(id)).collect()
        };
        prop_assert_eq!(games(&Tree::from(&tree.to_record().unwrap())), games(&tree));
    }
}
