//! Every line of some length, and boards made of lines.

use super::{Board, Direction, each_index};

/// Every line of `length` cells over `values`.
pub fn all(values: &[u64], length: usize) -> impl Iterator<Item = Vec<u64>> + use<> {
    let values = values.to_vec();
    (0..values.len().pow(length as u32)).map(move |code| nth(&values, length, code))
}

/// The line whose cells are the digits of `code`.
pub fn nth(values: &[u64], length: usize, mut code: usize) -> Vec<u64> {
    let mut line = vec![0; length];
    let cells = &mut line[..];
    each_index!(at in length => {
        cells[at] = values[code % values.len()];
        code /= values.len();
    });
    line
}

/// An empty cell, and every tile up to `largest`.
pub fn values_up_to(largest: u64) -> Vec<u64> {
    (0..=Board::exponent(largest)).map(Board::tile).collect()
}

/// A board whose lines, read from the wall of `direction`, are the given ones at their indices.
/// All else is empty, and a line too long for the board is cut short.
pub fn lay<'a>(
    (rows, cols): (usize, usize),
    direction: Direction,
    lines: impl IntoIterator<Item = (usize, &'a [u64])>,
) -> Board {
    let (mut board, length) = (Board::empty((rows, cols)), direction.lines(rows, cols).1);
    let cells = &mut board.cells[..];
    for (index, line) in lines {
        let (wall, outward) = direction.walk(rows, cols, index);
        each_index!(step in line.len().min(length) => {
            cells[(wall + step as isize * outward) as usize] = line[step];
        });
    }
    board
}

/// The smallest board that holds one line.
pub fn alone(line: &[u64], direction: Direction) -> Board {
    let size = if direction.is_horizontal() { (1, line.len()) } else { (line.len(), 1) };
    lay(size, direction, [(0, line)])
}

/// Whether two of `tile` meet in this line.
pub fn has_pair(line: impl IntoIterator<Item = u64>, tile: u64) -> bool {
    let mut previous = 0;
    let mut tiles = line.into_iter().filter(|&cell| cell != 0);
    tiles.any(|cell| std::mem::replace(&mut previous, cell) == tile && cell == tile)
}
