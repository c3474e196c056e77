//! A session whose game is chosen at run time.

use std::time::Duration;

use board_core::{
    Bitboard, Board, Checkers, GameKind, MoveBuilder, Notation, Outcome, PerGame, Piece, Position,
    Side, Square, StartError, Ugolki, for_game, map_game,
};
use board_pdn::{AnyRecord, EditError, NodeId};
use search::Level;

use crate::{AssemblyError, Clocks, Computer, Refusal, Seats, Session, Stall, TimeControl};

/// A [`Session`] of either game, with moves as text. [`with_session!`](crate::with_session) reaches
/// the rest of the typed session.
///
/// ```
/// use board_play::{AnySession, GameKind};
///
/// for &kind in GameKind::ALL {
///     let mut session = AnySession::new(kind, None, "")?;
///     let first = session.legal_moves().remove(0);
///     session.play_text(session.side_to_move(), &first)?;
///     assert_eq!(session.moves(), [first]);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct AnySession(PerGame<Session<Checkers>, Session<Ugolki>>);

/// Evaluates an expression with a name standing for the typed [`Session`] in an [`AnySession`].
///
/// ```
/// use board_play::{AnySession, GameKind, board_core::Side, teaching, with_session};
///
/// let any = AnySession::new(GameKind::Ugolki, None, "")?;
/// let goal = with_session!(&any, session => teaching::next_goal(session.game(), Side::White));
/// assert_eq!(goal, Some(teaching::Goal::BringOut));
/// # Ok::<(), board_play::board_core::StartError>(())
/// ```
#[macro_export]
macro_rules! with_session {
    ($any:expr, $session:ident => $body:expr) => {
        $crate::board_core::with_game!($crate::board_core::PerGame::from($any), $session => $body)
    };
}

/// Passes on methods that are the same for every game.
macro_rules! delegate {
    ($(fn $name:ident($receiver:ty $(, $argument:ident: $type:ty)*) $(-> $result:ty)?;)+) => {$(
        #[doc = concat!("As [`Session::", stringify!($name), "`].")]
        pub fn $name(self: $receiver $(, $argument: $type)*) $(-> $result)? {
            with_session!(self, session => session.$name($($argument),*))
        }
    )+};
}

impl AnySession {
    /// A game that starts from `fen`, or else from the usual start, under a list of rule options.
    ///
    /// # Errors
    /// What is wrong with the FEN or the rule list.
    pub fn new(kind: GameKind, fen: Option<&str>, rules: &str) -> Result<AnySession, StartError> {
        Ok(for_game!(kind, P => Session::new(P::new_game(fen, rules)?).into()))
    }

    /// As [`Session::from_record`].
    pub fn from_record(record: &AnyRecord) -> AnySession {
        AnySession(map_game!(record, record => Session::from_record(record)))
    }

    /// As [`Session::to_record`].
    pub fn to_record(&self) -> Result<AnyRecord, EditError> {
        Ok(map_game!(&self.0, session => session.to_record()?))
    }

    /// Which game this is.
    pub fn kind(&self) -> GameKind {
        self.0.kind()
    }

    /// The current position's FEN, with its counters.
    pub fn fen(&self) -> String {
        with_session!(self, session => session.game().fen())
    }

    /// The list of rule options.
    pub fn rules(&self) -> String {
        with_session!(self, session => session.game().rules())
    }

    /// The piece on `square`, if any.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        with_session!(self, session => session.position().piece_at(square))
    }

    /// The moves that lead to the current position.
    pub fn moves(&self) -> Vec<String> {
        with_session!(self, session => written(session.game().moves()))
    }

    /// The moves that can be played; none once the game is over, for whatever reason.
    pub fn legal_moves(&self) -> Vec<String> {
        match self.outcome() {
            Some(_) => Vec::new(),
            None => with_session!(self, session => written(&session.position().legal_moves())),
        }
    }

    /// As [`Session::play_text`]; the move comes back in the game's own notation.
    pub fn play_text(&mut self, side: Side, text: &str) -> Result<String, Refusal> {
        with_session!(self, session => session.play_text(side, text).map(|mv| mv.to_string()))
    }

    /// As [`MoveBuilder::choices`].
    pub fn choices(&self, builder: &MoveBuilder) -> Bitboard {
        match self.outcome() {
            Some(_) => Bitboard::EMPTY,
            None => with_session!(self, session => builder.choices(session.position())),
        }
    }

    /// As [`MoveBuilder::choose`], for `side`. A whole move is returned, and not yet played.
    ///
    /// # Errors
    /// Those of [`check_turn`](Self::check_turn), or the rule that the square breaks.
    pub fn choose(
        &self,
        side: Side,
        builder: &mut MoveBuilder,
        square: Square,
    ) -> Result<Option<String>, Refusal> {
        self.check_turn(side)?;
        with_session!(self, session => {
            Ok(builder.choose(session.position(), square)?.map(|mv| mv.to_string()))
        })
    }

    /// Lets the computer do what the game is waiting for: answer a draw offer, and then move if it
    /// is its turn. Returns that move. The thinking is not charged to its clock: for that, call
    /// [`Computer::choose_move`], and [`tick`](Self::tick) before playing.
    ///
    /// # Errors
    /// Those of [`Computer::engine`].
    pub fn play_computer(
        &mut self,
        computer: &mut Computer,
        should_stop: impl FnMut() -> bool,
    ) -> Result<Option<String>, AssemblyError> {
        with_session!(self, session => {
            computer.answer_draw_offer(session)?;
            let chosen = computer.choose_move(session, should_stop)?;
            let played = chosen.filter(|&mv| session.play(session.side_to_move(), mv).is_ok());
            Ok(played.map(|mv| mv.to_string()))
        })
    }

    delegate! {
        fn side_to_move(&Self) -> Side;
        fn outcome(&Self) -> Option<Outcome>;
        fn check_turn(&Self, side: Side) -> Result<(), Refusal>;
        fn is_finished(&Self) -> bool;
        fn agreed_rules(&Self) -> String;
        fn seats(&Self) -> Seats;
        fn set_seats(&mut Self, seats: Seats);
        fn recorded_seats(&Self) -> Option<Seats>;
        fn seed(&Self) -> u64;
        fn set_seed(&mut Self, seed: u64);
        fn computer_to_move(&Self) -> Option<Level>;
        fn resign(&mut Self, side: Side) -> Result<(), Refusal>;
        fn draw_offer(&Self) -> Option<Side>;
        fn offer_draw(&mut Self, side: Side) -> Result<(), Refusal>;
        fn accept_draw(&mut Self, side: Side) -> Result<(), Refusal>;
        fn decline_draw(&mut Self, side: Side) -> Result<(), Refusal>;
        fn clocks(&Self) -> Option<&Clocks>;
        fn set_time_control(&mut Self, control: Option<TimeControl>);
        fn tick(&mut Self, now: Duration) -> Option<Outcome>;
        fn pause(&mut Self);
        fn flag_fall(&Self) -> Option<Duration>;
        fn stall(&Self) -> Option<Stall>;
        fn forbid_stalling(&mut Self) -> Result<Stall, Refusal>;
        fn undo(&mut Self) -> Result<usize, Refusal>;
        fn redo(&mut Self) -> Result<usize, Refusal>;
        fn go_to_ply(&mut Self, ply: usize) -> Result<(), Refusal>;
        fn node(&Self) -> NodeId;
        fn go_to_node(&mut Self, node: NodeId) -> Result<(), Refusal>;
    }
}

fn written<M: ToString>(moves: &[M]) -> Vec<String> {
    moves.iter().map(M::to_string).collect()
}

impl From<Session<Checkers>> for AnySession {
    fn from(session: Session<Checkers>) -> AnySession {
        AnySession(PerGame::Checkers(session))
    }
}

impl From<Session<Ugolki>> for AnySession {
    fn from(session: Session<Ugolki>) -> AnySession {
        AnySession(PerGame::Ugolki(session))
    }
}

impl From<AnySession> for PerGame<Session<Checkers>, Session<Ugolki>> {
    fn from(any: AnySession) -> Self {
        any.0
    }
}

impl<'a> From<&'a AnySession> for PerGame<&'a Session<Checkers>, &'a Session<Ugolki>> {
    fn from(any: &'a AnySession) -> Self {
        map_game!(&any.0, session => session)
    }
}

impl<'a> From<&'a mut AnySession> for PerGame<&'a mut Session<Checkers>, &'a mut Session<Ugolki>> {
    fn from(any: &'a mut AnySession) -> Self {
        map_game!(&mut any.0, session => session)
    }
}
