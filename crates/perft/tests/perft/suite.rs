//! The built-in suite, and suites as people write them.

use perft::{Backend, Case, Mode, Perft, Suite, Verification, board_core::Ugolki};

fn verifications(suite: &Suite, perft: Perft, max_leaves: u128) -> Vec<Verification> {
    suite.cases().iter().map(|case| perft.verify(case, max_leaves, |_, _| ()).unwrap()).collect()
}

fn verification(line: &str, max_leaves: u128) -> Verification {
    verifications(&line.parse().unwrap(), Perft::new(), max_leaves).remove(0)
}

#[test]
fn the_built_in_suite_holds_on_every_back_end() {
    let suite = Suite::built_in();
    assert_eq!(suite.cases().len(), 28);
    for backend in Backend::available() {
        for verification in verifications(&suite, Perft::new().with_backend(backend), 700_000) {
            assert_eq!(verification.mismatch(), None, "{backend}");
            assert!(verification.matched() >= 3);
        }
    }
}

#[test]
fn its_deeper_counts_hold_with_threads_and_a_table() {
    let perft = Perft::new().with_threads(2).with_table_mib(32);
    for case in Suite::built_in().cases() {
        // Merging first makes a difference at 388,617,999.
        let max_leaves = if case.name().ends_with("distinct") { 1_000_000 } else { 400_000_000 };
        assert_eq!(perft.verify(case, max_leaves, |_, _| ()).unwrap().mismatch(), None);
    }
}

#[test]
fn a_mismatch_names_the_case_and_depth_and_has_the_divide() {
    let verification = verification("checkers\t-\tW:WK14:B10,11,18,19\t1,0", 100);
    assert_eq!((verification.matched(), verification.skipped()), (0, 1));
    assert_eq!(
        verification.mismatch().unwrap().to_string(),
        "checkers W:WK14:B10,11,18,19: depth 1 should have 1, but has 2\n  \
         14x7x16x23x14 1\n  14x23x16x7x14 1"
    );
}

#[test]
fn each_mode_counts_its_own_thing() {
    let found = |line| verification(line, 1000).mismatch().unwrap().found;
    assert_eq!(found("checkers\t-\tW:WK14:B10,11,18,19\t9\t\tmerge"), 1);
    assert_eq!(found("checkers\t-\tstart\t7,49,302\t\tdistinct"), 216);
}

#[test]
fn unknown_counts_and_the_limit_skip_depths() {
    let tally = |line: &str, limit| {
        (verification(line, limit).matched(), verification(line, limit).skipped())
    };
    assert_eq!(tally("checkers\t-\tstart\t-,-,302,-,7361", 7361), (2, 0));
    assert_eq!(tally("checkers\t-\tstart\t-,-,302,-,7361", 7360), (1, 1));
    // A count far too small for its depth must not lead past the limit.
    assert_eq!(tally(&format!("checkers\t-\tstart\t7,{}5", "-,".repeat(60)), 10_000), (1, 1));
}

#[test]
fn files_read_alike_however_they_were_saved() {
    let plain = "checkers\t-\tW:W22:B11,18\t1,0\nugolki\thome=3x4\tstart\t14,196\n";
    let texts = [
        &plain.replace('\n', "\r\n"),
        &format!("# \"my cases\n\n\t\t\n{}", plain.replace('\t', " \t ")),
        &format!("My suite\n\ngame\trules\tfen\tleaves at depth 1, 2, ...\n{plain}"),
        "Checkers,-,\"W:W22:B11,18\",\"1, 0\"\nUGOLKI,home=3x4,Start,\"14, 196\"",
        "Counts;Game;FEN;Rules\n1,0;checkers;W:W22:B11,18;\n14,196;ugolki;;home=3x4",
    ];
    for text in texts {
        let suite: Suite = text.parse().unwrap();
        let names: Vec<_> = suite.cases().iter().map(Case::name).collect();
        assert_eq!(names, ["checkers W:W22:B11,18", "ugolki home=3x4 start"]);
        assert!(
            verifications(&suite, Perft::new(), 1000)
                .iter()
                .all(|verification| verification.matched() == 2)
        );
    }
}

#[test]
fn a_bad_line_is_refused_with_its_number_and_cause() {
    let too_many = format!("checkers\t-\tstart\t{}", "1,".repeat(129));
    let lines = [
        ("chess\t-\tstart\t20", "\"chess\" is no game"),
        ("checkers - start 7", "and then a tab"),
        ("checkers\t-\tW:W33:B1\t1", "there is no square \"33\""),
        ("ugolki\tflying\tstart\t1", "no rule option \"flying\""),
        ("checkers\t-\tstart", "there are no counts"),
        ("checkers\t-\tstart\t-,-", "there are no counts"),
        ("checkers\t-\tstart\t7,4.9e1", "depth 2 must be a whole number or -, not \"4.9e1\""),
        ("checkers\t-\tstart\t7,,302", "depth 2 must be a whole number"),
        ("checkers\t-\tstart\t7\t49\t302", "with commas between"),
        ("checkers\t-\tstart\t7\t49", "with commas between"),
        ("checkers\t-\tstart\t7\tme\tfast", "\"fast\" is no mode"),
        ("checkers\t-\tstart\t7\t\"open\nugolki\t-\tstart\t13", "quotation mark"),
        (&too_many, "the most is 128"),
    ];
    for (line, cause) in lines {
        let text = format!("checkers\t-\tstart\t7\r\n\r\n# note\r\n{line}");
        let message = text.parse::<Suite>().unwrap_err().to_string();
        assert!(message.starts_with("line 4: ") && message.contains(cause), "{message}");
    }
    for empty in ["", "# nothing\n", "game\trules\tfen\tleaves\n"] {
        assert_eq!(empty.parse::<Suite>().unwrap_err(), perft::SuiteError::Empty);
    }
}

#[test]
fn a_suite_past_the_limits_is_refused() {
    let case = "checkers\t-\tstart\t7";
    let padded = |padding: &str, times| format!("{case}{}", padding.repeat(times)).parse::<Suite>();
    assert!(padded("\n", Suite::MAX_LINES).is_ok());
    assert_eq!(padded("\n", Suite::MAX_LINES + 1).unwrap_err(), perft::SuiteError::TooLong);
    assert_eq!(padded(" ", Suite::MAX_BYTES).unwrap_err(), perft::SuiteError::TooLong);
}

#[test]
fn a_case_tells_all_that_its_line_says() {
    let suite: Suite = "Ugolki\tdiagonal\tstart\t26,-,23547,-\ta book\tmerge".parse().unwrap();
    let case = &suite.cases()[0];
    let start = Ugolki::new("diagonal".parse().unwrap());
    assert_eq!((case.game(), case.rules()), (Some("ugolki"), Some("diagonal")));
    assert_eq!((case.fen(), case.source()), (Some(&*start.to_string()), Some("a book")));
    assert_eq!((case.mode(), case.counts()), (Mode::Merge, &[Some(26), None, Some(23_547)][..]));
    assert_eq!(Case::new("own", start, Mode::Leaves, [Some(26)]).fen(), None);
}

#[test]
fn a_written_suite_reads_back_the_same() {
    let facts = |suite: &Suite| -> Vec<String> {
        let facts = |case: &Case| {
            let positions = (case.game(), case.rules(), case.fen());
            format!("{positions:?} {:?} {} {:?}", case.counts(), case.mode(), case.source())
        };
        suite.cases().iter().map(facts).collect()
    };
    let own = "ugolki\ttournament\tstart\t-,144\t\"\"\"Игры\"\", p. 3\"".parse().unwrap();
    for suite in [Suite::built_in(), own] {
        assert_eq!(facts(&suite.to_string().parse().unwrap()), facts(&suite));
    }
}

#[test]
fn a_source_is_written_as_text_on_one_line() {
    let suite: Suite = "checkers\t-\tB:W32:B1\t2\t\"=1+1\x1b[2J\tand\nmore\"".parse().unwrap();
    let written = suite.to_string();
    assert_eq!(
        written.lines().nth(1),
        Some("checkers\t-\tB:W32:B1\t2\t'=1+1 [2J and more\tleaves")
    );
}

/// The file is as f605ef0 exported a case under `tournament`, which then allowed copying.
#[test]
fn an_earlier_tournament_case_keeps_its_counts() {
    let verification = verification(include_str!("../golden/tournament.tsv"), 100_000);
    assert_eq!((verification.mismatch(), verification.matched()), (None, 4));
}
