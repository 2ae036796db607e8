//! A place at which a program's board is at rest between moves.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::layout::{IndexPath, Layout};
use crate::board::Size;
use crate::source::{Outline, SiteId, SiteKind};
use crate::trace::Grid;
use crate::trace::record::Log;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    pub site: SiteId,
    pub variable: Rc<str>,
    pub path: IndexPath,
    /// If the variable holds a board for each call under way: the part of the path that chooses
    /// among them. That part is then the number of calls before the first board.
    pub stacked: Option<usize>,
    pub layout: Layout,
}

#[derive(Clone, Debug)]
pub struct Checkpoint {
    pub place: Place,
    pub link: Link,
    /// Whether the input itself comes by, and not only what moves make of it.
    pub sees_input: bool,
    /// Whether any variable has held the input in this layout.
    pub holds_input: bool,
    /// Whether the board is known never to be turned, so that an image of a right one is wrong.
    pub is_upright: bool,
}

/// Which board each is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// The one in the call around it, as in a recursive search.
    Nested,
    /// The one before it in this loop, which starts from the input and plays a sequence.
    Chained(SiteId),
    /// Any earlier one, as in a queue.
    Loose,
}

/// A board as it passes a place.
#[derive(Clone)]
pub struct Sighting {
    pub step: u64,
    /// The calls under way.
    pub depth: usize,
    pub grid: Rc<Grid>,
}

impl Checkpoint {
    /// Whether the last move of a search is sure to come by too.
    pub fn sees_every_move(&self, outline: &Outline) -> bool {
        matches!(self.link, Link::Chained(_)) && outline.kind(self.place.site) == SiteKind::End
    }
}

impl Place {
    pub fn sightings(&self, log: &Log, size: Size) -> Vec<Sighting> {
        let mut read: FxHashMap<(Rc<str>, IndexPath), Option<Rc<Grid>>> = <_>::default();
        let visits = log.steps.iter().filter(|step| step.site == self.site);
        let sightings = visits.filter_map(|step| {
            let variable = step.variables.iter().find(|each| each.name == self.variable)?;
            let mut path = self.path.clone();
            if let Some(part) = self.stacked {
                path[part] = step.depth.checked_sub(path[part])?;
            }
            let grid =
                read.entry((variable.value.clone(), path)).or_insert_with_key(|(_, path)| {
                    let value = variable.parsed();
                    self.layout
                        .read(path.iter().fold(&value, |part, &nth| &part[nth]), size)
                        .map(Rc::new)
                });
            Some(Sighting { step: step.number, depth: step.depth, grid: grid.clone()? })
        });
        sightings.collect()
    }
}
