//! Carrying out a schedule.

use board_host::Stop;

use super::{
    distances,
    king_moves::KingMoves,
    monitor::{BuildProgress, Monitor},
    schedule::{Action, Held, Schedule, Step},
    verdicts,
};
use crate::checkers::{error::DatabaseError, folder::Sharing, format::Unfinished, value::Detail};

pub fn run(
    schedule: &Schedule,
    sharing: Sharing,
    stop: &Stop,
    mut progress: impl FnMut(BuildProgress),
) -> Result<(), DatabaseError> {
    let total: u64 = schedule.steps.iter().map(Step::work).sum();
    let mut before = 0;
    let moves = KingMoves::default();
    let mut distances = distances::Tables::new();
    let mut verdicts = verdicts::Tables::new();
    for step @ Step { file, .. } in &schedule.steps {
        let name = file.slice.to_string();
        let mut report = |share: f64| {
            let done = (before as f64 + share * step.work() as f64) / total as f64;
            progress(BuildProgress::Working { slice: &name, done });
        };
        let monitor = &mut Monitor { stop, report: &mut report };
        monitor.report(0.0);
        monitor.check()?;
        let begin = || match sharing {
            Sharing::Alone => Unfinished::alone(file),
            Sharing::AmongJobs => Unfinished::among_jobs(file),
            Sharing::Unlocked => Unfinished::unlocked(file),
        };
        match (&step.action, file.detail) {
            (Action::Load(Held::Distances(_)), _) => distances::load(file, &mut distances),
            (&Action::Load(Held::Verdicts(material)), _) => {
                verdicts::load(file, material, &mut verdicts, &moves, monitor)
            }
            (Action::Solve(_), Detail::Distances) => {
                distances::build(begin()?, &mut distances, &moves, monitor)
            }
            (Action::Solve(crowned), Detail::Verdicts) => {
                verdicts::build(begin()?, crowned, &mut verdicts, &moves, monitor)
            }
        }?;
        for &table in &step.frees {
            match table {
                Held::Distances(slice) => distances.remove(slice),
                Held::Verdicts(material) => verdicts.remove(material),
            }
        }
        before += step.work();
    }
    Ok(())
}
