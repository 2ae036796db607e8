//! Gives a copy its orders, and reads what it logs. Both are files, so that a game at a terminal is
//! reached as one in a driver is.
//!
//! An order is eight little-endian numbers of 32 bits: a serial number, a switch, how to change it, at
//! which hit or 0 for all, how many hits of each switch to log, whether with their variables, whether
//! to stop a loop that runs away, and the gate or -1. A copy looks for a new order at the first hit of
//! each switch, and wherever it has found one before. A script may call its functions as it is loaded,
//! so under its first order it looks at many more hits. An adapter that is given all its requests at
//! once is given all its orders too, and takes the next each time that it passes the gate.
//!
//! ```text
//! #SERIAL             it has taken an order
//! =SWITCH\tVALUE…     the variables at the next step
//! SWITCH              it has come to a switch
//! SWITCH 0|1          a test was false, or true
//! !SWITCH             it has run away there
//! ```

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use crate::build::switches::{ChangeSort, Switch, SwitchId};

/// No more of a log is read at a time.
const LOG_BYTES: u64 = 16 << 20;

/// One thing that is done otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tweak {
    pub switch: SwitchId,
    pub how: How,
    /// The one hit, counted from 1, at which it is done, unless at all.
    pub only_at: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum How {
    /// A test has this outcome.
    Forced(bool),
    /// A test has the other outcome.
    Turned,
    /// An index into the switch's changes.
    Changed(usize),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Order {
    pub tweak: Option<Tweak>,
    /// So many hits of each switch are logged.
    pub logs: u32,
    pub shows_variables: bool,
    pub is_bounded: bool,
}

/// What was logged under one order.
#[derive(Clone, Debug, Default)]
pub struct Trail {
    pub steps: Vec<TrailStep>,
    pub runaway: Option<SwitchId>,
}

#[derive(Clone, Debug)]
pub struct TrailStep {
    pub switch: SwitchId,
    /// A test stands where it was decided, so after any function that it calls.
    pub outcome: Option<bool>,
    /// As its runtime has written them.
    pub variables: Vec<String>,
}

impl Order {
    pub const QUIET: Self = Self { tweak: None, logs: 0, shows_variables: false, is_bounded: true };

    /// Logs each switch that is passed, and each way that a test goes.
    pub const COVERAGE: Self = Self { logs: 1, ..Self::QUIET };

    /// Logs every step of a move.
    pub const TRAIL: Self = Self { logs: 80, ..Self::QUIET };

    pub fn of(tweak: Tweak) -> Self {
        Self { tweak: Some(tweak), ..Self::QUIET }
    }
}

impl Tweak {
    /// To force or to turn a test is of a sort with skipping a statement.
    pub fn sort(self, switches: &[Switch]) -> ChangeSort {
        match self.how {
            How::Changed(nth) => switches[self.switch].changes[nth].sort,
            How::Forced(_) | How::Turned => ChangeSort::Skip,
        }
    }
}

impl Trail {
    /// Where it has run away, or else its last step.
    pub fn end(&self) -> Option<SwitchId> {
        self.runaway.or(self.steps.last().map(|it| it.switch))
    }

    pub fn followed_by(mut self, later: Self) -> Self {
        self.steps.extend(later.steps);
        Self { runaway: self.runaway.or(later.runaway), ..self }
    }
}

pub struct Channel {
    orders: File,
    log: File,
    switches: usize,
    serial: i32,
    pub has_heard: bool,
}

impl Channel {
    pub fn open(folder: &Path, switches: usize) -> io::Result<Self> {
        let orders = File::options().write(true).open(folder.join("orders"))?;
        Ok(Self {
            orders,
            log: File::open(folder.join("log"))?,
            switches,
            serial: 0,
            has_heard: false,
        })
    }

    /// Gives the serial number of the first. The others follow it.
    pub fn give(&mut self, orders: &[Order], gate: Option<SwitchId>) -> io::Result<i32> {
        let (first, mut bytes) = (self.serial + 1, Vec::new());
        for &Order { tweak, logs, shows_variables, is_bounded } in orders {
            self.serial += 1;
            let (switch, only_at) = tweak.map_or((0, None), |it| (it.switch, it.only_at));
            let how = tweak.map_or(0, |it| match it.how {
                How::Forced(false) => -1,
                How::Forced(true) => -2,
                How::Turned => -3,
                How::Changed(nth) => nth as i32 + 1,
            });
            let (nth, gate) = (only_at.unwrap_or(0) as i32, gate.map_or(-1, |it| it as i32));
            let words = [
                self.serial,
                switch as i32,
                how,
                nth,
                logs as i32,
                shows_variables.into(),
                is_bounded.into(),
                gate,
            ];
            bytes.extend(words.into_iter().flat_map(i32::to_le_bytes));
        }
        self.orders.rewind()?;
        self.orders.write_all(&bytes)?;
        Ok(first)
    }

    /// What has been logged since this was last asked, by the serial number of each order that was taken.
    pub fn trails(&mut self) -> io::Result<HashMap<i32, Trail>> {
        let mut bytes = Vec::new();
        (&self.log).take(LOG_BYTES).read_to_end(&mut bytes)?;
        self.has_heard |= !bytes.is_empty();
        self.log.seek(io::SeekFrom::End(0))?;
        Ok(parse(&String::from_utf8_lossy(&bytes), self.switches))
    }
}

/// The copy may have died in mid-line, so a line that makes no sense is passed over.
fn parse(log: &str, switches: usize) -> HashMap<i32, Trail> {
    let (mut trails, mut serial) = (HashMap::<i32, Trail>::new(), 0);
    let switch = |word: &str| word.parse().ok().filter(|&it| it < switches);
    let mut shown: Option<(SwitchId, Vec<String>)> = None;
    for line in log.lines() {
        if let Some(Ok(next)) = line.strip_prefix('#').map(str::parse) {
            serial = next;
        }
        let trail = trails.entry(serial).or_default();
        let (first, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        if let Some(at) = first.strip_prefix('=').and_then(switch) {
            shown = Some((at, rest.split('\t').map(String::from).collect()));
        } else if let Some(at) = first.strip_prefix('!') {
            trail.runaway = trail.runaway.or(switch(at));
        } else if let Some(at) = switch(first) {
            let is_open = |it: &TrailStep| it.switch == at && it.outcome.is_none();
            let arrival = trail.steps.iter().rposition(is_open).filter(|_| !rest.is_empty());
            let variables = match arrival {
                Some(arrival) => trail.steps.remove(arrival).variables,
                None => shown.take().filter(|it| it.0 == at).map_or(Vec::new(), |it| it.1),
            };
            let outcome = (!rest.is_empty()).then_some(rest == "1");
            trail.steps.push(TrailStep { switch: at, outcome, variables });
        }
    }
    trails
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_stands_where_it_was_decided_and_what_makes_no_sense_is_passed_over() {
        let trails = parse("#7\n=1\t[2]\t5\n1\n2\n9\nx\n1 0\n#8\n!2\n=", 3);
        let steps = trails[&7].steps.iter().map(|it| (it.switch, it.outcome, it.variables.len()));
        assert_eq!(Vec::from_iter(steps), [(2, None, 0), (1, Some(false), 2)]);
        assert_eq!((trails[&7].runaway, trails[&8].runaway), (None, Some(2)));
    }
}
