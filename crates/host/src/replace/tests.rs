use std::io::read_to_string;

use super::*;

fn drafted(path: &Path, text: &str) -> Replacement {
    let mut replacement = Replacement::new(path).unwrap();
    replacement.write_all(text.as_bytes()).unwrap();
    replacement
}

fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn nothing_changes_before_the_commit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.txt");
    fs::write(&path, "old").unwrap();
    let unfinished = drafted(&path, "never");
    // Windows shows the draft, and deletes it when the process ends.
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1 + usize::from(cfg!(windows)));
    drop(unfinished);
    assert_eq!(text(&path), "old");
    drafted(&path, "new").commit().unwrap();
    assert_eq!((text(&path).as_str(), fs::read_dir(&folder).unwrap().count()), ("new", 1));
    assert!(Replacement::new(&folder).is_err());
}

#[test]
fn a_file_of_another_kind_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.txt");
    let open = || Replacement::of_kind(&path, "a list", |old| Ok(read_to_string(old)? == "list"));
    assert!(open().is_ok());
    for (old, is_refused) in [("", false), ("list", false), ("poem", true)] {
        fs::write(&path, old).unwrap();
        assert_eq!(open().is_err_and(|error| OtherKind::is_cause_of(&error)), is_refused, "{old}");
    }
}

#[test]
fn each_old_file_is_kept_under_a_name_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let [path, first, second] =
        ["a.txt", "a.old.txt", "a.old-2.txt"].map(|name| folder.path().join(name));
    let save = |new| {
        let is_no_extension =
            |old: &File, new: &File| Ok(!read_to_string(new)?.starts_with(&read_to_string(old)?));
        drafted(&path, new).commit_keeping_old(is_no_extension).unwrap()
    };
    assert_eq!([save("1"), save("12")], [None, None]);
    assert_eq!([save("34"), save("5")], [Some(first.clone()), Some(second.clone())]);
    assert_eq!(drafted(&path, "5").commit_keeping_old(|_, _| Ok(true)).unwrap(), None);
    assert_eq!([text(&first), text(&second), text(&path)], ["12", "34", "5"]);
}

#[test]
fn a_copy_stands_in_where_a_draft_cannot_be_linked() {
    let folder = tempfile::tempdir().unwrap();
    let replacement = drafted(&folder.path().join("a.txt"), "new");
    assert_eq!(text(&copy_beside(&replacement.draft, &replacement.target).unwrap()), "new");
}

#[cfg(unix)]
#[test]
fn links_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [file, link, plain] = ["file", "link", "plain"].map(|name| folder.path().join(name));
    let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
    symlink("file", &link).unwrap();
    drafted(&link, "first").commit().unwrap();
    fs::write(&plain, "").unwrap();
    assert_eq!(mode(&file), mode(&plain));

    fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    let kept = drafted(&link, "second").commit_keeping_old(|_, _| Ok(true)).unwrap().unwrap();
    assert_eq!((link.is_symlink(), text(&file).as_str()), (true, "second"));
    assert_eq!([mode(&file), mode(&kept)], [0o640; 2]);

    fs::set_permissions(&file, PermissionsExt::from_mode(0o440)).unwrap();
    assert!(Replacement::new(&link).is_err());
    assert!(Replacement::new("/dev/null").is_err());
    assert!(open_stream("/dev/null").unwrap().is_some() && open_stream(&plain).unwrap().is_none());
}
