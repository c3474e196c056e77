//! `board endgames build`.

use std::{
    io::{self, Write},
    path::Path,
    time::Instant,
};

use anyhow::anyhow;
use board_endgame::{BuildProgress, Builder, DatabaseError, Job, Plan};
use serde_json::json;

use super::{BAR_STEPS, bar_position};
use crate::{
    output::{self, Status},
    text::{printable, printable_path},
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The most pieces on the board, from 2 to 8
    #[arg(long, value_name = "N")]
    pieces: usize,

    /// Leave out the positions in which a side has more pieces than this
    #[arg(long, value_name = "N")]
    per_side: Option<usize>,

    /// Keep the distance to the end for up to this many pieces, at most 6 [default: 5]
    #[arg(long, value_name = "N")]
    distances: Option<usize>,

    /// Threads to solve on [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,

    /// Refuse a build that needs more memory than this [default: 8192]
    #[arg(long, value_name = "MIB")]
    memory: Option<usize>,

    /// Say what the build needs, and stop
    #[arg(long)]
    dry_run: bool,

    /// List the build's jobs with the files that each needs, and stop
    #[arg(long, conflicts_with_all = ["job", "dry_run"])]
    list_jobs: bool,

    /// Run just this one of the jobs
    #[arg(long, value_name = "NAME")]
    job: Option<String>,
}

pub fn run(args: &Args, dir: &Path, json: bool) -> anyhow::Result<Status> {
    let builder = Builder::new(args.pieces);
    let builder = args.per_side.map_or(builder, |pieces| builder.with_per_side(pieces));
    let builder = args.distances.map_or(builder, |pieces| builder.with_distances(pieces));
    let builder = args.threads.map_or(builder, |threads| builder.with_threads(threads));
    let builder = args.memory.map_or(builder, |mib| builder.with_memory_mib(mib));
    if args.list_jobs {
        builder.jobs(dir)?.iter().try_for_each(|job| list(job, json))?;
        return Ok(Status::Success);
    }
    let plan = match &args.job {
        Some(name) => builder.plan_job(dir, name)?,
        None => builder.plan(dir)?,
    };
    announce(&plan, dir, json)?;
    if args.dry_run {
        return Ok(Status::Success);
    }

    let (started, bar) = (Instant::now(), output::progress_bar(BAR_STEPS));
    let built = plan.run(|progress| match progress {
        BuildProgress::Working { slice, done } => {
            bar.set_message(slice.to_owned());
            bar.set_position(bar_position(done));
        }
        BuildProgress::Waiting => {
            // The build can do without this notice.
            let _ = writeln!(io::stderr(), "waiting for another build in {}", printable_path(dir));
        }
        _ => {}
    });
    bar.finish_and_clear();
    built.map_err(|error| match error {
        DatabaseError::MemoryLimit { .. } => {
            anyhow!("{error}; --memory allows more, up to what is free")
        }
        _ => error.into(),
    })?;

    let (pieces, seconds) = (args.pieces, started.elapsed().as_secs_f64());
    if json {
        output::json_line(&json!({ "pieces": pieces, "seconds": seconds }))?;
    } else if let Some(name) = &args.job {
        writeln!(io::stdout(), "{name} is ready, after {seconds:.1} s.")?;
    } else {
        writeln!(io::stdout(), "Up to {pieces} pieces are ready, after {seconds:.1} s.")?;
    }
    Ok(Status::Success)
}

fn list(job: &Job, json: bool) -> io::Result<()> {
    if json {
        let inputs: Vec<_> = job.inputs().iter().map(|path| path.to_string_lossy()).collect();
        return output::json_line(&json!({
            "job": job.name(),
            "output": job.output().to_string_lossy(),
            "inputs": inputs,
            "memory_bytes": job.memory().get(),
        }));
    }
    let needs = job.inputs().iter().filter_map(|path| path.file_stem()?.to_str());
    let needs: String = needs.flat_map(|name| [" ", name]).collect();
    writeln!(io::stdout(), "{}:{needs}", job.name())
}

fn announce(plan: &Plan, dir: &Path, json: bool) -> io::Result<()> {
    for repair in plan.repairs() {
        writeln!(io::stderr(), "warning: {}", printable(&repair.to_string()))?;
    }
    let to_build = plan.slices_to_build();
    let kept = plan.slices_kept();
    let disk = plan.disk();
    let memory = plan.memory();
    let folder = printable_path(dir);
    if json {
        output::json_line(&json!({
            "dir": dir.to_string_lossy(),
            "slices_to_build": to_build,
            "slices_kept": kept,
            "disk_bytes": disk.get(),
            "memory_bytes": memory.get(),
        }))
    } else if to_build == 0 {
        writeln!(io::stdout(), "{folder} has all {kept} slices.")
    } else {
        writeln!(
            io::stdout(),
            "Slices in {folder}: {kept} finished, {to_build} to build.\n\
             The build needs about {disk} of disk and {memory} of memory."
        )
    }
}
