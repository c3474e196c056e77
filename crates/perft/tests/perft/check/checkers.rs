//! Checkers generators, sound and with planted bugs.

use perft::{
    Agreement, Check, Fault,
    board_core::{Checkers, Notation, Position},
};

use super::{Generator, assert_none, positions};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Quirk {
    Sound,
    MergesEqualCaptures,
    // Wrong lists of moves.
    OptionalCapture,
    NewKingJumpsOn,
    ManCapturesBackward,
    ManStepsBackward,
    KingForwardOnly,
    FlyingKing,
    LongestOnly,
    KingCapturesFirst,
    MayStopEarly,
    OneBranch,
    OriginBlocked,
    MergesByEnds,
    ManSparesKing,
    JumpsOwn,
    JumpsTwice,
    Wraps,
    KingStopsOnFarRow,
    ThreeJumpsAtMost,
    WhiteMissesAnEdge,
    IgnoresFen,
    // Wrong positions after a move.
    NeverCrowns,
    NoCrownByCapture,
    CrownsEarly,
    TakesLastOnly,
    KingLosesCrown,
    CapturedCrownStays,
    RingVanishes,
    KeepsTurnAfterCapture,
}
use Quirk::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Spelling {
    Path,
    Ends,
    Algebraic,
    Hub,
}

struct Plain(Quirk, Spelling);

/// Squares are `8 * row + column`, from Black's side. A side is its way forward: 1 for Black.
#[derive(Clone, PartialEq)]
struct State {
    sides: [i32; 64],
    crowns: [bool; 64],
    mover: i32,
}

fn number(square: usize) -> usize {
    square / 2 + 1
}

fn taken(path: &[usize]) -> Vec<usize> {
    let jumps = path.windows(2).filter(|hop| (hop[0] / 8).abs_diff(hop[1] / 8) == 2);
    jumps.map(|hop| (hop[0] + hop[1]) / 2).collect()
}

fn is_far(state: &State, square: usize) -> bool {
    square / 8 == if state.mover == 1 { 7 } else { 0 }
}

fn shifted(square: usize, (rows, columns): (i32, i32), times: i32) -> Option<usize> {
    let row = square as i32 / 8 + rows * times;
    let column = square as i32 % 8 + columns * times;
    ((0..8).contains(&row) && (0..8).contains(&column)).then_some((8 * row + column) as usize)
}

fn directions(state: &State, also_backward: bool) -> Vec<(i32, i32)> {
    let all = [(1, -1), (1, 1), (-1, -1), (-1, 1)].into_iter();
    all.filter(|&(rows, _)| also_backward || rows == state.mover).collect()
}

impl Plain {
    fn captures(&self, state: &State, path: Vec<usize>, found: &mut Vec<Vec<usize>>) {
        let quirk = self.0;
        let at = path[path.len() - 1];
        let is_king = state.crowns[path[0]]
            || quirk == NewKingJumpsOn && path.iter().any(|&on| is_far(state, on));
        let backward =
            if is_king { quirk != KingForwardOnly } else { quirk == ManCapturesBackward };
        let is_stopped =
            path.len() > 1 && is_far(state, at) && (quirk == KingStopsOnFarRow || !is_king)
                || quirk == ThreeJumpsAtMost && path.len() == 4;
        let mut has_gone_on = false;
        for way in directions(state, backward).into_iter().filter(|_| !is_stopped) {
            let Some((over, to)) = shifted(at, way, 1).zip(shifted(at, way, 2)) else { continue };
            let is_prey =
                state.sides[over] == -state.mover || quirk == JumpsOwn && state.sides[over] != 0;
            let is_spared = quirk == ManSparesKing && !is_king && state.crowns[over]
                || taken(&path).contains(&over) && !(quirk == JumpsTwice && path.len() == 2);
            let is_free = state.sides[to] == 0 || to == path[0] && quirk != OriginBlocked;
            if is_prey
                && !is_spared
                && is_free
                && !(quirk == OneBranch && has_gone_on && path.len() > 1)
            {
                has_gone_on = true;
                self.captures(state, [&path[..], &[to]].concat(), found);
            }
        }
        if path.len() > 1 && (!has_gone_on || quirk == MayStopEarly) {
            found.push(path);
        }
    }

    fn steps(&self, state: &State, from: usize) -> Vec<Vec<usize>> {
        let is_king = state.crowns[from];
        let backward = if is_king { self.0 != KingForwardOnly } else { self.0 == ManStepsBackward };
        let furthest = if is_king && self.0 == FlyingKing { 7 } else { 1 };
        let mut ends = Vec::new();
        for way in directions(state, backward) {
            let line = (1..=furthest).map_while(|times| shifted(from, way, times));
            ends.extend(line.take_while(|&to| state.sides[to] == 0));
        }
        if self.0 == Wraps && from == 39 && state.mover == 1 && state.sides[40] == 0 {
            ends.push(40);
        }
        ends.retain(|to| !(self.0 == WhiteMissesAnEdge && state.mover == -1 && to % 8 == 0));
        ends.into_iter().map(|to| vec![from, to]).collect()
    }
}

impl Generator for Plain {
    type State = State;
    type Move = Vec<usize>;

    fn read(&self, fen: &str) -> State {
        let start = Checkers::START.to_string();
        let fields: Vec<&str> =
            if self.0 == IgnoresFen { &start } else { fen }.split(':').collect();
        let side = |field: &str| if field.starts_with('B') { 1 } else { -1 };
        let mut state = State { sides: [0; 64], crowns: [false; 64], mover: side(fields[0]) };
        for list in &fields[1..] {
            for name in list[1..].split(',') {
                let index = name.trim_start_matches('K').parse::<usize>().unwrap() - 1;
                let square = 2 * index + 1 - index / 4 % 2;
                state.sides[square] = side(list);
                state.crowns[square] = name.starts_with('K');
            }
        }
        state
    }

    fn moves(&self, state: &State) -> Vec<Vec<usize>> {
        let own = || (0..64).filter(|&square| state.sides[square] == state.mover);
        let mut captures = Vec::new();
        own().for_each(|from| self.captures(state, vec![from], &mut captures));
        let all = captures.clone();
        let first = |alike: &dyn Fn(&Vec<usize>) -> bool| all.iter().rfind(|other| alike(other));
        captures.retain(|path| match self.0 {
            LongestOnly => all.iter().all(|other| other.len() <= path.len()),
            KingCapturesFirst => state.crowns[path[0]] || all.iter().all(|it| !state.crowns[it[0]]),
            MergesByEnds => first(&|it| it[0] == path[0] && it.last() == path.last()) == Some(path),
            MergesEqualCaptures => {
                first(&|it| self.play(state, it) == self.play(state, path)) == Some(path)
            }
            _ => true,
        });
        if captures.is_empty() || self.0 == OptionalCapture {
            captures.extend(own().flat_map(|from| self.steps(state, from)));
        }
        captures
    }

    fn play(&self, state: &State, path: &Vec<usize>) -> State {
        let (from, to) = (path[0], path[path.len() - 1]);
        let taken = taken(path);
        let is_crowned = match self.0 {
            NeverCrowns => false,
            NoCrownByCapture => is_far(state, to) && taken.is_empty(),
            CrownsEarly => is_far(state, to) || state.mover == 1 && to / 8 == 6,
            _ => is_far(state, to),
        };
        let mut next = state.clone();
        (next.sides[from], next.crowns[from]) = (0, false);
        for &square in taken.iter().rev().take(if self.0 == TakesLastOnly { 1 } else { 12 }) {
            next.sides[square] = 0;
            next.crowns[square] &= self.0 == CapturedCrownStays;
        }
        next.sides[to] = if self.0 == RingVanishes && from == to { 0 } else { state.mover };
        next.crowns[to] |= is_crowned || state.crowns[from] && self.0 != KingLosesCrown;
        if taken.is_empty() || self.0 != KeepsTurnAfterCapture {
            next.mover = -state.mover;
        }
        next
    }

    fn write(&self, _: &State, path: &Vec<usize>) -> String {
        let ends = vec![path[0], path[path.len() - 1]];
        let numbers =
            |squares: &[usize]| squares.iter().map(|&it| number(it).to_string()).collect();
        let algebraic =
            |&square: &usize| format!("{}{}", &"ABCDEFGH"[square % 8..][..1], 8 - square / 8);
        let names: Vec<String> = match self.1 {
            Spelling::Path => numbers(path),
            Spelling::Ends => numbers(&ends),
            Spelling::Hub => numbers(&[ends, taken(path)].concat()),
            Spelling::Algebraic => return path.iter().map(algebraic).collect(),
        };
        names.join(if taken(path).is_empty() { "-" } else { "x" })
    }
}

fn checked(check: Check<Checkers>, plain: Plain) -> Result<Agreement, Box<Fault>> {
    check.run(|depth, fen, moves| plain.divide(depth, fen, moves))
}

fn fault(quirk: Quirk) -> Box<Fault> {
    checked(Check::new(Checkers::START), Plain(quirk, Spelling::Path)).unwrap_err()
}

/// Each bug, with words of its explanation and the most pieces that it takes to show it.
const WRONG_LISTS: [(Quirk, &str, usize); 20] = [
    (OptionalCapture, "capturing is compulsory", 2),
    (NewKingJumpsOn, "You let a new king jump on", 3),
    (ManCapturesBackward, "man capture backward", 2),
    (ManStepsBackward, "man step backward", 2),
    (KingForwardOnly, "do not let a king go backward", 2),
    (FlyingKing, "king fly", 2),
    (LongestOnly, "force the longest capture", 5),
    (KingCapturesFirst, "king capture before a man", 4),
    (MayStopEarly, "capture stop early", 3),
    (OneBranch, "only one branch", 4),
    (OriginBlocked, "land on the square that it left", 5),
    (MergesByEnds, "merge captures with the same ends", 5),
    (ManSparesKing, "man capture a king", 2),
    (JumpsOwn, "jump its own side", 3),
    (JumpsTwice, "jump a piece twice", 2),
    (Wraps, "wraps round the edge", 2),
    (KingStopsOnFarRow, "stop a king on the far row", 3),
    (ThreeJumpsAtMost, "capture stop early", 5),
    (WhiteMissesAnEdge, "edge of the board", 2),
    (IgnoresFen, "the FEN must be read", 2),
];

const WRONG_POSITIONS: [(Quirk, &str, usize); 8] = [
    (NeverCrowns, "do not crown", 2),
    (NoCrownByCapture, "do not crown", 3),
    (CrownsEarly, "crown a man too soon", 3),
    (TakesLastOnly, "only some of the pieces", 3),
    (KingLosesCrown, "king into a man", 2),
    (CapturedCrownStays, "after a king is captured", 4),
    (RingVanishes, "lose the piece that moves", 6),
    (KeepsTurnAfterCapture, "do not pass the turn", 2),
];

/// Requires the suite alone to find each bug, and the report to be true.
fn assert_found(bugs: &[(Quirk, &str, usize)], is_misplay: bool) {
    assert_none(bugs.iter().filter_map(|&(quirk, words, most_pieces)| {
        let check = Check::new(Checkers::START).with_random_positions(0);
        let Err(fault) = checked(check, Plain(quirk, Spelling::Path)) else {
            return Some(format!("{quirk:?} is not found"));
        };
        let mut game = Checkers::new_game(Some(&fault.fen), "").unwrap();
        game.play_all(&fault.moves.join(" ")).unwrap();
        let line: Vec<&str> = fault.moves.iter().map(String::as_str).collect();
        let listed = Plain(quirk, Spelling::Path).divide(1, &fault.fen, &line);
        let listed: Vec<String> = listed.into_iter().map(|(mv, _)| mv).collect();
        let legal: Vec<String> =
            game.position().legal_moves().iter().map(|mv| mv.to_string()).collect();
        let is_right = fault.explanation.contains(words)
            && game.start().occupied().len() <= most_pieces
            && fault.misplayed.is_some() == is_misplay
            && fault.missing.iter().eq(legal.iter().filter(|mv| !listed.contains(mv)))
            && fault.extra.iter().eq(listed.iter().filter(|mv| !legal.contains(mv)));
        (!is_right).then(|| format!("{quirk:?}: {fault}"))
    }));
}

#[test]
fn each_wrong_list_is_found_shrunk_and_named() {
    assert_found(&WRONG_LISTS, false);
}

#[test]
fn each_wrong_position_is_found_shrunk_and_named() {
    assert_found(&WRONG_POSITIONS, true);
}

#[test]
fn a_sound_generator_passes_in_any_spelling_whether_or_not_it_merges() {
    for spelling in [Spelling::Path, Spelling::Ends, Spelling::Algebraic, Spelling::Hub] {
        for quirk in [Sound, MergesEqualCaptures] {
            let agreement = checked(Check::new(Checkers::START), Plain(quirk, spelling)).unwrap();
            assert_eq!(agreement.merges, quirk == MergesEqualCaptures);
            assert!(agreement.is_complete && agreement.positions > 130 && agreement.depth > 6);
            let wide = Check::new(Checkers::START).with_depth(2).with_random_positions(positions());
            checked(wide, Plain(quirk, spelling)).unwrap();
        }
    }
}

#[test]
fn a_bug_is_named_in_any_spelling() {
    for spelling in [Spelling::Ends, Spelling::Algebraic, Spelling::Hub] {
        for (quirk, words, _) in [WRONG_LISTS[1], WRONG_LISTS[11], WRONG_POSITIONS[3]] {
            let fault = checked(Check::new(Checkers::START), Plain(quirk, spelling)).unwrap_err();
            assert!(fault.explanation.contains(words), "{spelling:?}: {fault}");
        }
    }
}

#[test]
fn a_report_has_the_rule_a_diagram_and_the_moves() {
    let expected = "\
You let a new king jump on: a man that reaches the far row is crowned, and its move ends there.

8    .   .   .   .         1   2   3   4
7  .   .   .   .         5   6   7   8
6    .   .   .   .         9  10  11  12
5  .   .   .   .        13  14  15  16
4    .   .   .   .        17  18  19  20
3  .   b   .   .        21  22  23  24
2    .   w   w   .        25  26  27  28
1  .   .   .   .        29  30  31  32
   a b c d e f g h

B:W26,27:B22, Black to move
Legal: 22x31
Missing: 22x31
Extra: 22x31x24";
    assert_eq!(fault(NewKingJumpsOn).to_string(), expected);
}

#[test]
fn random_positions_find_what_the_suite_does_not_and_follow_the_seed() {
    // The bug is in one capture, by one piece.
    let generator = |depth, fen: &str, moves: &[&str]| {
        let mut divide = Plain(Sound, Spelling::Path).divide(depth, fen, moves);
        divide.retain(|(mv, _)| !(mv.starts_with("12x19x10") && fen.contains("K12")));
        divide
    };
    let check = Check::new(Checkers::START).with_depth(1);
    check.clone().with_random_positions(0).run(generator).unwrap();
    let found = |seed| check.clone().with_random_positions(5000).with_seed(seed).run(generator);
    assert!(found(1).unwrap_err().missing[0].starts_with("12x19x10"));
    assert_eq!(found(1), found(1));

    let leaves = |seed| checked(check.clone().with_seed(seed), Plain(Sound, Spelling::Path));
    assert_ne!(leaves(1).unwrap().leaves, leaves(2).unwrap().leaves);
}

#[test]
fn a_fault_deep_below_one_position_is_followed_down() {
    let from_start = |depth| {
        checked(Check::only(Checkers::START).with_depth(depth), Plain(LongestOnly, Spelling::Path))
    };
    assert_eq!(from_start(3).map(|it| (it.positions, it.depth)), Ok((1, 3)));
    let fault = from_start(8).unwrap_err();
    assert!(fault.explanation.contains("longest") && fault.moves.is_empty(), "{fault}");
    assert!(fault.fen.parse::<Checkers>().unwrap().occupied().len() <= 5, "{fault}");
}

#[test]
fn a_fault_in_counting_or_in_taking_moves_is_told_from_one_in_the_rules() {
    let sound = Plain(Sound, Spelling::Path);
    let check = Check::new(Checkers::START);
    let miscounts = check.run(|depth, fen, moves| {
        let divide = sound.divide(depth, fen, moves).into_iter();
        divide.map(move |(mv, leaves)| (mv, leaves + u64::from(depth == 3)))
    });
    assert!(miscounts.unwrap_err().explanation.contains("the fault is in the counting"));

    let ignores = check.run(|depth, fen, _| sound.divide(depth, fen, &[])).unwrap_err();
    assert!(ignores.explanation.contains("the move must be played"), "{ignores}");

    let repeats = check.run(|depth, fen, moves| vec![sound.divide(depth, fen, moves); 2].concat());
    assert!(repeats.unwrap_err().explanation.contains("twice"));
}

#[test]
fn a_panic_is_a_fault_in_the_smallest_position_that_causes_it() {
    let fault = Check::new(Checkers::START).run(|depth, fen, moves| {
        let divide = Plain(Sound, Spelling::Path).divide(depth, fen, moves);
        assert!(divide.iter().all(|(mv, _)| mv.matches('x').count() < 3), "no room for the path");
        divide
    });
    let fault = fault.unwrap_err();
    assert_eq!(fault.explanation, "The generator panicked: \"no room for the path\".");
    assert_eq!((fault.fen.parse::<Checkers>().unwrap().occupied().len(), fault.depth), (4, 1));
}
