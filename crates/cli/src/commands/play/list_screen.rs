//! The screen that lists the games of a file.

use board_play::{Words, say};
use ratatui::{
    buffer::Buffer,
    crossterm::event::KeyCode,
    layout::{Constraint, Layout, Rect},
    style::Style,
    text::{Line, Span},
    widgets::Widget,
};

use super::{
    library::Library,
    preferences::Preferences,
    screen::{Exit, Input, Screen, Targets, centred, row},
    theme::Theme,
};
use crate::text::printable;

const WIDEST: u16 = 120;
const MAX_SEARCH_BYTES: usize = 100;
/// The summary, the search and a gap above the games.
const HEAD_HEIGHT: u16 = 3;
/// A gap and the buttons below them.
const FOOT_HEIGHT: u16 = 2;
const COLUMNS: [Constraint; 4] =
    [Constraint::Length(8), Constraint::Fill(3), Constraint::Length(7), Constraint::Fill(2)];

pub struct ListScreen {
    library: Library,
    pub preferences: Preferences,
    theme: Theme,
    search: String,
    /// The indices of the games that the search finds.
    found: Vec<usize>,
    /// A place in `found`.
    focus: usize,
    /// The games that fitted on the last drawing.
    page: usize,
    rows: Targets<usize>,
    keys: Targets<KeyCode>,
}

impl ListScreen {
    pub fn new(library: Library, preferences: Preferences, theme: Theme) -> ListScreen {
        ListScreen {
            found: library.search(""),
            library,
            preferences,
            theme,
            search: String::new(),
            focus: 0,
            page: 1,
            rows: Targets::default(),
            keys: Targets::default(),
        }
    }

    fn search_for(&mut self, change: impl FnOnce(&mut String)) {
        change(&mut self.search);
        while self.search.len() > MAX_SEARCH_BYTES {
            self.search.pop();
        }
        self.found = self.library.search(&self.search);
        self.focus = 0;
    }

    fn press(&mut self, key: KeyCode) -> Option<Exit> {
        let last = self.found.len().saturating_sub(1);
        match key {
            KeyCode::Up => self.focus = self.focus.saturating_sub(1),
            KeyCode::Down => self.focus = last.min(self.focus + 1),
            KeyCode::PageUp => self.focus = self.focus.saturating_sub(self.page),
            KeyCode::PageDown => self.focus = last.min(self.focus + self.page),
            KeyCode::Home => self.focus = 0,
            KeyCode::End => self.focus = last,
            KeyCode::Char(letter) => self.search_for(|text| text.push(letter)),
            KeyCode::Backspace => self.search_for(|text| _ = text.pop()),
            KeyCode::Esc if self.search.is_empty() => return Some(Exit::Menu),
            KeyCode::Esc | KeyCode::Delete => self.search_for(String::clear),
            KeyCode::Enter => {
                let start =
                    self.preferences.start_listed(&self.library, *self.found.get(self.focus)?);
                return Some(Exit::Play(start?.into()));
            }
            _ => {}
        }
        None
    }

    fn draw_games(&mut self, buffer: &mut Buffer, area: Rect) {
        self.page = area.height.into();
        self.rows.clear();
        if self.found.is_empty() {
            Line::raw(say!(self.words(), "list-none-found")).render(area, buffer);
        }
        let first = self.focus - self.focus % self.page;
        for (place, offset) in (first..self.found.len()).zip(0..area.height) {
            let line = row(area, offset);
            let is_in_focus = place == self.focus;
            let mut columns = self.library.columns(self.found[place]);
            columns[0] = format!("{}{:>7}", if is_in_focus { '>' } else { ' ' }, columns[0]);
            buffer.set_style(line, if is_in_focus { self.theme.chosen() } else { Style::new() });
            let cells = Layout::horizontal(COLUMNS).spacing(2).split(line);
            columns
                .iter()
                .zip(&*cells)
                .for_each(|(text, &cell)| Span::raw(text).render(cell, buffer));
            self.rows.add(line, place);
        }
    }
}

impl Screen for ListScreen {
    fn words(&self) -> Words {
        self.preferences.words
    }

    fn handle(&mut self, input: Input) -> Option<Exit> {
        match input {
            Input::Key(key) => self.press(key),
            Input::Press(at) => match self.rows.at(at) {
                Some(place) => {
                    self.focus = place;
                    self.press(KeyCode::Enter)
                }
                None => self.press(self.keys.at(at)?),
            },
            Input::Release(_) => None,
        }
    }

    fn paste(&mut self, text: &str) {
        self.search_for(|search| search.extend(text.trim().chars().take(MAX_SEARCH_BYTES)));
    }

    fn draw(&mut self, buffer: &mut Buffer) {
        let words = self.words();
        let theme = self.theme;
        buffer.set_style(buffer.area, theme.page());
        let area = centred(buffer.area, WIDEST.min(buffer.area.width - 2), buffer.area.height);
        Line::styled(self.library.summary(words), theme.heading()).render(row(area, 0), buffer);
        let search = [
            Span::styled(say!(words, "list-search"), theme.quiet()),
            Span::raw(format!(" {}_", printable(&self.search))),
        ];
        Line::from_iter(search).render(row(area, 1), buffer);

        let height = area.height - HEAD_HEIGHT - FOOT_HEIGHT;
        self.draw_games(buffer, Rect { y: area.y + HEAD_HEIGHT, height, ..area });

        let buttons = vec![
            (KeyCode::Enter, say!(words, "button-open")),
            (KeyCode::PageUp, say!(words, "button-back")),
            (KeyCode::PageDown, say!(words, "button-on")),
            (KeyCode::Esc, say!(words, "button-close")),
        ];
        self.keys.clear();
        self.keys.buttons(buffer, row(area, area.height - 1), theme, &[buttons]);
    }
}
