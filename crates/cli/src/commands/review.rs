//! `board review`.

pub mod chart;
pub mod summary;

use std::{
    fmt::Display,
    io::{self, Write},
    num::{NonZeroU64, NonZeroUsize},
    path::PathBuf,
    time::Duration,
};

use anyhow::bail;
use board_core::{Game, with_game};
use board_pdn::{ReadError, Record, Recordable};
use board_play::{
    Language, Phrase, Words,
    board_book::{Ballot, Opening},
    say,
};
use board_study::{Judgement, Review, Reviewer, StudyGame};
use indicatif::{ProgressBar, ProgressStyle};
use search::{Engine, Limits};
use serde_json::json;

use crate::{
    engine::{self, EngineArgs},
    files::{self, Report, TextArgs, WriteArgs},
    output::{self, Status},
    words::WordsArgs,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A PDN file, or - for standard input
    file: PathBuf,

    /// The game's place in the file
    #[arg(long, value_name = "N", default_value = "1")]
    game: NonZeroUsize,

    /// Think about each position for this many milliseconds
    #[arg(long, value_name = "MS", default_value = "200")]
    time: NonZeroU64,

    /// Visit this many positions for each, in place of a time, so that every run is the same
    #[arg(long, value_name = "N", conflicts_with = "time")]
    nodes: Option<NonZeroU64>,

    #[command(flatten)]
    text: TextArgs,

    #[command(flatten)]
    write: WriteArgs,

    #[command(flatten)]
    engine: EngineArgs,

    #[command(flatten)]
    words: WordsArgs,

    /// Print one JSON object for each move
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let words = args.words.words();
    let (entry, has_others) = match args.text.nth_game(&args.file, args.game) {
        Ok(found) => found,
        Err(error) => match error.downcast_ref() {
            Some(ReadError::Game(bad)) => {
                writeln!(io::stderr(), "{}: {}", say!(words, "error"), in_full(&**bad, words))?;
                return Ok(Status::Failed);
            }
            _ => return Err(error),
        },
    };
    for warning in entry.warnings() {
        writeln!(io::stderr(), "{}: {}", say!(words, "warning"), in_full(warning, words))?;
    }
    with_game!(entry.into_record(), record => review(args, record, has_others))
}

/// What the reader says of a game. Its own English has more detail than the catalogue.
fn in_full(finding: &(impl Phrase + Display), words: Words) -> String {
    match words.language() {
        Language::English => finding.to_string(),
        _ => words.phrase(finding),
    }
}

/// Reviews `game`, with a bar on stderr.
pub fn with_progress<P: StudyGame>(
    game: &Game<P>,
    engine: &mut Engine<P>,
    limits: &Limits,
    words: Words,
) -> Review<P> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%");
    let bar = ProgressBar::new(100).with_message(say!(words, "reviewing"));
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let mut reviewer = Reviewer::new(game, limits);
    loop {
        if let Some(review) = reviewer.step(engine, || false) {
            bar.finish_and_clear();
            return review;
        }
        bar.set_position((100.0 * reviewer.progress()) as u64);
    }
}

fn review<P: StudyGame + Recordable>(
    args: &Args,
    mut record: Record<P>,
    has_others: bool,
) -> anyhow::Result<Status> {
    let words = args.words.words();
    let game = record.game();
    if game.moves().is_empty() {
        bail!(say!(words, "review-no-moves", number = args.game.get()));
    }
    let warn = move |fault| engine::warn(words, fault);
    let mut engine = board_play::FullEngine::new(args.engine.settings(), warn)?;
    let engine = engine.search();
    // A file that cannot be written is refused before the thinking, not after it.
    let destination = args.write.open(&args.file)?;
    let mut out = Report::beside(destination.as_ref());

    let by_time = Limits::move_time(Duration::from_millis(args.time.get()));
    let limits = args.nodes.map_or(by_time, |nodes| Limits::nodes(nodes.get()));
    let review = with_progress(&game, engine, &limits, words);
    let opening = P::opening(&game);

    let written_to = destination.as_ref().map(files::Destination::name);
    let has_others = has_others && !destination.as_ref().is_some_and(files::Destination::is_input);
    if let Some(mut destination) = destination {
        review.annotate(&mut record, words)?;
        destination.write(&record)?;
        if let Some(kept) = destination.finish()? {
            writeln!(io::stderr(), "{}", say!(words, "old-file-kept", file = kept))?;
        }
    }
    if args.json {
        print_json(&mut out, &review, opening)?;
        out.flush()?;
        return Ok(Status::Success);
    }
    let title = Some(files::title(&record)).filter(|title| title != P::NAME);
    let title = title.unwrap_or_else(|| say!(words, &format!("title-{}", P::NAME)));
    writeln!(out, "{}", say!(words, "review-game", number = args.game.get(), title = title))?;
    if let Some(opening) = opening {
        writeln!(out, "{}", words.phrase(&opening))?;
    }
    writeln!(out)?;
    summary::write(&mut out, &review, words)?;
    if let Some(name) = written_to {
        writeln!(out, "{}", say!(words, "review-wrote", file = name))?;
    }
    if has_others && args.game == NonZeroUsize::MIN {
        writeln!(out, "{}", say!(words, "review-more-games"))?;
    }
    out.flush()?;
    Ok(Status::Success)
}

/// The verdicts are a documented set, so an inaccuracy shows only in its `mark`.
fn verdict(judgement: Judgement) -> &'static str {
    match judgement {
        Judgement::Inaccuracy => Judgement::Good.name(),
        _ => judgement.name(),
    }
}

fn print_json<P: StudyGame>(
    out: &mut impl Write,
    review: &Review<P>,
    opening: Option<Opening>,
) -> io::Result<()> {
    let english = Words::new(Language::English);
    review.moves().iter().zip(1..).try_for_each(|(judged, ply)| {
        let line: Vec<String> = judged.best_line().iter().map(ToString::to_string).collect();
        let object = json!({
            "ply": ply, "side": judged.side(), "move": judged.played().to_string(),
            "best": line.first(), "score": judged.score().hundredths(),
            "proven": judged.score().proven(), "best_score": judged.best_score().hundredths(),
            "verdict": verdict(judged.judgement()), "line": line,
            "mark": judged.mark().map(|mark| mark.to_string()),
            "turning_point": judged.is_turning_point(), "tactic": judged.tactic_in_words(english),
            "opening": opening.and_then(|it| it.name()),
            "ballot": opening.and_then(|it| it.ballot()).map(Ballot::number),
        });
        writeln!(out, "{}", output::json_text(&object))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_inaccuracy_keeps_the_verdict_good() {
        assert_eq!(verdict(Judgement::Inaccuracy), "good");
        assert_eq!(verdict(Judgement::Mistake), "mistake");
    }
}
