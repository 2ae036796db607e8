//! The cases for an engine: exhaustive where that is affordable, then random.

mod exhaustive;
pub mod games;
mod scope;
mod stage;

pub use scope::{Mode, Scope, ScopeError};
pub use stage::{Claim, Content, Stage};

use crate::board::random;
use crate::protocol::Request;

/// The random moves that follow the exhaustive ones in a default run, on boards of up to 64 cells.
const RANDOM_MOVES: usize = 20_000;

/// The stages of a run of `cases` cases in all. Faults that need few and small tiles come first.
pub fn stages(scope: &Scope, mode: Mode, cases: Option<usize>, seed: u64) -> Vec<Stage> {
    let mut stages = Vec::new();
    for stage in exhaustive::STAGES.into_iter().filter(|_| mode == Mode::Moves) {
        stages.extend(scope.sizes.iter().flat_map(|&size| stage(size, scope.max_tile)));
    }
    let mut room = cases.unwrap_or(usize::MAX);
    let mut stages: Vec<_> =
        stages.into_iter().filter_map(|stage| stage.within(&mut room)).collect();
    let cells = scope.sizes.iter().map(|(rows, cols)| rows * cols).max().unwrap_or(1);
    let count = match (cases, mode) {
        (Some(_), _) => room,
        (None, Mode::Moves) => RANDOM_MOVES.min(RANDOM_MOVES * 64 / cells),
        (None, Mode::Games) => games::COUNT,
    };
    stages.extend((count > 0).then(|| random_stage(scope.clone(), mode, count, seed)));
    stages
}

fn random_stage(scope: Scope, mode: Mode, count: usize, seed: u64) -> Stage {
    let sizes = scope.sizes.clone();
    let content = match mode {
        Mode::Moves => Content::RandomBoards,
        Mode::Games => Content::RandomGames,
    };
    let case = move |nth: usize| {
        let (rng, size) = (&mut random::stream(seed, nth), scope.sizes[nth % scope.sizes.len()]);
        match mode {
            Mode::Moves => scope.random_move(rng, size, scope.top()),
            Mode::Games => {
                Request::Game(games::random(rng, games::length(nth), size, scope.max_tile))
            }
        }
    };
    Stage::new(&sizes, content, count, (0..count).map(case))
}
