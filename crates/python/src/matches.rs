//! `play_match`.

mod function;

use std::{
    fs::File,
    path::{Path, PathBuf},
    sync::Arc,
};

use board_arena::{
    Ending, Entrant, EntrantError, Match, MatchError, MatchGame, OpeningSet, OpeningsError,
    PlayedGame, Slot, Sprt, Standing, TimeControl,
};
use board_core::{GameKind, for_game};
use board_host::TextReader;
use board_pdn::AnyRecord;
use pyo3::{
    exceptions::{PyOSError, PyRuntimeWarning},
    prelude::*,
    types::{PyDict, PyString},
};

use crate::{
    arguments::{Int, count, parsed, seconds},
    errors::{caused_error, file_error, start_error, type_error, value_error},
    game::game_of,
    interrupt::interruptible,
    kind::Kind,
    record::Record,
    values::{self, Value, side_name, value},
};
use function::Calls;

/// What a process runs to be a library's host.
const HOST_SCRIPT: &str =
    "import sys; from checkers_ugolki._native import serve_library; serve_library(sys.argv[1])";

/// The process in which a match loads a CheckerBoard library.
#[pyfunction]
pub fn serve_library(py: Python<'_>, path: PathBuf) -> PyResult<()> {
    Ok(py.detach(|| board_arena::serve_library(&path))?)
}

/// Plays each opening with both colours, and returns the result for `first`.
#[pyfunction]
#[pyo3(signature = (
    first, second, game = "checkers", rules = "", *, openings = None, random_plies = None,
    pairs = None, seed = 1, time = None, clock = None, increment = None, nodes = None, grace = None,
    max_plies = None, sprt = None, jobs = 1, first_params = None, second_params = None, on_game = None,
))]
#[allow(clippy::too_many_arguments, reason = "they are keywords in Python")]
pub fn play_match<'py>(
    first: &Bound<'py, PyAny>,
    second: &Bound<'py, PyAny>,
    game: &str,
    rules: &str,
    openings: Option<&Bound<'py, PyAny>>,
    random_plies: Option<Int>,
    pairs: Option<Int>,
    seed: Int,
    time: Option<f64>,
    clock: Option<f64>,
    increment: Option<f64>,
    nodes: Option<Int>,
    grace: Option<f64>,
    max_plies: Option<Int>,
    sprt: Option<[f64; 2]>,
    jobs: Int,
    first_params: Option<&Bound<'py, PyDict>>,
    second_params: Option<&Bound<'py, PyDict>>,
    on_game: Option<&Bound<'py, PyAny>>,
) -> Value<'py> {
    let control = time_control(time, clock, increment, nodes)?;
    let grace = grace.map(|it| seconds("grace", it)).transpose()?;
    let pairs = pairs.map(|it| count("pairs", it)).transpose()?;
    let max_plies = max_plies.map(|it| count("max_plies", it)).transpose()?;
    let sprt = sprt.map(|[low, high]| Sprt::new(low, high)).transpose().map_err(value_error)?;
    if let Some(other) = on_game.filter(|it| !it.is_callable()) {
        return Err(type_error("a function for on_game", other));
    }
    let calls = Arc::<Calls>::default();
    for_game!(parsed::<GameKind>(game)?, P => {
        let entrants = [entrant::<P>(first, first_params, &calls)?, entrant(second, second_params, &calls)?];
        let names = entrants.each_ref().map(Entrant::name);
        let [one, other] = entrants;
        let it = Match::new(one, other)
            .with_rules(rules)
            .with_openings(opening_set(openings, random_plies, rules)?)
            .with_seed(count("seed", seed)?)
            .with_jobs(count("jobs", jobs)?)
            .with_time_control(control);
        let it = grace.into_iter().fold(it, Match::with_grace);
        let it = pairs.into_iter().fold(it, Match::with_pairs);
        let it = max_plies.into_iter().fold(it, Match::with_max_plies);
        let it = sprt.into_iter().fold(it, Match::with_sprt);
        play(first.py(), it, &Summary { names, sprt }, &calls, on_game.map(Bound::as_unbound))
    })
}

fn time_control(
    time: Option<f64>,
    clock: Option<f64>,
    increment: Option<f64>,
    nodes: Option<Int>,
) -> PyResult<TimeControl> {
    Ok(match (time, clock, increment, nodes) {
        (None, None, None, None) => TimeControl::default(),
        (Some(time), None, None, None) => TimeControl::MoveTime(seconds("time", time)?),
        (None, None, None, Some(nodes)) => TimeControl::Nodes(count("nodes", nodes)?),
        (None, Some(time), increment, None) => TimeControl::Clock {
            time: seconds("clock", time)?,
            increment: seconds("increment", increment.unwrap_or(0.0))?,
        },
        _ => return Err(value_error("give one of time, nodes, and clock with any increment")),
    })
}

fn entrant<P: Kind + MatchGame>(
    player: &Bound<'_, PyAny>,
    parameters: Option<&Bound<'_, PyDict>>,
    calls: &Arc<Calls>,
) -> PyResult<Entrant<P>> {
    let mut entrant = if player.is_callable() {
        function::entrant(player, calls)?
    } else {
        let expected = "a function, a level, a command line or a library's path";
        let text: PathBuf = player.extract().map_err(|_| type_error(expected, player))?;
        let python: PathBuf =
            player.py().import("sys")?.getattr("executable")?.extract().unwrap_or_default();
        let host = [python.as_os_str(), "-c".as_ref(), HOST_SCRIPT.as_ref()];
        Entrant::parse(&text.to_string_lossy()).map_err(value_error)?.with_library_host(host)
    };
    for (name, value) in parameters.into_iter().flatten() {
        let value = match value.extract::<bool>() {
            Ok(flag) => flag.to_string(),
            Err(_) => value.str()?.to_string(),
        };
        entrant = entrant.with_parameter(&name.str()?.to_string(), &value);
    }
    Ok(entrant)
}

fn opening_set<P: Kind + MatchGame>(
    openings: Option<&Bound<'_, PyAny>>,
    random_plies: Option<Int>,
    rules: &str,
) -> PyResult<OpeningSet<P>> {
    let given = match (openings, random_plies) {
        (None, None) => return Ok(OpeningSet::default()),
        (None, Some(plies)) => return Ok(OpeningSet::random(count("random_plies", plies)?)),
        (Some(_), Some(_)) => return Err(value_error("give openings or random_plies, not both")),
        (Some(given), None) => given,
    };
    let name = given.cast::<PyString>().ok().map(ToString::to_string);
    match (name.as_deref().and_then(OpeningSet::built_in), given.extract::<PathBuf>()) {
        (Some(built_in), _) => Ok(built_in),
        (None, Ok(path)) => read_openings(&path, rules),
        (None, Err(_)) => given.try_iter()?.map(|game| game_of(&game?)).collect(),
    }
}

fn read_openings<P: Kind + MatchGame>(path: &Path, rules: &str) -> PyResult<OpeningSet<P>> {
    let file = File::open(path).map_err(|error| file_error(&error, path))?;
    OpeningSet::read(path, TextReader::new(file, None), rules).map_err(|error| match error {
        OpeningsError::Io(error) => file_error(&error, path),
        _ => value_error(format!("{}: {error}", path.display())),
    })
}

fn match_error(error: MatchError) -> PyErr {
    match error {
        MatchError::Rules(error) => start_error(error),
        MatchError::Thread(_) | MatchError::Entrant { cause: EntrantError::Io(_), .. } => {
            PyOSError::new_err(printable(&error.to_string()))
        }
        MatchError::Entrant { .. } => value_error(printable(&error.to_string())),
        _ => caused_error(error),
    }
}

/// A program's words must not drive the terminal that shows them.
fn printable(text: &str) -> String {
    let shown = |letter: char| match letter {
        '\n' | '"' | '\'' | '\\' => letter.to_string(),
        _ => letter.escape_debug().to_string(),
    };
    text.chars().map(shown).collect()
}

fn play<'py, P: Kind + MatchGame>(
    py: Python<'py>,
    contest: Match<P>,
    summary: &Summary,
    calls: &Calls,
    on_game: Option<&Py<PyAny>>,
) -> Value<'py> {
    let (mut so_far, mut games) = (Standing::default(), Vec::new());
    let played = interruptible(py, |stop| {
        calls.serve(stop);
        contest.with_stop(stop.clone()).play(|game, standing| {
            so_far.clone_from(standing);
            let shown = Python::attach(|py| {
                calls.end_abandoned(py)?;
                let object = game_value(py, game)?;
                games.push(object.clone().unbind());
                warn_of_forfeit(py, game)?;
                on_game.map_or(Ok(()), |on_game| on_game.call1(py, (object,)).map(drop))
            });
            shown.unwrap_or_else(|error| calls.end_match(error));
        })
    });
    calls.end_abandoned(py)?;
    let result = summary.value(py, &so_far, games)?;
    match played.and_then(|played| played.map_err(match_error)).err().or(calls.take_error()) {
        None => Ok(result),
        Some(error) => {
            // An exception with slots cannot take it, and is raised all the same.
            let _ = error.value(py).setattr("match_result", result);
            Err(error)
        }
    }
}

fn warn_of_forfeit<P: MatchGame>(py: Python<'_>, game: &PlayedGame<P>) -> PyResult<()> {
    let Ending::Forfeit(loser, fault) = game.ending() else { return Ok(()) };
    let lines: String = fault.last_lines().iter().map(|line| format!("\n{line}")).collect();
    let text = printable(&format!("{} {fault}{lines}", game.name_of(*loser)));
    py.import("warnings")?.call_method1("warn", (text, py.get_type::<PyRuntimeWarning>())).map(drop)
}

fn game_value<'py, P: Kind + MatchGame>(py: Python<'py>, game: &PlayedGame<P>) -> Value<'py> {
    let forfeit = match game.ending() {
        Ending::Forfeit(loser, fault) => {
            let player = game.slot_of(*loser).to_string();
            let fields =
                (player, fault.kind().name(), fault.to_string(), fault.last_lines().to_vec());
            Some(value(py, "Forfeit", fields)?)
        }
        _ => None,
    };
    let fields = (
        game.number(),
        side_name(game.first_side()),
        game.verdict().to_string(),
        values::outcome::<P>(py, Some(game.outcome()))?,
        forfeit,
        Record::from(AnyRecord::from(game.record())),
    );
    value(py, "PlayedGame", fields)
}

struct Summary {
    names: [String; 2],
    sprt: Option<Sprt>,
}

impl Summary {
    fn value<'py>(
        &self,
        py: Python<'py>,
        standing: &Standing,
        games: Vec<Py<PyAny>>,
    ) -> Value<'py> {
        let [first, second] = Slot::BOTH.map(|slot| {
            let it = standing.effort(slot);
            let (mean, longest) = (it.mean_time().as_secs_f64(), it.longest_time().as_secs_f64());
            let name = &self.names[slot as usize];
            value(py, "Effort", (name, it.moves(), mean, longest, it.nodes_per_second()))
        });
        let elo = standing.pairs().elo();
        let fields = (
            standing.wins(),
            standing.draws(),
            standing.losses(),
            elo.map(|it| it.estimate),
            elo.map(|it| (it.low, it.high)),
            self.sprt.map(|it| it.verdict(standing.pairs()).to_string()),
            first?,
            second?,
            games,
            standing.to_string(),
        );
        value(py, "MatchResult", fields)
    }
}
