//! Puts requests to an engine in batches, and judges its replies.

use std::borrow::Cow;

use super::EnginePlan;
use super::sample::{Sample, WrongTurn};
use super::seam::{Engine, Replies};
use crate::cases::engine::Scope;
use crate::protocol::{Bounds, Game, Mode, Reply, Request, Turn};
use crate::verify::{Listener, Progress, Verdict, VerifyError};

/// A request, and the replies that are due.
pub struct Asked {
    request: Request,
    turns: Vec<Turn>,
}

impl Asked {
    pub fn new(request: Request, bounds: Bounds) -> Result<Self, VerifyError> {
        Ok(Self { turns: request.turns(bounds)?, request })
    }

    /// The request, cut short after this turn.
    fn up_to(&self, turn: usize) -> Option<Request> {
        Some(match &self.request {
            Request::Game(Game { start, plays }) => {
                Request::Game(Game { start: start.clone(), plays: plays[..turn].to_vec() })
            }
            one_move => one_move.clone(),
        })
    }
}

/// What has come of some requests.
#[derive(Default)]
pub struct Survey {
    pub samples: Vec<Sample>,
    pub errors: Vec<WrongTurn>,
    /// Of each game that stopped with a move left, the first key that it ignored.
    pub stops: Vec<Sample>,
}

impl Survey {
    pub fn add(&mut self, failure: WrongTurn) {
        match failure.sample() {
            Some(sample) => self.samples.push(sample),
            None => self.errors.push(failure),
        }
    }

    pub fn has_timed_out(&self) -> bool {
        self.errors.iter().any(|error| error.verdict() == Verdict::TimeLimit)
    }

    pub fn append(&mut self, other: Self) {
        self.samples.extend(other.samples);
        self.errors.extend(other.errors);
        self.stops.extend(other.stops);
    }
}

pub struct Asker<'a> {
    engine: &'a mut dyn Engine,
    scope: &'a Scope,
    progress: Listener<'a>,
    /// After a time-out, nothing more is asked: each further one would cost as long again.
    timed_out: bool,
}

impl<'a> Asker<'a> {
    pub fn new(engine: &'a mut dyn Engine, plan: &EnginePlan<'a>) -> Self {
        Self { engine, scope: plan.scope, progress: plan.progress, timed_out: false }
    }

    pub fn cases(
        &self,
        requests: impl Iterator<Item = Request>,
    ) -> Result<Vec<Asked>, VerifyError> {
        // No game has an empty board.
        let requests = requests.filter(|it| it.mode() == Mode::Moves || it.board().largest() > 0);
        let requests = requests.filter(|it| self.scope.takes(it));
        requests.map(|request| Asked::new(request, self.scope.bounds())).collect()
    }

    /// Asks once, and shows `on_right` each reply before the first wrong one of its case. Gives the
    /// failures with their indices, as far as the first error, or the first at all unless `all`.
    pub fn ask(
        &mut self,
        cases: &[Asked],
        all: bool,
        mut on_right: impl FnMut(&Turn, &Reply),
    ) -> Result<Vec<(usize, WrongTurn)>, VerifyError> {
        let mut failures = Vec::new();
        if self.timed_out || cases.is_empty() {
            return Ok(failures);
        }
        let Replies { replies, error } =
            self.engine.answer(&cases.iter().map(|case| &case.request).collect::<Vec<_>>())?;
        (self.progress)(Progress::Ran);
        self.timed_out = error.as_ref().is_some_and(|error| error.verdict() == Verdict::TimeLimit);

        let mut rest = &replies[..];
        for (nth, case) in cases.iter().enumerate() {
            let (given, later) = rest.split_at(case.turns.len().min(rest.len()));
            let is_end = given.len() < case.turns.len() || nth + 1 == cases.len();
            if let Some(failure) = first_wrong(case, given, &mut on_right)? {
                failures.push((nth, failure));
            } else if let Some(error) = error.clone().filter(|_| is_end) {
                let last = given.len().min(case.turns.len() - 1);
                let (request, turn) = (case.up_to(last), case.turns[last].clone());
                failures.push((nth, WrongTurn { request, turn, got: Err(error) }));
            }
            if is_end || !all && !failures.is_empty() {
                break;
            }
            rest = later;
        }
        Ok(failures)
    }

    /// Keeps every reply, as far as the first error.
    pub fn survey(&mut self, requests: Vec<Request>) -> Result<Survey, VerifyError> {
        let (cases, mut survey) = (self.cases(requests.into_iter())?, Survey::default());
        let failures = self.ask(&cases, true, |turn, got| {
            survey.samples.push(Sample { request: None, turn: turn.clone(), got: got.clone() });
        })?;
        failures.into_iter().for_each(|(_, failure)| survey.add(failure));
        Ok(survey)
    }

    /// How a request fails when it is all that the engine is asked.
    pub fn failure_of(&mut self, request: &Request) -> Result<Option<WrongTurn>, VerifyError> {
        let case = Asked::new(request.clone(), self.scope.bounds())?;
        Ok(self.ask(&[case], false, |_, _| ())?.pop().map(|(_, failure)| failure))
    }

    /// Whether the engine is right on a request that is all it is asked.
    pub fn passes(&mut self, request: &Request) -> Result<bool, VerifyError> {
        Ok(self.failure_of(request)?.is_none() && !self.timed_out)
    }

    /// Whether a wrong reply changes from one run to the next.
    pub fn varies(&mut self, failure: &WrongTurn) -> Result<bool, VerifyError> {
        let (Some(request), Ok(reply)) = (&failure.request, &failure.got) else { return Ok(false) };
        for _ in 0..4 {
            let again = self.failure_of(request)?;
            if !self.timed_out && again.is_none_or(|again| again.got.ok().as_ref() != Some(reply)) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn first_wrong(
    case: &Asked,
    replies: &[Reply],
    on_right: &mut impl FnMut(&Turn, &Reply),
) -> Result<Option<WrongTurn>, VerifyError> {
    for (nth, (turn, got)) in case.turns.iter().zip(replies).enumerate() {
        let mut turn = Cow::Borrowed(turn);
        if turn.depends_on(got) {
            turn = Cow::Owned(turn.into_owned().settled(got)?);
        }
        if got.agrees_with(&turn.expected) {
            on_right(&turn, got);
        } else if !turn.may_have_stopped(got) {
            let (request, turn) = (case.up_to(nth), turn.into_owned());
            return Ok(Some(WrongTurn { request, turn, got: Ok(got.clone()) }));
        }
    }
    Ok(None)
}
