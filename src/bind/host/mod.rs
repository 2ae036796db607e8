//! A running game, whatever its language: it is told [`Act`]s, and gives [`View`]s.

mod act;
mod divining;
mod driver;
mod emulator;
mod memory;
mod terminal;
mod view;
mod vigil;

pub use act::{Act, text_item};
pub use driver::Driver;
pub use terminal::{AtTerminal, MEMORY};
pub use view::{Constant, Function, Parameter, View};

use crate::board::Board;
use crate::run::confinement::is_told_of_denial;
use crate::run::{Denial, Denied, LaunchError, LaunchResult, Program};

pub trait Host {
    /// A view for each request, up to the one at which the process ends. Only the first may begin
    /// with [`Act::forget`], and until one has, there is no game.
    fn run_all(&mut self, requests: &[Vec<Act>]) -> LaunchResult<Vec<View>>;

    /// The next game has a process of its own, and draws its tiles from this seed.
    fn start_over(&mut self, seed: u64);

    /// The same, but in the process at hand if that can forget a game.
    fn rewind(&mut self, seed: u64) {
        self.start_over(seed);
    }

    fn program(&self) -> &Program;

    /// Whether its screen only stands in for a window.
    fn is_a_window(&self) -> bool {
        false
    }

    /// Whether its board can be reached only in the memory of its process.
    fn shows_its_memory(&self) -> bool {
        false
    }

    /// Tells it the board that is shown, so that it may find where that is kept.
    fn seek(&mut self, _board: &Board) {}

    /// The place that holds the tiles of that board, row by row, if it has been found.
    fn sought(&mut self) -> Option<&'static str> {
        None
    }

    /// Plays a game whose board is not shown, and gives whether its views will hold that from now on.
    fn divine(&mut self, _beginning: &[Act], _moves: &[Vec<Act>; 4]) -> LaunchResult<bool> {
        Ok(false)
    }

    fn run(&mut self, acts: &[Act]) -> LaunchResult<View> {
        Ok(self.run_all(&[acts.to_vec()])?.pop().unwrap_or_default())
    }
}

/// A game is never blamed for what its confinement has kept from it.
fn rule_out_denial(program: &Program, view: &View) -> LaunchResult<()> {
    match view.error().filter(|it| program.rules.is_some() && is_told_of_denial(&it.message)) {
        Some(error) if view.has_ended => {
            Err(LaunchError::Confined(Denial { denied: Denied::Unknown, said: error.message }))
        }
        _ => Ok(()),
    }
}
