//! The screens, as a player sees them with no colour.

mod family;
mod keeping;
mod playing;
mod studying;

use std::{
    thread,
    time::{Duration, Instant},
};

use board_core::{Checkers, GameKind, Key, Side, Ugolki};
use board_pdn::Recordable;
use board_play::{AnySession, Computer, Language, Level, Seat, Session};
use board_study::StudyGame;
use ratatui::{Terminal, backend::TestBackend, crossterm::event::KeyCode, layout::Position};
use search::Limits;

use super::{
    game_screen::GameScreen,
    local_game::LocalGame,
    menu::Menu,
    preferences::{Preferences, SideChoice, Start},
    screen::{Exit, Input, Screen},
    theme::Theme,
    worker::Worker,
};
use crate::words::words_in;

struct Player<S> {
    screen: S,
    terminal: Terminal<TestBackend>,
    now: Instant,
    exit: Option<Exit>,
}

fn against(side: SideChoice, level: Level) -> Preferences {
    Preferences {
        words: words_in(Language::English),
        two_players: false,
        side: Some(side),
        level: Some(level),
        clock: None,
        draws_ballot: false,
        teaching: None,
        text: Default::default(),
        is_by_line: true,
        seed: 1,
    }
}

fn two_players() -> Preferences {
    Preferences { two_players: true, side: None, ..against(SideChoice::First, Level::Easy) }
}

fn in_russian(preferences: Preferences) -> Preferences {
    Preferences { words: words_in(Language::Russian), ..preferences }
}

/// `start` is a FEN or nothing. Full strength would think for ten minutes.
fn game<P: StudyGame + Recordable>(
    start: &str,
    rules: &str,
    mut preferences: Preferences,
    theme: Theme,
) -> Player<GameScreen<P>> {
    let fen = Some(start).filter(|fen| !fen.is_empty());
    let any = AnySession::new(P::NAME.parse().unwrap(), fen, rules).unwrap();
    let Start { session: seated, seating } = preferences.start(any);
    let mut session = Session::new(P::new_game(fen, rules).unwrap());
    session.set_seats(seated.seats());
    session.set_time_control(preferences.clock);
    let computer =
        Computer::default().with_full_strength(Limits::move_time(Duration::from_secs(600)));
    Player::new(GameScreen::new(
        LocalGame::begin(session, seating, preferences, None).unwrap(),
        Worker::new(computer),
        theme,
    ))
}

fn screen_at<P: StudyGame + Recordable>(
    fen: Option<&str>,
    preferences: Preferences,
    theme: Theme,
) -> Player<GameScreen<P>> {
    game(fen.unwrap_or_default(), "", preferences, theme)
}

fn friends<P: StudyGame + Recordable>(fen: Option<&str>) -> Player<GameScreen<P>> {
    screen_at(fen, two_players(), Theme::Plain)
}

impl<S: Screen> Player<S> {
    fn new(screen: S) -> Player<S> {
        let terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        Player { screen, terminal, now: Instant::now(), exit: None }
    }

    fn look(&mut self) -> String {
        self.screen.tick(self.now);
        let frame = self
            .terminal
            .draw(|frame| self.screen.draw_or_ask_for_room(frame.buffer_mut()))
            .unwrap();
        let rows = frame.buffer.content.chunks(frame.area.width.max(1).into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>() + "\n").collect()
    }

    fn send(&mut self, input: Input) -> &mut Self {
        self.look();
        self.exit = self.screen.handle(input);
        self
    }

    fn keys(&mut self, keys: &[KeyCode]) -> &mut Self {
        keys.iter().fold(self, |player, &key| player.send(Input::Key(key)))
    }

    fn types(&mut self, text: &str) -> &mut Self {
        let key = |letter| if letter == '\n' { KeyCode::Enter } else { KeyCode::Char(letter) };
        self.keys(&text.chars().map(key).collect::<Vec<_>>())
    }

    #[track_caller]
    fn find(&mut self, text: &str) -> Position {
        let seen = self.look();
        let mut rows = seen.lines().zip(0..);
        let found = rows.find_map(|(row, y)| {
            Some(Position::new(row[..row.find(text)?].chars().count() as u16, y))
        });
        found.unwrap_or_else(|| panic!("{text:?} is not in\n{seen}"))
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        self.find(text);
        self
    }

    #[track_caller]
    fn clicks(&mut self, text: &str) -> &mut Self {
        let at = self.find(text);
        let has_left = self.send(Input::Press(at)).exit.is_some();
        if has_left { self } else { self.send(Input::Release(at)) }
    }

    #[track_caller]
    fn waits_for(&mut self, text: &str) -> &mut Self {
        let deadline = Instant::now() + Duration::from_secs(120);
        while !self.look().contains(text) && Instant::now() < deadline {
            self.now += Duration::from_millis(100);
            thread::sleep(Duration::from_millis(2));
        }
        self.sees(text)
    }

    fn count(&mut self, text: &str) -> usize {
        self.look().matches(text).count()
    }
}
