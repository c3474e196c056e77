//! A box over the screen: a question, a text, or a file's name.

use std::{
    cmp::Reverse,
    env, fs,
    path::{Path, PathBuf},
};

use ratatui::{
    buffer::Buffer,
    crossterm::event::KeyCode,
    layout::Rect,
    text::{Line, Span},
    widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget, Wrap},
};

use super::{
    screen::{Input, Targets, centred, row},
    theme::Theme,
};
use crate::text::printable;

const WIDTH: u16 = 72;
const LISTED_FILES: usize = 8;
const MAX_NAME_BYTES: usize = 4096;

pub struct Dialog {
    title: &'static str,
    text: String,
    /// Esc closes every dialog, whether it is among these or not.
    buttons: Vec<(KeyCode, &'static str)>,
    name: Option<FileName>,
    pub error: String,
    keys: Targets<KeyCode>,
    files: Targets<usize>,
}

struct FileName {
    typed: String,
    /// Whether the name is only an offer, which typing replaces.
    is_offer: bool,
    listed: Vec<String>,
}

pub enum Answer {
    Closed,
    Button(KeyCode),
    File(PathBuf),
}

impl Dialog {
    pub fn new(
        title: &'static str,
        text: impl Into<String>,
        buttons: &[(KeyCode, &'static str)],
    ) -> Dialog {
        let (keys, files) = Default::default();
        let (text, buttons) = (text.into(), buttons.to_vec());
        Dialog { title, text, buttons, name: None, error: String::new(), keys, files }
    }

    pub fn save(offer: String) -> Dialog {
        let buttons = [(KeyCode::Enter, "Save"), (KeyCode::Esc, "Cancel")];
        let name = Some(FileName { typed: offer, is_offer: true, listed: Vec::new() });
        Dialog { name, ..Dialog::new("Save the game", "Type a name, or keep this one.", &buttons) }
    }

    pub fn open() -> Dialog {
        let buttons = [(KeyCode::Enter, "Open"), (KeyCode::Esc, "Cancel")];
        let listed = newest_games();
        let text = match listed.is_empty() {
            true => "This folder has no saved games. Type the name of a PDN file.",
            false => "Choose a game from this folder, or type the name of a PDN file.",
        };
        let typed = listed.first().cloned().unwrap_or_default();
        let name = Some(FileName { typed, is_offer: true, listed });
        Dialog { name, ..Dialog::new("Open a game", text, &buttons) }
    }

    pub fn handle(&mut self, input: Input) -> Option<Answer> {
        let key = match (input, &self.name) {
            (Input::Key(key), _) => key,
            (Input::Press(at), name) => match self.files.at(at).zip(name.as_ref()) {
                Some((index, name)) => {
                    return Some(Answer::File(name.listed[index].clone().into()));
                }
                None => self.keys.at(at)?,
            },
            (Input::Release(_), _) => return None,
        };
        if key == KeyCode::Esc {
            return Some(Answer::Closed);
        }
        let Some(name) = &mut self.name else {
            let key =
                key.as_char().map_or(key, |letter| KeyCode::Char(letter.to_ascii_lowercase()));
            return self
                .buttons
                .iter()
                .any(|&(button, _)| button == key)
                .then_some(Answer::Button(key));
        };
        self.error.clear();
        name.edit(key).map(Answer::File)
    }

    pub fn draw(&mut self, buffer: &mut Buffer, theme: Theme) {
        let inner_width = usize::from(WIDTH - 6);
        let mut lines = wrapped(&self.text, inner_width);
        let first_file = lines.len() as u16 + 2;
        if let Some(name) = &self.name {
            lines.extend([Line::default(), name.field(theme, inner_width)]);
            lines.extend(name.listed.iter().map(|file| {
                let pointer = if *file == name.typed { '>' } else { ' ' };
                Line::styled(format!("    {pointer} {}", printable(file)), theme.quiet())
            }));
        }
        lines.extend(
            wrapped(&self.error, inner_width).into_iter().map(|line| line.style(theme.refusal())),
        );

        let area = centred(buffer.area, WIDTH, lines.len() as u16 + 5);
        let block =
            Block::bordered().border_type(BorderType::Rounded).padding(Padding::new(2, 2, 1, 0));
        let block = block
            .title(Span::styled(format!(" {} ", self.title), theme.heading()))
            .style(theme.page());
        let inner = block.inner(area);
        Clear.render(area, buffer);
        block.render(area, buffer);
        let text = Rect { height: inner.height - 2, ..inner };
        Paragraph::new(lines).wrap(Wrap { trim: false }).render(text, buffer);

        self.files.clear();
        for index in 0..self.name.as_ref().map_or(0, |name| name.listed.len()) {
            self.files.add(row(text, first_file + index as u16), index);
        }
        self.keys.clear();
        self.keys.buttons(buffer, row(inner, inner.height - 1), theme, &self.buttons, 1);
    }
}

impl FileName {
    /// Takes a key, and returns the file once it is chosen.
    fn edit(&mut self, key: KeyCode) -> Option<PathBuf> {
        let was_offer = std::mem::take(&mut self.is_offer);
        match key {
            KeyCode::Enter if !self.typed.trim().is_empty() => {
                return Some(path(self.typed.trim()));
            }
            KeyCode::Char(letter) if was_offer => self.typed = letter.into(),
            KeyCode::Char(letter) if self.typed.len() < MAX_NAME_BYTES => self.typed.push(letter),
            KeyCode::Backspace => _ = self.typed.pop(),
            KeyCode::Delete => self.typed.clear(),
            KeyCode::Up | KeyCode::Down if !self.listed.is_empty() => {
                let step = if key == KeyCode::Down { 1 } else { self.listed.len() - 1 };
                let current = self.listed.iter().position(|file| *file == self.typed);
                let next = current.map_or(0, |current| (current + step) % self.listed.len());
                (self.typed, self.is_offer) = (self.listed[next].clone(), true);
            }
            _ => {}
        }
        None
    }

    /// The end of the name, as much as fits in `width`.
    fn field(&self, theme: Theme, width: usize) -> Line<'static> {
        let mut shown = printable(&self.typed);
        while Span::raw(&shown).width() + 8 > width {
            shown.remove(0);
        }
        let style = if self.is_offer { theme.chosen() } else { theme.heading() };
        Line::from_iter([Span::raw("File: "), Span::styled(shown, style), Span::raw("_")])
    }
}

/// A typed name as a path: `~` is the home folder, and `.pdn` may be left out.
fn path(typed: &str) -> PathBuf {
    let in_home = typed.strip_prefix("~/").zip(env::home_dir()).map(|(rest, home)| home.join(rest));
    let path = in_home.unwrap_or_else(|| typed.into());
    if path.extension().is_some() || path.exists() { path } else { path.with_extension("pdn") }
}

/// A name in the current folder that no file has yet.
pub fn unused_name(stem: &str) -> String {
    let mut names = (1..).map(|number| format!("{stem}-{number}.pdn"));
    names.find(|name| !Path::new(name).exists()).unwrap_or_default()
}

fn newest_games() -> Vec<String> {
    let entries = fs::read_dir(".").into_iter().flatten().flatten();
    let is_pdn = |entry: &fs::DirEntry| {
        entry.path().extension().is_some_and(|end| end.eq_ignore_ascii_case("pdn"))
    };
    let mut games: Vec<_> = entries.filter(is_pdn).collect();
    games.sort_by_cached_key(|entry| {
        Reverse(entry.metadata().and_then(|data| data.modified()).ok())
    });
    games
        .iter()
        .filter_map(|entry| entry.file_name().into_string().ok())
        .take(LISTED_FILES)
        .collect()
}

/// Breaks each line at spaces, since the box's height must be known before it is drawn.
fn wrapped(text: &str, width: usize) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in paragraph.split_inclusive(' ') {
            if Span::raw(format!("{line}{}", word.trim_end())).width() > width {
                lines.push(std::mem::take(&mut line));
            }
            line += word;
        }
        lines.push(line);
    }
    lines.iter().map(|line| Line::raw(line.trim_end().to_owned())).collect()
}
