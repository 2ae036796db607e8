//! A fuzz target for an engine, in one line.

use arbitrary::{Arbitrary, Unstructured};

use super::engine::EngineCheck;
use crate::board::{Board, Direction};
use crate::cases::engine::Scope;
use crate::differential::fuzz;
use crate::protocol::{Mode, Reply};

/// A fuzzer's input: one move on a merge-rich board that an engine of this size can hold.
///
/// ```
/// # use oracle2048::{Board, Direction, FuzzMove};
/// # fn engine(board: &Board, direction: Direction) -> Board {
/// #     oracle2048::slide(board, direction).unwrap().board
/// # }
/// # macro_rules! fuzz_target {
/// #     (|$input:ident: $type:ty| $body:expr) => {
/// #         let $input: $type = arbitrary::Unstructured::new(b"\0\0\x01\x01").arbitrary().unwrap();
/// #         $body
/// #     };
/// # }
/// fuzz_target!(|input: FuzzMove<4, 4, 32768>| input.check(engine));
/// ```
///
/// Its bytes keep their meaning in every release, and so does a stored corpus.
#[derive(Clone, Debug)]
pub struct FuzzMove<const ROWS: usize = 4, const COLS: usize = 4, const MAX_TILE: u64 = 131072> {
    board: Board,
    direction: Direction,
}

impl<const ROWS: usize, const COLS: usize, const MAX_TILE: u64> FuzzMove<ROWS, COLS, MAX_TILE> {
    /// Makes the move with `engine`, as [`EngineCheck::check`] does.
    ///
    /// # Panics
    /// With the shrunk counterexample and its cause, if the engine is wrong.
    pub fn check<R: Into<Reply>>(&self, engine: impl FnMut(&Board, Direction) -> R) {
        if let Err(failure) =
            EngineCheck::new().max_tile(MAX_TILE).check(&self.board, self.direction, engine)
        {
            panic!("{failure}");
        }
    }
}

/// A byte for the direction, then the cells.
impl<const ROWS: usize, const COLS: usize, const MAX_TILE: u64> Arbitrary<'_>
    for FuzzMove<ROWS, COLS, MAX_TILE>
{
    fn arbitrary(bytes: &mut Unstructured) -> arbitrary::Result<Self> {
        let scope = Scope { sizes: vec![(ROWS, COLS)], max_tile: MAX_TILE, ..Scope::default() };
        // Rejecting every input instead would let the fuzzer run for hours on nothing.
        if let Err(reason) = scope.validate(Mode::Moves) {
            panic!("FuzzMove<{ROWS}, {COLS}, {MAX_TILE}>: {reason}");
        }
        let direction = bytes.arbitrary()?;
        Ok(Self {
            board: scope.fit(fuzz::cells(bytes, (ROWS, COLS), scope.top()), direction),
            direction,
        })
    }
}
