//! Puts requests to an engine in batches, and judges its replies.

use crate::protocol::{Game, Reply, Request, Turn};
use crate::verify::{RunError, Verdict, VerifyError};

/// An engine under test. It takes a batch, because a process need not reply before its input ends.
pub type Engine<'a> = &'a mut dyn FnMut(&[&Request]) -> std::io::Result<Replies>;

/// An engine's replies to a batch, in order.
#[derive(Default)]
pub struct Replies {
    pub replies: Vec<Reply>,
    /// What came in place of the next reply, or after the last.
    pub error: Option<RunError>,
}

/// A request, and the replies that are due.
pub struct Case {
    pub request: Request,
    pub turns: Vec<Turn>,
}

impl Case {
    pub fn new(request: Request) -> Result<Self, VerifyError> {
        Ok(Self { turns: request.turns()?, request })
    }

    pub fn all(requests: impl IntoIterator<Item = Request>) -> Result<Vec<Self>, VerifyError> {
        requests.into_iter().map(Self::new).collect()
    }
}

/// A request that fails at its last turn.
#[derive(Clone, Debug)]
pub struct Counterexample {
    pub request: Request,
    pub turn: Turn,
    pub got: Result<Reply, RunError>,
}

impl Counterexample {
    /// The case, cut short after the turn that failed.
    fn new(case: &Case, turn: usize, got: Result<Reply, RunError>) -> Self {
        let request = match &case.request {
            Request::Game(Game { start, plays }) => {
                Request::Game(Game { start: start.clone(), plays: plays[..turn].to_vec() })
            }
            one_move => one_move.clone(),
        };
        Self { request, turn: case.turns[turn].clone(), got }
    }

    /// The right reply, without what the engine does not report.
    pub fn expected(&self) -> Reply {
        let expected = &self.turn.expected;
        self.got.as_ref().map_or_else(|_| expected.clone(), |got| expected.limited_to(got))
    }

    /// The engine's reply if it gave one, without what was not checked.
    pub fn checked_reply(&self) -> Option<Reply> {
        self.got.as_ref().ok().map(|got| got.limited_to(&self.turn.expected))
    }

    pub fn verdict(&self) -> Verdict {
        self.got.as_ref().map_or_else(|error| error.verdict(), |_| Verdict::WrongAnswer)
    }

    /// Whether the two fail in the same way: in the cells, in something else, or with one verdict.
    pub(super) fn fail_alike(&self, other: &Self) -> bool {
        match (&self.got, &other.got) {
            (Ok(a), Ok(b)) => {
                (a.cells == self.turn.expected.cells) == (b.cells == other.turn.expected.cells)
            }
            (Err(a), Err(b)) => a.verdict() == b.verdict(),
            _ => false,
        }
    }
}

pub struct Asker<'a> {
    engine: Engine<'a>,
    last_reply: Option<Reply>,
    /// After a time-out, nothing more is asked: each further one would cost as long again.
    timed_out: bool,
}

impl<'a> Asker<'a> {
    pub fn new(engine: Engine<'a>) -> Self {
        Self { engine, last_reply: None, timed_out: false }
    }

    pub fn last_reply(&self) -> Option<&Reply> {
        self.last_reply.as_ref()
    }

    /// Asks once, and shows `on_reply` each reply up to the first wrong one of its case. Gives the
    /// failures with their indices, as far as the first error, or the first at all unless `all`.
    pub fn ask(
        &mut self,
        cases: &[Case],
        all: bool,
        mut on_reply: impl FnMut(&Turn, &Reply),
    ) -> Result<Vec<(usize, Counterexample)>, VerifyError> {
        let mut failures = Vec::new();
        if self.timed_out || cases.is_empty() {
            return Ok(failures);
        }
        let Replies { replies, error } =
            (self.engine)(&cases.iter().map(|case| &case.request).collect::<Vec<_>>())?;
        self.timed_out = error.as_ref().is_some_and(|error| error.verdict() == Verdict::TimeLimit);
        self.last_reply = replies.last().cloned();

        let mut rest = &replies[..];
        for (nth, case) in cases.iter().enumerate() {
            let (given, later) = rest.split_at(case.turns.len().min(rest.len()));
            let wrong = case.turns.iter().zip(given).position(|(turn, reply)| {
                on_reply(turn, reply);
                !reply.agrees_with(&turn.expected)
            });
            let is_end = given.len() < case.turns.len() || nth + 1 == cases.len();
            if let Some(turn) = wrong {
                failures.push((nth, Counterexample::new(case, turn, Ok(given[turn].clone()))));
            } else if let Some(error) = error.as_ref().filter(|_| is_end) {
                let turn = given.len().min(case.turns.len() - 1);
                failures.push((nth, Counterexample::new(case, turn, Err(error.clone()))));
            }
            if is_end || !all && !failures.is_empty() {
                break;
            }
            rest = later;
        }
        Ok(failures)
    }

    pub fn first_failure(
        &mut self,
        cases: &[Case],
    ) -> Result<Option<(usize, Counterexample)>, VerifyError> {
        Ok(self.ask(cases, false, |_, _| ())?.pop())
    }

    /// How a request fails when it is all that the engine is asked.
    pub fn failure_of(&mut self, request: &Request) -> Result<Option<Counterexample>, VerifyError> {
        Ok(self.first_failure(&[Case::new(request.clone())?])?.map(|(_, failure)| failure))
    }

    /// Whether a wrong reply changes from one run to the next.
    pub fn varies(&mut self, failure: &Counterexample) -> Result<bool, VerifyError> {
        let Ok(reply) = &failure.got else { return Ok(false) };
        for _ in 0..4 {
            let again = self.failure_of(&failure.request)?;
            if !self.timed_out && again.is_none_or(|again| again.got.ok().as_ref() != Some(reply)) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
