//! `board hub`, driven as a client would.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Stdio},
};

use board_hub::Message;

const START: &str = "Bbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww";

struct Client {
    engine: Child,
    output: BufReader<ChildStdout>,
}

impl Client {
    fn start(args: &[&str]) -> Client {
        let mut command = crate::common::command(&[&["hub", "--hash", "1"], args].concat());
        let mut engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Client { output: BufReader::new(engine.stdout.take().unwrap()), engine }
    }

    /// Sends `lines`, and returns the replies up to the first `last`.
    fn ask(&mut self, lines: impl AsRef<[u8]>, last: &str) -> Vec<Message> {
        let input = self.engine.stdin.as_mut().unwrap();
        input.write_all(&[lines.as_ref(), b"\n"].concat()).unwrap();
        let mut replies: Vec<Message> = Vec::new();
        while replies.last().is_none_or(|reply| reply.command() != last) {
            let mut line = String::new();
            self.output.read_line(&mut line).unwrap();
            replies.push(line.parse().expect("the engine is alive"));
        }
        replies
    }

    /// The last `info`, and the move.
    fn think(&mut self, lines: &str) -> (Message, String) {
        let replies = self.ask(lines, "done");
        assert!(replies.iter().all(|reply| reply.command() != "error"), "{replies:?}");
        let [.., info, done] = replies.as_slice() else { panic!("no info before done") };
        (info.clone(), done.get("move").unwrap().into())
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        drop(self.engine.stdin.take());
        assert!(self.engine.wait().unwrap().success());
    }
}

#[test]
fn it_declares_and_takes_its_parameters() {
    let mut client = Client::start(&["checkers"]);
    let settings = "set-param name=threads value=2\nset-param name=hash value=3\n\
                    set-param name=level value=easy\nset-param name=variant value=english\ninit";
    assert_eq!(client.ask(settings, "ready").len(), 1);
    let greeting = client.ask("hub", "wait");
    let value = |name| greeting.iter().find(|line| line.get("name") == Some(name))?.get("value");
    assert_eq!(
        ["threads", "hash", "level", "endgames"].map(value),
        ["2", "3", "easy", ""].map(Some)
    );
    assert_eq!(client.think("level depth=9\ngo think").0.get("depth"), Some("1"));
}

#[test]
fn the_book_is_used_only_when_asked_for_and_never_for_analysis() {
    let searches = |client: &mut Client, lines: &str| {
        let replies = client.ask(format!("level depth=2\n{lines}"), "done");
        assert!(replies.last().unwrap().get("move").is_some());
        replies.iter().any(|reply| reply.command() == "info")
    };
    let mut client = Client::start(&["checkers"]);
    assert!(searches(&mut client, "go think"));
    assert!(!searches(&mut client, "set-param name=book value=true\ngo think"));
    assert!(searches(&mut client, "go analyze"));
    assert!(searches(&mut client, "set-param name=level value=hard\ngo think"));
    assert!(!searches(&mut Client::start(&["ugolki", "--book"]), "go think"));
}

#[test]
fn every_level_form_ends_a_search() {
    let mut client = Client::start(&["checkers"]);
    assert_eq!(client.think("level depth=3\ngo think").0.get("depth"), Some("3"));
    assert_eq!(client.think("level nodes=5000\ngo analyze").0.get("nodes"), Some("5000"));
    assert_eq!(
        client.think("level depth=2\nlevel move-time=99\ngo think").0.get("depth"),
        Some("2")
    );
    for level in ["move-time=0.01", "time=0.2", "moves=5 time=0.1", "time=-0.01 inc=0.05", "time=0"]
    {
        let (_, mv) =
            client.think(&format!("pos pos={START} moves=\"09-14\"\nlevel {level}\ngo think"));
        assert!(mv.starts_with('2'), "{level}: {mv}");
    }
}

#[test]
fn an_endless_search_answers_ping_and_stop() {
    let mut client = Client::start(&["ugolki"]);
    for go in ["level infinite\ngo analyze", "level depth=1\ngo ponder"] {
        let replies = client.ask(format!("{go}\nping"), "pong");
        assert!(replies.iter().all(|reply| reply.command() != "done"));
        assert_eq!(client.think("stop").1.len(), "c3-d3".len());
    }
    assert_eq!(client.think("level depth=3\ngo ponder\nponder-hit").0.get("depth"), Some("3"));
}

#[test]
fn captures_name_their_ends_and_then_the_captured_squares() {
    let mut client = Client::start(&["checkers"]);
    let position = "pos pos=Wbeeeeeeeeebeeeeeebeeeweeeeeeeeee";
    assert_eq!(client.think(&format!("{position}\nlevel depth=2\ngo think")).1, "22x8x11x18");
    assert!(client.think(&format!("{position} moves=22x08x18x11\ngo think")).1.starts_with("1-"));
}

#[test]
fn pydraughts_positions_are_turned_back() {
    let mut client = Client::start(&["checkers", "--client", "pydraughts"]);
    let lines = format!("pos pos=W{} moves=\"10-14 23-18\"\nlevel depth=2\ngo think", &START[1..]);
    assert_eq!(client.think(&lines).1, "14x23x18");
}

#[test]
fn a_bad_line_gets_an_error_and_changes_nothing() {
    let mut client = Client::start(&["checkers"]);
    client.ask(format!("pos pos={START} moves=\"10-14 23-18\"\nlevel depth=2\nping"), "pong");
    let cases: [(Vec<u8>, &str); 16] = [
        ("pos fen=B:W32:B1".into(), "pos needs pos"),
        ("pos pos=Bbb".into(), "32 letters"),
        (format!("pos pos=B{}", "b".repeat(32)).into(), "twelve"),
        (format!("pos pos={START} moves=\"11-15 11-15\"").into(), "no piece on 11"),
        (format!("pos pos={START} moves=\"11-15").into(), "quote is not closed"),
        ("pos pos=a=\"b".into(), "inside a value"),
        (format!("go{}", " think".repeat(257)).into(), "256 arguments"),
        ("level depth=deep".into(), "number of plies"),
        ("level move-time=nan".into(), "seconds"),
        ("level time=1e300".into(), "seconds"),
        ("set-param name=threads value=100000".into(), "1 to 256"),
        ("set-param name=variant value=frisian".into(), "frisian"),
        ("set-param name=endgames value=no/such/folder".into(), "no/such/folder"),
        ("level =".into(), "name=value"),
        (b"level nodes=\xff\x1b[2J".into(), "a count"),
        (vec![b'x'; 3 << 20], "1 MiB"),
    ];
    for (line, cause) in cases {
        let [error] = client.ask(line, "error").try_into().unwrap();
        let message = error.get("message").unwrap();
        assert!(message.contains(cause) && !message.contains('\x1b'), "{error}");
    }
    let (info, mv) = client.think("go think");
    assert_eq!((info.get("depth"), mv.as_str()), (Some("2"), "14x23x18"));
}

#[test]
fn what_is_unknown_is_ignored_and_a_depth_is_a_maximum() {
    let mut client = Client::start(&["checkers"]);
    let unknown = "level depth=2\ngo\nsparkle name=x\nsparkle \"\n=\nlevel sparkle=3\nlevel\n\
                   set-param name=sparkle value=1\npos moves=\"10-14 23-18\" sparkle=1\ngo think sparkle";
    client.think(unknown);
    let (info, mv) = client.think("");
    assert_eq!((info.get("depth"), mv.as_str()), (Some("2"), "14x23x18"));

    for depth in ["128", "99999999999999999999"] {
        let (info, _) = client.think(&format!("pos start\nlevel depth={depth} nodes=700\ngo"));
        assert_eq!(info.get("nodes"), Some("700"));
    }
    assert_eq!(client.think("level depth=0\ngo").0.get("depth"), Some("1"));
}

#[test]
fn a_finished_game_gets_an_error_and_an_empty_done() {
    let mut client = Client::start(&["checkers"]);
    let replies = client.ask(format!("pos pos=B{}w\ngo think", "e".repeat(31)), "done");
    assert!(replies[0].get("message").unwrap().contains("White wins"));
    assert_eq!(replies[1].to_string(), "done");
}

#[test]
fn it_takes_the_short_forms_that_scan_takes() {
    let mut client = Client::start(&["checkers"]);
    for position in [
        "pos start moves=\"10-14 23-18\"",
        "pos moves=\"10-14 23-18\"",
        &format!("pos pos = {START} moves= \"10-14 23-18\""),
    ] {
        let lines = format!("pos pos=B{}w\n{position}\nlevel depth =2\ngo", "e".repeat(31));
        assert_eq!(client.think(&lines).1, "14x23x18", "{position}");
    }
    let (info, mv) = client.think("pos\nlevel ponder\nset-param value= name=endgames\ngo");
    assert!(info.get("depth") == Some("2") && mv.contains('-'), "{info} {mv}");

    let mut client = Client::start(&["ugolki", "--rules", "home=4x4"]);
    client.think("pos start moves=d4-d5\nlevel depth=1\ngo");
}

#[test]
fn a_new_search_ends_one_that_has_no_end_of_its_own() {
    let mut client = Client::start(&["checkers"]);
    for endless in ["go ponder", "level infinite\ngo analyze"] {
        let next = "pos moves=9-14\nlevel depth=3\ngo think";
        client.think(&format!("pos start\n{endless}\n{next}"));
        let (info, mv) = client.think("");
        assert!(info.get("depth") == Some("3") && mv.starts_with('2'), "{info} {mv}");
    }
    // One with a limit is finished first.
    for lines in ["level depth=9\ngo think\npos start\ngo think", ""] {
        assert_eq!(client.think(lines).0.get("depth"), Some("9"));
    }
}

#[test]
fn stop_is_heard_behind_any_number_of_lines() {
    let mut client = Client::start(&["ugolki"]);
    let lines = "level depth=1\n".repeat(20_000);
    client.think(&format!("level depth=100\ngo think\n{lines}stop"));

    let lines = format!("level depth=1 note={}\n", "x".repeat(1_000_000)).repeat(70);
    let replies = client.ask(format!("level depth=100\ngo think\n{lines}stop"), "done");
    assert!(replies.iter().any(|it| it.get("message").is_some_and(|it| it.contains("64 MiB"))));
    assert_eq!(client.think("go think").0.get("depth"), Some("1"));
}
