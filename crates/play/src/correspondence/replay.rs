//! Between the ranks of a link and the moves of a session.

use board_core::{Side, for_game};

use super::{CorrespondenceError, GameLink, Result, progress::Standing};
use crate::{
    AnySession, Refusal, Session, TableGame, keyboard, session::ADOPTED_RULE, with_session,
};

/// The game that `link` holds, with every move checked.
pub(super) fn session(link: &GameLink) -> Result<AnySession> {
    let mut session = for_game!(link.terms.kind, P => AnySession::from(moves_played::<P>(link)?));
    let to_move = session.side_to_move();
    let said = match link.progress.standing {
        Standing::Playing => Ok(()),
        Standing::Offered => session.offer_draw(!to_move),
        Standing::Agreed => {
            session.offer_draw(!to_move).and_then(|()| session.accept_draw(to_move))
        }
        Standing::Resigned(side) => session.resign(side),
    };
    said.map_err(|_| CorrespondenceError::Illegal)?;
    Ok(session)
}

fn moves_played<P: TableGame>(link: &GameLink) -> Result<Session<P>> {
    let GameLink { terms, progress, .. } = link;
    let adopted = progress.leave_by.map(|number| format!("leave-by={number}")).unwrap_or_default();
    let fen = Some(terms.fen.as_str()).filter(|fen| !fen.is_empty());
    let mut game = P::new_game(fen, &format!("{},{adopted}", terms.rules))?;
    for &rank in &progress.moves {
        let mv = ranked_moves(game.position()).get(rank).copied();
        let is_played = game.outcome().is_none() && mv.is_some_and(|mv| game.play(mv).is_ok());
        if !is_played {
            return Err(CorrespondenceError::Illegal);
        }
    }
    let names = Side::BOTH.iter().map(Side::to_string).zip(&terms.names);
    let mut tags = names.chain([(ADOPTED_RULE.into(), &adopted)]).filter(|it| !it.1.is_empty());
    let mut session = Session::new(game);
    let tagged = session.edit(|tree| tags.try_for_each(|(tag, value)| tree.set_tag(&tag, value)));
    tagged.map_err(|_| CorrespondenceError::Illegal)?;
    Ok(session)
}

/// The rank of the move that `text` names in the session's position.
pub(super) fn rank_of(session: &AnySession, text: &str) -> Result<usize> {
    with_session!(session, session => {
        let mv = keyboard::parse_move(session.position(), text)?;
        let rank = ranked_moves(session.position()).iter().position(|&it| it == mv);
        Ok(rank.ok_or(Refusal::NoSuchMove)?)
    })
}

/// Action indices are the same in every release, which the order of generation is not.
fn ranked_moves<P: TableGame>(position: &P) -> Vec<P::Move> {
    let mut moves = position.legal_moves().to_vec();
    moves.sort_by_cached_key(|&mv| P::action(mv).index());
    moves
}
