//! Verifies a Rust closure that makes a move, or that plays a game.

use super::panics::caught;
use super::result::{Failure, Pass, Unchecked, conclude};
use crate::board::{Board, Direction};
use crate::cases::edges;
use crate::cases::engine::Scope;
use crate::protocol::{Input, Mode, Past, Reply, Request, Step, Turn, TurnKind};
use crate::report::for_tests;
use crate::verify::VerifyError;
use crate::verify::engine::{self, Engine, EnginePlan, Replies, Response};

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

    /// The tile that wins the game: 2048, unless this says otherwise. From there on, an engine may
    /// say that the game is over, or play on.
    pub fn win_tile(mut self, win_tile: u64) -> Self {
        self.scope.win_tile = win_tile;
        self
    }

    /// The chance that a new tile is a 4: 0.1, unless this says otherwise. `None` allows any.
    pub fn four_odds(mut self, odds: impl Into<Option<f64>>) -> Self {
        self.scope.four_odds = odds.into();
        self
    }

    /// Runs this many moves, games or inputs in all. Any number is a fair sample of a whole run.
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
    /// ```
    /// use oracle2048::{Board, EngineCheck, Reply, Step};
    ///
    /// let (mut rows, mut score) = (Vec::new(), 0);
    /// let engine = |step: &Step| {
    ///     match *step {
    ///         Step::Start(ref board) => (rows, score) = (board.to_rows(), 0),
    ///         Step::Play { direction, row, col, tile } => {
    ///             // Your engine's move goes here.
    ///             let slid = oracle2048::slide(&Board::from_rows(&rows).unwrap(), direction).unwrap();
    ///             (rows, score) = (slid.board.to_rows(), score + slid.score);
    ///             rows[row][col] = tile;
    ///         }
    ///     }
    ///     Reply::new(rows.concat()).score(score) // And .legal(moves).over(flag).
    /// };
    /// EngineCheck::new().verify_game(engine).unwrap();
    /// ```
    ///
    /// # Errors
    /// As [`verify`](Self::verify).
    pub fn verify_game<R: Into<Reply>>(
        &self,
        mut engine: impl FnMut(&Step) -> R,
    ) -> Result<Pass, Failure> {
        let play = |request: &Request, replies: &mut Vec<Reply>| {
            if let Request::Game(game) = request {
                game.steps().for_each(|step| replies.push(engine(&step).into()));
            }
        };
        self.run(Mode::Games, Answering(play))
    }

    /// Plays an engine that adds its own tiles, as it is. Each reply is the state after an
    /// [`Input`]: the board, and if it reports them the total score, whether the key moved
    /// anything, the legal moves, and whether the game is over or won. `None` says that an input is
    /// not supported, which only [`Input::Load`] may be.
    ///
    /// The new tiles are counted too. A right engine fails that less than once in a million runs.
    ///
    /// ```
    /// # mod my_engine {
    /// #     use oracle2048::{Board, Direction};
    /// #     pub struct Game { pub rows: [[u64; 4]; 4], pub score: u64 }
    /// #     impl Game {
    /// #         pub fn new() -> Self { Self { rows: [[2, 2, 0, 0], [0; 4], [0; 4], [0; 4]], score: 0 } }
    /// #         pub fn press(&mut self, way: usize) {
    /// #             let slid = oracle2048::slide(&Board::from_rows(&self.rows).unwrap(), Direction::ALL[way]).unwrap();
    /// #             (self.rows, self.score) = (slid.board.to_array(), self.score + slid.score);
    /// #             let empty = self.rows.iter_mut().flatten().filter(|cell| **cell == 0 && slid.moved);
    /// #             empty.take(1).for_each(|cell| *cell = 2);
    /// #         }
    /// #     }
    /// # }
    /// use oracle2048::{EngineCheck, Input, Reply};
    ///
    /// let mut game = my_engine::Game::new();
    /// let engine = |input: &Input| {
    ///     match *input {
    ///         Input::Reset { .. } => game = my_engine::Game::new(),
    ///         Input::Key(direction) => game.press(direction as usize), // Left, right, up, down.
    ///         _ => return None, // Input::Load(board) is optional.
    ///     }
    ///     Some(Reply::from(game.rows).score(game.score)) // And .moved, .legal, .over and .won.
    /// };
    ///
    /// // This one always takes the first empty cell, and never makes a 4.
    /// let failure = EngineCheck::new().cases(3000).verify_play(engine).unwrap_err();
    /// assert_eq!(failure.causes(), ["wrong-four-odds", "cell-never-chosen"]);
    /// ```
    ///
    /// # Errors
    /// As [`verify`](Self::verify).
    pub fn verify_play<R: Into<Reply>>(
        &self,
        engine: impl FnMut(&Input) -> Option<R>,
    ) -> Result<Pass, Failure> {
        self.run(Mode::Play, Playing(engine))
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
        let (plan, request) = (self.plan(Mode::Moves)?, Request::Move(board.clone(), direction));
        match engine::check(&mut moving(engine), &plan, &request).transpose() {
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
        for (name, board, direction) in edges::boards(scope.sizes[0]) {
            let board = scope.fit(board, direction);
            let got = caught(|| engine(&board, direction).into()).ok();
            let turn =
                Turn::new(TurnKind::Move, board, Some(direction), Past::default(), scope.bounds());
            let turn = match &got {
                Some(got) => turn.and_then(|turn| turn.settled(got)),
                None => turn,
            };
            table += &for_tests::edge_case(name, &turn.map_err(Failure::unchecked)?, got.as_ref());
        }
        Ok(table)
    }

    fn scope(&self, mode: Mode) -> Result<&Scope, Failure> {
        self.scope.validate(mode).map(|()| &self.scope).map_err(Failure::unchecked)
    }

    fn run(&self, mode: Mode, mut engine: impl Engine) -> Result<Pass, Failure> {
        if self.cases == Some(0) {
            return Err(Failure::unchecked(Unchecked::NoCases));
        }
        conclude(engine::verify(&mut engine, &self.plan(mode)?))
    }

    fn plan(&self, mode: Mode) -> Result<EnginePlan<'_>, Failure> {
        let Self { cases, seed, .. } = *self;
        Ok(EnginePlan { scope: self.scope(mode)?, mode, own: &[], cases, seed, progress: &|_| () })
    }
}

fn moving<R: Into<Reply>>(mut engine: impl FnMut(&Board, Direction) -> R) -> impl Engine {
    Answering(move |request: &Request, replies: &mut Vec<Reply>| {
        if let Request::Move(board, direction) = request {
            replies.push(engine(board, *direction).into());
        }
    })
}

/// A closure that answers a batch until it panics.
struct Answering<F>(F);

impl<F: FnMut(&Request, &mut Vec<Reply>)> Engine for Answering<F> {
    fn answer(&mut self, requests: &[&Request]) -> Result<Replies, VerifyError> {
        let mut replies = Vec::with_capacity(requests.len());
        let error = caught(|| requests.iter().for_each(|it| self.0(it, &mut replies))).err();
        Ok(Replies { replies, error })
    }
}

/// A closure that keeps a game.
struct Playing<F>(F);

impl<R: Into<Reply>, F: FnMut(&Input) -> Option<R>> Engine for Playing<F> {
    fn tell(&mut self, input: &Input) -> Result<Response, VerifyError> {
        let respond =
            || self.0(input).map_or(Response::Unsupported, |it| Response::State(it.into()));
        Ok(caught(respond).unwrap_or_else(Response::Failed))
    }
}
