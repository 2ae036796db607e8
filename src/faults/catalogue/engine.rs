//! Faults that only an engine has: in its score, its legal moves, its cells and its state.

use crate::board::{Board, Direction, trace};
use crate::faults::Fault;
use crate::faults::Models::Engines;
use crate::faults::engine::{EngineModel, moved_frozen};
use crate::implementations::moved;
use crate::protocol::{Reply, Turn};
use crate::text::text;

pub const FAULTS: &[Fault] = &[
    Fault {
        id: "score-counts-one-merge",
        en: "The score counts one merge of a line or a move: 2 2 4 4 scores 12. \
             Add to the score instead of assigning it.",
        ko: "점수에 한 줄 또는 한 이동의 합치기 하나만 반영됩니다. 2 2 4 4는 12점입니다. \
             점수를 대입하지 말고 더하세요.",
        models: Engines(|| {
            vec![
                scoring(|lines| lines.iter().filter_map(|made| made.first()).sum()),
                scoring(|lines| lines.iter().filter_map(|made| made.last()).sum()),
                scoring(|lines| lines.iter().filter_map(|made| made.iter().max()).sum()),
                scoring(|lines| lines.concat().pop().unwrap_or(0)),
                scoring(|lines| lines.concat().into_iter().max().unwrap_or(0)),
                scoring(|lines| lines[lines.len() - 1].iter().sum()),
            ]
        }),
    },
    Fault {
        id: "score-counts-wrong-value",
        en: "A merge scores something other than the tile that it makes: 2 2 scores 4. \
             Add the new tile, not an old one, its exponent or 1.",
        ko: "합치기의 점수가 새로 생긴 타일의 값이 아닙니다. 2 2는 4점입니다. \
             원래 타일이나 지수, 1이 아니라 새 타일의 값을 더하세요.",
        models: Engines(|| {
            let worths: [fn(u64) -> u64; 4] =
                [|tile| tile / 2, |tile| tile * 2, |tile| tile.ilog2().into(), |_| 1];
            worths
                .map(|worth| scoring(move |lines| lines.concat().into_iter().map(worth).sum()))
                .into()
        }),
    },
    Fault {
        id: "idle-move-is-legal",
        en: "A move that changes nothing counts as legal. Compare the board before and after.",
        ko: "보드가 그대로인 이동을 가능한 이동으로 봅니다. 이동 전후의 보드를 비교하세요.",
        models: Engines(|| {
            vec![allowing(|_, _, _| true), allowing(|board, _, _| board.largest() > 0)]
        }),
    },
    Fault {
        id: "merge-is-not-a-move",
        en: "A move that only merges, with no gap to slide into, counts as changing nothing. \
             Set the flag on a merge too.",
        ko: "빈칸 없이 합쳐지기만 하는 이동을 불가능한 이동으로 봅니다. 합칠 때도 플래그를 세우세요.",
        models: Engines(|| {
            vec![allowing(|board, direction, _| {
                let tiles = (0..board.cells().len()).filter(|&at| board.cells()[at] != 0);
                moved_frozen(board, direction, &tiles.collect::<Vec<_>>()) != *board
            })]
        }),
    },
    Fault {
        id: "slide-is-not-a-move",
        en: "A move that slides without merging counts as changing nothing. \
             Compare the boards, not the scores.",
        ko: "합쳐지지 않고 밀리기만 하는 이동을 불가능한 이동으로 봅니다. 점수가 아니라 보드를 비교하세요.",
        models: Engines(|| {
            vec![allowing(|board, direction, _| {
                moved(board, direction).tiles().count() < board.tiles().count()
            })]
        }),
    },
    Fault {
        id: "over-when-full",
        en: "The game ends whenever the board is full, even where neighbours could merge. \
             It is over only when no move changes the board.",
        ko: "이웃한 타일을 합칠 수 있는데도 보드가 가득 차면 게임을 끝냅니다. \
             어떤 이동으로도 보드가 바뀌지 않을 때만 끝나야 합니다.",
        models: Engines(|| {
            vec![
                ending(|_| true),
                ending(|board| moved(board, Direction::Left) == *board),
                ending(|board| moved(board, Direction::Up) == *board),
            ]
        }),
    },
    Fault {
        id: "stale-merge-marks",
        en: "Tiles that the last move merged are still marked as merged, so they cannot merge \
             now. Clear the marks before moving and before listing the legal moves.",
        ko: "직전 이동에서 합쳐진 타일의 표시가 남아 있어 다시 합쳐지지 못합니다. \
             이동하기 전과 가능한 이동을 구하기 전에 표시를 지우세요.",
        models: Engines(|| {
            let in_legal = || text!("in the legal moves", "가능한 이동을 구할 때");
            let in_moves = EngineModel::sliding(|turn, direction| {
                moved_frozen(&turn.before, direction, &turn.merged_before).into()
            });
            vec![
                in_moves.described(text!("when moving", "이동할 때")),
                allowing(|board, direction, marks| moved_frozen(board, direction, marks) != *board)
                    .described(in_legal()),
                allowing(moves_unless_into_a_mark).described(in_legal()),
            ]
        }),
    },
    Fault {
        id: "tile-overflow",
        en: "The engine's cells cannot hold the merged tile: four bits end at 32768. Widen the \
             cells, or state the largest tile with `--max-tile` or `max_tile`.",
        ko: "합쳐진 타일이 칸의 범위를 넘습니다. 4비트로는 32768까지만 담을 수 있습니다. \
             칸을 넓히거나, `--max-tile` 또는 `max_tile`로 최대 타일을 알려 주세요.",
        models: Engines(|| {
            [6, 7, 11, 14, 15, 16, 30, 31].into_iter().flat_map(overflowing).collect()
        }),
    },
];

/// An engine whose score is `score` of the tiles made in each line, from the wall outward.
fn scoring(score: impl Fn(&[Vec<u64>]) -> u64 + 'static) -> EngineModel {
    EngineModel::spoiling(move |turn, reply| {
        let Some(direction) = turn.direction else { return };
        let (rows, cols) = (turn.before.rows(), turn.before.cols());
        let merged = trace::merged_cells(&turn.before, direction, &turn.after);
        let made = |line| {
            let cells = direction.line(rows, cols, line).filter(|at| merged.contains(at));
            cells.map(|at| turn.after.cells()[at]).collect()
        };
        let lines: Vec<_> = (0..direction.lines(rows, cols).0).map(made).collect();
        reply.score = reply.score.map(|total| total - turn.gain as i64 + score(&lines) as i64);
    })
}

/// An engine that takes a move to be legal when `legal` holds of the board, the direction and
/// the cells that were last merged into.
fn allowing(legal: fn(&Board, Direction, &[usize]) -> bool) -> EngineModel {
    EngineModel::spoiling(move |turn, reply| {
        if reply.legal.is_some() {
            let marks = turn.merged();
            let moves = Direction::ALL.into_iter().filter(|&next| legal(&turn.after, next, &marks));
            (reply.legal, reply.over) = (Some(moves.collect()), None);
        } else {
            reply.moved = turn.direction.map(|direction| legal(&turn.before, direction, &[]));
        }
    })
}

/// Whether a tile can step toward the wall: into a gap, or into its equal if that has no mark.
fn moves_unless_into_a_mark(board: &Board, direction: Direction, marks: &[usize]) -> bool {
    let (rows, cols, cells) = (board.rows(), board.cols(), board.cells());
    (0..direction.lines(rows, cols).0).any(|index| {
        let line = || direction.line(rows, cols, index);
        line().zip(line().skip(1)).any(|(near, far)| {
            cells[far] != 0
                && (cells[near] == 0 || cells[near] == cells[far] && !marks.contains(&near))
        })
    })
}

/// An engine that ends the game when the board is full and `stuck`.
fn ending(stuck: fn(&Board) -> bool) -> EngineModel {
    EngineModel::spoiling(move |Turn { after, .. }, reply| {
        if reply.over == Some(false) && !after.cells().contains(&0) && stuck(after) {
            (reply.legal, reply.over) = (None, Some(true));
        }
    })
}

/// Engines that hold exponents up to `top`, and what each makes of a merge beyond it.
fn overflowing(top: u8) -> Vec<EngineModel> {
    let limit = Board::tile(top);
    let becoming = |value: i64| {
        EngineModel::sliding(move |turn, direction| {
            let after = moved(&turn.before, direction);
            Reply::new(
                after.cells().iter().map(|&cell| if cell > limit { value } else { cell as i64 }),
            )
        })
    };
    let refusing = EngineModel::sliding(move |Turn { before, .. }, direction| {
        let largest = (0..before.cells().len()).filter(|&at| before.cells()[at] == limit);
        moved_frozen(before, direction, &largest.collect::<Vec<_>>()).into()
    });
    vec![
        becoming(limit as i64)
            .described(text!("it saturates at {limit}", "{limit}에서 더 커지지 않음")),
        becoming(0).described(text!("tiles above {limit} vanish", "{limit}보다 큰 타일이 사라짐")),
        becoming(-2 * limit as i64)
            .described(text!("it wraps above {limit}", "{limit}보다 크면 음수가 됨")),
        refusing.described(text!("tiles of {limit} do not merge", "{limit}끼리 합쳐지지 않음")),
    ]
}
