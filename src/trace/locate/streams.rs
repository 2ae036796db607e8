//! The grids that each variable shows at each site, in a run where all were logged.

use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::checkpoint::{Place, Sighting};
use super::layout::{IndexPath, Layout};
use super::positions::Positions;
use crate::board::Size;
use crate::trace::Grid;
use crate::trace::record::Log;

/// Only so many different values are searched for the input.
const TRIED_IN_USUAL_LAYOUTS: usize = 3000;
const TRIED_IN_EVERY_LAYOUT: usize = 300;

/// The calls that may come before the first board of a stack.
const MOST_OUTER_CALLS: usize = 4;

/// A board in a value, and how it lies there.
type BoardInValue = (Layout, IndexPath, Rc<Grid>);

pub fn all(log: &Log, size: Size, layouts: &[Layout]) -> BTreeMap<Place, Vec<Sighting>> {
    let mut boards: FxHashMap<Rc<str>, Vec<BoardInValue>> = <_>::default();
    let mut streams: BTreeMap<Place, Vec<Sighting>> = BTreeMap::new();
    for step in &log.steps {
        for variable in &step.variables {
            let found = boards.entry(variable.value.clone()).or_insert_with(|| {
                let value = variable.parsed();
                let find = |&layout: &Layout| {
                    let found = layout.find(&value, size).into_iter();
                    found.map(move |(path, grid)| (layout, path, Rc::new(grid)))
                };
                layouts.iter().flat_map(find).collect()
            });
            for (layout, path, grid) in found {
                let mut add = |path: IndexPath, stacked| {
                    let (site, variable, layout) = (step.site, variable.name.clone(), *layout);
                    let sighting =
                        Sighting { step: step.number, depth: step.depth, grid: grid.clone() };
                    let place = Place { site, variable, path, stacked, layout };
                    streams.entry(place).or_default().push(sighting);
                };
                add(path.clone(), None);
                for part in 0..path.len() {
                    if let Some(calls @ ..=MOST_OUTER_CALLS) = step.depth.checked_sub(path[part]) {
                        add([&path[..part], &[calls], &path[part + 1..]].concat(), Some(part));
                    }
                }
            }
        }
    }
    streams
}

/// The layouts in which some variable holds the input.
pub fn layouts_of_input(log: &Log, input: &Grid, positions: &mut Positions) -> Vec<Layout> {
    let variables = log.steps.iter().flat_map(|step| &step.variables);
    let different = variables.unique_by(|variable| &variable.value);
    let values: Vec<_> = different.take(TRIED_IN_USUAL_LAYOUTS).map(|it| it.parsed()).collect();
    let total = |grid: &Grid| grid.cells.iter().fold(0, |sum: i64, &cell| sum.wrapping_add(cell));
    let mut is_input =
        |grid: Grid| total(&grid) == total(input) && positions.of(&grid) == positions.of(input);
    let mut holds_input = |layout: Layout| {
        let tried = if layout.is_usual() { values.len() } else { TRIED_IN_EVERY_LAYOUT };
        values
            .iter()
            .take(tried)
            .flat_map(|value| layout.find(value, input.size()))
            .any(|(_, grid)| is_input(grid))
    };
    Layout::all().filter(|&layout| holds_input(layout)).collect()
}
