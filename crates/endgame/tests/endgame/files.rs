//! Builds that are interrupted or run at once, and files that cannot be trusted.

use std::{
    fs::{self, File},
    path::Path,
    sync::mpsc,
    thread,
};

use board_endgame::{BuildProgress, Builder, DatabaseError, Databases, Flaw, Stop};
use tempfile::TempDir;

use crate::folders::{DISTANCES, VERDICTS, build, builder, built, contents, first_version};

/// Puts `bytes` in the file `name`, and gives the flaw for which it is refused.
fn flaw(folder: &TempDir, name: &str, bytes: &[u8]) -> Flaw {
    fs::write(folder.path().join(name), bytes).unwrap();
    match Databases::open(folder.path()) {
        Err(DatabaseError::Refused { path, flaw }) if path.ends_with(name) => flaw,
        other => panic!("{name} gave {other:?}"),
    }
}

#[test]
fn any_changed_byte_or_length_is_refused_by_name() {
    for (folder, name) in [DISTANCES, VERDICTS]
        .into_iter()
        .flat_map(|name| [(built(builder()), name), (first_version(), name)])
    {
        let sound = fs::read(folder.path().join(name)).unwrap();
        for at in (0..60).chain((60..sound.len()).rev().step_by(97)) {
            let mut changed = sound.clone();
            changed[at] ^= 1 << (at % 8);
            let found = flaw(&folder, name, &changed);
            assert!(at < 40 || found == Flaw::Damaged, "{found:?} at {at}");
            assert_eq!(flaw(&folder, name, &sound[..at]), Flaw::Truncated);
        }
        assert_eq!(flaw(&folder, name, &[&sound[..], b"\n"].concat()), Flaw::Damaged);
        fs::write(folder.path().join(name), sound).unwrap();
    }
}

#[test]
fn foreign_and_newer_files_are_refused_and_never_overwritten() {
    let folder = built(builder());
    let path = folder.path().join(VERDICTS);
    let mut newer = fs::read(&path).unwrap();
    newer[8] = 3;
    let another = fs::read(folder.path().join("0m2k-1m0k.wld")).unwrap();
    let cases =
        [(newer, Flaw::Newer(3)), (another, Flaw::Misnamed), (b"notes".into(), Flaw::Foreign)];
    for (bytes, expected) in cases {
        assert_eq!(flaw(&folder, VERDICTS, &bytes), expected);
        assert!(builder().plan(folder.path()).unwrap_err().to_string().contains(VERDICTS));
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}

#[test]
fn the_verifier_finds_a_wrong_value_under_a_right_checksum() {
    for (name, pieces) in [(VERDICTS, 3), (DISTANCES, 2)] {
        let folder = first_version();
        let path = folder.path().join(name);
        let mut bytes = fs::read(&path).unwrap();
        for byte in bytes.iter_mut().rev().take(8) {
            // Among verdicts, this changes a run's verdict and keeps its length.
            *byte = *byte / 3 * 3 + (*byte + 1) % 3;
        }
        let checksum = crc32fast::hash(&bytes[16..]);
        bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
        fs::write(path, bytes).unwrap();
        let databases = Databases::open(folder.path()).unwrap();
        for verified in
            [databases.verify(pieces, |_| {}), databases.verify_sample(pieces, u64::MAX, 3, |_| {})]
        {
            assert!(
                matches!(verified, Err(DatabaseError::Inconsistent(_))),
                "{name}: {verified:?}"
            );
        }
    }
}

#[test]
fn a_build_goes_on_from_files_of_version_1_and_leaves_them_as_they_are() {
    let four = Builder::new(4).with_distances(2);
    let (folder, direct) = (first_version(), contents(&built(four)));
    let before = contents(&folder);
    build(four, folder.path());
    for (name, bytes) in contents(&folder) {
        assert!(&bytes == before.get(&name).unwrap_or(&direct[&name]), "{name:?}");
    }
    assert_eq!(contents(&folder).len(), direct.len());
}

#[test]
fn jobs_give_the_same_files_from_just_their_inputs() {
    let four = Builder::new(4).with_distances(3).with_per_side(2).with_threads(1);
    let whole = built(four);
    let jobs = four.jobs(whole.path()).unwrap();
    assert_eq!(jobs.len() + 1, contents(&whole).len());
    for job in jobs {
        let folder = tempfile::tempdir().unwrap();
        let moved = |path: &Path| folder.path().join(path.file_name().unwrap());
        for input in job.inputs() {
            let error = four.plan_job(folder.path(), job.name()).unwrap_err();
            assert!(matches!(error, DatabaseError::Io { .. }), "{error}");
            fs::copy(input, moved(input)).unwrap();
        }
        let plan = four.plan_job(folder.path(), job.name()).unwrap();
        assert_eq!((plan.slices_to_build(), plan.memory()), (1, job.memory()));
        plan.run(|_| {}).unwrap();
        assert!(fs::read(moved(job.output())).unwrap() == fs::read(job.output()).unwrap());
        assert_eq!(contents(&folder).len(), job.inputs().len() + 2);
    }
    let error = four.plan_job(whole.path(), "0m3k-0m1k").unwrap_err();
    assert!(matches!(error, DatabaseError::UnknownJob(_)));
}

#[test]
fn a_stopped_build_keeps_its_finished_slices_and_goes_on() {
    let (folder, stop) = (tempfile::tempdir().unwrap(), Stop::new());
    let plan = builder().plan(folder.path()).unwrap().with_stop(stop.clone());
    let stopped = plan.run(|progress| {
        if let BuildProgress::Working { slice: "2m0k-1m0k", done } = progress
            && done > 0.9
        {
            stop.stop();
        }
    });
    assert!(matches!(stopped, Err(DatabaseError::Stopped)), "{stopped:?}");
    assert_eq!(contents(&folder).len(), 8 + 1);
    build(builder(), folder.path());
    assert!(contents(&folder) == contents(&built(builder())));
}

#[test]
fn a_build_replaces_just_the_missing_or_damaged_slice() {
    let folder = built(builder());
    let whole = contents(&folder);
    for (name, bytes) in whole.iter().filter(|&(name, _)| name != "build.lock") {
        let path = folder.path().join(name);
        fs::write(&path, &bytes[..bytes.len() / 2]).unwrap();
        assert_eq!(builder().plan(folder.path()).unwrap().repairs().len(), 1);
        build(builder(), folder.path());

        fs::rename(&path, folder.path().join("unfinished.tmp")).unwrap();
        assert!(Databases::open(folder.path()).unwrap().pieces() < 3);
        let plan = builder().plan(folder.path()).unwrap();
        assert_eq!((plan.slices_to_build(), plan.slices_kept()), (1, 8));
        plan.run(|_| {}).unwrap();
        assert!(contents(&folder) == whole, "{name:?} came back different");
    }
}

#[test]
fn a_build_goes_on_from_verdicts_that_it_reads_back() {
    let four = Builder::new(4).with_distances(0);
    let folder = built(four);
    let whole = contents(&folder);
    for name in ["2m0k-2m0k.wld", "2m1k-1m0k.wld"] {
        fs::remove_file(folder.path().join(name)).unwrap();
    }
    build(four.with_threads(3), folder.path());
    assert!(contents(&folder) == whole);
}

#[test]
fn distances_can_be_added_later() {
    let (folder, direct) = (built(builder()), built(Builder::new(3)));
    build(Builder::new(3), folder.path());
    let files = contents(&folder);
    assert!(contents(&direct).iter().all(|(name, bytes)| &files[name] == bytes));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_loses_no_finished_slice() {
    let folder = built(Builder::new(2));
    let before = contents(&folder);
    std::os::unix::fs::symlink("/dev/full", folder.path().join("unfinished.tmp")).unwrap();
    match builder().plan(folder.path()).unwrap().run(|_| {}) {
        Err(DatabaseError::Io { source, .. }) => {
            assert_eq!(source.kind(), std::io::ErrorKind::StorageFull);
        }
        other => panic!("{other:?}"),
    }
    assert!(contents(&folder) == before);
    build(builder(), folder.path());
    assert!(contents(&folder) == contents(&built(builder())));
}

#[test]
fn a_second_build_waits_and_then_finds_the_work_done() {
    let (folder, finished) = (tempfile::tempdir().unwrap(), contents(&built(builder())));
    let lock = File::create(folder.path().join("build.lock")).unwrap();
    lock.lock().unwrap();
    let plan = builder().plan(folder.path()).unwrap();
    let (sender, is_waiting) = mpsc::channel();
    let second = thread::spawn(move || {
        plan.run(|progress| sender.send(progress == BuildProgress::Waiting).unwrap())
    });
    assert!(is_waiting.recv().unwrap());
    for (name, bytes) in finished.iter().filter(|&(name, _)| name != "build.lock") {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    drop(lock);
    second.join().unwrap().unwrap();
    assert_eq!(is_waiting.iter().count(), 0, "it solved a slice again");
}

#[test]
fn absurd_builds_are_refused_before_anything_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = |builder: Builder| {
        builder.plan(folder.path()).and_then(|plan| plan.run(|_| {})).unwrap_err().to_string()
    };
    assert_eq!(refusal(Builder::new(1)), "databases are for 2 to 8 pieces, not 1");
    assert!(refusal(Builder::new(usize::MAX)).starts_with("databases are for 2 to 8"));
    assert!(refusal(Builder::new(7).with_distances(7)).starts_with("distances are for at most 6"));
    assert!(refusal(Builder::new(7).with_per_side(3)).ends_with("at most 3 a side"));
    assert!(refusal(Builder::new(3).with_threads(0)).starts_with("cannot start 0 threads"));
    assert!(refusal(Builder::new(8)).contains("GiB of memory, and can have"));
    assert!(refusal(Builder::new(5).with_memory_mib(1)).ends_with("have 1.0 MiB"));
    assert!(contents(&folder).is_empty());
}

#[test]
fn an_empty_folder_covers_nothing_and_a_missing_one_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(Databases::open(folder.path()).unwrap().pieces(), 0);
    let error = Databases::open(folder.path().join("absent")).unwrap_err();
    assert!(error.to_string().ends_with("absent"), "{error}");
}
