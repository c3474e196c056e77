//! The rule options of each game, for a form.

use board_core::{GameKind, Notation, RuleValues, for_game};
use board_play::{AnySession, say};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{
    convert::{JsGameKind, all_to_js},
    refusal::Result,
    words::words,
};

const OFF: &str = "off";

/// One option of a rule list.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RuleOption {
    name: &'static str,
    title: String,
    /// What it means, in a line: with its number, or with the usual one while it is off.
    help: String,
    kind: RuleKind,
    /// `on`, `off`, a home such as `3x3`, or a number.
    value: String,
    /// Every choice or, for a number, the usual ones. The default is first.
    values: Vec<String>,
    /// Whether it adds anything to the basic rules, as the draws of checkers do by default.
    is_in_force: bool,
}

#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum RuleKind {
    Switch,
    Choice,
    Number,
}

/// The list as the library writes it: with no default, and `tournament` spelled out.
fn normalised(game: GameKind, rules: &str) -> Result<String> {
    Ok(AnySession::new(game, None, rules)?.rules())
}

/// Every option of `game`, with its value in the list `rules`.
#[wasm_bindgen(js_name = ruleOptions)]
pub fn rule_options(game: &JsGameKind, rules: &str) -> Result<Vec<Ts<RuleOption>>> {
    let game = game.read()?;
    let rules = normalised(game, rules)?;
    let options = for_game!(game, P => P::RULE_OPTIONS);
    Ok(all_to_js(options.iter().map(|option| RuleOption::new(option, &rules))))
}

impl RuleOption {
    fn new(option: &board_core::RuleOption, rules: &str) -> RuleOption {
        let (name, value, values) = (option.name, option.value_in(rules), option.usual_values());
        let kind = match option.values {
            RuleValues::Switch => RuleKind::Switch,
            RuleValues::Choice(_) => RuleKind::Choice,
            _ => RuleKind::Number,
        };
        let number = [&value].into_iter().chain(&values).find_map(|it| it.parse::<usize>().ok());
        RuleOption {
            name,
            title: say!(words(), &format!("rule-{name}")),
            help: match number {
                Some(number) => say!(words(), &format!("rule-{name}-at"), number = number),
                None => say!(words(), &format!("rule-{name}-help")),
            },
            kind,
            is_in_force: match kind {
                RuleKind::Choice => values.first() != Some(&value),
                RuleKind::Switch | RuleKind::Number => value != OFF,
            },
            value,
            values,
        }
    }
}

/// The list `rules` with one option set to `value`.
#[wasm_bindgen(js_name = withRule)]
pub fn with_rule(game: &JsGameKind, rules: &str, name: &str, value: &str) -> Result<String> {
    let game = game.read()?;
    let rules = normalised(game, rules)?;
    let (named, others): (Vec<&board_core::RuleOption>, Vec<_>) =
        for_game!(game, P => P::RULE_OPTIONS).iter().partition(|option| option.name == name);
    // An unknown name goes into the list, to be refused with the known ones.
    let changed = named.first().map_or(name.into(), |option| option.entry(value));
    let others = others.iter().map(|option| option.entry(&option.value_in(&rules)));
    normalised(game, &others.chain([changed]).collect::<Vec<_>>().join(","))
}
