//! Works in place, without rotation: walks each line from the wall outward, lifting every tile
//! out of its cell and setting it down again.

use crate::board::{Board, Direction, Outcome};

pub fn slide(board: &Board, direction: Direction) -> Outcome {
    let (rows, cols) = (board.rows() as isize, board.cols() as isize);
    // Where the first line touches the wall, the stride to the next line, and the stride outward.
    let (corner, next_line, outward, lines, length) = match direction {
        Direction::Left => (0, cols, 1, rows, cols),
        Direction::Right => (cols - 1, cols, -1, rows, cols),
        Direction::Up => (0, 1, cols, cols, rows),
        Direction::Down => ((rows - 1) * cols, 1, -cols, cols, rows),
    };
    let mut cells = board.cells().to_vec();
    let (mut score, mut moved) = (0, false);

    for line in 0..lines {
        let wall = corner + line * next_line;
        // Where the next tile lands, and the last tile placed that may still merge.
        let (mut index, mut block) = (wall, 0);
        for step in 0..length {
            let from = wall + step * outward;
            let tile = std::mem::take(&mut cells[from as usize]);
            if tile == 0 {
                continue;
            }
            if tile == block {
                cells[(index - outward) as usize] = tile * 2;
                block = 0;
                score += tile * 2;
                moved = true;
            } else {
                cells[index as usize] = tile;
                block = tile;
                moved |= index != from;
                index += outward;
            }
        }
    }
    Outcome { board: Board::unchecked(board.cols(), cells), score, moved }
}
