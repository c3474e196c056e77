//! Our own engine, in this process.

use std::{
    str::FromStr,
    sync::{Arc, OnceLock},
};

use board_core::Game;
use board_host::with_causes;
use board_play::{Answer, BookSource, Endgames, EngineSettings, FullEngine, TableGame};
use search::{Level, Limits, Stop};

use super::{Deadline, Decision, Parameter, Player};
use crate::{EntrantError, Fault, FaultKind, TimeControl};

pub struct LevelPlayer<P: TableGame> {
    engine: FullEngine<P>,
    level: Level,
    seed: u64,
    /// A damaged database that a search has met. Playing on would measure another engine.
    damage: Arc<OnceLock<String>>,
}

impl<P: TableGame> LevelPlayer<P> {
    pub fn start(level: Level, parameters: &[Parameter]) -> Result<LevelPlayer<P>, EntrantError> {
        if let Some(parameter) = parameters.first().filter(|_| level != Level::Max) {
            return Err(parameter.unknown());
        }
        let plain = EngineSettings::default().with_book(BookSource::None);
        let settings = parameters.iter().try_fold(plain, adjusted)?;
        let damage = Arc::<OnceLock<String>>::default();
        let noted = Arc::clone(&damage);
        let engine = FullEngine::new(settings, move |fault| {
            noted.get_or_init(|| with_causes(&fault));
        });
        let engine = engine.map_err(|error| EntrantError::Refused(with_causes(&error)))?;
        engine.unpack_book();
        Ok(LevelPlayer { engine, level, seed: 0, damage })
    }
}

fn adjusted(settings: EngineSettings, it: &Parameter) -> Result<EngineSettings, EntrantError> {
    Ok(match (&*it.name, &*it.value) {
        ("threads", _) => settings.with_threads(value(it, "a whole number")?),
        ("hash", _) => settings.with_table_mib(value(it, "a whole number of MiB")?),
        ("book", _) => settings.with_book(match value(it, "true or false")? {
            true => BookSource::BuiltIn,
            false => BookSource::None,
        }),
        ("endgames", "" | "none") => settings.with_endgames(Endgames::None),
        ("endgames", folder) => settings.with_endgames(Endgames::Folder(folder.into())),
        _ => return Err(it.unknown()),
    })
}

fn value<T: FromStr>(parameter: &Parameter, expected: &'static str) -> Result<T, EntrantError> {
    let refusal = |_| EntrantError::BadParameter { name: parameter.name.clone(), expected };
    parameter.value.to_lowercase().parse().map_err(refusal)
}

impl<P: TableGame> Player<P> for LevelPlayer<P> {
    fn new_game(&mut self, seed: u64, _: &Stop) -> Result<(), Fault> {
        self.engine.clear();
        self.seed = seed;
        Ok(())
    }

    fn decide(
        &mut self,
        game: &Game<P>,
        control: TimeControl,
        deadline: &Deadline<'_>,
    ) -> Result<Decision<P::Move>, Fault> {
        // A lower level has its own count of nodes, and with fewer would be another player.
        let is_limited = self.level == Level::Max || control.is_timed();
        let limits = if is_limited { control.limits() } else { Limits::NONE };
        let limits = limits.with_level(self.level, self.seed).with_only_move_at_once(true);
        let answer = self.engine.think(game, &limits, || deadline.check().is_err(), |_| {});
        if let Some(damage) = self.damage.get() {
            return Err(Fault::new(FaultKind::Crash, damage));
        }
        let best = answer.best().ok_or_else(|| Fault::new(FaultKind::IllegalMove, "no move"))?;
        let decision = Decision::new(best).with_score(answer.score());
        Ok(match answer {
            Answer::Book(_) => decision,
            Answer::Search(report) => decision.with_depth_and_nodes(report.depth(), report.nodes()),
        })
    }
}
