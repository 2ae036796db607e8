//! `verify-engine`: a program that speaks the engine protocol.

use crate::cases::engine::{Mode, Scope};
use crate::cli::args::VerifyEngine;
use crate::cli::candidates::{Examiner, mishap};
use crate::cli::console::Console;
use crate::cli::report::Finding;
use crate::cli::{Error, Status};
use crate::program::batch::{self, Batcher, Requests};
use crate::program::{Options, Runner};
use crate::protocol::{Request, wire};
use crate::text::{Note, Text, text};
use crate::verify::engine::{self, Answers, Plan};
use crate::verify::{Listener, Mishap, Verdict};

pub fn run(args: &VerifyEngine, console: &Console) -> Result<Status, Error> {
    let scope = &Scope { sizes: args.size.clone(), max_tile: args.max_tile };
    let (mode, seed) = (if args.game { Mode::Games } else { Mode::Moves }, args.seed.value);
    if let Some(reason) = scope.objection(mode) {
        return Err(Error::Usage(format!("check --size and --max-tile: {reason}")));
    }
    if args.cases == Some(0) {
        return Err(Error::Usage("--cases 0 checks nothing".into()));
    }
    let check = &mut |_: &str, runner: &Runner, progress: Listener, _: &mut Vec<Note>| {
        let mut batcher = Batcher::new(runner);
        let pipe = &mut |requests: &[&Request]| ask(&mut batcher, runner, requests);
        let report =
            engine::verify(pipe, &Plan { scope, mode, cases: args.cases, seed, progress })?;
        Ok(Finding::Engine(Box::new(report)))
    };
    let options = Options { in_place: true, ..args.candidates.options() };
    Examiner { args: &args.candidates, options, seed, console, check }.run()
}

fn ask(batcher: &mut Batcher, runner: &Runner, requests: &[&Request]) -> std::io::Result<Answers> {
    let mut batch = Requests::default();
    for request in requests {
        wire::write(request, &mut batch.text);
        batch.end(request.length());
    }
    let mut due =
        requests.iter().flat_map(|request| std::iter::repeat_n(request, request.length()));
    let mut answers = Answers::default();
    let ended = batcher.exchange(&batch, |line| {
        match due.next().map(|request| wire::read(line, request)) {
            Some(Ok(reply)) => answers.replies.push(reply),
            Some(Err(reason)) => answers.mishap = Some(malformed(&reason, line)),
            None => return false,
        }
        answers.mishap.is_none()
    })?;
    if let Some(finished) = ended {
        let lines = batch::replies(&finished);
        answers.mishap = mishap(runner, &finished).or_else(|| {
            Some(match lines.last().filter(|_| due.next().is_none()) {
                Some(line) => Mishap {
                    verdict: Verdict::ExtraOutput,
                    how: text!(
                        "it printed more lines than there were requests",
                        "요청보다 많은 줄을 출력했습니다"
                    ),
                    last_words: line.to_owned(),
                },
                None => Mishap {
                    verdict: Verdict::NoOutput,
                    how: text!("it exited without replying", "응답하지 않고 종료했습니다"),
                    last_words: runner.last_words(&finished),
                },
            })
        });
    }
    Ok(answers)
}

fn malformed(reason: &Text, line: &str) -> Mishap {
    let advice = text!(
        "Anything but replies belongs on standard error",
        "응답이 아닌 출력은 표준 에러로 보내세요"
    );
    let how = text!("the reply is malformed", "응답 형식이 잘못되었습니다")
        .join(": ", reason)
        .join(". ", &advice);
    Mishap { verdict: Verdict::WrongAnswer, how, last_words: line.to_owned() }
}
