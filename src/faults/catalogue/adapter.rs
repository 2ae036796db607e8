//! Mistakes in the few lines between the harness and an engine that may well be right.

use crate::board::{Board, Direction, Symmetry};
use crate::faults::Fault;
use crate::faults::Models::Engines;
use crate::faults::engine::EngineModel;
use crate::faults::rule::orders;
use crate::implementations::moved;
use crate::protocol::{Reply, Turn};
use crate::text::{Text, text};

pub const FAULTS: &[Fault] = &[
    Fault {
        id: "adapter-directions",
        en: "The moves are right, but go the wrong way. Mend the adapter's table of directions: \
             engines number them differently.",
        ko: "이동 자체는 맞지만 방향이 다릅니다. 어댑터의 방향 표를 고치세요. 방향 번호는 엔진마다 다릅니다.",
        models: Engines(|| {
            orders().filter(|order| *order != Direction::ALL).map(redirected).collect()
        }),
    },
    Fault {
        id: "adapter-orientation",
        en: "The board is transposed, mirrored or turned on its way in or out. Mend the adapter: \
             cells go row by row, from the top left.",
        ko: "보드가 들어가거나 나올 때 전치되거나 뒤집히거나 회전됩니다. 어댑터를 고치세요. \
             칸은 왼쪽 위부터 한 행씩 차례로 씁니다.",
        models: Engines(|| Symmetry::all().skip(1).flat_map(reoriented).collect()),
    },
    Fault {
        id: "adapter-exponents",
        en: "Exponents and tile values are mixed up. Mend the adapter: requests and replies hold \
             values (2, 4, 8), so convert both ways if the engine holds exponents (1, 2, 3).",
        ko: "지수와 타일 값이 섞였습니다. 어댑터를 고치세요. 요청과 응답은 값(2, 4, 8)이므로, \
             엔진이 지수(1, 2, 3)를 쓴다면 양쪽 모두 변환해야 합니다.",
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
    Fault {
        id: "adapter-spawns-tile",
        en: "A new tile appears after the move. Mend the adapter: call the engine's slide alone, \
             not the step that also adds a random tile.",
        ko: "이동 뒤에 새 타일이 생깁니다. 어댑터를 고치세요. \
             무작위 타일까지 추가하는 함수 말고, 밀기만 하는 함수를 호출해야 합니다.",
        models: Engines(|| vec![spawning(false), spawning(true)]),
    },
    Fault {
        id: "adapter-move-score",
        en: "The score is that of the last move. Mend the adapter: a game reports its total so far.",
        ko: "점수가 마지막 이동의 점수입니다. 어댑터를 고치세요. 게임에서는 지금까지의 총점을 보고합니다.",
        models: Engines(|| {
            vec![EngineModel::spoiling(|turn, reply| reply.score = Some(turn.gain as i64))]
        }),
    },
];

/// An adapter that asks for `order[0]` in place of left, `order[1]` in place of right, and so on.
fn redirected(order: [Direction; 4]) -> EngineModel {
    let swaps = Direction::ALL.into_iter().zip(order).filter(|(asked, made)| asked != made);
    let swaps = swaps.map(|(asked, made)| Text {
        en: format!("{asked} goes {made}"),
        ko: format!("{}→{}", asked.korean(), made.korean()),
    });
    EngineModel::sliding(move |turn, direction| {
        moved(&turn.before, order[direction as usize]).into()
    })
    .described(swaps.fold(Text::default(), |all, swap| all.join(", ", &swap)))
}

/// Adapters that apply `symmetry` on the way in, on the way out, or both ways.
fn reoriented(symmetry: Symmetry) -> [EngineModel; 3] {
    let inward = move |Turn { before, .. }: &Turn, direction| {
        let cells = symmetry.board(before).cells().to_vec();
        moved(&Board::unchecked(before.cols(), cells), direction).into()
    };
    let outward = move |turn: &Turn, reply: &mut Reply| {
        *reply = Reply::from(symmetry.board(&turn.after));
    };
    let both =
        move |turn: &Turn, direction| moved(&turn.before, symmetry.direction(direction)).into();
    [
        EngineModel::sliding(inward).described(text!("on the way in", "들어갈 때")),
        EngineModel::spoiling(outward).described(text!("on the way out", "나올 때")),
        EngineModel::sliding(both).described(text!("both ways", "양쪽 모두")),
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
