//! One game between two players.

use std::time::{Duration, Instant};

use board_core::{Game, Side};
use search::Stop;

use crate::{
    Ending, Fault, FaultKind, MatchGame, PlayedMove, TimeControl,
    players::{Deadline, Player},
};

#[derive(Clone, Copy, Debug)]
pub struct Referee {
    pub control: TimeControl,
    pub grace: Duration,
    pub max_plies: usize,
}

impl Referee {
    /// Plays `game` on, with `players` as White and Black, and adds their moves to `moves`. If
    /// `stop` is given meanwhile, the ending means nothing.
    pub fn play<P: MatchGame>(
        &self,
        game: &mut Game<P>,
        players: &mut [&mut dyn Player<P>; 2],
        moves: &mut Vec<PlayedMove<P::Move>>,
        stop: &Stop,
    ) -> Result<Ending, (Side, Fault)> {
        let mut controls = [self.control; 2];
        while game.outcome().is_none() && game.moves().len() < self.max_plies && !stop.is_stopped()
        {
            let side = game.position().side_to_move();
            let control = &mut controls[side as usize];
            let played = self.ask(game, players[side as usize], *control, stop);
            let played = played.map_err(|fault| (side, fault))?;
            *control = control.after(played.time);
            moves.push(played);
        }
        Ok(game.outcome().map_or(Ending::Unfinished, Ending::Played))
    }

    fn ask<P: MatchGame>(
        &self,
        game: &mut Game<P>,
        player: &mut dyn Player<P>,
        control: TimeControl,
        stop: &Stop,
    ) -> Result<PlayedMove<P::Move>, Fault> {
        let (position, started) = (*game.position(), Instant::now());
        let deadline = Deadline::new(control.patience(self.grace), stop);
        let decision = player.decide(game, control, &deadline)?;
        let time = started.elapsed();
        deadline.check()?;
        game.play(decision.mv).map_err(|cause| {
            Fault::new(FaultKind::IllegalMove, format_args!("{}: {cause}", decision.mv))
        })?;
        let was_forced = position.count_moves() == 1;
        Ok(PlayedMove { side: position.side_to_move(), decision, time, was_forced })
    }
}
