//! The flags of `verify-engine`.

use std::path::PathBuf;

use clap::{Arg, ValueHint};

use super::{CandidateArgs, SeedArg, values};
use crate::bind::{GameRecipe, Wishes};
use crate::board::Size;
use crate::cases::engine::Scope;
use crate::protocol::Mode;

pub const PROTOCOL: &str = "\
An adapter's protocol, one line each:
  request  DIRECTION ROWS COLS CELL...             left 2 3 2 2 4 0 8 0
  reply    CELL... [SCORE [MOVED [LEGAL [OVER]]]]  4 4 0 8 0 0 4 1
With --play:
  request  reset ROWS COLS                         reset 2 2
           key DIRECTION                           key left
           load ROWS COLS CELL...                  load 2 2 2 2 0 0
  reply    CELL... [SCORE [LEGAL [OVER [WON]]]]    4 0 0 2 4 - 0 0
           ?
With --game:
  request  start ROWS COLS CELL...                 start 2 2 2 2 0 0
           play DIRECTION ROW COL TILE             play left 1 1 2
  reply    CELL... [SCORE [LEGAL [OVER]]]          4 0 0 2 4 - 0

Examples:
  oracle2048 verify-engine my-game/
  oracle2048 verify-engine adapter.py --max-tile 32768
  oracle2048 verify-engine --play play_adapter.py
  oracle2048 verify-engine --gym env.py:Game2048Env";

/// What a source or a command would be, and what is done with one.
const OF_PROGRAMS: [&str; 7] = ["paths", "command", "watch", "game", "inputs", "sanitize", "pypy"];

#[derive(clap::Args)]
#[command(mut_args(without_paths))]
pub struct VerifyEngineArgs {
    #[command(flatten)]
    pub candidates: CandidateArgs,
    /// The function that makes a game's move, where another or none was found
    #[arg(long, value_name = "NAME", conflicts_with_all = ["gym", "log", "command"])]
    entry: Option<String>,
    /// Write how the game was bound to this file, or else an adapter for you to finish
    #[arg(long, value_name = "FILE", conflicts_with_all = ["gym", "log", "command", "watch"])]
    pub save_adapter: Option<PathBuf>,
    /// Press keys, for an engine that adds its own new tiles
    #[arg(long, conflicts_with = "game")]
    play: bool,
    /// Play a Python environment, with no adapter: FILE.py:NAME, MODULE:NAME or an id
    #[arg(long, value_name = "ENV", conflicts_with_all = OF_PROGRAMS)]
    pub gym: Option<String>,
    /// Check a recorded game: each line is `reset` or a direction, then a reply
    #[arg(long, value_name = "FILE", conflicts_with = "gym", conflicts_with_all = OF_PROGRAMS)]
    pub log: Option<PathBuf>,
    /// Play whole games, in which the harness places the new tiles
    #[arg(long)]
    game: bool,
    /// The size of the board. Repeat it for more sizes [default: 4x4]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = values::size)]
    pub size: Vec<Size>,
    /// The largest tile that the engine can hold [default: a game's own, or 131072]
    #[arg(long, value_name = "T")]
    max_tile: Option<u64>,
    /// The tile that wins the game [default: a game's own, or 2048]
    #[arg(long, value_name = "T")]
    win_tile: Option<u64>,
    /// The chance that a new tile is a 4, or `any` [default: a game's own, or 0.1]
    #[arg(long, value_name = "P", value_parser = values::odds)]
    four_odds: Option<values::Odds>,
    /// The moves, games or requests to run. Any number is a fair sample [default: a whole run]
    #[arg(long, value_name = "N", value_parser = values::cases)]
    pub cases: Option<usize>,
    /// Your own cases, to run first: boards, or saved requests, in a file or a folder
    #[arg(long, value_name = "PATH")]
    pub inputs: Vec<PathBuf>,
    /// Write a counterexample to this folder, as NAME.in and NAME.out
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub save: Option<PathBuf>,
    /// Do not look for the faulty line
    #[arg(long)]
    pub no_trace: bool,
    #[command(flatten)]
    pub seed: SeedArg,
}

/// An environment or a log stands in place of the paths.
fn without_paths(arg: Arg) -> Arg {
    if arg.get_id() == "paths" { arg.required_unless_present_any(["gym", "log"]) } else { arg }
}

impl VerifyEngineArgs {
    pub fn mode(&self) -> Mode {
        if self.play || self.gym.is_some() || self.log.is_some() {
            Mode::Play
        } else if self.game {
            Mode::Games
        } else {
            Mode::Moves
        }
    }

    pub fn scope(&self) -> Scope {
        let (Wishes { max_tile, win_tile, four_odds, .. }, usual) =
            (self.wishes(), Scope::default());
        Scope {
            sizes: if self.size.is_empty() { usual.sizes } else { self.size.clone() },
            max_tile: max_tile.unwrap_or(usual.max_tile),
            win_tile: win_tile.unwrap_or(usual.win_tile),
            four_odds: four_odds.unwrap_or(usual.four_odds),
            ..usual
        }
    }

    pub fn wishes(&self) -> Wishes {
        let Self { max_tile, win_tile, four_odds, .. } = *self;
        let recipe = GameRecipe { entry: self.entry.clone(), ..GameRecipe::default() };
        let size = self.size.first().copied();
        Wishes { recipe, size, max_tile, win_tile, four_odds: four_odds.map(|odds| odds.0) }
    }
}
