//! A game between two people who are apart, and send each other links.

mod error;
mod link;
mod progress;
mod replay;
#[cfg(feature = "serde")]
mod stored;

use board_core::Side;

use crate::{AnySession, Refusal, with_session};
pub use error::CorrespondenceError;
pub use link::GameLink;
use link::Terms;
use progress::{Progress, Standing};

type Result<T> = std::result::Result<T, CorrespondenceError>;

/// One player's copy of a game that is played by [links](GameLink), with no server.
///
/// Each link holds the whole game, so any may be lost, repeated or opened out of order. What has
/// been sent or received is never taken back. A refused request changes nothing.
///
/// ```
/// use board_play::{AnySession, Arrival, Correspondence, GameKind, board_core::Side};
///
/// let start = AnySession::new(GameKind::Checkers, None, "")?;
/// let mut black = Correspondence::new(&start, 7, Side::Black, ["", ""])?;
/// black.play_text("11-15")?;
/// let sent = black.link().to_string();
///
/// let mut white = Correspondence::join(&sent.parse()?)?;
/// white.play_text("23-19")?;
/// assert_eq!(black.receive(white.link())?, Arrival::Ahead);
/// assert_eq!(black.receive(&sent.parse()?)?, Arrival::Own);
/// assert_eq!(black.session().moves(), ["11-15", "23-19"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Correspondence {
    /// The game as it stands here. Its sender is this copy's player.
    link: GameLink,
    /// What `link` says, replayed.
    session: AnySession,
    /// The furthest that was sent or received; `None` before the first link.
    shared: Option<Progress>,
    /// Until the player has acted, their side is a guess: the first link may have been their own.
    has_acted: bool,
}

/// What a link meant to the copy that [received](Correspondence::receive) it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arrival {
    /// It took the game further.
    Ahead,
    /// It took the game further, with acts of this copy's own player that were not made here.
    AheadOnBothSides,
    /// It offers a draw, which can be taken once what is unsent here has been undone.
    OfferCrossed,
    /// The game stands where the link does.
    Same,
    /// The game has gone further since.
    Behind,
    /// This copy's own player sent it, and it has nothing new.
    Own,
    /// It contradicts this copy, which is unchanged. Here is the link's version, to keep beside it.
    Departs(Box<Correspondence>),
}

impl Correspondence {
    /// The most characters in a player's name.
    pub const MAX_NAME_CHARS: usize = 30;
    /// The most plies in a game.
    pub const MAX_PLIES: usize = 2000;

    /// A game from the position and rules of `start`, for the player of `side`. `id` must be random.
    /// `names` are that player's and the opponent's, and may be empty.
    ///
    /// # Errors
    /// A name that cannot be used, or a position in which the game is over.
    pub fn new(start: &AnySession, id: u64, side: Side, names: [&str; 2]) -> Result<Self> {
        let (kind, rules, fen) = (start.kind(), start.rules(), start.fen());
        let is_usual = AnySession::new(kind, None, &rules)?.fen() == fen;
        let fen = if is_usual { String::new() } else { fen };
        let names = Side::BOTH.map(|it| names[usize::from(it != side)].trim().to_owned());
        Correspondence::begin(Terms { id, kind, rules, fen, names }, side)
    }

    fn begin(terms: Terms, sender: Side) -> Result<Self> {
        terms.check_names()?;
        let link = GameLink { terms, sender, progress: Progress::default() };
        let session = replay::session(&link)?;
        session.check_turn(session.side_to_move())?;
        Ok(Correspondence { link, session, shared: None, has_acted: true })
    }

    /// The copy of the player who is sent `link`, and has no copy yet.
    ///
    /// # Errors
    /// The link holds no legal game.
    pub fn join(link: &GameLink) -> Result<Self> {
        Ok(Correspondence {
            session: replay::session(link)?,
            link: GameLink { sender: !link.sender, ..link.clone() },
            shared: Some(link.progress.clone()),
            has_acted: false,
        })
    }

    /// The game as it stands, with the names in its `White` and `Black` tags.
    pub fn session(&self) -> &AnySession {
        &self.session
    }

    /// The side of this copy's player.
    pub fn side(&self) -> Side {
        self.link.sender
    }

    /// Whether the game waits for a move of this copy's player.
    pub fn is_own_turn(&self) -> bool {
        self.session.check_turn(self.side()).is_ok()
    }

    /// What to send. Once it has left, call [`mark_sent`](Self::mark_sent).
    pub fn link(&self) -> &GameLink {
        &self.link
    }

    /// Whether the game waits for this copy's player to send its link.
    pub fn must_send(&self) -> bool {
        !self.is_own_turn() && self.shared.as_ref() != Some(&self.link.progress)
    }

    /// Notes that the link has left, after which nothing in it can be undone.
    pub fn mark_sent(&mut self) {
        self.shared = Some(self.link.progress.clone());
    }

    /// Whether anything has been done here since the last link.
    pub fn can_undo(&self) -> bool {
        self.link.progress != self.shared.clone().unwrap_or_default()
    }

    /// Takes back all that has been done since the last link.
    ///
    /// # Errors
    /// Nothing has.
    pub fn undo(&mut self) -> Result<()> {
        if !self.can_undo() {
            return Err(CorrespondenceError::NothingUnsent);
        }
        self.stand_at(self.shared.clone().unwrap_or_default())
    }

    /// Plays the move that `text` names, which declines a draw offer.
    ///
    /// # Errors
    /// Those of [`AnySession::play_text`], or the game has [`MAX_PLIES`](Self::MAX_PLIES).
    pub fn play_text(&mut self, text: &str) -> Result<()> {
        self.session.check_turn(self.side())?;
        if self.link.progress.moves.len() >= Self::MAX_PLIES {
            return Err(CorrespondenceError::TooLong);
        }
        let rank = replay::rank_of(&self.session, text)?;
        self.act(|progress| {
            progress.moves.push(rank);
            progress.standing = Standing::Playing;
        })
    }

    /// Gives up, on either side's turn.
    ///
    /// # Errors
    /// The game is over.
    pub fn resign(&mut self) -> Result<()> {
        let side = self.side();
        self.session.clone().resign(side)?;
        self.act(|progress| progress.standing = Standing::Resigned(side))
    }

    /// Offers a draw along with the move just made, or takes the one that the opponent has offered.
    ///
    /// # Errors
    /// Those of [`AnySession::offer_draw`], or the player has not just moved.
    pub fn offer_draw(&mut self) -> Result<()> {
        self.session.clone().offer_draw(self.side())?;
        let standing = match self.link.progress.standing {
            Standing::Offered => Standing::Agreed,
            _ if self.is_own_turn() || self.link.progress.moves.is_empty() => {
                return Err(CorrespondenceError::MoveFirst);
            }
            _ => Standing::Offered,
        };
        self.act(|progress| progress.standing = standing)
    }

    /// Takes up the rule of the session's [`stall`](AnySession::stall), on the player's own turn.
    ///
    /// # Errors
    /// Nobody stalls, or it is the opponent's turn.
    pub fn forbid_stalling(&mut self) -> Result<()> {
        self.session.check_turn(self.side())?;
        let stall = self.session.stall().ok_or(Refusal::NobodyStalls)?;
        self.act(|progress| progress.leave_by = Some(stall.leave_by))
    }

    /// The move number of a rule against stalling that either player has taken up.
    pub fn adopted_deadline(&self) -> Option<u16> {
        self.link.progress.leave_by
    }

    /// The next game, with the sides changed. Both players get the same one, so their links merge.
    ///
    /// # Errors
    /// This game is still on, or its end has yet to be sent.
    pub fn return_game(&self) -> Result<Self> {
        if self.session.outcome().is_none() || self.must_send() {
            return Err(CorrespondenceError::Unfinished);
        }
        let mut terms = self.link.terms.clone();
        terms.id = terms.id.wrapping_add(1);
        terms.names.reverse();
        Correspondence::begin(terms, !self.side())
    }

    /// Takes in whatever `link` has that is new.
    ///
    /// # Errors
    /// The link holds no legal game.
    pub fn receive(&mut self, link: &GameLink) -> Result<Arrival> {
        let mut theirs = Correspondence::join(link)?;
        let before = self.clone();
        let is_merged = self.merged_with(link).is_some_and(|it| self.stand_at(it).is_ok());
        if !is_merged {
            if self.has_acted {
                theirs.link.sender = self.side();
                theirs.has_acted = true;
            }
            return Ok(Arrival::Departs(theirs.into()));
        }
        let shared =
            self.shared.as_ref().and_then(|it| it.merged(&link.progress, self.first_mover()));
        self.shared = shared.or(theirs.shared);

        let is_new_offer =
            link.progress.standing == Standing::Offered && self.shared != before.shared;
        Ok(if self.link.progress == before.link.progress {
            match link.progress == self.link.progress {
                _ if link.sender == self.side() => Arrival::Own,
                true => Arrival::Same,
                false if is_new_offer => Arrival::OfferCrossed,
                false => Arrival::Behind,
            }
        } else if !self.has_acted {
            self.link.sender = !link.sender;
            Arrival::Ahead
        } else if before.is_opponents_doing(&self.link.progress) {
            Arrival::Ahead
        } else {
            Arrival::AheadOnBothSides
        })
    }

    fn merged_with(&self, link: &GameLink) -> Option<Progress> {
        let own = &self.link.progress;
        let move_number =
            with_session!(&self.session, it => it.game().move_number(own.moves.len()));
        let new_deadline = link.progress.leave_by.filter(|_| own.leave_by.is_none());
        let is_past = new_deadline.is_some_and(|it| usize::from(it) <= move_number);
        let fits = link.terms == self.link.terms && !is_past;
        fits.then(|| own.merged(&link.progress, self.first_mover()))?
    }

    /// Whether the opponent alone could have brought the game from here to `later`.
    fn is_opponents_doing(&self, later: &Progress) -> bool {
        let own = &self.link.progress;
        let is_waiting = self.session.side_to_move() != self.side();
        let added = later.moves.len() - own.moves.len();
        added <= usize::from(is_waiting)
            && match later.standing {
                Standing::Playing => true,
                Standing::Offered => added > 0 || !is_waiting || own.standing == later.standing,
                Standing::Agreed => added == 0 && is_waiting && own.standing == Standing::Offered,
                Standing::Resigned(side) => side != self.side() || own.standing == later.standing,
            }
    }

    fn first_mover(&self) -> Side {
        let to_move = self.session.side_to_move();
        if self.link.progress.moves.len().is_multiple_of(2) { to_move } else { !to_move }
    }

    fn act(&mut self, change: impl FnOnce(&mut Progress)) -> Result<()> {
        let mut progress = self.link.progress.clone();
        change(&mut progress);
        self.stand_at(progress).inspect(|()| self.has_acted = true)
    }

    fn stand_at(&mut self, progress: Progress) -> Result<()> {
        let link = GameLink { progress, ..self.link.clone() };
        self.session = replay::session(&link)?;
        self.link = link;
        Ok(())
    }
}
