//! Reads the values of flags. Each error says what is allowed.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::board::Direction;
use crate::problem::{PROBLEMS, Problem};
use crate::report::errors::ValueError;
use crate::run::system;
use crate::search::fast::MAX_MOVES;

fn whole(text: &str, least: u64, most: u64) -> Result<u64, ValueError> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or(ValueError::Whole { least, most })
}

pub fn moves(text: &str) -> Result<usize, ValueError> {
    Ok(whole(text, 0, MAX_MOVES as u64)? as usize)
}

pub fn problem() -> impl TypedValueParser<Value = &'static Problem> {
    let names = PossibleValuesParser::new(PROBLEMS.iter().map(|problem| problem.name));
    names.map(|name| Problem::named(&name).expect("it is one of the names"))
}

pub fn cases(text: &str) -> Result<usize, ValueError> {
    Ok(whole(text, 0, 1_000_000_000)? as usize)
}

pub fn jobs(text: &str) -> Result<usize, ValueError> {
    Ok(whole(text, 1, 256)? as usize)
}

pub fn megabytes(text: &str) -> Result<u64, ValueError> {
    whole(text, 1, 1 << 20)
}

pub fn seconds(text: &str) -> Result<Duration, ValueError> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or(ValueError::Seconds)
}

pub fn size(text: &str) -> Result<(usize, usize), ValueError> {
    let sides = text.split_once(['x', 'X', '×']);
    let size = sides.and_then(|(rows, cols)| Some((rows.parse().ok()?, cols.parse().ok()?)));
    size.ok_or(ValueError::Size)
}

pub fn direction(text: &str) -> Result<Direction, ValueError> {
    text.parse().or(Err(ValueError::Direction))
}

/// A chance, unless any will do.
#[derive(Clone, Copy)]
pub struct Odds(pub Option<f64>);

pub fn odds(text: &str) -> Result<Odds, ValueError> {
    let odds = text.parse().ok().filter(|odds| (0.0..=1.0).contains(odds));
    (odds.is_some() || text.eq_ignore_ascii_case("any"))
        .then_some(Odds(odds))
        .ok_or(ValueError::Odds)
}

/// Flags for a compiler, split into words as a shell would, but with nothing expanded.
#[derive(Clone)]
pub struct Flags(pub Vec<String>);

pub fn flags(text: &str) -> Result<Flags, ValueError> {
    system::split(text).map(Flags).ok_or(ValueError::OpenQuote)
}
