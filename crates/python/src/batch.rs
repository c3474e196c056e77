//! `Batch`, on which `VectorEnv` stands.

use board_core::{
    Action, Checkers, GameKind, PerGame, Reason, Ugolki, for_game, map_game, with_game,
};
use board_env::{Buffers, Env, GameSnapshot, Plane, Settings, Snapshot, State, Stop};
use numpy::{
    Element, PyArray1, PyArray2, PyReadonlyArray1, PyReadonlyArray2,
    ndarray::{Ix2, Ix4},
};
use pyo3::{IntoPyObjectExt, intern, prelude::*, sync::PyOnceLock, types::PyDict};

use crate::{
    arguments::{Int, count, parsed, positive},
    arrays,
    env_options::{Options, settings},
    errors::env_error,
    game::{Game, action_mask, game_of},
    interrupt::interruptible,
    kind::Kind,
    lease::Pool,
    position::Position,
    states::NativeStates,
    threaded::{Forkable, Threaded},
    values::Value,
};

fn observation_dict<'py>(
    py: Python<'py>,
    planes: impl IntoPyObject<'py>,
    mask: Option<impl IntoPyObject<'py>>,
) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    dict.set_item(intern!(py, "observation"), planes)?;
    if let Some(mask) = mask {
        dict.set_item(intern!(py, "action_mask"), mask)?;
    }
    Ok(dict)
}

static NUMPY_EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();

enum Request<'a> {
    Step(&'a [Action]),
    Reset(&'a [bool]),
}

/// A snapshot as a pickle has it: the seed, the random state, the spare start, and for each game
/// itself, its random state, its plies and whether it waits.
type Stored<G> = (u64, u64, Option<G>, Vec<(G, u64, u32, bool)>);

/// An environment, with the memory of its steps.
struct Games<P: Kind> {
    settings: Settings<P>,
    env: Env<P>,
    observations: Pool,
    masks: Option<Pool>,
    /// Whether a step may take long enough to need Ctrl-C.
    has_engine: bool,
    shows_final_states: bool,
}

impl<P: Kind> Games<P> {
    fn new(games: usize, options: &Options<'_>) -> PyResult<Games<P>> {
        let settings = settings(options)?;
        Ok(Games {
            env: settings.clone().build(games).map_err(env_error)?,
            settings,
            observations: Pool::new(games * P::PLANES.len() * size_of::<Plane>()),
            masks: options.masks.then(|| Pool::new(games * P::ACTIONS)),
            has_engine: options.opponent.as_ref().is_some_and(|name| name != "random"),
            shows_final_states: options.autoreset == "SameStep",
        })
    }

    /// Gymnasium's five values.
    fn advance<'py>(&mut self, py: Python<'py>, request: Request<'_>) -> Value<'py> {
        let games = self.env.games();
        let mut observations = self.observations.lease()?;
        let mut masks = self.masks.as_mut().map(Pool::lease).transpose()?;
        let mut rewards = vec![0.0; games];
        let (mut terminated, mut truncated) = (vec![false; games], vec![false; games]);
        let buffers = Buffers {
            observations: observations.bytes(),
            masks: masks.as_mut().map(|masks| masks.bytes()).unwrap_or_default(),
            rewards: &mut rewards,
            terminated: &mut terminated,
            truncated: &mut truncated,
        };
        let env = &mut self.env;
        let work = |stop: &Stop| match request {
            Request::Step(actions) => env.step_with(actions, buffers, stop),
            Request::Reset(which) => env.reset_only(which, buffers, stop),
        };
        let done = if self.has_engine {
            interruptible(py, work)?
        } else {
            py.detach(|| work(&Stop::new()))
        };
        done.map_err(env_error)?;

        let planes = observations.into_array::<u8, _>(py, Ix4(games, P::PLANES.len(), 8, 8))?;
        let masks = masks.map(|masks| masks.into_array::<i8, _>(py, Ix2(games, P::ACTIONS)));
        let observed = observation_dict(py, planes, masks.transpose()?)?;
        let info =
            self.info(py, terminated.iter().zip(&truncated).map(|(a, b)| a | b).collect())?;
        let [terminated, truncated] = [terminated, truncated].map(|it| PyArray1::from_vec(py, it));
        (observed, PyArray1::from_vec(py, rewards), terminated, truncated, info)
            .into_bound_py_any(py)
    }

    /// What Gymnasium says of the games that have ended.
    fn info<'py>(&self, py: Python<'py>, has_ended: Vec<bool>) -> PyResult<Bound<'py, PyDict>> {
        let ended = has_ended.iter().enumerate().filter(|&(_, &has_ended)| has_ended);
        let states: Vec<_> =
            ended.filter_map(|(game, _)| Some((game, self.env.final_state(game)?))).collect();
        let of_the_end = PyDict::new(py);
        let is_forfeit =
            |state: &State<P>| state.outcome().is_some_and(|it| it.reason() == Reason::Other);
        if states.iter().any(|(_, state)| is_forfeit(state)) {
            let mut forfeits = vec![false; has_ended.len()];
            states.iter().for_each(|&(game, state)| forfeits[game] = is_forfeit(state));
            of_the_end.set_item("illegal_action", PyArray1::from_slice(py, &forfeits))?;
            of_the_end.set_item("_illegal_action", PyArray1::from_vec(py, forfeits))?;
        }
        if !self.shows_final_states || states.is_empty() {
            return Ok(of_the_end);
        }

        let finals =
            NUMPY_EMPTY.import(py, "numpy", "empty")?.call1((has_ended.len(), intern!(py, "O")))?;
        // A view costs much less than an array.
        let views = arrays::observations(py, states.iter().map(|&(_, state)| state)).try_iter()?;
        for ((game, state), planes) in states.into_iter().zip(views) {
            let mask = self.masks.is_some().then(|| action_mask(py, state));
            finals.set_item(game, observation_dict(py, planes?, mask)?)?;
        }
        let info = PyDict::new(py);
        info.set_item(intern!(py, "final_obs"), finals)?;
        info.set_item(intern!(py, "_final_obs"), PyArray1::from_slice(py, &has_ended))?;
        info.set_item(intern!(py, "final_info"), of_the_end)?;
        info.set_item(intern!(py, "_final_info"), PyArray1::from_vec(py, has_ended))?;
        Ok(info)
    }

    fn choose<T: Element + Copy>(
        &mut self,
        logits: &PyReadonlyArray2<'_, T>,
        narrow: impl Fn(T) -> f32,
        temperature: f32,
    ) -> PyResult<Vec<Action>> {
        let logits = logits.as_array();
        let logit = |game, action: Action| {
            logits.get((game, action.index())).map_or(f32::NAN, |&it| narrow(it))
        };
        self.env.choose(logit, temperature).map_err(env_error)
    }

    fn store(&self) -> Stored<Game> {
        let Snapshot { seed, random_state, spare_start, games } = self.env.snapshot();
        let wrap = |game| Game(P::widen_game(game));
        let games =
            games.into_iter().map(|it| (wrap(it.game), it.random_state, it.plies, it.is_waiting));
        (seed, random_state, spare_start.map(wrap), games.collect())
    }

    fn restore(
        &mut self,
        (seed, random_state, spare, games): Stored<Bound<'_, PyAny>>,
    ) -> PyResult<()> {
        let games = games.into_iter().map(|(game, random_state, plies, is_waiting)| {
            Ok(GameSnapshot { game: game_of(&game)?, random_state, plies, is_waiting })
        });
        let (spare_start, games) =
            (spare.as_ref().map(game_of).transpose()?, games.collect::<PyResult<_>>()?);
        self.env.restore(&Snapshot { seed, random_state, spare_start, games }).map_err(env_error)
    }

    fn renewed(&self) -> PyResult<Games<P>> {
        let mut env = self.settings.clone().build(self.env.games()).map_err(env_error)?;
        env.restore(&self.env.snapshot()).map_err(env_error)?;
        let (observations, masks) =
            (self.observations.emptied(), self.masks.as_ref().map(Pool::emptied));
        Ok(Games { settings: self.settings.clone(), env, observations, masks, ..*self })
    }
}

type AnyGames = PerGame<Games<Checkers>, Games<Ugolki>>;

impl Forkable for AnyGames {
    fn renewed(&self) -> PyResult<Self> {
        Ok(map_game!(self, it => it.renewed()?))
    }
}

#[derive(FromPyObject)]
enum Logits<'py> {
    Single(PyReadonlyArray2<'py, f32>),
    Double(PyReadonlyArray2<'py, f64>),
}

/// Games that are stepped together. Use `VectorEnv`.
#[pyclass(module = "checkers_ugolki._native")]
pub struct Batch(Threaded<AnyGames>);

#[pymethods]
impl Batch {
    #[new]
    fn new(game: &str, games: Int, options: Options<'_>) -> PyResult<Batch> {
        let games = positive::<usize, usize>("num_envs", games)?;
        let games = for_game!(parsed::<GameKind>(game)?, P => P::per_game(Games::<P>::new(games, &options)?));
        Ok(Batch(Threaded::new(games, count("threads", options.threads)?)))
    }

    fn reset<'py>(&mut self, seed: Option<Int>, which: PyReadonlyArray1<'py, bool>) -> Value<'py> {
        if let Some(seed) = seed {
            with_game!(self.0.get()?, it => it.env.reseed(count("seed", seed)?));
        }
        let (py, which) = (which.py(), which.as_array().to_vec());
        with_game!(self.0.get()?, it => it.advance(py, Request::Reset(&which)))
    }

    fn step<'py>(&mut self, py: Python<'py>, actions: PyReadonlyArray1<'py, i64>) -> Value<'py> {
        let actions: Vec<_> = actions.as_slice()?.iter().copied().map(arrays::action).collect();
        with_game!(self.0.get()?, it => it.advance(py, Request::Step(&actions)))
    }

    fn random_actions<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
        Ok(arrays::actions(py, with_game!(self.0.get()?, it => it.env.random_actions())))
    }

    fn choose<'py>(
        &mut self,
        py: Python<'py>,
        logits: Logits<'py>,
        temperature: f32,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let chosen = with_game!(self.0.get()?, it => match &logits {
            Logits::Single(logits) => it.choose(logits, |logit| logit, temperature),
            Logits::Double(logits) => it.choose(logits, |logit| logit as f32, temperature),
        });
        Ok(arrays::actions(py, chosen?))
    }

    fn legal_actions<'py>(
        &mut self,
        py: Python<'py>,
        width: Int,
    ) -> PyResult<Bound<'py, PyArray2<i32>>> {
        let legal = with_game!(self.0.get()?, it => it.env.legal_actions());
        Ok(arrays::padded(py, &legal, count("width", width)?))
    }

    fn states(&mut self) -> PyResult<NativeStates> {
        Ok(NativeStates(map_game!(self.0.get()?, it => it.env.states())))
    }

    fn positions(&mut self) -> PyResult<Vec<Position>> {
        let games = &*self.0.get()?;
        let position =
            |index| Some(Position(map_game!(games, it => *State::position(it.env.state(index)?))));
        Ok((0..).map_while(position).collect())
    }

    fn snapshot(&mut self) -> PyResult<Stored<Game>> {
        Ok(with_game!(self.0.get()?, it => it.store()))
    }

    fn restore(&mut self, snapshot: Stored<Bound<'_, PyAny>>) -> PyResult<()> {
        with_game!(self.0.get()?, it => it.restore(snapshot))
    }
}
