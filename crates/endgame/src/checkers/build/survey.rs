//! The files that a build is to end with, and which of them its folder has already.

use std::path::Path;

use crate::checkers::{
    error::{DatabaseError, Flaw},
    format::SliceFile,
    material::Slice,
    value::Detail,
};

#[derive(Debug)]
pub struct Target {
    pub file: SliceFile,
    /// Whether the file is there and sound, so that it is read and not solved.
    pub is_finished: bool,
}

#[derive(Debug, Default)]
pub struct Survey {
    /// Each after those that it leads to.
    pub targets: Vec<Target>,
    /// The truncated and damaged files that the build replaces.
    pub spoilt: Vec<DatabaseError>,
}

impl Survey {
    /// Checks the file that `dir` has for each of `slices` for which `is_own` holds, and takes the
    /// others as finished. Slices of up to `distances` pieces are to have distances.
    pub fn new(
        dir: &Path,
        slices: &[Slice],
        distances: usize,
        is_own: impl Fn(Slice) -> bool,
    ) -> Result<Survey, DatabaseError> {
        let mut survey = Survey::default();
        for &slice in slices {
            let found = SliceFile::find(dir, slice);
            // Readers take a file of distances first, so a spoilt one is replaced in kind.
            let has_distances = found.as_ref().is_some_and(|file| file.detail == Detail::Distances);
            let wants_distances = slice.pieces() <= distances || has_distances;
            let detail = if wants_distances { Detail::Distances } else { Detail::Verdicts };
            let is_finished = match found.filter(|file| file.detail == detail) {
                _ if !is_own(slice) => true,
                Some(file) => survey.is_sound(&file)?,
                None => false,
            };
            survey.targets.push(Target { file: SliceFile::new(dir, slice, detail), is_finished });
        }

        // Distances follow only from distances.
        let mut needed_exactly = Vec::new();
        for target in survey.targets.iter_mut().rev() {
            let slice = target.file.slice;
            if needed_exactly.contains(&slice) && target.file.detail == Detail::Verdicts {
                *target = Target {
                    file: SliceFile::new(dir, slice, Detail::Distances),
                    is_finished: !is_own(slice),
                };
            }
            if !target.is_finished && target.file.detail == Detail::Distances {
                needed_exactly.extend(slice.successors());
            }
        }
        Ok(survey)
    }

    /// A file that may be someone else's, or a later version's, is never overwritten.
    fn is_sound(&mut self, file: &SliceFile) -> Result<bool, DatabaseError> {
        match file.open().and_then(|open| open.check()) {
            Ok(()) => Ok(true),
            Err(error @ DatabaseError::Refused { flaw: Flaw::Truncated | Flaw::Damaged, .. }) => {
                self.spoilt.push(error);
                Ok(false)
            }
            Err(error) => Err(error),
        }
    }

    pub fn unfinished(&self) -> impl Iterator<Item = &SliceFile> {
        self.targets.iter().filter(|target| !target.is_finished).map(|target| &target.file)
    }

    pub fn file(&self, slice: Slice) -> &SliceFile {
        let target = self.targets.iter().find(|target| target.file.slice == slice);
        &target.expect("a build has every slice that one of its own leads to").file
    }
}
