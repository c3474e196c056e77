//! `board perft`.

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    thread,
    time::Instant,
};

use board_core::{Board, for_game};
use indicatif::{ProgressBar, ProgressFinish};
use perft::{Backend, MoveKinds, Perft, PlyStats, Progress, Shard};
use serde_json::{Map, Value, json};

use crate::{
    args::{GameName, PositionArgs},
    output::{self, Status},
};

#[derive(Debug, clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    game: GameName,

    /// The number of plies, from 0 to 128
    #[arg(value_parser = depth)]
    depth: u32,

    #[command(flatten)]
    position: PositionArgs,

    #[command(flatten)]
    machine: MachineArgs,

    /// The size of the hash table; 0 is none
    #[arg(long, value_name = "MIB", default_value_t = 0)]
    hash: usize,

    /// Also count below each first move
    #[arg(long)]
    divide: bool,

    /// Count moves that lead to the same position as one
    #[arg(long)]
    merge: bool,

    /// Count the different positions at each ply
    #[arg(long, conflicts_with_all = ["divide", "shard"])]
    distinct: bool,

    /// Also count the kinds of move and the ended games at each ply, which visits every leaf
    #[arg(long, conflicts_with_all = ["distinct", "shard"])]
    stats: bool,

    /// The most memory for --distinct [default: all that is free]
    #[arg(long, value_name = "MIB", requires = "distinct")]
    memory: Option<usize>,

    /// Count part I of N, from 1/N to N/N; the parts sum to the whole
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// The flags that say what to count on, which `verify` and `playouts` have too.
#[derive(Debug, clap::Args)]
pub struct MachineArgs {
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,

    /// auto, scalar, avx2, avx512 or neon
    #[arg(long, default_value_t)]
    pub backend: Backend,
}

impl MachineArgs {
    pub fn threads(&self) -> usize {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.threads.unwrap_or(cores.min(Perft::MAX_THREADS))
    }

    pub fn perft(&self) -> Perft {
        Perft::new().with_threads(self.threads()).with_backend(self.backend)
    }
}

/// A progress bar that follows a count.
pub struct Meter(ProgressBar);

impl Meter {
    pub fn new() -> Meter {
        Meter(output::progress_bar(1).with_finish(ProgressFinish::AndClear))
    }

    pub fn show(&self, depth: u32, progress: Progress) {
        if progress.done() == 1 {
            self.0.reset();
            self.0.set_length(progress.total() as u64);
            self.0.set_message(format!("depth {depth}"));
        }
        self.0.set_position(progress.done() as u64);
    }
}

fn depth(text: &str) -> Result<u32, String> {
    text.parse().map_err(|_| format!("a depth is a whole number from 0 to {}", Perft::MAX_DEPTH))
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    for_game!(args.game.into(), P => run_game::<P>(args))?;
    Ok(Status::Success)
}

fn run_game<P: Board + MoveKinds>(args: &Args) -> anyhow::Result<()> {
    let position = *args.position.game::<P>()?.position();
    let perft = args.machine.perft().with_table_mib(args.hash).with_merge(args.merge);
    let perft = perft.with_shard(args.shard.unwrap_or(Shard::WHOLE));
    let perft = match args.memory {
        Some(mib) => perft.with_distinct_mib(mib),
        None => perft,
    };
    if args.distinct { distinct(args, perft, &position) } else { count(args, perft, &position) }
}

fn count<P: Board + MoveKinds>(args: &Args, perft: Perft, position: &P) -> anyhow::Result<()> {
    let (meter, start, depth) = (Meter::new(), Instant::now(), args.depth);
    let stats = args.stats.then(|| perft.stats(position, depth, |done| meter.show(depth, done)));
    let stats = stats.transpose()?;
    let count = perft.count_with_progress(position, depth, |done| meter.show(depth, done))?;
    let (leaves, backend, seconds) =
        (count.leaves(), count.backend(), start.elapsed().as_secs_f64());
    drop(meter);
    let mut divide = if args.divide { count.divide().to_vec() } else { Vec::new() };
    divide.sort_by_key(|&(mv, _)| P::action(mv));

    if args.json {
        let mut object = summary(args, position, leaves, backend, seconds);
        if args.divide {
            let entries =
                divide.iter().map(|(mv, leaves)| (mv.to_string(), leaves.to_string().into()));
            object["divide"] = entries.collect::<Map<_, _>>().into();
        }
        if let Some(stats) = &stats {
            object["stats"] = stats.iter().zip(1..).map(stats_object).collect();
        }
        if let Some(shard) = args.shard {
            object["shard"] = shard.to_string().into();
        }
        return Ok(output::json_line(&object)?);
    }
    let mut out = io::stdout().lock();
    write_stats(&mut out, &stats.unwrap_or_default())?;
    for (mv, leaves) in divide {
        writeln!(out, "{mv} {leaves}")?;
    }
    let noun = if leaves == 1 { "leaf" } else { "leaves" };
    let shard = args.shard.map(|shard| format!(" in shard {shard}")).unwrap_or_default();
    Ok(writeln!(out, "{leaves} {noun} at depth {depth}{shard} ({seconds:.3} s, {backend})")?)
}

fn columns(stats: &PlyStats) -> impl Iterator<Item = (&'static str, u64)> {
    [("leaves", stats.leaves())].into_iter().chain(stats.kinds()).chain([("ended", stats.ended())])
}

fn stats_object((stats, ply): (&PlyStats, u32)) -> Value {
    let mut object = json!({ "ply": ply });
    for (name, count) in columns(stats) {
        object[name.replace(' ', "_")] = count.to_string().into();
    }
    object
}

fn write_stats(out: &mut impl Write, plies: &[PlyStats]) -> io::Result<()> {
    let Some(widest) = plies.iter().max_by_key(|stats| stats.leaves()) else { return Ok(()) };
    let width = |name: &str| name.len().max(widest.leaves().to_string().len());
    let header = columns(widest).map(|(name, _)| format!("  {name:>0$}", width(name)));
    writeln!(out, "ply{}", header.collect::<String>())?;
    for (stats, ply) in plies.iter().zip(1..) {
        let cells = columns(stats).map(|(name, count)| format!("  {count:>0$}", width(name)));
        writeln!(out, "{ply:>3}{}", cells.collect::<String>())?;
    }
    Ok(())
}

fn distinct<P: Board>(args: &Args, perft: Perft, position: &P) -> anyhow::Result<()> {
    let (meter, start) = (Meter::new(), Instant::now());
    let distinct = perft.distinct(position, args.depth, |ply, done| meter.show(ply, done))?;
    let (seconds, mib) = (start.elapsed().as_secs_f64(), distinct.needed_mib());
    drop(meter);
    let (last, by_ply) = (distinct.by_ply()[args.depth as usize], &distinct.by_ply()[1..]);

    if args.json {
        let mut object = summary(args, position, last.into(), Backend::Scalar, seconds);
        object["distinct"] = by_ply.iter().map(ToString::to_string).collect();
        object["memory_mib"] = mib.into();
        return Ok(output::json_line(&object)?);
    }
    let mut out = io::stdout().lock();
    for (positions, ply) in by_ply.iter().zip(1..) {
        writeln!(out, "ply {ply}: {positions}")?;
    }
    let (noun, depth) = (if last == 1 { "position" } else { "positions" }, args.depth);
    Ok(writeln!(out, "{last} distinct {noun} at depth {depth} ({seconds:.3} s, up to {mib} MiB)")?)
}

fn summary(args: &Args, at: &impl Board, leaves: u128, backend: Backend, seconds: f64) -> Value {
    json!({
        "fen": at.to_string(),
        "depth": args.depth,
        "leaves": leaves.to_string(),
        "backend": backend.to_string(),
        "seconds": seconds,
    })
}
