//! The viewer, as a part of the game screen.

use board_study::StudyGame;
use ratatui::{buffer::Buffer, crossterm::event::KeyCode};

use super::{GameScreen, analysis::LiveAnalysis, commands::command_key, questions::Way};
use crate::commands::play::{
    preferences::Purpose,
    screen::{Exit, Input, Screen},
    viewer::Viewer,
};

impl<P: StudyGame> GameScreen<P> {
    pub(super) fn is_reading(&self) -> bool {
        self.viewer.is_some() && self.review.is_none()
    }

    pub(super) fn start_reading(&mut self) {
        self.turn = None;
        self.hinting = None;
        self.analysis.iter_mut().for_each(LiveAnalysis::reset);
        self.viewer =
            Some(Viewer::new(self.game.session(), self.game.table.node_in_view(), self.words()));
    }

    pub(super) fn draw_viewer(&mut self, buffer: &mut Buffer) {
        let game = &self.game;
        if let Some(viewer) = &mut self.viewer {
            viewer.draw(
                buffer,
                game.seating.bottom,
                game.shows_numbers(),
                game.words(),
                self.theme,
            );
        }
    }

    pub(super) fn obey_in_viewer(&mut self, input: Input) -> anyhow::Result<Option<Exit>> {
        let Some(viewer) = &mut self.viewer else { return Ok(None) };
        let Some(key) = viewer.handle(input) else { return Ok(None) };
        let is_from_list =
            matches!(self.game.seating.purpose, Purpose::Reading { is_from_list: true, .. });
        match key.as_char().map_or(key, |letter| KeyCode::Char(command_key(letter))) {
            KeyCode::Char(letter @ ('t' | 'v' | 'q')) => return self.look_or_leave(letter),
            KeyCode::Esc if is_from_list => return Ok(self.leave(Way::List)),
            KeyCode::Esc | KeyCode::F(3) => self.viewer = None,
            KeyCode::Enter => {
                let said = self.game.play_on_from(viewer.node())?;
                self.changed(said);
            }
            _ => {}
        }
        Ok(None)
    }
}
