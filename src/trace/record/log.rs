//! Reads what a copy has logged. Every runtime writes these lines:
//!
//! ```text
//! STEP SITE DEPTH    a step was taken at a site, with DEPTH calls under way
//! =NAME JSON         a variable at that step; a global's name begins with a dot
//! end                the program has ended by itself
//! ```
//!
//! The program under test may have died in mid-line, or scribbled on the runtime, so a line that
//! makes no sense is passed over.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::source::SiteId;

#[derive(Default)]
pub struct Log {
    /// In the order in which they were taken.
    pub steps: Vec<LogStep>,
    pub is_complete: bool,
}

#[derive(Clone)]
pub struct LogStep {
    pub number: u64,
    pub site: SiteId,
    pub depth: usize,
    pub variables: Vec<Variable>,
}

#[derive(Clone)]
pub struct Variable {
    pub name: Rc<str>,
    /// JSON, which is parsed only where it is needed.
    pub value: Rc<str>,
}

/// What the source calls the variable that is logged under this name.
pub fn source_name(logged: &str) -> &str {
    logged.trim_start_matches('.')
}

impl Variable {
    pub fn is_global(&self) -> bool {
        self.name.starts_with('.')
    }

    pub fn is_array(&self) -> bool {
        self.value.starts_with('[')
    }

    pub fn parsed(&self) -> serde_json::Value {
        serde_json::from_str(&self.value).unwrap_or_default()
    }
}

impl Log {
    /// The log of a copy that has this many sites.
    pub fn parse(text: &str, sites: usize) -> Self {
        let (mut log, mut texts) = (Self::default(), FxHashSet::<Rc<str>>::default());
        let mut shared = |text: &str| {
            texts.get(text).cloned().unwrap_or_else(|| {
                let text = Rc::<str>::from(text);
                texts.insert(text.clone());
                text
            })
        };
        for line in text.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n')) {
            let last = log.steps.last_mut();
            if let Some((name, value)) = line.strip_prefix('=').and_then(|it| it.split_once(' ')) {
                let variable = Variable { name: shared(name), value: shared(value) };
                last.into_iter().for_each(|step| step.variables.push(variable.clone()));
            } else if let Some(step) = step(line).filter(|step| step.site < sites) {
                if last.is_none_or(|last| last.number < step.number) {
                    log.steps.push(step);
                }
            } else {
                log.is_complete |= line == "end";
            }
        }
        log
    }

    /// The steps with these numbers.
    pub fn within(&self, numbers: &Range<u64>) -> &[LogStep] {
        let index = |number| self.steps.partition_point(|step| step.number < number);
        &self.steps[index(numbers.start)..index(numbers.end.max(numbers.start))]
    }

    /// The steps with these numbers, if every one of them was logged.
    pub fn trail(&self, numbers: &Range<u64>) -> Option<&[LogStep]> {
        Some(self.within(numbers)).filter(|steps| numbers.start + steps.len() as u64 == numbers.end)
    }
}

/// How many steps two runs take alike before they part, if they do.
pub fn parting(one: &[LogStep], other: &[LogStep]) -> Option<usize> {
    one.iter().zip(other).position(|(one, other)| one.site != other.site)
}

fn step(line: &str) -> Option<LogStep> {
    let mut numbers = line.split(' ').map(str::parse::<u32>);
    let mut next = || numbers.next()?.ok();
    let (number, site, depth) = (next()?.into(), next()? as usize, next()? as usize);
    Some(LogStep { number, site, depth, variables: Vec::new() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_makes_no_sense_is_passed_over() {
        let log = Log::parse("=a 1\n1 0 1\n=.b [2]\nx\n2 9 1\n1 1 1\n3 1 2\n=c [4", 2);
        let steps: Vec<_> = log.steps.iter().map(|it| (it.number, it.variables.len())).collect();
        assert_eq!((steps, log.is_complete), (vec![(1, 1), (3, 0)], false));
        assert!(log.trail(&(1..4)).is_none() && log.trail(&(3..4)).is_some());
        assert!(Log::parse("end\n", 0).is_complete);
    }
}
