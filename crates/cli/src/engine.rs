//! The flags that set up an engine, for every command that thinks.

use std::path::PathBuf;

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
        Ok(engine)
    }
}
