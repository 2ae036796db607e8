//! Finds the board by how it behaves. Each variable at each site gives a stream of grids, and at a
//! checkpoint most new grids are one move from an earlier one. Half-moved boards are not.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::checkpoint::{Checkpoint, Link, Place, Sighting};
use super::layout::{Layout, Path};
use super::log::Log;
use super::positions::Positions;
use super::tree::{Birth, Tree};
use crate::trace::{Grid, Outline, SiteKind};

/// Only so many different values are tried in every layout.
const TRIED_IN_EVERY_LAYOUT: usize = 300;

/// The calls that may come before the first board of a stack.
const MOST_OUTER_CALLS: usize = 4;

/// How a stream's new grids relate to those before them.
#[derive(Clone, Copy, Default)]
struct Fit {
    right: usize,
    wrong: usize,
    sees_input: bool,
    /// The sum of the steps at which the first few right boards came by.
    lateness: u64,
}

impl Fit {
    fn share(self) -> f64 {
        self.right as f64 / (self.right + self.wrong + 1) as f64
    }
}

/// The checkpoint that best accounts for a run in which every site has logged its arrays.
pub fn checkpoint(
    log: &Log,
    input: &Grid,
    outline: &Outline,
    positions: &mut Positions,
) -> Option<Checkpoint> {
    let mut streams: Vec<(Place, Vec<Sighting>, Fit)> = Vec::new();
    for (place, sightings) in self::streams(log, input, positions) {
        let fit = fit(&sightings, input, positions);
        if fit.right > 0 || fit.wrong > 1 && fit.sees_input {
            streams.push((place, sightings, fit));
        }
    }
    // A stream that sees only the first few boards is right too easily.
    let most = streams.iter().map(|(.., fit)| fit.right).max()?;
    streams.retain(|(.., fit)| fit.right * 3 >= most || most < 4);
    let best = streams.iter().map(|(.., fit)| fit.share()).fold(0.0, f64::max);
    let is_spotless = |fit: Fit| fit.wrong == 0;
    let has_spotless = streams.iter().any(|&(.., fit)| is_spotless(fit)) && most >= 4;

    let mut ranked = Vec::new();
    for (place, sightings, fit) in streams {
        for link in links(&place, &sightings, outline) {
            // Where the shape of the search speaks for a place, its boards need do so less.
            let is_fit = match link {
                _ if has_spotless => is_spotless(fit),
                Link::Loose => fit.share() >= 0.9 * best && fit.right > 0,
                _ => fit.share() >= 0.6 * best || most < 4,
            };
            if !is_fit {
                continue;
            }
            let checkpoint = Checkpoint { place: place.clone(), link, sees_input: fit.sees_input };
            let tree = Tree::grow(input, &sightings, log, &checkpoint, positions);
            ranked.extend(rank(&checkpoint, &tree, fit, outline).map(|rank| (rank, checkpoint)));
        }
    }
    ranked.into_iter().min_by_key(|&(rank, _)| rank).map(|(_, checkpoint)| checkpoint)
}

/// Lower is better. There is no rank for a link that the boards do not keep to.
fn rank(
    checkpoint: &Checkpoint,
    tree: &Tree,
    fit: Fit,
    outline: &Outline,
) -> Option<impl Ord + Copy + use<>> {
    let tenths = |count: usize| count * 10 / tree.nodes.len();
    let count = |birth| tree.born(|each| each == birth).count();
    if tenths(count(Birth::Stray)) > 1 {
        return None;
    }
    let shape = match (checkpoint.link, outline.kind(checkpoint.place.site)) {
        (Link::Nested, SiteKind::Entry) if outline.is_recursive(checkpoint.place.site) => 0,
        (Link::Chained(_), SiteKind::End) => 1,
        (Link::Nested | Link::Chained(_), _) => 2,
        (Link::Loose, _) => 3,
    };
    let is_idle = tenths(count(Birth::Unmoved)) > 3;
    let deepest = tree.nodes.iter().map(|node| node.moves).max().filter(|_| shape < 3);
    Some((is_idle, shape, tenths(tree.leftovers().count()), Reverse(deepest), fit.lateness))
}

fn links(place: &Place, sightings: &[Sighting], outline: &Outline) -> Vec<Link> {
    let depths: FxHashSet<usize> = sightings.iter().map(|sighting| sighting.depth).collect();
    let nested = (depths.len() > 2).then_some(Link::Nested);
    let chained = outline.loops_around(place.site).next().map(Link::Chained);
    [nested, chained, Some(Link::Loose)].into_iter().flatten().collect()
}

fn fit(sightings: &[Sighting], input: &Grid, positions: &mut Positions) -> Fit {
    let start = positions.of(input);
    let sees_input = sightings.first().is_some_and(|first| positions.of(&first.grid) == start);
    let mut fit = Fit { sees_input, ..Fit::default() };
    let mut seen = FxHashSet::from_iter([start]);
    let mut reachable: FxHashSet<_> = positions.successors(start).iter().copied().collect();
    for Sighting { step, grid, .. } in sightings {
        let position = positions.of(grid);
        if !seen.insert(position) {
            continue;
        }
        if reachable.contains(&position) {
            fit.right += 1;
            fit.lateness += if fit.right <= 4 { *step } else { 0 };
        } else {
            fit.wrong += 1;
        }
        reachable.extend(positions.successors(position));
    }
    fit
}

fn streams(log: &Log, input: &Grid, positions: &mut Positions) -> BTreeMap<Place, Vec<Sighting>> {
    let layouts = layouts(log, input, positions);
    let mut boards: FxHashMap<Rc<str>, Vec<(Layout, Path, Rc<Grid>)>> = <_>::default();
    let mut streams: BTreeMap<Place, Vec<Sighting>> = BTreeMap::new();
    for step in &log.steps {
        for variable in &step.variables {
            let found = boards.entry(variable.value.clone()).or_insert_with(|| {
                let value = variable.parsed();
                let find = |&layout: &Layout| {
                    let found = layout.find(&value, input.side).into_iter();
                    found.map(move |(path, grid)| (layout, path, Rc::new(grid)))
                };
                layouts.iter().flat_map(find).collect()
            });
            for (layout, path, grid) in found {
                let mut add = |path: Path, is_stacked| {
                    let (site, variable, layout) = (step.site, variable.name.clone(), *layout);
                    let sighting =
                        Sighting { step: step.number, depth: step.depth, grid: grid.clone() };
                    let place = Place { site, variable, path, is_stacked, layout };
                    streams.entry(place).or_default().push(sighting);
                };
                add(path.clone(), false);
                if let Some((&last, outer)) = path.split_last()
                    && let Some(calls @ ..=MOST_OUTER_CALLS) = step.depth.checked_sub(last)
                {
                    add([outer, &[calls]].concat(), true);
                }
            }
        }
    }
    streams
}

/// The usual layouts, and any other in which the input is seen.
fn layouts(log: &Log, input: &Grid, positions: &mut Positions) -> Vec<Layout> {
    let mut seen = FxHashSet::default();
    let variables = log.steps.iter().flat_map(|step| &step.variables);
    let different = variables.filter(|variable| seen.insert(variable.value.clone()));
    let values: Vec<_> = different.take(TRIED_IN_EVERY_LAYOUT).map(|it| it.parsed()).collect();
    let total = |grid: &Grid| grid.cells.iter().fold(0, |sum: i64, &cell| sum.wrapping_add(cell));
    let mut is_input =
        |grid: Grid| total(&grid) == total(input) && positions.of(&grid) == positions.of(input);
    let mut holds_input = |layout: Layout| {
        values
            .iter()
            .flat_map(|value| layout.find(value, input.side))
            .any(|(_, grid)| is_input(grid))
    };
    Layout::all().filter(|&layout| layout.is_usual() || holds_input(layout)).collect()
}
