//! An adapter that is given all its requests at once. It takes its next order at a switch of its own.

use std::iter::repeat_n;
use std::mem::take;

use itertools::Itertools;

use super::{EngineCase, TestBench, Try};
use crate::build::switches::SwitchId;
use crate::protocol::Request;
use crate::run::LaunchError;
use crate::trace::engine::orders::{Order, Trail};
use crate::verify::VerifyError;
use crate::verify::engine::Replies;

/// The requests from which the gate is learned. No loop over a board goes round so often.
const PACES: usize = 7;

/// To start its program takes as much of the budget as so many cases.
const START: usize = 10;

impl TestBench<'_> {
    /// Learns where a batched adapter begins each line. One that survives none of these requests gets a
    /// process for each case.
    pub fn find_gate<'a>(
        &mut self,
        requests: impl Iterator<Item = &'a Request>,
    ) -> Result<(), VerifyError> {
        for request in requests {
            if self.is_batched && self.gate.is_none() {
                self.gate = self.gate_for(request)?.map(|it| (it, request.clone()));
            }
        }
        self.is_batched &= self.gate.is_some();
        Ok(())
    }

    /// Of the switches that it passes once for each line, the first of those whose rounds take in the most.
    fn gate_for(&mut self, request: &Request) -> Result<Option<SwitchId>, VerifyError> {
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
        Ok(gate.map(|(&switch, _)| switch))
    }

    /// A run that dies takes with it the replies in its buffer, so those cases are run again.
    pub(super) fn run_batch(
        &mut self,
        runs: &[(&EngineCase, Order)],
        at_launch: Order,
    ) -> Result<Vec<Try>, VerifyError> {
        let mut tries = vec![Try::default(); runs.len()];
        let Some((_, opening)) = self.gate.clone() else { return Ok(tries) };
        let request = |nth: usize| {
            if let EngineCase::Asked(it) = runs[nth].0 { Some((nth, it)) } else { None }
        };
        let mut waiting = (0..runs.len()).filter_map(request).collect_vec();
        while !waiting.is_empty() && !self.is_spent() {
            // A table that is filled for the first request must not be filled under its order.
            let all = [(&opening, at_launch)]
                .into_iter()
                .chain(waiting.iter().map(|&(nth, it)| (it, runs[nth].1)))
                .collect_vec();
            // A change to the code holds for a whole game, or its last move would inherit the fault.
            let earlier = |order: Order| {
                order.tweak.filter(|it| it.only_at.is_none()).map_or(at_launch, Order::of)
            };
            let lines = all
                .iter()
                .flat_map(|&(it, order)| repeat_n(earlier(order), it.length() - 1).chain([order]));
            // The last is for a gate that is passed once more as the input ends.
            let launch = self.give(
                &[at_launch].into_iter().chain(lines).chain([Order::default()]).collect_vec(),
            )?;
            let Replies { replies, mut error } =
                self.engine.answer(&all.iter().map(|it| it.0).collect_vec())?;
            self.spend(waiting.len().min(replies.len()) + START);

            let mut trails = self.channel.trails().map_err(LaunchError::from)?;
            let reached =
                trails.keys().map(|serial| (serial - launch).max(0) as usize).max().unwrap_or(0);
            let mut trail =
                |line: usize| trails.remove(&(launch + line as i32)).unwrap_or_default();
            let mut earlier =
                (0..=opening.length()).map(&mut trail).fold(Trail::default(), Trail::followed_by);
            let (mut line, count) = (opening.length(), waiting.len());
            for (nth, request) in take(&mut waiting) {
                line += request.length();
                let fatal = error.take_if(|_| line >= reached && line > replies.len());
                match replies.get(line - 1).cloned().map(Ok).or(fatal.map(Err)) {
                    None => waiting.push((nth, request)),
                    got => {
                        tries[nth] = Try {
                            seen: self.judge(request, got)?,
                            trail: take(&mut earlier).followed_by(trail(line)),
                        }
                    }
                }
            }
            waiting.retain(|_| at_launch.tweak.is_none());
            if waiting.len() == count {
                break;
            }
        }
        Ok(tries)
    }
}
