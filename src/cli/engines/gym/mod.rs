//! `--gym`: a Python environment, behind a driver that answers in JSON.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use serde::Deserialize;

use crate::board::Size;
use crate::cli::candidates::Candidate;
use crate::program::confinement::is_told_of_denial;
use crate::program::{Built, Dialogue, Options, Program};
use crate::report::Report;
use crate::report::errors::{CommandError, ProgramError};
use crate::verify::engine::EnginePlan;
use crate::verify::engine::play::gym::{self, GymError, GymStep, Reading};
use crate::verify::{RunError, RunErrorKind};

/// Their names keep them apart from the user's own modules.
const DRIVER: [(&str, &str); 5] = [
    ("oracle2048_driver.py", include_str!("oracle2048_driver.py")),
    ("oracle2048_arrays.py", include_str!("oracle2048_arrays.py")),
    ("oracle2048_finding.py", include_str!("oracle2048_finding.py")),
    ("oracle2048_environment.py", include_str!("oracle2048_environment.py")),
    ("oracle2048_observation.py", include_str!("oracle2048_observation.py")),
];

/// One line from the driver.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Said {
    Reading(Reading),
    Step(GymStep),
    Raised(String),
    /// The method that has returned no observation.
    Nothing(String),
    Refused(GymError),
}

/// `size` is that of the board, if the user has stated one.
pub fn build(
    target: &str,
    seed: u64,
    size: Option<Size>,
    options: &Options,
) -> Result<Built, CommandError> {
    let file = target.rfind(".py:").map_or(target, |at| &target[..at + ".py".len()]);
    let source = file.ends_with(".py").then_some(Path::new(file));
    let arguments = |place: Option<&Path>| {
        let mut environment = OsString::from(place.unwrap_or(file.as_ref()));
        environment.push(&target[file.len()..]);
        let sides = size.into_iter().flat_map(|(rows, cols)| [rows as u64, cols as u64]);
        let numbers = [seed].into_iter().chain(sides).map(|number| number.to_string().into());
        [environment].into_iter().chain(numbers).collect()
    };
    let program = Program::python(&DRIVER, source, arguments, options)?;
    Ok(Built { program: Ok(program), warnings: Vec::new(), origin: None })
}

pub fn verify(
    &Candidate { name, ref runner, .. }: &Candidate,
    plan: &EnginePlan,
) -> Result<Report, CommandError> {
    let mut dialogue = Dialogue::new(runner);
    let mut ask = |request: &str| -> io::Result<Result<Said, RunError>> {
        Ok(match dialogue.ask(request)? {
            Ok(line) => Ok(match serde_json::from_str(&line)? {
                Said::Raised(message) => Said::Raised(runner.program.in_users_terms(&message)),
                said => said,
            }),
            Err(error) => Err(error),
        })
    };
    let reading = match ask("describe\n")? {
        Ok(Said::Reading(reading)) => reading,
        Ok(Said::Refused(reason)) => return Err(CommandError::Gym(reason)),
        other => return Ok(error_in(other).into()),
    };
    let mut refusal = None;
    let environment = &mut |action: Option<usize>| {
        let request = action.map_or("reset\n".into(), |action| format!("step {action}\n"));
        match ask(&request)? {
            Ok(Said::Step(step)) => Ok(Ok(step)),
            Ok(Said::Refused(reason)) => {
                refusal = Some(CommandError::Gym(reason));
                Err(io::ErrorKind::Unsupported.into())
            }
            // It must not pass for the environment's own way to refuse an action.
            Ok(Said::Raised(said))
                if is_told_of_denial(&said)
                    && let Some(denial) = runner.denial(&runner.told(), &said)? =>
            {
                let error = Box::new(ProgramError::Confined(denial));
                refusal = Some(CommandError::Toolchain(name.into(), error));
                Err(io::ErrorKind::Unsupported.into())
            }
            other => Ok(Err(error_in(other))),
        }
    };
    let verified = gym::verify(environment, reading, plan);
    refusal.map_or(Ok(()), Err)?;
    Ok(match verified? {
        Ok((verified, conventions)) => Report { gym: Some(conventions), ..verified.into() },
        Err(error) => error.into(),
    })
}

fn error_in(said: Result<Said, RunError>) -> RunError {
    match said {
        Err(error) => error,
        Ok(Said::Raised(message)) => RunError { kind: RunErrorKind::Exception, message },
        Ok(Said::Nothing(method)) => {
            RunError { kind: RunErrorKind::ReturnedNothing(method), message: String::new() }
        }
        Ok(_) => RunError { kind: RunErrorKind::MissingReply, message: String::new() },
    }
}
