//! The cases for an engine: exhaustive where that is affordable, and random.

mod endings;
mod exhaustive;
pub mod games;
pub mod neighbours;
pub mod probes;
mod scope;
mod series;
pub mod steer;

pub use scope::{Scope, ScopeError};
pub use series::{Claim, Content, Series, in_turn};

use crate::board::random;
use crate::protocol::{Mode, Request};

/// The random moves of a default run, on boards of up to 64 cells.
const RANDOM_MOVES: usize = 20_000;

/// The series of a run of `cases` cases in all. They take turns, so that a short run is a fair
/// sample of a long one. Under play, they are the boards to load.
pub fn all_series(scope: &Scope, mode: Mode, cases: Option<usize>, seed: u64) -> Vec<Series> {
    let (mut all, ordinary) = (Vec::new(), scope.before_the_win());
    for series in exhaustive::SERIES.into_iter().filter(|_| mode != Mode::Games) {
        all.extend(scope.sizes.iter().flat_map(|&size| series(size, ordinary.max_tile)));
    }
    if mode == Mode::Play {
        all.extend(scope.sizes.iter().map(|&size| endings::wins(size, scope)));
        all.extend(scope.sizes.iter().map(|&size| endings::last_pairs(size, ordinary.max_tile)));
    }
    let mut all: Vec<_> = all.into_iter().map(|series| series.within(scope).spread()).collect();

    let exhaustive: usize = all.iter().map(|series| series.claim.needed).sum();
    let usual = match mode {
        Mode::Moves | Mode::Play => scope.affordable(RANDOM_MOVES),
        Mode::Games => games::COUNT,
    };
    let total = cases.unwrap_or(exhaustive + usual);
    let random = usual.max(total.saturating_sub(exhaustive));
    all.push(random_series(ordinary, mode, random, seed));
    series::share(&mut all, total);
    all
}

fn random_series(scope: Scope, mode: Mode, count: usize, seed: u64) -> Series {
    let sizes = scope.sizes.clone();
    let content = if mode == Mode::Games { Content::RandomGames } else { Content::RandomBoards };
    let case = move |nth: usize| {
        let (rng, size) = (&mut random::stream(seed, nth), scope.sizes[nth % scope.sizes.len()]);
        if mode == Mode::Games {
            let length = games::length(nth / scope.sizes.len());
            return Request::Game(games::random(rng, length, size, scope.bounds()));
        }
        let (board, direction) = scope.random_move(rng, size, scope.top());
        Request::Move(board, direction)
    };
    Series::new(&sizes, content, count, case)
}
