//! The settings of a `VectorEnv`.

use std::num::{NonZeroU16, NonZeroU32};

use board_core::excerpt;
use board_env::{Autoreset, Opponent, Settings};
use pyo3::prelude::*;
use search::Level;

use crate::{
    arguments::{self, Int, count, positive},
    errors::value_error,
    game::game_of,
    kind::Kind,
};

/// The keyword arguments of `VectorEnv`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options<'py> {
    starts: Vec<Bound<'py, PyAny>>,
    seed: Int,
    pub threads: Int,
    pub opponent: Option<String>,
    opponent_nodes: Int,
    side: Option<String>,
    max_plies: Option<Int>,
    shaping: f32,
    near_goal: Option<Int>,
    random_plies: Int,
    pub autoreset: String,
    forfeits: bool,
    pub masks: bool,
}

fn opponent<P: Kind>(name: &str, nodes: Int) -> PyResult<Opponent<P>> {
    if name == "random" {
        return Ok(Opponent::random());
    }
    let refusal = |levels| {
        value_error(format!(
            "an opponent is random or a level, not \"{}\": {levels}",
            excerpt(name)
        ))
    };
    let level = name.parse::<Level>().map_err(refusal)?;
    Ok(Opponent::engine(level, positive::<u64, u64>("opponent_nodes", nodes)?))
}

pub fn settings<P: Kind>(options: &Options<'_>) -> PyResult<Settings<P>> {
    let mut starts = options.starts.iter().map(game_of::<P>);
    let first =
        starts.next().ok_or_else(|| value_error("starts must have at least one game"))??;
    let max_plies = options.max_plies.map(|it| positive::<u32, NonZeroU32>("max_plies", it));
    let near_goal = options.near_goal.map(|it| positive::<u16, NonZeroU16>("near_goal", it));
    let settings = Settings::new(first)
        .with_more_starts(starts.collect::<PyResult<Vec<_>>>()?)
        .with_seed(count("seed", options.seed)?)
        .with_threads(count("threads", options.threads)?)
        .with_side(options.side.as_deref().map(arguments::side).transpose()?)
        .with_max_plies(max_plies.transpose()?)
        .with_shaping(options.shaping)
        .with_near_goal(near_goal.transpose()?)
        .with_random_plies(count("random_plies", options.random_plies)?)
        .with_forfeits(options.forfeits)
        .with_autoreset(match &*options.autoreset {
            "NextStep" => Autoreset::NextStep,
            "Disabled" => Autoreset::Disabled,
            _ => Autoreset::SameStep,
        });
    Ok(match &options.opponent {
        Some(name) => settings.with_opponent(opponent(name, options.opponent_nodes)?),
        None => settings,
    })
}
