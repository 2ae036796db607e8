//! Puts cases to a copy, each under its own order, and judges what comes of them.

mod batch;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::aspect::Aspect;
use super::orders::{Channel, Order, Trail};
use crate::board::{Size, random};
use crate::build::switches::{Switch, SwitchId};
use crate::protocol::{Input, Reply, Request, is_stuck};
use crate::run::LaunchError;
use crate::verify::engine::play::Referee;
use crate::verify::engine::{Engine, EnginePlan, Replies, Response, WrongTurn};
use crate::verify::{Progress, RunError, VerifyError};

/// The cases that may be run for the first defect, and for each further one.
const RUNS: [usize; 2] = [4000, 2000];

/// A game that is slow to play gets fewer.
const TIME: [Duration; 2] = [Duration::from_secs(15), Duration::from_secs(5)];

/// An engine that was built with switches.
pub struct EngineCopy<'a> {
    pub engine: &'a mut dyn Engine,
    pub plan: &'a EnginePlan<'a>,
    pub switches: &'a [Switch],
    /// Says of a switch whether it lies in an adapter.
    pub is_adapters: &'a dyn Fn(&Switch) -> bool,
    /// Where its orders and its log are.
    pub folder: PathBuf,
    /// Whether each batch is one run of its program, which need not reply before the end.
    pub is_batched: bool,
}

/// Only its last turn is judged, and only that is under an order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EngineCase {
    Asked(Request),
    /// With a seed, the engine starts over first, and so deals the same tiles each time.
    Played {
        seed: Option<u64>,
        inputs: Vec<Input>,
    },
    /// So many keys of any games, which are all under the order. It ends at the first turn that is
    /// wrong, unless in what is `excused` as another fault of the engine's.
    Streak {
        size: Size,
        keys: usize,
        aspect: Aspect,
        excused: Vec<Aspect>,
    },
}

impl EngineCase {
    pub fn stops_at(&self, seen: &WrongTurn) -> bool {
        matches!(self, Self::Streak { excused, .. } if Aspect::of(seen).is_some_and(|it| !excused.contains(&it)))
    }
}

/// What came of a case.
#[derive(Clone, Debug, Default)]
pub struct Try {
    /// There is none if it has not come to its last turn. That may be right, whatever its type says.
    pub seen: Option<WrongTurn>,
    pub trail: Trail,
}

pub struct TestBench<'a> {
    engine: &'a mut dyn Engine,
    pub plan: &'a EnginePlan<'a>,
    pub switches: &'a [Switch],
    pub is_adapters: &'a dyn Fn(&Switch) -> bool,
    channel: Channel,
    pub is_batched: bool,
    /// The switch that a batched adapter passes first for each line, and a request that it survives.
    gate: Option<(SwitchId, Request)>,
    defects: usize,
    runs_left: usize,
    /// Edits have none.
    deadline: Option<Instant>,
}

impl<'a> TestBench<'a> {
    pub fn new(copy: EngineCopy<'a>) -> Result<Self, VerifyError> {
        let switches = copy.switches.len();
        Self::of_a_sieve(copy, switches, 0)
    }

    /// One whose copy may tell of so many `switches`, though none of them is known.
    pub fn of_a_sieve(
        copy: EngineCopy<'a>,
        switches: usize,
        runs_left: usize,
    ) -> Result<Self, VerifyError> {
        let channel = Channel::open(&copy.folder, switches).map_err(LaunchError::from)?;
        let EngineCopy { engine, plan, switches, is_adapters, is_batched, .. } = copy;
        let (gate, defects, deadline) = <_>::default();
        Ok(Self {
            engine,
            plan,
            switches,
            is_adapters,
            channel,
            is_batched,
            gate,
            defects,
            runs_left,
            deadline,
        })
    }

    pub fn runs_left(&self) -> usize {
        self.runs_left
    }

    /// Gives the next defect its budget.
    pub fn begin(&mut self) {
        let nth = self.defects.min(1);
        (self.defects, self.runs_left, self.deadline) =
            (self.defects + 1, RUNS[nth], Some(Instant::now() + TIME[nth]));
    }

    /// Gives a little more, for the few runs that show what has been found.
    pub fn prolong(&mut self) {
        (self.runs_left, self.deadline) = (RUNS[1], Some(Instant::now() + TIME[1]));
    }

    pub fn is_spent(&self) -> bool {
        self.runs_left == 0 || self.deadline.is_some_and(|it| Instant::now() > it)
    }

    /// Whether the copy has ever come to a switch.
    pub fn has_heard(&self) -> bool {
        self.channel.has_heard
    }

    /// Whatever an experiment has left in the engine is gone.
    pub fn start_over(&mut self) {
        self.engine.start_over(self.plan.seed);
    }

    pub fn spend(&mut self, runs: usize) {
        self.runs_left = self.runs_left.saturating_sub(runs);
        (self.plan.progress)(Progress::Ran);
    }

    fn give(&mut self, orders: &[Order]) -> Result<i32, VerifyError> {
        Ok(self
            .channel
            .give(orders, self.gate.as_ref().map(|it| it.0))
            .map_err(LaunchError::from)?)
    }

    fn trail(&mut self, serial: i32) -> Result<Trail, VerifyError> {
        Ok(self.channel.trails().map_err(LaunchError::from)?.remove(&serial).unwrap_or_default())
    }

    pub fn run_all(&mut self, runs: &[(&EngineCase, Order)]) -> Result<Vec<Try>, VerifyError> {
        if self.is_batched {
            return self.run_batch(runs, Order::default());
        }
        let mut run =
            |case, order| if self.is_spent() { Ok(Try::default()) } else { self.run(case, order) };
        runs.iter().map(|&(case, order)| run(case, order)).collect()
    }

    pub fn run(&mut self, case: &EngineCase, order: Order) -> Result<Try, VerifyError> {
        if self.is_batched {
            return Ok(self.run_batch(&[(case, order)], Order::default())?.remove(0));
        }
        self.run_after(case, order, Order::default())
    }

    /// Cases in one new process, which is under the order from its start. Its trail is the first.
    pub fn run_from_launch(
        &mut self,
        cases: &[&EngineCase],
        order: Order,
    ) -> Result<Vec<Try>, VerifyError> {
        if self.is_batched {
            return self.run_batch(&cases.iter().map(|&it| (it, order)).collect_vec(), order);
        }
        self.start_over();
        let tries = cases.iter().map(|case| self.run_after(case, order, order)).collect();
        self.start_over();
        tries
    }

    /// `earlier` is the order for all before its last turn.
    fn run_after(
        &mut self,
        case: &EngineCase,
        order: Order,
        earlier: Order,
    ) -> Result<Try, VerifyError> {
        self.spend(1);
        let (seed, inputs) = match case {
            EngineCase::Asked(Request::Key(board, way)) => {
                (None, vec![Input::Load(board.clone()), Input::Key(*way)])
            }
            EngineCase::Played { seed, inputs } => (*seed, inputs.clone()),
            EngineCase::Streak { .. } => return self.streak(case, order),
            EngineCase::Asked(request) => {
                let before = self.give(&[earlier])?;
                self.engine.answer(&[])?;
                let launch = self.trail(before)?;
                let serial = self.give(&[order])?;
                let Replies { mut replies, error } = self.engine.answer(&[request])?;
                let error = error.filter(|_| replies.len() < request.length());
                let seen = self.judge(request, error.map(Err).or(replies.pop().map(Ok)))?;
                return Ok(Try { seen, trail: launch.followed_by(self.trail(serial)?) });
            }
        };
        let Some((last, setting)) = inputs.split_last() else { return Ok(Try::default()) };
        let (mut referee, mut launch) = (self.new_game(seed), Trail::default());
        for input in setting {
            let Try { seen: Some(WrongTurn { got: Ok(_), .. }), trail } =
                self.tell(&mut referee, input, earlier)?
            else {
                return Ok(Try::default());
            };
            launch = launch.followed_by(trail);
        }
        let Try { seen, trail } = self.tell(&mut referee, last, order)?;
        Ok(Try { seen, trail: launch.followed_by(trail) })
    }

    fn streak(&mut self, case: &EngineCase, order: Order) -> Result<Try, VerifyError> {
        let &EngineCase::Streak { size: (rows, cols), keys, aspect, .. } = case else {
            return Ok(Try::default());
        };
        let (mut referee, mut last, mut games) = (self.new_game(None), Try::default(), 0);
        let rng = &mut random::stream(self.plan.seed, self.runs_left);
        for _ in 0..keys {
            if referee.board().is_none_or(is_stuck) {
                games += 1;
                self.tell(&mut referee, &Input::Reset { rows, cols }, Order::default())?;
            }
            let Some(board) = referee.board().filter(|_| !self.is_spent()) else {
                return Ok(Try::default());
            };
            let key = Input::Key(aspect.style(games).key(board, rng));
            last = self.tell(&mut referee, &key, order)?;
            if last.seen.as_ref().is_none_or(|it| case.stops_at(it)) {
                break;
            }
        }
        Ok(last)
    }

    pub fn new_game(&mut self, seed: Option<u64>) -> Referee {
        seed.iter().for_each(|&seed| self.engine.start_over(seed));
        Referee::new(self.plan.scope)
    }

    /// One more turn of a game.
    pub fn tell(
        &mut self,
        referee: &mut Referee,
        input: &Input,
        order: Order,
    ) -> Result<Try, VerifyError> {
        let serial = self.give(&[order])?;
        let got = match self.engine.tell(input)? {
            Response::State(reply) => Some(Ok(reply)),
            Response::Failed(error) => Some(Err(error)),
            Response::Closed | Response::Unsupported => None,
        };
        let seen = got.clone().map(|got| referee.turn_with(input, got)).transpose()?.flatten();
        match got {
            Some(Ok(reply)) => _ = referee.judge(input, reply)?,
            _ => referee.abandon(),
        }
        Ok(Try { seen, trail: self.trail(serial)? })
    }

    fn judge(
        &self,
        request: &Request,
        got: Option<Result<Reply, RunError>>,
    ) -> Result<Option<WrongTurn>, VerifyError> {
        let Some((mut turn, got)) = request.turns(self.plan.scope.bounds())?.pop().zip(got) else {
            return Ok(None);
        };
        if let Some(reply) = got.as_ref().ok().filter(|it| turn.depends_on(it)) {
            turn = turn.settled(reply)?;
        }
        Ok(Some(WrongTurn { request: Some(request.clone()), turn, got }))
    }
}
