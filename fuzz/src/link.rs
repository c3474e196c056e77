//! Each line of the input is a link's text, or its bytes before the checksum. Those that hold a game
//! are received in turn by one player, whose moves are never taken back.

use board_play::{Correspondence, CorrespondenceError, GameLink};
use data_encoding::BASE32_DNSSEC;

use crate::assert_printable;

const MOST_LINES: usize = 8;

pub fn check(input: &[u8]) {
    let mut player = None;
    for line in input.split(|&byte| byte == b'\n').take(MOST_LINES) {
        let sealed = [line, &crc32fast::hash(line).to_le_bytes()].concat();
        for text in [String::from_utf8_lossy(line).into_owned(), BASE32_DNSSEC.encode(&sealed)] {
            deliver(&text, &mut player).unwrap_or_else(assert_printable);
        }
    }
}

fn deliver(text: &str, player: &mut Option<Correspondence>) -> Result<(), CorrespondenceError> {
    let link: GameLink = text.parse()?;
    assert_eq!(link.to_string().parse().as_ref(), Ok(&link));
    let player = player.get_or_insert(Correspondence::join(&link)?);

    let before = player.session().clone();
    player.receive(&link).unwrap();
    assert!(player.session().moves().starts_with(&before.moves()));
    assert!(before.outcome().is_none_or(|_| player.session().outcome().is_some()));
    let received = player.clone();
    player.receive(&link).unwrap();
    assert_eq!(*player, received);

    if let Some(mv) = player.session().legal_moves().first() {
        player.play_text(mv).unwrap_or_else(assert_printable);
    }
    let stored = serde_json::to_string(player).unwrap();
    assert_eq!(serde_json::from_str::<Correspondence>(&stored).unwrap(), *player);
    player.session().to_record().unwrap();
    Ok(())
}
