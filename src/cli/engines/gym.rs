//! `--gym`: a Python environment, behind a driver that answers in JSON.

use serde::Deserialize;

use crate::program::{Built, Dialogue, Options, Program, Runner};
use crate::report::Report;
use crate::report::errors::{CommandError, GymError};
use crate::verify::engine::Plan;
use crate::verify::engine::play::gym::{self, GymStep, Reading};
use crate::verify::{RunError, RunErrorKind};

/// One line from the driver.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Said {
    Reading(Reading),
    Step(GymStep),
    Raised(String),
    Refused(GymError),
}

pub fn build(target: &str, seed: u64, options: &Options) -> Result<Built, CommandError> {
    let arguments = [target.into(), seed.to_string().into()];
    let program = Program::python(include_str!("gym_driver.py"), &arguments, options)?;
    Ok(Built { program: Ok(program), warnings: Vec::new(), origin: None })
}

pub fn verify(runner: &Runner, plan: &Plan) -> Result<Report, CommandError> {
    let mut dialogue = Dialogue::new(runner);
    let mut ask = |request: &str| {
        let said = dialogue.ask(request)?;
        said.map(|line| serde_json::from_str::<Said>(&line))
            .map_or_else(|error| Ok(Err(error)), |said| said.map(Ok).map_err(std::io::Error::other))
    };
    let reading = match ask("describe\n")? {
        Ok(Said::Reading(reading)) => reading,
        Ok(Said::Refused(reason)) => return Err(CommandError::Gym(reason)),
        other => return Ok(error_in(other).into()),
    };
    let environment = &mut |action: Option<usize>| {
        let request = action.map_or("reset\n".into(), |action| format!("step {action}\n"));
        Ok(match ask(&request)? {
            Ok(Said::Step(step)) => Ok(step),
            other => Err(error_in(other)),
        })
    };
    Ok(match gym::verify(environment, reading, plan)? {
        Ok((verified, conventions)) => Report { gym: Some(conventions), ..verified.into() },
        Err(error) => error.into(),
    })
}

fn error_in(said: Result<Said, RunError>) -> RunError {
    match said {
        Err(error) => error,
        Ok(Said::Raised(message)) => RunError { kind: RunErrorKind::Exception, message },
        Ok(_) => RunError { kind: RunErrorKind::MissingReply, message: String::new() },
    }
}
