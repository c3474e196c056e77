//! A function of the caller's, on a thread of its own so that the referee need not wait for it.

use std::{
    any::Any,
    io,
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
};

use board_core::{Game, Position};
use search::Stop;

use super::{Deadline, Decision, Player, Turn};
use crate::{Fault, FaultKind, TimeControl};

type Decided<P> = Result<Decision<<P as Position>::Move>, Fault>;
type Bot<P> = Box<dyn FnMut(&Turn<P>) -> Decided<P>>;
pub type MakeBot<P> = Arc<dyn Fn() -> Bot<P> + Send + Sync>;

/// Work for the thread, which keeps the bot of the present game.
type Task<P> = Box<dyn FnOnce(&mut Option<Bot<P>>) + Send>;

pub struct BotPlayer<P: Position> {
    make: MakeBot<P>,
    tasks: Sender<Task<P>>,
    seed: u64,
    /// Given when this is dropped.
    abandoned: Stop,
}

impl<P: Position> BotPlayer<P> {
    pub fn start(make: MakeBot<P>) -> io::Result<BotPlayer<P>> {
        let (tasks, queue) = mpsc::channel::<Task<P>>();
        thread::Builder::new().name("bot".into()).stack_size(board_host::STACK_BYTES).spawn(
            move || {
                let mut bot = None;
                queue.into_iter().for_each(|task| task(&mut bot));
            },
        )?;
        Ok(BotPlayer { make, tasks, seed: 0, abandoned: Stop::new() })
    }

    fn run<T: Send + 'static>(
        &self,
        deadline: &Deadline<'_>,
        work: impl FnOnce(&mut Option<Bot<P>>) -> Result<T, Fault> + Send + 'static,
    ) -> Result<T, Fault> {
        let (sender, result) = mpsc::channel();
        // If the thread has gone, the wait says so.
        let _ = self.tasks.send(Box::new(move |bot| {
            let outcome = panic::catch_unwind(AssertUnwindSafe(|| work(bot)));
            let _ = sender.send(outcome.unwrap_or_else(|payload| Err(panicked(&*payload))));
        }));
        wait(&result, deadline)?
    }
}

fn wait<T>(result: &Receiver<T>, deadline: &Deadline<'_>) -> Result<T, Fault> {
    loop {
        match result.recv_timeout(deadline.check()?) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(gone()),
        }
    }
}

fn gone() -> Fault {
    Fault::new(FaultKind::Crash, "it has gone")
}

fn panicked(payload: &(dyn Any + Send)) -> Fault {
    let message = payload.downcast_ref::<String>().map(String::as_str);
    let message = message.or(payload.downcast_ref::<&str>().copied());
    Fault::new(FaultKind::Crash, message.unwrap_or("a panic"))
}

impl<P: Position> Player<P> for BotPlayer<P> {
    fn new_game(&mut self, seed: u64, stop: &Stop) -> Result<(), Fault> {
        self.seed = seed;
        let make = Arc::clone(&self.make);
        self.run(&Deadline::for_preparation(stop), move |bot| {
            *bot = Some(make());
            Ok(())
        })
    }

    fn decide(
        &mut self,
        game: &Game<P>,
        control: TimeControl,
        deadline: &Deadline<'_>,
    ) -> Decided<P> {
        let turn =
            Turn { game: game.clone(), control, seed: self.seed, stop: self.abandoned.clone() };
        self.run(deadline, move |bot| bot.as_mut().ok_or_else(gone)?(&turn))
    }
}

impl<P: Position> Drop for BotPlayer<P> {
    fn drop(&mut self) {
        self.abandoned.stop();
    }
}
