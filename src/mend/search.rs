//! Tries the edits in their order, until one passes a whole run.

use std::sync::Arc;

use itertools::Itertools;

use super::patch::{Revision, applied};
use super::propose::Proposal;
use super::{Mend, Mending};
use crate::source::{SourceFile, Span, Variation};

/// So many edits are sifted at a time, and then as many as the last says. The likeliest are few.
const ROUNDS: [usize; 2] = [200, 700];

/// No more edits are given a whole run, for each fault.
const MOST_PROOFS: usize = 5;

/// An edit that puts right this share of the failures has found a fault, though there is another.
const TELLING: f64 = 0.3;

/// So many lines are given where no edit mends.
const MOST_LEADS: usize = 3;

/// A program that fails, with its budget of runs.
pub trait Patient {
    type Error;

    /// The edits that are worth trying, the likeliest first.
    fn proposals(&self) -> Vec<Proposal>;

    /// Tries each on a few cases. Gives what came of the first few: as far as one that cures them all, or
    /// as the budget allows.
    fn sift(&mut self, variations: &[&Variation]) -> Result<Vec<Response>, Self::Error>;

    /// Gives the program a whole run, with this file in place of its own.
    fn prove(&mut self, file: &Arc<SourceFile>) -> Result<Proof, Self::Error>;

    /// The program with this file in place of its own, if that fails in a way that an edit may mend.
    fn after(&mut self, file: &Arc<SourceFile>) -> Result<Option<Self>, Self::Error>
    where
        Self: Sized;
}

/// What an edit has done to the cases that it was sifted on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Response {
    /// The share of the failures that it has put right, less those that it has made.
    pub relief: f64,
    /// Whether it has made a right case wrong.
    pub harms: bool,
}

pub enum Proof {
    /// It has passed so many cases.
    Passed(usize),
    Failed,
    /// Its answers are right where it has time, as they would be after any other edit.
    Slow,
}

impl Response {
    pub const CURES: Self = Self { relief: 1.0, harms: false };
}

/// `on_trial` is told of each edit that is about to be given a whole run.
pub fn search<P: Patient>(
    mut patient: P,
    on_trial: &dyn Fn(&[Revision]),
) -> Result<Mending, P::Error> {
    let first = one_edit(&mut patient, &[], on_trial)?;
    let leads = first.leads();
    let mut mending = Mending { tried: first.tried, mend: first.mend, leads };
    let next = first
        .helpers
        .first()
        .filter(|(_, it)| !it.harms && mending.mend.is_none() && !first.is_slow);
    let Some((proposal, _)) = next else { return Ok(mending) };

    let revision = revision(proposal, &[]);
    if let Some(mut patient) =
        patient.after(&SourceFile::new(&revision.file.path, &*revision.text))?
    {
        let second = one_edit(&mut patient, &[revision], on_trial)?;
        mending.tried += second.tried;
        mending.mend = second.mend.map(|it| Mend { places: places(proposal).collect(), ..it });
    }
    Ok(mending)
}

#[derive(Default)]
struct Round {
    tried: usize,
    mend: Option<Mend>,
    /// The edits that put many failures right, the best first.
    helpers: Vec<(Proposal, Response)>,
    is_slow: bool,
}

impl Round {
    /// An edit that helps much less than the best has only hidden the fault.
    fn leads(&self) -> Vec<Span> {
        let best = self.helpers.first().map_or(0.0, |it| it.1.relief);
        let good = self.helpers.iter().filter(|it| it.1.relief >= 0.9 * best);
        good.flat_map(|it| places(&it.0))
            .unique_by(|it| (it.file.path.clone(), it.line))
            .take(MOST_LEADS)
            .collect()
    }
}

/// `earlier` are the edits that the patient has had.
fn one_edit<P: Patient>(
    patient: &mut P,
    earlier: &[Revision],
    on_trial: &dyn Fn(&[Revision]),
) -> Result<Round, P::Error> {
    let (proposals, mut round, mut proofs) = (patient.proposals(), Round::default(), 0);
    'rounds: for size in ROUNDS.into_iter().chain(std::iter::repeat(ROUNDS[1])) {
        let batch = &proposals[round.tried..proposals.len().min(round.tried + size)];
        let responses = if batch.is_empty() {
            Vec::new()
        } else {
            patient.sift(&batch.iter().map(|it| &it.variation).collect_vec())?
        };
        round.tried += responses.len();
        let helpers =
            batch.iter().zip(responses.iter().copied()).filter(|it| it.1.relief >= TELLING);
        round
            .helpers
            .extend(helpers.clone().map(|(proposal, response)| (proposal.clone(), response)));
        for (proposal, _) in helpers.filter(|it| it.1 == Response::CURES) {
            let own = revision(proposal, earlier);
            let others = earlier.iter().filter(|it| it.file.path != own.file.path).cloned();
            let revisions = others.chain([own.clone()]).collect_vec();
            on_trial(&revisions);
            proofs += 1;
            match patient.prove(&SourceFile::new(&own.file.path, own.text))? {
                Proof::Passed(cases) => {
                    round.mend = Some(Mend { revisions, places: places(proposal).collect(), cases })
                }
                Proof::Slow => round.is_slow = true,
                Proof::Failed if proofs < MOST_PROOFS => continue,
                Proof::Failed => (),
            }
            break 'rounds;
        }
        if responses.is_empty() {
            break;
        }
    }
    // Of two that help about alike, the plainer stays first.
    round.helpers.sort_by_key(|(_, it)| (-(10.0 * it.relief).round() as i64, it.harms));
    Ok(round)
}

/// The user's own file, with this edit after any earlier one.
fn revision(Proposal { variation, .. }: &Proposal, earlier: &[Revision]) -> Revision {
    let original = earlier.iter().map(|it| &it.file).find(|it| it.path == variation.file.path);
    Revision { file: Arc::clone(original.unwrap_or(&variation.file)), text: applied(variation) }
}

fn places(proposal: &Proposal) -> impl Iterator<Item = Span> {
    proposal.places.iter().map(|it| it.span.clone())
}
