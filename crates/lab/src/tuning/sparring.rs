//! Pairs of games at a fixed count of nodes, which end as soon as their result is plain.

use std::{path::PathBuf, sync::Arc};

use anyhow::Context;
use board_core::{Game, Oracle, Side, Verdict};
use fastrand::Rng;
use search::{Engine, Evaluator, Limits, Selectivity};

use crate::lab_game::{LabGame, wander};

const TABLE_MIB: usize = 2;
/// A drawish game starts where a short search expects a result of about this size.
const SHARP: std::ops::Range<f32> = 0.25..0.7;
const OPENING_NODES: u64 = 3000;
const OPENING_PLIES: usize = 4;
/// A game is won once the expected result has been this high for so many plies...
const WON: f32 = 0.88;
const WON_PLIES: usize = 4;
/// ...and drawn once it has been this low for so many.
const DRAWN: f32 = 0.08;
const DRAWN_PLIES: usize = 8;
/// A game that is not drawish is not called drawn before this ply.
const EARLIEST_DRAW: usize = 56;
const LONGEST_GAME: usize = 240;

#[derive(Debug, clap::Args)]
pub struct SparringArgs {
    /// Nodes a move
    #[arg(long, default_value_t = 20_000)]
    pub nodes: u64,
    /// Rule options
    #[arg(long, value_name = "LIST", default_value = "")]
    rules: String,
    /// Endgame databases that end a game which reaches them. The players do not have them
    #[arg(long, value_name = "DIR")]
    endgames: Option<PathBuf>,
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

pub struct Duellist<P: LabGame> {
    pub engine: Engine<P>,
    pub limits: Limits,
}

impl<P: LabGame> Duellist<P> {
    pub fn new(
        evaluator: P::Evaluator,
        selectivity: Selectivity,
        nodes: u64,
    ) -> anyhow::Result<Self> {
        let mut engine = Engine::with_table_mib(evaluator, TABLE_MIB)?;
        engine.set_selectivity(selectivity);
        Ok(Duellist { engine, limits: Limits::nodes(nodes) })
    }
}

pub struct Sparring<P: LabGame> {
    start: Game<P>,
    oracle: Option<Arc<dyn Oracle<P>>>,
    scout: Engine<P>,
    rng: Rng,
}

impl<P: LabGame> Sparring<P> {
    pub fn new(args: &SparringArgs) -> anyhow::Result<Sparring<P>> {
        Ok(Sparring {
            start: P::new_game(None, &args.rules)?,
            oracle: args.endgames.as_deref().map(P::endgames).transpose()?,
            scout: Engine::with_table_mib(P::Evaluator::default(), TABLE_MIB)?,
            rng: Rng::with_seed(args.seed),
        })
    }

    /// What the engine plays these rules with.
    pub fn selectivity(&self) -> Selectivity {
        P::Evaluator::default().selectivity(self.start.position())
    }

    /// The first duellist's results in a new opening, as White and as Black.
    pub fn play_pair(
        &mut self,
        [first, second]: &mut [Duellist<P>; 2],
    ) -> anyhow::Result<[Verdict; 2]> {
        let opening = self.opening();
        let as_white = self.play(opening.clone(), [first, second])?;
        let as_black = -self.play(opening, [second, first])?;
        Ok([as_white, as_black])
    }

    fn opening(&mut self) -> Game<P> {
        let mut game = self.start.clone();
        if !P::IS_DRAWISH {
            wander(&mut game, OPENING_PLIES, &mut self.rng);
            return game;
        }
        loop {
            game = Game::new(P::training_start(&mut self.rng));
            let score = self.scout.search(&game, &Limits::nodes(OPENING_NODES)).score();
            if SHARP.contains(&P::expected_result(score).abs()) {
                return game;
            }
        }
    }

    /// The result for White.
    fn play(&self, mut game: Game<P>, mut seats: [&mut Duellist<P>; 2]) -> anyhow::Result<Verdict> {
        seats.iter_mut().for_each(|duellist| duellist.engine.clear());
        let mut values: Vec<f32> = Vec::new();
        while game.moves().len() < LONGEST_GAME {
            let position = *game.position();
            let is_white = position.side_to_move() == Side::White;
            if let Some(outcome) = game.outcome() {
                return Ok(outcome.verdict(Side::White));
            } else if let Some(exact) = self.oracle.as_ref().and_then(|it| it.probe(&position)) {
                return Ok(if is_white { exact.verdict() } else { -exact.verdict() });
            } else if let [only] = *position.legal_moves() {
                game.play(only)?;
                continue;
            }
            let Duellist { engine, limits } = &mut *seats[position.side_to_move() as usize];
            let report = engine.search(&game, limits);
            let value = P::expected_result(report.score());
            values.push(if is_white { value } else { -value });
            if let Some(verdict) =
                adjudicate(&values, P::IS_DRAWISH || values.len() >= EARLIEST_DRAW)
            {
                return Ok(verdict);
            }
            game.play(report.best().context("an unfinished game has a move")?)?;
        }
        Ok(Verdict::Draw)
    }
}

/// The result for White on which the players' latest `values` agree.
fn adjudicate(values: &[f32], may_draw: bool) -> Option<Verdict> {
    let has_lasted = |plies: usize, test: fn(f32) -> bool| {
        values.len() >= plies && values.iter().rev().take(plies).copied().all(test)
    };
    if has_lasted(WON_PLIES, |value| value > WON) {
        Some(Verdict::Win)
    } else if has_lasted(WON_PLIES, |value| value < -WON) {
        Some(Verdict::Loss)
    } else {
        (may_draw && has_lasted(DRAWN_PLIES, |value| value.abs() < DRAWN)).then_some(Verdict::Draw)
    }
}
