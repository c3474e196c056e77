//! The state of a game, and the lessons, in words.

use std::{fmt::Display, time::Duration};

use board_book::{Opening, OtherRules};
use board_core::{Outcome, Reason, Side};
use search::{Level, Score};

use crate::{
    Deadline, Language, Phrase, Stall, Tally, WonRace, Words, say,
    teaching::{ClosingNote, Gift, Goal},
};

impl Phrase for Side {
    fn phrase(&self, words: Words) -> String {
        say!(words, "side-name", side = *self)
    }
}

impl Phrase for Level {
    fn phrase(&self, words: Words) -> String {
        say!(words, &format!("level-{self}"))
    }
}

/// A language has its own name for itself, whatever the language of `words`.
impl Phrase for Language {
    fn phrase(&self, words: Words) -> String {
        say!(words.with_language(*self), "language-name")
    }
}

/// As a clock shows it. It rounds up, so that `0:00` is only ever a fallen flag.
impl Phrase for Duration {
    fn phrase(&self, _: Words) -> String {
        let seconds = self.as_secs().saturating_add((self.subsec_nanos() > 0).into());
        match seconds / 3600 {
            0 => format!("{}:{:02}", seconds / 60, seconds % 60),
            hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
        }
    }
}

impl Phrase for Score {
    fn phrase(&self, words: Words) -> String {
        match *self {
            Score::Estimate(_) => self.to_string(),
            Score::Win { plies } => say!(words, "score-win", plies = plies),
            Score::Loss { plies } => say!(words, "score-loss", plies = plies),
            Score::Draw => say!(words, "score-draw"),
        }
    }
}

/// The traditional names are English in every language.
impl Phrase for Opening {
    fn phrase(&self, words: Words) -> String {
        let ballot = self.ballot().map(|ballot| match ballot.is_barred() {
            true => say!(words, "ballot-barred", number = usize::from(ballot.number())),
            false => say!(words, "ballot", number = usize::from(ballot.number())),
        });
        let parts: Vec<&str> = self.name().into_iter().chain(ballot.as_deref()).collect();
        parts.join(", ")
    }
}

impl Phrase for Outcome {
    fn phrase(&self, words: Words) -> String {
        let Some(side) = self.winner() else {
            return match self.reason() {
                Reason::Repetition => say!(words, "draw-repetition"),
                Reason::NoProgress => say!(words, "draw-no-progress"),
                Reason::GoalFilled => say!(words, "draw-goal-filled"),
                Reason::StayedHome => say!(words, "draw-stayed-home"),
                Reason::MoveLimit => say!(words, "draw-move-limit"),
                Reason::Agreement => say!(words, "draw-agreement"),
                _ => say!(words, "draw-other"),
            };
        };
        match self.reason() {
            Reason::NoPieces => say!(words, "win-no-pieces", side = side),
            Reason::NoMoves => say!(words, "win-no-moves", side = side),
            Reason::GoalFilled => say!(words, "win-goal-filled", side = side),
            Reason::StayedHome => say!(words, "win-stayed-home", side = side),
            Reason::Copied => say!(words, "win-copied", side = side),
            Reason::MoveLimit => say!(words, "win-move-limit", side = side),
            Reason::Resignation => say!(words, "win-resignation", side = side),
            Reason::Timeout => say!(words, "win-timeout", side = side),
            _ => say!(words, "win-other", side = side),
        }
    }
}

impl Phrase for WonRace {
    fn phrase(&self, words: Words) -> String {
        let (side, least) = (self.winner, self.margin.least);
        match self.margin.most {
            // A set-up may have both goals filled.
            _ if least == 0 => say!(words, "win-goal-filled", side = side),
            Some(most) if most == least => say!(words, "win-by", side = side, moves = least),
            Some(most) => say!(words, "win-by-between", side = side, least = least, most = most),
            None => say!(words, "win-by-at-least", side = side, least = least),
        }
    }
}

impl Phrase for OtherRules {
    fn phrase(&self, words: Words) -> String {
        let named = |list: &String| match list.is_empty() {
            true => say!(words, "book-basic-rules"),
            false => say!(words, "book-rules", list = list),
        };
        let found: Vec<String> = self.found.iter().map(named).collect();
        let found = found.join(&format!(" {} ", say!(words, "and")));
        say!(words, "book-other-rules", found = found, wanted = named(&self.wanted))
    }
}

impl Phrase for Tally {
    fn phrase(&self, words: Words) -> String {
        match *self {
            Tally::Pieces { men, kings: 0 } => say!(words, "tally-men", men = men),
            Tally::Pieces { men, kings } => say!(words, "tally-pieces", men = men, kings = kings),
            Tally::Race { arrived, men } => say!(words, "tally-race", arrived = arrived, men = men),
        }
    }
}

impl Phrase for Deadline {
    fn phrase(&self, words: Words) -> String {
        match *self {
            Deadline::LeaveHome(number) => say!(words, "deadline-leave-home", number = number),
            Deadline::LastMove(number) => say!(words, "deadline-last-move", number = number),
            Deadline::StopCopying(number) => say!(words, "deadline-stop-copying", number = number),
            Deadline::LosingCopy(from, to) => {
                say!(words, "deadline-losing-copy", notation = format!("{from}-{to}"))
            }
        }
    }
}

impl Phrase for Stall {
    fn phrase(&self, words: Words) -> String {
        let id = if self.is_walled_in { "stall-walled-in" } else { "stall" };
        say!(words, id, side = self.side, number = self.leave_by)
    }
}

impl Phrase for Goal {
    fn phrase(&self, words: Words) -> String {
        match self {
            Goal::BringOut => say!(words, "goal-bring-out"),
            Goal::Chain => say!(words, "goal-chain"),
            Goal::Capture => say!(words, "goal-capture"),
            Goal::Crown => say!(words, "goal-crown"),
            Goal::Arrive => say!(words, "goal-arrive"),
            Goal::EmptyHome => say!(words, "goal-empty-home"),
        }
    }
}

impl Goal {
    /// Praise for having reached this goal.
    pub fn praise(self, words: Words) -> String {
        match self {
            Goal::BringOut => say!(words, "praise-bring-out"),
            Goal::Chain => say!(words, "praise-chain"),
            Goal::Capture => say!(words, "praise-capture"),
            Goal::Crown => say!(words, "praise-crown"),
            Goal::Arrive => say!(words, "praise-arrive"),
            Goal::EmptyHome => say!(words, "praise-empty-home"),
        }
    }
}

impl<M: Display> Phrase for Gift<M> {
    fn phrase(&self, words: Words) -> String {
        say!(words, "gift", pieces = self.pieces, reply = words.notation(&self.reply))
    }
}

/// Empty where there is nothing to note.
impl Phrase for ClosingNote {
    fn phrase(&self, words: Words) -> String {
        let best_jump = self.best_jump.as_ref().map(|best| {
            say!(
                words,
                "closing-best-jump",
                side = best.side,
                route = words.notation(&best.route),
                number = best.move_number,
                jumps = best.jumps,
            )
        });
        let last_arrival = self.last_arrival.map(|arrival| {
            say!(
                words,
                "closing-last-arrival",
                side = arrival.side,
                from = arrival.from.to_string(),
                to = arrival.to.to_string(),
                moves = arrival.moves,
            )
        });
        best_jump.into_iter().chain(last_arrival).collect::<Vec<_>>().join(" ")
    }
}
