//! Databases that are read from the disk as probes need them.

use std::{fs, sync::mpsc};

use board_core::{Checkers, Exact, Oracle};
use board_endgame::{DatabaseError, Databases, OnDemand};

use crate::folders::{DISTANCES, VERDICTS, builder, built, first_version};

/// Probes each position of the slices `DISTANCES` and `VERDICTS`.
fn probe_all(databases: &Databases) -> Vec<Result<Option<Exact>, DatabaseError>> {
    let squares = || (1..=32).flat_map(|a| (1..=32).map(move |b| (a, b)));
    let duels = squares().map(|(a, b)| format!("B:WK{a}:BK{b}"));
    let threes = squares().flat_map(|(a, b)| {
        [1, 10, 19, 28]
            .into_iter()
            .flat_map(move |man| ["B", "W"].map(|side| format!("{side}:W{a}:B{man},K{b}")))
    });
    let positions = duels.chain(threes).filter_map(|fen| fen.parse::<Checkers>().ok());
    positions.map(|position| databases.try_probe(&position)).collect()
}

#[test]
fn a_file_that_changes_while_it_is_open_gives_its_old_values_or_its_name() {
    for folder in [built(builder()), first_version()] {
        let open = || OnDemand::default().with_cache_mib(0).open(folder.path()).unwrap();
        let in_memory = Databases::open(folder.path()).unwrap();
        let expected: Vec<_> = probe_all(&in_memory).into_iter().map(Result::unwrap).collect();
        for name in [DISTANCES, VERDICTS] {
            let path = folder.path().join(name);
            let sound = fs::read(&path).unwrap();
            let flipped = |step: usize| -> Vec<u8> {
                sound
                    .iter()
                    .enumerate()
                    .map(|(at, byte)| byte ^ u8::from(at % step == step - 1))
                    .collect()
            };
            let other = fs::read(folder.path().join("1m1k-0m1k.wld")).unwrap();
            for changed in [flipped(1), flipped(7), flipped(101), other, sound[..60].to_vec()] {
                let (used, unused) = (open(), open());
                probe_all(&used);
                fs::write(&path, changed).unwrap();
                let mut faults = 0;
                for results in [probe_all(&used), probe_all(&unused)] {
                    for (result, expected) in results.into_iter().zip(&expected) {
                        match result {
                            Ok(exact) => assert_eq!(exact, *expected),
                            Err(DatabaseError::Refused { path: at, .. }) if at == path => {
                                faults += 1
                            }
                            Err(other) => panic!("{other}"),
                        }
                    }
                }
                assert!(faults > 0, "{name}");
                assert!(probe_all(&in_memory).into_iter().map(Result::unwrap).eq(expected.clone()));
                fs::write(&path, &sound).unwrap();
            }
        }
    }
}

#[test]
fn a_search_is_told_of_a_damaged_file_once_and_goes_without_it() {
    let (folder, (sender, faults)) = (built(builder()), mpsc::channel());
    let reader = OnDemand::default().on_fault(move |fault| sender.send(fault).unwrap());
    let databases = reader.open(folder.path()).unwrap();
    let [duel, other]: [Checkers; 2] = ["B:WK32:BK1", "B:W32:B1"].map(|fen| fen.parse().unwrap());
    fs::write(folder.path().join(DISTANCES), "").unwrap();
    assert_eq!([databases.probe(&duel), databases.probe(&duel)], [None; 2]);
    assert_eq!(faults.try_iter().filter(|it| it.to_string().contains(DISTANCES)).count(), 1);

    assert_eq!(databases.probe_cached(&other), None);
    let exact = databases.probe(&other);
    assert!(exact.is_some() && databases.probe_cached(&other) == exact);
}
