//! A fourth implementation joins the other three with one call, first as it should be and then
//! with a planted fault: `cargo run --example fourth_implementation`.

use oracle2048::differential::{Differential, Discrepancy, Sweep};
use oracle2048::{Board, Direction, Outcome};

/// As it looks on the screen: tiles fall toward the wall a cell at a time, the nearest first.
/// A merged tile is marked, so that the next one cannot fall into it, unless `forgets_marks`.
fn falling(board: &Board, direction: Direction, forgets_marks: bool) -> Outcome {
    let (down, right) = match direction {
        Direction::Left => (0, -1),
        Direction::Right => (0, 1),
        Direction::Up => (-1, 0),
        Direction::Down => (1, 0),
    };
    let (rows, cols) = (board.rows(), board.cols());
    let toward_wall = |at: usize| {
        let row = (at / cols).checked_add_signed(down).filter(|&row| row < rows)?;
        let col = (at % cols).checked_add_signed(right).filter(|&col| col < cols)?;
        Some(row * cols + col)
    };
    let mut order: Vec<usize> = (0..rows * cols).collect();
    if down + right > 0 {
        order.reverse();
    }

    let (mut cells, mut marked, mut score) = (board.cells().to_vec(), vec![false; rows * cols], 0);
    for mut at in order.into_iter().filter(|&at| board.cells()[at] != 0) {
        while let Some(next) = toward_wall(at).filter(|&next| cells[next] == 0) {
            cells.swap(at, next);
            at = next;
        }
        if let Some(next) =
            toward_wall(at).filter(|&next| cells[next] == cells[at] && !marked[next])
        {
            cells[next] += std::mem::take(&mut cells[at]);
            marked[next] = !forgets_marks;
            score += cells[next];
        }
    }
    let moved = cells != board.cells();
    Outcome::new(Board::new(rows, cols, cells).expect("merged tiles are tiles"), score, moved)
}

fn main() -> Result<(), Discrepancy> {
    let random_boards = Sweep::random_boards(1000, 0);

    let four = Differential::built_in().with("falling", |board, way| falling(board, way, false));
    println!("{:?} agree on", four.implementations());
    let sweeps = [
        (Sweep::lines_of_four(), "lines: every one of four cells"),
        (random_boards, "random boards, obeying the laws"),
        (Sweep::searches(50, 0), "searches, with the fast solver"),
    ];
    for (sweep, what) in sweeps {
        four.sweep(sweep)?;
        println!("{:>8} {what}", sweep.count());
    }

    let four = Differential::built_in().with("falling", |board, way| falling(board, way, true));
    let found = four.sweep(random_boards).expect_err("the fault is caught");
    println!(
        "\nWhen `falling` forgets its marks, a random board catches it, and shrinks to\n{found}"
    );
    Ok(())
}
