//! The flags that set up an engine, for every command that thinks.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{bail, ensure};
use board_core::{Checkers, Oracle, Ugolki};
use board_endgame::{Databases, RaceGuide};
use search::{Engine, Playable};

#[derive(Clone, Debug, clap::Args)]
pub struct EngineArgs {
    /// Search threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub threads: usize,

    /// The size of the hash table
    #[arg(long, value_name = "MIB", default_value_t = 64)]
    pub hash: usize,

    /// The folder of the checkers endgame databases [default: where `board endgames build` puts
    /// them, if they are there]
    #[arg(long, value_name = "DIR")]
    pub endgames: Option<PathBuf>,
}

impl EngineArgs {
    pub fn engine<P: Equipped>(&self) -> anyhow::Result<Engine<P>> {
        let mut engine = Engine::with_table_mib(P::Evaluator::default(), self.hash)?;
        engine.set_threads(self.threads)?;
        P::equip(&mut engine, self.endgames.as_deref())?;
        Ok(engine)
    }
}

pub fn default_endgames() -> Option<PathBuf> {
    board_endgame::default_dir().filter(|dir| dir.exists())
}

/// A game whose engine gets exact knowledge of its endings.
pub trait Equipped: Playable {
    fn equip(engine: &mut Engine<Self>, endgames: Option<&Path>) -> anyhow::Result<()>;

    /// The databases in a folder that the user has named, which must therefore have some.
    fn open_endgames(dir: &Path) -> anyhow::Result<Arc<dyn Oracle<Self>>>;
}

impl Equipped for Checkers {
    fn equip(engine: &mut Engine<Checkers>, endgames: Option<&Path>) -> anyhow::Result<()> {
        if let Some(dir) = endgames {
            engine.set_oracle(Some(Checkers::open_endgames(dir)?));
        } else if let Some(dir) = default_endgames() {
            engine.set_oracle(Some(Arc::new(Databases::open(&dir)?)));
        }
        Ok(())
    }

    fn open_endgames(dir: &Path) -> anyhow::Result<Arc<dyn Oracle<Checkers>>> {
        let (databases, folder) = (Databases::open(dir)?, dir.display());
        ensure!(
            databases.pieces() > 0,
            "{folder} has no databases; `board endgames build` makes them"
        );
        Ok(Arc::new(databases))
    }
}

impl Equipped for Ugolki {
    /// `play` and `review` take `--endgames` before the game is known, so it is no error here.
    fn equip(engine: &mut Engine<Ugolki>, _: Option<&Path>) -> anyhow::Result<()> {
        engine.set_guide(Some(Box::new(RaceGuide::default())));
        Ok(())
    }

    fn open_endgames(_: &Path) -> anyhow::Result<Arc<dyn Oracle<Ugolki>>> {
        bail!("endgame databases are for checkers only")
    }
}
