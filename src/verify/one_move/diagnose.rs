//! From the smallest failure to what is known of each fault.

use super::frames;
use super::session::{Lone, Session};
use super::shrink::FEW_BOARDS;
use super::trial::{Flaw, Trial};
use crate::board::Direction;
use crate::cases::engine::Scope;
use crate::cases::one_move;
use crate::faults::{Detail, FaultKind};
use crate::oracle::OracleError;
use crate::problem::Move;
use crate::protocol::{Past, Reply, Turn, TurnKind};
use crate::verify::engine::{self, Sample};
use crate::verify::range::FailingRange;
use crate::verify::run::Halt;
use crate::verify::{Diagnosis, Observation};

/// The faults, and a failure that shows the first of them.
pub fn faults(session: &mut Session, smallest: Trial) -> Result<(Trial, Vec<Diagnosis>), Halt> {
    let (nth, count) = (smallest.focus(), smallest.moves.len());
    let due = session.format.label(nth);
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
        Some(Flaw::Noise) if !repeats_itself(&smallest) => Diagnosis::default(),
        _ if count > 1 => of_several(session, &smallest)?,
        Some(Flaw::WrongBoard) => return of_boards(session, smallest),
        _ => Diagnosis::observed(sizes(session)),
    };
    Ok((smallest, vec![diagnosis]))
}

/// Whether the first answer's label comes again with a later board.
fn repeats_itself(Trial { format, moves, run, .. }: &Trial) -> bool {
    let (output, label) = (run.output.to_string(), format.label(0));
    moves.len() > 1 && output.lines().filter(|line| line.trim() == label).count() > 1
}

/// Where shrinking has left more than one board.
fn of_several(session: &mut Session, smallest: &Trial) -> Result<Diagnosis, Halt> {
    let count = smallest.moves.len();
    // Where runs are cut short, a board may just not have been tried by itself.
    Ok(if smallest.is_costly() && count > FEW_BOARDS || !session.is_right_alone(&smallest.moves)? {
        Diagnosis::default()
    } else if count > FEW_BOARDS {
        Diagnosis::observed([Observation::NeedsBoards(count)])
    } else {
        Diagnosis::naming(FaultKind::StateLeftOver, None)
    })
}

/// Asks many moves, each alone so that none can spoil another, and explains them as an engine's.
fn of_boards(session: &mut Session, smallest: Trial) -> Result<(Trial, Vec<Diagnosis>), Halt> {
    for direction in Direction::ALL {
        session.ask_each(one_move::survey(session.format, direction))?;
    }
    session.ask_each(one_move::lone_patterns(smallest.moves[0].direction))?;
    let samples = session.lone.iter().filter_map(sample).collect::<Result<Vec<_>, _>>()?;

    let mut samples: Vec<&Sample> = samples.iter().collect();
    let mut defects = frames::take(session.format, &mut samples);
    defects.extend(engine::of_slides(samples));
    defects.sort_by_key(|defect| defect.example.as_ref().map(|example| example.weight()));

    let example = defects.first().and_then(|defect| defect.example.as_ref()).map(|it| &it.turn);
    let example =
        example.and_then(|it| Some(Move { board: it.before.clone(), direction: it.direction? }));
    let shown = session.find_like(&smallest, example.map(|asked| vec![asked]))?;
    let mut faults: Vec<_> = defects.into_iter().map(|defect| defect.diagnosis).collect();
    if let Some(unknown) = faults.iter_mut().find(|fault| fault.causes.is_empty()) {
        unknown.observations.extend(sizes(session));
    }
    Ok((shown.map_or(smallest, |(_, trial)| trial), faults))
}

fn sample(Lone { asked, flaw, got }: &Lone) -> Option<Result<Sample, OracleError>> {
    let got = Reply::new(got.clone().filter(|_| *flaw != Some(Flaw::WrongLabel))?);
    let (Move { board, direction }, bounds) = (asked.clone(), Scope::default().bounds());
    let turn = Turn::new(TurnKind::Move, board, Some(direction), Past::default(), bounds);
    Some(turn.map(|turn| Sample { request: None, turn, got }))
}

fn sizes(session: &Session) -> Option<Observation> {
    let sides = session.lone.iter().map(|it| (it.asked.board.rows() as u64, it.has_right_logic()));
    FailingRange::of(sides)?.of_sizes()
}
