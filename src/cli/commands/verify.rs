//! `verify`: a program as a solution of a judge's problem.

use std::collections::HashMap;
use std::path::Path;

use crate::cli::args::VerifyArgs;
use crate::cli::candidates::{Audience, Verified, Verifier};
use crate::cli::console::Console;
use crate::cli::files;
use crate::cli::inputs::Inputs;
use crate::cli::status::Status;
use crate::pipeline::{Exam, Examined, SolutionExam, Target};
use crate::problem::Case;
use crate::report::Remarks;
use crate::report::errors::CommandError;
use crate::source::looks::CandidateKind;
use crate::verify::Listener;
use crate::verify::judged::{JudgedPlan, Trial};

pub fn run(args: &VerifyArgs, console: &Console) -> Result<Status, CommandError> {
    let (problem, (suite, cases)) = (args.cases.problem.chosen(), args.cases.suite()?);
    let Inputs { cases: inputs, notices } = Inputs::read(&args.inputs, suite.task())?;
    if cases + inputs.len() == 0 {
        return Err(CommandError::NoCasesOrInputs);
    }
    // Under --watch, each file's last counterexample goes first.
    let mut last_failed: HashMap<String, Case> = HashMap::new();

    let verify = &mut |target: Target, progress: Listener, audience: &mut Audience| {
        let own =
            &Vec::from_iter(last_failed.get(&target.name()).into_iter().chain(&inputs).cloned());
        let jobs = args.cases.jobs.count();
        let plan = JudgedPlan { suite: &suite, own, cases, jobs, is_interpreted: false, progress };
        let exam = SolutionExam { problem, plan, is_cold: args.no_warm, tracing: args.tracing() };
        let pipeline = args.candidates.pipeline(Exam::Solution(exam), args.cases.seed.value);
        let Examined { report, ailment } = pipeline.run(target)?;

        let trial = report.verification.counterexample().map(|found| &found.trial);
        let watched = trial.filter(|_| args.candidates.watch);
        last_failed.extend(watched.map(|trial| (target.name(), trial.case.clone())));
        let save = |(folder, trial): (&Path, &Trial)| {
            files::save_case(folder, &trial.case.input(), &trial.expected())
        };
        let (saved, mut remarks) = (args.save.as_deref().zip(trial).map(save), Remarks::default());
        let error = saved.transpose().map(|path| remarks.saved.extend(path)).err();
        Ok(audience.mend((&pipeline, target), Verified { report, remarks, error }, ailment))
    };
    let kind = CandidateKind::Solution(problem);
    Verifier { args: &args.candidates, kind, notices, console, verify }.run(args.no_warm)
}
