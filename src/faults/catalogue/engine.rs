//! Faults that only an engine has: in its score, its legal moves, its cells and its state.

use itertools::Itertools;

use super::adapter::redirected;
use crate::board::{Board, Direction};
use crate::faults::FaultKind::*;
use crate::faults::detail::Detail;
use crate::faults::engine::{EngineModel, slide_frozen};
use crate::faults::fault::Fault;
use crate::faults::fault::Models::{EngineLines, Engines};
use crate::faults::rule::Line;
use crate::implementations::board_after;
use crate::protocol::{Reply, Turn, TurnKind};

pub const FAULTS: &[Fault] = &[
    Fault { kind: NeverSlides, models: EngineLines(&[Line::merge_neighbours]) },
    Fault {
        kind: EdgeLineDoesNotSlide,
        models: EngineLines(&[
            |line| merging_in_place(line, 0),
            |line| merging_in_place(line, line.count - 1),
        ]),
    },
    Fault {
        kind: EndPairNeverMerges,
        models: EngineLines(&[
            |line| merging_but_at(line, |line, _| line.cells.len().checked_sub(2)),
            |line| merging_but_at(line, |_, tiles| tiles.checked_sub(2)),
            |line| merging_but_at(line, |_, _| Some(0)),
        ]),
    },
    Fault {
        kind: JumpsOverMergedTile,
        models: EngineLines(&[
            |line| jumping(line, |_, _| true),
            |line| jumping(line, |tile, merged| tile == merged),
        ]),
    },
    Fault {
        kind: TwoKeysMoveAlike,
        models: Engines(|| {
            let pairs = Direction::ALL
                .into_iter()
                .cartesian_product(Direction::ALL)
                .filter(|(key, way)| key != way);
            pairs
                .map(|(key, way)| {
                    redirected(Direction::ALL.map(|it| if it == key { way } else { it }))
                })
                .collect()
        }),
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
                counting_any_one(),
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
    Fault { kind: ScoreIsAssigned, models: Engines(|| vec![assigning()]) },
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

/// The pair that begins at one place does not merge. That is found from the line and its count of tiles.
fn merging_but_at(line: &mut Line, place: fn(&Line, usize) -> Option<usize>) {
    line.close_gaps();
    let spared = place(line, line.cells.iter().filter(|&&cell| cell != 0).count());
    (0..line.cells.len()).filter(|&at| Some(at) != spared).for_each(|at| _ = line.merge_at(at));
    line.close_gaps();
}

/// A tile looks past each merged one that it `passes`, and merges with its equal beyond.
fn jumping(line: &mut Line, passes: fn(u8, u8) -> bool) {
    let mut stack: Vec<(u8, bool)> = Vec::new();
    for tile in line.lift() {
        match stack.iter_mut().rfind(|(other, is_merged)| !(*is_merged && passes(tile, *other))) {
            Some(other) if *other == (tile, false) => *other = (line.double(tile), true),
            _ => stack.push((tile, false)),
        }
    }
    line.lay(&stack.iter().map(|it| it.0).collect_vec());
}

/// An engine in which two of a tile become `made` of it.
fn merging_into(made: fn(u64) -> u64) -> EngineModel {
    EngineModel::sliding(move |turn, _| {
        let mut cells = turn.slid().cells().to_vec();
        turn.merged().into_iter().for_each(|at| cells[at] = made(cells[at] / 2));
        Reply::new(cells)
    })
}

/// The tiles that a move makes in each line, from the wall outward.
fn tiles_made(turn: &Turn, direction: Direction) -> Vec<Vec<u64>> {
    let ((rows, cols), merged) = (turn.before.size(), turn.merged());
    let made = |line| {
        let cells = direction.line(rows, cols, line).filter(|at| merged.contains(at));
        cells.map(|at| turn.after.cells()[at]).collect()
    };
    (0..direction.lines(rows, cols).0).map(made).collect()
}

/// An engine whose score is `score` of the tiles that are made.
fn scoring(score: impl Fn(&[Vec<u64>]) -> u64 + 'static) -> EngineModel {
    EngineModel::spoiling(move |turn, reply| {
        let Some(lines) = turn.direction.map(|it| tiles_made(turn, it)) else { return };
        reply.score =
            reply.score.map(|total| total.wrapping_add(score(&lines) as i64 - turn.gain as i64));
    })
}

/// An engine whose score, after a move that merges, is one of these. Which one hangs on the order in
/// which it takes its cells.
fn scoring_one_of(scores: fn(&Turn, &[Vec<u64>]) -> Vec<i64>) -> EngineModel {
    EngineModel::watching(move |turn, seen| {
        let merging = turn.direction.filter(|_| turn.gain > 0 && turn.expected.score.is_some());
        let scores = merging.map_or(Vec::new(), |it| scores(turn, &tiles_made(turn, it)));
        let score = seen.score.filter(|it| scores.contains(it)).or(scores.first().copied());
        Reply { score: score.or(turn.expected.score), ..turn.expected.clone() }
    })
}

fn counting_any_one() -> EngineModel {
    scoring_one_of(|turn, lines| {
        let earlier = turn.expected.score.unwrap_or(0) - turn.gain as i64;
        lines.concat().into_iter().map(|tile| earlier + tile as i64).collect()
    })
}

/// A single move has no total to lose.
fn assigning() -> EngineModel {
    scoring_one_of(|turn, lines| {
        let sums = lines.iter().map(|made| made.iter().sum()).filter(|&sum| sum > 0);
        let all = [turn.gain].into_iter().chain(sums).chain(lines.concat());
        all.filter(|_| turn.kind != TurnKind::Move).map(|it| it as i64).collect()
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
