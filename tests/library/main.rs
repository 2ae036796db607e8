//! The library, from the outside: known answers, snapshots, laws, cases, faults and checks.

mod boards;
mod cases;
mod engine_defects;
mod engine_faults;
mod engines;
mod fuzz_inputs;
mod generators;
mod greedy_cuts;
mod known_answers;
mod layout;
mod one_move;
mod planted;
mod play;
mod play_faults;
mod properties;
mod released;
mod searches;
mod shrinking;
#[path = "../common/snapshot.rs"]
mod snapshot;
mod snapshots;
mod solution_faults;
mod solutions;
mod solver;

use oracle2048::Board;

fn board(text: &str) -> Board {
    text.parse().unwrap()
}
