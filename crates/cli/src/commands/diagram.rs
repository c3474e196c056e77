//! `board diagram`.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use board_core::{Board, Side, Square, excerpt, for_game};
use board_host::Replacement;
use board_play::{SquareNames, TableGame};
use board_study::SvgDiagram;
use serde_json::json;

use crate::{
    args::{GameName, PositionArgs},
    files::{self, FileError},
    output::{self, Status},
    text::printable_path,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    game: GameName,

    #[command(flatten)]
    position: PositionArgs,

    /// Draw arrows through these squares, such as "11-15 22x8"; a legal move shows its whole route
    #[arg(long, value_name = "ROUTES")]
    arrow: Vec<String>,

    /// Colour these squares, such as "14 18"
    #[arg(long, value_name = "SQUARES")]
    highlight: Vec<String>,

    /// Put this text under the board
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    caption: Option<String>,

    /// Put Black at the bottom
    #[arg(long)]
    flip: bool,

    /// How the squares are named
    #[arg(long, value_name = "NAMES", default_value = "numbers")]
    squares: Squares,

    /// The width of the picture
    #[arg(long, value_name = "PIXELS", default_value_t = 400)]
    #[arg(value_parser = clap::value_parser!(u32).range(16..=10_000))]
    size: u32,

    /// Write the SVG to this file [default: standard output]
    #[arg(long, value_name = "FILE")]
    write: Option<PathBuf>,

    /// Replace the file whatever it holds
    #[arg(long, requires = "write")]
    force: bool,

    /// Print one JSON object, with the SVG in it
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Squares {
    /// 1 to 32 in checkers, and letters in Ugolki
    Numbers,
    /// a1 to h8
    #[value(alias = "algebraic")]
    Letters,
    /// No names
    None,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let (fen, svg) = for_game!(args.game.into(), P => draw::<P>(args))?;
    let file = args.write.as_ref().filter(|path| !files::is_dash(path));
    if let Some(path) = file {
        save(path, &svg, args.force)
            .with_context(|| FileError::CannotWrite(printable_path(path)))?;
    }
    if args.json {
        output::json_line(&json!({ "fen": fen, "svg": svg }))?;
    } else if file.is_none() {
        write!(io::stdout(), "{svg}")?;
    }
    Ok(Status::Success)
}

fn save(path: &Path, svg: &str, is_forced: bool) -> io::Result<()> {
    if let Some(mut stream) = board_host::open_stream(path)? {
        return stream.write_all(svg.as_bytes());
    }
    let mut file = match is_forced {
        true => Replacement::new(path)?,
        false => Replacement::of_kind(path, "an SVG picture", is_svg)?,
    };
    file.write_all(svg.as_bytes())?;
    file.commit()
}

/// Whether the first element is `svg`, and not a page with a picture in it.
fn is_svg(file: File) -> io::Result<bool> {
    let mut start = Vec::new();
    file.take(4096).read_to_end(&mut start)?;
    let mut markup = start.trim_ascii_start().split(|&byte| byte == b'<');
    let is_element = |text: &&[u8]| !matches!(text.first(), Some(b'?' | b'!'));
    Ok(markup.next() == Some(&[])
        && markup.find(is_element).is_some_and(|it| it.starts_with(b"svg")))
}

/// The position's FEN and its picture.
fn draw<P: TableGame>(args: &Args) -> anyhow::Result<(String, String)> {
    let position = *args.position.game::<P>()?.position();
    let mut diagram = SvgDiagram::new(position)
        .with_bottom(if args.flip { Side::Black } else { Side::White })
        .with_caption(args.caption.as_deref().unwrap_or_default())
        .with_size(args.size)
        .with_square_names(match args.squares {
            Squares::Numbers => Some(SquareNames::Numbers),
            Squares::Letters => Some(SquareNames::Algebraic),
            Squares::None => None,
        });
    for name in words(&args.highlight) {
        diagram = diagram.with_highlight(square::<P>(name).context("--highlight")?);
    }
    for text in words(&args.arrow) {
        diagram = diagram.with_route(&route(&position, text).context("--arrow")?);
    }
    Ok((position.to_string(), diagram.to_string()))
}

fn words(lists: &[String]) -> impl Iterator<Item = &str> {
    let is_gap = |letter: char| letter.is_whitespace() || letter == ',';
    lists.iter().flat_map(move |list| list.split(is_gap)).filter(|word| !word.is_empty())
}

/// The squares that `text` names; for the two ends of a legal move, those between them too.
fn route<P: Board>(position: &P, text: &str) -> anyhow::Result<Vec<Square>> {
    let names = text.split(['-', '–', 'x', 'X', '×', ':']);
    let squares = names.map(square::<P>).collect::<anyhow::Result<Vec<_>>>()?;
    if let (2, Ok(mv)) = (squares.len(), position.parse_move(text)) {
        return Ok(position.route(mv)?);
    }
    let goes_somewhere = squares.iter().any(|&square| square != squares[0]);
    ensure!(goes_somewhere, "\"{}\" needs a second square", excerpt(text));
    Ok(squares)
}

fn square<P: Board>(name: &str) -> anyhow::Result<Square> {
    let by_own_name = Square::all().find(|&it| P::square_name(it).is_some_and(|own| own == name));
    let square = by_own_name.or_else(|| name.to_lowercase().parse().ok());
    square.with_context(|| format!("\"{}\" is no square of {}", excerpt(name), P::NAME))
}
