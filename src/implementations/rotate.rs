//! Knows only how to slide left: turns the wanted wall to the left, slides, and turns back.

use crate::board::{Board, Direction, Outcome};

pub fn slide(board: &Board, direction: Direction) -> Outcome {
    let turns = match direction {
        Direction::Left => 0,
        Direction::Down => 1,
        Direction::Right => 2,
        Direction::Up => 3,
    };
    let mut rows = board.to_rows();
    let mut score = 0;
    for _ in 0..turns {
        rows = turn_clockwise(&rows);
    }
    for row in &mut rows {
        *row = slide_left(row, &mut score);
    }
    for _ in 0..(4 - turns) % 4 {
        rows = turn_clockwise(&rows);
    }
    let after = Board::unchecked(board.cols(), rows.concat());
    Outcome { moved: after != *board, board: after, score }
}

fn turn_clockwise(rows: &[Vec<u64>]) -> Vec<Vec<u64>> {
    let (height, width) = (rows.len(), rows[0].len());
    let mut turned = vec![vec![0; height]; width];
    for (r, row) in rows.iter().enumerate() {
        for (c, &cell) in row.iter().enumerate() {
            turned[c][height - 1 - r] = cell;
        }
    }
    turned
}

fn slide_left(row: &[u64], score: &mut u64) -> Vec<u64> {
    let mut slid = vec![0; row.len()];
    let mut cursor = 0;
    for &tile in row.iter().filter(|&&cell| cell != 0) {
        if slid[cursor] == 0 {
            slid[cursor] = tile;
        } else if slid[cursor] == tile {
            slid[cursor] *= 2;
            *score += slid[cursor];
            // Stepping past the merged tile is what keeps it from merging again.
            cursor += 1;
        } else {
            cursor += 1;
            slid[cursor] = tile;
        }
    }
    slid
}
