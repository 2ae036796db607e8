//! Wrong ways to search. These are the faults that survive testing.

use crate::board::Direction::{Down, Left, Right, Up};
use crate::faults::detail::Detail;
use crate::faults::fault::Fault;
use crate::faults::fault::Models::Solutions;
use crate::faults::graph::ROOT;
use crate::faults::rule;
use crate::faults::solution::{Branch, SolutionModel};
use crate::search::fast::MAX_MOVES;

pub const FAULTS: &[Fault] = &[
    Fault {
        id: "too-few-moves",
        models: Solutions(|correct| {
            making(&correct, [1, 2].map(|less| correct.moves.saturating_sub(less)))
        }),
    },
    Fault {
        id: "too-many-moves",
        models: Solutions(|correct| making(&correct, [1, 2].map(|more| correct.moves + more))),
    },
    Fault { id: "ten-moves", models: Solutions(|correct| making(&correct, [10])) },
    Fault { id: "five-moves", models: Solutions(|correct| making(&correct, [5])) },
    Fault { id: "move-not-passed-on", models: Solutions(|correct| making(&correct, [0, 1])) },
    Fault {
        id: "missing-first-move",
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
        id: "never-repeats-direction",
        models: Solutions(|correct| {
            vec![correct.pruning(|branch| branch.previous == Some(branch.direction))]
        }),
    },
    Fault {
        id: "repeats-only-without-merge",
        models: Solutions(|correct| {
            // With more moves to spare, no board is known on which this loses.
            let model = correct.recursing(|state| state.shun_repeats(ROOT, 0, None));
            Vec::from_iter((correct.moves <= 5).then_some(model))
        }),
    },
    Fault {
        id: "never-reverses",
        models: Solutions(|correct| {
            vec![correct.pruning(|branch| branch.previous == Some(branch.direction.opposite()))]
        }),
    },
    Fault {
        id: "alternates-axes",
        models: Solutions(|correct| {
            vec![correct.pruning(|Branch { previous, direction, .. }| {
                previous
                    .is_some_and(|previous| previous.is_horizontal() == direction.is_horizontal())
            })]
        }),
    },
    Fault {
        id: "combinations-not-sequences",
        models: Solutions(|correct| {
            SolutionModel::in_every_order(&[correct.pruning(|branch| {
                let rank =
                    |direction| branch.order.iter().position(|&each| Some(each) == direction);
                rank(Some(branch.direction)) < rank(branch.previous)
            })])
        }),
    },
    Fault {
        id: "stops-without-merge",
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
        id: "stops-without-growth",
        models: Solutions(|correct| vec![correct.pruning(|branch| !branch.grew)]),
    },
    Fault {
        id: "returns-at-idle-move",
        models: Solutions(|correct| {
            SolutionModel::in_every_order(&[
                correct.recursing(|state| state.return_at_idle_move(ROOT, 0))
            ])
        }),
    },
    Fault {
        id: "rotation-not-undone",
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
        id: "visited-ignores-depth",
        models: Solutions(|correct| {
            SolutionModel::in_every_order(&[
                correct.recursing(|state| state.skip_every_visited()),
                correct.recursing(|state| state.skip_visited_with_moves_left()),
            ])
        }),
    },
    Fault {
        id: "prunes-below-best",
        models: Solutions(|correct| {
            SolutionModel::in_every_order(&[
                correct.recursing(|state| state.skip_below_best_at_depth()),
                correct.recursing(|state| state.skip_below_best()),
            ])
        }),
    },
    Fault {
        id: "shared-backup",
        models: Solutions(|correct| {
            SolutionModel::in_every_order(&[
                correct.recursing(|state| state.share_backup(0, false)),
                correct.recursing(|state| state.share_backup(0, true)),
            ])
        }),
    },
    Fault {
        id: "board-not-restored",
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
