use std::collections::HashSet;

use board_study::{
    Answer, Attempt, Grade, Puzzle, PuzzleError, PuzzleFinder, StudyGame, Task,
    board_core::{Checkers, Notation, Position, Side, Ugolki},
    board_pdn::Reader,
    search::{Engine, Limits},
};

use crate::{english, game, russian};

const SHOT: &str = "W:W18,19,23,25,27,31:B1,6,10,11,12,20";

fn find<P: StudyGame>(fen: &str) -> Option<Puzzle<P>> {
    let mut finder = PuzzleFinder::new(&Limits::nodes(50_000));
    finder.examine(&game(Some(fen), ""), &mut Engine::default(), || false)
}

fn read<P: StudyGame>(text: &str) -> Result<Puzzle<P>, PuzzleError> {
    Puzzle::from_record(&Reader::new(text.as_bytes()).records_as().next().unwrap().unwrap())
}

fn answer<P: StudyGame>(attempt: &mut Attempt<P>, text: &str) -> Answer<P::Move> {
    attempt.play(attempt.game().position().parse_move(text).unwrap()).unwrap()
}

fn check_shipped<P: StudyGame>() {
    let puzzles = Puzzle::<P>::shipped();
    assert_eq!(puzzles.len(), P::puzzle_records().matches("[Puzzle ").count());
    assert!(puzzles.len() >= 300 && puzzles.is_sorted_by_key(Puzzle::grade));
    assert_eq!(puzzles.iter().map(Puzzle::id).collect::<HashSet<_>>().len(), puzzles.len());
    assert!(Grade::ALL.iter().all(|&grade| puzzles.iter().any(|it| it.grade() == grade)));
    assert!(P::TASKS.iter().all(|&task| puzzles.iter().any(|it| it.task() == task)));

    for puzzle in puzzles {
        assert_eq!(read(&puzzle.to_record().to_string()).as_ref(), Ok(&puzzle));
        let mut attempt = Attempt::new(puzzle.clone());
        let mut others = puzzle.start().position().legal_moves().to_vec();
        others.retain(|&mv| attempt.clone().play(mv) == Ok(Answer::Wrong));
        let right = puzzle.start().position().count_moves() - others.len();
        assert!(right == 1 || right == 2 && puzzle.task() == Task::Finish, "{puzzle:?}");
        assert!(others.iter().all(|&mv| attempt.play(mv) == Ok(Answer::Wrong)), "{puzzle:?}");
        while let Some(mv) = attempt.hint() {
            attempt.play(mv).unwrap();
        }
        assert_eq!((attempt.game().moves(), attempt.misses()), (puzzle.solution(), others.len()));
    }
}

#[test]
fn each_shipped_puzzle_has_few_right_moves_and_can_be_solved() {
    check_shipped::<Checkers>();
    check_shipped::<Ugolki>();
}

#[test]
fn released_puzzles_open_whole_and_keep_their_ids() {
    fn summary<P: StudyGame>(text: &str) -> (String, Grade, usize) {
        let puzzle = read::<P>(text).unwrap();
        (puzzle.id(), puzzle.grade(), puzzle.solution().len())
    }
    let parts: Vec<_> = include_str!("golden/puzzles.pdn").split_inclusive("*\n").collect();
    let checkers = parts[..2].iter().map(|text| summary::<Checkers>(text));
    let found: Vec<_> = checkers.chain(parts[2..].iter().map(|it| summary::<Ugolki>(it))).collect();
    let expected = [
        ("win-0295b4bb1719d44a", 5),
        ("save-024bb395062c87f6", 3),
        ("ladder-0062f17d4bbbfb04", 1),
        ("finish-0fcea7bbe62e14ba", 5),
    ];
    assert_eq!(found, expected.map(|(id, plies)| (id.to_owned(), Grade::Easy, plies)));
}

#[test]
fn a_shot_is_a_puzzle_up_to_its_last_capture() {
    let puzzle = find::<Checkers>(SHOT).unwrap();
    assert_eq!((puzzle.task(), puzzle.grade()), (Task::Win, Grade::Easy));
    assert_eq!(puzzle.prompt(english()), "White to move and win.");
    assert_eq!(puzzle.prompt(russian()), "Белые начинают и выигрывают.");

    let mut attempt = Attempt::new(puzzle);
    assert_eq!(answer(&mut attempt, "25-21"), Answer::Wrong);
    assert!(attempt.play(Checkers::START.legal_moves()[0]).is_err());
    assert!(matches!(answer(&mut attempt, "18-15"), Answer::Right { .. }));
    assert_eq!(attempt.play(attempt.hint().unwrap()), Ok(Answer::Solved));
    assert_eq!((attempt.is_solved(), attempt.misses()), (true, 1));
}

#[test]
fn a_quiet_position_a_plain_capture_and_a_stopped_search_give_no_puzzle() {
    assert_eq!(find::<Checkers>(&Checkers::START.to_string()), None);
    assert_eq!(find::<Checkers>("W:W22:B11,18"), None);
    assert_eq!(find::<Ugolki>(&Ugolki::START.to_string()), None);
    let mut finder = PuzzleFinder::<Checkers>::new(&Limits::NONE);
    assert_eq!(finder.examine(&game(Some(SHOT), ""), &mut Engine::default(), || true), None);
}

#[test]
fn the_longest_ladder_is_a_puzzle() {
    let puzzle =
        find::<Ugolki>("W:Wa1,b1,c2,d3,e4,f5,a4,a6,b7:Bh8,g8,f8,h7,g7,f7,h1,h4,e8").unwrap();
    assert_eq!((puzzle.task(), puzzle.solution()[0].to_string()), (Task::Ladder, "a1-g5".into()));
}

#[test]
fn a_last_move_that_is_as_good_is_accepted_but_not_one_that_is_marked() {
    let puzzle = read::<Checkers>(r#"[Puzzle "Improve"] 11-15 (9-14) (12-16?) *"#).unwrap();
    let answers = ["9-14", "12-16"].map(|text| answer(&mut Attempt::new(puzzle.clone()), text));
    assert_eq!(answers, [Answer::Solved, Answer::Wrong]);
}

#[test]
fn any_shortest_way_to_finish_is_accepted() {
    let mut puzzles = Puzzle::<Ugolki>::shipped();
    puzzles.retain(|puzzle| puzzle.task() == Task::Finish);
    let mut other_ways = 0;
    for puzzle in puzzles.iter().step_by(5) {
        let mut attempt = Attempt::new(puzzle.clone());
        while !attempt.is_solved() {
            let moves = attempt.game().position().legal_moves();
            assert!(moves.iter().any(|&mv| attempt.play(mv) != Ok(Answer::Wrong)));
        }
        assert_eq!(attempt.game().moves().len(), puzzle.solution().len());
        assert_eq!(attempt.game().outcome().unwrap().winner(), Some(puzzle.side()));
        other_ways += usize::from(attempt.game().moves() != puzzle.solution());
    }
    assert!(other_ways > 0);
}

/// Tries every move, with the opponent standing still.
fn can_finish(position: &Ugolki, side: Side, moves: usize) -> bool {
    let [white, black] = Side::BOTH.map(|side| position.men(side));
    let position = Ugolki::from_bitboards(white, black, side, position.rules()).unwrap();
    let on_the_way = position.men(side).len() - position.arrived(side).len();
    let goes_on = |&mv: &_| can_finish(&position.play_unchecked(mv), side, moves - 1);
    on_the_way == 0 || on_the_way <= moves && position.legal_moves().iter().any(goes_on)
}

#[test]
fn brute_force_agrees_with_the_short_races() {
    let mut puzzles = Puzzle::<Ugolki>::shipped();
    puzzles.retain(|puzzle| puzzle.task() == Task::Finish && puzzle.solution().len() <= 7);
    assert!(puzzles.len() >= 10);
    for puzzle in puzzles {
        let start = puzzle.start().position();
        let rest = puzzle.solution().len() / 2;
        let mut moves = start.legal_moves().to_vec();
        moves.retain(|&mv| can_finish(&start.play_unchecked(mv), puzzle.side(), rest));
        let attempt = Attempt::new(puzzle.clone());
        let mut accepted = start.legal_moves().to_vec();
        accepted.retain(|&mv| attempt.clone().play(mv) != Ok(Answer::Wrong));
        assert_eq!(moves, accepted);
        assert!(!can_finish(start, puzzle.side(), rest));
    }
}

#[test]
fn a_record_that_is_no_puzzle_says_why() {
    let refusal = |text| read::<Checkers>(text).unwrap_err();
    assert_eq!(refusal("11-15 *"), PuzzleError::NoTask);
    assert_eq!(refusal(r#"[Puzzle "mate"] 11-15 *"#), PuzzleError::Task("mate".into()));
    assert_eq!(refusal(r#"[Puzzle "win"] [Grade "9"] 11-15 *"#), PuzzleError::Grade("9".into()));
    assert_eq!(refusal(r#"[Puzzle "win"] 11-15 23-19 *"#), PuzzleError::Solution);
    assert_eq!(refusal(r#"[Puzzle "win"] *"#), PuzzleError::Solution);
}

#[test]
fn a_ladder_that_loses_by_copying_is_no_puzzle() {
    let task = |rules| {
        let fen = "B:Wg7,g6,f5,e4:Bh6,b3,c4,d5";
        let game = Ugolki::new_game(Some(fen), rules).unwrap();
        let mut finder = PuzzleFinder::new(&Limits::nodes(100));
        finder.examine(&game, &mut Engine::default(), || false).map(|puzzle| puzzle.task())
    };
    assert_eq!((task("home=2x2"), task("home=2x2,no-copying=1")), (Some(Task::Ladder), None));
}
