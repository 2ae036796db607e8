//! Wrong ways to hold the board, and to take the answer from it.

use crate::board::Direction;
use crate::faults::FaultKind::*;
use crate::faults::detail::Detail;
use crate::faults::fault::Fault;
use crate::faults::fault::Models::Solutions;
use crate::faults::rule::Rule;
use crate::faults::solution::{FindLargest, Record, SolutionModel};

pub const FAULTS: &[Fault] = &[
    Fault {
        kind: RecordsOnlyAtLastDepth,
        models: Solutions(|correct| {
            let skipping = correct.pruning(|branch| !branch.moved);
            vec![skipping.recording(Record::LastBoards(|rows| largest(rows.iter().copied())))]
        }),
    },
    Fault {
        kind: IgnoresStartingTiles,
        models: Solutions(|correct| vec![correct.recording(Record::Merges { start: false })]),
    },
    Fault {
        kind: AnswerOverwritten,
        models: Solutions(|correct| {
            SolutionModel::in_every_order(&[correct.recursing(|state| state.overwrite_answer())])
        }),
    },
    Fault {
        kind: ScanMissesCells,
        models: Solutions(|correct| {
            let finders: [FindLargest; 7] = [
                |rows| largest(rows.iter().copied().max()),
                |rows| largest(rows[1..].iter().copied()),
                |rows| largest(rows[..rows.len() - 1].iter().copied()),
                |rows| largest(rows.iter().map(|row| &row[1..])),
                |rows| largest(rows.iter().map(|row| &row[..row.len() - 1])),
                |rows| largest(rows[1..].iter().map(|row| &row[1..])),
                |rows| largest(rows[..rows.len() - 1].iter().map(|row| &row[..row.len() - 1])),
            ];
            let models = finders.map(|find| correct.recording(Record::LastBoards(find)));
            // `max(max(board))` goes wrong far less often on a board that lies turned.
            let turned = Direction::ALL.map(|wall| models[0].turning_toward(wall));
            models.into_iter().chain(turned).collect()
        }),
    },
    Fault {
        kind: MatchesItselfAndVanishes,
        models: Solutions(|correct| {
            let rule = Rule::everywhere(|line| {
                if let tile @ 1.. = std::mem::take(&mut line.cells[0]) {
                    line.double(tile);
                }
                line.slide();
            });
            vec![correct.moving_by(rule).recording(Record::Merges { start: true })]
        }),
    },
    Fault {
        kind: NarrowInteger,
        models: Solutions(|correct| {
            let ceilings = [64, 128, 1024, 2048, 16384, 32768].into_iter();
            let model = |ceiling| {
                let detail = Detail::Ceiling(ceiling);
                correct.with(|model| model.ceiling = ceiling).described(detail)
            };
            ceilings.filter(|&ceiling| ceiling < 1024 << correct.moves).map(model).collect()
        }),
    },
    Fault {
        kind: SmallArray,
        models: Solutions(|correct| {
            let model = |capacity| {
                let detail = Detail::Capacity(capacity);
                correct.with(|model| model.capacity = capacity).described(detail)
            };
            [4, 8, 10, 15, 16, 18, 19].map(model).into()
        }),
    },
];

fn largest<'a>(rows: impl IntoIterator<Item = &'a [u8]>) -> u8 {
    rows.into_iter().flatten().copied().max().unwrap_or(0)
}
