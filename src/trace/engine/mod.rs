//! Finds the line at which an engine goes wrong, by experiments on a copy that has switches.
//!
//! 1. `cases` sets the failing move among its nearest neighbours, wrong and right.
//! 2. `search` makes those moves again on the `bench`, each time with one statement changed.
//! 3. `rank` weighs what that has cured and what it has broken.
//! 4. `steps` reads the failing line of tiles out of the engine's own variables.
//!
//! Nothing here knows a language, or how the engine is driven.

mod aspect;
mod bench;
mod cases;
mod orders;
mod rank;
mod search;
mod steps;

pub use aspect::Aspect;
pub use bench::EngineCopy;
pub use steps::Holding;

use super::{Finding, Grid, Seen, Trace, Unfollowed};
use crate::board::Direction;
use crate::faults::FaultKind;
use crate::verify::engine::{Defect, WrongTurn};
use crate::verify::{Diagnosis, VerifyError};
use bench::Bench;
use rank::Weighing;

/// No more of an engine's defects are followed.
const MOST_DEFECTS: usize = 4;

/// One of an engine's defects, as it was followed.
#[derive(Clone, Debug)]
pub struct Misstep {
    /// Which of them, counted from 0.
    pub defect: usize,
    pub aspect: Aspect,
    /// Whether a loop of its own was seen never to end.
    pub has_run_away: bool,
    /// There is none at the start of a game.
    pub direction: Option<Direction>,
    pub before: Grid,
    pub expected: Grid,
    pub got: Option<Grid>,
    pub steps: Vec<Holding>,
}

pub fn follow(copy: EngineCopy, defects: &[Defect]) -> Result<Trace, VerifyError> {
    let (mut bench, mut trace) = (Bench::new(copy)?, Trace::default());
    for (nth, defect) in defects.iter().enumerate().take(MOST_DEFECTS) {
        let example = defect.example.as_ref().filter(|_| !defect.is_behind_adapter);
        let found = match example {
            _ if defect.is_behind_adapter => continue,
            Some(example) => of_defect(&mut bench, nth, example, &defect.diagnosis)?,
            None => Err(Unfollowed::OnlyCounted),
        };
        match found {
            Ok(finding) => trace.findings.push(finding),
            Err(reason) => trace.unexplained.push((nth, reason)),
        }
    }
    Ok(trace)
}

fn of_defect(
    bench: &mut Bench,
    defect: usize,
    example: &WrongTurn,
    diagnosis: &Diagnosis,
) -> Result<Result<Finding, Unfollowed>, VerifyError> {
    let Some(aspect) = Aspect::of(example) else { return Ok(Err(Unfollowed::NotRepeated)) };
    bench.begin();
    let cases = cases::gather(bench, example, aspect)?;
    let Some(cases) = cases.filter(|_| bench.has_heard()) else {
        return Ok(Err(if bench.has_heard() {
            Unfollowed::NotRepeated
        } else {
            Unfollowed::NoOwnCode
        }));
    };
    let began = std::time::Instant::now();
    let effects = search::search(bench, &cases)?;
    if std::env::var_os("ODUMP").is_some() {
        eprintln!("SEARCH {:?} left {}", began.elapsed(), bench.runs_left);
    }
    let is_of_an_order = diagnosis.causes.iter().any(|it| it.kind == FaultKind::WrongPair);
    let (switches, is_adapters) = (bench.switches, bench.is_adapters);
    let leads =
        Weighing { switches, is_adapters, cases: &cases, effects: &effects, is_of_an_order }
            .leads();
    let Some(first) = leads.first() else { return Ok(Err(Unfollowed::NoLineMatters)) };
    let steps = steps::of(bench, &cases, first)?;

    let WrongTurn { turn, got, .. } = &cases.wrong[0].seen;
    let grid = |cells: &[i64]| Grid { cols: turn.before.cols(), cells: cells.to_vec() };
    let misstep = Misstep {
        defect,
        aspect,
        has_run_away: effects.trail.runaway.is_some(),
        direction: turn.direction,
        before: Grid::from(&turn.before),
        expected: grid(cases.wrong[0].seen.expected().cells()),
        got: got.as_ref().ok().map(|it| grid(it.cells())),
        steps,
    };
    Ok(Ok(Finding::new(Seen::Misstep(misstep.into()), leads.into_iter().map(|it| it.suspect))))
}
