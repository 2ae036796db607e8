//! An adapter that is given all its requests at once. It takes its next order at a switch of its own.

use itertools::Itertools;

use super::{Bench, EngineCase, Try};
use crate::protocol::Request;
use crate::run::LaunchError;
use crate::trace::engine::orders::Order;
use crate::verify::engine::Replies;
use crate::verify::{Progress, VerifyError};

/// The requests from which the gate is learned. No loop over a board goes round so often.
const PACES: usize = 7;

impl Bench<'_> {
    /// Learns where a batched adapter begins each line, from requests that it survives: of the switches
    /// that it passes once for each, the first of those whose rounds take in the most.
    pub fn find_gate(&mut self, request: &Request) -> Result<bool, VerifyError> {
        if self.gate.is_some() || !self.is_batched {
            return Ok(true);
        }
        let lines = PACES * request.length();
        let serial = self.give(&[Order { logs: 4 * lines as u32, ..Order::default() }])?;
        self.engine.answer(&[request; PACES])?;
        let steps = self.trail(serial)?.steps;
        let places = steps.iter().enumerate().map(|(at, it)| (it.switch, at)).into_group_map();
        let once_a_line = places.iter().filter(|(_, places)| places.len() == lines);
        let reach = |places: &[usize]| {
            steps[places[0]..places[lines - 1]].iter().map(|it| it.switch).unique().count()
        };
        let gate =
            once_a_line.min_by_key(|(_, places)| (std::cmp::Reverse(reach(places) / 4), places[0]));
        self.gate = gate.map(|(&switch, _)| switch);
        Ok(self.gate.is_some())
    }

    /// A run that dies takes with it the replies in its buffer, so those cases are run again.
    pub(super) fn run_batch(
        &mut self,
        runs: &[(&EngineCase, Order)],
        at_launch: Order,
    ) -> Result<Vec<Try>, VerifyError> {
        let request = |nth: usize| {
            if let EngineCase::Asked(request) = runs[nth].0 { Some((nth, request)) } else { None }
        };
        let (mut tries, mut waiting) =
            (vec![Try::default(); runs.len()], (0..runs.len()).filter_map(request).collect_vec());
        self.runs_left = self.runs_left.saturating_sub(runs.len());
        while !waiting.is_empty() {
            let orders = waiting.iter().flat_map(|&(nth, it)| {
                std::iter::repeat_n(at_launch, it.length() - 1).chain([runs[nth].1])
            });
            // The last is for a gate that is passed once more as the input ends.
            let launch = self.give(
                &[at_launch].into_iter().chain(orders).chain([Order::default()]).collect_vec(),
            )?;
            let Replies { replies, error } =
                self.engine.answer(&waiting.iter().map(|it| it.1).collect_vec())?;
            (self.plan.progress)(Progress::Ran);
            let mut trails = self.channel.trails().map_err(LaunchError::from)?;
            let reached =
                trails.keys().map(|serial| (serial - launch).max(1) as usize).max().unwrap_or(1);
            let (mut line, mut again, mut error) = (0, Vec::new(), error);
            for &(nth, request) in &waiting {
                line += request.length();
                let fatal = error.take_if(|_| line >= reached && line > replies.len()).map(Err);
                let got = replies.get(line - 1).cloned().map(Ok).or(fatal);
                again.extend(got.is_none().then_some((nth, request)));
                let [launch, own] =
                    [launch, launch + line as i32].map(|it| trails.remove(&it).unwrap_or_default());
                tries[nth] =
                    Try { seen: self.judge(request, got)?, trail: launch.followed_by(own) };
            }
            let is_stuck =
                again.len() == waiting.len() || at_launch.tweak.is_some() || self.is_spent();
            waiting = if is_stuck { Vec::new() } else { again };
        }
        Ok(tries)
    }
}
