//! No result is given away, and a report's parts agree.

use std::{collections::HashMap, num::NonZeroUsize, sync::Arc};

use crate::common::{depth, engine, play_out, wander};
use board_endgame::RaceGuide;
use search::{
    Engine, Evaluator, Level, Limits, Manners, Report, Score, UgolkiEvaluator,
    board_core::{
        Checkers, Exact, Game, Notation, Oracle, Position, Ugolki, Verdict, ugolki::Home,
    },
};

/// Exact minimax: what the side to move can force within a number of plies.
#[derive(Default)]
struct Minimax(HashMap<(Ugolki, Verdict, u32), bool>);

impl Minimax {
    /// Whether the side to move can make sure of at least `verdict`.
    fn secures(&mut self, position: Ugolki, verdict: Verdict, plies: u32) -> bool {
        let secures_by = |&mv: &_| self.concedes(position.play_unchecked(mv), verdict, plies - 1);
        match position.outcome() {
            Some(outcome) => outcome.verdict(position.side_to_move()) >= verdict,
            None => plies > 0 && position.legal_moves().iter().any(secures_by),
        }
    }

    /// Whether the side that has just moved is sure of at least `verdict`.
    fn concedes(&mut self, position: Ugolki, verdict: Verdict, plies: u32) -> bool {
        if let Some(outcome) = position.outcome() {
            return outcome.verdict(!position.side_to_move()) >= verdict;
        } else if plies == 0 {
            return false;
        } else if let Some(&known) = self.0.get(&(position, verdict, plies)) {
            return known;
        }
        let fails = |&mv: &_| self.secures(position.play_unchecked(mv), verdict, plies - 1);
        let concedes = position.legal_moves().iter().all(fails);
        self.0.insert((position, verdict, plies), concedes);
        concedes
    }
}

fn guided_engine() -> Engine<Ugolki> {
    let mut engine = engine();
    engine.set_guide(Some(Box::new(RaceGuide::default())));
    engine
}

#[track_caller]
fn assert_whole<P: Position>(game: &Game<P>, report: &Report<P::Move>) {
    let root = game.position();
    assert_eq!(report.score(), report.lines()[0].score(), "{root:?}");
    for line in report.lines() {
        let Some(verdict) = line.score().proven() else { continue };
        let mut game = game.clone();
        line.moves().iter().for_each(|&mv| game.play(mv).unwrap());
        let ending = game.outcome().map(|outcome| outcome.verdict(root.side_to_move()));
        assert_eq!(ending, Some(verdict), "{root:?} {line:?}");
        if let Score::Win { plies } | Score::Loss { plies } = line.score() {
            assert_eq!(line.moves().len(), usize::from(plies), "{root:?} {line:?}");
        }
    }
}

#[test]
fn manners_and_races_give_way_to_a_result() {
    let cases = [
        (
            "limit=30",
            "B:Wd3,d4,f4,g6,e7,f7,h7,f8,g8:Bb1,c1,a2,c3,f3,c4,d5,d6,f6:F30",
            "c4-c2",
            Verdict::Draw,
        ),
        (
            "limit=25",
            "W:Wf2,f3,c4,d4,c5,d5,f6,g6,g7:Bb2,c3,b4,e4,f4,b5,e5,f5,c6:F25",
            "d5-b3",
            Verdict::Win,
        ),
        (
            "diagonal,equalize",
            "B:We4,f6,g6,h6,g7,h7,f8,g8,h8:Ba1,b1,c1,a2,b2,c2,e2,a3,c3",
            "e2-d3",
            Verdict::Win,
        ),
    ];
    for (rules, fen, best, verdict) in cases {
        let game = Ugolki::new_game(Some(fen), rules).unwrap();
        for plies in [3, 4, 8, 12] {
            let report = guided_engine().search(&game, &depth(plies));
            assert_eq!(report.best(), best.parse().ok(), "{rules} at depth {plies}");
            assert_eq!(report.score().proven(), Some(verdict), "{rules} at depth {plies}");
            assert_whole(&game, &report);
        }
    }
}

/// The last plies of games under each rule option, against exact minimax.
#[test]
fn near_the_end_every_result_is_kept() {
    const PLIES: u32 = 3;
    let options = [
        "",
        "equalize",
        "must-leave",
        "diagonal,equalize",
        "leave-by=14",
        "limit=22",
        "limit=27,must-leave",
        "limit=17,diagonal",
        "tournament",
    ];
    let homes = Home::ALL.iter().map(|home| format!("home={home},equalize,limit=36"));
    let mut engine = guided_engine();
    let mut results = [0; 3];
    for rules in options.map(String::from).into_iter().chain(homes) {
        for seed in 0..4 {
            let mut game = Ugolki::new_game(None, &rules).unwrap();
            play_out(&mut game, [Limits::level(Level::Easy, seed); 2], 400);
            for _ in 0..PLIES {
                game.undo();
                let report = engine.search(&game, &depth(2 * PLIES).with_nodes(200_000));
                assert_whole(&game, &report);
                if let Some(verdict) = assert_kept(&game, &report, PLIES) {
                    results[verdict as usize] += 1;
                }
            }
        }
    }
    assert!(results.iter().all(|&count| count >= 10), "{results:?}");
}

/// Returns the result that minimax proves within `plies`, which the engine's move must keep.
fn assert_kept(
    game: &Game<Ugolki>,
    report: &Report<<Ugolki as Position>::Move>,
    plies: u32,
) -> Option<Verdict> {
    let root = *game.position();
    let after = root.play_unchecked(report.best().unwrap());
    let mut minimax = Minimax::default();
    if minimax.secures(root, Verdict::Win, plies) {
        assert!(minimax.concedes(after, Verdict::Win, plies - 1), "{root:?} {report:?}");
        assert_eq!(report.score().proven(), Some(Verdict::Win), "{root:?}");
        return Some(Verdict::Win);
    }
    if minimax.secures(root, Verdict::Draw, plies) {
        let wins_later = report.score().proven() == Some(Verdict::Win);
        // A move may also leave the opponent a way out of the draw that is plainly worse for it.
        let is_no_escape = |reply| {
            let next = after.play_unchecked(reply);
            minimax.secures(next, Verdict::Draw, plies - 2)
                || next.outcome().is_none() && UgolkiEvaluator::default().evaluate(&next) > 100
        };
        let keeps_it = after.outcome().is_none_or(|it| it.winner() != Some(!root.side_to_move()))
            && after.legal_moves().into_iter().all(is_no_escape);
        assert!(wins_later || keeps_it, "{root:?} {report:?}");
        return Some(Verdict::Draw);
    }
    let mut loses = |mv| minimax.secures(root.play_unchecked(mv), Verdict::Win, plies - 1);
    if !loses(report.best().unwrap()) {
        return None;
    }
    let holding: Vec<_> = root.legal_moves().into_iter().filter(|&mv| !loses(mv)).collect();
    let stalls = |&mv| UgolkiEvaluator::ROOT_POLICY.manners(game, mv) == Manners::Stalling;
    assert!(holding.iter().all(stalls), "{root:?} {report:?}");
    holding.is_empty().then_some(Verdict::Loss)
}

#[test]
fn a_loss_that_stalling_would_put_off_is_not_called_proven() {
    let fen = "B:We6,g6,h6,f7,g7,h7,f8,g8,h8:Bf6,b1,c1,a2,b2,c2,a5,b5,h1";
    let game = Ugolki::new_game(Some(fen), "").unwrap();
    let report = engine().search(&game, &depth(5));
    assert_eq!(report.best().unwrap().from().to_string(), "f6");
    assert_eq!(report.score(), Score::Estimate(-9_000));
    assert_whole(&game, &report);
}

#[test]
fn a_report_is_whole_wherever_the_search_ends() {
    let mut proofs = 0;
    for seed in 0..300 {
        let game = wander(Game::new(Checkers::START), 45 + seed % 40, seed);
        let lines = NonZeroUsize::new(1 + seed as usize % 2).unwrap();
        let limits = Limits::nodes(10 * seed).with_lines(lines);
        let mut engine = engine();
        let search = engine.prepare(&game, &limits);
        let report = search.on_progress(|report| assert_whole(&game, report)).run();
        assert_whole(&game, &report);
        proofs += usize::from(report.score().proven().is_some());
    }
    assert!(proofs > 50, "{proofs}");
}

/// Knows that one king draws against another, unless it is taken or trapped within four plies.
struct LoneKings;

impl Oracle<Checkers> for LoneKings {
    fn probe(&self, position: &Checkers) -> Option<Exact> {
        fn is_lost(position: Checkers, plies: u32) -> bool {
            let after = |&mv: &_| is_won(position.play_unchecked(mv), plies - 1);
            position.outcome().is_some() || plies > 0 && position.legal_moves().iter().all(after)
        }
        fn is_won(position: Checkers, plies: u32) -> bool {
            let after = |&mv: &_| is_lost(position.play_unchecked(mv), plies - 1);
            plies > 0 && position.legal_moves().iter().any(after)
        }
        let is_drawn = !is_won(*position, 5) && !is_lost(*position, 4);
        is_drawn.then_some(Exact::new(Verdict::Draw, None))
    }
}

#[test]
fn an_oracles_draw_runs_to_a_claim_in_every_line() {
    let mut engine = engine();
    engine.set_oracle(Some(Arc::new(LoneKings)));
    for rules in ["", "repetitions=off,quiet-plies=30"] {
        let game = Checkers::new_game(Some("B:WK32:BK1"), rules).unwrap();
        let report = engine.search(&game, &depth(2).with_lines(NonZeroUsize::MAX));
        assert!(report.lines().iter().all(|line| line.score() == Score::Draw), "{report:?}");
        assert_whole(&game, &report);
    }
}

#[test]
fn past_a_claim_it_searches_as_in_a_new_game() {
    let fen = "B:WK23,K24:BK5,K15";
    let fresh = engine().search(&Checkers::new_game(Some(fen), "").unwrap(), &depth(10));
    for quiet_plies in [80, 81, 500] {
        let game = Checkers::new_game(Some(&format!("{fen}:H{quiet_plies}")), "").unwrap();
        assert_eq!(engine().search(&game, &depth(10)), fresh);
    }
    let mut repeated = Checkers::new_game(Some(fen), "").unwrap();
    repeated.play_all(&"5-1 24-28 1-5 28-24 ".repeat(2)).unwrap();
    assert_eq!(engine().search(&repeated, &depth(10)), fresh);
}

#[test]
fn no_king_is_given_away_just_before_a_claim_or_after_it() {
    for fen in ["B:WK23,K24:BK5,K15", "B:WK22,K23:BK14,K15", "W:WK18,K19:BK10,K11"] {
        for quiet_plies in 76..=81 {
            let game = Checkers::new_game(Some(&format!("{fen}:H{quiet_plies}")), "").unwrap();
            let played_on = |mv| {
                let game = Game::new(*game.position());
                engine().prepare(&game, &depth(8)).only(&[mv]).unwrap().run().score()
            };
            let moves = game.position().legal_moves().into_iter();
            let best_possible = moves.map(played_on).max().unwrap().hundredths();
            let chosen = engine().search(&game, &depth(10)).best().unwrap();
            let lost = best_possible - played_on(chosen).hundredths();
            assert!(lost < 50, "{fen} after {quiet_plies}: {chosen}");
        }
    }
}
