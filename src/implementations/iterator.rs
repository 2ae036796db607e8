//! Functional: each line loses its blanks, pairs off its equal neighbours, and is padded again.

use std::iter::repeat;

use crate::board::{Board, Direction, Outcome};

type Cells = Vec<u64>;

pub fn slide(board: &Board, direction: Direction) -> Outcome {
    let rows = board.to_rows();
    let (after, scores): (Vec<Cells>, Vec<u64>) = match direction {
        Direction::Left => rows.iter().map(toward_start).unzip(),
        Direction::Right => rows.iter().map(toward_end).unzip(),
        Direction::Up => transposed(&rows).iter().map(toward_start).unzip(),
        Direction::Down => transposed(&rows).iter().map(toward_end).unzip(),
    };
    let after = match direction {
        Direction::Left | Direction::Right => after,
        Direction::Up | Direction::Down => transposed(&after),
    };
    Outcome {
        board: Board::unchecked(board.cols(), after.concat()),
        score: scores.iter().sum(),
        moved: after != rows,
    }
}

fn toward_start(line: &Cells) -> (Cells, u64) {
    let tiles: Cells = line.iter().copied().filter(|&cell| cell != 0).collect();
    // A run of equal tiles pairs off from the wall; an odd one out is left alone at its end.
    let groups = || tiles.chunk_by(PartialEq::eq).flat_map(|run| run.chunks(2));
    let merged = groups().map(|group| group.iter().sum()).chain(repeat(0)).take(line.len());
    (merged.collect(), groups().filter(|group| group.len() == 2).flatten().sum())
}

fn toward_end(line: &Cells) -> (Cells, u64) {
    let (merged, score) = toward_start(&line.iter().copied().rev().collect());
    (merged.into_iter().rev().collect(), score)
}

fn transposed(lines: &[Cells]) -> Vec<Cells> {
    (0..lines[0].len()).map(|nth| lines.iter().map(|line| line[nth]).collect()).collect()
}
