//! `generate`: the cases of `verify`, as files for other tools.

use crate::cli::args::GenerateArgs;
use crate::cli::console::Console;
use crate::cli::files;
use crate::cli::status::Status;
use crate::report::errors::CommandError;
use crate::report::words::commands::{Activity, generated};
use crate::verify::in_order::try_in_order;
use crate::{oracle, problem};

pub fn run(args: &GenerateArgs, console: &Console) -> Result<Status, CommandError> {
    let (suite, count) = args.cases.suite();
    let bar = console.progress(Activity::Generating, count);
    let make = |nth| {
        let board = suite.case(nth);
        Ok((nth, oracle::answer(&board, suite.moves())?, board))
    };
    try_in_order(0..count, args.cases.jobs.count(), make, |(nth, answer, board)| {
        bar.inc(1);
        let (name, input) = (format!("{:04}", nth + 1), problem::input(&board));
        let written = files::write_case(&args.out, &name, &input, &format!("{answer}\n"))?;
        written.map(drop).map_err(CommandError::WouldOverwrite)
    })?;
    drop(bar);
    console.say(&generated(count, &args.out))?;
    Ok(Status::Passed)
}
