//! Reading and writing suites of known counts.

use std::{fmt, str::FromStr};

use board_core::{Checkers, Notation, Ugolki, excerpt};
use board_host::table::{self, Row};

use crate::{Case, MIB, Mode, Perft, verify::Written};

/// The columns, in the order that they have where no header names them.
const COLUMNS: [&[&str]; 6] =
    [&["game"], &["rules"], &["fen", "position"], &["leaves", "counts"], &["source"], &["mode"]];

/// Spreadsheets also save with commas or semicolons, and then quote the cells that hold them.
const DELIMITERS: [u8; 4] = *b"\t;,|";

/// Cases of checkers and Ugolki, read from a table.
///
/// Each line has a game, a rule list or `-`, a FEN or `start`, and the counts at depth 1, 2, ...,
/// between tabs. A source and a mode (`merge` or `distinct`) may follow. A suite displays as such a
/// table, with a header and every FEN in full.
///
/// ```
/// use perft::{Perft, Suite};
///
/// let suite: Suite = "ugolki\thome=3x4\tstart\t14,196,4412".parse()?;
/// for case in suite.cases() {
///     assert_eq!(Perft::new().verify(case, 1_000_000, |_, _| ())?.matched(), 3);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Suite {
    cases: Vec<Case>,
}

impl Suite {
    /// The longest text that is read.
    pub const MAX_BYTES: usize = 16 << 20;

    /// The most lines that are read.
    pub const MAX_LINES: usize = 200_000;

    /// The published counts, and others that independent generators agree on.
    pub fn built_in() -> Suite {
        include_str!("suite.tsv").parse().expect("the tests read the built-in suite")
    }

    /// The cases, in the order of their lines.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }
}

impl FromStr for Suite {
    type Err = SuiteError;

    fn from_str(text: &str) -> Result<Suite, SuiteError> {
        // DOS ends a file with this character.
        let text = text.replace("\r\n", "\n").replace('\x1a', "");
        if text.len() > Suite::MAX_BYTES || text.lines().count() > Suite::MAX_LINES {
            return Err(SuiteError::TooLong);
        }
        // A comment may be indented.
        let lines = text.lines().map(|it| if it.trim_start().starts_with('#') { "" } else { it });
        let text = lines.collect::<Vec<_>>().join("\n");
        let rows: Vec<Row<'_>> = rows(&text).collect();
        // Whatever stands above a header is a title, unless it is a case.
        let first =
            rows.iter().position(|row| header(&row.cells).is_some() || has_game(&row.cells));
        let first = first.filter(|&first| header(&rows[first].cells).is_some()).unwrap_or(0);

        let (mut cases, mut columns) = (Vec::new(), [0, 1, 2, 3, 4, 5].map(Some));
        for Row { line, cells, .. } in &rows[first..] {
            if let Some(named) = header(cells) {
                columns = named;
                continue;
            }
            let refuse = |cause| SuiteError::Line { line: *line, cause };
            if cells.iter().any(|cell| cell.lines().skip(1).any(starts_with_game)) {
                return Err(refuse("a quotation mark is not closed on this line".to_owned()));
            }
            let cell = |column: Option<usize>| cells.get(column?).map(String::as_str);
            let case = case(columns.map(|column| cell(column).unwrap_or_default()));
            cases.push(case.map_err(refuse)?);
        }
        if cases.is_empty() { Err(SuiteError::Empty) } else { Ok(Suite { cases }) }
    }
}

impl fmt::Display for Suite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", COLUMNS.map(|names| names[0]).join("\t"))?;
        for case in &self.cases {
            let written = |count: &Option<u128>| count.map_or("-".to_owned(), |it| it.to_string());
            let counts: Vec<String> = case.counts().iter().map(written).collect();
            let cells = [
                case.game().unwrap_or_default(),
                case.rules().filter(|rules| !rules.is_empty()).unwrap_or("-"),
                case.fen().unwrap_or_default(),
                &counts.join(","),
                &text_cell(case.source().unwrap_or_default()),
                &case.mode().to_string(),
            ];
            writeln!(f, "{}", cells.join("\t"))?;
        }
        Ok(())
    }
}

/// `text` as one cell, which neither a terminal nor a spreadsheet takes for a command.
fn text_cell(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let text = text.trim();
    // A bare number would be read back as a stray count.
    if text.starts_with(['=', '+', '-', '@']) && text != "-" || text.parse::<u128>().is_ok() {
        text_cell(&format!("'{text}"))
    } else if text.contains('"') {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text.to_owned()
    }
}

/// The rows, with the first delimiter that sets a game's name apart.
fn rows(text: &str) -> impl Iterator<Item = Row<'_>> {
    let is_table = |&delimiter: &u8| {
        table::rows(text, delimiter).any(|row| row.cells.len() > 1 && has_game(&row.cells))
    };
    table::rows(text, DELIMITERS.into_iter().find(is_table).unwrap_or(b'\t'))
}

fn is_game(cell: &str) -> bool {
    [Checkers::NAME, Ugolki::NAME].iter().any(|name| name.eq_ignore_ascii_case(cell))
}

fn has_game(cells: &[String]) -> bool {
    cells.iter().any(|cell| is_game(cell))
}

fn starts_with_game(line: &str) -> bool {
    line.split_once(DELIMITERS.map(char::from)).is_some_and(|(cell, _)| is_game(cell))
}

/// Where each of `COLUMNS` is, if this row is a header.
fn header(cells: &[String]) -> Option<[Option<usize>; 6]> {
    let columns @ [game, _, _, counts, ..] = COLUMNS.map(|names| {
        cells.iter().position(|cell| {
            let word =
                cell.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
            names.iter().any(|name| name.eq_ignore_ascii_case(word))
        })
    });
    (game.is_some() && counts.is_some() && !has_game(cells)).then_some(columns)
}

fn case([game, rules, fen, counts, source, mode]: [&str; 6]) -> Result<Case, String> {
    // A count in the next cell would otherwise go unchecked without a word.
    if source.parse::<u128>().is_ok() {
        return Err("the counts belong in one cell, with commas between them".to_owned());
    }
    let make = match &*game.to_lowercase() {
        Checkers::NAME => case_of::<Checkers>,
        Ugolki::NAME => case_of::<Ugolki>,
        _ => {
            let game = excerpt(game);
            return Err(format!("\"{game}\" is no game: write checkers or ugolki, and then a tab"));
        }
    };
    let mode = match &*mode.to_lowercase() {
        "" | "-" | "leaves" => Mode::Leaves,
        "merge" | "merged" => Mode::Merge,
        "distinct" => Mode::Distinct,
        _ => return Err(format!("\"{}\" is no mode: write merge, distinct or -", excerpt(mode))),
    };
    let fen = Some(fen).filter(|fen| !fen.is_empty() && !fen.eq_ignore_ascii_case("start"));
    make(fen, if rules == "-" { "" } else { rules }, mode, parse_counts(counts)?, source)
}

fn case_of<P: Notation>(
    fen: Option<&str>,
    rules: &str,
    mode: Mode,
    counts: Vec<Option<u128>>,
    source: &str,
) -> Result<Case, String> {
    let game = P::new_game(fen, rules).map_err(|error| error.to_string())?;
    let position = fen.map_or("start".to_owned(), |_| game.start().to_string());
    let mode_name = if mode == Mode::Leaves { String::new() } else { mode.to_string() };
    let rules = P::rule_list(&game);
    let words = [P::NAME, &rules, &position, &mode_name];
    let name = words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    let fen = game.start().to_string();
    let written = Written { game: P::NAME, rules, fen, source: source.to_owned() };
    Ok(Case::new(name, *game.start(), mode, counts).written_as(written))
}

fn parse_counts(cell: &str) -> Result<Vec<Option<u128>>, String> {
    let items = cell.trim_end_matches(',').split(',').map(str::trim);
    let counts = items.zip(1..).map(|(item, depth)| match item {
        "-" => Ok(None),
        _ => item.parse().map(Some).map_err(|_| {
            format!(
                "the count at depth {depth} must be a whole number or -, not \"{}\"",
                excerpt(item)
            )
        }),
    });
    let counts = if cell.is_empty() { Vec::new() } else { counts.collect::<Result<_, _>>()? };
    if counts.iter().all(Option::is_none) {
        Err("there are no counts: list them after the game, the rules and the FEN".to_owned())
    } else if counts.len() > Perft::MAX_DEPTH as usize {
        Err(format!("there are {} counts, and the most is {}", counts.len(), Perft::MAX_DEPTH))
    } else {
        Ok(counts)
    }
}

/// A suite that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum SuiteError {
    /// Nothing to check.
    #[error("there are no cases: each is a line of game, rules, FEN and counts, between tabs")]
    Empty,
    /// More than [`Suite::MAX_BYTES`] or [`Suite::MAX_LINES`].
    #[error("a suite has at most {} MiB and {} lines", Suite::MAX_BYTES / MIB, Suite::MAX_LINES)]
    TooLong,
    /// A line that is no case.
    #[error("line {line}: {cause}")]
    Line { line: usize, cause: String },
}
