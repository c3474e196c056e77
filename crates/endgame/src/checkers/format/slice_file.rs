//! The name and the label of a slice's file.

use std::path::{Path, PathBuf};

use super::header::{self, Label};
use crate::checkers::{material::Slice, value::Detail};

/// The file of one slice in one folder.
#[derive(Clone, Debug)]
pub struct SliceFile {
    pub slice: Slice,
    pub detail: Detail,
    pub path: PathBuf,
}

impl SliceFile {
    pub fn new(dir: &Path, slice: Slice, detail: Detail) -> SliceFile {
        let extension = match detail {
            Detail::Verdicts => "wld",
            Detail::Distances => "dtw",
        };
        SliceFile { slice, detail, path: dir.join(format!("{slice}.{extension}")) }
    }

    /// The most detailed file that `dir` has for `slice`.
    pub fn find(dir: &Path, slice: Slice) -> Option<SliceFile> {
        let files = [Detail::Distances, Detail::Verdicts].map(|kind| Self::new(dir, slice, kind));
        files.into_iter().find(|file| file.path.exists())
    }

    pub(super) fn label(&self) -> Label {
        header::label(self.slice, self.detail)
    }
}
