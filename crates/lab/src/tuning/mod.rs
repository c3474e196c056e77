//! Quick games between versions of the engine, within one process, to judge a change or to tune.

mod duel;
mod sparring;
mod spsa;

use anyhow::{Context, ensure};
use search::{
    Selectivity,
    training::{least_tunable_value, tunable_numbers},
};

pub use duel::{DuelArgs, duel};
pub use spsa::{TuneArgs, tune};

/// A number of the search, by the name that `Selectivity` gives it, and a value or a step for it.
#[derive(Clone, Debug)]
pub struct Setting {
    name: String,
    value: i32,
}

impl std::str::FromStr for Setting {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Setting> {
        let (name, value) = text.split_once('=').context("write NAME=NUMBER")?;
        Ok(Setting { name: name.into(), value: value.parse()? })
    }
}

fn number_named<'a>(selectivity: &'a mut Selectivity, name: &str) -> anyhow::Result<&'a mut i32> {
    let numbers = tunable_numbers(selectivity);
    let names: Vec<&str> = numbers.iter().map(|(name, _)| *name).collect();
    let found = numbers.into_iter().find(|(known, _)| *known == name).map(|(_, number)| number);
    found.with_context(|| format!("the search has no {name:?}; it has {}", names.join(", ")))
}

impl Setting {
    /// The nearest setting that the search can work with.
    fn in_range(&self) -> Setting {
        Setting { value: self.value.max(least_tunable_value(&self.name)), ..self.clone() }
    }
}

pub fn adjusted(mut selectivity: Selectivity, settings: &[Setting]) -> anyhow::Result<Selectivity> {
    for Setting { name, value } in settings {
        *number_named(&mut selectivity, name)? = *value;
        let least = least_tunable_value(name);
        ensure!(*value >= least, "{name} must be at least {least}");
    }
    Ok(selectivity)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_signed_numbers_go_below_zero() {
        for (name, expected) in [("aspiration", 1), ("iir_depth", 0), ("lmr_base", -5)] {
            let setting = Setting { name: name.into(), value: -5 };
            let mut selectivity = adjusted(Selectivity::TACTICAL, &[setting.in_range()]).unwrap();
            assert_eq!(*number_named(&mut selectivity, name).unwrap(), expected);
            assert_eq!(adjusted(Selectivity::TACTICAL, &[setting]).is_ok(), expected == -5);
        }
    }
}
