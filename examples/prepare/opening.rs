//! Chooses the first cases of a run: those that catch the most for their cost, and that have every
//! answer among them.

use std::collections::HashMap;

use oracle2048::Board;
use oracle2048::internals::board::random;
use oracle2048::internals::cases::families::{self, Family};
use oracle2048::internals::cases::{cover, plant, prepared, tight};
use oracle2048::internals::faults::cut::Cut;
use oracle2048::internals::faults::greedy::{self, GreedyCut};
use oracle2048::internals::faults::{Predictor, SolutionModel, Variant, solution_variants};
use oracle2048::internals::oracle;

use crate::in_parallel;

/// The sides that these places in the order are kept for, so that the first 32 span the sizes.
const RESERVED: [(usize, usize); 7] =
    [(5, 20), (8, 2), (10, 1), (15, 20), (18, 12), (21, 19), (24, 20)];

/// The other places take no larger board than this.
const MODEST: usize = 9;

/// The cases that matter most. Right after them come the small boards' other answers.
const FIRST: usize = 32;
const SMALL: usize = 3;

/// Something that the cases are to do.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Goal {
    /// To catch this variant of the catalogue, and to do so on a large board.
    Variant(usize),
    VariantWhenLarge(usize),
    Cut(usize),
    /// To have this answer, and to have it at this small N.
    Answer(u64),
    SmallAnswer(u64, usize),
}

type Scored = (Board, Vec<Goal>);

pub fn file(moves: usize) -> String {
    let variants = solution_variants(moves);
    let cuts = Vec::from_iter(greedy::family(moves).for_choosing.iter().map(GreedyCut::cut));
    let boards = pool(moves);
    let mut pool = in_parallel(boards.len(), |nth| score(&boards[nth], &variants, &cuts, moves));
    for (nth, variant) in variants.iter().enumerate() {
        if pool.iter().all(|(_, met)| !met.contains(&Goal::Variant(nth))) {
            let board = hunt(&variant.model, moves)
                .unwrap_or_else(|| panic!("no board catches {}", variant.fault.kind.id()));
            pool.push(score(&board, &variants, &cuts, moves));
        }
    }
    let mut text = format!(
        "# The first cases for {moves} moves. Regenerate them with\n\
         # `cargo run --release --example prepare {moves}`.\n#\n\
         # Each line has the number of fault variants that no earlier board caught, and the board.\n"
    );
    let mut times: HashMap<Goal, i32> = HashMap::new();
    for place in 0.. {
        let is_new = |goal: &&Goal| !times.contains_key(goal);
        let adds_small_answer =
            |met: &[Goal]| met.iter().filter(is_new).any(|it| matches!(it, Goal::SmallAnswer(..)));
        let is_small_due = place >= FIRST && pool.iter().any(|(_, met)| adds_small_answer(met));
        if !is_small_due && place >= if moves == cover::MOVES { FIRST } else { 160 } {
            break;
        }
        let reserved = RESERVED.iter().find(|&&(at, _)| at == place).map(|&(_, side)| side);
        let sides = reserved.map_or(2..=if place < 5 { 4 } else { MODEST }, |side| side..=side);
        let is_allowed = |(board, met): &Scored| {
            if is_small_due { adds_small_answer(met) } else { sides.contains(&board.rows()) }
        };
        let choices = (0..pool.len()).filter(|&nth| is_allowed(&pool[nth]));
        let choices = choices.map(|nth| (worth(&pool[nth], &times, moves), nth));
        let (_, best) =
            choices.max_by(|a, b| a.0.total_cmp(&b.0)).expect("the pool has every side");
        let (board, met) = pool.swap_remove(best);
        let caught = met.iter().filter(is_new).filter(|it| matches!(it, Goal::Variant(_)));
        text += &format!("{:3} | {board}\n", caught.count());
        met.into_iter().for_each(|goal| *times.entry(goal).or_default() += 1);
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

/// A first catch is worth most. Later ones still count, because real faults differ a little from
/// their models, and so does a first catch on a large board, because some show only there.
fn worth((board, met): &Scored, times: &HashMap<Goal, i32>, moves: usize) -> f64 {
    // At ten moves the catalogue and the answers alone fill the first cases.
    let of_a_cut = if moves == cover::MOVES { 8.0 } else { 0.5 };
    let each = met.iter().map(|goal| match (goal, times.get(goal).copied().unwrap_or(0)) {
        (Goal::Variant(_), 0) => 200.0,
        (Goal::Answer(_), 0) => 150.0,
        (Goal::Cut(_), 0) => of_a_cut,
        (Goal::Variant(_), times) => 0.5f64.powi(times),
        (Goal::VariantWhenLarge(_), times) => 0.25f64.powi(times),
        _ => 0.0,
    });
    each.sum::<f64>() / (board.rows() as f64 + 8.0)
}

fn score(board: &Board, variants: &[Variant<SolutionModel>], cuts: &[Cut], moves: usize) -> Scored {
    let right = oracle2048::solve(board, moves).expect("the oracle agrees with itself").tile;
    let (mut predictor, side) = (Predictor::new(board), board.rows());
    let mut met = vec![Goal::Answer(right)];
    met.extend((side <= SMALL).then_some(Goal::SmallAnswer(right, side)));
    for (nth, variant) in variants.iter().enumerate() {
        if predictor.answer(&variant.model).is_some_and(|tile| tile != right) {
            met.push(Goal::Variant(nth));
            met.extend((side > 16).then_some(Goal::VariantWhenLarge(nth)));
        }
    }
    met.extend(greedy::caught(cuts, board, moves).into_iter().map(Goal::Cut));
    (board.clone(), met)
}

/// The board with every tile doubled as often as the problem allows, or less often, or halved.
fn rescaled(board: &Board) -> Vec<Board> {
    let tiles = || board.cells().iter().filter(|&&cell| cell != 0);
    let (least, most) = (tiles().min().copied().unwrap_or(2), board.largest());
    let scale = |to: u64| {
        let cells: Vec<u64> = board.cells().iter().map(|cell| cell * to / least).collect();
        Board::new(board.rows(), board.cols(), cells).expect("they are tiles")
    };
    (1..=10)
        .map(|exponent| 1 << exponent)
        .filter(|to| most * to / least <= 1024)
        .map(scale)
        .collect()
}

fn pool(moves: usize) -> Vec<Board> {
    let deep = moves != cover::MOVES;
    let plan: Vec<_> = families::plan(moves)
        .filter(|&(family, side)| !deep || side <= 3 || family == Family::LargeTiles)
        .collect();
    let rounds = if deep { 2 } else { 4 };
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
        let board = rng.choice(rescaled(&board)).unwrap_or(board);
        if side > board.rows() { plant::spread(rng, &board, side) } else { board }
    }));
    pool.extend(cover::coverings().iter().filter(|_| !deep).map(|entry| entry.board.clone()));
    pool.extend(prepared::crowded(moves));
    // Boards of one or two values, at every scale, have the lowest and the highest answers.
    for side in [1, 2, 3, 4, 6, 8] {
        let rng = &mut random::stream(4, side);
        let drawn =
            [0.15, 0.3, 0.5, 0.7].map(|fill| random::scatter(rng, (side, side), fill, 1..=2));
        let plain = [Family::OneTile, Family::LargeTiles].map(|it| it.draw(rng, side, moves));
        let drawn = drawn.into_iter().filter(|board| side <= SMALL && board.largest() > 0);
        pool.extend(drawn.chain(plain).flat_map(|board| rescaled(&board)));
    }
    // Nine equal tiles get in each other's way, where eight merge into one.
    pool.extend(rescaled(&"2 2 2 / 2 2 2 / 2 2 0".parse().expect("it is a board")));
    let has_place = |side| side <= MODEST || RESERVED.iter().any(|&(_, kept)| kept == side);
    pool.retain(|board| has_place(board.rows()));
    pool.sort_by_key(Board::to_string);
    pool.dedup();
    pool
}
