//! An edit of a slow search is judged on a short one first, and on the true one only if it cures that.

use super::sifter::{CasePanel, Sifter};
use crate::cases::Suite;
use crate::mend::EditEffect;
use crate::problem::{Case, Task};
use crate::source::{Edit, Variation};
use crate::verify::VerifyError;

/// What the cases of the true search may cost together, and how few and how many they may be.
const DEEP_COST: usize = 240;
const DEEP_CASES: (usize, usize) = (6, 60);

/// So many times as dear is a run of a program that searches too deep.
const TOO_DEEP: usize = 8;

pub struct Panels {
    deep: CasePanel,
    shallow: Option<CasePanel>,
    /// What a run of the true search counts as.
    cost: usize,
}

impl Panels {
    /// There are none unless the sieve fails on `failure` too.
    pub fn new(
        sifter: &Sifter,
        failure: &Case,
        suite: &Suite,
        cost: usize,
    ) -> Result<Option<Self>, VerifyError> {
        let count = (DEEP_COST / cost).clamp(DEEP_CASES.0, DEEP_CASES.1);
        let Some(deep) = sifter.panel(failure, suite, count)? else { return Ok(None) };
        let shallow = match suite.task() {
            Task::Largest { moves } if cost > 1 => sifter.shallow_panel(moves)?,
            _ => None,
        };
        // One that is never right, where the true search is, has been broken by its shortening.
        let shallow = shallow.filter(|it| it.has_a_right_case() || !deep.has_a_right_case());
        Ok(Some(Self { cost: if deep.is_dear() { TOO_DEEP * cost } else { cost }, deep, shallow }))
    }

    /// Whether another sieve is right where the one was that these were made with.
    pub fn fit(&self, sifter: &Sifter) -> Result<bool, VerifyError> {
        sifter.is_sound(self.shallow.as_ref().unwrap_or(&self.deep))
    }

    /// Gives the runs that it counts as too. A short search may differ from the true one in more than its
    /// depth, so an edit that `is_likely` meets the true one in any case.
    pub fn judge(
        &self,
        sifter: &Sifter,
        (nth, variation): (usize, &Variation),
        is_likely: bool,
    ) -> Result<(EditEffect, usize), VerifyError> {
        let deeply =
            || sifter.judge(Some(nth), &self.deep).map(|(it, runs)| (it, self.cost * runs));
        let Some(shallow) = self.shallow.as_ref().filter(|it| !undoes(variation, it, sifter))
        else {
            return deeply();
        };
        let (short, runs) = sifter.judge(Some(nth), shallow)?;
        if short != EditEffect::CURES && !is_likely {
            return Ok((short, runs));
        }
        let (long, more) = deeply()?;
        let effect = match (short == EditEffect::CURES, long == EditEffect::CURES) {
            (true, _) => EditEffect { relief: f64::midpoint(1.0, long.relief), ..long },
            (false, true) => long,
            (false, false) => short,
        };
        Ok((effect, runs + more))
    }
}

/// Whether it changes a constant by which the search is made short.
fn undoes(variation: &Variation, panel: &CasePanel, sifter: &Sifter) -> bool {
    let depths = sifter.sieve.depths.iter().enumerate();
    let mut lowered = depths
        .filter(|(nth, _)| panel.shortening.depths >> nth & 1 == 1)
        .map(|(_, it)| Edit::replace(it.0.clone(), ""));
    lowered.any(|depth| variation.edits.iter().any(|it| it.edit.overlaps(&depth)))
}
