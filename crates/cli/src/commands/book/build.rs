//! `board book build`.

use std::{
    collections::HashSet,
    io::{self, Write},
    num::NonZeroU64,
    path::{Path, PathBuf},
    sync::mpsc,
    time::{Duration, Instant},
};

use anyhow::ensure;
use board_play::{
    TableGame,
    board_book::{Book, BookFile, Builder, Shard, Stop},
};
use serde_json::json;

use crate::{
    args::{GameName, PositionArgs},
    interrupt, output,
    text::{counted, printable_path},
};

/// About the most work that a crash can cost...
const SAVE_INTERVAL: Duration = Duration::from_secs(10);
/// ...but a large book works this many times as long as it takes to save.
const WORK_PER_SAVE: u32 = 30;

#[derive(Debug, clap::Args)]
pub struct Args {
    pub game: GameName,

    /// The book, which grows on from what it holds
    #[arg(long, value_name = "FILE")]
    file: PathBuf,

    /// The size to grow to
    #[arg(long, value_name = "N", default_value_t = 1000)]
    positions: usize,

    /// The size of each search; a position takes about two [default: 100000]
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,

    /// The hundredths that a move may give up for each ply that its line is cut short by: less
    /// makes the book deep, and more makes it wide [default: 5]
    #[arg(long, value_name = "N")]
    drop_out: Option<u16>,

    /// Threads to search on, at most 1024 [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,

    /// Grow only the Kth of N parts, into FILE.K-of-N, for `board book merge`
    #[arg(long, value_name = "K/N", conflicts_with_all = ["fen", "moves", "rules"])]
    job: Option<Shard>,

    #[command(flatten)]
    start: PositionArgs,
}

pub fn run<P: TableGame>(args: &Args, json: bool) -> anyhow::Result<()> {
    let builder = Builder::<P>::default().with_threads(args.threads.unwrap_or(0));
    let builder = args.nodes.into_iter().fold(builder, Builder::with_nodes);
    let builder = args.drop_out.into_iter().fold(builder, Builder::with_drop_out);
    let Some(shard) = args.job else {
        let file = BookFile::lock(&args.file)?;
        let book = file.open_or_new()?;
        let starts = starts(&args.start, &book)?;
        return grow(&builder, file, book, &starts, args.positions, json);
    };

    let base = Book::open(&args.file)?;
    let mut path = args.file.clone().into_os_string();
    path.push(format!(".{}", shard.to_string().replace('/', "-of-")));
    let file = BookFile::lock(path)?;
    let mut book = file.open_or_new()?;
    book.merge(&base);
    grow(&builder.with_shard(shard, base), file, book, &[], args.positions, json)
}

/// The position that the flags name. Without any, a new book starts from the game's usual start
/// and along each of its ballots, and an old one keeps to the starts that it has.
fn starts<P: TableGame>(flags: &PositionArgs, book: &Book<P>) -> anyhow::Result<Vec<P>> {
    let game = flags.game::<P>()?;
    ensure!(game.position().outcome().is_none(), "the game is over, so it needs no book");
    let mut starts = vec![*game.position()];
    if flags.fen.is_some() || flags.moves.is_some() || flags.rules.is_some() {
        return Ok(starts);
    }
    if !book.is_empty() {
        return Ok(Vec::new());
    }
    for ballot in P::openings().into_iter().flat_map(|openings| openings.ballots()) {
        let mut line = game.clone();
        line.play_all(ballot.moves())?;
        starts.extend(line.positions());
    }
    let mut seen = HashSet::new();
    starts.retain(|&start| seen.insert(start));
    Ok(starts)
}

fn grow<P: TableGame>(
    builder: &Builder<P>,
    file: BookFile<P>,
    mut book: Book<P>,
    starts: &[P],
    positions: usize,
    json: bool,
) -> anyhow::Result<()> {
    let (stop, (saving, saved)) = (&Stop::new(), mpsc::channel::<()>());
    let stop_and_wait = move || {
        stop.stop();
        let _ = saved.recv();
    };
    interrupt::with_last_act(stop_and_wait, move || {
        let _saving = saving;
        let bar = output::progress_bar(builder.goal(positions) as u64).with_message("Searching");
        bar.set_position(book.len() as u64);
        bar.reset_eta();
        let (mut next_save, mut failed_save) = (Instant::now() + SAVE_INTERVAL, Ok(()));
        let grown = builder.grow(&mut book, starts, positions, stop, |book| {
            bar.set_position(book.len() as u64);
            let now = Instant::now();
            if now >= next_save {
                failed_save = file.save(book).inspect_err(|_| stop.stop());
                next_save = now + SAVE_INTERVAL.max(WORK_PER_SAVE * now.elapsed());
            }
        });
        bar.finish_and_clear();
        if grown.is_ok() || !book.is_empty() {
            file.save(&book)?;
        }
        // A signal ends the process as soon as this returns, so the lock goes first.
        let path = file.path().to_owned();
        drop(file);
        grown.and(failed_save)?;
        Ok(report(&book, &path, json)?)
    })
}

pub fn report<P: TableGame>(book: &Book<P>, path: &Path, json: bool) -> io::Result<()> {
    let unsearched = book.unsearched();
    if json {
        let file = path.to_string_lossy();
        return output::json_line(
            &json!({ "file": file, "positions": book.len(), "unsearched": unsearched }),
        );
    }
    let positions = counted(book.len(), "position", "positions");
    let rest = match unsearched {
        0 => String::new(),
        _ => format!(", {unsearched} of them still to be searched"),
    };
    writeln!(io::stdout(), "{} has {positions}{rest}.", printable_path(path))
}
