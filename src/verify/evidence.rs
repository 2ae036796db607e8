//! Turns the models that predicted a candidate into causes. A wrong cause is worse than none.

use crate::faults::Variant;
use crate::text::{Note, Text, text};

/// A model must predict at least this many wrong answers exactly.
const FEWEST_WRONG: usize = 3;

/// What is known of why a candidate fails.
#[derive(Clone, Debug, Default)]
pub struct Diagnosis {
    /// Faults whose models predict every answer. More than one means that no board that was tried
    /// tells them apart.
    pub causes: Vec<Note>,
    /// How strong the case for them is.
    pub evidence: Option<Evidence>,
    /// Where no fault fits: what was seen, and no more.
    pub observations: Vec<Note>,
}

/// The answers that a model predicted, and how many of those were wrong ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Evidence {
    pub wrong: usize,
    pub boards: usize,
}

impl Evidence {
    pub(super) fn count(&mut self, is_wrong: bool) {
        self.boards += 1;
        self.wrong += usize::from(is_wrong);
    }

    pub fn describe(self) -> Text {
        let Self { boards, wrong } = self;
        text!(
            "matches on {boards} of {boards} boards, {wrong} of them wrong",
            "보드 {boards}개 중 {boards}개에서 예측과 일치, 그중 오답 {wrong}개"
        )
    }
}

impl Diagnosis {
    /// The causes among `survivors`, which no answer has refuted. They are in catalogue order.
    pub(super) fn of<'a, M: 'a>(
        survivors: impl IntoIterator<Item = (&'a Variant<M>, Evidence)>,
    ) -> Self {
        let proven = survivors.into_iter().filter(|(_, evidence)| evidence.wrong >= FEWEST_WRONG);
        let (variants, evidence): (Vec<_>, Vec<_>) = proven.unzip();
        Self {
            causes: variants.chunk_by(|a, b| a.fault.id == b.fault.id).map(cause).collect(),
            evidence: evidence.into_iter().min(),
            observations: Vec::new(),
        }
    }

    pub(super) fn observed(observations: impl IntoIterator<Item = Note>) -> Self {
        Self { observations: observations.into_iter().collect(), ..Self::default() }
    }

    /// A heading and its paragraphs, or nothing when nothing is known.
    pub fn describe(&self) -> Option<(Text, Vec<Text>)> {
        let heading = match (self.evidence.map(Evidence::describe), self.causes.len()) {
            (None, _) if self.observations.is_empty() => return None,
            (None, _) => {
                text!("No known fault fits. What was seen", "알려진 실수와는 다릅니다. 관찰된 점")
            }
            (Some(evidence), 1) => text!("Likely cause", "유력한 원인").with_aside(&evidence),
            (Some(evidence), _) => {
                text!("Causes that cannot be told apart", "서로 구별되지 않는 원인")
                    .with_aside(&evidence)
            }
        };
        let notes = self.causes.iter().chain(&self.observations);
        Some((heading, notes.map(|note| note.message.clone()).collect()))
    }
}

/// One fault, with the detail of its variants if they have it in common.
fn cause<M>(variants: &[&Variant<M>]) -> Note {
    let Variant { fault, detail, .. } = variants[0];
    let is_shared = variants.iter().all(|variant| variant.detail == *detail);
    let detail = if is_shared { detail } else { &Text::default() };
    Note { id: fault.id, message: fault.explanation().with_aside(detail) }
}
