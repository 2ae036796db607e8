//! `generate`: the cases of `verify`, as files for other tools.

use crate::cli::args::GenerateArgs;
use crate::cli::console::Console;
use crate::cli::files;
use crate::cli::status::Status;
use crate::in_order::try_in_order;
use crate::report::errors::CommandError;
use crate::report::words::commands::{Activity, generated};

pub fn run(args: &GenerateArgs, console: &Console) -> Result<Status, CommandError> {
    let (suite, count) = args.cases.suite()?;
    let bar = console.progress(Activity::Generating, count);
    let make = |nth| {
        let case = suite.case(nth);
        Ok((format!("{:04}", nth + 1), case.input(), case.output()?))
    };
    try_in_order(0..count, args.cases.jobs.count(), make, |(name, input, output)| {
        bar.inc(1);
        let written = files::write_case(&args.out, &name, &input, &output)?;
        written.map(drop).map_err(CommandError::WouldOverwrite)
    })?;
    drop(bar);
    console.say(&generated(count, &args.out))?;
    Ok(Status::Passed)
}
