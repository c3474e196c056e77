//! The text commands, which may come from any thread, also during a search.

use std::{num::NonZeroUsize, thread};

use board_core::{Checkers, Position};
use board_play::board_endgame::OnDemand;
use search::{CheckersEvaluator, Evaluator, Score};

use board_host::with_causes;

use crate::{folders, settings::Settings};

const NAME: &str = concat!("board ", env!("CARGO_PKG_VERSION"));
const ENGLISH_CHECKERS: &str = "21";
const PROTOCOL_VERSION: &str = "2";

/// What the commands have said, for the next `getmove`.
#[derive(Clone, Debug)]
pub struct Orders {
    pub settings: Settings,
    pub history: String,
    /// For the status bar, since the dialogs discard most replies.
    pub store_error: Option<String>,
}

impl Orders {
    pub fn load() -> Orders {
        Orders {
            settings: Settings::parse(&folders::read_options()),
            history: String::new(),
            store_error: None,
        }
    }

    /// The reply; `None` for a command that is not known.
    pub fn obey(&mut self, command: &str) -> Option<String> {
        let (verb, rest) = split_word(command);
        let (name, value) = split_word(rest);
        Some(match (&*verb, &*name) {
            ("name", _) => NAME.into(),
            ("about", _) => format!(
                "{NAME}\n\nAn engine for American checkers, with a trained network, an opening book and endgame databases.\nMIT or Apache-2.0."
            ),
            ("help", _) => String::new(),
            ("staticevaluation", _) => evaluation(rest),
            ("get", "gametype") => ENGLISH_CHECKERS.into(),
            ("get", "protocolversion") => PROTOCOL_VERSION.into(),
            ("get", "cpus") => {
                thread::available_parallelism().map_or(1, NonZeroUsize::get).to_string()
            }
            ("get", _) => self.settings.get(&name)?,
            ("set", "gamehist") => {
                self.history = value.into();
                String::new()
            }
            ("set", "check_wld_dir") => database_report(value),
            ("set", _) => {
                self.settings.get(&name)?;
                self.set(&name, value).unwrap_or_else(|cause| cause)
            }
            _ => return None,
        })
    }

    fn set(&mut self, name: &str, value: &str) -> Result<String, String> {
        self.settings.set(name, value)?;
        let stored = folders::write_options(&self.settings.text());
        self.store_error = stored
            .as_ref()
            .err()
            .map(|error| format!("Warning: the options are not stored: {error}. "));
        stored.map_err(|error| format!("{name} is set, but not stored: {error}"))?;
        Ok(format!("{name} is now {value}"))
    }
}

/// The first word in lower case, and the rest.
fn split_word(text: &str) -> (String, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.to_ascii_lowercase(), rest.trim_start())
}

fn evaluation(fen: &str) -> String {
    let position: Checkers = match fen.parse() {
        Ok(position) => position,
        Err(error) => return error.to_string(),
    };
    if let Some(outcome) = position.outcome() {
        return outcome.to_string();
    }
    let hundredths = CheckersEvaluator::default().evaluate(&position);
    let score = Score::Estimate(hundredths.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
    format!("{} stands at {score} men.", position.side_to_move())
}

fn database_report(folder: &str) -> String {
    match OnDemand::default()
        .open(folder.trim_matches('"'))
        .map(|databases| databases.most_pieces())
    {
        Ok(0) => "No databases are there. `board endgames build` makes them.".into(),
        Ok(pieces) => format!("The databases cover {pieces} pieces."),
        Err(error) => with_causes(&error),
    }
}
