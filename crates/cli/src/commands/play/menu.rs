//! Choosing the game, the opponent and the rules.

mod choice;

use board_core::{Board, GameKind, Notation, Side};
use board_play::{AnySession, Level, Seat, SquareNames, Words, keyboard::latin_key, say};
use clap::ValueEnum;
use ratatui::{
    buffer::Buffer,
    crossterm::event::KeyCode,
    layout::Rect,
    text::Line,
    widgets::{Paragraph, Widget, Wrap},
};

use super::{
    dialog::{self, Answer, Dialog},
    preferences::{Preferences, SideChoice, Start},
    puzzles::PuzzleChoice,
    screen::{Exit, Input, Screen, Targets, centred, row},
    theme::Theme,
};
use crate::words::explain;
use choice::{BALLOT, Choice, FRIEND, Topic};

const NAME_WIDTH: u16 = 18;
/// The rows that are no choice: two headings, three gaps, four of help and the buttons.
const FRAME_HEIGHT: u16 = 10;

pub struct Menu {
    choices: Vec<Choice>,
    focus: usize,
    /// Those of the flags, which a saved game is opened with. The choices are for a new one.
    preferences: Preferences,
    theme: Theme,
    dialog: Option<Dialog>,
    /// A choice and one of its values.
    values: Targets<(usize, usize)>,
    keys: Targets<KeyCode>,
}

impl Menu {
    pub fn new(preferences: Preferences, theme: Theme) -> Menu {
        let mut menu = Menu {
            choices: choice::all(),
            focus: 0,
            preferences,
            theme,
            dialog: None,
            values: Targets::default(),
            keys: Targets::default(),
        };
        let level = preferences.level.unwrap_or(Level::Normal).to_string();
        menu.choose(Topic::Opponent, if preferences.two_players { FRIEND } else { &level });
        menu.choose(Topic::Clock, &preferences.clock.map(|it| it.to_string()).unwrap_or_default());
        menu.choose(Topic::Opening, if preferences.draws_ballot { BALLOT } else { "" });
        menu.offer_side();
        menu.set_preferences(preferences);
        menu
    }

    pub fn preferences(&self) -> Preferences {
        self.preferences
    }

    /// Takes over what was changed during a game.
    pub fn set_preferences(&mut self, preferences: Preferences) {
        self.preferences = preferences;
        self.choose(Topic::Language, preferences.words.language().code());
        let has_letters = preferences.words.square_names() == SquareNames::Algebraic;
        self.choose(Topic::Squares, if has_letters { "letters" } else { "" });
        self.offer_teaching();
    }

    /// Offers the game and the rules of `session` for the next game too.
    pub fn adopt(&mut self, session: &AnySession) {
        self.choose(Topic::Game, session.kind().name());
        self.offer_side();
        let rules = session.agreed_rules();
        for option in board_core::for_game!(session.kind(), P => P::RULE_OPTIONS) {
            self.choose(
                Topic::Rule(session.kind(), option),
                &option.entry(&option.value_in(&rules)),
            );
        }
    }

    fn offer_side(&mut self) {
        let opener = board_core::for_game!(self.game(), P => P::FIRST_TO_MOVE);
        let turn = |side| if side == opener { "first" } else { "second" };
        let side = match self.preferences.side {
            None | Some(SideChoice::First) => "first",
            Some(SideChoice::Second) => "second",
            Some(SideChoice::White) => turn(Side::White),
            Some(SideChoice::Black) => turn(Side::Black),
            Some(SideChoice::Random) => "random",
        };
        self.choose(Topic::Side, side);
        self.choose(Topic::Lots, if side == "random" { side } else { "agreed" });
    }

    /// Teaching follows the opponent, until it is chosen for itself.
    fn offer_teaching(&mut self) {
        let opponent = self.level().map_or(Seat::Person, Seat::Computer);
        self.choose(Topic::Teaching, if self.preferences.teaches(opponent) { "teach" } else { "" });
    }

    fn choose(&mut self, topic: Topic, value: &str) {
        self.choices.iter_mut().filter(|it| it.topic == topic).for_each(|it| it.choose(value));
    }

    fn value(&self, topic: Topic) -> &str {
        self.choices.iter().find(|choice| choice.topic == topic).map_or("", Choice::value)
    }

    fn game(&self) -> GameKind {
        self.value(Topic::Game).parse().unwrap_or(GameKind::Checkers)
    }

    fn level(&self) -> Option<Level> {
        self.value(Topic::Opponent).parse().ok()
    }

    /// The choices that matter, given the others.
    fn shown(&self) -> Vec<usize> {
        let is_shown = |&index: &usize| match self.choices[index].topic {
            Topic::Rule(game, _) => game == self.game(),
            Topic::Squares | Topic::Opening => self.game() == GameKind::Checkers,
            Topic::Side => self.level().is_some(),
            Topic::Lots => self.level().is_none(),
            _ => true,
        };
        (0..self.choices.len()).filter(is_shown).collect()
    }

    /// Chooses a value of the row in focus, and acts on those that apply at once.
    fn change(&mut self, chosen: usize) {
        let choice = &mut self.choices[self.focus];
        choice.chosen = chosen % choice.values.len();
        let Preferences { words, teaching, .. } = &mut self.preferences;
        match (choice.topic, choice.value()) {
            (Topic::Language, code) => {
                *words = words.with_language(code.parse().unwrap_or_default())
            }
            (Topic::Squares, "") => *words = words.with_square_names(SquareNames::Numbers),
            (Topic::Squares, _) => *words = words.with_square_names(SquareNames::Algebraic),
            (Topic::Teaching, value) => *teaching = Some(!value.is_empty()),
            (Topic::Opponent, _) => self.offer_teaching(),
            _ => {}
        }
    }

    fn start(&mut self) -> anyhow::Result<Start> {
        let is_rule =
            |choice: &&Choice| matches!(choice.topic, Topic::Rule(of, _) if of == self.game());
        let rules: Vec<&str> = self.choices.iter().filter(is_rule).map(Choice::value).collect();
        let side = self.value(if self.level().is_some() { Topic::Side } else { Topic::Lots });
        let mut chosen = Preferences {
            two_players: self.level().is_none(),
            side: SideChoice::from_str(side, true).ok(),
            level: self.level(),
            clock: self.value(Topic::Clock).parse().ok(),
            draws_ballot: self.value(Topic::Opening) == BALLOT,
            ..self.preferences
        };
        let start = chosen.start_new(self.game(), &rules.join(","))?;
        self.preferences.seed = chosen.seed;
        Ok(start)
    }

    fn press(&mut self, key: KeyCode) -> Option<Exit> {
        let words = self.words();
        let shown = self.shown();
        let place = shown.iter().position(|&index| index == self.focus).unwrap_or(0);
        let Choice { chosen, values, .. } = &self.choices[self.focus];
        match key.as_char().map_or(key, |letter| KeyCode::Char(latin_key(letter))) {
            KeyCode::Up | KeyCode::BackTab => {
                self.focus = shown[(place + shown.len() - 1) % shown.len()];
            }
            KeyCode::Down | KeyCode::Tab => self.focus = shown[(place + 1) % shown.len()],
            KeyCode::Left => self.change(chosen + values.len() - 1),
            KeyCode::Right | KeyCode::Char(' ') => self.change(chosen + 1),
            KeyCode::Char('o') => self.dialog = Some(Dialog::open(words)),
            KeyCode::Char('p') => {
                let start = self.preferences.start_puzzles(self.game(), PuzzleChoice::default());
                return Some(Exit::Play(start.ok()?.into()));
            }
            KeyCode::Char('q') => return Some(Exit::Quit),
            KeyCode::Enter => match self.start() {
                Ok(start) => return Some(Exit::Play(start.into())),
                Err(error) => {
                    let title = say!(words, "menu-cannot-start");
                    self.dialog = Some(Dialog::notice(words, title, explain(words, error)));
                }
            },
            _ => {}
        }
        None
    }

    fn draw_choice(&mut self, buffer: &mut Buffer, line: Rect, index: usize) {
        let words = self.words();
        let theme = self.theme;
        let choice = &self.choices[index];
        let name = match index == self.focus {
            true => Line::styled(format!("> {}", choice.name(words)), theme.heading()),
            false => Line::raw(format!("  {}", choice.name(words))),
        };
        name.render(line, buffer);
        let mut rest = Rect { x: line.x + NAME_WIDTH, width: line.width - NAME_WIDTH, ..line };
        for (place, value) in choice.values.iter().enumerate() {
            let label = choice.label(value, words);
            let label = match place == choice.chosen {
                true => Line::styled(format!("[{label}]"), theme.chosen()),
                false => Line::raw(format!(" {label} ")),
            };
            rest = self.values.place(buffer, rest, label, (index, place));
        }
    }
}

impl Screen for Menu {
    fn words(&self) -> Words {
        self.preferences.words
    }

    fn handle(&mut self, input: Input) -> Option<Exit> {
        if let Some(mut dialog) = self.dialog.take() {
            match dialog.handle(input) {
                None => {}
                Some(Answer::Typed(name)) => match self.preferences.open(&dialog::path(&name)) {
                    Ok(opened) => return Some(opened.into()),
                    Err(error) => dialog.remark = explain(self.words(), error),
                },
                Some(_) => return None,
            }
            self.dialog = Some(dialog);
            return None;
        }
        match input {
            Input::Key(key) => self.press(key),
            Input::Press(at) => {
                if let Some((choice, value)) = self.values.at(at) {
                    self.focus = choice;
                    self.change(value);
                }
                self.press(self.keys.at(at)?)
            }
            Input::Release(_) => None,
        }
    }

    fn paste(&mut self, text: &str) {
        self.dialog.iter_mut().for_each(|dialog| dialog.paste(text));
    }

    fn draw(&mut self, buffer: &mut Buffer) {
        let words = self.words();
        let theme = self.theme;
        buffer.set_style(buffer.area, theme.page());
        let full_height = self.shown().len() as u16 + FRAME_HEIGHT;
        let area = centred(buffer.area, 76, full_height.max(22));
        // In a low window, the gaps beside the headings give way to the help.
        let gap = u16::from(area.height >= full_height);
        let title = format!("● ○   {}   ○ ●", say!(words, "menu-title"));
        Line::styled(title, theme.heading()).centered().render(row(area, 0), buffer);

        self.values.clear();
        let is_rule = |&index: &usize| matches!(self.choices[index].topic, Topic::Rule(..));
        let (rules, others): (Vec<_>, Vec<_>) = self.shown().into_iter().partition(is_rule);
        let rules_row = others.len() as u16 + 1 + 2 * gap;
        let heading = format!("  {}", say!(words, "menu-rules"));
        Line::styled(heading, theme.quiet()).render(row(area, rules_row), buffer);
        let help_row = rules_row + rules.len() as u16 + 2;
        for (index, place) in
            others.into_iter().zip(1 + gap..).chain(rules.into_iter().zip(rules_row + 1..))
        {
            self.draw_choice(buffer, row(area, place), index);
        }

        let foot = Rect { x: area.x + 2, y: area.bottom() - 1, width: area.width - 2, height: 1 };
        let help_area = Rect { y: area.y + help_row, height: area.height - 1 - help_row, ..foot };
        let help = Paragraph::new(self.choices[self.focus].help(words)).style(theme.quiet());
        help.wrap(Wrap { trim: true }).render(help_area, buffer);

        let buttons = vec![
            (KeyCode::Enter, say!(words, "button-start")),
            (KeyCode::Down, say!(words, "button-next")),
            (KeyCode::Right, say!(words, "button-change")),
            (KeyCode::Char('o'), say!(words, "button-open")),
            (KeyCode::Char('p'), say!(words, "button-puzzles")),
            (KeyCode::Char('q'), say!(words, "button-quit")),
        ];
        self.keys.clear();
        self.keys.buttons(buffer, foot, theme, &[buttons]);
        if let Some(dialog) = &mut self.dialog {
            dialog.draw(buffer, theme);
        }
    }
}
