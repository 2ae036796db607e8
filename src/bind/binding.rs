//! What has come of binding a game, as plain data for the report.

use super::recipe::GameRecipe;
use crate::board::{Direction, Size};
use crate::build::BuildError;
use crate::protocol::ReplyPart;
use crate::run::LaunchError;
use crate::verify::{RunError, VerifyError};

#[derive(Clone, Debug)]
pub struct Binding {
    pub kind: EntryKind,
    pub entry: Entry,
    pub size: Size,
    /// The keys for left, right, up and down, if it is played with keys.
    pub keys: Option<[String; 4]>,
    /// All four, unless it is a function that moves only some ways.
    pub directions: &'static [Direction],
    pub can_load: bool,
    pub unreached: Vec<Unreached>,
    /// The failures that were seen, and did not come again in a fresh process.
    pub unconfirmed: usize,
    pub differences: Vec<Difference>,
    pub source: BoundBy,
}

#[derive(Clone, Debug)]
pub enum BoundBy {
    /// With how to bind it again.
    Search(GameRecipe),
    Adapter,
    Gym,
}

impl Binding {
    /// One of which nothing more is known yet.
    pub fn new(kind: EntryKind, entry: Entry, size: Size, source: BoundBy) -> Self {
        let (keys, can_load, unreached, unconfirmed, differences) = <_>::default();
        let directions = &Direction::ALL;
        Self {
            kind,
            entry,
            size,
            keys,
            directions,
            can_load,
            unreached,
            unconfirmed,
            differences,
            source,
        }
    }
}

/// A name here is an id in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EntryKind {
    /// A function of one row.
    Line,
    /// Functions of a board, which add no new tile.
    Board,
    /// A method or a handler that also adds the new tile.
    Game,
    /// A whole program, which reads keys and prints boards.
    Keys,
}

/// The code that takes a move. Nothing in it is escaped yet.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Entry {
    pub name: String,
    /// From the project's folder.
    pub file: String,
    pub line: usize,
}

/// What a game may have, and could not be found in it.
#[derive(Clone, Debug)]
pub enum Unreached {
    /// The file of the program around the entry, and why that could not be played.
    Program(String, Miss),
    Part(ReplyPart),
    NewGame,
    Restart,
}

/// A rule of the house. A name here is an id in JSON.
#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Difference {
    FourOdds {
        fours: usize,
        of: usize,
    },
    /// They are as large as this.
    NewTileValues(u64),
    NewTileCells,
    /// The fewest and the most.
    StartingTiles(usize, usize),
    WinTile(u64),
    LargestTile(u64),
    Scoring(Scoring),
    /// Nothing draws the board, and `up` moves toward its last row.
    UpsideDown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scoring {
    SumOfTiles,
    LargestTile,
    /// A merge adds one of its two tiles.
    Half,
    Other,
}

/// None of these is a verdict on the game.
#[derive(Debug, derive_more::From)]
pub enum BindError {
    #[from]
    Build(BuildError),
    #[from(VerifyError, LaunchError)]
    Verify(VerifyError),
    /// A package that is not installed, and the words of the command that installs it.
    Missing { package: String, command: Vec<String> },
    /// What was tried, each with its file.
    Unbound(Vec<(String, Miss)>),
    /// A saved adapter cannot be read.
    BadAdapter { line: usize, reason: String },
}

/// Why a program, or the functions of a project, could not be bound.
#[derive(Clone, Debug)]
pub enum Miss {
    /// What the compiler said, not yet escaped.
    DoesNotBuild(String),
    Fails(RunError),
    /// It ends without waiting for a key.
    NeverWaits,
    NoKeyMoves,
    /// It makes moves before any key is pressed.
    PlaysItself,
    /// Its keys move a board, which could not be read as a game began.
    BoardNotShown,
    /// So many were tried.
    NoFunctionMoves(usize),
    /// The function of this name does only a part of a move.
    OnlyHelper(String),
    NoSuchEntry(String),
    NoSuchProgram,
}
