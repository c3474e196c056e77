//! Answering from finished databases.

use std::{
    fmt,
    panic::AssertUnwindSafe,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use board_core::{Checkers, Exact, Oracle, Position, Verdict};
use board_host::cpu::with_bit_instructions;

use super::{
    MAX_PIECES,
    cache::{Cache, Page, PageKey, UNITS, Unit},
    cells::Cells,
    error::DatabaseError,
    format::{BLOCK, Block, Contents, OpenFile, Tile, VERDICTS},
    grid::Grid,
    material::{Material, Split},
    pieces::{self, Army},
    sets,
    value::{Detail, Value},
};

/// Checkers endgame databases, probed through [`Oracle`] from any number of threads, with no lock.
///
/// [`open`](Self::open) holds the files in memory, and [`OnDemand`](crate::OnDemand) reads them as
/// they are needed. Results ignore the draw rules (see [`Databases::is_proven`]), and
/// [`Databases::best_move`] does not.
pub struct Databases {
    files: Vec<CoveredFile>,
    /// By [`Material::id`], the number of its file and the side that is to move there.
    places: Vec<Option<(u8, u8)>>,
    cache: Cache,
    on_fault: Option<FaultHandler>,
    pieces: usize,
    most_pieces: usize,
}

/// A panic in it leaves the databases sound.
pub(super) type FaultHandler = AssertUnwindSafe<Arc<dyn Fn(DatabaseError) + Send + Sync>>;

struct CoveredFile {
    open: OpenFile,
    has_failed: AtomicBool,
}

/// What a probe does about a page that is not in the cache.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Miss {
    /// It reads the page, and fails with the file's fault.
    Read,
    /// It reads the page, unless the file has failed before. A fault goes to the handler.
    ReadOrReport,
    GiveUp,
}

/// Why a probe has no result: a fault, or `None` for a position that is not covered.
pub(super) type NoResult = Option<Box<DatabaseError>>;

impl Databases {
    pub(super) fn new(
        files: Vec<OpenFile>,
        cache: Cache,
        on_fault: Option<FaultHandler>,
    ) -> Databases {
        let mut places = vec![None; Material::IDS];
        for (open, number) in files.iter().zip(0..) {
            for (material, side) in open.file.slice.materials().zip(0..) {
                places[material.id()] = Some((number, side));
            }
        }
        let is_covered = |split: Split| files.iter().any(|open| open.file.slice.split() == split);
        let whole = (2..=MAX_PIECES).take_while(|&pieces| Split::all(pieces).all(is_covered));
        Databases {
            pieces: whole.last().unwrap_or(0),
            most_pieces: files.iter().map(|open| open.file.slice.pieces()).max().unwrap_or(0),
            files: files
                .into_iter()
                .map(|open| CoveredFile { open, has_failed: false.into() })
                .collect(),
            places,
            cache,
            on_fault,
        }
    }

    /// The most pieces with which every position is covered.
    pub fn pieces(&self) -> usize {
        self.pieces
    }

    /// The most pieces with which any position is covered. It is more than
    /// [`pieces`](Self::pieces) after a build with [a limit on each side](crate::Builder::with_per_side).
    pub fn most_pieces(&self) -> usize {
        self.most_pieces
    }

    /// The result of `position`, or `None` where it is not covered.
    ///
    /// # Errors
    /// A file that is read on demand, and is damaged or can no longer be read.
    pub fn try_probe(&self, position: &Checkers) -> Result<Option<Exact>, DatabaseError> {
        settle(self.covered(position, Miss::Read))
    }

    #[inline]
    pub(super) fn covered(&self, position: &Checkers, miss: Miss) -> Result<Exact, NoResult> {
        if position.occupied().len() > self.most_pieces {
            Err(None)
        } else {
            self.look_up(position, miss)
        }
    }

    /// The result of a position with few enough pieces.
    pub(super) fn look_up(&self, position: &Checkers, miss: Miss) -> Result<Exact, NoResult> {
        with_bit_instructions(
            #[inline(always)]
            || {
                let armies = Army::both(position);
                if armies[0].is_empty() || armies[1].is_empty() {
                    return self.by_successors(position, miss);
                }
                let material = Material { ours: armies[0].force(), theirs: armies[1].force() };
                let (number, side) = self.places[material.id()].ok_or(None)?;
                let detail = self.files[usize::from(number)].open.file.detail;
                if detail == Detail::Verdicts
                    && !position.capturers(position.side_to_move()).is_empty()
                {
                    return self.by_successors(position, miss);
                }
                self.stored(armies, material, (number.into(), side.into()), miss)
            },
        )
    }

    #[inline(always)]
    fn stored(
        &self,
        armies: [Army; 2],
        material: Material,
        (number, side): (usize, usize),
        miss: Miss,
    ) -> Result<Exact, NoResult> {
        let open = &self.files[number].open;
        match &open.contents {
            Contents::Slots(slots) => {
                let slot = pieces::stored_slot(armies);
                let key = PageKey::new(number, side, slot / BLOCK);
                let read = || slots.block(side, slot / BLOCK).map(|block| page_of_slots(&block));
                let unit =
                    self.unit((number, key), slot % BLOCK / size_of::<Unit>(), miss, read)?;
                let value = Value(unit[slot / 8 % 2].to_le_bytes()[slot % 8]);
                match open.file.detail {
                    Detail::Distances => value.exact().ok_or(None),
                    Detail::Verdicts => Ok(Exact::new(value.verdict(), None)),
                }
            }
            Contents::Tiles(tiles) => {
                let [ours, theirs] = armies;
                let (section, placement) = tiles.layers().locate(side, ours.men, theirs.men);
                let rank = |army: Army| sets::size_and_rank(army.kings).1;
                let address = Grid::new(material).address(placement, rank(ours), rank(theirs));
                let key = PageKey::new(number, section.number(), address.tile);
                let read = || tiles.tile(section, address.tile).map(|tile| page_of_tile(&tile));
                let [lost, not_won] = self.unit((number, key), address.line, miss, read)?;
                let digit = Cells { lost, not_won }.digit(address.column);
                Ok(Exact::new(VERDICTS[usize::from(digit)], None))
            }
        }
    }

    #[inline(always)]
    fn unit(
        &self,
        (file, key): (usize, PageKey),
        unit: usize,
        miss: Miss,
        read: impl FnOnce() -> Result<Page, DatabaseError>,
    ) -> Result<Unit, NoResult> {
        if let Some(unit) = self.cache.read(key, unit) {
            return Ok(unit);
        }
        let has_failed = &self.files[file].has_failed;
        if miss == Miss::GiveUp || miss == Miss::ReadOrReport && has_failed.load(Relaxed) {
            return Err(None);
        }
        match read() {
            Ok(page) => {
                self.cache.write(key, &page);
                Ok(page[unit])
            }
            Err(fault) if miss == Miss::Read => Err(Some(fault.into())),
            Err(fault) => {
                if !has_failed.swap(true, Relaxed)
                    && let Some(handler) = &self.on_fault
                {
                    (handler.0)(fault);
                }
                Err(None)
            }
        }
    }

    /// The result that follows from those of a position's successors.
    pub(super) fn by_successors(&self, position: &Checkers, miss: Miss) -> Result<Exact, NoResult> {
        let mut best = Exact::new(Verdict::Loss, Some(0));
        for &mv in position.legal_moves().iter() {
            let reply = self.look_up(&position.play_unchecked(mv), miss)?;
            let (verdict, plies) = (-reply.verdict(), reply.plies().map(|plies| plies + 1));
            if verdict > best.verdict() {
                best = Exact::new(verdict, plies);
            } else if verdict == best.verdict() {
                let better = if verdict == Verdict::Win { u16::min } else { u16::max };
                best = Exact::new(verdict, plies.zip(best.plies()).map(|(a, b)| better(a, b)));
            }
        }
        Ok(best)
    }

    /// The files for exactly so many `pieces`.
    pub(super) fn files(&self, pieces: usize) -> impl Iterator<Item = &OpenFile> {
        self.files
            .iter()
            .map(|file| &file.open)
            .filter(move |open| open.file.slice.pieces() == pieces)
    }
}

pub(super) fn settle<T>(result: Result<T, NoResult>) -> Result<Option<T>, DatabaseError> {
    result.map(Some).or_else(|fault| fault.map_or(Ok(None), |fault| Err(*fault)))
}

fn page_of_slots(block: &Block) -> Page {
    let mut page = [[0; 2]; UNITS];
    for (word, values) in page.as_flattened_mut().iter_mut().zip(block.as_chunks::<8>().0) {
        *word = u64::from_le_bytes(values.map(|value| value.0));
    }
    page
}

fn page_of_tile(tile: &Tile) -> Page {
    tile.map(|Cells { lost, not_won }| [lost, not_won])
}

impl Oracle<Checkers> for Databases {
    #[inline]
    fn probe(&self, position: &Checkers) -> Option<Exact> {
        self.covered(position, Miss::ReadOrReport).ok()
    }

    #[inline]
    fn probe_cached(&self, position: &Checkers) -> Option<Exact> {
        self.covered(position, Miss::GiveUp).ok()
    }
}

impl fmt::Debug for Databases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Databases").field("pieces", &self.pieces).finish_non_exhaustive()
    }
}
