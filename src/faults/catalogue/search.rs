//! Wrong ways to search. These are the faults that survive testing.

use crate::board::Direction::{Down, Left, Right, Up};
use crate::faults::FaultKind::*;
use crate::faults::detail::Detail;
use crate::faults::fault::Fault;
use crate::faults::fault::Models::Solutions;
use crate::faults::graph::ROOT;
use crate::faults::rule;
use crate::faults::solution::{Branch, SolutionModel};
use crate::search::fast::MAX_MOVES;

pub const FAULTS: &[Fault] = &[
    Fault {
        kind: TooFewMoves,
        models: Solutions(|correct| {
            making(&correct, [1, 2].map(|less| correct.moves.saturating_sub(less)))
        }),
    },
    Fault {
        kind: TooManyMoves,
        models: Solutions(|correct| making(&correct, [1, 2].map(|more| correct.moves + more))),
    },
    Fault { kind: TenMoves, models: Solutions(|correct| making(&correct, [10])) },
    Fault { kind: FiveMoves, models: Solutions(|correct| making(&correct, [5])) },
    Fault { kind: MoveNotPassedOn, models: Solutions(|correct| making(&correct, [0, 1])) },
    Fault {
        kind: MissingFirstMove,
        models: Solutions(|correct| {
            let model =
                correct.pruning(|branch| branch.depth == 0 && branch.direction == branch.order[0]);
            [Left, Right, Up, Down]
                .map(|first| {
                    let mut order = [Left, Right, Up, Down];
                    order.swap(0, first as usize);
                    model.ordered(order).described(Detail::Moving(vec![first]))
                })
                .into()
        }),
    },
    Fault {
        kind: NeverRepeatsDirection,
        models: Solutions(|correct| {
            vec![correct.pruning(|branch| branch.previous == Some(branch.direction))]
        }),
    },
    Fault {
        kind: RepeatsOnlyWithoutMerge,
        models: Solutions(|correct| {
            // With more moves to spare, no board is known on which this loses.
            let model = correct.recursing(|state| state.shun_repeats(ROOT, 0, None));
            Vec::from_iter((correct.moves <= 5).then_some(model))
        }),
    },
    Fault {
        kind: NeverReverses,
        models: Solutions(|correct| {
            vec![correct.pruning(|branch| branch.previous == Some(branch.direction.opposite()))]
        }),
    },
    Fault {
        kind: AlternatesAxes,
        models: Solutions(|correct| {
            vec![correct.pruning(|Branch { previous, direction, .. }| {
                previous
                    .is_some_and(|previous| previous.is_horizontal() == direction.is_horizontal())
            })]
        }),
    },
    Fault {
        kind: CombinationsNotSequences,
        models: Solutions(|correct| {
            SolutionModel::in_every_order(&[correct.pruning(|branch| {
                let rank =
                    |direction| branch.order.iter().position(|&each| Some(each) == direction);
                rank(Some(branch.direction)) < rank(branch.previous)
            })])
        }),
    },
    Fault {
        kind: StopsWithoutMerge,
        models: Solutions(|correct| {
            let cuts: [fn(&Branch) -> bool; 3] = [
                |branch| branch.quiet >= 1,
                |branch| branch.quiet >= 2,
                |branch| branch.quiet >= 3,
            ];
            cuts.map(|cut| correct.pruning(cut)).into()
        }),
    },
    Fault {
        kind: StopsWithoutGrowth,
        models: Solutions(|correct| vec![correct.pruning(|branch| !branch.grew)]),
    },
    Fault {
        kind: ReturnsAtIdleMove,
        models: Solutions(|correct| {
            SolutionModel::in_every_order(&[
                correct.recursing(|state| state.return_at_idle_move(ROOT, 0))
            ])
        }),
    },
    Fault {
        kind: RotationNotUndone,
        models: Solutions(|correct| {
            let mut models = SolutionModel::in_every_order(&[
                correct.recursing(|state| state.stay_turned((ROOT, 0), None, false)),
                correct.recursing(|state| state.stay_turned((ROOT, 0), None, true)),
            ]);
            // A board that is handed down turned meets its directions in the order of a turn.
            let handed_down =
                correct.recursing(|state| state.stay_turned((ROOT, 0), Some(0), true));
            let turns = rule::orders().filter(|order| order[2] == order[0].opposite());
            models.extend(turns.map(|order| handed_down.ordered(order)));
            models
        }),
    },
    Fault {
        kind: VisitedIgnoresDepth,
        models: Solutions(|correct| {
            SolutionModel::in_every_order(&[
                correct.recursing(|state| state.skip_every_visited()),
                correct.recursing(|state| state.skip_visited_with_moves_left()),
            ])
        }),
    },
    Fault {
        kind: PrunesBelowBest,
        models: Solutions(|correct| {
            SolutionModel::in_every_order(&[
                correct.recursing(|state| state.skip_below_best_at_depth()),
                correct.recursing(|state| state.skip_below_best()),
            ])
        }),
    },
    Fault {
        kind: SharedBackup,
        models: Solutions(|correct| {
            SolutionModel::in_every_order(&[
                correct.recursing(|state| state.share_backup(0, false)),
                correct.recursing(|state| state.share_backup(0, true)),
            ])
        }),
    },
    Fault {
        kind: BoardNotRestored,
        models: Solutions(|correct| {
            SolutionModel::in_every_order(&[
                correct.recursing(|state| state.never_restore(0)),
                correct.recursing(|state| state.copy_once_for_four_moves(ROOT, 0)),
            ])
        }),
    },
];

/// Solutions that make each of these numbers of moves, the right number aside.
fn making<const N: usize>(correct: &SolutionModel, counts: [usize; N]) -> Vec<SolutionModel> {
    let wrong = counts.into_iter().filter(|&count| count != correct.moves && count <= MAX_MOVES);
    let model = |count| {
        let detail = Detail::MoveCount { made: count, allowed: correct.moves };
        correct.with(|model| model.moves = count).described(detail)
    };
    wrong.map(model).collect()
}
