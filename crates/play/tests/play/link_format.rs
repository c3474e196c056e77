//! The text of a link: its layout, its length, and what becomes of it on the way.

use board_play::{
    AnySession, Arrival, Correspondence, CorrespondenceError, GameKind, GameLink, Language, Words,
    board_core::{Rng, Side},
};
use data_encoding::BASE32_DNSSEC;

/// A link, and then the receiver's side, the rules, the moves and how the game stands.
const GOLDEN: &str = include_str!("golden/links-1.tsv");

fn golden_links() -> impl Iterator<Item = &'static str> {
    GOLDEN.lines().filter_map(|line| line.split('\t').next())
}

fn joined(text: &str) -> Result<Correspondence, CorrespondenceError> {
    Correspondence::join(&text.parse()?)
}

/// A link of White's with a right checksum, laid out as the manual says.
fn laid_out(version: u8, standing: u8, leave_by: u8, texts: [&str; 5], ranks: &[u8]) -> String {
    let mut bytes = vec![version, 9, 0, 0, 0, 0, 0, 0, 0, 0, standing, leave_by, 0];
    for text in texts {
        bytes.push(text.len() as u8);
        bytes.extend(text.bytes());
    }
    bytes.extend(ranks);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    BASE32_DNSSEC.encode(&bytes)
}

#[test]
fn the_links_of_version_1_open_whole() {
    assert_eq!(golden_links().count(), 4);
    for (line, text) in GOLDEN.lines().zip(golden_links()) {
        let game = joined(text).unwrap();
        let session = game.session();
        let offer = session.draw_offer().map(|side| format!("{side} offers a draw"));
        let state = session.outcome().map(|it| it.to_string()).or(offer).unwrap_or(session.fen());
        let names = Side::BOTH.map(|side| game.link().name(side)).join(" / ");
        let cells = [game.side().to_string(), session.rules(), session.moves().join(" "), names];
        assert_eq!(line, format!("{text}\t{}\t{state}", cells.join("\t")));
        assert_eq!(text.parse::<GameLink>().unwrap().to_string(), text);
    }
}

#[test]
fn a_stored_copy_opens_with_its_unsent_move() {
    let mut game: Correspondence =
        serde_json::from_str(include_str!("golden/correspondence.json")).unwrap();
    assert_eq!(game.session().moves(), ["9-13", "21-17"]);
    assert!(game.must_send());
    game.undo().unwrap();
    assert_eq!(game.session().moves(), ["9-13"]);
}

#[test]
fn a_link_survives_punctuation_and_shows_every_cut_and_slip() {
    for text in golden_links() {
        for dressed in [format!("{text}."), format!(" «{text}»!\n"), text.to_uppercase()] {
            assert_eq!(joined(&dressed), joined(text));
        }
        for (at, letter) in text.char_indices() {
            let slip = if letter == '7' { '8' } else { '7' };
            for spoilt in
                [text[..at].to_owned(), format!("{}{slip}{}", &text[..at], &text[at + 1..])]
            {
                assert_eq!(joined(&spoilt), Err(CorrespondenceError::Damaged), "{spoilt}");
            }
        }
    }
}

#[test]
fn a_whole_link_with_no_game_in_it_names_the_cause_in_both_languages() {
    let checkers = ["checkers", "", "", "", ""];
    let won = ["checkers", "", "W:W18:B15", "", ""];
    for (text, code) in [
        (laid_out(2, 0, 0, checkers, &[]), "link-newer"),
        (laid_out(1, 5, 0, checkers, &[]), "link-damaged"),
        (laid_out(1, 0, 0, checkers, &[255]), "link-damaged"),
        (laid_out(1, 0, 0, ["chess", "", "", "", ""], &[]), "link-damaged"),
        (laid_out(1, 0, 0, checkers, &[7]), "link-illegal"),
        (laid_out(1, 3, 0, won, &[0]), "link-illegal"),
        (laid_out(1, 0, 9, checkers, &[]), "rule-unknown"),
        (laid_out(1, 0, 0, ["checkers", "", "", "a\nb", ""], &[]), "bad-name"),
        (laid_out(1, 0, 0, checkers, &[0; 2001]), "link-too-long"),
        ("0".repeat(GameLink::MAX_BYTES + 1), "link-too-long"),
    ] {
        let error = joined(&text).unwrap_err();
        assert_eq!(error.code(), code);
        let [english, russian] =
            [Language::English, Language::Russian].map(|it| Words::new(it).phrase(&error));
        assert!(english.eq_ignore_ascii_case(&format!("{error}.")) && russian != english);
    }
}

#[test]
fn a_deadline_that_has_passed_is_not_taken_from_a_link() {
    let ugolki =
        ["ugolki", "", "W:Wa1,b1,c1,a2,b2,c2,a3,b3,c3:Bf6,g6,h6,f7,g7,h7,f8,g8,h8:F30", "", ""];
    let mut game = joined(&laid_out(1, 0, 0, ugolki, &[0])).unwrap();
    let mut receive = |leave_by| game.receive(&laid_out(1, 0, leave_by, ugolki, &[0]).parse()?);
    assert!(matches!(receive(30), Ok(Arrival::Departs(_))));
    assert_eq!(receive(40), Ok(Arrival::Ahead));
}

#[test]
fn a_game_of_200_moves_a_side_leaves_room_for_an_address_in_1000_characters() {
    let mut rng = Rng::new(5);
    let start = AnySession::new(GameKind::Ugolki, None, "home=4x4,diagonal").unwrap();
    let names = ["Александра", "Дедушка Серёжа"];
    let mut game = Correspondence::new(&start, u64::MAX, Side::White, names).unwrap();
    for _ in 0..400 {
        let moves = game.session().legal_moves();
        game.play_text(&moves[rng.below(moves.len())]).unwrap();
        game = Correspondence::join(game.link()).unwrap();
    }
    let text = game.link().to_string();
    println!("{} characters", text.len());
    assert!(text.len() < 850);
    assert_eq!(joined(&text).unwrap().session(), game.session());
}
