//! What the screens have in common.

use std::time::Instant;

use board_play::{Words, say};
use ratatui::{
    buffer::Buffer,
    crossterm::event::KeyCode,
    layout::{Position, Rect, Size},
    text::{Line, Span},
    widgets::{Paragraph, Widget, Wrap},
};

use super::{
    library::Library,
    preferences::{Opened, Start},
    theme::Theme,
};

const SMALLEST: Size = Size::new(78, 22);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Key(KeyCode),
    Press(Position),
    Release(Position),
}

/// Where a screen leads.
pub enum Exit {
    Quit,
    Menu,
    Play(Box<Start>),
    List(Library),
    /// To the list that was last open.
    BackToList,
}

impl From<Opened> for Exit {
    fn from(opened: Opened) -> Exit {
        match opened {
            Opened::Game(start) => Exit::Play(start),
            Opened::List(library) => Exit::List(library),
        }
    }
}

/// A key, and its label.
pub type Button = (KeyCode, String);

pub trait Screen {
    fn words(&self) -> Words;

    /// Draws on a buffer that is large enough.
    fn draw(&mut self, buffer: &mut Buffer);

    fn handle(&mut self, input: Input) -> Option<Exit>;

    /// Takes pasted text, whose letters are never commands.
    fn paste(&mut self, text: &str);

    /// Does what is due by `now`.
    fn tick(&mut self, _now: Instant) {}

    fn draw_or_ask_for_room(&mut self, buffer: &mut Buffer) {
        let area = buffer.area;
        if area.width >= SMALLEST.width && area.height >= SMALLEST.height {
            return self.draw(buffer);
        }
        let text = say!(self.words(), "too-small", size = SMALLEST.to_string());
        Paragraph::new(text).wrap(Wrap { trim: true }).render(area, buffer);
    }
}

/// The places on the last drawing that can be clicked, each with what it stands for.
pub struct Targets<T>(Vec<(Rect, T)>);

impl<T> Default for Targets<T> {
    fn default() -> Self {
        Targets(Vec::new())
    }
}

impl<T: Copy> Targets<T> {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn add(&mut self, area: Rect, target: T) {
        self.0.push((area, target));
    }

    pub fn at(&self, position: Position) -> Option<T> {
        self.0.iter().rfind(|(area, _)| area.contains(position)).map(|&(_, target)| target)
    }

    /// Draws `line` at the left of `row`, and returns what is left of the row after a gap.
    pub fn place(&mut self, buffer: &mut Buffer, row: Rect, line: Line<'_>, target: T) -> Rect {
        let width = row.width.min(line.width() as u16);
        line.render(Rect { width, ..row }, buffer);
        self.add(Rect { width, ..row }, target);
        Rect { x: row.x + width + 1, width: row.width.saturating_sub(width + 1), ..row }
    }
}

impl Targets<KeyCode> {
    /// Draws rows of buttons from the top of `area`, in columns where they fit that way. A click on
    /// a button is a press of its key.
    pub fn buttons(&mut self, buffer: &mut Buffer, area: Rect, theme: Theme, rows: &[Vec<Button>]) {
        let room = usize::from(area.width) + 1;
        let widths = |buttons: &[Button]| -> Vec<usize> {
            buttons.iter().map(|button| button_line(button, theme).width()).collect()
        };
        let mut columns = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
        for buttons in rows {
            columns
                .iter_mut()
                .zip(widths(buttons))
                .for_each(|(most, width)| *most = width.max(*most));
        }
        let needed = |widths: &[usize]| widths.iter().map(|width| width + 1).sum::<usize>();
        for (buttons, index) in rows.iter().zip(0..) {
            let widths = if needed(&columns) <= room { columns.clone() } else { widths(buttons) };
            let padding = usize::from(needed(&widths) + widths.len() <= room);
            let mut rest = row(area, index);
            for (button, width) in buttons.iter().zip(widths) {
                let mut line = button_line(button, theme);
                line.push_span(" ".repeat(width + padding - line.width()));
                rest = self.place(buffer, rest, line, button.0);
            }
        }
    }
}

pub fn key_name(key: KeyCode) -> String {
    match key {
        KeyCode::Left => "←".into(),
        KeyCode::Right => "→".into(),
        KeyCode::Up => "↑".into(),
        KeyCode::Down => "↓".into(),
        KeyCode::Enter => "Enter".into(),
        KeyCode::PageUp => "PgUp".into(),
        KeyCode::PageDown => "PgDn".into(),
        _ => key.to_string(),
    }
}

fn button_line((key, label): &Button, theme: Theme) -> Line<'static> {
    let spans = [" ".into(), Span::styled(key_name(*key), theme.key()), format!(" {label}").into()];
    Line::from_iter(spans).style(theme.button())
}

/// Row `index` of `area`.
pub fn row(area: Rect, index: u16) -> Rect {
    Rect { y: area.y + index, height: 1, ..area }.intersection(area)
}

/// As much of this size as fits, in the middle of `area`.
pub fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}
