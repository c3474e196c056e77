//! Choosing the game, the opponent and the rules.

use std::num::NonZeroUsize;

use board_core::{Checkers, Notation, Ugolki};
use clap::ValueEnum;
use ratatui::{
    buffer::Buffer,
    crossterm::event::KeyCode,
    layout::Rect,
    text::Line,
    widgets::{Paragraph, Widget, Wrap},
};
use search::Level;

use super::{
    dialog::{Answer, Dialog},
    kind::Kind,
    screen::{Exit, Input, Screen, Targets, centred, row},
    sitting::{AnySitting, Players, Seat, sentence},
    theme::Theme,
};
use crate::args::{GameName, PositionArgs};

const GAME: usize = 0;
const OPPONENT: usize = 1;
const SIDE: usize = 2;
const FRIEND: &str = "friend";

/// A row of the menu. Each option has a label, and a value as the command line spells it.
struct Choice {
    name: &'static str,
    /// The game of which this is a rule.
    rule_of: Option<GameName>,
    help: &'static str,
    options: Vec<(String, String)>,
    chosen: usize,
}

impl Choice {
    fn new(name: &'static str, options: &[(&str, &str)], help: &'static str) -> Choice {
        let options = options.iter().map(|&(label, value)| (label.into(), value.into())).collect();
        Choice { name, rule_of: None, help, options, chosen: 0 }
    }

    fn value(&self) -> &str {
        &self.options[self.chosen].1
    }

    fn choose(&mut self, value: &str) {
        let found = self.options.iter().position(|(_, held)| held == value);
        self.chosen = found.unwrap_or_else(|| {
            self.options.push((value.rsplit('=').next().unwrap_or(value).into(), value.into()));
            self.options.len() - 1
        });
    }
}

#[rustfmt::skip]
fn choices() -> Vec<Choice> {
    let checkers = |choice| Choice { rule_of: Some(GameName::Checkers), ..choice };
    let ugolki = |choice| Choice { rule_of: Some(GameName::Ugolki), ..choice };
    vec![
        Choice::new("Game", &[("Checkers", "checkers"), ("Ugolki (Corners)", "ugolki")], ""),
        Choice::new("Opponent",
            &[("A friend", FRIEND), ("Easy", "easy"), ("Normal", "normal"), ("Hard", "hard"),
              ("Full strength", "max")],
            "Share this board with a friend, or play the computer. Easy suits a beginner. You can \
             change your mind during the game."),
        Choice::new("You move", &[("First", "first"), ("Second", "second"), ("Draw lots", "random")],
            "Black moves first in checkers, and White in Ugolki."),
        checkers(Choice::new("Repetition", &[("Draws", ""), ("Play on", "repetitions=off")],
            "The game is drawn when the same position comes up for the third time.")),
        checkers(Choice::new("No progress", &[("Draws", ""), ("Play on", "quiet-plies=off")],
            "The game is drawn after 40 moves each with no capture and no man moved.")),
        ugolki(Choice::new("Home",
            &[("3x3", ""), ("3x4", "home=3x4"), ("4x4", "home=4x4"), ("Triangle", "home=triangle")],
            "The corner that each side starts in: 9, 12, 16 or 10 men.")),
        ugolki(Choice::new("Diagonals", &[("No", ""), ("Yes", "diagonal")],
            "Steps and jumps may also go diagonally.")),
        ugolki(Choice::new("Must leave", &[("No", ""), ("Yes", "must-leave")],
            "Against stalling: your last man may not wait at home while all the others are in the \
             goal.")),
        ugolki(Choice::new("Equal moves", &[("No", ""), ("Yes", "equalize")],
            "When White fills the goal, Black has one more move, and draws by filling the other.")),
        ugolki(Choice::new("Leave home by", &[("Any time", ""), ("Move 40", "leave-by=40")],
            "From this move on, a side with a man in its own home loses.")),
        ugolki(Choice::new("Move limit", &[("None", ""), ("80 moves", "limit=80")],
            "After so many moves, the side with more men in the goal wins.")),
    ]
}

pub struct Menu {
    choices: Vec<Choice>,
    focus: usize,
    players: Players,
    theme: Theme,
    dialog: Option<Dialog>,
    /// A choice and one of its options.
    options: Targets<(usize, usize)>,
    keys: Targets<KeyCode>,
}

impl Menu {
    pub fn new(players: Players, theme: Theme) -> Menu {
        let (options, keys) = Default::default();
        let mut menu =
            Menu { choices: choices(), focus: GAME, players, theme, dialog: None, options, keys };
        menu.choices[OPPONENT].choose(&players.level.unwrap_or(Level::Normal).to_string());
        match players.seat {
            Some(Seat::Both) => menu.choices[OPPONENT].choose(FRIEND),
            seat => {
                if let Some(value) = seat.as_ref().and_then(Seat::to_possible_value) {
                    menu.choices[SIDE].choose(value.get_name());
                }
            }
        }
        menu
    }

    /// Offers the game and the rules of `sitting` for the next game too.
    pub fn adopt(&mut self, sitting: &AnySitting) {
        let (name, rules) = match sitting {
            AnySitting::Checkers(sitting) => (Checkers::NAME, Checkers::rule_list(&sitting.game)),
            AnySitting::Ugolki(sitting) => (Ugolki::NAME, Ugolki::rule_list(&sitting.game)),
        };
        self.choices[GAME].choose(name);
        for rule in rules.split(',') {
            let is_for = |choice: &&mut Choice| {
                choice.options[1].1.split('=').next() == rule.split('=').next()
            };
            if let Some(choice) = self.choices.iter_mut().find(is_for) {
                choice.choose(rule);
            }
        }
    }

    fn game(&self) -> GameName {
        if self.choices[GAME].chosen == 0 { GameName::Checkers } else { GameName::Ugolki }
    }

    /// The choices that matter, given the others.
    fn shown(&self) -> Vec<usize> {
        let is_shown = |&index: &usize| match self.choices[index].rule_of {
            Some(game) => game == self.game(),
            None => index != SIDE || self.choices[OPPONENT].value() != FRIEND,
        };
        (0..self.choices.len()).filter(is_shown).collect()
    }

    fn start(&mut self) -> anyhow::Result<AnySitting> {
        let level = self.choices[OPPONENT].value().parse().ok();
        let seat =
            level.and(Seat::from_str(self.choices[SIDE].value(), true).ok()).unwrap_or(Seat::Both);
        let mut players = Players { seat: Some(seat), level, ..self.players };
        let rules = self.choices.iter().filter(|choice| choice.rule_of == Some(self.game()));
        let rules = Some(rules.map(Choice::value).collect::<Vec<_>>().join(","));
        let sitting = AnySitting::new(
            self.game(),
            &PositionArgs { rules, ..Default::default() },
            &mut players,
        );
        self.players.seed = players.seed;
        sitting
    }

    fn press(&mut self, key: KeyCode) -> Option<Exit> {
        let shown = self.shown();
        let place = shown.iter().position(|&index| index == self.focus).unwrap_or(0);
        let choice = &mut self.choices[self.focus];
        let count = choice.options.len();
        match key {
            KeyCode::Up | KeyCode::BackTab => {
                self.focus = shown[(place + shown.len() - 1) % shown.len()]
            }
            KeyCode::Down | KeyCode::Tab => self.focus = shown[(place + 1) % shown.len()],
            KeyCode::Left => choice.chosen = (choice.chosen + count - 1) % count,
            KeyCode::Right | KeyCode::Char(' ') => choice.chosen = (choice.chosen + 1) % count,
            KeyCode::Char('o' | 'O') => self.dialog = Some(Dialog::open()),
            KeyCode::Char('q' | 'Q') => return Some(Exit::Quit),
            KeyCode::Enter => match self.start() {
                Ok(sitting) => return Some(Exit::Play(sitting.into())),
                Err(error) => {
                    self.dialog = Some(Dialog::new(
                        "Cannot start",
                        sentence(error),
                        &[(KeyCode::Esc, "Close")],
                    ))
                }
            },
            _ => {}
        }
        None
    }
}

impl Screen for Menu {
    fn handle(&mut self, input: Input) -> Option<Exit> {
        if let Some(mut dialog) = self.dialog.take() {
            match dialog.handle(input) {
                None => {}
                Some(Answer::File(path)) => {
                    match AnySitting::load(&path, NonZeroUsize::MIN, &mut self.players) {
                        Ok(sitting) => return Some(Exit::Play(sitting.into())),
                        Err(error) => dialog.error = sentence(error),
                    }
                }
                Some(_) => return None,
            }
            self.dialog = Some(dialog);
            return None;
        }
        match input {
            Input::Key(key) => self.press(key),
            Input::Press(at) => {
                if let Some((choice, option)) = self.options.at(at) {
                    (self.focus, self.choices[choice].chosen) = (choice, option);
                }
                self.press(self.keys.at(at)?)
            }
            Input::Release(_) => None,
        }
    }

    fn draw(&mut self, buffer: &mut Buffer) {
        const NAME_WIDTH: u16 = 16;
        let theme = self.theme;
        buffer.set_style(buffer.area, theme.page());
        let area = centred(buffer.area, 74, 22);
        Line::styled("● ○   Checkers and Ugolki   ○ ●", theme.heading())
            .centered()
            .render(row(area, 0), buffer);

        self.options.clear();
        for index in self.shown() {
            let choice = &self.choices[index];
            let earlier_rules =
                self.choices[..index].iter().filter(|other| other.rule_of == choice.rule_of);
            let line = row(
                area,
                choice.rule_of.map_or(2 + 2 * index, |_| 9 + earlier_rules.count()) as u16,
            );
            let (pointer, style) =
                if index == self.focus { ('>', theme.heading()) } else { (' ', theme.page()) };
            Line::styled(format!("{pointer} {}", choice.name), style).render(line, buffer);
            let mut rest = Rect { x: line.x + NAME_WIDTH, width: line.width - NAME_WIDTH, ..line };
            for (option, (label, _)) in choice.options.iter().enumerate() {
                let label = match option == choice.chosen {
                    true => Line::styled(format!("[{label}]"), theme.chosen()),
                    false => Line::raw(format!(" {label} ")),
                };
                rest = self.options.place(buffer, rest, label, (index, option));
            }
        }
        Line::styled("  Rules", theme.quiet()).render(row(area, 8), buffer);

        let help = match (self.focus, self.game()) {
            (GAME, GameName::Checkers) => Checkers::HOW_TO_PLAY,
            (GAME, GameName::Ugolki) => Ugolki::HOW_TO_PLAY,
            _ => self.choices[self.focus].help,
        };
        let help_area = Rect { x: area.x + 2, y: area.y + 16, width: area.width - 4, height: 4 };
        Paragraph::new(help)
            .style(theme.quiet())
            .wrap(Wrap { trim: true })
            .render(help_area, buffer);

        let buttons = [
            (KeyCode::Enter, "Start"),
            (KeyCode::Down, "Next"),
            (KeyCode::Right, "Change"),
            (KeyCode::Char('o'), "Open a saved game"),
            (KeyCode::Char('q'), "Quit"),
        ];
        self.keys.clear();
        self.keys.buttons(
            buffer,
            Rect { y: area.bottom() - 1, height: 1, ..help_area },
            theme,
            &buttons,
            1,
        );
        if let Some(dialog) = &mut self.dialog {
            dialog.draw(buffer, theme);
        }
    }
}
