//! Matches between two Hub engines.

mod command_line;
mod openings;
mod player;
mod referee;
mod statistics;
mod tally;

use std::{
    io::{self, IsTerminal, Write},
    path::PathBuf,
    sync::{
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
    thread,
};

use anyhow::{Context, ensure};
use board_core::{Game, Side};
use board_hub::HubGame;
use fastrand::Rng;

use crate::lab_game::LabGame;
use player::{Entrant, Player};
use referee::{Ending, Record, TimeControl};
pub use statistics::Pairs;
use statistics::{SPRT_BOUND, Sprt};
use tally::Tally;

const GENERATED_OPENINGS: u32 = 100;

#[derive(Debug, clap::Args)]
pub struct MatchArgs {
    /// The command line of the engine whose result is reported
    first: String,
    /// The command line of its opponent
    second: String,
    /// A Hub parameter of the first engine
    #[arg(long, value_name = "NAME=VALUE", value_parser = parameter)]
    first_param: Vec<(String, String)>,
    /// A Hub parameter of the second engine
    #[arg(long, value_name = "NAME=VALUE", value_parser = parameter)]
    second_param: Vec<(String, String)>,

    /// The referee's rule options; give the engines the same
    #[arg(long, value_name = "LIST", default_value = "")]
    rules: String,
    /// A PDN file, a FEN on each line, or a table with a fen column [default: random openings]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The length of a random opening
    #[arg(long, value_name = "N", default_value_t = 4, conflicts_with = "openings")]
    random_plies: u8,
    /// Openings to play, each with both colours [default: all in the file, or 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pairs: Option<u32>,
    /// Chooses and orders the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,

    #[command(flatten)]
    control: TimeControl,
    /// Stop once it is clear whether the first engine is LOW or HIGH Elo stronger
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// A game that is this long counts as unfinished, and drawn
    #[arg(long, value_name = "N", default_value_t = 1000)]
    max_plies: usize,
    /// Games at a time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: u16,
}

fn parameter(text: &str) -> anyhow::Result<(String, String)> {
    let (name, value) = text.split_once('=').context("write NAME=VALUE")?;
    Ok((name.into(), value.into()))
}

pub fn run<P: LabGame>(args: &MatchArgs) -> anyhow::Result<()> {
    let openings = choose_openings::<P>(args)?;
    let (next_opening, mut tally) = (AtomicUsize::new(0), Tally::default());
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for _ in 0..args.jobs {
            let (sender, openings, next_opening) = (sender.clone(), &openings, &next_opening);
            scope.spawn(move || {
                let mut pairing = Pairing { args, players: None };
                while let Some(opening) = openings.get(next_opening.fetch_add(1, Relaxed))
                    && sender.send(pairing.play_pair(opening)).is_ok()
                {}
            });
        }
        drop(sender);
        for records in results {
            let records = records?;
            records.iter().for_each(report_irregular);
            tally.add(&records);
            if io::stderr().is_terminal() {
                eprint!("{}\x1b[K\r", tally.standing());
            }
            if args.sprt.is_some_and(|sprt| sprt.verdict(&tally.pairs).is_some()) {
                break;
            }
        }
        anyhow::Ok(())
    })?;

    let mut out = io::stdout().lock();
    writeln!(out, "{tally}")?;
    if let Some(sprt @ Sprt { low, high }) = args.sprt {
        let verdict = sprt.verdict(&tally.pairs);
        let verdict = verdict.map_or("undecided", |gain| if gain { "passed" } else { "failed" });
        let ratio = sprt.ratio(&tally.pairs);
        writeln!(
            out,
            "SPRT {low} against {high} Elo: {verdict}, LLR {ratio:.2} (±{SPRT_BOUND:.2})"
        )?;
    }
    Ok(())
}

fn choose_openings<P: LabGame>(args: &MatchArgs) -> anyhow::Result<Vec<Game<P>>> {
    let (start, mut rng) = (P::new_game(None, &args.rules)?, Rng::with_seed(args.seed));
    let Some(path) = &args.openings else {
        let count = args.pairs.unwrap_or(GENERATED_OPENINGS) as usize;
        return Ok(openings::generate(&start, args.random_plies.into(), count, &mut rng));
    };
    let mut openings = openings::read::<P>(path, &args.rules)?;
    for (opening, number) in openings.iter().zip(1..) {
        // The protocol carries neither rules nor counters.
        let sent = start.start().read_hub(&opening.start().to_hub()).ok();
        ensure!(
            P::rule_list(opening) == P::rule_list(&start)
                && sent.as_ref() == Some(opening.start())
                && opening.quiet_plies() as usize <= opening.moves().len(),
            "opening {number} has other rules than --rules, or starts with a counter running"
        );
    }
    rng.shuffle(&mut openings);
    let count = args.pairs.map_or(openings.len(), |pairs| pairs as usize);
    ensure!(
        count <= openings.len() || args.control.is_timed(),
        "there are {} openings, and with --nodes more pairs would repeat the same games",
        openings.len()
    );
    Ok(openings.into_iter().cycle().take(count).collect())
}

fn report_irregular<P: HubGame>(record: &Record<P>) {
    let position = record.game.position();
    match &record.ending {
        Ending::Forfeit(side, fault) => eprintln!("{side} {fault} in {position}"),
        Ending::Unfinished => eprintln!("A game is unfinished in {position}"),
        Ending::Played(_) => {}
    }
}

/// Two engines that play one game at a time.
struct Pairing<'a> {
    args: &'a MatchArgs,
    players: Option<[Player; 2]>,
}

impl Pairing<'_> {
    fn play_pair<P: HubGame>(&mut self, opening: &Game<P>) -> anyhow::Result<[Record<P>; 2]> {
        Ok([self.play(opening, Side::White)?, self.play(opening, Side::Black)?])
    }

    fn play<P: HubGame>(&mut self, opening: &Game<P>, first: Side) -> anyhow::Result<Record<P>> {
        let args = self.args;
        let mut players = match self.players.take() {
            Some(players) => players,
            None => [
                Player::start(Entrant { command: &args.first, parameters: &args.first_param })?,
                Player::start(Entrant { command: &args.second, parameters: &args.second_param })?,
            ],
        };
        let mut seats = players.each_mut();
        seats.rotate_left(first as usize);
        let record = referee::play(opening, seats, &args.control, args.max_plies);
        // After a forfeit an engine may be dead or still thinking, so both start afresh.
        self.players = (!matches!(record.ending, Ending::Forfeit(..))).then_some(players);
        Ok(record)
    }
}
