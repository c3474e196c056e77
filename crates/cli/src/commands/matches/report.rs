//! What `board match` shows and writes.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use board_arena::{Ending, FaultKind, MatchGame, PlayedGame, Slot, Sprt, Standing};
use board_core::Side;
use indicatif::{ProgressBar, ProgressFinish};
use serde_json::{Value, json};

use crate::{
    files::{Destination, Report},
    output,
    text::printable,
};

pub struct Reporter {
    names: [String; 2],
    sprt: Option<Sprt>,
    destination: Option<Destination>,
    out: Report,
    is_json: bool,
    bar: ProgressBar,
    /// How many games ended for each reason.
    reasons: BTreeMap<String, usize>,
}

impl Reporter {
    pub fn new(
        names: [String; 2],
        sprt: Option<Sprt>,
        destination: Option<Destination>,
        is_json: bool,
    ) -> Reporter {
        let out = Report::beside(destination.as_ref());
        let bar = output::progress_bar(1).with_finish(ProgressFinish::AndClear);
        bar.set_message("Playing the first game");
        Reporter { names, sprt, destination, out, is_json, bar, reasons: BTreeMap::new() }
    }

    pub fn game<P: MatchGame>(
        &mut self,
        game: &PlayedGame<P>,
        standing: &Standing,
    ) -> anyhow::Result<()> {
        *self.reasons.entry(reason(game)).or_default() += 1;
        self.bar.set_length(standing.planned_games() as u64);
        self.bar.set_message(standing.to_string());
        self.bar.inc(1);
        self.bar.clone().suspend(|| {
            if let Some(mut destination) = self.destination.take() {
                destination.write(&game.record())?;
                self.destination = Some(destination.checkpoint()?);
            }
            if self.is_json {
                self.out.line(output::json_text(&game_object(game)))?;
                self.out.flush()?;
            } else if let Some(account) = forfeit_account(game) {
                let _ = writeln!(io::stderr(), "{account}");
            }
            Ok(())
        })
    }

    pub fn finish(mut self, standing: &Standing, is_interrupted: bool) -> anyhow::Result<()> {
        self.bar.finish_and_clear();
        let lines = match self.is_json {
            true => vec![output::json_text(&self.match_object(standing, is_interrupted))],
            false => self.summary(standing, is_interrupted),
        };
        lines.iter().try_for_each(|line| self.out.line(line))?;
        Ok(self.out.flush()?)
    }

    fn summary(&self, standing: &Standing, is_interrupted: bool) -> Vec<String> {
        let mut lines = vec![standing.to_string()];
        if let Some(((median, most), white)) =
            standing.median_and_most_plies().zip(standing.white_score())
        {
            lines.extend(Slot::BOTH.map(|slot| self.player_line(standing, slot)));
            let reasons = self.reasons.iter().map(|(reason, count)| format!("{count} {reason}"));
            lines.push(format!(
                "White scored {:.1}%; median {median} plies, longest {most}; {}",
                100.0 * white,
                reasons.collect::<Vec<_>>().join(", ")
            ));
        }
        lines.extend(self.sprt.map(|sprt| {
            let (low, high) = sprt.low_and_high();
            let (verdict, ratio) = (sprt.verdict(standing.pairs()), sprt.ratio(standing.pairs()));
            format!(
                "SPRT {low} against {high} Elo: {verdict}, LLR {ratio:.2} (±{:.2})",
                Sprt::BOUND
            )
        }));
        lines.extend(is_interrupted.then(|| "The match was interrupted.".into()));
        lines
    }

    fn player_line(&self, standing: &Standing, slot: Slot) -> String {
        let effort = standing.effort(slot);
        let mut line = format!(
            "{slot}, {}: {:.1} ms a move, longest {:.1} ms",
            printable(&self.names[slot as usize]),
            1e3 * effort.mean_time().as_secs_f64(),
            1e3 * effort.longest_time().as_secs_f64(),
        );
        line.extend(effort.nodes_per_second().map(|it| format!(", {:.2} M nodes/s", it / 1e6)));
        for &kind in FaultKind::ALL {
            if let count @ 1.. = standing.faults(slot, kind) {
                line += &format!("; {count} lost by {}", kind.name());
            }
        }
        line
    }

    fn match_object(&self, standing: &Standing, is_interrupted: bool) -> Value {
        let (pairs, elo) = (standing.pairs(), standing.pairs().elo());
        let [first, second] = Slot::BOTH.map(|slot| {
            let effort = standing.effort(slot);
            let faults = FaultKind::ALL.iter().map(|&it| (it.name(), standing.faults(slot, it)));
            json!({
                "name": self.names[slot as usize],
                "moves": effort.moves(),
                "mean_seconds": effort.mean_time().as_secs_f64(),
                "longest_seconds": effort.longest_time().as_secs_f64(),
                "nodes_per_second": effort.nodes_per_second(),
                "forfeits": Value::from_iter(faults),
            })
        });
        let sprt = self.sprt.map(
            |sprt| json!({ "verdict": sprt.verdict(pairs).to_string(), "llr": sprt.ratio(pairs) }),
        );
        json!({
            "games": standing.games(),
            "wins": standing.wins(),
            "draws": standing.draws(),
            "losses": standing.losses(),
            "elo": elo.map(|it| it.estimate),
            "elo_low": elo.map(|it| it.low),
            "elo_high": elo.map(|it| it.high),
            "pairs": pairs.by_half_points(),
            "unfinished": standing.unfinished(),
            "sprt": sprt,
            "interrupted": is_interrupted,
            "first": first,
            "second": second,
        })
    }
}

fn reason<P: MatchGame>(game: &PlayedGame<P>) -> String {
    match game.ending() {
        Ending::Played(outcome) => json!(outcome.reason()).as_str().unwrap_or_default().into(),
        Ending::Forfeit(_, fault) => fault.kind().name().into(),
        _ => "unfinished".into(),
    }
}

fn forfeit_account<P: MatchGame>(game: &PlayedGame<P>) -> Option<String> {
    let Ending::Forfeit(loser, fault) = game.ending() else { return None };
    let (number, name, position) = (game.number(), game.name_of(*loser), game.game().position());
    let headline = printable(&format!("Game {number}: {name}, as {loser}, {fault} in {position}"));
    let lines = fault.last_lines().iter().map(|line| format!("\n    {}", printable(line)));
    Some(headline + &lines.collect::<String>())
}

fn game_object<P: MatchGame>(played: &PlayedGame<P>) -> Value {
    let (game, moves) = (played.game(), played.moves());
    let forfeit = match played.ending() {
        Ending::Forfeit(loser, fault) => json!({
            "player": played.slot_of(*loser).to_string(),
            "cause": fault.to_string(),
            "last_lines": fault.last_lines(),
        }),
        _ => Value::Null,
    };
    json!({
        "game": played.number(),
        "white": played.name_of(Side::White),
        "black": played.name_of(Side::Black),
        "first_side": played.first_side(),
        "result": played.verdict().to_string(),
        "winner": played.outcome().winner(),
        "reason": reason(played),
        "forfeit": forfeit,
        "fen": game.start().to_string(),
        "moves": Value::from_iter(game.moves().iter().map(ToString::to_string)),
        "opening_plies": game.moves().len() - moves.len(),
        "scores": Value::from_iter(moves.iter().map(|it| it.score().map(|it| it.hundredths()))),
        "seconds": Value::from_iter(moves.iter().map(|it| it.time().as_secs_f64())),
    })
}
