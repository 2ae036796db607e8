//! Searches for crowded boards on which the winning path passes up merges, so that greedy cuts fail.

use fastrand::Rng;
use oracle2048::Board;
use oracle2048::internals::board::{Symmetry, random};
use oracle2048::internals::cases::tight;
use oracle2048::internals::faults::cut::Cut;
use oracle2048::internals::faults::greedy;

use crate::in_parallel;

const RESTARTS: usize = 2;

pub fn file(moves: usize) -> String {
    // The side of each board, in the order in which they are found, and the changes tried on it.
    let (sides, steps): (&[usize], _) = match moves {
        5 => (&[7, 9, 20, 7, 12, 19, 20, 9, 8, 5], 100_000),
        _ => (&[6, 6, 7, 5, 7, 6], 15_000),
    };
    let mut text = format!(
        "# Crowded boards for {moves} moves, each of which is run in its four turns. Regenerate them\n\
         # with `cargo run --release --example prepare crowded-{moves}`.\n#\n\
         # Each line has the number of greedy cuts that no earlier board caught, and the board.\n"
    );
    let cuts = greedy::family(moves).for_choosing;
    let turned = cuts.iter().flat_map(|it| Symmetry::turns().map(|turn| it.image(turn).cut()));
    let (turned, mut left) = (Vec::from_iter(turned), Vec::from_iter(0..cuts.len()));
    for (place, &side) in sides.iter().enumerate() {
        // A cut that is caught already counts a little, since milder kin lead toward one that is not.
        let weight =
            |nth: usize| match left.iter().filter(|&&it| cuts[it].is_akin(&cuts[nth])).count() {
                _ if left.contains(&nth) => 1.0,
                0 => 0.002,
                _ => 0.1,
            };
        let aim =
            Aim { turned: &turned, weights: (0..cuts.len()).map(weight).collect(), moves, steps };
        let anneal = |nth| aim.anneal(&mut random::stream(place as u64, nth), side);
        let found = in_parallel(RESTARTS, anneal).into_iter();
        let (_, board) = found.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are restarts");
        let caught = aim.caught(&board);
        let new = left.extract_if(.., |nth| caught.contains(nth)).count();
        eprintln!("N={side} catches {new} more cuts, and leaves {}", left.len());
        text += &format!("{new:3} | {board}\n");
    }
    text
}

struct Aim<'a> {
    /// Each cut in its four turns. Turning a cut costs less than turning the board.
    turned: &'a [Cut],
    /// What it is worth to catch each cut.
    weights: Vec<f64>,
    moves: usize,
    steps: usize,
}

impl Aim<'_> {
    /// The cuts that some turn of the board catches.
    fn caught(&self, board: &Board) -> Vec<usize> {
        let turned = greedy::caught(self.turned, board, self.moves);
        let mut caught: Vec<usize> = turned.into_iter().map(|nth| nth / 4).collect();
        caught.dedup();
        caught
    }

    fn worth(&self, board: &Board) -> f64 {
        self.caught(board).into_iter().map(|nth| self.weights[nth]).sum()
    }

    /// Starts from a full board on which nothing merges.
    fn anneal(&self, rng: &mut Rng, side: usize) -> (f64, Board) {
        let cell = |at: usize| 2 << (2 * random::below(rng, 3) + (at / side + at % side) % 2);
        let cells: Vec<u64> = (0..side * side).map(cell).collect();
        let mut now = (0.0, Board::new(side, side, cells).expect("they are tiles"));
        let mut best = now.clone();
        for step in 0..self.steps {
            let mut board = change(rng, &now.1);
            while rng.u8(..3) == 0 {
                board = change(rng, &board);
            }
            let heat = 0.08 * now.0 * (1.0 - step as f64 / self.steps as f64);
            let worth = self.worth(&board);
            if worth >= now.0 - heat * rng.f64() {
                now = (worth, board);
            }
            if now.0 > best.0 {
                best = now.clone();
            }
        }
        best
    }
}

/// A nudge, or a tile made equal to its neighbour.
fn change(rng: &mut Rng, board: &Board) -> Board {
    let (cells, side) = (board.cells(), board.rows());
    let at = random::below(rng, cells.len());
    if rng.bool() {
        return tight::nudge(rng, board);
    }
    let step = [1, side, cells.len() - 1, cells.len() - side][random::below(rng, 4)];
    let mut cells = cells.to_vec();
    cells[at] = cells[(at + step) % cells.len()];
    Board::new(side, side, cells).expect("they are tiles")
}
