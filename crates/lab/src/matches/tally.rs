//! The standing of a match.

use std::{collections::BTreeMap, fmt};

use board_core::Side;
use board_hub::HubGame;

use super::{
    player::Fault,
    referee::{Effort, Ending, Record},
    statistics::Pairs,
};

const SEATS: [&str; 2] = ["first", "second"];

#[derive(Debug, Default)]
pub struct Tally {
    pub pairs: Pairs,
    /// The first engine's losses, draws and wins.
    results: [u32; 3],
    white_half_points: usize,
    lengths: Vec<usize>,
    endings: BTreeMap<String, u32>,
    efforts: [Effort; 2],
    /// For each engine: crashes, illegal moves and losses on time.
    faults: [[u32; 3]; 2],
}

impl Tally {
    /// Counts an opening's games, in which the first engine was White and then Black.
    pub fn add<P: HubGame>(&mut self, records: &[Record<P>; 2]) {
        let mut pair = 0;
        for (first, record) in Side::BOTH.into_iter().zip(records) {
            let half_points =
                |side| record.ending.winner().map_or(1, |it| 2 * usize::from(it == side));
            pair += half_points(first);
            self.results[half_points(first)] += 1;
            self.white_half_points += half_points(Side::White);
            self.lengths.push(record.game.moves().len());
            for (effort, side) in self.efforts.iter_mut().zip([first, !first]) {
                effort.add(record.efforts[side as usize]);
            }
            let ending = match &record.ending {
                Ending::Played(outcome) => format!("{:?}", outcome.reason()),
                Ending::Unfinished => "Unfinished".into(),
                Ending::Forfeit(loser, fault) => {
                    let kind = match fault {
                        Fault::Crash => 0,
                        Fault::IllegalMove(_) => 1,
                        Fault::LostOnTime => 2,
                    };
                    self.faults[usize::from(*loser != first)][kind] += 1;
                    "Forfeit".into()
                }
            };
            *self.endings.entry(ending).or_default() += 1;
        }
        self.pairs.0[pair] += 1;
    }

    /// The first engine's result, on one line.
    pub fn standing(&self) -> String {
        let [losses, draws, wins] = self.results;
        format!("{} games: +{wins} ={draws} -{losses}, {}", self.lengths.len(), self.pairs)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.standing())?;
        for ((seat, effort), faults) in SEATS.iter().zip(self.efforts).zip(self.faults) {
            let ([crashes, illegal, late], seconds) = (faults, effort.time.as_secs_f64());
            writeln!(
                f,
                "{seat}: {:.1} ms a move, longest {:.1} ms, {:.2} M nodes/s; \
                 {crashes} crashes, {illegal} illegal moves, {late} losses on time",
                1e3 * seconds / f64::from(effort.moves.max(1)),
                1e3 * effort.longest.as_secs_f64(),
                effort.nodes as f64 / seconds.max(1e-9) / 1e6,
            )?;
        }
        let mut lengths = self.lengths.clone();
        lengths.sort_unstable();
        let (median, longest) = (lengths.get(lengths.len() / 2), lengths.last());
        let endings = self.endings.iter().map(|(ending, count)| format!("{count} {ending}"));
        write!(
            f,
            "White scored {:.1}%; median {} plies, longest {}; {}",
            50.0 * self.white_half_points as f64 / lengths.len().max(1) as f64,
            median.unwrap_or(&0),
            longest.unwrap_or(&0),
            endings.collect::<Vec<_>>().join(", "),
        )
    }
}
