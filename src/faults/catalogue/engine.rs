//! Faults that only an engine has: in its score, its legal moves, its cells and its state.

use crate::board::{Board, Direction, origins};
use crate::faults::FaultKind::*;
use crate::faults::detail::Detail;
use crate::faults::engine::{EngineModel, slide_frozen};
use crate::faults::fault::Fault;
use crate::faults::fault::Models::{EngineLines, Engines};
use crate::faults::rule::Line;
use crate::implementations::board_after;
use crate::protocol::{Reply, Turn, TurnKind, is_stuck};

pub const FAULTS: &[Fault] = &[
    Fault { kind: NeverSlides, models: EngineLines(&[Line::merge_neighbours]) },
    Fault {
        kind: EdgeLineDoesNotSlide,
        models: EngineLines(&[
            |line| merging_in_place(line, 0),
            |line| merging_in_place(line, line.count - 1),
        ]),
    },
    Fault { kind: MergeAddsOne, models: Engines(|| vec![merging_into(|tile| tile + 1)]) },
    Fault {
        kind: MergeSquaresTile,
        models: Engines(|| vec![merging_into(|tile| tile.saturating_pow(2))]),
    },
    Fault {
        kind: ScoreCountsOneMerge,
        models: Engines(|| {
            vec![
                scoring(|lines| lines.iter().filter_map(|made| made.first()).sum()),
                scoring(|lines| lines.iter().filter_map(|made| made.last()).sum()),
                scoring(|lines| lines.iter().filter_map(|made| made.iter().max()).sum()),
                scoring(|lines| lines.concat().pop().unwrap_or(0)),
                scoring(|lines| lines.concat().into_iter().max().unwrap_or(0)),
                scoring(|lines| lines[lines.len() - 1].iter().sum()),
                scoring(|lines| {
                    lines.iter().rfind(|made| !made.is_empty()).into_iter().flatten().sum()
                }),
            ]
        }),
    },
    Fault {
        kind: ScoreCountsWrongValue,
        models: Engines(|| {
            let worths: [fn(u64) -> u64; 4] =
                [|tile| tile / 2, |tile| tile * 2, |tile| tile.ilog2().into(), |_| 1];
            worths
                .map(|worth| scoring(move |lines| lines.concat().into_iter().map(worth).sum()))
                .into()
        }),
    },
    Fault {
        kind: IdleMoveIsLegal,
        models: Engines(|| {
            vec![allowing(|_, _, _| true), allowing(|board, _, _| board.largest() > 0)]
        }),
    },
    Fault {
        kind: MergeIsNotAMove,
        models: Engines(|| {
            vec![allowing(|board, direction, _| {
                let tiles = (0..board.cells().len()).filter(|&at| board.cells()[at] != 0);
                slide_frozen(board, direction, &tiles.collect::<Vec<_>>()) != *board
            })]
        }),
    },
    Fault {
        kind: SlideIsNotAMove,
        models: Engines(|| {
            vec![allowing(|board, direction, _| {
                board_after(board, direction).tiles().count() < board.tiles().count()
            })]
        }),
    },
    Fault {
        kind: OverWhenFull,
        models: Engines(|| {
            vec![
                ending(|_| true),
                ending(|board| board_after(board, Direction::Left) == *board)
                    .described(Detail::OverlooksColumns),
                ending(|board| board_after(board, Direction::Up) == *board)
                    .described(Detail::OverlooksRows),
            ]
        }),
    },
    Fault {
        kind: OverComesLate,
        models: Engines(|| {
            let late = EngineModel::spoiling(|turn, reply| {
                reply.over = reply.over.map(|_| turn.is_idle() && is_stuck(&turn.before));
            });
            let never = EngineModel::spoiling(|_, reply| reply.over = reply.over.map(|_| false));
            vec![late.described(Detail::OneKeyLate), never.described(Detail::Never)]
        }),
    },
    Fault {
        kind: StaleMergeMarks,
        models: Engines(|| {
            let in_moves = EngineModel::sliding(|turn, direction| {
                slide_frozen(&turn.before, direction, &turn.past.merged).into()
            });
            vec![
                in_moves.described(Detail::WhenMoving),
                allowing(|board, direction, marks| slide_frozen(board, direction, marks) != *board)
                    .described(Detail::InLegalMoves),
                allowing(moves_unless_into_a_mark).described(Detail::InLegalMoves),
            ]
        }),
    },
    Fault {
        kind: TileOverflow,
        models: Engines(|| {
            [6, 7, 11, 14, 15, 16, 30, 31].into_iter().flat_map(overflowing).collect()
        }),
    },
];

/// In the line `index`, neighbours merge but nothing slides.
fn merging_in_place(line: &mut Line, index: usize) {
    if line.index == index { line.merge_neighbours() } else { line.slide() }
}

/// An engine in which two of a tile become `made` of it.
fn merging_into(made: fn(u64) -> u64) -> EngineModel {
    EngineModel::sliding(move |turn, _| {
        let mut cells = turn.slid().cells().to_vec();
        turn.merged().into_iter().for_each(|at| cells[at] = made(cells[at] / 2));
        Reply::new(cells)
    })
}

/// An engine whose score is `score` of the tiles made in each line, from the wall outward.
fn scoring(score: impl Fn(&[Vec<u64>]) -> u64 + 'static) -> EngineModel {
    EngineModel::spoiling(move |turn, reply| {
        let Some(direction) = turn.direction else { return };
        let (rows, cols) = turn.before.size();
        let merged = origins::merged_cells(&turn.before, direction, &turn.after);
        let made = |line| {
            let cells = direction.line(rows, cols, line).filter(|at| merged.contains(at));
            cells.map(|at| turn.after.cells()[at]).collect()
        };
        let lines: Vec<_> = (0..direction.lines(rows, cols).0).map(made).collect();
        reply.score =
            reply.score.map(|total| total.wrapping_add(score(&lines) as i64 - turn.gain as i64));
    })
}

/// An engine that takes a move to be legal when `legal` holds of the board, the direction and
/// the cells that were last merged into. It adds no tile after a move that it takes for none.
fn allowing(legal: fn(&Board, Direction, &[usize]) -> bool) -> EngineModel {
    EngineModel::spoiling(move |turn, reply| {
        if reply.legal.is_some() {
            let marks = turn.merged();
            let moves = Direction::ALL.into_iter().filter(|&next| legal(&turn.after, next, &marks));
            (reply.legal, reply.over) = (Some(moves.collect()), None);
        }
        let Some(direction) = turn.direction.filter(|_| reply.moved.is_some()) else { return };
        reply.moved = Some(legal(&turn.before, direction, &[]));
        if turn.kind == TurnKind::Key && reply.moved == Some(false) {
            reply.cells = turn.slid().signed_cells();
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
    EngineModel::watching(move |turn, seen| {
        let mut reply = turn.expected.clone();
        if reply.over == Some(false) && turn.after.is_full() && stuck(&turn.after) {
            let over = if turn.has_been_played() { Some(true) } else { seen.over };
            (reply.legal, reply.over) = (None, over);
        }
        reply
    })
}

/// Engines that hold exponents up to `top`, and what each makes of a merge beyond it.
fn overflowing(top: u8) -> Vec<EngineModel> {
    let limit = Board::tile(top);
    let becoming = |value: i64| {
        EngineModel::sliding(move |turn, direction| {
            let after = board_after(&turn.before, direction);
            Reply::new(
                after.cells().iter().map(|&cell| if cell > limit { value } else { cell as i64 }),
            )
        })
    };
    let refusing = EngineModel::sliding(move |Turn { before, .. }, direction| {
        let largest = (0..before.cells().len()).filter(|&at| before.cells()[at] == limit);
        slide_frozen(before, direction, &largest.collect::<Vec<_>>()).into()
    });
    vec![
        becoming(limit as i64).described(Detail::Saturates(limit)),
        becoming(0).described(Detail::Vanishes(limit)),
        becoming(-2 * limit as i64).described(Detail::Wraps(limit)),
        refusing.described(Detail::DoesNotMerge(limit)),
    ]
}
