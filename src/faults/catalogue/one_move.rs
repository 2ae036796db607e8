//! Faults that only a solution of a one-move problem shows.

use crate::faults::FaultKind::*;
use crate::faults::fault::Fault;
use crate::faults::fault::Models::{OneMoveLines, Tested};
use crate::faults::rule::Line;

pub const FAULTS: &[Fault] = &[
    Fault {
        kind: ComparesByIdentity,
        // Java keeps one object for each number up to 127, and Python up to 256.
        models: OneMoveLines(&[|line| merge_below(line, 7), |line| merge_below(line, 9)]),
    },
    Fault { kind: WrongDirections, models: Tested },
    Fault { kind: WrongOrientation, models: Tested },
    Fault { kind: WrongCaseLabel, models: Tested },
    Fault { kind: StateLeftOver, models: Tested },
];

fn merge_below(line: &mut Line, exponent: u8) {
    line.close_gaps();
    for at in 0..line.cells.len() {
        if line.cells[at] < exponent {
            line.merge_at(at);
        }
    }
    line.close_gaps();
}
