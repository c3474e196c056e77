use board_study::{
    Answer, Attempt, Judgement, Puzzle, Review, Reviewer, StudyGame, Tactic, Task,
    board_core::{Checkers, Game, Notation, Position, Rng, Side, Ugolki},
    board_pdn::Record,
    search::{Engine, Level, Limits},
    standing,
};

use crate::{english, game, russian};

const LIMITS: Limits = Limits::nodes(10_000);

fn review<P: StudyGame>(game: &Game<P>) -> Review<P> {
    Review::of(game, &mut Engine::default(), &LIMITS)
}

/// Black's move lets White give one man and take two.
fn two_for_one() -> Game<Checkers> {
    game(Some("B:W28,29,30,31,32:B1,2,3,14,20"), "14-18 28-24 20x27 32x14")
}

fn weak_game<P: StudyGame + Default>(seed: u64) -> Game<P> {
    let mut game = Game::default();
    let mut engine = Engine::<P>::default();
    while game.outcome().is_none() && game.moves().len() < 40 {
        let level = [Level::Easy, Level::Hard][game.moves().len() % 2];
        let limits = Limits::level(level, seed).with_nodes(2_000);
        game.play(engine.search(&game, &limits).best().unwrap()).unwrap();
    }
    game
}

#[test]
fn a_shot_is_named_in_each_language() {
    let review = review(&two_for_one());
    let fault = &review.moves()[0];
    assert_eq!(fault.tactic(), Some(Tactic::AllowsShot { lost: 2, won: 1 }));
    assert!(fault.detail(english()).starts_with("It gives two for one: 28-24 20x27 32x23x14."));
    assert!(fault.detail(russian()).starts_with("Ход отдаёт две за одну: 28-24 20x27 32x23x14."));
}

#[test]
fn a_shot_that_is_overlooked_is_named_too() {
    let review = review(&game::<Checkers>(Some("W:W18,19,23,25,27,31:B1,6,10,11,12,20"), "25-22"));
    assert_eq!(review.moves()[0].tactic(), Some(Tactic::MissesShot { won: 2, lost: 1 }));
}

#[test]
fn a_ladder_that_is_overlooked_is_named() {
    let mut puzzles =
        Puzzle::<Ugolki>::shipped().into_iter().filter(|it| it.task() == Task::Ladder);
    assert!(puzzles.any(|puzzle| {
        let mut game = puzzle.start().clone();
        let start = *game.position();
        game.play(start.legal_moves().into_iter().min_by_key(|&mv| start.headway(mv)).unwrap())
            .unwrap();
        let said = review(&game).moves()[0].tactic_in_words(english());
        said.is_some_and(|said| said == "It misses a ladder of 4 jumps.")
    }));
}

#[test]
fn a_sound_opening_has_no_mark_and_no_turning_point() {
    let review = review(&game::<Checkers>(None, "11-15 23-19 8-11 22-17 4-8"));
    assert_eq!((review.faults().count(), review.turning_point()), (0, None));
    assert_eq!(review.tally(Side::Black, english()), "Black: 0 mistakes, 0 blunders");
}

#[test]
fn the_moves_of_a_ballot_are_no_faults_unless_it_is_barred() {
    let faults = |moves| review(&game::<Checkers>(None, moves)).faults().collect::<Vec<_>>();
    for weak in ["9-13", "10-14 23-18", "9-13 23-18 12-16", "12-16 23-18 9-13"] {
        assert_eq!(faults(weak), [0; 0], "{weak}");
    }
    assert_eq!(faults("9-14 22-17 14-18"), [2]);
}

#[test]
fn a_game_that_was_lost_before_it_began_has_no_turning_point() {
    assert_eq!(review(&game::<Checkers>(Some("B:WK14,K19,K23:BK4"), "4-8")).turning_point(), None);
    assert!(review(&Game::new(Checkers::START)).moves().is_empty());
}

fn check_turning_points<P: StudyGame + Default>() {
    let mut lost_games = 0;
    for seed in 0..4 {
        let game = weak_game::<P>(seed);
        let review = Review::of(&game, &mut Engine::default(), &Limits::nodes(2_000));
        for (judged, after) in review.moves().iter().zip(&game.positions()[1..]) {
            let is_balloted = P::openings().is_some_and(|it| it.is_balloted(after));
            let loss = standing::<P>(judged.best_score()) - standing::<P>(judged.score());
            let verdict = judged.judgement().name();
            let is_fault = !is_balloted && loss >= P::THRESHOLDS.mistake();
            assert_eq!(is_fault, ["mistake", "blunder"].contains(&verdict));
        }
        if review.standings(P::FIRST_TO_MOVE).last().unwrap() < &-0.85 {
            lost_games += 1;
            let turn = &review.moves()[review.turning_point().unwrap()];
            assert_eq!(turn.side(), P::FIRST_TO_MOVE);
            assert!(turn.mark().is_some() && turn.best_score() > turn.score());
            assert!(turn.detail(english()).contains("The game turned here."));
        }
    }
    assert!(lost_games > 0);
}

#[test]
fn every_lost_game_has_a_turning_point_and_verdicts_follow_the_thresholds() {
    check_turning_points::<Checkers>();
    check_turning_points::<Ugolki>();
}

#[test]
fn a_review_that_is_stopped_now_and_then_still_ends_and_its_progress_never_falls() {
    let game = two_for_one();
    let mut reviewer = Reviewer::new(&game, &LIMITS);
    let mut engine = Engine::default();
    let mut rng = Rng::new(1);
    let review = loop {
        let before = reviewer.progress();
        let is_stopped = rng.below(2) == 0;
        if let Some(review) = reviewer.step(&mut engine, || is_stopped) {
            break review;
        }
        assert!((before..1.0).contains(&reviewer.progress()));
    };
    assert_eq!((reviewer.progress(), review.turning_point()), (1.0, Some(0)));
}

#[test]
fn a_fault_is_retried_with_any_sound_move() {
    let game = game::<Checkers>(None, "11-15 23-19 12-16 19x12");
    let review = review(&game);
    let mut engine = Engine::default();
    assert_eq!(review.retry(0, &mut engine, || false), None);
    assert_eq!(review.retry(2, &mut engine, || true), None);

    let puzzle = review.retry(2, &mut engine, || false).unwrap();
    let answer = |text| {
        let mv = puzzle.start().position().parse_move(text).unwrap();
        Attempt::new(puzzle.clone()).play(mv).unwrap()
    };
    assert_eq!(
        ["12-16", "8-11", "9-14"].map(answer),
        [Answer::Wrong, Answer::Solved, Answer::Solved]
    );
}

#[test]
fn only_the_reviewed_game_is_annotated() {
    let game = two_for_one();
    let review = review(&game);
    let mut record = Record::new(&game);
    review.annotate(&mut record, english()).unwrap();
    assert!(record.to_string().replace('\n', " ").contains("It gives two for one"));

    let mut other = Game::new(*game.start());
    other.play(game.start().legal_moves()[0]).unwrap();
    let mut record = Record::new(&other);
    assert!(review.annotate(&mut record, english()).is_err());
    assert_eq!(record, Record::new(&other));
}

#[test]
fn an_inaccuracy_has_a_mark() {
    assert_eq!(Judgement::Inaccuracy.mark().unwrap().to_string(), "?!");
}

fn parsed(text: &str) -> Record<Checkers> {
    board_study::board_pdn::Reader::new(text.as_bytes()).records().next().unwrap().unwrap()
}

fn annotated(
    mut record: Record<Checkers>,
    nodes: u64,
    words: board_study::board_play::Words,
) -> Record<Checkers> {
    let review = Review::of(&record.game(), &mut Engine::default(), &Limits::nodes(nodes));
    review.annotate(&mut record, words).unwrap();
    parsed(&record.to_string())
}

#[test]
fn a_second_review_replaces_the_first_and_leaves_the_author_alone() {
    let plain = parsed("11-15 23-19 12-16 19x12 9-14 22-17 0-1");
    let best = review(&plain.game()).moves()[2]
        .best_line()
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>();
    for notes in
        ["", "{my idea}", "! {my idea} (8-11)", "??", "?", &format!("({})", best.join(" "))]
    {
        let original = parsed(&format!("11-15 23-19 12-16{notes} 19x12 9-14 22-17 0-1"));
        let latest = annotated(original.clone(), 10_000, english());
        let text = latest.to_string().replace('\n', " ");
        assert!(
            text.contains("goes from")
                && text
                    .contains(&format!("12-16{}", notes.split(['{', '(']).next().unwrap().trim())),
            "{text}"
        );
        for first in [annotated(original.clone(), 500, russian()), latest.clone()] {
            assert_eq!(annotated(first, 10_000, english()), latest, "{notes}");
        }
    }
    let flat = parsed(&annotated(plain.clone(), 500, english()).for_checkerboard().to_string());
    assert_eq!(annotated(flat, 10_000, english()), annotated(plain, 10_000, english()));
}

#[test]
fn a_verdict_that_no_longer_holds_goes_and_what_was_added_to_it_stays() {
    let verdict = "A mistake: Black goes from +0.05 to loss in 2 plies. It gives two for one: 19-15 10x19 23x7. The game turned here.";
    for (reviewed, left) in [
        (format!("11-15? {{{verdict}}} (9-14 22-18)"), "11-15"),
        (format!("11-15! {{{verdict}}} (9-14)"), "11-15!"),
        (format!("11-15? {{{verdict} The move's mark is the author's.}} (9-14)"), "11-15?"),
        (
            format!("11-15? {{Hm. {verdict} I disagree.}} (9-14 {{mine}})"),
            "11-15 {Hm. I disagree.} (9-14 {mine})",
        ),
        (format!("11-15? {{{verdict}}} (9-14) {{{verdict}}} (10-14) (12-16)"), "11-15 (12-16)"),
        ("11-15? {A mistake: I blush.} (9-14)".into(), "11-15? {A mistake: I blush.} (9-14)"),
    ] {
        assert_eq!(annotated(parsed(&reviewed), 2000, english()), parsed(left), "{reviewed}");
    }
}

#[test]
fn a_loss_by_copying_is_explained() {
    let mut game = Ugolki::new_game(None, "no-copying=2").unwrap();
    game.play_all("b3-d3 g6-e6 c2-c4 f7-f5").unwrap();
    let review = review(&game);
    let copy = &review.moves()[3];
    assert_eq!(copy.tactic(), Some(Tactic::Copies));
    assert!(copy.detail(english()).contains("copies White"), "{}", copy.detail(english()));
}
