//! Plays a Gym environment, whose conventions are first worked out from how it behaves.

mod endings;
mod episode;
mod learn;
mod rewards;

use std::io;

pub use endings::Endings;
pub use rewards::Rewards;

use super::Response;
use crate::board::Direction;
use crate::cases::engine::Scope;
use crate::protocol::{Input, ReplyPart};
use crate::verify::engine::{Defect, EnginePlan, EngineVerification};
use crate::verify::{Progress, RunError, VerifyError};
use episode::Episode;

/// An environment. It takes an action from 0 to 3, or none for a reset.
pub type GymEnv<'a> = &'a mut dyn FnMut(Option<usize>) -> io::Result<Result<GymStep, RunError>>;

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

/// What `reset` or `step` gives, with the observation read as tiles.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize))]
pub struct GymStep {
    pub cells: Vec<i64>,
    /// Whether its largest number is just the upper bound of the observation's space.
    pub is_at_bound: bool,
    /// There is none after a reset, or where it is no finite number.
    pub reward: Option<f64>,
    pub terminated: bool,
    pub truncated: bool,
}

/// How the driver reads an observation.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cli", derive(serde::Deserialize))]
pub struct Reading {
    pub rows: usize,
    pub cols: usize,
    pub encoding: Encoding,
    /// The largest tile that the encoding can show, if it has a limit.
    pub max_tile: Option<u64>,
    /// What the environment itself calls the actions 0 to 3, where it says.
    pub names: Option<[String; 4]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "cli",
    derive(serde::Deserialize, serde::Serialize),
    serde(rename_all = "kebab-case")
)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reward {
    MoveScore,
    TotalScore,
    /// It is the score of some moves, but not of nearly all, and no known fault accounts for the rest.
    Unclear,
    Other,
}

/// # Errors
/// If the actions cannot be made out, or as [`verify`](super::verify). The inner error is the
/// environment's own, where it fails before anything could be learnt.
pub fn verify(
    environment: GymEnv,
    reading: Reading,
    plan: &EnginePlan,
) -> Result<Result<(EngineVerification, Conventions), RunError>, VerifyError> {
    let mut conventions = match learn::conventions(environment, reading, plan.seed)? {
        Ok(conventions) => conventions,
        Err(error) => return Ok(Err(error)),
    };
    let Reading { rows, cols, max_tile, .. } = conventions.reading;
    let max_tile = plan.scope.max_tile.min(max_tile.unwrap_or(u64::MAX));
    let scope = &Scope { sizes: vec![(rows, cols)], max_tile, ..plan.scope.clone() };
    let progress = &|progress| match progress {
        // A score that is wrong may yet turn out to be a shaped reward.
        Progress::EngineFails(so_far)
            if so_far.counterexample.iter().flatten().any(is_of_the_score) => {}
        progress => (plan.progress)(progress),
    };
    loop {
        let mut episode = Episode::new(environment, &conventions);
        let player = &mut |input: &Input| -> io::Result<Response> { episode.respond(input) };
        let verified = super::verify(player, &EnginePlan { scope, progress, ..*plan })?;
        let Episode { endings, rewards, clipped_at, .. } = episode;
        let has_strayed = verified.counterexample.iter().flatten().any(is_unexplained_score);
        if has_strayed && (rewards.are_capped() || !rewards.are_the_score()) {
            conventions.reward = if rewards.are_capped() { Reward::Other } else { Reward::Unclear };
            continue;
        }
        conventions.reading.max_tile = clipped_at.or(conventions.reading.max_tile);
        return Ok(Ok((verified, Conventions { endings, rewards, ..conventions })));
    }
}

fn is_of_the_score(defect: &Defect) -> bool {
    defect.wrong_part() == Some(ReplyPart::Score)
}

fn is_unexplained_score(defect: &Defect) -> bool {
    is_of_the_score(defect) && defect.diagnosis.causes.is_empty()
}
