//! Takes random actions, and works out what each does and what the reward stands for.

use super::{Conventions, Endings, GymEnv, GymStep, Orientation, Reading, Reward, Rewards};
use crate::board::{Board, Direction, Symmetry, origins, random};
use crate::faults::orders;
use crate::implementations::board_after;
use crate::oracle;
use crate::protocol::Reply;
use crate::verify::RunErrorKind::{Exception, ReturnedNothing};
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
        let GymStep { cells, reward, terminated, truncated, .. } =
            match environment(last.as_ref().map(|&(_, action)| action))? {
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

/// Whether `after` is `slid` with at most one more tile.
pub fn follows(slid: &Board, after: &Board) -> bool {
    let mut differing = slid.cells().iter().zip(after.cells()).filter(|(a, b)| a != b);
    differing.next().is_none_or(|(&cell, _)| cell == 0) && differing.next().is_none()
}

impl Transition {
    /// The directions that give this very step; or else, since the slide may be wrong, the one in
    /// which the weight of the tiles has shifted.
    fn directions(&self) -> Vec<Direction> {
        let fits = |&way: &Direction| {
            let slid = board_after(&self.before, way);
            slid != self.before && follows(&slid, &self.after)
        };
        let exact: Vec<_> = Direction::ALL.into_iter().filter(fits).collect();
        let pull = |board: &Board, way: Direction| -> f64 {
            let (count, length) = way.lines(board.rows(), board.cols());
            let lines = (0..count).map(|index| way.line(board.rows(), board.cols(), index));
            let from_the_middle = |step: usize| (length - 1) as f64 / 2.0 - step as f64;
            lines
                .flat_map(Iterator::enumerate)
                .map(|(step, at)| from_the_middle(step) * board.cells()[at] as f64)
                .sum()
        };
        let shift = |way: &Direction| pull(&self.after, *way) - pull(&self.before, *way);
        let likeliest = Direction::ALL.into_iter().max_by(|a, b| shift(a).total_cmp(&shift(b)));
        if exact.is_empty() { likeliest.into_iter().collect() } else { exact }
    }
}

/// The order that most steps bear out. One action may be broken, since the rest then give it away.
fn actions(seen: &[Transition]) -> Option<[Direction; 4]> {
    let (mut votes, mut taken) = ([[0; 4]; 4], [0; 4]);
    for step in seen {
        taken[step.action] += 1;
        step.directions().into_iter().for_each(|way| votes[step.action][way as usize] += 1);
    }
    let support = |order: [Direction; 4], action: usize| votes[action][order[action] as usize];
    let order = orders().max_by_key(|&order| (0..4).map(|it| support(order, it)).sum::<usize>())?;
    let is_clear = |&action: &usize| 2 * support(order, action) > taken[action].max(10);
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
