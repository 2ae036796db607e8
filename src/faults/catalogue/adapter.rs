//! Mistakes that the few lines between the harness and an engine often make. Some of them an engine
//! can make too, and their explanations then blame neither.

use crate::board::{Board, Direction, Symmetry};
use crate::faults::FaultKind::*;
use crate::faults::detail::Detail;
use crate::faults::engine::{EngineModel, add_tile_as_in};
use crate::faults::fault::Fault;
use crate::faults::fault::Models::Engines;
use crate::faults::rule::orders;
use crate::implementations::board_after;
use crate::protocol::{Reply, Turn, TurnKind};

pub const FAULTS: &[Fault] = &[
    Fault {
        kind: AdapterDirections,
        models: Engines(|| {
            orders().filter(|order| *order != Direction::ALL).map(redirected).collect()
        }),
    },
    Fault {
        kind: AdapterOrientation,
        models: Engines(|| Symmetry::all().skip(1).flat_map(reoriented).collect()),
    },
    Fault {
        kind: AdapterExponents,
        models: Engines(|| {
            // Each gives the reply's cell from the right tile, and whether a merge made it.
            // Both change a tile that only slides, which no slip in a merge does.
            let cells: [fn(u64, bool) -> u64; 2] = [
                |tile, _| tile.ilog2().into(),
                |tile, merged| 1 << if merged { tile / 2 + 1 } else { tile }.min(62),
            ];
            cells.map(recoded).into()
        }),
    },
    Fault { kind: AdapterSpawnsTile, models: Engines(|| vec![spawning()]) },
    Fault {
        kind: AdapterMoveScore,
        models: Engines(|| {
            vec![EngineModel::spoiling(|turn, reply| reply.score = Some(turn.gain as i64))]
        }),
    },
];

/// An adapter that asks for `order[0]` in place of left, `order[1]` in place of right, and so on.
pub(super) fn redirected(order: [Direction; 4]) -> EngineModel {
    EngineModel::sliding(move |turn, direction| {
        board_after(&turn.before, order[direction as usize]).into()
    })
    .described(Detail::Misread { words: Direction::ALL.map(Direction::name), made: order })
}

/// Adapters that apply `symmetry` on the way in, on the way out, or both ways.
fn reoriented(symmetry: Symmetry) -> [EngineModel; 3] {
    // Within a game, the board does not come in again.
    let comes_in = |turn: &Turn| matches!(turn.kind, TurnKind::Move | TurnKind::Load);
    let inward = move |turn: &Turn, reply: &mut Reply| {
        let cells = symmetry.board(&turn.before).cells().to_vec();
        let board = Board::unchecked(turn.before.cols(), cells);
        if comes_in(turn) {
            *reply = turn.direction.map_or(board.clone(), |way| board_after(&board, way)).into();
        }
    };
    let outward = move |turn: &Turn, reply: &mut Reply| {
        if comes_in(turn) {
            *reply = symmetry.board(&turn.after).into();
        }
    };
    let both = move |turn: &Turn, direction| {
        board_after(&turn.before, symmetry.direction(direction)).into()
    };
    [
        EngineModel::spoiling(inward).described(Detail::OnTheWayIn),
        EngineModel::spoiling(outward).described(Detail::OnTheWayOut),
        EngineModel::sliding(both).described(Detail::BothWays),
    ]
}

fn recoded(cell: fn(u64, bool) -> u64) -> EngineModel {
    EngineModel::watching(move |turn, seen| {
        let starting = seen.cells.iter().filter(|&&cell| cell != 0);
        if turn.kind == TurnKind::Reset && starting.map(|cell| (1..=2).contains(cell)).eq([true; 2])
        {
            return seen.clone();
        }
        let merged = turn.merged();
        let cells = turn.after.cells().iter().enumerate();
        Reply::new(
            cells.map(|(at, &tile)| if tile == 0 { 0 } else { cell(tile, merged.contains(&at)) }),
        )
    })
}

/// An engine that adds a 2 or a 4 of its own after a move, where none is wanted.
fn spawning() -> EngineModel {
    EngineModel::watching(|turn, seen| {
        let mut reply = turn.expected.clone();
        if turn.has_moved() && turn.kind != TurnKind::Key {
            add_tile_as_in(seen, &mut reply.cells);
        }
        reply
    })
}
