//! From the smallest failure to what is known of each fault.

use super::{alone, each_alone, frames};
use crate::board::Direction;
use crate::cases::engine::Scope;
use crate::cases::one_move;
use crate::faults::{Detail, FaultKind};
use crate::oracle::OracleError;
use crate::problem::{Format, Move};
use crate::protocol::{Past, Reply, Turn, TurnKind};
use crate::verify::engine::{self, Sample};
use crate::verify::judged::examiner::Halt;
use crate::verify::judged::session::{FEW_BOARDS, Session};
use crate::verify::judged::trial::Flaw;
use crate::verify::judged::{Trial, range};
use crate::verify::{Diagnosis, Observation};

/// The faults, and a failure that shows the first of them.
pub fn faults(
    session: &mut Session,
    format: &'static Format,
    smallest: Trial,
) -> Result<(Trial, Vec<Diagnosis>), Halt> {
    let (nth, count) = (smallest.focus(), smallest.due.len());
    let due = format.label(nth);
    let diagnosis = match smallest.flaw() {
        Some(Flaw::WrongLabel) => {
            let got = smallest.answers.wrong_label.clone();
            Diagnosis::naming(
                FaultKind::WrongCaseLabel,
                got.map(|(_, got)| Detail::Label { due, got }),
            )
        }
        Some(Flaw::MissingAnswer) => {
            Diagnosis::observed([Observation::NoAnswer { nth, label: due }])
        }
        Some(Flaw::CellCount) => {
            Diagnosis::observed([Observation::CellCount(smallest.due[nth].cells().len())])
        }
        Some(Flaw::Noise) if !repeats_itself(format, &smallest) => Diagnosis::default(),
        _ if count > 1 => of_several(session, format, &smallest)?,
        Some(Flaw::WrongAnswer) => return of_boards(session, format, smallest),
        _ => Diagnosis::observed(range::sizes(alone(session))),
    };
    Ok((smallest, vec![diagnosis]))
}

/// Whether the first answer's label comes again with a later board.
fn repeats_itself(format: &Format, Trial { due, run, .. }: &Trial) -> bool {
    let (output, label) = (run.output.to_string(), format.label(0));
    due.len() > 1 && output.lines().filter(|line| line.trim() == label).count() > 1
}

/// Where shrinking has left more than one board.
fn of_several(
    session: &mut Session,
    format: &'static Format,
    smallest: &Trial,
) -> Result<Diagnosis, Halt> {
    let count = smallest.due.len();
    // Where runs are cut short, a board may just not have been tried by itself.
    Ok(
        if smallest.is_costly() && count > FEW_BOARDS || !is_right_alone(session, format, smallest)?
        {
            Diagnosis::default()
        } else if count > FEW_BOARDS {
            Diagnosis::observed([Observation::NeedsBoards(count)])
        } else {
            Diagnosis::naming(FaultKind::StateLeftOver, None)
        },
    )
}

fn is_right_alone(
    session: &mut Session,
    format: &'static Format,
    trial: &Trial,
) -> Result<bool, Halt> {
    let cases = each_alone(format, trial.case.asked());
    session.try_all(cases.clone())?;
    Ok(cases.iter().all(|case| session.recall(case).is_some_and(|it| it.flaw().is_none())))
}

/// Asks many moves, each alone so that none can spoil another, and explains them as an engine's.
fn of_boards(
    session: &mut Session,
    format: &'static Format,
    smallest: Trial,
) -> Result<(Trial, Vec<Diagnosis>), Halt> {
    let patterns = one_move::single_patterns(smallest.case.asked()[0].direction).collect();
    for moves in
        Direction::ALL.map(|way| one_move::survey(format, way)).into_iter().chain([patterns])
    {
        session.try_all(each_alone(format, &moves))?;
    }
    let samples = alone(session).filter_map(sample).collect::<Result<Vec<_>, _>>()?;

    let mut samples: Vec<&Sample> = samples.iter().collect();
    let mut defects = frames::take(format, &mut samples);
    defects.extend(engine::of_slides(samples));
    defects.sort_by_key(|defect| defect.example.as_ref().map(|example| example.weight()));

    let example = defects.first().and_then(|defect| defect.example.as_ref()).map(|it| &it.turn);
    let example =
        example.and_then(|it| Some(Move { board: it.before.clone(), direction: it.direction? }));
    let shown = session.find_like(&smallest, example.map(|asked| format.case([asked])))?;
    let mut faults: Vec<_> = defects.into_iter().map(|defect| defect.diagnosis).collect();
    if let Some(unknown) = faults.iter_mut().find(|fault| fault.causes.is_empty()) {
        unknown.observations.extend(range::sizes(alone(session)));
    }
    Ok((shown.unwrap_or(smallest), faults))
}

fn sample(trial: &Trial) -> Option<Result<Sample, OracleError>> {
    let got = Reply::new(trial.got().filter(|_| trial.flaw() != Some(Flaw::WrongLabel))?.to_vec());
    let (Move { board, direction }, bounds) =
        (trial.case.asked()[0].clone(), Scope::default().bounds());
    let turn = Turn::new(TurnKind::Move, board, Some(direction), Past::default(), bounds);
    Some(turn.map(|turn| Sample { request: None, turn, got }))
}
