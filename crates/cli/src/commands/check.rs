//! `board check`.

mod program;

use board_core::for_game;

use std::{
    ffi::OsString,
    io::{self, Write},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish};
use perft::{Agreement, Check, Checkable, Fault, Perft};
use serde_json::{Value, json};

use crate::{
    args::{GameName, PositionArgs},
    output::{self, Status},
    text::counted,
};
use program::Program;

const DEFAULT_TIME: Duration = Duration::from_secs(20);
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

/// A short `--seconds` shortens the timeout too, but to no less than a slow program needs to start.
const LEAST_DEFAULT_TIMEOUT: Duration = Duration::from_secs(4);

#[derive(Debug, clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    game: GameName,

    #[command(flatten)]
    position: PositionArgs,

    /// Count the first position to this depth, and no other deeper [default: keep the trees small]
    #[arg(long, value_name = "N", value_parser = depth)]
    depth: Option<u32>,

    /// Go on with random positions for this long [default: 80 positions, within 20 seconds]
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<Duration>,

    /// How long to wait for one answer [default: 10, or as little as 4 with a short --seconds]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,

    /// Chooses the random positions
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// The program to check, and its own arguments
    ///
    /// It is called as PROGRAM [ARG...] DEPTH FEN MOVES, where MOVES is one argument, often empty.
    /// It plays them from the FEN, and prints "move count" for each legal move, then a blank line
    /// and the total. It is not told --rules: give it those among its own arguments.
    ///
    /// With --fen or --moves, that position is checked in place of the suite and the random ones.
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
}

fn depth(text: &str) -> Result<u32, String> {
    let depth = text.parse().ok().filter(|depth| (1..=Perft::MAX_DEPTH).contains(depth));
    depth.ok_or_else(|| format!("a depth is a whole number from 1 to {}", Perft::MAX_DEPTH))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("write a number of seconds above 0, like 30 or 0.5")
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    for_game!(args.game.into(), P => run_game::<P>(args))
}

fn settings<P: Checkable>(args: &Args) -> anyhow::Result<Check<P>> {
    let position = *args.position.game::<P>()?.position();
    let check = match (&args.position.fen, &args.position.moves, args.seconds) {
        (None, None, None) => Check::new(position),
        (None, None, Some(_)) => Check::new(position).with_random_positions(usize::MAX),
        _ => Check::only(position),
    };
    let check = check.with_seed(args.seed).with_time(args.seconds.unwrap_or(DEFAULT_TIME));
    Ok(match args.depth {
        Some(depth) => check.with_depth(depth),
        None => check,
    })
}

fn run_game<P: Checkable>(args: &Args) -> anyhow::Result<Status> {
    let check = settings::<P>(args)?;
    let patience =
        args.seconds.unwrap_or(DEFAULT_TIME).clamp(LEAST_DEFAULT_TIMEOUT, DEFAULT_TIMEOUT);
    let mut program = Program::new(&args.program, args.timeout.unwrap_or(patience))?;

    let start = Instant::now();
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    let checked = check.try_run(|depth, fen, moves| {
        spinner.inc(1);
        spinner.set_message(format!("question {}, at depth {depth}", spinner.position()));
        program.ask(depth, fen, moves)
    });
    drop(spinner);
    program.ensure_started()?;
    let seconds = start.elapsed().as_secs_f64();

    match (&checked, args.json) {
        (Ok(agreement), true) => output::json_line(&agreement_object(agreement, seconds))?,
        (Ok(agreement), false) => write_agreement(agreement, seconds)?,
        (Err(fault), true) => output::json_line(&fault_object(fault, &program))?,
        (Err(fault), false) => {
            writeln!(io::stdout(), "{fault}\n\nTo see it again: {}", program.repeating(fault))?;
        }
    }
    Ok(if checked.is_ok() { Status::Success } else { Status::Failed })
}

fn write_agreement(agreement: &Agreement, seconds: f64) -> io::Result<()> {
    let &Agreement { positions, leaves, depth, .. } = agreement;
    let mut out = io::stdout().lock();
    let positions = counted(positions, "position", "positions");
    let noun = if leaves == 1 { "leaf" } else { "leaves" };
    writeln!(out, "No fault in {positions}: {leaves} {noun}, to depth {depth} ({seconds:.1} s).")?;
    if agreement.merges {
        writeln!(
            out,
            "The program merges captures that lead to one position, as perft --merge does."
        )?;
    }
    if !agreement.is_complete {
        writeln!(
            out,
            "The time ran out before the check was complete: give it more with --seconds."
        )?;
    }
    Ok(())
}

fn agreement_object(agreement: &Agreement, seconds: f64) -> Value {
    json!({
        "ok": true,
        "complete": agreement.is_complete,
        "positions": agreement.positions,
        "leaves": agreement.leaves.to_string(),
        "depth": agreement.depth,
        "merges": agreement.merges,
        "seconds": seconds,
    })
}

fn fault_object(fault: &Fault, program: &Program) -> Value {
    json!({
        "ok": false,
        "explanation": fault.explanation,
        "fen": fault.fen,
        "moves": fault.moves,
        "depth": fault.depth,
        "missing": fault.missing,
        "extra": fault.extra,
        "misplayed": fault.misplayed,
        "command": program.repeating(fault),
    })
}
