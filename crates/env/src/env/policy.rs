//! Choosing actions for the games of an environment.

use board_core::{Action, Rng};

use super::Env;
use crate::{EnvError, Learnable, LegalActions};

impl<P: Learnable> Env<P> {
    /// A random legal action for each game, or action 0 for one that is over. They follow from the
    /// seed too, and take nothing from the games' own random numbers.
    pub fn random_actions(&mut self) -> Vec<Action> {
        let mut rng = self.action_dice.next_rng();
        let choose = |legal: &[Action]| legal.get(rng.below(legal.len())).copied();
        self.legal
            .iter()
            .flat_map(LegalActions::iter)
            .map(choose)
            .map(|it| it.unwrap_or(Action::new(0)))
            .collect()
    }

    /// A legal action for each game, drawn by the softmax of a policy's logits, or action 0 for a
    /// game that is over. `logit` is asked for each game's legal actions, and for no others. At a
    /// `temperature` of 0 the greatest is taken.
    ///
    /// # Errors
    /// A negative temperature, or logits that give no chances. No random numbers are then used up.
    pub fn choose(
        &mut self,
        logit: impl Fn(usize, Action) -> f32,
        temperature: f32,
    ) -> Result<Vec<Action>, EnvError> {
        if !(0.0..f32::INFINITY).contains(&temperature) {
            return Err(EnvError::Temperature(temperature));
        }
        let mut dice = self.action_dice;
        let (mut rng, mut logits, mut endings) = (dice.next_rng(), Vec::new(), Vec::new());
        let mut chosen = Vec::with_capacity(self.games());
        for run in &self.legal {
            // The logits are scattered in memory. Read in a pass of their own, they arrive together.
            logits.clear();
            let first = chosen.len();
            logits.extend(run.flat(&mut endings).map(|(game, action)| logit(first + game, action)));
            let mut rest = &mut *logits;
            for legal in run.iter() {
                let logits = rest.split_off_mut(..legal.len()).unwrap_or_default();
                chosen.push(match draw(logits, temperature, &mut rng) {
                    Some(index) => legal[index],
                    None if legal.is_empty() => Action::new(0),
                    None => return Err(EnvError::Logits(chosen.len())),
                });
            }
        }
        self.action_dice = dice;
        Ok(chosen)
    }

    /// The actions that each game's mask allows.
    pub fn legal_actions(&self) -> LegalActions {
        let mut all = LegalActions::default();
        self.legal.iter().for_each(|run| all.append(run));
        all
    }
}

/// The index of one of `logits`, with the chances of their softmax at `temperature`, which is not
/// negative. At 0 it is the first of the greatest. `None` if one is no number, or all are minus
/// infinity. They are overwritten.
#[inline]
fn draw(logits: &mut [f32], temperature: f32, rng: &mut Rng) -> Option<usize> {
    let (mut greatest, mut has_nan) = (f32::NEG_INFINITY, false);
    for &logit in &*logits {
        greatest = if logit > greatest { logit } else { greatest };
        has_nan |= logit.is_nan();
    }
    if has_nan || greatest == f32::NEG_INFINITY {
        return None;
    }
    if temperature == 0.0 || greatest == f32::INFINITY {
        return logits.iter().position(|&logit| logit == greatest);
    }
    let mut total = 0.0;
    for logit in &mut *logits {
        total += ((*logit - greatest) / temperature).exp();
        *logit = total;
    }
    // With one bit less than a float holds, the product stays below the total.
    let die = (rng.bits() >> 41) as f32 / (1 << 23) as f32 * total;
    Some(logits.iter().filter(|&&sum| sum <= die).count())
}
