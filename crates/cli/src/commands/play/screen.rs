//! What the menu and the table have in common.

use std::time::Instant;

use ratatui::{
    buffer::Buffer,
    crossterm::event::KeyCode,
    layout::{Position, Rect, Size},
    text::{Line, Span},
    widgets::{Paragraph, Widget, Wrap},
};

use super::{sitting::AnySitting, theme::Theme};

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
    Play(Box<AnySitting>),
}

pub trait Screen {
    /// Draws on a buffer that is large enough.
    fn draw(&mut self, buffer: &mut Buffer);

    fn handle(&mut self, input: Input) -> Option<Exit>;

    /// Does what is due by `now`.
    fn tick(&mut self, _now: Instant) -> anyhow::Result<()> {
        Ok(())
    }

    fn draw_or_ask_for_room(&mut self, buffer: &mut Buffer) {
        let area = buffer.area;
        if area.width >= SMALLEST.width && area.height >= SMALLEST.height {
            return self.draw(buffer);
        }
        let text =
            format!("Please make this window larger: the board needs {SMALLEST}. Ctrl-C quits.");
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
    /// Draws a row of buttons, each on a whole number of columns that are `grid` wide. A click on
    /// one is a press of its key.
    pub fn buttons(
        &mut self,
        buffer: &mut Buffer,
        mut row: Rect,
        theme: Theme,
        buttons: &[(KeyCode, &str)],
        grid: usize,
    ) {
        for &(key, label) in buttons {
            let name = match key {
                KeyCode::Left => "←".into(),
                KeyCode::Right => "→".into(),
                KeyCode::Up => "↑".into(),
                KeyCode::Down => "↓".into(),
                KeyCode::Enter => "Enter".into(),
                _ => key.to_string(),
            };
            let width = name.chars().count() + label.len() + 4;
            let padding = " ".repeat(width.next_multiple_of(grid) - width + 1);
            let spans =
                [" ".into(), Span::styled(name, theme.key()), format!(" {label}{padding}").into()];
            row = self.place(buffer, row, Line::from_iter(spans).style(theme.button()), key);
        }
    }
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
