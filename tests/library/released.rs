//! The Rust API of release eb090ba, as a program written against it uses it. Add to this file,
//! but never change it: most of it is checked by compiling.
#![allow(clippy::type_complexity, reason = "spelling the types out is the test")]

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use arbitrary::Arbitrary;
use oracle2048::{
    Best, Board, BoardError, Direction, EngineCheck, Failure, FuzzMove, Nibbles, OracleError,
    Outcome, ParseError, Pass, Reply, SolutionCheck, Step,
};
use proptest::strategy::Strategy;

macro_rules! implement {
    ($($type:ty),+ : $($bounds:tt)+) => {{
        fn holds<T: $($bounds)+>() {}
        $(holds::<$type>();)+
    }};
}

type Checked<T> = Result<T, Failure>;
type Engine = fn(&Board, Direction) -> Reply;

// Traits.
const _: fn() = || {
    implement!(
        Best, Board, BoardError, Direction, EngineCheck, Failure, FuzzMove, Nibbles, OracleError,
        Outcome, ParseError, Pass, Reply, SolutionCheck, Step:
        Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static
    );
    implement!(
        Best, Board, BoardError, Direction, Nibbles, OracleError, Outcome, ParseError, Reply, Step:
        Eq
    );
    implement!(BoardError, Failure, OracleError, ParseError: Error);
    implement!(Board, Direction, Pass: Display);
    implement!(Board, Direction: Hash);
    implement!(Direction, Nibbles: Copy);
    implement!(Direction: Ord);
    implement!(Board: std::str::FromStr<Err = ParseError>);
    implement!(EngineCheck, SolutionCheck: Default);
    implement!(Board, Outcome, [[u8; 3]; 2], [[i64; 4]; 4]: Into<Reply>);
    implement!(Board, Direction, FuzzMove, FuzzMove<3, 5>, FuzzMove<4, 4, 64>: for<'a> Arbitrary<'a>);
};

// Boards, and the oracle.
const _: fn() = || {
    let _: fn(usize, usize, Vec<u64>) -> Result<Board, BoardError> = Board::new;
    let _: fn(usize, usize, [u64; 4]) -> Result<Board, BoardError> = Board::new;
    let _: fn(&[Vec<u32>]) -> Result<Board, BoardError> = Board::from_rows;
    let _: fn(usize, usize, &[u8]) -> Result<Board, BoardError> = Board::from_exponents;
    let _: fn(u64, Nibbles) -> Board = Board::from_nibbles;
    let _: [fn(&Board) -> usize; 2] = [Board::rows, Board::cols];
    let _: fn(&Board) -> &[u64] = Board::cells;
    let _: fn(&Board) -> u64 = Board::largest;
    let _: fn(&Board) -> Vec<Vec<u64>> = Board::to_rows;
    let _: fn(&Board) -> [[i16; 3]; 2] = Board::to_array::<i16, 2, 3>;
    let _: fn(&Board) -> Vec<u8> = Board::to_exponents;
    let _: fn(&Board, Nibbles) -> u64 = Board::to_nibbles;
    let _: fn(&Board, Direction) -> Result<Outcome, OracleError> = oracle2048::slide;
    let _: fn(&Board, usize) -> Result<Best, OracleError> = oracle2048::solve;
};

// Checks, and what goes in and out of them.
const _: fn() = || {
    let _: fn() -> EngineCheck = EngineCheck::new;
    let _: fn(EngineCheck, Vec<(usize, usize)>) -> EngineCheck = EngineCheck::sizes;
    let _: [fn(EngineCheck, u64) -> EngineCheck; 2] = [EngineCheck::max_tile, EngineCheck::seed];
    let _: fn(EngineCheck, usize) -> EngineCheck = EngineCheck::cases;
    let _: fn(&EngineCheck, Engine) -> Checked<Pass> = EngineCheck::verify::<Reply>;
    let _: fn(&EngineCheck, fn(&Step) -> Board) -> Checked<Pass> = EngineCheck::verify_game;
    let _: fn(&EngineCheck, &Board, Direction, Engine) -> Checked<()> = EngineCheck::check;
    let _: fn(&EngineCheck, Engine) -> Checked<String> = EngineCheck::edge_case_table;
    let _: proptest::strategy::BoxedStrategy<(Board, Direction)> =
        EngineCheck::new().moves().boxed();
    let _: fn(&FuzzMove, Engine) = FuzzMove::check;

    let _: fn() -> SolutionCheck = SolutionCheck::new;
    let _: [fn(SolutionCheck, usize) -> SolutionCheck; 2] =
        [SolutionCheck::moves, SolutionCheck::cases];
    let _: fn(SolutionCheck, u64) -> SolutionCheck = SolutionCheck::seed;
    let _: fn(&SolutionCheck, fn(&Board) -> u64) -> Checked<Pass> = SolutionCheck::verify;

    let _: fn(&Pass) -> usize = Pass::cases;
    let _: fn(&Failure) -> Option<&Board> = Failure::board;
    let _: fn(&Failure) -> Option<Direction> = Failure::direction;
    let _: fn(&Failure) -> &[&'static str] = Failure::causes;

    let _: fn(Vec<u128>) -> Reply = Reply::new;
    let _: fn(Reply, usize) -> Reply = Reply::score;
    let _: [fn(Reply, bool) -> Reply; 2] = [Reply::moved, Reply::over];
    let _: fn(Reply, Vec<Direction>) -> Reply = Reply::legal;
};

// Engines that play by themselves.
const _: fn() = || {
    use oracle2048::Input;
    type Player = fn(&Input) -> Option<Reply>;
    implement!(Input: Clone + Debug + Eq + Send + Sync);
    let _: fn(&EngineCheck, Player) -> Checked<Pass> = EngineCheck::verify_play::<Reply>;
    let _ = EngineCheck::new().win_tile(64u64).four_odds(0.5).four_odds(None);
    let _: Option<bool> = Reply::new([2]).won(true).get_won();
    let _ = |board| {
        [Input::Reset { rows: 4usize, cols: 4 }, Input::Key(Direction::Up), Input::Load(board)]
    };
};

// Fields, and the enums that users may match without a wildcard.
const _: fn() = || {
    let _ = |Outcome { board, score, moved, .. }| -> (Board, u64, bool) { (board, score, moved) };
    let _ = |Best { tile, moves, .. }| -> (u64, Vec<Direction>) { (tile, moves) };
    let _ = |ParseError { line, column, .. }| -> [usize; 2] { [line, column] };
    let _ = |(Nibbles::HighFirst | Nibbles::LowFirst)| ();
    let _ = |(Direction::Left | Direction::Right | Direction::Up | Direction::Down)| ();
    let _ = [BoardError::Size, BoardError::Shape, BoardError::NotATile(3u64), BoardError::Total];
    let _ = OracleError::Disagreement(String::new());
    let _ = |error| -> Option<[usize; 2]> {
        let OracleError::TooManyMoves { asked, limit, .. } = error else { return None };
        Some([asked, limit])
    };
    let _ = |step| -> Result<Board, (Direction, usize, usize, u64)> {
        match step {
            Step::Start(board) => Ok(board),
            Step::Play { direction, row, col, tile } => Err((direction, row, col, tile)),
        }
    };
};

#[test]
fn directions_keep_their_order_numbers_and_names() {
    use Direction::{Down, Left, Right, Up};
    assert_eq!(Direction::ALL, [Left, Right, Up, Down]);
    assert_eq!(Direction::ALL.map(|direction| direction as usize), [0, 1, 2, 3]);
    assert_eq!(Direction::ALL.map(|way| way.to_string()), ["left", "right", "up", "down"]);
}

#[test]
fn every_feature_is_still_there() {
    let manifest = include_str!("../../Cargo.toml");
    for feature in ["default = [\"cli\"]", "cli = [", "arbitrary = [", "proptest = ["] {
        assert!(manifest.contains(&format!("\n{feature}")), "{feature}");
    }
}
