//! `board book build`.

use std::{
    collections::HashSet,
    io::{self, Write},
    num::NonZeroU64,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::ensure;
use board_play::{
    TableGame,
    board_book::{Book, BookError, Builder, Shard, Stop},
};
use serde_json::json;

use crate::{
    args::{GameName, PositionArgs},
    output,
    text::{counted, printable_path},
};

/// The most work that killing a build can cost, beyond the round that is under way.
const SAVE_INTERVAL: Duration = Duration::from_secs(10);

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

    /// Threads to search on [default: one for each core]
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
    let Some(job) = args.job else {
        let book = open_or_new(&args.file)?;
        let starts = starts(&args.start, &book)?;
        return grow(&builder, book, &starts, args.positions, &args.file, json);
    };

    let base = Book::open(&args.file)?;
    let mut path = args.file.clone().into_os_string();
    path.push(format!(".{}", job.to_string().replace('/', "-of-")));
    let mut book = open_or_new(path.as_ref())?;
    book.merge(&base);
    grow(&builder.with_shard(job, base), book, &[], args.positions, path.as_ref(), json)
}

/// Any other fault is an error, so that a file which is no book is never written over.
pub fn open_or_new<P: TableGame>(path: &Path) -> Result<Book<P>, BookError> {
    match Book::open(path) {
        Err(BookError::Read(_, cause)) if cause.kind() == io::ErrorKind::NotFound => {
            Ok(Book::new())
        }
        opened => opened,
    }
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
    mut book: Book<P>,
    starts: &[P],
    positions: usize,
    path: &Path,
    json: bool,
) -> anyhow::Result<()> {
    // A place that cannot be written is found before any work is done.
    book.save(path)?;
    let bar = output::progress_bar(builder.goal(positions) as u64).with_message("Searching");
    bar.set_position(book.len() as u64);
    bar.reset_eta();
    let stop = Stop::new();
    let mut last_save = Instant::now();
    let grown = builder.grow(&mut book, starts, positions, &stop, |book| {
        bar.set_position(book.len() as u64);
        if last_save.elapsed() >= SAVE_INTERVAL {
            last_save = Instant::now();
            // The last save then fails too, and says why.
            book.save(path).unwrap_or_else(|_| stop.stop());
        }
    });
    bar.finish_and_clear();
    book.save(path)?;
    grown?;
    ensure!(!stop.is_stopped(), "the book could not be saved for a time; build it again to go on");
    Ok(report(&book, path, json)?)
}

pub fn report<P: TableGame>(book: &Book<P>, path: &Path, json: bool) -> io::Result<()> {
    if json {
        return output::json_line(
            &json!({ "file": path.to_string_lossy(), "positions": book.len() }),
        );
    }
    let positions = counted(book.len(), "position", "positions");
    writeln!(io::stdout(), "{} has {positions}.", printable_path(path))
}
