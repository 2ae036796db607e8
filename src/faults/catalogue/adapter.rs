//! Mistakes in the few lines between the harness and an engine that may well be right.

use crate::board::{Board, Direction, Symmetry};
use crate::faults::detail::Detail;
use crate::faults::engine::EngineModel;
use crate::faults::fault::Fault;
use crate::faults::fault::Models::Engines;
use crate::faults::rule::orders;
use crate::implementations::board_after;
use crate::protocol::{Reply, Turn};

pub const FAULTS: &[Fault] = &[
    Fault {
        id: "adapter-directions",
        models: Engines(|| {
            orders().filter(|order| *order != Direction::ALL).map(redirected).collect()
        }),
    },
    Fault {
        id: "adapter-orientation",
        models: Engines(|| Symmetry::all().skip(1).flat_map(reoriented).collect()),
    },
    Fault {
        id: "adapter-exponents",
        models: Engines(|| {
            // Each gives the reply's cell from the right tile, and whether a merge made it.
            let cells: [fn(u64, bool) -> u64; 4] = [
                |tile, _| tile.ilog2().into(),
                |tile, merged| if merged { tile / 2 + 1 } else { tile },
                |tile, merged| 1 << if merged { tile / 2 + 1 } else { tile }.min(62),
                |tile, merged| if merged { (tile / 2).saturating_pow(2) } else { tile },
            ];
            cells.map(recoded).into()
        }),
    },
    Fault { id: "adapter-spawns-tile", models: Engines(|| vec![spawning(false), spawning(true)]) },
    Fault {
        id: "adapter-move-score",
        models: Engines(|| {
            vec![EngineModel::spoiling(|turn, reply| reply.score = Some(turn.gain as i64))]
        }),
    },
];

/// An adapter that asks for `order[0]` in place of left, `order[1]` in place of right, and so on.
fn redirected(order: [Direction; 4]) -> EngineModel {
    EngineModel::sliding(move |turn, direction| {
        board_after(&turn.before, order[direction as usize]).into()
    })
    .described(Detail::Redirected(order))
}

/// Adapters that apply `symmetry` on the way in, on the way out, or both ways.
fn reoriented(symmetry: Symmetry) -> [EngineModel; 3] {
    let inward = move |Turn { before, .. }: &Turn, direction| {
        let cells = symmetry.board(before).cells().to_vec();
        board_after(&Board::unchecked(before.cols(), cells), direction).into()
    };
    let outward = move |turn: &Turn, reply: &mut Reply| {
        *reply = Reply::from(symmetry.board(&turn.after));
    };
    let both = move |turn: &Turn, direction| {
        board_after(&turn.before, symmetry.direction(direction)).into()
    };
    [
        EngineModel::sliding(inward).described(Detail::OnTheWayIn),
        EngineModel::spoiling(outward).described(Detail::OnTheWayOut),
        EngineModel::sliding(both).described(Detail::BothWays),
    ]
}

fn recoded(cell: fn(u64, bool) -> u64) -> EngineModel {
    EngineModel::spoiling(move |turn, reply| {
        let merged = turn.merged();
        let cells = turn.after.cells().iter().enumerate();
        *reply = Reply::new(
            cells.map(|(at, &tile)| if tile == 0 { 0 } else { cell(tile, merged.contains(&at)) }),
        );
    })
}

/// An adapter that lets the engine add a 2 or a 4: after a legal move, or `always`.
fn spawning(always: bool) -> EngineModel {
    EngineModel::watching(move |turn, seen| {
        let mut cells = turn.expected.cells.clone();
        let empty = || (0..cells.len()).filter(|&at| cells[at] == 0);
        let fallen = |at: usize| seen.cells.get(at).copied().filter(|tile| [2, 4].contains(tile));
        let spawn = empty().find(|&at| fallen(at).is_some()).or(empty().next());
        match spawn.filter(|_| turn.direction.is_some() && (always || turn.before != turn.after)) {
            Some(at) => cells[at] = fallen(at).unwrap_or(2),
            None => return turn.expected.clone(),
        }
        Reply::new(cells)
    })
}
