//! The rule options of each game, for a form.

use board_core::{GameKind, ugolki::Home};
use board_play::{AnySession, say};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    convert::{JsGameKind, all_to_js},
    refusal::Result,
    words::words,
};

const ON: &str = "on";
const OFF: &str = "off";

/// One option of a rule list.
#[derive(Serialize, Tsify)]
pub struct RuleOption {
    name: &'static str,
    title: String,
    /// What it means, in a line.
    help: String,
    kind: RuleKind,
    /// `on`, `off`, a home such as `3x3`, or a number.
    value: String,
    /// Every choice or, for a number, the usual ones. The default is first.
    values: Vec<String>,
}

#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum RuleKind {
    Switch,
    Choice,
    Number,
}

/// Each option at its default.
fn options(game: GameKind) -> Vec<RuleOption> {
    let option = |name, kind, values: Vec<String>| RuleOption {
        name,
        title: say!(words(), &format!("rule-{name}")),
        help: say!(words(), &format!("rule-{name}-help")),
        kind,
        value: values[0].clone(),
        values,
    };
    let switch = |name| option(name, RuleKind::Switch, vec![OFF.into(), ON.into()]);
    let number =
        |name, usual: [&str; 2]| option(name, RuleKind::Number, usual.map(From::from).into());
    match game {
        GameKind::Checkers => {
            vec![number("repetitions", ["3", OFF]), number("quiet-plies", ["80", OFF])]
        }
        GameKind::Ugolki => vec![
            option("home", RuleKind::Choice, Home::ALL.iter().map(Home::to_string).collect()),
            switch("diagonal"),
            switch("must-leave"),
            switch("equalize"),
            number("leave-by", [OFF, "40"]),
            number("limit", [OFF, "80"]),
        ],
    }
}

/// The list as the library writes it: with no default, and `tournament` spelled out.
fn normalised(game: GameKind, rules: &str) -> Result<String> {
    Ok(AnySession::new(game, None, rules)?.rules())
}

fn name_and_value(option: &str) -> (&str, &str) {
    option.split_once('=').unwrap_or((option, ON))
}

/// Every option of `game`, with its value in the list `rules`.
#[wasm_bindgen(js_name = ruleOptions)]
pub fn rule_options(game: &JsGameKind, rules: &str) -> Result<Vec<Ts<RuleOption>>> {
    let game = game.read()?;
    let mut options = options(game);
    for (name, value) in normalised(game, rules)?.split(',').map(name_and_value) {
        if let Some(option) = options.iter_mut().find(|option| option.name == name) {
            option.value = value.into();
        }
    }
    Ok(all_to_js(options))
}

/// The list `rules` with one option set to `value`.
#[wasm_bindgen(js_name = withRule)]
pub fn with_rule(game: &JsGameKind, rules: &str, name: &str, value: &str) -> Result<String> {
    let game = game.read()?;
    let rules = normalised(game, rules)?;
    let is_default = options(game).iter().any(|it| it.name == name && it.value == value);
    let changed = if value == ON { name.to_owned() } else { format!("{name}={value}") };
    let others = rules.split(',').filter(|&option| name_and_value(option).0 != name);
    let list: Vec<&str> = others.chain((!is_default).then_some(changed.as_str())).collect();
    normalised(game, &list.join(","))
}
