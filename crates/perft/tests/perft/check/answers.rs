//! Programs' output, and generators that give none.

use std::time::Duration;

use perft::{Answer, Check, NoAnswer, Perft, board_core::Checkers};

#[test]
fn output_reads_alike_however_it_is_laid_out() {
    let outputs = [
        "15-18 4\n15-19 5\n\n9\n",
        "15-18 4\r\n15-19 5\r\n\r\n9",
        "15-18: 4\n15-19: 5\n\nNodes searched: 9\n\n",
        "  15-18\t4\n  15-19 = 5\nperft(2)=9\n",
        "15-18,4\n15-19 -> 5\nTotal 9",
    ];
    for output in outputs {
        let expected = [("15-18".to_owned(), 4), ("15-19".to_owned(), 5)].into_iter().collect();
        assert_eq!(Answer::parse(output), Ok(expected), "{output}");
    }
    assert_eq!(Answer::parse("\n0\n"), Ok(Answer::default()));
}

#[test]
fn other_output_is_refused_with_its_cause() {
    let flood = "15-18 4\n".repeat(200_000);
    let outputs = [
        ("", "printed nothing"),
        ("loading\x1b[2J\n15-18 4\n\n4", "\"loading\\u{1b}[2J\", which is not a move"),
        ("15-18\n\n1", "\"15-18\", which is not a move and its count"),
        ("15-18 4\n15-19 5\n", "ends with \"15-19 5\", not with the total"),
        ("15-18 4\n\n4\ntook 0.5 s", "\"4\", which is not a move"),
        ("15-18 4\n15-19 5\n\n10", "total is 10, but its counts sum to 9"),
        (&flood, "floods"),
    ];
    for (output, cause) in outputs {
        let refusal = Answer::parse(output).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_fatal_failure_is_the_last_question() {
    let mut questions = 0;
    let fault = Check::new(Checkers::START).try_run(|_, _, _| {
        questions += 1;
        Err(NoAnswer::Fatal("It hangs.".to_owned()))
    });
    assert_eq!((fault.unwrap_err().explanation.as_str(), questions), ("It hangs.", 1));
}

#[test]
fn a_check_that_runs_out_of_time_says_so() {
    let check = Check::new(Checkers::START).with_time(Duration::ZERO);
    let agreement = check.run(|depth, fen, _| {
        Perft::new().count(&fen.parse::<Checkers>().unwrap(), depth).unwrap().divide().to_vec()
    });
    assert_eq!(agreement.map(|it| (it.is_complete, it.positions)), Ok((false, 1)));
}

#[test]
fn a_move_that_names_no_squares_is_shown_as_text() {
    let fault = Check::new(Checkers::START).run(|_, _, _| [("\x1b[2J0-40", 1)]).unwrap_err();
    let report = fault.to_string();
    assert!(report.contains("names no squares") && report.ends_with("\\u{1b}[2J0-40"), "{report}");
}
