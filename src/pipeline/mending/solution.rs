//! A solution whose edits are tried: many at a time in a sieve, and a few in builds of their own.

use std::sync::Arc;

use itertools::Itertools;

use super::Ailment;
use super::panels::Panels;
use super::sifter::Sifter;
use crate::build::sieve::Sieve;
use crate::build::{Built, Origin};
use crate::in_order::{find_in_order, try_in_order};
use crate::mend::{Clues, EditEffect, Patient, Proof, applied, propose};
use crate::pipeline::{
    Exam, Examined, Pipeline, PipelineError, Report, SolutionExam, Target, When,
};
use crate::problem::{Case, Task};
use crate::run::{Program, Runner};
use crate::source::{Dialect, SourceFile, Variation};
use crate::verify::judged::{JudgedPlan, Start, Trial, Wait};
use crate::verify::{Progress, Verdict, VerifyError};

/// The runs for the first edit, and for a later one. A run of a deep search counts as several.
const RUNS: usize = 3500;
const LATER_RUNS: usize = 1500;

/// However dear a run is, so many edits are tried.
const FEWEST: usize = 40;

/// What the build of a sieve counts as.
const SIEVE_BUILD: usize = 400;

/// Those of the first so many edits that no sieve can hold are tried before there is one.
const LIKELIEST: usize = 4;

/// The first so many meet the problem as it is, whatever a short search has made of them.
const SECOND_CHANCES: usize = 32;

/// How many edits may get a build of their own, and what each counts as.
const SCRIPTS_ALONE: (usize, usize) = (12, 30);
const COMPILED_ALONE: (usize, usize) = (4, 200);

/// An edit must pass so many cases beyond those of a default run.
const FRESH_CASES: usize = 40;

/// Before a whole run, an edit meets so many of its first cases, and no failure is shrunk.
const OPENING: usize = 40;

/// The work of listing edits grows faster than a file. Of a longer one, only those near a suspect are listed.
const LONGEST_WHOLE: usize = 16_000;

pub struct SolutionPatient<'a> {
    pipeline: &'a Pipeline<'a>,
    exam: SolutionExam<'a>,
    origin: Origin,
    needs_files: bool,
    failure: Trial,
    clues: Clues,
    /// Whether it has had no prints dropped yet.
    may_silence: bool,
    runs_left: usize,
    built_alone: usize,
    /// They are made with the first sieve, unless that does not fail as the program does.
    panels: Option<Option<Panels>>,
    /// Those that edits have failed on in whole runs.
    pitfalls: Vec<Case>,
}

impl<'a> SolutionPatient<'a> {
    /// There is none for a solution that is only slow, or that is written for another input.
    pub fn new(
        pipeline: &'a Pipeline<'a>,
        report: &Report,
        (origin, needs_files): (Origin, bool),
    ) -> Option<Self> {
        let (Exam::Solution(exam), found) = (pipeline.exam, report.verification.counterexample()?)
        else {
            return None;
        };
        let diagnosis = report.diagnosis();
        let is_only_slow = found.slowness.is_some_and(|it| it.passed.is_some());
        (!is_only_slow && !diagnosis.is_of_the_input()).then(|| Self {
            pipeline,
            exam,
            origin,
            needs_files,
            failure: found.trial.clone(),
            clues: Clues::new(report.findings(), &diagnosis.causes),
            may_silence: true,
            runs_left: RUNS,
            built_alone: 0,
            panels: None,
            pitfalls: Vec::new(),
        })
    }

    /// Its prints for debugging go first, since they may hide which number is its answer.
    fn is_noisy(&self) -> bool {
        self.failure.answers.is_noisy && self.failure.run.error.is_none() && self.may_silence
    }

    fn moves(&self) -> Option<usize> {
        if let Task::Largest { moves } = self.exam.plan.suite.task() { Some(moves) } else { None }
    }

    /// What a run of the problem as it is counts as.
    fn depth_cost(&self) -> usize {
        let of_five = match self.origin.language.dialect {
            Dialect::Python => 12,
            Dialect::Java | Dialect::JavaScript => 3,
            _ => 1,
        };
        self.moves().map_or(1, |moves| (of_five << moves.min(10)) >> 5).max(1)
    }

    fn runner<'p>(&self, program: &'p Program) -> Runner<'p> {
        let runner = Runner::new(program);
        runner.supply_files(self.needs_files);
        self.exam.settle(&runner);
        runner
    }

    fn sifter<'s>(&self, sieve: &'s Sieve) -> Sifter<'s> {
        Sifter {
            sieve,
            runner: self.runner(&sieve.program),
            position: self.failure.position,
            minds_noise: self.is_noisy(),
            dies: self.failure.verdict() == Verdict::RuntimeError,
            jobs: self.exam.plan.jobs,
        }
    }

    /// Gives nothing for each that the sieve does not hold, and stops where the budget ends.
    fn in_a_sieve(
        &mut self,
        variations: &[&Variation],
    ) -> Result<Vec<Option<EditEffect>>, PipelineError> {
        let is_of_use = self.panels.as_ref().is_none_or(Option::is_some);
        let Some(sieve) =
            &is_of_use.then(|| self.origin.sieve(variations, self.moves())).transpose()?.flatten()
        else {
            if variations.len() < 100 || !is_of_use {
                return Ok(vec![None; variations.len()]);
            }
            // The compiler has not said which one it refuses.
            self.runs_left = self.runs_left.saturating_sub(SIEVE_BUILD);
            let (first, second) = variations.split_at(variations.len() / 2);
            let first = self.in_a_sieve(first)?;
            let is_whole = first.len() == variations.len() / 2 && self.runs_left > 0;
            return Ok(
                [first, if is_whole { self.in_a_sieve(second)? } else { Vec::new() }].concat()
            );
        };
        let (sifter, is_first) = (&self.sifter(sieve), self.panels.is_none());
        if is_first {
            self.panels = Some(Panels::new(
                sifter,
                &self.failure.case,
                self.exam.plan.suite,
                self.depth_cost(),
            )?);
        }
        let panels = match &self.panels {
            Some(Some(panels)) if panels.fit(sifter)? => panels,
            _ => return Ok(vec![None; variations.len()]),
        };
        let judge = |nth: usize| -> Result<_, VerifyError> {
            if !sieve.holds(nth) {
                return Ok((sieve.refused.contains(&nth).then(EditEffect::default), 0));
            }
            let (effect, runs) =
                panels.judge(sifter, (nth, variations[nth]), is_first && nth < SECOND_CHANCES)?;
            Ok((Some(effect), runs))
        };
        let (mut effects, mut runs_left) = (Vec::new(), self.runs_left);
        find_in_order(
            0..variations.len(),
            self.exam.plan.jobs,
            judge,
            |_| false,
            |(effect, runs)| {
                (self.exam.plan.progress)(Progress::Ran);
                effects.push(effect);
                runs_left = runs_left.saturating_sub(runs.min(RUNS / FEWEST));
                (runs_left == 0 || effect == Some(EditEffect::CURES)).then_some(())
            },
        )?;
        self.runs_left = runs_left;
        Ok(effects)
    }

    fn build(&self, file: &Arc<SourceFile>) -> Result<Built, PipelineError> {
        Ok(self.origin.with_file(Arc::clone(file)).build()?)
    }

    /// The first of these cases that it fails.
    fn first_failure(
        &self,
        program: &Program,
        cases: &[Case],
    ) -> Result<Option<Trial>, VerifyError> {
        let runner = &self.runner(program);
        let ask = |nth: usize| -> Result<_, VerifyError> {
            let run = self.exam.run(runner, &cases[nth], Start::Warm, Wait::Full)?;
            Ok(Some(Trial::new(cases[nth].clone(), run, self.failure.position)?)
                .filter(|it| it.verdict() != Verdict::Passed))
        };
        match ask(0)? {
            Some(failed) => Ok(Some(failed)),
            None => {
                find_in_order(1..cases.len(), self.exam.plan.jobs, ask, Option::is_some, |it| it)
            }
        }
    }

    /// What a compiler must know cannot be switched, so the likeliest few of those are built one by one.
    fn alone(&mut self, variations: &[&Variation]) -> Result<Vec<EditEffect>, PipelineError> {
        let (most, cost) =
            if self.origin.language.is_interpreted() { SCRIPTS_ALONE } else { COMPILED_ALONE };
        let count = variations.len().min(most - self.built_alone);
        self.built_alone += count;
        self.runs_left = self.runs_left.saturating_sub(count * cost);
        let cases = &self.opening(OPENING / 4);
        let try_one = |nth: usize| -> Result<_, PipelineError> {
            let built =
                self.build(&SourceFile::new(&self.origin.file.path, applied(variations[nth])))?;
            let Ok(program) = built.program else { return Ok(EditEffect::default()) };
            let failure = self.first_failure(&program, cases)?;
            Ok(if failure.is_none() { EditEffect::CURES } else { EditEffect::default() })
        };
        let mut effects = Vec::new();
        try_in_order(0..count, self.exam.plan.jobs, try_one, |it| {
            effects.push(it);
            Ok(())
        })?;
        Ok(effects)
    }

    /// Verifies an edited file as the user's was, with no word of its failures.
    fn examine(
        &self,
        built: Built,
        own: &[Case],
        cases: usize,
        tracing: When,
    ) -> Result<Examined, PipelineError> {
        let progress = &super::without_failures(self.exam.plan.progress);
        let plan = JudgedPlan { own, cases, progress, ..self.exam.plan };
        let pipeline =
            self.pipeline.for_exam(Exam::Solution(SolutionExam { plan, tracing, ..self.exam }));
        pipeline.examine(built, Target::File(&self.origin.file.path))
    }

    /// The cases that it is known to fail, and so many of the first of a run.
    fn opening(&self, count: usize) -> Vec<Case> {
        self.own_cases()
            .into_iter()
            .chain((0..count).map(|nth| self.exam.plan.suite.case(nth)))
            .collect()
    }

    fn own_cases(&self) -> Vec<Case> {
        let known =
            [&self.failure.case].into_iter().chain(&self.pitfalls).chain(self.exam.plan.own);
        known.unique().cloned().collect()
    }
}

impl Patient for SolutionPatient<'_> {
    type Error = PipelineError;

    fn proposals(&self) -> Vec<propose::Proposal> {
        let Origin { file, language, .. } = &self.origin;
        let is_wanted = |range| file.text.len() <= LONGEST_WHOLE || self.clues.is_near(&range);
        let mut proposals = propose::all(file, language.dialect, &is_wanted);
        if self.is_noisy() {
            proposals.retain(|it| it.kind == propose::EditKind::Silence);
        }
        self.clues.in_order(proposals)
    }

    fn sift(
        &mut self,
        variations: &[&Variation],
    ) -> Result<Vec<Option<EditEffect>>, PipelineError> {
        if self.runs_left == 0 {
            return Ok(Vec::new());
        }
        let first = &variations[..variations.len().min(LIKELIEST)];
        let apart = self
            .origin
            .left_out_of_a_sieve(first)
            .into_iter()
            .filter(|_| self.panels.is_none() && self.built_alone == 0)
            .collect_vec();
        let early = self.alone(&apart.iter().map(|&it| variations[it]).collect_vec())?;
        if let Some(nth) = early.iter().position(|it| *it == EditEffect::CURES) {
            return Ok([vec![None; apart[nth]], vec![Some(EditEffect::CURES)]].concat());
        }
        let mut sifted = self.in_a_sieve(variations)?;
        apart.iter().for_each(|&nth| {
            sifted.get_mut(nth).into_iter().for_each(|it| *it = Some(EditEffect::default()));
        });
        let left_out = sifted.iter().zip(variations).filter(|it| it.0.is_none()).map(|it| *it.1);
        let is_cured = sifted.contains(&Some(EditEffect::CURES));
        let mut alone = self.alone(&left_out.filter(|_| !is_cured).collect_vec())?.into_iter();
        Ok(sifted.into_iter().map(|it| it.or_else(|| alone.next())).collect())
    }

    fn prove(&mut self, file: &Arc<SourceFile>) -> Result<Proof, PipelineError> {
        let (built, suite) = (self.build(file)?, self.exam.plan.suite);
        let Ok(program) = &built.program else { return Ok(Proof::Failed) };
        let mut failure = self.first_failure(program, &self.opening(OPENING))?;
        if failure.is_none() {
            let cases = self.exam.plan.cases.max(suite.default_count() + FRESH_CASES);
            let verification =
                self.examine(built, self.exam.plan.own, cases, When::Never)?.report.verification;
            if verification.verdict == Verdict::Passed {
                return Ok(Proof::Passed(verification.cases_run));
            }
            failure = verification.counterexample().map(|it| it.trial.clone());
        }
        if failure
            .as_ref()
            .is_some_and(|it| it.verdict() == Verdict::TimeLimit && it.case.side() > 5)
        {
            return Ok(Proof::Slow);
        }
        self.pitfalls.extend(failure.map(|it| it.case));
        Ok(Proof::Failed)
    }

    fn after(&mut self, file: &Arc<SourceFile>) -> Result<Option<Self>, PipelineError> {
        let cases = self.exam.plan.suite.default_count();
        let Examined { report, ailment } =
            self.examine(self.build(file)?, &self.own_cases(), cases, When::Failed)?;
        let Some(Ailment::Solution(origin, needs_files)) = ailment else { return Ok(None) };
        Ok(Self::new(self.pipeline, &report, (*origin, needs_files)).map(|it| Self {
            runs_left: if self.is_noisy() { RUNS } else { LATER_RUNS },
            may_silence: self.may_silence && !self.is_noisy(),
            ..it
        }))
    }
}
