//! Tries the edits in their order, until one passes a whole run.

use std::sync::Arc;

use itertools::Itertools;

use super::chain::Chain;
use super::patch::Revision;
use super::propose::{EditKind, Proposal};
use super::{Mend, Mending};
use crate::source::{SourceFile, Span, Variation};

/// So many edits are sifted at a time, and then as many as the last says. The likeliest are few.
const BATCHES: [usize; 2] = [200, 700];

/// No more edits are given a whole run, for each fault.
const MOST_PROOFS: usize = 5;

/// An edit that puts right this share of the failures has found a fault, though there is another.
const TELLING: f64 = 0.3;

/// One that puts right so many has found one, though it makes a case wrong that was right by luck.
const STRONG: f64 = 0.7;

/// A mend is of no more edits, beside one that drops prints.
const MOST_EDITS: usize = 3;

/// So many lines are given where no edit mends.
const MOST_LEADS: usize = 3;

/// A program that fails, with its budget of runs.
pub trait Patient {
    type Error;

    /// The edits that are worth trying, the likeliest first.
    fn proposals(&self) -> Vec<Proposal>;

    /// Tries each on a few cases. Gives what came of the first few: as far as one that cures them all, or
    /// as the budget allows. There is nothing for one that could not be tried.
    fn sift(&mut self, variations: &[&Variation]) -> Result<Vec<Option<EditEffect>>, Self::Error>;

    /// Gives the program a whole run, with this file in place of its own.
    fn prove(&mut self, file: &Arc<SourceFile>) -> Result<Proof, Self::Error>;

    /// The program with this file in place of its own, if that fails in a way that an edit may mend.
    fn after(&mut self, file: &Arc<SourceFile>) -> Result<Option<Self>, Self::Error>
    where
        Self: Sized;
}

/// What an edit has done to the cases that it was sifted on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EditEffect {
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

impl EditEffect {
    pub const CURES: Self = Self { relief: 1.0, harms: false };
}

/// `on_trial` is told of each edit that is about to be given a whole run, and of none once that has failed.
pub fn search<P: Patient>(patient: P, on_trial: &dyn Fn(&[Revision])) -> Result<Mending, P::Error> {
    go_on(patient, &Chain::default(), on_trial)
}

/// `chain` has the edits that the patient has had.
fn go_on<P: Patient>(
    mut patient: P,
    chain: &Chain,
    on_trial: &dyn Fn(&[Revision]),
) -> Result<Mending, P::Error> {
    let round = one_edit(&mut patient, chain, on_trial)?;
    let mut mending = Mending { tried: round.tried, ..Mending::default() };
    if let Some((chain, cases)) = round.proved {
        return Ok(Mending { mend: Some(trimmed(&mut patient, chain, cases)?), ..mending });
    }
    mending.leads = round.leads().map(|it| chain.in_the_original(it)).collect();
    if round.is_slow || chain.faults() + 1 >= MOST_EDITS {
        return Ok(mending);
    }
    // Another fault may hide all that an edit does, so one that the report asks for is followed too.
    let helper = round.helpers.first().map(|it| &it.0);
    let hunch = round
        .hunch
        .as_ref()
        .filter(|it| chain.faults() == 0 && helper.is_none_or(|helper| helper.kind != it.kind));
    for (step, has_helped) in [(helper, true), (hunch, false)] {
        let Some(chain) = step.map(|it| chain.and(it)) else { continue };
        if let Some(next) = patient.after(&chain.last_file())? {
            let Mending { tried, mend, leads } = go_on(next, &chain, on_trial)?;
            (mending.tried, mending.mend) = (mending.tried + tried, mend);
            if has_helped && mending.leads.is_empty() {
                mending.leads = leads;
            }
        // A game's chance may have made a whole cure look like a part of one.
        } else if let Proof::Passed(cases) = patient.prove(&chain.last_file())? {
            mending.mend = Some(trimmed(&mut patient, chain, cases)?);
        }
        if mending.mend.is_some() {
            break;
        }
    }
    Ok(mending)
}

/// An edit that has only shifted the failure about is needless beside the one that mends it.
fn trimmed<P: Patient>(patient: &mut P, chain: Chain, cases: usize) -> Result<Mend, P::Error> {
    if let Some(shorter) = chain.without_its_first()
        && let Proof::Passed(cases) = patient.prove(&shorter.last_file())?
    {
        return Ok(shorter.into_mend(cases));
    }
    Ok(chain.into_mend(cases))
}

#[derive(Default)]
struct Round {
    tried: usize,
    /// With the cases that it has passed.
    proved: Option<(Chain, usize)>,
    /// The edits that put many failures right, the best first.
    helpers: Vec<(Proposal, EditEffect)>,
    /// The likeliest of those that the report asks for.
    hunch: Option<Proposal>,
    is_slow: bool,
}

impl Round {
    /// An edit that helps much less than the best has only hidden the fault.
    fn leads(&self) -> impl Iterator<Item = &Span> {
        let best = self.helpers.first().map_or(0.0, |it| it.1.relief);
        let good = self.helpers.iter().filter(move |(proposal, it)| {
            let least = if is_blind(proposal.kind) { STRONG } else { TELLING };
            it.relief >= least.max(0.9 * best) && proposal.kind != EditKind::Silence
        });
        good.flat_map(|it| &it.0.places)
            .map(|it| &it.span)
            .unique_by(|it| (&it.file.path, it.line))
            .take(MOST_LEADS)
    }
}

/// Another name or number cures failures by chance, as by keeping tiles from moving, and then harms too.
fn is_blind(kind: EditKind) -> bool {
    use EditKind::*;
    matches!(kind, Name | Constant | Operator | Bound | Reversal)
}

fn is_telling(proposal: &Proposal, EditEffect { relief, harms }: EditEffect) -> bool {
    if harms { relief >= STRONG && !is_blind(proposal.kind) } else { relief >= TELLING }
}

fn one_edit<P: Patient>(
    patient: &mut P,
    chain: &Chain,
    on_trial: &dyn Fn(&[Revision]),
) -> Result<Round, P::Error> {
    let (mut proposals, mut round, mut proofs) = (patient.proposals(), Round::default(), 0);
    round.hunch = proposals.iter().find(|it| it.is_due).cloned();
    'batches: for size in BATCHES.into_iter().chain(std::iter::repeat(BATCHES[1])) {
        // One batch more has had the chance to do better.
        let is_last = round.helpers.iter().any(|(_, it)| !it.harms && it.relief >= STRONG);
        let batch = &proposals[..proposals.len().min(size)];
        let effects = match batch {
            [] => break,
            _ => patient.sift(&batch.iter().map(|it| &it.variation).collect_vec())?,
        };
        let tried =
            batch.iter().zip(&effects).filter_map(|(proposal, it)| Some((proposal, (*it)?)));
        round.tried += tried.clone().count();
        let helpers = tried.filter(|it| is_telling(it.0, it.1));
        round.helpers.extend(helpers.clone().map(|(proposal, effect)| (proposal.clone(), effect)));
        for (proposal, _) in helpers.filter(|it| it.1 == EditEffect::CURES) {
            let longer = chain.and(proposal);
            on_trial(longer.revisions());
            proofs += 1;
            let proof = patient.prove(&longer.last_file())?;
            if !matches!(proof, Proof::Passed(_)) {
                on_trial(&[]);
            }
            match proof {
                Proof::Passed(cases) => round.proved = Some((longer, cases)),
                Proof::Slow => round.is_slow = true,
                Proof::Failed if proofs < MOST_PROOFS && proposal.kind != EditKind::Silence => {
                    continue;
                }
                Proof::Failed => (),
            }
            break 'batches;
        }
        if effects.is_empty() || is_last && effects.len() == batch.len() {
            break;
        }
        // Those that were passed over for an early cure keep their turn.
        let (is_cut_short, mut effects) =
            (effects.last() == Some(&Some(EditEffect::CURES)), effects.iter());
        proposals.retain(|_| effects.next().is_none_or(|it| it.is_none() && is_cut_short));
    }
    // One that the report asks for has not helped by luck. Of two that help about alike, the plainer stays first.
    round.helpers.sort_by_key(|(proposal, it)| {
        let merit = (10.0 * it.relief).round() as i64 - i64::from(it.harms);
        (!proposal.is_due || it.harms, -merit, it.harms)
    });
    Ok(round)
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;
    use crate::mend::{applied, propose};
    use crate::source::Dialect;

    /// Its second edit seems to cure it before the first is tried, but only the first passes a whole run.
    struct Deceptive {
        proposals: Vec<Proposal>,
        sifts: usize,
    }

    impl Patient for Deceptive {
        type Error = ();

        fn proposals(&self) -> Vec<Proposal> {
            self.proposals.clone()
        }

        fn sift(&mut self, _: &[&Variation]) -> Result<Vec<Option<EditEffect>>, ()> {
            self.sifts += 1;
            let passed_over = (self.sifts == 1).then_some(None);
            Ok(passed_over.into_iter().chain([Some(EditEffect::CURES)]).collect())
        }

        fn prove(&mut self, file: &Arc<SourceFile>) -> Result<Proof, ()> {
            let is_first = file.text == applied(&self.proposals[0].variation);
            Ok(if is_first { Proof::Passed(1) } else { Proof::Failed })
        }

        fn after(&mut self, _: &Arc<SourceFile>) -> Result<Option<Self>, ()> {
            Ok(None)
        }
    }

    #[test]
    fn a_refuted_edit_is_taken_back_and_one_that_was_passed_over_gets_its_turn() {
        let proposals =
            propose::all(&SourceFile::new("a", "a = 1 + 2\n"), Dialect::Python, &|_| true);
        let [first, second] = [0, 1].map(|nth| Some(applied(&proposals[nth].variation)));
        let told = RefCell::new(Vec::new());
        let on_trial =
            |it: &[Revision]| told.borrow_mut().push(it.first().map(|it| it.text.clone()));
        let mending = search(Deceptive { proposals, sifts: 0 }, &on_trial).unwrap();
        assert!(mending.mend.is_some());
        assert_eq!(told.into_inner(), [second, None, first]);
    }
}
