//! The steps of a failing turn, as the engine's own variables held them.

use std::collections::HashMap;

use itertools::{Itertools, izip};
use serde_json::Value;

use super::aspect::Aspect;
use super::bench::{TestBench, Try};
use super::cases::Contrast;
use super::orders::{Order, Trail, TrailStep, Tweak};
use super::rank::Lead;
use crate::board::Board;
use crate::build::switches::{Switch, SwitchId, SwitchKind};
use crate::source::Span;
use crate::text::regex;
use crate::verify::VerifyError;
use crate::verify::engine::WrongTurn;

/// The steps that are shown before the one that goes wrong, and after it.
const BEFORE: usize = 3;
const AFTER: usize = 2;

/// Variables at one step. Their names and values are not yet escaped.
#[derive(Clone, Debug)]
pub struct Holding {
    pub span: Span,
    pub variables: Vec<(String, String)>,
    /// How a test went.
    pub outcome: Option<bool>,
    /// Whether this is where the turn parts from one that ends rightly.
    pub is_wrong: bool,
}

/// The suspect's own steps, among those at which the failing line of tiles has changed; and the
/// turn that they are of.
pub fn of(
    bench: &mut TestBench,
    cases: &Contrast,
    lead: &Lead,
) -> Result<(Option<WrongTurn>, Vec<Holding>), VerifyError> {
    let (failure, switches) = (&cases.wrong[0], bench.switches);
    let order = Order { shows_variables: true, ..Order::TRAIL };
    let Try { seen, trail: Trail { steps: wrong, .. } } = bench.run(&failure.case, order)?;
    let Some(seen) = seen.filter(|it| Aspect::of(it) == Some(cases.aspect)) else {
        return Ok((None, Vec::new()));
    };
    let mut run =
        |tweak| bench.run(&failure.case, Order { tweak, ..order }).map(|it| it.trail.steps);
    let visits = wrong.iter().positions(|it| it.switch == lead.switch).collect_vec();
    let moment = match lead.cure {
        Some(Tweak { only_at: Some(hit), .. }) => visits.get(hit as usize - 1).copied(),
        Some(_) if visits.len() == 1 => Some(visits[0]),
        Some(_) if !failure.is_a_streak() => {
            parting(&wrong, &run(None)?, &run(lead.cure)?, lead.switch)
        }
        _ => None,
    };
    let Some(middle) = moment.or(visits.last().copied()) else { return Ok((None, Vec::new())) };

    let visit = |&at: &usize| {
        (at, Holding { is_wrong: moment == Some(at), ..holding(switches, &wrong[at]) })
    };
    let own = visits
        .iter()
        .filter(|&&at| at <= middle)
        .tail(2)
        .map(visit)
        .filter(|it| !it.1.variables.is_empty() || it.0 == middle);
    let mut tiles = line_of_tiles(switches, &wrong, &seen.turn.before);
    tiles.retain(|it| cases.aspect == Aspect::Tiles && (it.0 > middle || !visits.contains(&it.0)));
    let mut all = own.chain(tiles).sorted_by_key(|it| it.0).collect_vec();
    let at = all.partition_point(|it| it.0 < middle);
    all.truncate(at + 1 + AFTER);
    all.drain(..at.saturating_sub(BEFORE));
    let is_telling = all.iter().any(|it| !it.1.variables.is_empty());
    Ok((Some(seen), all.into_iter().filter(|_| is_telling).map(|it| it.1).collect()))
}

/// The suspect's last step before a cured turn is first unlike the wrong one. What differs in the wrong
/// one `again`, such as a score that adds up, is no sign of that.
fn parting(
    wrong: &[TrailStep],
    again: &[TrailStep],
    cured: &[TrailStep],
    suspect: SwitchId,
) -> Option<usize> {
    let first = wrong.iter().position(|it| it.switch == suspect)?;
    let parts = |at: usize| {
        let (wrong, again) = (&wrong[at], again.get(at)?);
        let Some(cured) =
            cured.get(at).filter(|it| (it.switch, it.outcome) == (wrong.switch, wrong.outcome))
        else {
            return Some(true);
        };
        Some(
            izip!(&wrong.variables, &again.variables, &cured.variables)
                .any(|(one, again, other)| one == again && one != other),
        )
    };
    let at = (first..wrong.len())
        .find(|&at| parts(at) != Some(false))
        .filter(|&at| parts(at).is_some())?;
    // A variable is seen before a step, so one that differs there was set by an earlier step.
    let is_own_doing =
        cured.get(at).is_some_and(|it| it.switch == suspect && it.outcome != wrong[at].outcome);
    wrong[..(at + usize::from(is_own_doing)).max(first + 1)]
        .iter()
        .rposition(|it| it.switch == suspect)
}

fn holding(switches: &[Switch], step: &TrailStep) -> Holding {
    let switch = &switches[step.switch];
    let values = switch.variables.iter().zip(&step.variables);
    let variables = values.filter_map(|(name, text)| Some((name.clone(), briefly(&parsed(text))?)));
    Holding {
        span: switch.span.clone(),
        variables: variables.collect(),
        outcome: step.outcome,
        is_wrong: false,
    }
}

/// Each new state of the one line that has tiles, with the step at which it was first seen. To be
/// copied or reversed is no new state.
fn line_of_tiles(
    switches: &[Switch],
    steps: &[TrailStep],
    before: &Board,
) -> Vec<(usize, Holding)> {
    let (mut states, mut last_seen, mut known) = (Vec::new(), HashMap::new(), Vec::new());
    let tiles = |cells: &[i64]| {
        cells.iter().filter(|&&it| it != 0).map(|it| it.unsigned_abs()).sorted().collect_vec()
    };
    let (at_first, mut has_merged) = (tiles(&before.signed_cells()), false);
    for (at, step) in steps.iter().enumerate() {
        let switch = &switches[step.switch];
        for (name, text) in switch.variables.iter().zip(&step.variables) {
            let last = last_seen.insert((&switch.function, name), switch);
            let Some(cells) = line_in(&parsed(text), before).filter(|it| !known.contains(it))
            else {
                continue;
            };
            // A copy that was kept of the board is no later state of it.
            if has_merged && tiles(&cells) == at_first {
                continue;
            }
            has_merged |= tiles(&cells).last() > at_first.last();
            // A variable is seen before each step, so what a statement has done to it shows at the next.
            let doer = last
                .filter(|it| it.kind == SwitchKind::Statement && !known.is_empty())
                .unwrap_or(switch);
            let variables = vec![(name.clone(), format!("[{}]", cells.iter().join(", ")))];
            states.push((
                at,
                Holding { span: doer.span.clone(), variables, outcome: None, is_wrong: false },
            ));
            known.extend([cells.iter().rev().copied().collect(), cells]);
        }
    }
    states
}

/// The line, if a value is one or is a board with tiles in one line alone. Its numbers must be those
/// of tiles, or else it is a list of indices or of marks.
fn line_in(value: &Value, before: &Board) -> Option<Vec<i64>> {
    let cell = |it: &Value| if it.is_null() || it == "" { Some(0) } else { number(it) };
    let list = |it: &Value| it.as_array()?.iter().map(cell).collect::<Option<Vec<i64>>>();
    let rows = match list(value) {
        Some(flat) if flat.len() == before.cells().len() => {
            flat.chunks(before.cols()).map(<[_]>::to_vec).collect()
        }
        Some(line) => vec![line],
        None => value.as_array()?.iter().map(list).collect::<Option<Vec<_>>>()?,
    };
    let places = rows
        .iter()
        .enumerate()
        .flat_map(|(row, cells)| cells.iter().positions(|&it| it != 0).map(move |col| (row, col)))
        .collect_vec();
    let &(row, col) = places.first()?;
    let line = match () {
        _ if places.iter().all(|it| it.0 == row)
            && (places.len() > 1 || rows.len() == 1 || !is_a_column(before)) =>
        {
            rows[row].clone()
        }
        _ if places.iter().all(|it| it.1 == col) => {
            rows.iter().map(|it| it.get(col).copied()).collect::<Option<_>>()?
        }
        _ => return None,
    };
    let tiles = line.iter().filter(|&&it| it != 0).map(|&it| it.unsigned_abs()).collect_vec();
    let are_values =
        tiles.iter().all(|it| it.is_power_of_two() && (2..=2 * before.total()).contains(it));
    let are_exponents = tiles.iter().sorted().eq(before
        .tiles()
        .map(|it| u64::from(Board::exponent(it)))
        .sorted()
        .collect_vec()
        .iter());
    (line.len() <= before.rows().max(before.cols()) + 2
        && (are_values || are_exponents || tiles.len() <= before.tiles().count() && rows.len() > 1))
        .then_some(line)
}

fn is_a_column(board: &Board) -> bool {
    let mut cols = board.cells().iter().positions(|&it| it != 0).map(|at| at % board.cols());
    cols.all_equal() && board.tiles().count() > 1
}

fn number(value: &Value) -> Option<i64> {
    let float = value.as_f64().filter(|it| it.fract() == 0.0).map(|it| it as i64);
    value.as_i64().or(float).or_else(|| value.as_str()?.trim().parse().ok())
}

/// A runtime writes JSON, but for a comma after the last item in C, and for `Debug` in Rust.
fn parsed(text: &str) -> Value {
    let text = regex!(r"\w+ \{[^{}\[]*?\b\w*(?:val|num)\w*: (\w+\(\d+\)|\w+)[^{}\[]*\}")
        .replace_all(text, "$1");
    let text = regex!(r"\b[A-Z]\w*\((-?\d+)\)").replace_all(&text, "$1");
    let text = regex!(r"\b[A-Z]\w*\((-?\d+)\)").replace_all(&text, "$1");
    let text = regex!(r"\b(None|Empty)\b").replace_all(&text, "null").replace(",]", "]");
    serde_json::from_str(text.trim_end_matches(',')).unwrap_or_default()
}

/// A number, a flag, a word or one short list. A whole board would not fit.
fn briefly(value: &Value) -> Option<String> {
    match value {
        Value::Null | Value::Object(_) => None,
        Value::Array(items) => {
            let items = items
                .iter()
                .map(|it| if it.is_array() { None } else { briefly(it) })
                .collect::<Option<Vec<_>>>()?;
            (items.len() <= 8).then(|| format!("[{}]", items.join(", ")))
        }
        _ => Some(
            number(value)
                .filter(|_| value.is_number())
                .map_or_else(|| value.to_string(), |it| it.to_string()),
        ),
    }
}
