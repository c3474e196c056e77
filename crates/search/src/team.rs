//! The helper threads.

use crate::EngineError;

pub const MAX_THREADS: usize = 256;

/// A private pool with a thread for each helper. The leader runs on the caller's thread.
#[derive(Debug, Default)]
pub struct Team {
    #[cfg(feature = "rayon")]
    pool: Option<rayon::ThreadPool>,
}

impl Team {
    pub fn new(threads: usize) -> Result<Team, EngineError> {
        match threads {
            1 => Ok(Team::default()),
            2..=MAX_THREADS => Team::with_helpers(threads - 1),
            _ => Err(EngineError::Threads(threads)),
        }
    }

    #[cfg(feature = "rayon")]
    fn with_helpers(helpers: usize) -> Result<Team, EngineError> {
        let builder = rayon::ThreadPoolBuilder::new().num_threads(helpers);
        let pool =
            builder.spawn_handler(|thread| board_host::spawn("search", || thread.run())).build();
        Ok(Team { pool: Some(pool.map_err(|error| EngineError::ThreadStart(error.to_string()))?) })
    }

    #[cfg(not(feature = "rayon"))]
    fn with_helpers(_: usize) -> Result<Team, EngineError> {
        Err(EngineError::NoThreadSupport)
    }

    /// Runs `lead` beside the helpers, and waits for them all.
    pub fn run<R>(
        &self,
        helpers: impl Iterator<Item: FnOnce() + Send>,
        lead: impl FnOnce() -> R,
    ) -> R {
        #[cfg(feature = "rayon")]
        if let Some(pool) = &self.pool {
            return pool.in_place_scope(|scope| {
                helpers.for_each(|help| scope.spawn(|_| help()));
                lead()
            });
        }
        drop(helpers);
        lead()
    }
}
