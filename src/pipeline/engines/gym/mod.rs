//! A Python environment, behind a driver that answers in JSON.

use std::ffi::OsString;
use std::path::Path;

use serde::Deserialize;

use crate::board::Size;
use crate::build::{BuildError, Built, Options};
use crate::pipeline::candidate::error_of_lapse;
use crate::run::confinement::is_told_of_denial;
use crate::run::{Dialogue, LaunchError, Program, Runner};
use crate::verify::engine::EnginePlan;
use crate::verify::engine::play::gym::{self, GymStep, Reading};
use crate::verify::{GymError, RunError, RunErrorKind, Verification, VerifyError};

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
) -> Result<Built, BuildError> {
    let file = target.rfind(".py:").map_or(target, |at| &target[..at + ".py".len()]);
    let source = file.ends_with(".py").then_some(Path::new(file));
    let arguments = |place: Option<&Path>| {
        let mut environment = OsString::from(place.unwrap_or(file.as_ref()));
        environment.push(&target[file.len()..]);
        let sides = size.into_iter().flat_map(|(rows, cols)| [rows as u64, cols as u64]);
        let numbers = [seed].into_iter().chain(sides).map(|number| number.to_string().into());
        [environment].into_iter().chain(numbers).collect()
    };
    Ok(Program::python(&DRIVER, source, arguments, options)?.into())
}

pub fn verify(runner: &Runner, plan: &EnginePlan) -> Result<Verification, VerifyError> {
    let mut dialogue = Dialogue::new(runner);
    let mut ask = |request: &str| -> Result<Result<Said, RunError>, VerifyError> {
        let line = match dialogue.ask(request)? {
            Ok(line) => line,
            Err(lapse) => return Ok(Err(error_of_lapse(runner, lapse))),
        };
        match serde_json::from_str(&line).map_err(|it| LaunchError::System(it.into()))? {
            Said::Refused(reason) => Err(reason.into()),
            Said::Raised(said) => Ok(Ok(Said::Raised(runner.program.in_users_terms(&said)))),
            said => Ok(Ok(said)),
        }
    };
    let reading = match ask("describe\n")? {
        Ok(Said::Reading(reading)) => reading,
        other => return Ok(Verification::unstarted(error_in(other))),
    };
    let environment = &mut |action: Option<usize>| {
        match ask(&action.map_or("reset\n".into(), |action| format!("step {action}\n")))? {
            Ok(Said::Step(step)) => Ok(Ok(step)),
            // It must not pass for the environment's own way to refuse an action.
            Ok(Said::Raised(said))
                if is_told_of_denial(&said)
                    && let Some(denial) = runner.denial(&runner.told(), &said)? =>
            {
                Err(LaunchError::Confined(denial).into())
            }
            other => Ok(Err(error_in(other))),
        }
    };
    gym::verify(environment, reading, plan)
}

fn error_in(said: Result<Said, RunError>) -> RunError {
    match said {
        Err(error) => error,
        Ok(Said::Raised(message)) => RunError::new(RunErrorKind::Exception, message),
        Ok(Said::Nothing(method)) => RunError::new(RunErrorKind::ReturnedNothing(method), ""),
        Ok(_) => RunError::new(RunErrorKind::MissingReply, ""),
    }
}
