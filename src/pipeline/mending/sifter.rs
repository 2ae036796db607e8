//! Runs a solution's sieve: to choose a *panel* of a few small cases, and to judge an edit on one.

use std::time::Duration;

use itertools::Itertools;

use crate::board::Symmetry;
use crate::board::{Direction, random};
use crate::build::sieve::{FAILS, SETTING_FILE, Shortening, Sieve};
use crate::cases::{Suite, one_move, search::families::Family};
use crate::in_order::try_in_order;
use crate::mend::EditEffect;
use crate::problem::{AnswerPosition, Case, Output, Task};
use crate::run::Runner;
use crate::verify::VerifyError;
use crate::verify::judged::{Run, Trial};
use crate::verify::lapses::error_of;

/// So many of each are kept.
const MOST_WRONG: usize = 12;
const MOST_RIGHT: usize = 20;

/// An edit that has cured no other of the first so many failures has cured the very first by luck.
const BY_LUCK: usize = 5;

/// So many cases show which constant makes a search short.
const TELLING: usize = 10;

/// An edit gets so many times the fuel that the program has needed.
const SPARE_FUEL: u64 = 4;

/// For each cell of each board in a search: what one that no longer prunes may need, and the most
/// that any takes.
const FEWEST_STEPS: u64 = 16;
const MOST_STEPS: u64 = 1 << 10;

/// What no fuel stops, such as a list that grows as it is gone through, is stopped after this long.
const LONGEST_RUN: Duration = Duration::from_secs(2);

/// A sieve that is ready to run.
pub struct Sifter<'a> {
    pub sieve: &'a Sieve,
    pub runner: Runner<'a>,
    pub position: AnswerPosition,
    /// Whether all that is asked of an edit is that an answer stands alone, right or not.
    pub minds_noise: bool,
    /// Whether the program dies as it is, so that what fuel it needs cannot be learned.
    pub dies: bool,
    pub jobs: usize,
}

#[derive(Clone)]
pub struct CasePanel {
    pub shortening: Shortening,
    /// For each cell of each board that a search comes to.
    steps: u64,
    /// The first is the plainest.
    wrong: Vec<Case>,
    right: Vec<Case>,
}

/// How many boards a search that prunes nothing comes to, times their cells.
fn size_of(case: &Case) -> u64 {
    let cells = case.boards().map(|it| it.cells().len().max(9) as u64).sum::<u64>();
    match case {
        Case::Largest { moves, .. } => cells << (2 * moves.min(&10)),
        Case::OneMove { .. } => cells << 4,
    }
}

impl Sifter<'_> {
    /// There is none for a run that crashes, or runs out of fuel.
    fn ask(
        &self,
        case: &Case,
        variation: Option<usize>,
        panel: &CasePanel,
    ) -> Result<Option<Trial>, VerifyError> {
        let setting = self.sieve.setting(variation, panel.steps * size_of(case), panel.shortening);
        let finished = self.runner.run_given(
            case.input().as_bytes(),
            (SETTING_FILE, &setting),
            LONGEST_RUN,
        )?;
        if error_of(&self.runner, &finished).is_some() || finished.stdout.contains(FAILS) {
            return Ok(None);
        }
        Ok(Some(Trial::new(
            case.clone(),
            Run::unmeasured(Output::Printed(finished.stdout), None),
            self.position,
        )?))
    }

    fn is_right(
        &self,
        case: &Case,
        variation: Option<usize>,
        panel: &CasePanel,
    ) -> Result<bool, VerifyError> {
        let trial = self.ask(case, variation, panel)?;
        let stands_alone = |it: &Trial| !it.answers.is_noisy && !it.run.output.is_blank();
        Ok(trial.is_some_and(|it| {
            if self.minds_noise { stands_alone(&it) } else { it.is_right_at(self.position) }
        }))
    }

    /// Sorts cases by what the program makes of them as it is.
    fn sort(&self, cases: Vec<Case>, shortening: Shortening) -> Result<CasePanel, VerifyError> {
        let mut panel =
            CasePanel { shortening, steps: MOST_STEPS, wrong: Vec::new(), right: Vec::new() };
        let liveliest =
            cases.iter().filter(|it| it.side() <= 4).max_by_key(|it| it.board().tiles().count());
        if let Some(case) = liveliest.or(cases.first())
            && self.ask(case, None, &panel)?.is_some()
        {
            let is_enough = |steps: u64| {
                Ok::<_, VerifyError>(
                    self.ask(case, None, &CasePanel { steps, ..panel.clone() })?.is_some(),
                )
            };
            let mut steps = FEWEST_STEPS;
            while steps < MOST_STEPS && !is_enough(steps)? {
                steps *= 4;
            }
            panel.steps = SPARE_FUEL * steps;
        }
        if self.dies {
            panel.steps = panel.steps.min(MOST_STEPS / SPARE_FUEL);
        }
        let mut sorted = panel.clone();
        let run =
            |nth: usize| Ok::<_, VerifyError>((nth, self.is_right(&cases[nth], None, &panel)?));
        try_in_order(0..cases.len(), self.jobs, run, |(nth, is_right)| {
            if is_right { &mut sorted.right } else { &mut sorted.wrong }.push(cases[nth].clone());
            Ok(())
        })?;
        Ok(sorted)
    }

    /// The failure, and cases of the problem as it is. There is none unless the sieve fails too.
    pub fn panel(
        &self,
        failure: &Case,
        suite: &Suite,
        count: usize,
    ) -> Result<Option<CasePanel>, VerifyError> {
        let turned =
            Symmetry::turns().filter_map(|it| failure.with_board(0, it.board(failure.board())));
        let others = match suite.task() {
            Task::Largest { .. } => {
                (0..4 * count).map(|nth| suite.case(nth)).filter(|it| it.side() <= 5).collect_vec()
            }
            Task::OneMove(format) => {
                let surveys =
                    Direction::ALL.map(|it| one_move::survey(format, it).into_iter().step_by(5));
                let moves =
                    surveys.into_iter().flat_map(Iterator::enumerate).sorted_by_key(|it| it.0);
                moves.map(|it| format.case([it.1])).collect()
            }
        };
        let cases = [failure.clone()].into_iter().chain(turned).chain(others).unique().take(count);
        let panel = self.sort(cases.collect(), Shortening::default())?;
        Ok((panel.wrong.first() == Some(failure)).then(|| panel.trimmed()))
    }

    /// A search of two moves takes a sixtieth of the time of five, and shows most faults as well. It is
    /// made by lowering those constants that then give most answers for two moves.
    pub fn shallow_panel(&self, moves: usize) -> Result<Option<CasePanel>, VerifyError> {
        let depths = &self.sieve.depths;
        let alike =
            |value| depths.iter().positions(|it| it.1 == value).map(|it| 1 << it).sum::<u32>();
        let choices =
            (0..depths.len()).map(|it| 1 << it).chain(depths.iter().map(|it| alike(it.1)));
        let choices =
            choices.chain([(1 << depths.len()) - 1]).filter(|&it| it != 0).unique().collect_vec();
        for short in (2..=3).filter(|it| it + 2 <= moves) {
            let cases = shallow_cases(short);
            let mut scored = Vec::new();
            for &depths in &choices {
                let shortening = Shortening { by: moves - short, depths };
                scored.push((self.likeness(&cases[..TELLING], shortening)?, shortening));
            }
            let best = scored.into_iter().rev().max_by_key(|it| it.0).filter(|it| it.0 > 0);
            let Some((_, shortening)) = best else { break };
            let mut panel = self.sort(cases, shortening)?;
            panel.wrong.sort_by_key(|it| it.board().tiles().count());
            if !panel.wrong.is_empty() {
                return Ok(Some(panel.trimmed()));
            }
        }
        Ok(None)
    }

    /// How many of these it ends in the fuel of a short search, and how many of those rightly.
    fn likeness(&self, cases: &[Case], shortening: Shortening) -> Result<usize, VerifyError> {
        let steps = if self.runner.program.warm.is_some() { 32 } else { 256 };
        let (panel, mut score) =
            (&CasePanel { shortening, steps, wrong: Vec::new(), right: Vec::new() }, 0);
        for case in cases {
            let Some(trial) = self.ask(case, None, panel)? else { break };
            score += 1 + usize::from(trial.is_right_at(self.position));
        }
        Ok(score)
    }

    /// Whether this sieve too is right where the one was that the panel was made with.
    pub fn is_sound(&self, panel: &CasePanel) -> Result<bool, VerifyError> {
        panel.right.first().map_or(Ok(true), |case| self.is_right(case, None, panel))
    }

    /// Gives the runs that it has taken too. It stops as soon as the edit is seen to be of no use.
    pub fn judge(
        &self,
        variation: Option<usize>,
        panel: &CasePanel,
    ) -> Result<(EditEffect, usize), VerifyError> {
        let wrong = panel.wrong.iter().map(|it| (it, true));
        let cases = wrong.interleave(panel.right.iter().map(|it| (it, false)));
        let (mut runs, mut failures, mut cured, mut broken) = (0, 0, 0_usize, 0);
        for (case, was_wrong) in cases {
            let is_right = self.is_right(case, variation, panel)?;
            runs += 1;
            failures += usize::from(was_wrong);
            cured += usize::from(was_wrong && is_right);
            broken += usize::from(!was_wrong && !is_right);
            if cured == 0 || cured == 1 && failures >= BY_LUCK || broken > 1 && 3 * broken > cured {
                return Ok((EditEffect::default(), runs));
            }
        }
        // Of a few failures, some are cured by luck.
        let of =
            if cured == failures && broken == 0 { failures } else { failures.max(MOST_WRONG / 2) };
        let relief = cured.saturating_sub(broken) as f64 / of as f64;
        Ok((EditEffect { relief, harms: broken > 0 }, runs))
    }
}

impl CasePanel {
    pub fn has_a_right_case(&self) -> bool {
        !self.right.is_empty()
    }

    /// Whether the program takes many more steps than any search of so many moves should.
    pub fn is_dear(&self) -> bool {
        self.steps >= MOST_STEPS
    }

    fn trimmed(mut self) -> Self {
        self.wrong.truncate(MOST_WRONG);
        self.right.truncate(MOST_RIGHT);
        self
    }
}

/// Small boards on which few sequences of so many moves win, so that one wrong move shows in the answer.
fn shallow_cases(moves: usize) -> Vec<Case> {
    use Family::*;
    let families = [Tight, OneMoveShort, FewValues, Chain, Dense, Tight, Spread, FewValues];
    let draw =
        |nth: usize| families[nth % 8].draw(&mut random::stream(0, nth), 3 + nth / 8 % 3, moves);
    (0..120).map(|nth| Case::Largest { board: draw(nth), moves }).collect()
}
