//! The engine as a player and an adviser.

use std::{cell::OnceCell, num::NonZeroUsize};

use board_core::{Game, Side, Verdict};
use board_play::{
    TableGame,
    search::{Clock, Depth, Limits, Report, Score},
    with_session,
};
use js_sys::{Date, Function};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    board::Move,
    convert::{from_js, to_js},
    refusal::{Refusal, Result},
    session::Session,
    words::words,
};

/// What the computer does when the game is waiting for it.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Reply {
    /// Its answer to a draw offer.
    #[tsify(type = r#""accept" | "decline" | null"#)]
    draw: Option<String>,
    /// Its move, if it is its turn and the game goes on.
    #[serde(rename = "move")]
    mv: Option<String>,
}

const ACCEPT: &str = "accept";

impl Reply {
    pub fn read<P: TableGame>(&self, position: &P) -> Result<board_play::Reply<P::Move>> {
        Ok(board_play::Reply {
            takes_draw: self.draw.as_ref().map(|answer| answer == ACCEPT),
            mv: self.mv.as_ref().map(|text| position.parse_move(text)).transpose()?,
        })
    }
}

/// Where a search ends: at the first of these that it reaches, or else after about a minute.
#[derive(Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct SearchOptions {
    /// In plies.
    #[tsify(optional)]
    depth: Option<u32>,
    #[tsify(optional)]
    nodes: Option<u64>,
    #[tsify(optional)]
    milliseconds: Option<f64>,
    /// How many of the best moves get a line. The default is 1.
    #[tsify(optional, type = "number")]
    lines: Option<NonZeroUsize>,
}

/// What a search found.
#[derive(Serialize, Tsify)]
pub struct SearchReport {
    score: ScoreView,
    /// The best first.
    lines: Vec<LineView>,
    depth: u32,
    nodes: u64,
}

/// A move and the play that the engine expects after it.
#[derive(Serialize, Tsify)]
pub struct LineView {
    score: ScoreView,
    moves: Vec<Move>,
}

/// How well the side that opens the game stands: Black in checkers, and White in Ugolki.
#[derive(Clone, Serialize, Tsify)]
pub struct ScoreView {
    /// Of a man in checkers, and of about a move in Ugolki. A win is 30,000 less its plies.
    hundredths: i32,
    /// The result, where it is no estimate.
    #[tsify(type = r#""win" | "loss" | "draw" | null"#)]
    proven: Option<Verdict>,
    /// From -1, lost, to 1, won: for a bar or a graph.
    standing: f64,
    text: String,
}

impl ScoreView {
    /// `score` is that of `side`.
    pub fn new<P: TableGame>(score: Score, side: Side) -> ScoreView {
        let score = if side == P::FIRST_TO_MOVE { score } else { -score };
        ScoreView {
            hundredths: score.hundredths(),
            proven: score.proven(),
            standing: board_study::standing::<P>(score),
            text: words().phrase(&score),
        }
    }
}

impl SearchReport {
    fn new<P: TableGame>(game: &Game<P>, report: &Report<P::Move>) -> SearchReport {
        let score = |score| ScoreView::new::<P>(score, game.position().side_to_move());
        let lines = report.lines().iter().map(|line| LineView {
            score: score(line.score()),
            moves: Move::line(game, line.moves()),
        });
        SearchReport {
            score: score(report.score()),
            lines: lines.collect(),
            depth: report.depth(),
            nodes: report.nodes(),
        }
    }
}

/// The engine. Each call blocks until it has an answer, so a page keeps it in a worker.
#[wasm_bindgen]
#[derive(Default)]
pub struct Computer {
    inner: board_play::Computer,
}

#[wasm_bindgen]
impl Computer {
    /// A computer whose table, of 16 MiB, is made when full strength is first asked for.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Computer {
        Computer::default()
    }

    /// Its answer to a draw offer and its move, at its seat's level. The session is not changed.
    pub fn reply(&mut self, session: &Session) -> Result<Ts<Reply>> {
        Ok(to_js(&with_session!(&session.inner, it => reply(&mut self.inner, it))?))
    }

    /// A good move for the side to move; none in a finished game.
    pub fn hint(&mut self, session: &Session) -> Result<Option<Ts<Move>>> {
        with_session!(&session.inner, session => {
            let hint = self.inner.hint(session, || false)?;
            Ok(hint.map(|mv| to_js(&Move::next(session.game(), mv))))
        })
    }

    /// Searches the session's position at full strength, and calls `progress` at each depth.
    pub fn search(
        &mut self,
        session: &Session,
        options: &Ts<SearchOptions>,
        #[wasm_bindgen(unchecked_optional_param_type = "(report: SearchReport) => void")]
        progress: Option<Function>,
    ) -> Result<Ts<SearchReport>, JsValue> {
        let options = from_js(options)?;
        let progress = progress.as_ref();
        with_session!(&session.inner, it => search(&mut self.inner, it, &options, progress))
    }
}

fn reply<P: TableGame>(
    computer: &mut board_play::Computer,
    session: &board_play::Session<P>,
) -> Result<Reply> {
    let share = session.clocks().map(|clocks| {
        let clock = Clock::new(clocks.remaining(session.side_to_move()));
        clock.with_increment(clocks.control().increment()).share()
    });
    let is_late = deadline(share.map(|share| share.as_millis() as f64));
    let reply = computer.reply(session, is_late)?;
    Ok(Reply {
        draw: reply.takes_draw.map(|takes| if takes { ACCEPT } else { "decline" }.to_owned()),
        mv: reply.mv.map(|mv| mv.to_string()),
    })
}

/// Whether `milliseconds` have passed from now. The engine cannot read the time in WebAssembly.
fn deadline(milliseconds: Option<f64>) -> impl Fn() -> bool {
    let end = milliseconds.map(|milliseconds| Date::now() + milliseconds);
    move || end.is_some_and(|end| Date::now() >= end)
}

fn search<P: TableGame>(
    computer: &mut board_play::Computer,
    session: &board_play::Session<P>,
    options: &SearchOptions,
    progress: Option<&Function>,
) -> Result<Ts<SearchReport>, JsValue> {
    let game = session.game();
    let lines = options.lines.unwrap_or(NonZeroUsize::MIN);
    let is_late = deadline(options.milliseconds);
    // An exception must not pass through the engine, which would stay borrowed for ever.
    let thrown = OnceCell::new();
    let should_stop = || thrown.get().is_some() || is_late();
    let on_progress = |report: &Report<P::Move>| {
        let Some(progress) = progress.filter(|_| thrown.get().is_none()) else { return };
        let report = to_js(&SearchReport::new(game, report));
        if let Err(exception) = progress.call1(&JsValue::NULL, &report.into()) {
            thrown.get_or_init(|| exception);
        }
    };
    let report = match limits(options)? {
        Some(limits) => {
            let engine = computer.engine().map_err(Refusal::from)?;
            let search = engine.prepare(game, &limits.with_lines(lines));
            search.stop_when(should_stop).on_progress(on_progress).run()
        }
        None => {
            computer.analyse(session, lines, should_stop, on_progress).map_err(Refusal::from)?
        }
    };
    thrown.into_inner().map_or_else(|| Ok(to_js(&SearchReport::new(game, &report))), Err)
}

fn limits(options: &SearchOptions) -> Result<Option<Limits>> {
    let depth = options.depth.map(Depth::new).transpose().map_err(Refusal::bad_argument)?;
    Ok(match (depth, options.nodes) {
        (Some(depth), Some(nodes)) => Some(Limits::depth(depth).with_nodes(nodes)),
        (Some(depth), None) => Some(Limits::depth(depth)),
        (None, Some(nodes)) => Some(Limits::nodes(nodes)),
        (None, None) => options.milliseconds.map(|_| Limits::NONE),
    })
}
