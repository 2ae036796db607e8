//! A cause is inferred from answers, and a finding is seen. Where they differ, the finding stands.

use crate::board::Symmetry;
use crate::faults::catalogue::catalogue;
use crate::faults::{Fault, FaultKind};
use crate::trace::{Seen, Trace, WrongMove};
use crate::verify::Diagnosis;

/// What any trace of a wrong answer may go with.
const EVERYWHERE: [FaultKind; 2] = [FaultKind::NarrowInteger, FaultKind::SmallArray];
const OF_RESTORING: [FaultKind; 2] = [FaultKind::SharedBackup, FaultKind::BoardNotRestored];
const OF_DEPTH: [FaultKind; 2] = [FaultKind::TooManyMoves, FaultKind::TenMoves];
const OF_RECORDING: [FaultKind; 3] =
    [FaultKind::IgnoresStartingTiles, FaultKind::AnswerOverwritten, FaultKind::ScanMissesCells];

/// These leave out a move, or the look at a board, and answers cannot tell which.
const OF_EITHER: [FaultKind; 3] =
    [FaultKind::RecordsOnlyAtLastDepth, FaultKind::TooFewMoves, FaultKind::MoveNotPassedOn];

/// A wrong move that has a model of a whole solution, and a move that may just be left out.
const SELF_MATCH: FaultKind = FaultKind::MatchesItselfAndVanishes;
const MISSING: FaultKind = FaultKind::MissingDirection;

/// Drops the causes that the trace refutes, or makes needless.
pub fn reconcile(diagnosis: &mut Diagnosis, trace: &Trace) {
    diagnosis.causes.retain(|cause| stands(cause.kind, trace));
    if diagnosis.causes.is_empty() {
        diagnosis.evidence = None;
    }
}

fn stands(kind: FaultKind, trace: &Trace) -> bool {
    let fault = catalogue().find(|fault| fault.kind == kind);
    let is_of_the_move = fault.is_some_and(|fault| fault.is_of_the_move()) || kind == SELF_MATCH;
    let agrees = |seen: &Seen| match seen {
        Seen::WrongMove(wrong) => kind == SELF_MATCH || fault.is_some_and(|it| predicts(it, wrong)),
        Seen::StaleBoard { .. } => OF_RESTORING.contains(&kind),
        Seen::ExtraMove { .. } => OF_DEPTH.contains(&kind),
        // How an answer is lost cannot be told from answers, and the finding has its lines.
        Seen::AnswerNotRecorded { .. } => OF_EITHER.contains(&kind),
        // Every other fault of a search leaves some move out.
        Seen::MoveNotTried { .. } => {
            let others = [&OF_RESTORING[..], &OF_DEPTH, &OF_RECORDING].concat();
            kind == MISSING || !is_of_the_move && !others.contains(&kind)
        }
        _ => false,
    };
    let mut of_boards =
        trace.findings.iter().map(|it| &it.seen).filter(|it| it.is_of_boards()).peekable();
    match of_boards.peek() {
        _ if EVERYWHERE.contains(&kind) => true,
        Some(_) => of_boards.any(agrees),
        None => !(trace.moves_are_right && is_of_the_move && kind != MISSING),
    }
}

/// Whether a fault makes just that board, in any way that the move may have gone.
fn predicts(fault: &Fault, wrong: &WrongMove) -> bool {
    let turns = Symmetry::all().take(if wrong.is_upright() { 1 } else { 8 });
    let mut boards = turns.filter_map(|turn| wrong.before.image(turn).to_board());
    boards.any(|board| wrong.directions().any(|way| fault.slides(&board, way, &wrong.got.cells)))
}
