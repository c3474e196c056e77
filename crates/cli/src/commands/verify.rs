//! `board verify`.

use std::{
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use perft::{Case, Suite, SuiteError, Verification};
use serde_json::{Map, Value, json};

use super::perft::{MachineArgs, Meter};
use crate::{
    files::{self, TextArgs},
    output::{self, Status},
};

#[derive(Debug, clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// Suite files; - is stdin [default: the built-in suite]
    ///
    /// Each line has a game, a rule list or -, a FEN or start, and the counts at depth 1, 2, ...
    /// with commas between them. Tabs separate the four.
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Skip the counts above this, which may be written like 1e12
    #[arg(long, value_name = "N", default_value = "2e10", value_parser = leaves)]
    max_leaves: u128,

    #[command(flatten)]
    text: TextArgs,

    #[command(flatten)]
    machine: MachineArgs,

    /// The size of the hash table; 0 is none
    #[arg(long, value_name = "MIB", default_value_t = 256)]
    hash: usize,

    /// Print the suite with its counts, and check nothing
    #[arg(long)]
    export: bool,

    /// Print one JSON object for each case
    #[arg(long)]
    json: bool,
}

fn leaves(text: &str) -> Result<u128, &'static str> {
    let rounded = || text.parse().ok().filter(|&real: &f64| real >= 0.0).map(|real| real as u128);
    text.parse().ok().or_else(rounded).ok_or("write a number of leaves, like 1000000 or 1e12")
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    // Every file is read first, so that a slip in the last one does not waste a long run.
    let mut suites = Vec::new();
    for path in &args.files {
        suites.push((Some(path.as_path()), read(path, args.text)?));
    }
    if suites.is_empty() {
        suites.push((None, Suite::built_in()));
    }
    if args.export {
        suites.iter().try_for_each(|(_, suite)| export(suite, args.json))?;
        return Ok(Status::Success);
    }

    let perft = args.machine.perft().with_table_mib(args.hash);
    let (mut cases, mut failed, mut matched, mut skipped) = (0, 0, 0, 0);
    for (path, suite) in &suites {
        for case in suite.cases() {
            let meter = Meter::new();
            let verification =
                perft.verify(case, args.max_leaves, |depth, done| meter.show(depth, done));
            drop(meter);
            let verification = verification.with_context(|| case.name().to_owned())?;
            if args.json {
                output::json_line(&to_json(*path, case, &verification))?;
            } else {
                writeln!(io::stdout(), "{}", to_text(case, &verification))?;
            }
            cases += 1;
            failed += usize::from(verification.mismatch().is_some());
            matched += verification.matched();
            skipped += verification.skipped();
        }
    }
    ensure!(matched + failed > 0, "nothing was checked: every count is above --max-leaves");
    if !args.json {
        let counts = format!("counts: {matched} matched, {skipped} skipped");
        writeln!(io::stdout(), "cases: {failed} of {cases} failed; {counts}")?;
    }
    Ok(if failed == 0 { Status::Success } else { Status::Failed })
}

fn read(path: &Path, text: TextArgs) -> anyhow::Result<Suite> {
    let mut limited = text.input(path)?.take(Suite::MAX_BYTES as u64 + 1);
    let text = io::read_to_string(&mut limited);
    ensure!(limited.limit() > 0, "{}: {}", files::name(path), SuiteError::TooLong);
    text.with_context(|| files::cannot_read(path))?.parse().with_context(|| files::name(path))
}

fn export(suite: &Suite, as_json: bool) -> io::Result<()> {
    if !as_json {
        return write!(io::stdout(), "{suite}");
    }
    suite.cases().iter().try_for_each(|case| {
        let counts = case.counts().iter().map(|count| count.map(|count| count.to_string()));
        output::json_line(&json!({
            "case": case.name(),
            "game": case.game(),
            "rules": case.rules(),
            "fen": case.fen(),
            "counts": counts.collect::<Vec<_>>(),
            "source": case.source(),
            "mode": case.mode().to_string(),
        }))
    })
}

fn to_text(case: &Case, verification: &Verification) -> String {
    let name = case.name();
    match (verification.mismatch(), verification.matched(), verification.skipped()) {
        (Some(mismatch), ..) => format!("FAILED  {mismatch}"),
        (None, 0, _) => format!("skipped {name}: above --max-leaves"),
        (None, matched, 0) => format!("ok      {name}: {matched} matched"),
        (None, matched, skipped) => {
            format!("ok      {name}: {matched} matched, {skipped} above --max-leaves")
        }
    }
}

fn to_json(path: Option<&Path>, case: &Case, verification: &Verification) -> Value {
    let mismatch = verification.mismatch().map(|mismatch| {
        let divide =
            mismatch.divide.iter().map(|(mv, count)| (mv.clone(), count.to_string().into()));
        json!({
            "depth": mismatch.depth,
            "expected": mismatch.expected.to_string(),
            "found": mismatch.found.to_string(),
            "divide": divide.collect::<Map<_, _>>(),
        })
    });
    json!({
        "file": path.map(Path::to_string_lossy),
        "case": case.name(),
        "ok": mismatch.is_none(),
        "matched": verification.matched(),
        "skipped": verification.skipped(),
        "mismatch": mismatch,
    })
}
