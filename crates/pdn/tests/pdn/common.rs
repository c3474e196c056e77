use board_pdn::{AnyRecord, BadGame, GoodGame, ReadError, Reader};

pub fn read(input: impl AsRef<[u8]>) -> Vec<Result<GoodGame, Box<BadGame>>> {
    let bad_game = |error| match error {
        ReadError::Game(bad) => bad,
        other => panic!("{other}"),
    };
    Reader::new(input.as_ref()).map(|entry| entry.map_err(bad_game)).collect()
}

#[track_caller]
pub fn only(input: impl AsRef<[u8]>) -> GoodGame {
    let shown = String::from_utf8_lossy(input.as_ref()).into_owned();
    match <[_; 1]>::try_from(read(input)) {
        Ok([Ok(entry)]) => entry,
        other => panic!("{shown:?} is read as {other:?}"),
    }
}

#[track_caller]
pub fn bad(input: &str) -> Box<BadGame> {
    read(input).remove(0).expect_err(input)
}

/// The main line, with every landing square.
pub fn moves(entry: &GoodGame) -> String {
    let moves: Vec<String> = match entry.record() {
        AnyRecord::Checkers(record) => record.moves().map(|mv| mv.to_string()).collect(),
        AnyRecord::Ugolki(record) => record.moves().map(|mv| mv.to_string()).collect(),
    };
    moves.join(" ")
}

/// The written tags, and the written move text on one line.
pub fn written(entry: &GoodGame) -> (String, String) {
    let text = entry.record().to_string();
    let (tags, moves) = text.split_once("\n\n").unwrap();
    (tags.replace('\n', ""), moves.trim_end().replace('\n', " "))
}
