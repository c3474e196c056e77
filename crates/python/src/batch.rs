//! `Batch`, on which `VectorEnv` stands, and the facts of observations and actions.

use std::num::{NonZeroU16, NonZeroU32};

use board_core::{
    Action, Checkers, GameKind, PerGame, Ugolki, excerpt, for_game, map_game, with_game,
};
use board_env::{
    Autoreset, Buffers, DirtyBlocks, Env, EnvError, Opponent, Plane, Settings, State, Stop,
    Symmetry,
};
use numpy::{
    PyArray, PyArray1, PyArrayMethods, PyReadonlyArray1,
    ndarray::{Array4, Dimension, Ix2, Ix4},
};
use pyo3::{
    IntoPyObjectExt,
    exceptions::{PyMemoryError, PyRuntimeError},
    intern,
    prelude::*,
    sync::PyOnceLock,
    types::PyDict,
};
use search::Level;

use crate::{
    arguments::{self, Int, count, new_game, parsed, positive},
    errors::{IllegalActionError, WithAttribute, value_error},
    game::{action_mask, game_of},
    interrupt::interruptible,
    kind::Kind,
    lease::Pool,
    moves::no_symmetry,
    position::{Position, out_of_range},
    threaded::Threaded,
    values::{Value, value},
};

/// The keyword arguments of `VectorEnv`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Options<'py> {
    starts: Vec<Bound<'py, PyAny>>,
    seed: Int,
    threads: Int,
    opponent: Option<String>,
    opponent_nodes: Int,
    side: Option<String>,
    max_plies: Option<Int>,
    shaping: f32,
    near_goal: Option<Int>,
    random_plies: Int,
    next_step: bool,
    writable_masks: bool,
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

fn settings<P: Kind>(options: &Options<'_>) -> PyResult<Settings<P>> {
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
        .with_autoreset(if options.next_step { Autoreset::NextStep } else { Autoreset::SameStep });
    Ok(match &options.opponent {
        Some(name) => settings.with_opponent(opponent(name, options.opponent_nodes)?),
        None => settings,
    })
}

fn env_error(error: EnvError) -> PyErr {
    let message = error.to_string();
    match error {
        EnvError::Illegal { game, cause, .. } => {
            IllegalActionError::new_err(message).with("code", cause.code()).with("env_index", game)
        }
        // A negative action was cast to a large one.
        EnvError::OutOfRange { game, action, last } => {
            out_of_range(action as isize as Int, last, Some(game))
        }
        EnvError::OutOfMemory(_) => PyMemoryError::new_err(message),
        EnvError::NotReset | EnvError::ThreadStart(_) => PyRuntimeError::new_err(message),
        _ => value_error(message),
    }
}

fn observation_dict<'py>(
    py: Python<'py>,
    planes: impl IntoPyObject<'py>,
    mask: Bound<'py, PyArray<i8, impl Dimension>>,
) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    dict.set_item(intern!(py, "observation"), planes)?;
    dict.set_item(intern!(py, "action_mask"), mask)?;
    Ok(dict)
}

static NUMPY_EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();

/// An environment, with the memory of its steps.
struct Games<P: Kind> {
    env: Env<P>,
    observations: Pool,
    masks: Pool,
    /// Whether a step may take long enough to need Ctrl-C.
    has_engine: bool,
    shows_final_states: bool,
    /// A mask that the caller cannot change is cleared only where it was written.
    has_writable_masks: bool,
    /// The read-only mask that all finished games share.
    empty_mask: Py<PyArray1<i8>>,
}

impl<P: Kind> Games<P> {
    fn new(py: Python<'_>, games: usize, options: &Options<'_>) -> PyResult<Games<P>> {
        let empty_mask = PyArray1::from_vec(py, vec![0; P::ACTIONS]);
        empty_mask.readwrite().make_nonwriteable();
        Ok(Games {
            env: settings(options)?.build(games).map_err(env_error)?,
            observations: Pool::new(games * P::PLANES.len() * size_of::<Plane>(), 0),
            masks: Pool::new(games * P::ACTIONS, games),
            has_engine: options.opponent.as_ref().is_some_and(|name| name != "random"),
            shows_final_states: !options.next_step,
            has_writable_masks: options.writable_masks,
            empty_mask: empty_mask.unbind(),
        })
    }

    /// Gymnasium's five values for a step or, with no actions, for a reset.
    fn advance<'py>(&mut self, py: Python<'py>, actions: Option<&[Action]>) -> Value<'py> {
        let games = self.env.games();
        let (mut observations, mut masks) = (self.observations.lease()?, self.masks.lease()?);
        let mut rewards = vec![0.0; games];
        let (mut terminated, mut truncated) = (vec![false; games], vec![false; games]);
        let (mask_bytes, dirty_blocks) = masks.parts();
        if self.has_writable_masks {
            dirty_blocks.fill(DirtyBlocks::UNKNOWN);
        }
        let buffers = Buffers {
            observations: observations.parts().0,
            masks: mask_bytes,
            dirty_blocks,
            rewards: &mut rewards,
            terminated: &mut terminated,
            truncated: &mut truncated,
        };
        let env = &mut self.env;
        let work = |stop: &Stop| match actions {
            Some(actions) => env.step_with(actions, buffers, stop),
            None => env.reset_with(buffers, stop),
        };
        let done = if self.has_engine {
            interruptible(py, work)?
        } else {
            py.detach(|| work(&Stop::new()))
        };
        done.map_err(env_error)?;

        let planes = observations.into_array::<u8, _>(py, Ix4(games, P::PLANES.len(), 8, 8))?;
        let masks = masks.into_array::<i8, _>(py, Ix2(games, P::ACTIONS))?;
        if !self.has_writable_masks {
            masks.readwrite().make_nonwriteable();
        }
        let observed = observation_dict(py, planes, masks)?;
        let info =
            self.info(py, terminated.iter().zip(&truncated).map(|(a, b)| a | b).collect())?;
        let [terminated, truncated] = [terminated, truncated].map(|it| PyArray1::from_vec(py, it));
        (observed, PyArray1::from_vec(py, rewards), terminated, truncated, info)
            .into_bound_py_any(py)
    }

    /// The last observation of each game that has ended, in Gymnasium's form.
    fn info<'py>(&self, py: Python<'py>, has_ended: Vec<bool>) -> PyResult<Bound<'py, PyDict>> {
        let info = PyDict::new(py);
        if !self.shows_final_states || !has_ended.contains(&true) {
            return Ok(info);
        }
        let finals =
            NUMPY_EMPTY.import(py, "numpy", "empty")?.call1((has_ended.len(), intern!(py, "O")))?;
        let ended = has_ended.iter().enumerate().filter(|&(_, &has_ended)| has_ended);
        let states: Vec<_> =
            ended.filter_map(|(game, _)| Some((game, self.env.final_state(game)?))).collect();
        // A view costs much less than an array.
        let mut planes = Array4::zeros([states.len(), P::PLANES.len(), 8, 8]);
        let each = planes
            .as_slice_mut()
            .unwrap_or_default()
            .as_chunks_mut()
            .0
            .chunks_exact_mut(P::PLANES.len());
        states.iter().zip(each).for_each(|((_, state), planes)| state.write_planes(planes));
        let views = PyArray::from_owned_array(py, planes).try_iter()?;
        for ((game, state), planes) in states.into_iter().zip(views) {
            let mask = match state.outcome() {
                Some(_) if !self.has_writable_masks => self.empty_mask.bind(py).clone(),
                _ => action_mask(py, state),
            };
            finals.set_item(game, observation_dict(py, planes?, mask)?)?;
        }
        info.set_item(intern!(py, "final_obs"), finals)?;
        info.set_item(intern!(py, "_final_obs"), PyArray1::from_vec(py, has_ended))?;
        Ok(info)
    }
}

/// Games that are stepped together. Use `VectorEnv`.
#[pyclass(module = "checkers_ugolki._native")]
pub struct Batch(Threaded<PerGame<Games<Checkers>, Games<Ugolki>>>);

#[pymethods]
impl Batch {
    #[new]
    fn new(py: Python<'_>, game: &str, games: Int, options: Options<'_>) -> PyResult<Batch> {
        let games = positive::<usize, usize>("num_envs", games)?;
        let games = for_game!(parsed::<GameKind>(game)?, P => P::per_game(Games::<P>::new(py, games, &options)?));
        Ok(Batch(Threaded::new(games, count("threads", options.threads)?)))
    }

    fn reset<'py>(&mut self, py: Python<'py>, seed: Option<Int>) -> Value<'py> {
        if let Some(seed) = seed {
            with_game!(self.0.get()?, it => it.env.reseed(count("seed", seed)?));
        }
        with_game!(self.0.get()?, it => it.advance(py, None))
    }

    fn step<'py>(&mut self, py: Python<'py>, actions: PyReadonlyArray1<'py, i64>) -> Value<'py> {
        let action =
            |&index: &i64| Action::new(isize::try_from(index).unwrap_or(isize::MAX) as usize);
        let actions: Vec<_> = actions.as_slice()?.iter().map(action).collect();
        with_game!(self.0.get()?, it => it.advance(py, Some(&actions)))
    }

    fn random_actions<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let actions = with_game!(self.0.get()?, it => it.env.random_actions());
        Ok(PyArray1::from_iter(py, actions.into_iter().map(|action| action.index() as i64)))
    }

    fn positions(&mut self) -> PyResult<Vec<Position>> {
        let games = &*self.0.get()?;
        let position =
            |index| Some(Position(map_game!(games, it => *State::position(it.env.state(index)?))));
        Ok((0..).map_while(position).collect())
    }
}

fn layout_of<'py, P: Kind>(py: Python<'py>, game: &board_core::Game<P>) -> Value<'py> {
    let bounds: Vec<u16> = P::plane_bounds(game).into_iter().map(u16::from).collect();
    value(py, "Layout", (P::PLANES, bounds, P::ACTIONS))
}

/// The planes of a game's observations, and the number of its actions.
#[pyfunction(signature = (game = "checkers", rules = ""))]
pub fn layout<'py>(py: Python<'py>, game: &str, rules: &str) -> Value<'py> {
    with_game!(&new_game(game, None, rules)?, it => layout_of(py, it))
}

fn permutation<P: Kind>(start: &P, symmetry: Symmetry) -> Option<Vec<i64>> {
    let image = |action| symmetry.of_action::<P>(action).unwrap_or(action).index() as i64;
    start.has_symmetry(symmetry).then(|| (0..P::ACTIONS).map(Action::new).map(image).collect())
}

/// The image of each action under the symmetry `mirror` or `turn`.
#[pyfunction(signature = (game, symmetry, rules = ""))]
pub fn action_permutation<'py>(
    py: Python<'py>,
    game: &str,
    symmetry: &str,
    rules: &str,
) -> PyResult<Bound<'py, PyArray1<i64>>> {
    let symmetry = match symmetry {
        "mirror" => Symmetry::Mirror,
        "turn" => Symmetry::Turn,
        other => {
            return Err(value_error(format!(
                "a symmetry is mirror or turn, not \"{}\"",
                excerpt(other)
            )));
        }
    };
    let images = with_game!(new_game(game, None, rules)?, it => permutation(it.start(), symmetry));
    Ok(PyArray1::from_vec(py, images.ok_or_else(|| no_symmetry(symmetry))?))
}
