//! Shrinking that knows boards: fewer rows and columns, fewer tiles, lower values.

use std::convert::Infallible;

use crate::board::Board;

/// Which rows and columns may be dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// None.
    Fixed,
    /// As many rows as columns.
    Square,
    /// Any.
    Free,
}

pub type SmallerBoards = Box<dyn Iterator<Item = Board>>;

/// The kinds of step, boldest first.
const PASSES: [fn(&Board, Shape) -> SmallerBoards; 4] =
    [drop_lines, clear_values, clear_tiles, lower_values];

/// What shrinking lowers: the cells, then the tiles, then their total.
pub fn weight(board: &Board) -> (usize, usize, u64) {
    (board.cells().len(), board.tiles().count(), board.total())
}

/// Every board that is one step smaller, boldest first.
pub fn smaller(board: &Board, shape: Shape) -> impl Iterator<Item = Board> + use<> {
    let board = board.clone();
    PASSES.into_iter().flat_map(move |pass| pass(&board, shape))
}

/// Runs `check` on a board. If that fails, it drops rows and columns, clears tiles and lowers
/// values for as long as `check` still fails.
///
/// # Errors
/// With the error of the smallest board. No single step makes that board smaller.
pub fn shrink<T, E>(board: &Board, mut check: impl FnMut(&Board) -> Result<T, E>) -> Result<T, E> {
    check(board).map_err(|mut smallest| {
        shrink_while(board.clone(), Shape::Free, |board| {
            Some(check(board).map_err(|error| smallest = error).is_err())
        });
        smallest
    })
}

/// Takes steps for as long as `fails` holds. `fails` gives `None` when its budget is spent.
pub fn shrink_while(
    board: Board,
    shape: Shape,
    mut fails: impl FnMut(&Board) -> Option<bool>,
) -> Board {
    let Ok(smallest) = try_shrink_while::<Infallible>(board, shape, |step| Ok(fails(step)));
    smallest
}

/// The same, as far as the first error.
pub fn try_shrink_while<E>(
    board: Board,
    shape: Shape,
    mut fails: impl FnMut(&Board) -> Result<Option<bool>, E>,
) -> Result<Board, E> {
    let mut is_spent = false;
    shrink_by(board, shape, |steps| {
        for (nth, step) in steps.enumerate() {
            match if is_spent { None } else { fails(&step)? } {
                Some(true) => return Ok(Some((nth, step))),
                Some(false) => (),
                None => is_spent = true,
            }
        }
        Ok(None)
    })
}

/// Takes steps for as long as `first_failing` finds one among those that it is offered, which it
/// gives with its place. It is free to try several at once.
pub fn shrink_by<E>(
    mut board: Board,
    shape: Shape,
    mut first_failing: impl FnMut(SmallerBoards) -> Result<Option<(usize, Board)>, E>,
) -> Result<Board, E> {
    loop {
        let before = board.clone();
        for pass in PASSES {
            // After a step, the pass goes on from where it was: what did not work seldom does now.
            let mut refused = 0;
            while let Some((nth, step)) =
                first_failing(Box::new(pass(&board, shape).skip(refused)))?
            {
                (board, refused) = (step, refused + nth);
            }
        }
        if board == before {
            return Ok(board);
        }
    }
}

fn drop_lines(board: &Board, shape: Shape) -> SmallerBoards {
    let (rows, cols) = board.size();
    let row_choices =
        |count| choices(rows, count, |row| (0..cols).map(|col| board.at(row, col)).sum());
    let col_choices =
        |count| choices(cols, count, |col| (0..rows).map(|row| board.at(row, col)).sum());
    let mut drops: Vec<(Vec<usize>, Vec<usize>)> = Vec::new();
    for count in halves(rows.max(cols) - 1) {
        let (by_row, by_col) = (row_choices(count).into_iter(), col_choices(count).into_iter());
        match shape {
            Shape::Fixed => (),
            Shape::Square => drops.extend(by_row.zip(by_col)),
            Shape::Free => {
                drops.extend(by_row.map(|rows| (rows, Vec::new())));
                drops.extend(by_col.map(|cols| (Vec::new(), cols)));
            }
        }
    }
    let board = board.clone();
    Box::new(drops.into_iter().map(move |(dropped_rows, dropped_cols)| {
        let kept =
            |side, dropped: &[usize]| (0..side).filter(|line| !dropped.contains(line)).collect();
        let (rows, cols): (Vec<_>, Vec<_>) = (kept(rows, &dropped_rows), kept(cols, &dropped_cols));
        Board::from_fn(rows.len(), cols.len(), |row, col| board.at(rows[row], cols[col]))
    }))
}

/// Ways to drop `count` of `side` lines: the lightest, or a run from either end. A single line
/// may be any.
fn choices(side: usize, count: usize, total: impl Fn(usize) -> u64) -> Vec<Vec<usize>> {
    let mut lightest: Vec<usize> = (0..side).collect();
    lightest.sort_by_key(|&line| total(line));
    match count {
        _ if count >= side => Vec::new(),
        1 => lightest.into_iter().map(|line| vec![line]).collect(),
        _ => vec![lightest[..count].to_vec(), (0..count).collect(), (side - count..side).collect()],
    }
}

/// Clears every tile below some value. Small tiles are often mere scenery.
fn clear_values(board: &Board, _: Shape) -> SmallerBoards {
    let (floors, board) = (values(board).into_iter().skip(1).rev(), board.clone());
    Box::new(floors.map(move |floor| board.map_tiles(|tile| if tile < floor { 0 } else { tile })))
}

/// Clears half of the tiles, then a quarter, and so on down to one.
fn clear_tiles(board: &Board, _: Shape) -> SmallerBoards {
    let tiles: Vec<usize> = (0..board.cells().len()).filter(|&at| board.cells()[at] != 0).collect();
    let runs =
        halves(tiles.len().div_ceil(2)).flat_map(|count| tiles.chunks(count).map(<[_]>::to_vec));
    let (runs, board) = (runs.collect::<Vec<_>>(), board.clone());
    Box::new(
        runs.into_iter()
            .map(move |run| run.iter().fold(board.clone(), |board, &at| board.with(at, 0))),
    )
}

/// Re-ranks the values from 2 up, then halves all from some value up, then halves one tile.
fn lower_values(board: &Board, _: Shape) -> SmallerBoards {
    let (values, board) = (values(board), board.clone());
    let ranked = board.map_tiles(|tile| 2 << values.partition_point(|&value| value < tile));
    let halved = values.iter().filter(|&&floor| floor > 2);
    let halved =
        halved.map(|&floor| board.map_tiles(|tile| if tile < floor { tile } else { tile / 2 }));
    let together: Vec<_> = (ranked != board).then_some(ranked).into_iter().chain(halved).collect();
    let singly = (0..board.cells().len()).filter_map(move |at| {
        Some(board.cells()[at]).filter(|&tile| tile > 2).map(|tile| board.with(at, tile / 2))
    });
    Box::new(together.into_iter().chain(singly))
}

/// The distinct tiles, in rising order.
fn values(board: &Board) -> Vec<u64> {
    board.tiles().collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

/// `count`, half of it, and so on down to 1.
pub fn halves(count: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(count), |count| Some(count / 2)).take_while(|&count| count > 0)
}
