//! Chooses how an observation holds the tiles, by one law: a move keeps their total.

use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::Value;

use crate::bind::read::Held;
use crate::bind::read::held::{items, sizes};
use crate::board::Size;
use crate::verify::GymError;
use crate::verify::engine::play::gym::Encoding;

/// The arrays of one observation, by their keys.
pub type Arrays = IndexMap<String, Value>;

/// The cells before a step that changed them, and after it.
type CellStep = (Vec<i64>, Vec<i64>);

/// `stated` is the size that the user has given.
pub fn learn(games: &[Vec<Arrays>], stated: Option<Size>) -> Result<Held, GymError> {
    let first = &games[0][0];
    let (mut best, mut best_mark) = (None, 0.0);
    for key in first.keys() {
        let samples = games.iter().flatten().filter_map(|it| it.get(key)).collect_vec();
        let starts = games.iter().filter_map(|game| game[0].get(key)).collect_vec();
        for held in Held::propose(key, &samples, &starts) {
            let is_scaled = matches!(
                held.encoding,
                Encoding::ScaledValues | Encoding::ScaledExponents | Encoding::Logarithms
            );
            // A fault lowers the mark, but so does a scale that is not one of ours.
            let (mark, least) =
                (plausibility(&steps(&held, games)), if is_scaled { 0.9 } else { 0.3 });
            if mark > f64::max(best_mark, least) {
                (best, best_mark) = (Some(held), mark);
            }
        }
    }
    let shapes = || first.values().map(|array| items(array).0.iter().join("x")).join(", ");
    let mut best = best.ok_or_else(|| GymError::Observation(shapes()))?;
    let cells = best.size.0 * best.size.1;
    if best.is_flat() {
        let stated = stated.filter(|(rows, cols)| rows * cols == cells);
        best.size = stated
            .or_else(|| size_of_flat(cells, steps(&best, games)))
            .ok_or(GymError::Size(cells))?;
    }
    Ok(best)
}

fn steps(held: &Held, games: &[Vec<Arrays>]) -> Vec<CellStep> {
    let cells =
        |arrays: &Arrays| arrays.get(&held.place).and_then(|it| held.cells(it)).unwrap_or_default();
    let steps = games.iter().flat_map(|game| game.iter().map(cells).tuple_windows());
    steps.filter(|(before, after)| before != after).collect()
}

fn growth((before, after): &CellStep, cells: impl Iterator<Item = usize>) -> i128 {
    let at = |cells: &[i64], at| cells.get(at).map_or(0, |&it| i128::from(it));
    cells.map(|nth| at(after, nth) - at(before, nth)).sum()
}

/// The share of steps that add a 2 or a 4 to the total. Adding nothing counts for half.
fn plausibility(steps: &[CellStep]) -> f64 {
    let is_cell = |&cell: &i64| cell == 0 || cell > 1 && cell.count_ones() == 1;
    let mark = |step: &CellStep| match growth(step, 0..step.1.len()) {
        _ if step.1.is_empty() || !step.1.iter().all(is_cell) => 0.0,
        0 => 0.5,
        2 | 4 => 1.0,
        _ => 0.0,
    };
    steps.iter().map(mark).sum::<f64>() / steps.len().max(1) as f64
}

/// The size under which tiles stay in their lines. A wrong one fits about half the moves.
fn size_of_flat(cells: usize, mut steps: Vec<CellStep>) -> Option<Size> {
    // A step that loses a tile says nothing of where the lines are.
    if steps.iter().any(|step| growth(step, 0..cells) > 0) {
        steps.retain(|step| growth(step, 0..cells) > 0);
    }
    let kept = |&(rows, cols): &Size| {
        let across = |step| (0..rows).all(|row| growth(step, row * cols..(row + 1) * cols) >= 0);
        let down = |step| (0..cols).all(|col| growth(step, (col..cells).step_by(cols)) >= 0);
        steps.iter().filter(|step| across(step) || down(step)).count()
    };
    sizes(cells)
        .into_iter()
        .rev()
        .max_by_key(kept)
        .filter(|size| 10 * kept(size) >= 9 * steps.len())
}
