//! `board endgames verify`.

use std::{
    io::{self, Write},
    path::Path,
};

use board_core::Verdict;
use board_endgame::{Census, DatabaseError};
use serde_json::json;

use super::{BAR_STEPS, bar_position};
use crate::{
    output::{self, Status},
    text::printable,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Check up to this many pieces [default: all that the folder covers]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..))]
    pieces: Option<u8>,

    /// For each number of pieces with more positions than this, check about so many at random
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    sample: Option<u64>,

    /// Chooses the sample
    #[arg(long, value_name = "N", default_value_t = 1, requires = "sample")]
    seed: u64,
}

pub fn run(args: &Args, dir: &Path, json: bool) -> anyhow::Result<Status> {
    let Err(error) = verify(args, dir, json) else { return Ok(Status::Success) };
    match error.downcast_ref() {
        Some(DatabaseError::Refused { .. } | DatabaseError::Inconsistent(_)) => {
            writeln!(io::stderr(), "failed: {}", printable(&error.to_string()))?;
            Ok(Status::Failed)
        }
        _ => Err(error),
    }
}

fn verify(args: &Args, dir: &Path, json: bool) -> anyhow::Result<()> {
    let databases = super::open(dir, args.pieces.map(usize::from))?;
    for pieces in 2..=databases.most_pieces() {
        let bar = output::progress_bar(BAR_STEPS).with_message(format!("{pieces} pieces"));
        let progress = |done| bar.set_position(bar_position(done));
        let stated = databases.census(pieces);
        let sample = args.sample.filter(|&size| stated.is_none_or(|all| all.positions() > size));
        let checked = match sample {
            Some(size) => databases.verify_sample(pieces, size, args.seed, progress),
            None => databases.verify(pieces, progress),
        };
        bar.finish_and_clear();
        let checked = checked?;
        let whole = stated.filter(|_| sample.is_some()).unwrap_or(checked);
        report(pieces, &whole, sample.map(|_| checked.positions()), json)?;
    }
    Ok(())
}

/// `sampled` has the positions that were checked, where that is not all.
fn report(pieces: usize, census: &Census, sampled: Option<u64>, json: bool) -> io::Result<()> {
    let verdicts = [Verdict::Win, Verdict::Draw, Verdict::Loss];
    let [wins, draws, losses] = verdicts.map(|verdict| census.count(verdict));
    let (positions, longest) = (census.positions(), census.longest_win());
    if json {
        return output::json_line(&json!({
            "pieces": pieces,
            "positions": positions,
            "sampled": sampled,
            "wins": wins,
            "draws": draws,
            "losses": losses,
            "longest_win": longest.map(|(plies, fen)| json!({ "plies": plies, "fen": fen })),
        }));
    }
    let mut out = io::stdout().lock();
    match sampled {
        Some(count) => {
            write!(out, "{pieces} pieces: a sample of {count} ok; {positions} positions, ")?
        }
        None => write!(out, "{pieces} pieces: {positions} positions ok, ")?,
    }
    write!(out, "{wins} won, {draws} drawn, {losses} lost")?;
    match longest {
        Some((plies, position)) => writeln!(out, "; longest win {plies} plies, {position}"),
        None => writeln!(out),
    }
}
