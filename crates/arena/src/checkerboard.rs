//! Libraries with the interface of the CheckerBoard program, made to speak Hub.

mod library;
mod status;
mod timing;

use std::{
    io::{self, BufRead, Write},
    path::Path,
    thread,
    time::{Duration, Instant},
};

use board_core::{Checkers, Game, Position, checkers::Move, excerpt};
use board_hub::{HubGame, Message};
use board_play::cells::{self, Cells};

use crate::TimeControl;
use library::Library;
use timing::Timing;

const ENGLISH_GAME_TYPE: &str = "21";
/// Cake copies a command into a buffer of this size.
const COMMAND_BYTES: usize = 256;
/// CheckerBoard starts a match with such a search, in which engines load what they need.
const WARM_UP: TimeControl = TimeControl::MoveTime(Duration::from_millis(100));

/// Loads the library at `path`, and plays its moves for a [`Match`](crate::Match), over standard
/// input and output. This runs the library's code, so call it in a process that does nothing else.
///
/// # Errors
/// A failure to read or write. What is wrong with the library goes to the match.
pub fn serve_library(path: &Path) -> io::Result<()> {
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(board_host::STACK_BYTES);
        let served = builder.spawn_scoped(scope, || serve(path))?.join();
        served.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn serve(path: &Path) -> io::Result<()> {
    let mut adapter = match Adapter::load(path) {
        Ok(adapter) => adapter,
        Err(cause) => return send(&[complaint(cause)]),
    };
    for line in io::stdin().lock().lines() {
        match line?.parse::<Message>() {
            Ok(request) if request.command() == "quit" => break,
            Ok(request) => send(&adapter.answer(&request))?,
            Err(_) => {}
        }
    }
    Ok(())
}

/// The library may have printed half a line of its own, so each reply starts a new one.
fn send(replies: &[Message]) -> io::Result<()> {
    let text: String = replies.iter().map(|reply| format!("\n{reply}\n")).collect();
    io::stdout().write_all(text.as_bytes())
}

fn complaint(cause: impl ToString) -> Message {
    Message::new("error").with("message", cause)
}

struct Adapter {
    library: Library,
    game: Game<Checkers>,
    timing: Timing,
}

impl Adapter {
    fn load(path: &Path) -> Result<Adapter, String> {
        let library = Library::load(path)?;
        match library.command("get gametype") {
            Some(other) if other.trim() != ENGLISH_GAME_TYPE => {
                Err(format!("its game type is {}, not {ENGLISH_GAME_TYPE}", excerpt(&other)))
            }
            _ => Ok(Adapter { library, game: Game::default(), timing: Timing::new(WARM_UP) }),
        }
    }

    fn answer(&mut self, request: &Message) -> Vec<Message> {
        let obeyed = match request.command() {
            "hub" => return vec![Message::new("wait")],
            "ping" => return vec![Message::new("pong")],
            "go" => return self.go(),
            "init" => {
                self.go();
                self.timing = Timing::new(WARM_UP);
                return vec![Message::new("ready")];
            }
            "set-param" => self.set(request),
            "pos" => read_game(request).map(|game| self.game = game),
            "level" => read_control(request).map(|control| self.timing.control = control),
            "new-game" => {
                self.timing.is_new_game = true;
                Ok(())
            }
            _ => Ok(()),
        };
        obeyed.err().map(complaint).into_iter().collect()
    }

    fn set(&self, request: &Message) -> Result<(), String> {
        let [name, value] = ["name", "value"].map(|key| request.get(key).unwrap_or_default());
        let command = format!("set {name} {value}");
        let reply = self.library.command(&command);
        reply.map(drop).ok_or_else(|| format!("the library does not take `{}`", excerpt(&command)))
    }

    fn go(&mut self) -> Vec<Message> {
        let position = *self.game.position();
        if position.outcome().is_some() {
            return vec![complaint("the game is over"), Message::new("done")];
        }
        self.library.command(&history_command(&self.game));
        let (mut board, started) = (cells_of(&position), Instant::now());
        let colour = cells::colour(position.side_to_move());
        let status = self.library.get_move(&mut board, colour, self.timing.allowance());
        let spent = started.elapsed();
        self.timing.note_move(spent, position.count_moves() == 1);

        let mut info = Message::new("info").with("status", status.trim());
        if let Some(speed) = status::nodes_per_second(&status) {
            info = info.with("nodes", (speed * spent.as_secs_f64()) as u64);
        }
        let leads_to_board = |&mv: &Move| cells_of(&position.play_unchecked(mv)) == board;
        let done = Message::new("done");
        match position.legal_moves().into_iter().find(leads_to_board) {
            Some(mv) => vec![info, done.with("move", Checkers::move_to_hub(mv))],
            None => vec![info, complaint("no legal move leads to the board that it left"), done],
        }
    }
}

fn cells_of(position: &Checkers) -> Cells {
    let mut board = Cells::default();
    cells::write(position, &mut board);
    board
}

/// The position after the last capture or man's move, and the king moves since; or as many of them
/// as fit.
fn history_command(game: &Game<Checkers>) -> String {
    let command = |first: usize| -> String {
        let moves = game.moves()[first..].iter().map(|mv| format!(" {mv}"));
        [format!("set gamehist {}", game.positions()[first])].into_iter().chain(moves).collect()
    };
    let last = game.moves().len();
    let starts = last.saturating_sub(game.quiet_plies() as usize)..=last;
    starts.map(command).find(|text| text.len() < COMMAND_BYTES).unwrap_or_default()
}

fn read_game(request: &Message) -> Result<Game<Checkers>, String> {
    let start = request.get("pos").map_or(Ok(Checkers::START), |it| Checkers::START.read_hub(it));
    let mut game = Game::new(start.map_err(|cause| cause.to_string())?);
    for text in request.get("moves").unwrap_or_default().split_whitespace() {
        let mv = game.position().read_hub_move(text).map_err(|cause| cause.to_string())?;
        game.play(mv).map_err(|cause| cause.to_string())?;
    }
    Ok(game)
}

fn read_control(request: &Message) -> Result<TimeControl, String> {
    let time = |name| Duration::try_from_secs_f64(request.get(name)?.parse().ok()?).ok();
    let increment = time("inc").unwrap_or_default();
    let clock = time("time").map(|time| TimeControl::Clock { time, increment });
    clock.or(time("move-time").map(TimeControl::MoveTime)).ok_or("a library needs a time".into())
}

#[cfg(test)]
mod tests {
    use board_core::{DrawRules, Notation};

    use super::*;

    #[test]
    fn a_long_history_is_cut_at_its_start() {
        let game = Checkers::new_game(Some("B:WK32:B9,K10"), "").unwrap();
        let mut game = game.with_draw_rules(DrawRules::NONE);
        game.play_all("9-13 32-28 10-14").unwrap();
        assert_eq!(history_command(&game), "set gamehist W:WK32:BK10,13 32-28 10-14");

        game.play_all(&"28-32 14-10 32-28 10-14 ".repeat(15)).unwrap();
        let command = history_command(&game);
        assert!((COMMAND_BYTES - 6..COMMAND_BYTES).contains(&command.len()), "{command}");
        assert!(command.ends_with(" 32-28 10-14"), "{command}");
    }
}
