//! Whether the engine wins the endings that its databases call won.

use std::{
    io::{self, Write},
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use anyhow::Context;
use board_core::{Checkers, DrawRules, Game, Oracle, Position, Side, Verdict};
use board_endgame::Databases;
use fastrand::Rng;
use search::{Engine, Limits};

use super::{find, open_covering};

#[derive(Debug, clap::Args)]
pub struct ConvertArgs {
    /// The winner's databases
    #[arg(long, value_name = "DIR")]
    endgames: PathBuf,
    /// The loser's, with distances for as many pieces as can be [default: the same]
    #[arg(long, value_name = "DIR")]
    defence: Option<PathBuf>,
    /// The pieces on the board, split as evenly as they go
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=8))]
    pieces: u8,
    /// Won positions to play out
    #[arg(long, value_name = "N", default_value_t = 100)]
    positions: u32,
    /// Milliseconds a move
    #[arg(long, value_name = "MS", default_value_t = 100)]
    move_time: u64,
    /// A game that is this long is not converted
    #[arg(long, value_name = "N", default_value_t = 400)]
    max_plies: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

struct Contest<'a> {
    args: &'a ConvertArgs,
    /// The winner's, and the loser's.
    engines: [Engine<Checkers>; 2],
    defence: Arc<Databases>,
    /// The moves after which a won position was no longer won.
    slips: u32,
}

pub fn run(args: &ConvertArgs) -> anyhow::Result<()> {
    let attack = Arc::new(open_covering(&args.endgames, args.pieces)?);
    let defence = args.defence.as_ref().unwrap_or(&args.endgames);
    let defence = Arc::new(open_covering(defence, args.pieces)?);
    let engines = [&attack, &defence].map(|databases| {
        let mut engine = Engine::<Checkers>::default();
        engine.set_oracle(Some(databases.clone()));
        engine
    });
    let mut contest = Contest { args, engines, defence, slips: 0 };
    let mut rng = Rng::with_seed(args.seed);
    let mut lengths = Vec::new();
    let mut won_under_rules = 0;
    for _ in 0..args.positions {
        let start = won_position(&attack, args.pieces.into(), &mut rng)?;
        let free = contest.play(Game::new(start).with_draw_rules(DrawRules::NONE))?;
        if is_converted(&free) {
            lengths.push(free.moves().len());
        } else {
            eprintln!("{start} is not converted: {}", free.position());
        }
        // A game that the draw rules never touch need not be played again under them.
        let stands = is_converted(&free) && !meets_a_draw_rule(&free)?;
        won_under_rules += u32::from(stands || is_converted(&contest.play(Game::new(start))?));
    }
    lengths.sort_unstable();
    writeln!(
        io::stdout(),
        "{} positions: {} won with the draw rules off, {won_under_rules} with them on, {} slips; \
         median {} plies, longest {}",
        args.positions,
        lengths.len(),
        contest.slips,
        lengths.get(lengths.len() / 2).unwrap_or(&0),
        lengths.last().unwrap_or(&0),
    )?;
    Ok(())
}

/// A random position that is won for Black to move, with no capture for either side.
fn won_position(databases: &Databases, pieces: usize, rng: &mut Rng) -> anyhow::Result<Checkers> {
    let is_wanted = |position: &Checkers| {
        Side::BOTH.into_iter().all(|side| position.capturers(side).is_empty())
            && databases.probe(position).is_some_and(|exact| exact.verdict() == Verdict::Win)
    };
    find(pieces, rng, |position| Some(position).filter(is_wanted))
}

fn is_converted(game: &Game<Checkers>) -> bool {
    game.outcome().is_some_and(|outcome| outcome.winner() == Some(Side::Black))
}

fn meets_a_draw_rule(game: &Game<Checkers>) -> anyhow::Result<bool> {
    let mut replay = Game::new(*game.start());
    for &mv in game.moves() {
        replay.play(mv)?;
        if replay.draw_claim().is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

impl Contest<'_> {
    /// The loser holds out longest where it has distances, and searches where it has none.
    fn play(&mut self, mut game: Game<Checkers>) -> anyhow::Result<Game<Checkers>> {
        let limits = Limits::move_time(Duration::from_millis(self.args.move_time));
        let limits = limits.with_only_move_at_once(true);
        self.engines.iter_mut().for_each(Engine::clear);
        while game.outcome().is_none() && game.moves().len() < self.args.max_plies {
            let position = *game.position();
            let defends = position.side_to_move() == Side::White;
            let exact =
                self.defence.try_probe(&position)?.context("the defence lacks a position")?;
            if defends && exact.verdict() != Verdict::Loss {
                self.slips += 1;
                break;
            }
            let without_draws = Game::new(position).with_draw_rules(DrawRules::NONE);
            let mv = match exact.plies() {
                Some(_) if defends => self.defence.best_move(&without_draws),
                _ => self.engines[usize::from(defends)].search(&game, &limits).best(),
            };
            game.play(mv.context("an unfinished game has a move")?)?;
        }
        Ok(game)
    }
}
