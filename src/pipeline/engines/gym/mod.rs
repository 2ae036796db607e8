//! A Python environment, behind a driver that answers in JSON.

mod observation;

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use crate::board::Size;
use crate::build::{BuildError, Built, Options, PYTHON, Workshop};
use crate::protocol::Mode;
use crate::run::confinement::is_told_of_denial;
use crate::run::{Dialogue, LaunchError, Runner};
use crate::verify::engine::play::gym::{
    self, Conventions, Episode, GymCall, GymEnv, GymStep, Reading,
};
use crate::verify::engine::{Engine, EnginePlan};
use crate::verify::lapses::error_of_lapse;
use crate::verify::{GymError, RunError, RunErrorKind, Verification, VerifyError};
use observation::Arrays;

/// Their names keep them apart from the user's own modules.
const DRIVER: [(&str, &str); 4] = [
    ("oracle2048_driver.py", include_str!("oracle2048_driver.py")),
    ("oracle2048_arrays.py", include_str!("oracle2048_arrays.py")),
    ("oracle2048_finding.py", include_str!("oracle2048_finding.py")),
    ("oracle2048_environment.py", include_str!("oracle2048_environment.py")),
];

/// One line from the driver.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Said {
    Sample(GymSample),
    Step(RawStep),
    Raised(String),
    /// The method that has returned no observation.
    Nothing(String),
    Refused(GymError),
}

#[derive(Deserialize)]
struct GymSample {
    /// The observations of some short random games.
    games: Vec<Vec<Arrays>>,
    /// The upper bound of each array, where its space has one.
    highs: HashMap<String, f64>,
    names: Option<[String; 4]>,
}

#[derive(Deserialize)]
struct RawStep {
    /// The array that was asked for.
    array: Value,
    reward: Option<f64>,
    terminated: bool,
    truncated: bool,
}

/// What stands before the name of a class or a function.
fn file_in(target: &str) -> &str {
    target.rfind(".py:").map_or(target, |at| &target[..at + ".py".len()])
}

/// The file of an environment, if that is named, or is a module below the working folder.
pub fn source_of(target: &str) -> Option<PathBuf> {
    let module = target.split(':').next()?.replace('.', "/");
    let paths = [file_in(target).into(), format!("{module}.py"), format!("{module}/__init__.py")];
    paths.into_iter().map(PathBuf::from).find(|it| it.is_file())
}

pub fn build(target: &str, seed: u64, options: &Options) -> Result<Built, BuildError> {
    let file = file_in(target);
    let source = file.ends_with(".py").then_some(Path::new(file));
    let shop = Workshop::new(&PYTHON, source, options)?;
    let mut environment = OsString::from(source.map_or(file.into(), |it| shop.place(it)));
    environment.push(&target[file.len()..]);
    let driver = shop.write_all(&DRIVER)?;
    Ok(shop.into_program([driver.into(), environment, seed.to_string().into()]).into())
}

/// `size` is that of the board, if the user has stated one.
pub fn verify(
    runner: &Runner,
    plan: &EnginePlan,
    size: Option<Size>,
) -> Result<Verification, VerifyError> {
    let verified =
        open(runner, size, |environment, reading| gym::verify(environment, reading, plan))?;
    Ok(verified.unwrap_or_else(Verification::unstarted))
}

/// Lends a copy of an environment as an engine, unless that does not start.
pub fn experiment<T>(
    runner: &Runner,
    plan: &EnginePlan,
    conventions: &Conventions,
    work: impl FnOnce(&mut dyn Engine, &EnginePlan) -> Result<T, VerifyError>,
) -> Result<Option<T>, VerifyError> {
    let (size, scope) = (
        (conventions.reading.rows, conventions.reading.cols),
        &conventions.reading.scope(plan.scope),
    );
    let plan = &EnginePlan { scope, mode: Mode::Play, ..*plan };
    Ok(open(runner, Some(size), |environment, _| {
        work(&mut Episode::new(environment, conventions), plan)
    })?
    .ok())
}

/// Starts the driver, and learns how to read its observations.
fn open<T>(
    runner: &Runner,
    size: Option<Size>,
    work: impl FnOnce(GymEnv, Reading) -> Result<T, VerifyError>,
) -> Result<Result<T, RunError>, VerifyError> {
    runner.keep_all();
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
    let GymSample { games, highs, names } = match ask("sample\n")? {
        Ok(Said::Sample(sample)) => sample,
        other => return Ok(Err(error_in(other))),
    };
    let held = observation::learn(&games, size)?;
    let (rows, cols) = held.size;
    let reading = Reading { rows, cols, encoding: held.encoding, max_tile: held.max_tile(), names };
    let high = highs.get(&held.place).filter(|_| reading.max_tile.is_none()).copied();
    let read = |RawStep { array, reward, terminated, truncated }| {
        let highest = || held.levels(&array).into_iter().flatten().fold(0.0, f64::max);
        let is_at_bound = high.is_some_and(|high| (highest() - high).abs() <= 1e-6 * high);
        GymStep {
            cells: held.cells(&array).unwrap_or_default(),
            is_at_bound,
            reward,
            terminated,
            truncated,
        }
    };
    let environment = &mut |call: GymCall| {
        let request = match call {
            GymCall::Reset(None) => "reset -".into(),
            GymCall::Reset(Some(seed)) => format!("reset {seed}"),
            GymCall::Step(action) => format!("step {action}"),
        };
        match ask(&format!("{request} {}\n", Value::from(&*held.place)))? {
            Ok(Said::Step(step)) => Ok(Ok(read(step))),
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
    work(environment, reading).map(Ok)
}

fn error_in(said: Result<Said, RunError>) -> RunError {
    match said {
        Err(error) => error,
        Ok(Said::Raised(message)) => RunError::new(RunErrorKind::Exception, message),
        Ok(Said::Nothing(method)) => RunError::new(RunErrorKind::ReturnedNothing(method), ""),
        Ok(_) => RunError::new(RunErrorKind::MissingReply, ""),
    }
}
