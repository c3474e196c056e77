//! A position as SVG.

mod arrow;
mod caption;

use std::fmt::{self, Formatter};

use board_core::{Bitboard, Piece, Role, Side, Square};
use board_play::{SquareNames, TableGame};

use caption::Escaped;

/// The side of a square, in the picture's own units.
const SQUARE: i32 = 40;
/// The frame, which holds the letters and digits.
const MARGIN: i32 = 18;
const WIDTH: i32 = 8 * SQUARE + 2 * MARGIN;
const DEFAULT_PIXELS: u32 = 400;

const FRAME: &str = "#f7f1e5";
const INK: &str = "#4a3b2c";
const LIGHT_SQUARE: &str = "#f0dcb8";
const DARK_SQUARE: &str = "#a87c55";
const HIGHLIGHT: &str = "#ffd93b";

/// A picture of a position, which displays as an SVG document.
///
/// It has no ids, style sheets or scripts, so any number of them can stand in one page.
///
/// ```
/// use board_study::{SvgDiagram, board_core::{Board, Checkers, Notation}};
///
/// let position: Checkers = "W:W22:B11,18".parse()?;
/// let route = position.route(position.parse_move("22x8")?)?;
/// let svg = SvgDiagram::new(position).with_route(&route).with_caption("Two <for> none");
/// assert!(svg.to_string().contains("Two &lt;for&gt; none"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SvgDiagram<P> {
    position: P,
    bottom: Side,
    square_names: Option<SquareNames>,
    routes: Vec<Vec<Square>>,
    highlights: Bitboard,
    caption: String,
    pixels: u32,
}

impl<P: TableGame> SvgDiagram<P> {
    /// The position with White at the bottom and the game's own square names, 400 pixels wide.
    pub fn new(position: P) -> SvgDiagram<P> {
        SvgDiagram {
            position,
            bottom: Side::White,
            square_names: Some(SquareNames::default()),
            routes: Vec::new(),
            highlights: Bitboard::EMPTY,
            caption: String::new(),
            pixels: DEFAULT_PIXELS,
        }
    }

    /// Puts `side` at the bottom.
    #[must_use]
    pub fn with_bottom(self, side: Side) -> Self {
        SvgDiagram { bottom: side, ..self }
    }

    /// Chooses the names of the squares, or none.
    #[must_use]
    pub fn with_square_names(self, square_names: Option<SquareNames>) -> Self {
        SvgDiagram { square_names, ..self }
    }

    /// Adds an arrow through `squares`, which need be no move. Fewer than two draw nothing.
    #[must_use]
    pub fn with_route(mut self, squares: &[Square]) -> Self {
        let mut route = squares.to_vec();
        route.dedup();
        self.routes.push(route);
        self
    }

    /// Colours a square.
    #[must_use]
    pub fn with_highlight(self, square: Square) -> Self {
        SvgDiagram { highlights: self.highlights.iter().chain([square]).collect(), ..self }
    }

    /// Puts any text under the board, on as many lines as it needs.
    #[must_use]
    pub fn with_caption(self, text: &str) -> Self {
        SvgDiagram { caption: text.to_owned(), ..self }
    }

    /// Sets the width, in pixels.
    #[must_use]
    pub fn with_size(self, pixels: u32) -> Self {
        SvgDiagram { pixels: pixels.max(1), ..self }
    }

    /// The top left corner of `square`.
    fn corner(&self, square: Square) -> (i32, i32) {
        let seen = if self.bottom == Side::White { square } else { square.turned() };
        (MARGIN + SQUARE * i32::from(seen.file()), MARGIN + SQUARE * i32::from(7 - seen.rank()))
    }

    fn centre(&self, square: Square) -> (i32, i32) {
        let (x, y) = self.corner(square);
        (x + SQUARE / 2, y + SQUARE / 2)
    }

    fn fill(
        &self,
        f: &mut Formatter<'_>,
        is_filled: impl Fn(Square) -> bool,
        colour: &str,
        opacity: f32,
    ) -> fmt::Result {
        let corners = Square::all().filter(|&square| is_filled(square)).map(|it| self.corner(it));
        let path: String =
            corners.map(|(x, y)| format!("M{x} {y}h{SQUARE}v{SQUARE}h-{SQUARE}z")).collect();
        if path.is_empty() {
            return Ok(());
        }
        writeln!(f, r#"<path d="{path}" fill="{colour}" fill-opacity="{opacity}"/>"#)
    }

    fn squares(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let side = 8 * SQUARE;
        let place = format!(r#"x="{MARGIN}" y="{MARGIN}" width="{side}" height="{side}""#);
        writeln!(f, r#"<rect {place} fill="{LIGHT_SQUARE}" stroke="{INK}" stroke-width="2"/>"#)?;
        self.fill(f, Square::is_dark, DARK_SQUARE, 1.0)?;
        for (side, tint) in [(Side::White, "#3f9bd8"), (Side::Black, "#d8483f")] {
            self.fill(f, |square| self.position.home_at(square) == Some(side), tint, 0.3)?;
        }
        self.fill(f, |square| self.highlights.contains(square), HIGHLIGHT, 0.7)
    }

    fn numbers(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, r##"<g font-size="8.5" font-weight="bold" fill="#fff">"##)?;
        for square in Square::all() {
            let Some(name) = P::square_name(square) else { continue };
            let (x, y) = self.corner(square);
            writeln!(f, r#"<text x="{}" y="{}">{}</text>"#, x + 1, y + 8, Escaped(&name))?;
        }
        writeln!(f, "</g>")
    }

    fn coordinates(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, r#"<g font-size="11" text-anchor="middle" fill="{INK}">"#)?;
        for square in Square::all().filter(|square| square.file() == square.rank()) {
            let (x, y) = self.centre(square);
            let letter = char::from(b'a' + square.file());
            writeln!(f, r#"<text x="{x}" y="{}">{letter}</text>"#, WIDTH - 5)?;
            writeln!(f, r#"<text x="{}" y="{}">{}</text>"#, MARGIN / 2, y + 4, square.rank() + 1)?;
        }
        writeln!(f, "</g>")
    }

    fn piece(&self, f: &mut Formatter<'_>, square: Square, piece: Piece) -> fmt::Result {
        let (x, y) = self.centre(square);
        let (body, detail) = match piece.side {
            Side::White => ("#fffdf6", "#8a6d3b"),
            Side::Black => ("#2b2726", "#d9c08a"),
        };
        write!(f, r##"<circle cx="{x}" cy="{y}" r="14.5" fill="{body}" stroke="#1a1512"/>"##)?;
        if piece.role == Role::King {
            let crown = format!("M{} {}l-2-11 6 4 4-7 4 7 6-4-2 11z", x - 8, y + 6);
            return writeln!(f, r#"<path d="{crown}" fill="{detail}"/>"#);
        }
        let ring = format!(r#"fill="none" stroke="{detail}" stroke-opacity="0.5""#);
        writeln!(f, r#"<circle cx="{x}" cy="{y}" r="9.5" {ring}/>"#)
    }

    /// A dot in the frame, at the edge of the side to move.
    fn turn(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let side = self.position.side_to_move();
        let x = WIDTH - MARGIN / 2;
        let y = if side == self.bottom { WIDTH - MARGIN - 6 } else { MARGIN + 6 };
        let fill = if side == Side::White { "#fff" } else { "#2b2726" };
        writeln!(f, r#"<circle cx="{x}" cy="{y}" r="5" fill="{fill}" stroke="{INK}"/>"#)
    }
}

impl<P: TableGame> fmt::Display for SvgDiagram<P> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let lines = caption::lines(&self.caption);
        let height = WIDTH as usize + caption::height(&lines);
        let width_pixels = self.pixels;
        let height_pixels = (f64::from(width_pixels) * height as f64 / f64::from(WIDTH)).round();
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" "#)?;
        write!(f, r#"width="{width_pixels}" height="{height_pixels}" "#)?;
        writeln!(f, r#"role="img" font-family="Helvetica, Arial, sans-serif">"#)?;
        let fen = self.position.to_string();
        let title = if lines.is_empty() { &fen } else { &self.caption };
        writeln!(f, "<title>{}</title><desc>{}</desc>", Escaped(title), Escaped(&fen))?;
        writeln!(f, r#"<rect width="{WIDTH}" height="{height}" rx="6" fill="{FRAME}"/>"#)?;

        self.squares(f)?;
        for square in Square::all() {
            self.position.piece_at(square).map_or(Ok(()), |piece| self.piece(f, square, piece))?;
        }
        match self.square_names {
            Some(SquareNames::Numbers) if P::IS_NUMBERED => self.numbers(f)?,
            Some(_) => self.coordinates(f)?,
            None => {}
        }
        self.turn(f)?;
        for route in &self.routes {
            arrow::draw(f, &route.iter().map(|&square| self.centre(square)).collect::<Vec<_>>())?;
        }
        caption::draw(f, &lines)?;
        writeln!(f, "</svg>")
    }
}
