//! Takes random actions, and works out what each does and what the reward stands for.

use super::{
    Conventions, Endings, GymCall, GymEnv, GymStep, Orientation, Reading, Reward, Rewards,
};
use crate::board::{Board, Direction, Symmetry, origins, random};
use crate::oracle;
use crate::protocol::Reply;
use crate::verify::RunErrorKind::{Exception, ReturnedNothing};
use crate::verify::engine::play::motion::{Votes, follows};
use crate::verify::{RunError, Unplayable, VerifyError};

const STEPS: usize = 1200;

/// A game that has ignored so many actions in a row will take no more.
const MOST_IDLE: usize = 40;

/// A reward is compared with the score on at least this many merges.
const FEWEST_MERGES: usize = 10;

/// One action that changed the board.
struct Transition {
    before: Board,
    action: usize,
    after: Board,
    reward: Option<f64>,
    /// The reward of the step before: 0 after a reset, and none after an illegal action.
    last_reward: Option<f64>,
}

pub fn conventions(
    environment: GymEnv,
    reading: Reading,
    seed: u64,
) -> Result<Result<Conventions, RunError>, VerifyError> {
    let (seen, error) = wander(environment, &reading, seed)?;
    let Some(actions) = actions(&seen) else {
        return error.map(Err).ok_or(Unplayable::Actions.into());
    };
    let (orientation, reward) = (orientation(&reading, actions), reward(&seen, actions)?);
    let (rewards, endings) = (Rewards::default(), Endings::default());
    Ok(Ok(Conventions { reading, actions, orientation, reward, rewards, endings }))
}

/// What random actions did, and the last error that they met.
fn wander(
    environment: GymEnv,
    reading: &Reading,
    seed: u64,
) -> Result<(Vec<Transition>, Option<RunError>), VerifyError> {
    let (rng, shape) = (&mut random::stream(seed, 0), Board::empty((reading.rows, reading.cols)));
    let (mut seen, mut last_error, mut idle) = (Vec::new(), None, 0);
    let mut now: Option<(Board, Option<f64>)> = None;
    for _ in 0..STEPS {
        let last =
            now.take().filter(|_| idle < MOST_IDLE).map(|last| (last, random::below(rng, 4)));
        let GymStep { cells, reward, terminated, truncated, .. } = match environment(
            last.as_ref().map_or(GymCall::Reset(None), |it| GymCall::Step(it.1)),
        )? {
            Ok(step) => step,
            Err(error) if matches!(error.kind, Exception | ReturnedNothing(_)) => {
                last_error = Some(error);
                continue;
            }
            Err(error) => return Ok((seen, Some(error))),
        };
        // The last step of an episode may earn anything, and show anything.
        let after = Reply::new(cells).to_board(&shape).filter(|_| !terminated && !truncated);
        let Some(after) = after else { continue };
        let reward = if last.is_some() { reward } else { Some(0.0) };
        let is_idle = last.as_ref().is_some_and(|((before, _), _)| *before == after);
        idle = if is_idle { idle + 1 } else { 0 };
        now = Some((after.clone(), reward.filter(|_| !is_idle)));
        if let Some(((before, last_reward), action)) = last.filter(|_| !is_idle) {
            seen.push(Transition { before, action, after, reward, last_reward });
        }
    }
    Ok((seen, last_error))
}

/// The order that most steps bear out. One action may be broken, since the rest then give it away.
fn actions(seen: &[Transition]) -> Option<[Direction; 4]> {
    let mut votes = Votes::default();
    seen.iter().for_each(|step| votes.count(step.action, &step.before, &step.after));
    let order = votes.order();
    let is_clear =
        |&action: &usize| 2 * votes.support(action, order[action]) > votes.steps[action].max(10);
    ((0..4).filter(is_clear).count() >= 3).then_some(order)
}

fn orientation(reading: &Reading, actions: [Direction; 4]) -> Orientation {
    let names = reading.names.iter().flatten().filter_map(|name| name.parse().ok());
    let Ok::<[Direction; 4], _>(named) = names.collect::<Vec<_>>().try_into() else {
        return Orientation::Unknown;
    };
    match Symmetry::all().find(|symmetry| named.map(|way| symmetry.direction(way)) == actions) {
        Some(symmetry) if symmetry == Symmetry::default() => Orientation::AsNamed,
        Some(Symmetry::TRANSPOSITION) => Orientation::Transposed,
        Some(_) => Orientation::Turned,
        None => Orientation::Misnamed,
    }
}

/// Moves with several merges are left for the check, where most faults of a score show.
fn reward(seen: &[Transition], actions: [Direction; 4]) -> Result<Reward, VerifyError> {
    let (mut as_gains, mut as_totals) = (Rewards::default(), Rewards::default());
    let (mut merges, mut is_largest, mut has_several) = (0, true, false);
    for Transition { before, action, after, reward, last_reward } in seen {
        let outcome = oracle::slide(before, actions[*action])?;
        let Some(reward) = reward.filter(|_| outcome.moved && follows(&outcome.board, after))
        else {
            continue;
        };
        let merged = origins::merged_cells(before, actions[*action], &outcome.board);
        let largest = merged.iter().map(|&at| outcome.board.cells()[at]).max().unwrap_or(0);
        is_largest &= reward == largest as f64;
        has_several |= merged.len() > 1;
        if merged.len() <= 1 {
            merges += merged.len();
            as_gains.count(before, &outcome, reward);
            last_reward.inspect(|last| _ = as_totals.count(before, &outcome, reward - last));
        }
    }
    Ok(match (as_gains.are_the_score(), as_totals.are_the_score()) {
        _ if merges < FEWEST_MERGES || !has_several => Reward::Unclear,
        (true, _) if !is_largest => Reward::MoveScore,
        (false, true) => Reward::TotalScore,
        _ => Reward::Other,
    })
}
