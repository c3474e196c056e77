//! The flags that set up an engine, for every command that thinks.

use std::{
    any::Any,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, ensure};
use board_core::{Checkers, Oracle};
use board_endgame::Databases;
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
    pub fn engine<P: Playable>(&self) -> anyhow::Result<Engine<P>> {
        let mut engine = Engine::<P>::default();
        engine.set_threads(self.threads)?;
        engine.set_table_mib(self.hash)?;
        let default = || board_endgame::default_dir().filter(|dir| dir.exists());
        if let Some(dir) = &self.endgames {
            engine.set_oracle(Some(open_endgames(dir)?));
        } else if let Some(engine) =
            (&mut engine as &mut dyn Any).downcast_mut::<Engine<Checkers>>()
            && let Some(dir) = default()
        {
            engine.set_oracle(Some(Arc::new(Databases::open(&dir)?)));
        }
        Ok(engine)
    }
}

/// The databases in a folder that the user has named, which must therefore have some.
pub fn open_endgames<P: Playable>(dir: &Path) -> anyhow::Result<Arc<dyn Oracle<P>>> {
    let databases = Databases::open(dir)?;
    let folder = dir.display();
    ensure!(databases.pieces() > 0, "{folder} has no databases; `board endgames build` makes them");
    let oracle: Arc<dyn Oracle<Checkers>> = Arc::new(databases);
    let oracle = (&oracle as &dyn Any).downcast_ref().cloned();
    oracle.context("endgame databases are for checkers only")
}
