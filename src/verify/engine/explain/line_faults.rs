//! Looks at a move line by line, where two faults seldom meet.

use std::collections::{BTreeSet, HashSet};

use super::ReplyLaw;
use super::moved_line::MovedLine;
use crate::board::Direction;
use crate::faults::{Detail, FaultKind, LineModel, Variant, line_variants};
use crate::verify::Diagnosis;
use crate::verify::diagnosis::FEWEST_WRONG;
use crate::verify::engine::Defect;
use crate::verify::engine::sample::{EVERYDAY_TILE, Sample};

/// A fault, and a direction in which it is at work.
type FaultAtWork<'a> = (&'a Variant<LineModel>, Direction);

impl MovedLine {
    /// Whether the engine does as `model` does, where that is wrong.
    fn follows(&self, model: &LineModel) -> Option<bool> {
        let predicted = model.slide(&self.before, self.index, self.count);
        (predicted != self.right).then(|| self.shows(&predicted))
    }

    /// A direction in which a fault was too seldom seen to be named is not left for another.
    fn is_touched_by(&self, found: &[FaultAtWork]) -> bool {
        found.iter().any(|&(variant, direction)| {
            self.follows(&variant.model).is_some_and(|it| it || direction == self.direction)
        })
    }

    fn is_inner(&self) -> bool {
        (1..self.count - 1).contains(&self.index)
    }

    fn is_twin_of(&self, other: &Self) -> bool {
        (&self.before, &self.got) == (&other.before, &other.got)
    }

    /// Its tiles, and how far they reach from the wall.
    fn bulk(&self) -> (usize, Option<usize>) {
        let tiles = self.before.iter().filter(|&&cell| cell != 0).count();
        (tiles, self.before.iter().rposition(|&cell| cell != 0))
    }
}

/// Names the faults that show in single lines, and takes out the samples that they bear on.
pub fn take(samples: &mut Vec<&Sample>) -> Vec<Defect> {
    let small = samples.iter().filter(|sample| sample.turn.before.largest() < EVERYDAY_TILE);
    let lines: HashSet<MovedLine> = small.flat_map(|sample| MovedLine::all_of(sample)).collect();
    let variants = line_variants();
    let mut found: Vec<FaultAtWork> = Vec::new();
    for direction in Direction::ALL {
        let lines: Vec<_> = lines.iter().filter(|line| line.direction == direction).collect();
        // A fault may be missed here and there only if others account for all else that is wrong.
        let faults = match peel(&variants, lines.clone(), true) {
            (faults, true) if faults.len() > 1 => faults,
            _ => peel(&variants, lines, false).0,
        };
        found.extend(faults.into_iter().map(|variant| (variant, direction)));
    }
    while let Some(kind) = part_of_a_larger_fault(&found, &lines) {
        found.retain(|(variant, _)| variant.fault.kind != kind);
    }
    let mut kinds: Vec<_> = variants.iter().map(|variant| variant.fault.kind).collect();
    kinds.dedup();
    let defects = kinds.into_iter().filter_map(|kind| {
        let own: Vec<_> = found.iter().copied().filter(|(it, _)| it.fault.kind == kind).collect();
        defect(&own, samples, &lines)
    });
    let mut defects: Vec<_> = defects.collect();
    defects.sort_by_key(|defect| defect.example.as_ref().map(|example| example.weight()));

    samples
        .retain(|sample| !MovedLine::all_of(sample).iter().any(|line| line.is_touched_by(&found)));
    defects
}

/// A fault that breaks the same law as lines which no known fault accounts for. One unknown slip
/// may then give them all, and the known fault's hint would mislead.
fn part_of_a_larger_fault(found: &[FaultAtWork], lines: &HashSet<MovedLine>) -> Option<FaultKind> {
    let wrong = || lines.iter().filter(|line| line.is_wrong());
    let left: BTreeSet<_> =
        wrong().filter(|it| !it.is_touched_by(found)).map(ReplyLaw::of_line).collect();
    let is_part = |(variant, direction): &&FaultAtWork| {
        let own = wrong()
            .filter(|it| it.direction == *direction && it.follows(&variant.model) == Some(true));
        own.map(ReplyLaw::of_line).any(|law| left.contains(&law))
    };
    found.iter().find(is_part).map(|(variant, _)| variant.fault.kind)
}

/// One fault after another, and whether they leave no wrong line. Where one is at work, nothing can
/// be told of the next.
fn peel<'a>(
    variants: &'a [Variant<LineModel>],
    mut lines: Vec<&MovedLine>,
    allows_misses: bool,
) -> (Vec<&'a Variant<LineModel>>, bool) {
    let mut faults = Vec::new();
    while let Some(variant) = likeliest(variants, &lines, allows_misses) {
        lines.retain(|line| line.follows(&variant.model).is_none());
        faults.push(variant);
    }
    (faults, !lines.iter().any(|line| line.is_wrong()))
}

/// The fault that accounts for the most wrong lines. The engine must follow it wherever it is wrong;
/// or, where a second fault may get in its way, on all the plainest such lines and on most others.
fn likeliest<'a>(
    variants: &'a [Variant<LineModel>],
    lines: &[&MovedLine],
    allows_misses: bool,
) -> Option<&'a Variant<LineModel>> {
    let accounted = |variant: &Variant<LineModel>| {
        let tests = lines.iter().filter_map(|&line| Some((line, line.follows(&variant.model)?)));
        let tests: Vec<_> = tests.collect();
        let plainest = tests.iter().map(|(line, _)| line.bulk()).min()?;
        let (followed, others): (Vec<_>, Vec<_>) = tests.into_iter().partition(|&(_, it)| it);
        let wrong = followed.iter().filter(|(line, _)| line.is_wrong()).count();
        let are_excused =
            others.len() < wrong && others.iter().all(|(line, _)| line.bulk() > plainest);
        // A fault that shows on a lone tile bears on so many lines that it would excuse anything.
        let holds = others.is_empty() || allows_misses && are_excused && plainest.0 > 1;
        // A fault of the first or the last line is none, if lines between them go just the same way.
        let is_anywhere = || {
            let mut spared =
                lines.iter().filter(|it| it.is_inner() && it.follows(&variant.model).is_none());
            spared.any(|line| line.is_wrong() && followed.iter().any(|(it, _)| it.is_twin_of(line)))
        };
        (holds && wrong >= FEWEST_WRONG && !is_anywhere()).then_some(wrong)
    };
    let candidates = variants.iter().filter_map(|variant| Some((accounted(variant)?, variant)));
    candidates.rev().max_by_key(|&(wrong, _)| wrong).map(|(_, variant)| variant)
}

/// The defect of one fault, from its variants and the directions in which each was found.
fn defect(
    found: &[FaultAtWork],
    samples: &[&Sample],
    lines: &HashSet<MovedLine>,
) -> Option<Defect> {
    let (first, _) = found.first()?;
    let is_cleared = |direction: Direction| {
        let is_test =
            |line: &&MovedLine| line.direction == direction && line.follows(&first.model).is_some();
        let mut tests = lines.iter().filter(is_test).peekable();
        tests.peek().is_some() && !tests.any(MovedLine::is_wrong)
    };
    let directions: Vec<_> = Direction::ALL.into_iter().filter(|&it| !is_cleared(it)).collect();
    let detail = (directions.len() < 4).then_some(Detail::Moving(directions));

    let is_its_work = |line: &MovedLine| {
        found
            .iter()
            .any(|&(it, way)| way == line.direction && line.follows(&it.model) == Some(true))
    };
    let strangeness = |sample: &Sample| {
        let wrong: Vec<_> =
            MovedLine::all_of(sample).into_iter().filter(MovedLine::is_wrong).collect();
        wrong.iter().any(is_its_work).then(|| wrong.iter().filter(|it| !is_its_work(it)).count())
    };
    let shown: Vec<_> = samples.iter().filter_map(|&it| Some((strangeness(it)?, it))).collect();
    let least = shown.iter().map(|&(strangeness, _)| strangeness).min()?;
    let purest = shown.into_iter().filter(|&(strangeness, _)| strangeness == least);
    Defect::among(purest.map(|(_, sample)| sample), Diagnosis::naming(first.fault.kind, detail))
}
