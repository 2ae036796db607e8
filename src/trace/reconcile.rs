//! A cause is inferred from answers, and a finding is seen. Where they differ, the finding stands.

use super::finding::Finding;
use super::{Seen, Trace, WrongMove};
use crate::board::Symmetry;
use crate::faults::Fault;
use crate::faults::FaultKind::{self, *};
use crate::faults::catalogue::catalogue;
use crate::problem::Task;
use crate::verify::Diagnosis;

/// What any trace of a wrong answer may go with.
const EVERYWHERE: [FaultKind; 2] = [NarrowInteger, SmallArray];
const OF_RESTORING: [FaultKind; 2] = [SharedBackup, BoardNotRestored];
const OF_DEPTH: [FaultKind; 2] = [TooManyMoves, TenMoves];
const OF_RECORDING: [FaultKind; 3] = [IgnoresStartingTiles, AnswerOverwritten, ScanMissesCells];

/// These leave out a move, or the look at a board, and answers cannot tell which.
const OF_EITHER: [FaultKind; 3] = [RecordsOnlyAtLastDepth, TooFewMoves, MoveNotPassedOn];

/// The faults of a solution, less the causes that its trace refutes or makes needless.
pub fn reconcile(mut faults: Vec<Diagnosis>, trace: &Trace, task: Task) -> Vec<Diagnosis> {
    let is_at_an_end =
        |it: &Finding| matches!(it.seen, Seen::InputMisread { .. } | Seen::BoardNotPrinted);
    if let Task::Largest { .. } = task {
        for Diagnosis { causes, evidence, .. } in &mut faults {
            causes.retain(|cause| stands(cause.kind, trace));
            evidence.take_if(|_| causes.is_empty());
        }
    } else if trace.findings.iter().any(is_at_an_end) {
        // It was seen to make the right slide.
        faults.retain(|fault| fault.causes.iter().all(|it| it.kind == WrongOrientation));
    }
    faults
}

fn stands(kind: FaultKind, trace: &Trace) -> bool {
    let fault = catalogue().find(|fault| fault.kind == kind);
    // That one is a wrong move too, though its model is of a whole solution.
    let is_of_the_move =
        fault.is_some_and(|fault| fault.is_of_the_move()) || kind == MatchesItselfAndVanishes;
    let agrees = |seen: &Seen| match seen {
        Seen::WrongMove(wrong) => {
            kind == MatchesItselfAndVanishes || fault.is_some_and(|it| predicts(it, wrong))
        }
        Seen::StaleBoard { .. } => OF_RESTORING.contains(&kind),
        Seen::ExtraMove { .. } => OF_DEPTH.contains(&kind),
        // How an answer is lost cannot be told from answers, and the finding has its lines.
        Seen::AnswerNotRecorded { .. } => OF_EITHER.contains(&kind),
        // Every other fault of a search leaves some move out.
        Seen::MoveNotTried { .. } => {
            let others = [&OF_RESTORING[..], &OF_DEPTH, &OF_RECORDING].concat();
            kind == MissingDirection || !is_of_the_move && !others.contains(&kind)
        }
        _ => false,
    };
    let mut of_boards =
        trace.findings.iter().map(|it| &it.seen).filter(|it| it.is_of_boards()).peekable();
    match of_boards.peek() {
        _ if EVERYWHERE.contains(&kind) => true,
        Some(_) => of_boards.any(agrees),
        None => !(trace.moves_are_right && is_of_the_move && kind != MissingDirection),
    }
}

/// Whether a fault makes just that board, in any way that the move may have gone.
fn predicts(fault: &Fault, wrong: &WrongMove) -> bool {
    let turns = Symmetry::all().take(if wrong.is_upright() { 1 } else { 8 });
    let mut boards = turns.filter_map(|turn| wrong.before.image(turn).to_board());
    boards.any(|board| wrong.directions().any(|way| fault.slides(&board, way, &wrong.got.cells)))
}
