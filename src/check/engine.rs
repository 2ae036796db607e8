//! Verifies a Rust closure that makes a move, or that plays a game.

use super::panics::caught;
use super::result::{Failure, Pass, conclude};
use crate::board::{Board, Direction, lines};
use crate::cases::edges::EDGE_LINES;
use crate::cases::engine::{Mode, Scope};
use crate::oracle;
use crate::protocol::{Reply, Request, Step};
use crate::report::for_tests;
use crate::verify::engine::{self, Plan, Replies};

/// Verifies an engine against the oracle: exhaustively where that is affordable, then at random.
///
/// The engine is a closure that returns a [`Reply`], or anything that converts into one. The board
/// is always checked, and so is whatever else the reply holds: the score, whether it moved.
///
/// ```
/// use oracle2048::{Board, Direction, EngineCheck};
///
/// // Right, but for mixing up left and right.
/// let engine = |board: &Board, direction| {
///     let direction = match direction {
///         Direction::Left => Direction::Right,
///         Direction::Right => Direction::Left,
///         vertical => vertical,
///     };
///     oracle2048::slide(board, direction).unwrap()
/// };
/// let failure = EngineCheck::new().max_tile(32768).verify(engine).unwrap_err();
/// assert!(failure.causes().contains(&"adapter-directions"));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct EngineCheck {
    scope: Scope,
    cases: Option<usize>,
    seed: u64,
}

impl EngineCheck {
    /// A 4×4 board, and merges that make tiles up to 131072.
    pub fn new() -> Self {
        Self::default()
    }

    /// The sizes that the engine supports, as rows and columns.
    pub fn sizes(mut self, sizes: impl IntoIterator<Item = (usize, usize)>) -> Self {
        self.scope.sizes = sizes.into_iter().collect();
        self
    }

    /// The largest tile that the engine can hold. No case holds or makes a larger one.
    pub fn max_tile(mut self, max_tile: u64) -> Self {
        self.scope.max_tile = max_tile;
        self
    }

    /// Runs this many moves or games in all. The exhaustive ones go first.
    pub fn cases(self, cases: usize) -> Self {
        Self { cases: Some(cases), ..self }
    }

    /// Varies the random cases.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Checks single moves. The engine must not add a new tile.
    ///
    /// # Errors
    /// If a reply is wrong, the engine panics, or the settings are out of range.
    pub fn verify<R: Into<Reply>>(
        &self,
        engine: impl FnMut(&Board, Direction) -> R,
    ) -> Result<Pass, Failure> {
        self.run(Mode::Moves, moving(engine))
    }

    /// Plays whole games on an engine that keeps its state from one [`Step`] to the next. Each
    /// reply is the state after the step: the board, and if it reports them the total score, the
    /// legal moves and whether the game is over.
    ///
    /// # Errors
    /// As [`verify`](Self::verify).
    pub fn verify_game<R: Into<Reply>>(
        &self,
        mut engine: impl FnMut(&Step) -> R,
    ) -> Result<Pass, Failure> {
        self.run(Mode::Games, |request, replies| {
            if let Request::Game(game) = request {
                game.steps().for_each(|step| replies.push(engine(&step).into()));
            }
        })
    }

    /// Checks one move, on a board of any size. A failure is shrunk, and its cause named.
    ///
    /// # Errors
    /// As [`verify`](Self::verify).
    pub fn check<R: Into<Reply>>(
        &self,
        board: &Board,
        direction: Direction,
        engine: impl FnMut(&Board, Direction) -> R,
    ) -> Result<(), Failure> {
        let scope = self.scope(Mode::Moves)?;
        let request = Request::Move(board.clone(), direction);
        match engine::check(&mut batched(moving(engine)), scope, request).transpose() {
            None => Ok(()),
            Some(verified) => conclude(verified).map(drop),
        }
    }

    /// A proptest strategy for moves that the engine supports, rich in merges. Failures shrink
    /// by clearing and lowering tiles.
    ///
    /// # Panics
    /// If the settings are out of range.
    #[cfg(feature = "proptest")]
    pub fn moves(&self) -> impl proptest::strategy::Strategy<Value = (Board, Direction)> + use<> {
        crate::cases::strategy::moves(
            self.scope(Mode::Moves).expect("a strategy needs valid settings").clone(),
        )
    }

    /// What the engine makes of each merge edge case in each direction, beside the right answer,
    /// as text for a snapshot. It uses the first size.
    ///
    /// # Errors
    /// If the settings are out of range. A wrong reply is no error: the table marks it.
    pub fn edge_case_table<R: Into<Reply>>(
        &self,
        mut engine: impl FnMut(&Board, Direction) -> R,
    ) -> Result<String, Failure> {
        let scope = self.scope(Mode::Moves)?;
        let mut table = String::new();
        for (name, line) in EDGE_LINES {
            for direction in Direction::ALL {
                let board = lines::lay(scope.sizes[0], direction, [(0, &line[..])]);
                let board = scope.fit(board, direction);
                let expected = oracle::slide(&board, direction).map_err(Failure::unchecked)?.into();
                let got = caught(|| engine(&board, direction).into()).ok();
                table += &for_tests::edge_case(name, &board, direction, &expected, got.as_ref());
            }
        }
        Ok(table)
    }

    fn scope(&self, mode: Mode) -> Result<&Scope, Failure> {
        self.scope.validate(mode).map(|()| &self.scope).map_err(Failure::unchecked)
    }

    fn run(
        &self,
        mode: Mode,
        reply: impl FnMut(&Request, &mut Vec<Reply>),
    ) -> Result<Pass, Failure> {
        let Self { cases, seed, .. } = *self;
        let plan = Plan { scope: self.scope(mode)?, mode, cases, seed, progress: &|_| () };
        conclude(engine::verify(&mut batched(reply), &plan))
    }
}

fn moving<R: Into<Reply>>(
    mut engine: impl FnMut(&Board, Direction) -> R,
) -> impl FnMut(&Request, &mut Vec<Reply>) {
    move |request, replies| {
        if let Request::Move(board, direction) = request {
            replies.push(engine(board, *direction).into());
        }
    }
}

/// An engine that answers a batch until it panics.
fn batched(
    mut reply: impl FnMut(&Request, &mut Vec<Reply>),
) -> impl FnMut(&[&Request]) -> std::io::Result<Replies> {
    move |requests| {
        let mut replies = Vec::with_capacity(requests.len());
        let error =
            caught(|| requests.iter().for_each(|request| reply(request, &mut replies))).err();
        Ok(Replies { replies, error })
    }
}
