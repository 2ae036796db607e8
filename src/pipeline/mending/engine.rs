//! An engine whose edits are tried: in a sieve, on the cases with which its lines were sought.

use std::mem::discriminant;
use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use super::Ailment;
use crate::bind::{self, Binding, Difference, EntryKind, Unreached};
use crate::build::sieve::{EngineSieve, MOST_BUILDS};
use crate::mend::{Clues, EditEffect, Patient, Proof, propose};
use crate::pipeline::engines::Copier;
use crate::pipeline::{Exam, Examined, Pipeline, PipelineError, Report, Target};
use crate::protocol::ReplyPart;
use crate::source::{SourceFile, Span, Variation};
use crate::trace::engine::{Aspect, EngineCopy, Pick, Sifted, Symptoms};
use crate::trace::{Role, Seen};
use crate::verify::Verdict;
use crate::verify::engine::EnginePlan;

/// The runs for an edit of functions or of an adapter's engine, and of a game that is played.
const RUNS: usize = 4000;
const RUNS_OF_A_GAME: usize = 1500;

/// Where a switch has shown the line, so many edits are tried first. The fewer, the surer they are to build.
const LIKELIEST: usize = 12;

/// What a build counts as.
const BUILD: usize = 50;

/// Edits are sought in no more files.
const MOST_FILES: usize = 3;

/// Of a longer file, only so many bytes around a suspect are looked at.
const NEAR: usize = 12_000;

/// An edit must pass so many cases of another seed too.
const FRESH_CASES: usize = 1000;

pub struct EnginePatient<'a> {
    pipeline: &'a Pipeline<'a>,
    plan: EnginePlan<'a>,
    target: Target<'a>,
    /// How the user's own game was bound.
    binding: Option<&'a Binding>,
    copier: Box<Copier>,
    symptoms: Symptoms,
    suspects: Vec<Span>,
    clues: Clues,
    /// Whether a switch has put every case right, and no edit has been tried yet.
    is_all_but_found: bool,
    /// Whether it has died of a move that fills the board, and so maybe in its test for the end.
    dies_when_full: bool,
    runs_left: usize,
}

impl<'a> EnginePatient<'a> {
    pub fn new(
        (pipeline, target, binding): (&'a Pipeline<'a>, Target<'a>, Option<&'a Binding>),
        report: &Report,
        (copier, symptoms): (Box<Copier>, Symptoms),
    ) -> Option<Self> {
        let Exam::Engine(plan) = pipeline.exam else { return None };
        let findings = &report.findings()[..report.findings().len().min(1)];
        Some(Self {
            pipeline,
            plan,
            target,
            binding,
            copier,
            symptoms,
            suspects: findings
                .iter()
                .flat_map(|it| &it.suspects)
                .map(|it| it.span.clone())
                .collect(),
            clues: Clues::new(findings, &report.faults.first()?.causes),
            is_all_but_found: findings
                .iter()
                .flat_map(|it| &it.suspects)
                .any(|it| it.role == Role::Mends),
            dies_when_full: findings.iter().any(|it| match &it.seen {
                Seen::Misstep(it) => {
                    it.aspect == Aspect::Run
                        && it.expected.cells.iter().filter(|&&it| it == 0).count() <= 1
                }
                _ => false,
            }),
            runs_left: if binding.is_some_and(is_played) { RUNS_OF_A_GAME } else { RUNS },
        })
    }

    /// Those that the first failure passes, a suspect's first.
    fn files(&self) -> impl Iterator<Item = &(PathBuf, Arc<SourceFile>)> {
        let paths =
            self.suspects.iter().chain(&self.symptoms.passed).map(|it| &it.file.path).unique();
        paths.filter_map(|path| self.copier.sources.iter().find(|it| it.1.path == *path))
    }

    /// Verifies the engine with an edited file as the user's was, with no word of its failures.
    fn examine(
        &self,
        file: &SourceFile,
        plan: EnginePlan,
        traces_engines: bool,
    ) -> Result<Examined, PipelineError> {
        let path =
            self.copier.sources.iter().find(|it| it.1.path == file.path).map(|it| it.0.clone());
        let options = self.copier.options_with(path.map(|it| (it, file.text.clone())));
        let progress = &super::without_failures(plan.progress);
        let pipeline = self.pipeline.for_exam(Exam::Engine(EnginePlan { progress, ..plan }));
        Pipeline { options, traces_engines, seed: plan.seed, ..pipeline }.run(self.target)
    }

    /// A game also passes if an edit has put a part of it out of reach, or has made a house rule of a fault.
    fn is_whole(&self, report: &Report) -> bool {
        let Some((new, old)) = report.binding.as_ref().zip(self.binding) else {
            return report.binding.is_some() == self.binding.is_some();
        };
        let was_unreached = |it: &Unreached| match it {
            Unreached::Part(part) => {
                old.unreached.iter().any(|it| matches!(it, Unreached::Part(other) if other == part))
            }
            _ => old.unreached.iter().any(|other| discriminant(other) == discriminant(it)),
        };
        let was_a_rule = |it: &Difference| {
            old.differences.iter().any(|other| discriminant(other) == discriminant(it))
        };
        // A game that fails early has shown few of its rules, and whether it comes to an end is chance.
        let faults = self.symptoms.aspects().collect_vec();
        let hides_a_fault = |rule: &Difference| faults.iter().any(|&it| passes_for(it, rule));
        let is_chance = |it: &Unreached| {
            matches!(it, Unreached::Part(ReplyPart::Over | ReplyPart::Won))
                && !faults.iter().any(|it| it.is_of_the_end())
        };
        // A crash may have kept the program around its functions from being played.
        let is_now_played =
            is_played(new) && old.unreached.iter().any(|it| matches!(it, Unreached::Program(..)));
        let is_new_ground =
            |it: &Unreached| is_now_played && matches!(it, Unreached::NewGame | Unreached::Restart);
        let never_ends =
            new.unreached.iter().any(|it| matches!(it, Unreached::Part(ReplyPart::Over)));
        ((new.kind, new.size) == (old.kind, old.size) || is_now_played)
            && !(self.dies_when_full && never_ends)
            && new
                .unreached
                .iter()
                .all(|it| was_unreached(it) || is_chance(it) || is_new_ground(it))
            && new.differences.iter().all(|it| was_a_rule(it) || !hides_a_fault(it))
    }
}

impl Patient for EnginePatient<'_> {
    type Error = PipelineError;

    fn proposals(&self) -> Vec<propose::Proposal> {
        let of_file = |(path, file): &(PathBuf, Arc<SourceFile>)| {
            let in_file = |spans: &[Span]| {
                spans
                    .iter()
                    .filter(|it| it.file.path == file.path)
                    .map(|it| it.range.start)
                    .collect_vec()
            };
            let (suspects, passed) = (in_file(&self.suspects), in_file(&self.symptoms.passed));
            let centres = suspects.iter().chain(passed.first()).take(3);
            let is_near = |range: std::ops::Range<usize>| {
                centres.clone().any(|at| range.start < at + NEAR && *at < range.end + NEAR)
            };
            let mut proposals = propose::all(file, bind::dialect_of(path), &is_near);
            proposals.retain(|it| {
                it.places
                    .iter()
                    .any(|it| suspects.iter().chain(&passed).any(|at| it.function.contains(at)))
            });
            proposals
        };
        self.clues.in_order(self.files().take(MOST_FILES).flat_map(of_file).collect())
    }

    fn sift(
        &mut self,
        variations: &[&Variation],
    ) -> Result<Vec<Option<EditEffect>>, PipelineError> {
        let most = if std::mem::take(&mut self.is_all_but_found) { LIKELIEST } else { usize::MAX };
        let (variations, mut refused) = (&variations[..variations.len().min(most)], Vec::new());
        for _ in 0..MOST_BUILDS {
            let Some(runs) = self.runs_left.checked_sub(BUILD) else { return Ok(Vec::new()) };
            self.runs_left = runs;
            let kept = variations
                .iter()
                .copied()
                .enumerate()
                .filter(|it| !refused.contains(&it.0))
                .collect_vec();
            let mut sieve = EngineSieve::default();
            self.files().for_each(|source| sieve.add(source, bind::dialect_of(&source.0), &kept));
            let held = (0..variations.len()).filter(|&it| sieve.holds(it));
            let picks =
                held.map(|nth| Pick { nth, is_early: sieve.early.contains(&nth) }).collect_vec();

            let options = &self.copier.options_with(sieve.texts());
            let sift = |copy: EngineCopy| {
                self.symptoms.sift(copy, sieve.switches, &picks, &mut self.runs_left)
            };
            let lent = self.copier.lend((options, &[]), &self.plan, sift)?;
            let said = match lent {
                Ok(Some(sifted)) => return Ok(effects(variations.len(), &picks, &sifted)),
                Ok(None) => return Ok(Vec::new()),
                Err(said) => said + &options.overlay.iter().map(|it| it.complaints()).join(""),
            };
            match sieve.refused(&said) {
                named if named.is_empty() => break,
                named => refused.extend(named),
            }
        }
        // The compiler has not said which one it refuses.
        match variations.len() / 2 {
            ..10 => Ok(vec![None; variations.len()]),
            half => self.sift(&variations[..half]),
        }
    }

    fn prove(&mut self, file: &Arc<SourceFile>) -> Result<Proof, PipelineError> {
        let pass = |plan| {
            self.examine(file, plan, false)
                .ok()
                .map(|it| it.report)
                .filter(|it| it.verification.verdict == Verdict::Passed)
                // A failure that did not come again is too little to blame a game, and too much for a proof.
                .filter(|it| {
                    it.binding.as_ref().is_none_or(|it| {
                        it.unconfirmed <= self.binding.map_or(0, |old| old.unconfirmed)
                    })
                })
        };
        let seed = self.plan.seed.wrapping_add(1);
        let Some(fresh) =
            pass(EnginePlan { cases: Some(FRESH_CASES), own: &[], seed, ..self.plan })
        else {
            return Ok(Proof::Failed);
        };
        let whole = pass(EnginePlan { cases: None, ..self.plan });
        let cases = |it: Report| it.verification.cases_run + fresh.verification.cases_run;
        Ok(whole
            .filter(|it| self.is_whole(it))
            .map_or(Proof::Failed, |it| Proof::Passed(cases(it))))
    }

    fn after(&mut self, file: &Arc<SourceFile>) -> Result<Option<Self>, PipelineError> {
        let Ok(Examined { report, ailment: Some(Ailment::Engine(copier, symptoms)) }) =
            self.examine(file, self.plan, true)
        else {
            return Ok(None);
        };
        let next =
            Self::new((self.pipeline, self.target, self.binding), &report, (copier, symptoms));
        Ok(next.map(|it| Self { runs_left: it.runs_left / 2, ..it }))
    }
}

fn is_played(binding: &Binding) -> bool {
    matches!(binding.kind, EntryKind::Game | EntryKind::Keys)
}

/// Whether an edit could make a fault look like this rule of the house.
fn passes_for(fault: Aspect, rule: &Difference) -> bool {
    use Difference::*;
    match rule {
        FourOdds { .. } | NewTileCells => false,
        NewTileValues(_) | StartingTiles(..) => fault == Aspect::NewTile,
        Scoring(_) => fault == Aspect::Score,
        WinTile(_) | LargestTile(_) => fault.is_of_the_end(),
        UpsideDown => true,
    }
}

/// One for each variation, as far as the last that was sifted.
fn effects(count: usize, picks: &[Pick], sifted: &[Sifted]) -> Vec<Option<EditEffect>> {
    let mut effects = vec![None; picks.get(sifted.len()).map_or(count, |next| next.nth)];
    for (pick, &Sifted { cured, harms, leaves_others }) in picks.iter().zip(sifted) {
        effects[pick.nth] =
            Some(EditEffect { relief: cured * if leaves_others { 0.9 } else { 1.0 }, harms });
    }
    effects
}
