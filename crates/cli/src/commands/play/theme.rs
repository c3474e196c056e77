//! Colours, from the 256 that nearly every terminal has. None of them is needed: all that a
//! colour says, a sign says too.

use std::env;

use board_core::Side;
use ratatui::style::{Color, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Colour,
    Plain,
}

/// A square's colour where it is light, and where it is dark.
#[derive(Clone, Copy)]
pub struct Shades(u8, u8);

pub const WOOD: Shades = Shades(180, 137);
pub const CHOSEN: Shades = Shades(71, 71);
pub const REACHABLE: Shades = Shades(114, 108);
pub const LAST_MOVE: Shades = Shades(185, 143);
pub const SUGGESTED: Shades = Shades(75, 75);
pub const COMPULSORY: Shades = Shades(167, 167);

pub const INK: Color = Color::Indexed(234);
pub const FAINT_INK: Color = Color::Indexed(237);
pub const CURSOR: Color = Color::Indexed(19);

impl Shades {
    pub fn of_home(side: Side) -> Shades {
        match side {
            Side::White => Shades(110, 67),
            Side::Black => Shades(174, 131),
        }
    }

    pub fn on(self, is_dark: bool) -> Color {
        Color::Indexed(if is_dark { self.1 } else { self.0 })
    }
}

/// The colours of a piece, of writing on it, and of its crown.
pub fn piece(side: Side) -> [Color; 3] {
    match side {
        Side::White => [231, 243, 166],
        Side::Black => [234, 248, 220],
    }
    .map(Color::Indexed)
}

impl Theme {
    pub fn detect(is_declined: bool) -> Theme {
        let is_declined =
            is_declined || env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let term = env::var("TERM").unwrap_or_default();
        let has_few = term.starts_with("vt") || term.ends_with("-mono") || term == "linux";
        if is_declined || has_few { Theme::Plain } else { Theme::Colour }
    }

    fn either(self, coloured: Style, plain: Style) -> Style {
        if self == Theme::Colour { coloured } else { plain }
    }

    fn ink(self, colour: u8) -> Style {
        self.either(Style::new().fg(Color::Indexed(colour)), Style::new())
    }

    /// The whole screen has its own background, so that it looks alike on light and dark terminals.
    pub fn page(self) -> Style {
        self.either(self.ink(253).bg(Color::Indexed(236)), Style::new())
    }

    pub fn heading(self) -> Style {
        self.ink(222).bold()
    }

    pub fn quiet(self) -> Style {
        self.ink(247)
    }

    pub fn refusal(self) -> Style {
        self.ink(210).bold()
    }

    pub fn button(self) -> Style {
        self.either(self.ink(253).bg(Color::Indexed(239)), Style::new())
    }

    pub fn key(self) -> Style {
        self.either(self.heading(), Style::new().bold().underlined())
    }

    pub fn chosen(self) -> Style {
        self.either(Style::new().fg(INK).bg(Color::Indexed(222)), Style::new().reversed())
    }

    /// A side's name, on the colour of its pieces.
    pub fn badge(self, side: Side) -> Style {
        let coloured = Style::new().bg(piece(side)[0]).fg(piece(!side)[0]);
        self.either(
            coloured,
            if side == Side::Black { Style::new().reversed() } else { Style::new() },
        )
        .bold()
    }
}
