//! One way in which an engine fails.

use super::ReplyLaw;
use super::sample::{EVERYDAY_TILE, Sample, WrongTurn};
use crate::faults::Detail;
use crate::protocol::ReplyPart;
use crate::verify::{Cause, Diagnosis, Observation, Verdict};

#[derive(Clone, Debug)]
pub struct Defect {
    pub verdict: Verdict,
    /// There is none for what only counting shows.
    pub example: Option<WrongTurn>,
    pub diagnosis: Diagnosis,
    /// Whether the example is as it will be once the adapter is mended.
    pub is_behind_adapter: bool,
}

impl Defect {
    pub fn of(example: WrongTurn, diagnosis: Diagnosis) -> Self {
        let verdict = example.verdict();
        Self { verdict, example: Some(example), diagnosis, is_behind_adapter: false }
    }

    pub fn counted(diagnosis: Diagnosis) -> Self {
        Self { verdict: Verdict::WrongAnswer, example: None, diagnosis, is_behind_adapter: false }
    }

    /// Shown by the lightest of these wrong samples, if there is one.
    pub(in crate::verify) fn among<'a>(
        wrong: impl IntoIterator<Item = &'a Sample>,
        diagnosis: Diagnosis,
    ) -> Option<Self> {
        let lightest = wrong.into_iter().min_by_key(|sample| sample.weight())?;
        Some(Self::of(lightest.clone().into(), diagnosis))
    }

    pub fn wrong_part(&self) -> Option<ReplyPart> {
        self.example.as_ref()?.wrong_part()
    }

    /// Whether it is that of a game which stops taking keys with a move left.
    pub fn is_a_stop(&self) -> bool {
        let is_stop = |it: &Observation| matches!(it, Observation::Breaks(it) if it.law == ReplyLaw::StopsTooSoon);
        self.diagnosis.observations.iter().any(is_stop)
    }

    /// Whether the two are the same thing gone wrong, be it on other boards.
    pub fn is_like(&self, other: &Self) -> bool {
        let counted = |it: &Self| {
            it.diagnosis.causes.first().filter(|_| it.example.is_none()).map(|it| it.kind)
        };
        let way = |it: &Self| {
            it.example.as_ref().map(|it| (super::shrink::way(it), it.turn.direction.is_some()))
        };
        counted(self) == counted(other) && way(self) == way(other)
    }

    pub(super) fn is_exotic(&self) -> bool {
        self.example.as_ref().is_some_and(|it| it.turn.after.largest() > EVERYDAY_TILE)
    }

    /// Whether all its causes are those of `other`, which says the same of another part.
    pub(super) fn repeats(&self, other: &Self) -> bool {
        let (causes, known) = (&self.diagnosis.causes, &other.diagnosis.causes);
        let is_known = |cause: &Cause| known.iter().any(|it| it.kind == cause.kind);
        // Each thing that a reset keeps has to be mended.
        let is_kept = |cause: &Cause| matches!(cause.detail, Some(Detail::Kept(_)));
        !causes.is_empty() && causes.iter().all(|cause| is_known(cause) && !is_kept(cause))
    }
}
