//! Why there is no verdict. None of these is a fault in the candidate's rules.

use crate::oracle::OracleError;

#[derive(Debug, derive_more::From)]
pub enum VerifyError {
    Oracle(OracleError),
    Unplayable(Unplayable),
    #[cfg(feature = "_programs")]
    Launch(crate::run::LaunchError),
    #[cfg(feature = "cli")]
    Gym(GymError),
}

/// Why an engine cannot be played.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Unplayable {
    #[error("the engine does not support a reset to {0}x{1}")]
    Size(usize, usize),
    #[error("the engine does not support keys")]
    Keys,
    #[error("the engine does not support `load`")]
    Loads,
    #[error("cannot tell which way each action moves the tiles")]
    Actions,
}

/// Why the driver cannot take on a Gym environment. The words are not yet escaped.
#[derive(Debug)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum GymError {
    NoFile(String),
    NoModule(String),
    NoEnvironment(String),
    /// It has so many, and not four.
    Actions(u64),
    /// It has no four actions to give, and takes no number.
    ActionSpace(String),
    /// The names of those that it needs in order to be made.
    Arguments(String),
    /// What `step` returns is none of the known sets of results.
    Results,
    /// What one copy of a vector environment has raised, where it cannot be told which.
    SomeCopy(String),
    /// The shapes of the arrays in it.
    Observation(String),
    /// A flat observation has so many cells, and no board of them keeps its tiles in their lines.
    Size(usize),
}
