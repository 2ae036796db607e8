//! What an environment gives, and how that is understood.

use super::endings::Endings;
use super::rewards::{Reward, Rewards};
use crate::board::Direction;
use crate::cases::engine::Scope;
use crate::verify::{RunError, VerifyError};

/// An environment.
pub type GymEnv<'a> = &'a mut dyn FnMut(GymCall) -> Result<Result<GymStep, RunError>, VerifyError>;

#[derive(Clone, Copy)]
pub enum GymCall {
    /// With a seed, it deals the same tiles each time.
    Reset(Option<u64>),
    /// An action from 0 to 3.
    Step(usize),
}

/// What `reset` or `step` gives, with the observation read as tiles.
#[derive(Clone, Debug)]
pub struct GymStep {
    pub cells: Vec<i64>,
    /// Whether its largest number is just the upper bound of the observation's space.
    pub is_at_bound: bool,
    /// There is none after a reset, or where it is no finite number.
    pub reward: Option<f64>,
    pub terminated: bool,
    pub truncated: bool,
}

/// How an observation is read.
#[derive(Clone, Debug)]
pub struct Reading {
    pub rows: usize,
    pub cols: usize,
    pub encoding: Encoding,
    /// The largest tile that the encoding can show, if it has a limit.
    pub max_tile: Option<u64>,
    /// What the environment itself calls the actions 0 to 3, where it says.
    pub names: Option<[String; 4]>,
}

impl Reading {
    /// As much of a scope as can be shown.
    pub fn scope(&self, usual: &Scope) -> Scope {
        let max_tile = usual.max_tile.min(self.max_tile.unwrap_or(u64::MAX));
        Scope { sizes: vec![(self.rows, self.cols)], max_tile, ..usual.clone() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
pub enum Encoding {
    Values,
    ScaledValues,
    Exponents,
    ScaledExponents,
    Logarithms,
    OneHotFirst,
    OneHotLast,
}

/// All that has been concluded of an environment.
#[derive(Clone, Debug)]
pub struct Conventions {
    pub reading: Reading,
    /// Where each action moves the tiles, in the observation as it is read.
    pub actions: [Direction; 4],
    pub orientation: Orientation,
    pub reward: Reward,
    pub rewards: Rewards,
    pub endings: Endings,
}

/// How the observation lies, by the environment's own names for its actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    /// It has no names. A turned board then only renames the actions.
    Unknown,
    AsNamed,
    Transposed,
    Turned,
    /// No way to turn the board makes the names fit.
    Misnamed,
}
