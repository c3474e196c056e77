//! `board analyse`.

mod each;
mod finding;
mod positions;

use std::{
    cell::OnceCell,
    io::{self, Write},
    num::{NonZeroU64, NonZeroUsize},
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::Context;
use board_core::{Game, Notation, for_game};
use board_pdn::Recordable;
use board_play::{Answer, BookSource, FullEngine, TableGame};
use search::{Depth, Limits, Report};

use crate::{
    args::{GameName, PositionArgs},
    engine::{BookArgs, EngineArgs, warn_in_english, warn_of_book_in_english},
    output::{self, Status},
};
use finding::Finding;

const DEFAULT_TIME: Duration = Duration::from_secs(1);

#[derive(Debug, clap::Args)]
pub struct Args {
    game: GameName,

    #[command(flatten)]
    position: PositionArgs,

    /// Search this many plies deep
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    depth: Option<Depth>,

    /// Visit at most this many positions
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,

    /// Think for this many milliseconds [default: 1000, if there is no other limit]
    #[arg(long, value_name = "MS")]
    time: Option<u64>,

    /// Show this many best moves
    #[arg(long, value_name = "N", default_value = "1")]
    lines: NonZeroUsize,

    /// Choose among these moves alone, such as "11-15 9-14"
    #[arg(long, value_name = "MOVES")]
    only: Option<String>,

    /// Search each FEN of this file, or the end of each game of a PDN file; - is standard input
    ///
    /// The limits are for each position. --threads is then the number of positions that are searched
    /// at once, by default one for each core.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "moves", "only"])]
    each: Option<PathBuf>,

    #[command(flatten)]
    book: BookArgs,

    #[command(flatten)]
    text: crate::files::TextArgs,

    #[command(flatten)]
    engine: EngineArgs,

    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
}

impl Args {
    fn book(&self) -> BookSource {
        self.book.source().unwrap_or(BookSource::None)
    }

    fn limits(&self) -> Limits {
        let mut limits = Limits::NONE;
        limits = self.depth.map_or(limits, |depth| limits.with_depth(depth));
        limits = self.nodes.map_or(limits, |nodes| limits.with_nodes(nodes.get()));
        limits = self.time.map_or(limits, |ms| limits.with_move_time(Duration::from_millis(ms)));
        if limits == Limits::NONE {
            limits = Limits::move_time(DEFAULT_TIME);
        }
        limits.with_lines(self.lines)
    }
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    for_game!(args.game.into(), P => analyse::<P>(args))
}

fn analyse<P: TableGame + Recordable>(args: &Args) -> anyhow::Result<Status> {
    if let Some(path) = &args.each {
        return each::run::<P>(args, path);
    }
    let game = args.position.game::<P>()?;
    let settings = args.engine.settings().with_book(args.book()).with_varied_book(false);
    let mut engine = FullEngine::new(settings, warn_in_english)?;
    engine.check_book(&game).unwrap_or_else(warn_of_book_in_english);
    let finding = match game.outcome() {
        Some(outcome) => Finding::of_outcome(outcome, game.position().side_to_move()),
        None => think(args, &game, &mut engine)?,
    };

    let mut out = io::stdout();
    if args.json {
        output::json_line(&finding.to_json())?;
    } else if let Some(best) = finding.lines().first() {
        if let Finding::Answer(Answer::Book(lines), _) = &finding {
            for line in lines {
                writeln!(out, "book {:>8}  {}", line.score(), notation(line.moves()))?;
            }
        }
        let side = game.position().side_to_move();
        writeln!(out, "Best move for {side}: {} ({})", best.moves()[0], best.score())?;
    } else {
        writeln!(out, "{finding}")?;
    }
    Ok(Status::Success)
}

/// Shows people each iteration of a search.
fn think<P: TableGame>(
    args: &Args,
    game: &Game<P>,
    engine: &mut FullEngine<P>,
) -> anyhow::Result<Finding<P::Move>> {
    let (started, limits) = (Instant::now(), args.limits());
    let write_error = OnceCell::new();
    let has_failed = || write_error.get().is_some();
    let progress = |report: &Report<P::Move>| {
        if let Some(Err(error)) = (!args.json).then(|| show_iteration(report, started.elapsed())) {
            write_error.get_or_init(|| error);
        }
    };
    let answer = match &args.only {
        None => engine.think(game, &limits, has_failed, progress),
        Some(list) => {
            let moves = parse_moves(game.position(), list)?;
            let search = engine.search().prepare(game, &limits).only(&moves).context("--only")?;
            Answer::Search(search.stop_when(has_failed).on_progress(progress).run())
        }
    };
    let finding = Finding::Answer(answer, started.elapsed());
    write_error.into_inner().map_or(Ok(finding), |error| Err(error.into()))
}

/// Moves that are separated by spaces or commas, each of them from `position`.
fn parse_moves<P: Notation>(position: &P, list: &str) -> anyhow::Result<Vec<P::Move>> {
    let words = list.split(|letter: char| letter.is_whitespace() || letter == ',');
    let parse = |(word, number)| {
        position.parse_move(word).with_context(|| format!("move {number} of --only"))
    };
    words.filter(|word| !word.is_empty()).zip(1..).map(parse).collect()
}

fn show_iteration<M: Copy + ToString>(report: &Report<M>, elapsed: Duration) -> io::Result<()> {
    let mut out = io::stdout().lock();
    let (depth, nodes, seconds) = (report.depth(), report.nodes(), elapsed.as_secs_f64());
    if depth == 1 {
        writeln!(out, "depth  seconds        nodes    score  line")?;
    }
    for line in report.lines() {
        let (score, moves) = (line.score(), notation(line.moves()));
        writeln!(out, "{depth:5} {seconds:8.3} {nodes:12} {score:>8}  {moves}")?;
    }
    Ok(())
}

fn notation<M: ToString>(moves: &[M]) -> String {
    moves.iter().map(M::to_string).collect::<Vec<_>>().join(" ")
}
