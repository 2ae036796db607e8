//! Wrong ways to slide and merge a line. Engines and solutions both have these.

use crate::faults::FaultKind::*;
use crate::faults::fault::Fault;
use crate::faults::fault::Models::Lines;
use crate::faults::rule::Line;

pub const FAULTS: &[Fault] = &[
    Fault {
        kind: MergesAgain,
        models: Lines(&[|line| stack(line, |new, _| !new), |line| stack(line, |_, _| true)]),
    },
    Fault {
        kind: MergesBackward,
        models: Lines(&[
            |line| stack(line, |_, top| !top),
            |line| stack(line, |new, top| new || !top),
        ]),
    },
    Fault {
        kind: SwallowsThirdTile,
        models: Lines(&[|line| swallow(line, false), |line| swallow(line, true)]),
    },
    Fault {
        kind: NoMergeAcrossGap,
        models: Lines(&[|line| {
            line.merge_neighbours();
            line.close_gaps();
        }]),
    },
    Fault {
        kind: GapAfterMerge,
        models: Lines(&[|line| {
            line.close_gaps();
            line.merge_neighbours();
        }]),
    },
    Fault {
        kind: OneMergePerLine,
        models: Lines(&[|line| {
            line.close_gaps();
            _ = (0..line.cells.len()).any(|at| line.merge_at(at));
            line.close_gaps();
        }]),
    },
    Fault {
        kind: WrongPair,
        models: Lines(&[|line| {
            line.cells.reverse();
            line.slide();
            line.cells.reverse();
            line.close_gaps();
        }]),
    },
    Fault {
        kind: MergesThroughTiles,
        models: Lines(&[|line| {
            for at in 0..line.cells.len() {
                let tile = line.cells[at];
                if let Some(far) =
                    line.cells[at + 1..].iter().position(|&cell| cell == tile && cell != 0)
                {
                    (line.cells[at], line.cells[at + 1 + far]) = (line.double(tile), 0);
                }
            }
            line.close_gaps();
        }]),
    },
    Fault {
        kind: StaleCopy,
        models: Lines(&[
            |line| {
                let before = line.cells.clone();
                line.slide();
                let tiles = line.lift();
                line.cells = before;
                line.lay(&tiles);
            },
            |line| {
                let far = line.cells.len() - 1;
                let tile = line.cells[far];
                line.slide();
                line.cells[far] = line.cells[far].max(tile);
            },
            |line| {
                line.close_gaps();
                let before = line.cells.clone();
                line.merge_neighbours();
                line.cells.iter_mut().zip(before).for_each(|(cell, old)| *cell = old.max(*cell));
            },
        ]),
    },
    Fault {
        kind: MergesWithItself,
        models: Lines(&[|line| {
            if line.cells[0] != 0 {
                line.cells[0] = line.double(line.cells[0]);
            }
            line.slide();
        }]),
    },
    Fault {
        kind: LosesLastTile,
        models: Lines(&[|line| {
            let last = line.cells.iter().rfind(|&&cell| cell != 0).copied();
            line.slide();
            if let Some(cell) = line.cells.iter_mut().rfind(|cell| **cell != 0) {
                *cell = if Some(*cell) == last { 0 } else { *cell };
            }
        }]),
    },
    Fault {
        kind: SkipsEndCell,
        models: Lines(&[
            |line| without(line, line.cells.len() - 1, true),
            |line| without(line, line.cells.len() - 1, false),
            |line| without(line, 0, true),
        ]),
    },
    Fault {
        kind: SkipsEdgeLine,
        models: Lines(&[
            |line| _ = (line.index != 0).then(|| line.slide()),
            |line| _ = (line.index + 1 != line.count).then(|| line.slide()),
        ]),
    },
    Fault {
        kind: SlidesOneCell,
        models: Lines(&[|line| {
            for at in 1..line.cells.len() {
                if !line.merge_at(at - 1) && line.cells[at - 1] == 0 {
                    line.cells.swap(at - 1, at);
                }
            }
        }]),
    },
    Fault { kind: NeverMerges, models: Lines(&[Line::close_gaps]) },
    Fault { kind: MissingDirection, models: Lines(&[|_| ()]) },
];

/// Stacks the tiles up. Two equal ones merge if `allows`, which is told whether a merge has made
/// the new tile, and whether one has made the top of the stack.
fn stack(line: &mut Line, allows: fn(bool, bool) -> bool) {
    let mut stack: Vec<(u8, bool)> = Vec::new();
    for mut tile in line.lift() {
        let mut merged = false;
        while stack
            .pop_if(|&mut (top, was_merged)| top == tile && allows(merged, was_merged))
            .is_some()
        {
            (tile, merged) = (line.double(tile), true);
        }
        stack.push((tile, merged));
    }
    line.lay(&stack.iter().map(|&(tile, _)| tile).collect::<Vec<_>>());
}

/// A whole run of equal tiles becomes one, doubled once or for `each` further tile.
fn swallow(line: &mut Line, each: bool) {
    let tiles = line.lift();
    let runs = tiles.chunk_by(PartialEq::eq).map(|run| {
        let doublings = if each { run.len() - 1 } else { usize::from(run.len() > 1) };
        (0..doublings).fold(run[0], |tile, _| line.double(tile))
    });
    let merged: Vec<u8> = runs.collect();
    line.lay(&merged);
}

/// Slides all but the cell `at`, whose tile is `kept` in place or lost.
fn without(line: &mut Line, at: usize, kept: bool) {
    let cell = line.cells.remove(at);
    line.slide();
    line.cells.insert(at, if kept { cell } else { 0 });
}
