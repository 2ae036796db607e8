//! Builds a board for each cut that the other cases for ten moves let through.

use itertools::Itertools;
use oracle2048::internals::board::random;
use oracle2048::internals::cases::force::{Sketch, force};
use oracle2048::internals::cases::{prepared, tight};
use oracle2048::internals::faults::cut::Cut;
use oracle2048::internals::faults::greedy::{self, GreedyCut};
use oracle2048::internals::faults::look::Feature;
use oracle2048::internals::search::board_after;
use oracle2048::{Board, Direction};

use crate::{ballast, in_parallel};

const HEADER: &str = "\
# Boards for 10 moves on which each line that wins has a move that looks poor.
# Regenerate them with `cargo run --release --example prepare forced`.
#
# Each line has the number of turns in which the board is run, how that move looks in the terms of
# `src/faults/look.rs`, and the board.
";

const MOVES: usize = 10;

/// The smaller a board, the cheaper it is to run, so these are tried in their order.
const SIDES: [usize; 7] = [4, 5, 6, 7, 8, 10, 11];
const ROUNDS: usize = 6;
const SKETCHES: usize = 12;

/// The cells that a solution with the usual cuts may have to move for one case. That takes it up to
/// half of its time limit, and no case is to be slower than the judge's own.
const MOST_WORK: usize = 60_000_000;

/// A line of the file.
struct Chosen {
    cut: Cut,
    board: Board,
    turns: usize,
}

pub fn file() -> String {
    let mut family = greedy::family(MOVES).for_choosing;
    // The later a move, the harder it is to force, and the more else its board catches.
    family.sort_by_key(|it| (std::cmp::Reverse(it.depth), it.direction.is_none()));
    let cuts = family.iter().map(GreedyCut::cut).collect_vec();
    let caught = |Chosen { board, turns, .. }: &Chosen| {
        let images = prepared::turned(board.clone()).take(*turns);
        images.flat_map(|it| greedy::caught(&cuts, &it, MOVES)).unique().collect_vec()
    };

    let ballasted = with_ballast();
    let known = prepared::opening(MOVES).into_iter().chain(prepared::crowded(MOVES));
    let known = known.flat_map(|it| greedy::caught(&cuts, &it, MOVES)).chain(caught(&ballasted));
    let mut catches = vec![0; cuts.len()];
    known.for_each(|nth| catches[nth] += 1);
    let (mut chosen, mut given_up) = (Vec::new(), Vec::new());
    for (nth, own) in family.iter().enumerate() {
        if catches[nth] > 0 || given_up.contains(&(own.greed, own.depth)) {
            continue;
        }
        // A large board is dear to run, and its turns would serve only other directions.
        let turns = if own.greed.needs_a_large_board() && own.direction.is_none() { 1 } else { 4 };
        let news = |one: &Chosen| caught(one).iter().filter(|&&it| catches[it] == 0).count();
        let worth = |one: &Chosen| news(one) * MOST_WORK / (work(&one.board) + MOST_WORK / 20);
        let boards = boards_for(&cuts[nth], &SIDES, nth).into_iter();
        match boards.map(|board| Chosen { cut: cuts[nth], board, turns }).max_by_key(worth) {
            Some(best) => {
                caught(&best).into_iter().for_each(|it| catches[it] += 1);
                chosen.push(best);
            }
            None => given_up.push((own.greed, own.depth)),
        }
    }
    // A later board may catch all that an earlier one was built for.
    chosen.retain(|one| {
        let caught = caught(one);
        let is_needed = caught.iter().any(|&it| catches[it] == 1);
        if !is_needed {
            caught.into_iter().for_each(|it| catches[it] -= 1);
        }
        is_needed
    });

    chosen.push(ballasted);
    for (nth, cut) in of_history().enumerate() {
        let cheapest = boards_for(&cut, &SIDES[..3], nth).into_iter().min_by_key(work);
        chosen.extend(cheapest.map(|board| Chosen { cut, board, turns: 4 }));
    }
    let line = |Chosen { cut, board, turns }| format!("{turns} {cut:?} | {board}\n");
    HEADER.to_owned() + &chosen.into_iter().map(line).join("")
}

/// One board that forces a move with a single merge, beside one with many, at every depth. It is changed
/// until it is cheap enough to run.
fn with_ballast() -> Chosen {
    let cut = Cut::EVERY_MOVE
        .at_most(Feature::Merges, 1)
        .at_least(Feature::MostMerges, 24)
        .at_least(Feature::Tiles, 100);
    let at_each_depth = Vec::from_iter((0..MOVES as i16).map(|it| cut.exactly(Feature::Depth, it)));
    let rated = |board: Board| {
        let forces_each = greedy::caught(&at_each_depth, &board, MOVES).len() == MOVES;
        forces_each.then(|| (work(&board), board))
    };
    let rng = &mut random::stream(0, 0);
    let drawn = std::iter::repeat_with(|| ballast::board(rng, MOVES)).filter_map(rated);
    let (mut least, mut board) = drawn.take(SKETCHES).min_by_key(|it| it.0).expect("it never ends");
    while least > MOST_WORK {
        if let Some(better) = rated(tight::nudge(rng, &board)).filter(|it| it.0 <= least) {
            (least, board) = better;
        }
    }
    Chosen { cut, board, turns: 1 }
}

/// Cuts that go by the moves before, or by what earlier branches have found, as no greedy one does.
fn of_history() -> impl Iterator<Item = Cut> {
    let all = Cut::EVERY_MOVE;
    let looks = [
        all.exactly(Feature::Turn, 0),
        all.exactly(Feature::Turn, 1),
        all.at_least(Feature::Quiet, 3),
        all.at_least(Feature::Lag, 1),
        all.at_least(Feature::Lag, 2),
        all.at_most(Feature::Slack, 1),
    ];
    let depths = looks.into_iter().cartesian_product(1..MOVES as i16 - 1);
    depths.map(|(cut, depth)| cut.exactly(Feature::Depth, depth))
}

/// Those of the first side at which some sketch comes to a board.
fn boards_for(cut: &Cut, sides: &[usize], seed: usize) -> Vec<Board> {
    for (place, &side) in sides.iter().cycle().take(ROUNDS * sides.len()).enumerate() {
        let boards = in_parallel(SKETCHES, |nth| {
            let rng = &mut random::stream(seed as u64, place * SKETCHES + nth);
            let sketch = Sketch::random(rng, cut, side, MOVES);
            force(rng, cut, sketch).map(|it| it.board).filter(|it| work(it) <= MOST_WORK)
        });
        if boards.iter().any(Option::is_some) {
            eprintln!("N={side} forces {cut:?}");
            return boards.into_iter().flatten().collect();
        }
    }
    eprintln!("nothing forces {cut:?}");
    Vec::new()
}

/// The cells that are moved, in its dearest turn, by a search that skips idle moves and branches
/// where doubling at each move would not beat the best.
fn work(board: &Board) -> usize {
    fn moves_made(board: &Board, left: usize, best: &mut u64) -> usize {
        *best = board.largest().max(*best);
        if board.largest() << left <= *best {
            return 0;
        }
        let next = Direction::ALL.map(|direction| board_after(board, direction));
        4 + next
            .iter()
            .filter(|it| *it != board)
            .map(|it| moves_made(it, left - 1, best))
            .sum::<usize>()
    }
    let turns = prepared::turned(board.clone()).map(|it| moves_made(&it, MOVES, &mut 0));
    turns.max().unwrap_or(0) * board.cells().len()
}
