//! A line is refused or reads back the same, and a server answers any lines with lines that read.

use std::{
    io::{self, Cursor, Read},
    thread,
};

use board_core::{Checkers, Game, Ugolki};
use board_hub::{
    HubGame, Message, Server,
    search::{CheckersEvaluator, Engine, Evaluator, UgolkiEvaluator},
};

pub fn check(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let messages: Vec<Message> = text.split('\n').filter_map(|line| line.parse().ok()).collect();
    for message in &messages {
        assert_eq!(message.to_string().parse().as_ref(), Ok(message));
    }
    if !messages.iter().any(is_costly) {
        serve(Checkers::START, CheckersEvaluator::hand_written(), input);
        serve(Ugolki::START, UgolkiEvaluator::hand_written(), input);
    }
}

/// Many threads or a large table are granted, and would only slow the fuzzer.
fn is_costly(message: &Message) -> bool {
    let value = message.get("value").and_then(|value| value.parse::<u64>().ok());
    value.is_some_and(|value| (4..=1 << 20).contains(&value))
}

fn serve<P: HubGame, E: Evaluator<P>>(start: P, evaluator: E, input: &[u8]) {
    let server = Server::new(Engine::with_table_mib(evaluator, 0).unwrap(), Game::new(start));
    let (mut replies, output) = io::pipe().unwrap();
    let listener = thread::spawn(move || {
        let mut text = String::new();
        replies.read_to_string(&mut text).map(|_| text)
    });
    server.serve(Cursor::new(input.to_vec()), output).unwrap();
    for reply in listener.join().unwrap().unwrap().lines() {
        crate::assert_printable(reply);
        assert_eq!(reply.parse::<Message>().unwrap().to_string(), reply);
    }
}
