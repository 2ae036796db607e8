//! Chooses the first cases of a run: those that catch the most of the catalogue for their cost.

use oracle2048::Board;
use oracle2048::internals::board::random;
use oracle2048::internals::cases::families::{self, Family};
use oracle2048::internals::cases::{cover, plant, tight};
use oracle2048::internals::faults::{Predictor, SolutionModel};
use oracle2048::internals::faults::{Variant, solution_variants};
use oracle2048::internals::oracle;

use crate::in_parallel;

/// The sides that these places in the order are kept for, so that the first 32 span the sizes.
const RESERVED: [(usize, usize); 11] = [
    (5, 20),
    (8, 2),
    (10, 1),
    (12, 7),
    (15, 20),
    (18, 12),
    (21, 19),
    (24, 20),
    (26, 9),
    (29, 17),
    (31, 20),
];

/// A board, and the variants that it catches.
type Scored = (Board, Vec<usize>);

pub fn file(moves: usize) -> String {
    let variants = solution_variants(moves);
    let boards = pool(moves);
    let mut pool = in_parallel(boards.len(), |nth| score(&boards[nth], &variants, moves));
    for (nth, variant) in variants.iter().enumerate() {
        if pool.iter().all(|(_, caught)| !caught.contains(&nth)) {
            let board = hunt(&variant.model, moves)
                .unwrap_or_else(|| panic!("no board catches {}", variant.fault.id));
            pool.push(score(&board, &variants, moves));
        }
    }
    let mut text = format!(
        "# The first cases for {moves} moves. Regenerate them with\n\
         # `cargo run --release --example prepare {moves}`.\n#\n\
         # Each line has the number of fault variants that no earlier board caught, and the board.\n"
    );
    // How often each variant has been caught: on any board, and on a large one.
    let mut times = vec![[0; 2]; variants.len()];
    for place in 0..if moves == cover::MOVES { 32 } else { 160 } {
        let reserved = RESERVED.iter().find(|&&(at, _)| at == place).map(|&(_, side)| side);
        let sides = reserved.map_or(2..=if place < 5 { 4 } else { 8 }, |side| side..=side);
        let allowed = |board: &Board| sides.contains(&board.rows());
        let choices = (0..pool.len()).filter(|&nth| allowed(&pool[nth].0));
        let best =
            choices.max_by(|&a, &b| worth(&pool[a], &times).total_cmp(&worth(&pool[b], &times)));
        let (board, caught) = pool.swap_remove(best.expect("the pool has every side"));
        text +=
            &format!("{:3} | {board}\n", caught.iter().filter(|&&nth| times[nth][0] == 0).count());
        for nth in caught {
            times[nth][0] += 1;
            times[nth][1] += i32::from(is_large(&board));
        }
    }
    text
}

/// A board for a fault that the pool misses, from ever tighter ones.
fn hunt(model: &SolutionModel, moves: usize) -> Option<Board> {
    let is_wrong = |board: &Board| {
        model.answer(board).is_some_and(|tile| Ok(tile) != oracle::answer(board, moves))
    };
    let attempt = |nth: usize| {
        let (rng, side) = (&mut random::stream(3, nth), 4 + nth % 2);
        let start = random::scatter(rng, (side, side), 0.8, 1..=4);
        let tighter = |board: &Board| Some(tight::climb(rng, board.clone(), moves, 100));
        std::iter::successors(Some(start), tighter).take(30).find(is_wrong)
    };
    (0..100).find_map(|round| {
        in_parallel(16, |nth| attempt(16 * round + nth)).into_iter().flatten().next()
    })
}

fn is_large(board: &Board) -> bool {
    board.rows() > 16
}

/// A first catch is worth most. Later ones still count, because real faults differ a little from
/// their models, and so does a first catch on a large board, because some show only there.
fn worth((board, caught): &Scored, times: &[[i32; 2]]) -> f64 {
    let each = caught.iter().map(|&nth| match times[nth] {
        [0, _] => 100.0,
        [any, large] => 0.5f64.powi(any) + if is_large(board) { 0.25f64.powi(large) } else { 0.0 },
    });
    each.sum::<f64>() / (board.rows() as f64 + 8.0)
}

fn score(board: &Board, variants: &[Variant<SolutionModel>], moves: usize) -> Scored {
    let right = oracle2048::solve(board, moves).expect("the oracle agrees with itself").tile;
    let mut predictor = Predictor::new(board);
    let caught = (0..variants.len())
        .filter(|&nth| predictor.answer(&variants[nth].model).is_some_and(|tile| tile != right));
    (board.clone(), caught.collect())
}

fn pool(moves: usize) -> Vec<Board> {
    let deep = moves != cover::MOVES;
    let plan: Vec<_> = families::plan()
        .filter(|&(family, side)| !deep || side <= 3 || family == Family::LargeTiles)
        .collect();
    let rounds = if deep { 2 } else { 8 };
    let mut pool = in_parallel(rounds * plan.len(), |nth| {
        let (family, side) = plan[nth % plan.len()];
        family.draw(&mut random::stream(1, nth), side, moves)
    });
    // Tight boards, among them some that are one or two moves short, and the same spread out.
    pool.extend(in_parallel(if deep { 420 } else { 1200 }, |nth| {
        let (rng, needed) = (&mut random::stream(2, nth), moves + [0, 0, 0, 0, 0, 1, 2][nth % 7]);
        let start = random::scatter(rng, [(3, 3), (4, 4), (3, 3)][nth % 3], 0.7, 1..=5);
        let board = tight::climb(rng, start, needed, 600);
        let side = RESERVED.get(nth % 40).map_or(0, |&(_, side)| side);
        if side > board.rows() { plant::spread(rng, &board, side) } else { board }
    }));
    pool.extend(cover::coverings().iter().filter(|_| !deep).map(|entry| entry.board.clone()));
    pool.sort_by_key(Board::to_string);
    pool.dedup();
    pool
}
