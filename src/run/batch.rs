//! Many requests for a program that replies line by line, whether or not it flushes.
//!
//! Each batch is one process, whose input is a file: nothing waits for a reply that is still in a
//! buffer. The time limit holds for a process, so a slow program gets smaller batches.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::error::LaunchResult;
use super::finished::{Ending, Finished};
use super::limits::Limits;
use super::process::WALL_FACTOR;
use super::runner::Runner;

/// The replies that are due in the first batch.
const FIRST_REPLIES: usize = 256;

/// A batch is at most this many times as large as the one before.
const GROWTH: usize = 4;

/// What a run that looks for a hang may take, beyond what earlier batches suggest.
const MARGIN: Duration = Duration::from_millis(200);

/// Starting may take this many times the time limit, which it does not count toward.
pub(super) const START_UP: u32 = 6;

/// Requests as text, back to back.
#[derive(Default)]
pub struct Requests {
    pub text: String,
    /// For each request, where its text ends and how many reply lines are due up to there.
    ends: Vec<(usize, usize)>,
}

impl Requests {
    /// Ends a request at the end of the text. It is due this many lines.
    pub fn end(&mut self, lines: usize) {
        self.ends.push((self.text.len(), self.start(self.ends.len()).1 + lines));
    }

    fn start(&self, request: usize) -> (usize, usize) {
        request.checked_sub(1).map_or((0, 0), |previous| self.ends[previous])
    }

    fn lines_due(&self, requests: &Range<usize>) -> usize {
        self.start(requests.end).1 - self.start(requests.start).1
    }

    /// The request to which this line of all the replies belongs.
    fn owner(&self, line: usize) -> usize {
        self.ends.partition_point(|&(_, lines)| lines <= line)
    }
}

pub struct Batcher<'a> {
    runner: &'a Runner<'a>,
    /// The program's, with room for it to start.
    limits: Limits,
    /// The reply lines that a batch may be due.
    size: usize,
    /// The least and the most CPU time of a batch that went well. The least is about what
    /// starting takes.
    times: Option<(Duration, Duration)>,
    /// The longest that such a batch took by the clock.
    longest: Duration,
}

/// The replies in what a run printed. Blank lines are none, nor is a line that was cut off.
pub fn replies(finished: &Finished) -> impl Iterator<Item = &str> {
    let is_whole = |line: &&str| line.ends_with('\n') || finished.ending == Ending::Exited(0);
    finished
        .stdout
        .split_inclusive('\n')
        .filter(is_whole)
        .map(str::trim_ascii)
        .filter(|line| !line.is_empty())
}

impl<'a> Batcher<'a> {
    pub fn new(runner: &'a Runner<'a>) -> Self {
        let limits = runner.program.limits;
        Self { runner, limits, size: FIRST_REPLIES, times: None, longest: Duration::ZERO }
    }

    /// Starts the program with no request, to learn what that takes. Gives the run if it dies, and
    /// dies just so on `request`: no request is then to blame.
    pub fn start_up(&mut self, request: &str) -> LaunchResult<Option<Finished>> {
        let limits = Limits { time: START_UP * self.limits.time, ..self.limits };
        let idle = self.runner.run_keeping_all(b"", limits)?;
        if !matches!(idle.ending, Ending::Exited(_) | Ending::Signalled(_)) {
            return Ok(None);
        }
        if 4 * idle.usage.cpu > self.limits.time {
            self.limits.time += Duration::from_secs(2 * idle.usage.cpu.as_secs() + 1);
        }
        let dies = !idle.has_ended_well()
            && self.runner.run_keeping_all(request.as_bytes(), limits)?.is_like(&idle);
        Ok(dies.then_some(idle))
    }

    /// Gives `on_reply` each reply in order, until it returns `false`. If the program ends badly, ends
    /// early or prints too much, gives that run: it failed on the next reply, or after the last.
    pub fn exchange(
        &mut self,
        requests: &Requests,
        mut on_reply: impl FnMut(&str) -> bool,
    ) -> LaunchResult<Option<Finished>> {
        let mut batch = 0..0;
        while batch.end < requests.ends.len() {
            let first_line = requests.start(batch.end).1;
            batch = batch.end..requests.owner(first_line + self.size).max(batch.end + 1);
            let (finished, is_clean) = self.run(requests, &batch, self.limits)?;
            let due = requests.lines_due(&batch);
            if !replies(&finished).take(due).all(&mut on_reply) {
                return Ok(None);
            }
            if is_clean {
                self.size = self.next_size(due, finished.usage.cpu);
                continue;
            }
            let given = replies(&finished).count();
            if given >= due || batch.len() == 1 {
                return Ok(Some(finished));
            }
            // Later replies may have been lost in a buffer.
            let rest = requests.owner(first_line + given)..batch.end;
            let taken = first_line + given - requests.start(rest.start).1;
            let limits = self.limits_after(finished.ending);
            let Some(mut runs) = self.halve(requests, rest, limits)? else {
                return Ok(Some(finished));
            };
            let is_taken = runs.iter().flat_map(replies).skip(taken).all(&mut on_reply);
            return Ok(runs.pop().filter(|_| is_taken));
        }
        Ok(None)
    }

    /// A hang that is known to be there need not be waited out each time.
    fn limits_after(&self, ending: Ending) -> Limits {
        let has_hung = matches!(ending, Ending::CpuLimit | Ending::WallLimit);
        let Some((_, most)) = self.times.filter(|_| has_hung) else { return self.limits };
        let enough = 3 * most.max(self.longest / WALL_FACTOR) + MARGIN;
        Limits { time: self.limits.time.min(enough), ..self.limits }
    }

    /// Finds a request that fails alone. Gives the runs that answer all before it, then its own.
    fn halve(
        &mut self,
        requests: &Requests,
        mut remaining: Range<usize>,
        limits: Limits,
    ) -> LaunchResult<Option<Vec<Finished>>> {
        let mut runs = Vec::new();
        // A program that flushes has failed on the very first.
        let mut count = 1;
        while !remaining.is_empty() {
            let probe = remaining.start..remaining.start + count;
            match self.run(requests, &probe, limits)? {
                (finished, true) => {
                    runs.push(finished);
                    remaining.start = probe.end;
                }
                (finished, false) if count == 1 => {
                    return Ok(Some(runs.into_iter().chain([finished]).collect()));
                }
                _ => remaining.end = probe.end,
            }
            count = remaining.len().div_ceil(2);
        }
        Ok(None)
    }

    /// Runs one batch, and gives whether it ended well with just the replies that were due.
    fn run(
        &mut self,
        requests: &Requests,
        batch: &Range<usize>,
        limits: Limits,
    ) -> LaunchResult<(Finished, bool)> {
        let text = &requests.text[requests.start(batch.start).0..requests.start(batch.end).0];
        let start = Instant::now();
        let finished = self.runner.run_keeping_all(text.as_bytes(), limits)?;
        let is_clean = finished.ending == Ending::Exited(0)
            && replies(&finished).count() == requests.lines_due(batch);
        if is_clean {
            self.longest = self.longest.max(start.elapsed());
            let (least, most) = self.times.unwrap_or((finished.usage.cpu, finished.usage.cpu));
            self.times = Some((least.min(finished.usage.cpu), most.max(finished.usage.cpu)));
        }
        Ok((finished, is_clean))
    }

    /// A batch should take a quarter of the time that is left after starting.
    fn next_size(&self, lines: usize, cpu: Duration) -> usize {
        let start_up = self.times.map_or(cpu, |(least, _)| least);
        let room = self.limits.time.saturating_sub(start_up) / 4;
        let fitting = (lines as f64
            * room.div_duration_f64(cpu - start_up + Duration::from_millis(1)))
            as usize;
        fitting.clamp(FIRST_REPLIES, self.size.max(GROWTH * lines))
    }
}
