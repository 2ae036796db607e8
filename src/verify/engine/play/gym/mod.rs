//! Plays a Gym environment, whose conventions are first worked out from how it behaves.

mod conventions;
mod endings;
mod episode;
mod learn;
mod rewards;

use crate::protocol::ReplyPart;
use crate::verify::engine::{Defect, EnginePlan};
use crate::verify::{Body, Progress, Verification, VerifyError};

pub use conventions::{Conventions, Encoding, GymCall, GymEnv, GymStep, Orientation, Reading};
pub use endings::Endings;
pub use episode::Episode;
pub use rewards::{Reward, Rewards};

pub fn verify(
    environment: GymEnv,
    reading: Reading,
    plan: &EnginePlan,
) -> Result<Verification, VerifyError> {
    let mut conventions = match learn::conventions(environment, reading, plan.seed)? {
        Ok(conventions) => conventions,
        Err(error) => return Ok(Verification::unstarted(error)),
    };
    let scope = &conventions.reading.scope(plan.scope);
    let progress = &|progress| match progress {
        // A score that is wrong may yet turn out to be a shaped reward.
        Progress::Fails(so_far) if so_far.defects().iter().any(is_of_the_score) => (),
        progress => (plan.progress)(progress),
    };
    loop {
        let mut episode = Episode::new(environment, &conventions);
        let mut verified = super::verify(&mut episode, &EnginePlan { scope, progress, ..*plan })?;
        let Episode { endings, rewards, clipped_at, .. } = episode;
        let has_strayed = verified.defects().iter().any(is_unexplained_score);
        if has_strayed && (rewards.are_capped() || !rewards.are_the_score()) {
            conventions.reward = if rewards.are_capped() { Reward::Other } else { Reward::Unclear };
            continue;
        }
        conventions.reading.max_tile = clipped_at.or(conventions.reading.max_tile);
        if let Body::Engine { coverage: Some(met), .. } = &mut verified.body {
            met.gym = Some(Conventions { endings, rewards, ..conventions });
        }
        return Ok(verified);
    }
}

fn is_of_the_score(defect: &Defect) -> bool {
    defect.wrong_part() == Some(ReplyPart::Score)
}

fn is_unexplained_score(defect: &Defect) -> bool {
    is_of_the_score(defect) && defect.diagnosis.causes.is_empty()
}
