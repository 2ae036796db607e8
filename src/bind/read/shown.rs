//! A board that a game shows: as lines of a terminal, or as numbers that stand in a grid.

use std::collections::HashSet;

use itertools::Itertools;

use crate::bind::host::View;
use crate::board::Size;
use crate::text::regex;

/// The most lines from one row of a board to the next.
const LARGEST_PITCH: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub enum Shown {
    /// Each row is a line, wherever the screen has scrolled to. They lie so many lines apart.
    Lines { size: Size, pitch: usize, split: Split },
    /// The middles of its columns and of its rows, and the numbers that are always there, as in its title.
    Spots { axes: [Vec<f64>; 2], standing: Vec<Spot> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Split {
    /// An empty cell has a mark, such as a dot or a 0.
    Spaces,
    /// This character parts the cells. So many stand before the first, around the name of its row.
    Wall { wall: char, before: usize },
}

/// A number, and where it stands: across and down.
type Spot = (i64, [f64; 2]);

impl Shown {
    pub fn propose(views: &[&View]) -> Vec<Self> {
        let lines = || views.iter().flat_map(|view| &view.screen).filter(|it| has_tile(it));
        let walls = lines().flat_map(|line| {
            let marks = line.chars().filter(|&it| !it.is_alphanumeric() && it != ' ');
            marks.counts().into_iter().filter(|&(_, count)| count >= 2).map(|(wall, _)| wall)
        });
        let walls = walls.unique().sorted();
        let splits = walls.flat_map(|wall| [1, 0, 2].map(|before| Split::Wall { wall, before }));
        let mut all = Vec::new();
        for split in splits.chain([Split::Spaces]) {
            let counts = lines().map(|line| split.cells(line).len()).filter(|&it| it >= 3).counts();
            let most = counts.into_iter().max_by_key(|&(cols, count)| (count, cols));
            // What follows the last wall looks like one more empty cell.
            let is_margin = |cols: usize| {
                lines().all(|it| split.cells(it).get(cols - 1).is_none_or(|&it| it == 0))
            };
            for cols in most
                .into_iter()
                .flat_map(|(cols, _)| cols - usize::from(is_margin(cols))..=cols)
                .rev()
            {
                for pitch in 1..=LARGEST_PITCH {
                    let blocks = views.iter().map(|it| block(&it.screen, cols, pitch, split).len());
                    let rows = blocks.filter(|&rows| rows >= 3).min();
                    all.extend(rows.map(|rows| Self::Lines { size: (rows, cols), pitch, split }));
                }
            }
        }
        let each = views.iter().map(|view| spots(view)).collect_vec();
        let mut standing = each.first().cloned().unwrap_or_default();
        standing.retain(|it| it.0 > 8 && each.iter().all(|spots| spots.contains(it)));
        all.extend(grid(&each).map(|axes| Self::Spots { axes, standing }));
        all
    }

    pub fn size(&self) -> Size {
        match self {
            Self::Lines { size, .. } => *size,
            Self::Spots { axes: [across, down], .. } => (down.len(), across.len()),
        }
    }

    pub fn cells(&self, view: &View) -> Option<Vec<i64>> {
        match self {
            &Self::Lines { size: (rows, cols), pitch, split } => {
                let block = block(&view.screen, cols, pitch, split);
                // Two boards may follow each other with nothing between them.
                let is_whole = !block.is_empty() && block.len().is_multiple_of(rows);
                is_whole.then(|| block[block.len() - rows..].concat())
            }
            Self::Spots { axes, standing } => {
                let mut cells = vec![0; axes[0].len() * axes[1].len()];
                for (number, at) in spots(view).into_iter().filter(|it| !standing.contains(it)) {
                    if let [Some(col), Some(row)] = [0, 1].map(|it| nearest(&axes[it], at[it])) {
                        cells[row * axes[0].len() + col] = number;
                    }
                }
                cells.iter().any(|&cell| cell != 0).then_some(cells)
            }
        }
    }
}

impl Split {
    /// The cells with which a line begins.
    fn cells(self, line: &str) -> Vec<i64> {
        let is_frame =
            |c: char| "[](){}<>,'\"|".contains(c) || ('\u{2500}'..='\u{259f}').contains(&c);
        let cell = |text: &str| {
            let text = text.trim_matches(|c: char| !c.is_alphanumeric());
            if ["", "None", "x", "X"].contains(&text) { Some(0) } else { text.parse().ok() }
        };
        match self {
            Self::Spaces => {
                let words = line.split(|c: char| c.is_whitespace() || is_frame(c));
                words.filter(|it| !it.is_empty()).map_while(cell).collect()
            }
            Self::Wall { wall, before } => {
                let line = line.chars().dedup_by(|a, b| a == b && *a == wall).collect::<String>();
                line.split(wall).skip(before).map_while(cell).collect()
            }
        }
    }
}

fn has_tile(line: &str) -> bool {
    line.contains(|c| ('1'..='9').contains(&c))
}

/// The last run of rows on a screen that holds a tile.
fn block(screen: &[String], cols: usize, pitch: usize, split: Split) -> Vec<Vec<i64>> {
    let row = |at: usize| {
        let mut cells = split.cells(screen.get(at)?);
        (cells.len() >= cols && cells.drain(cols..).all(|it| it == 0)).then_some(cells)
    };
    let holds_tile = |&at: &usize| row(at).is_some_and(|cells| cells.iter().any(|&it| it != 0));
    let Some(last) = (0..screen.len()).rev().filter(|&at| has_tile(&screen[at])).find(holds_tile)
    else {
        return Vec::new();
    };
    let mut rows: Vec<_> = (0..=last).rev().step_by(pitch).map_while(row).collect();
    rows.reverse();
    rows.extend((last + pitch..).step_by(pitch).map_while(row));
    rows
}

fn spots(view: &View) -> Vec<Spot> {
    let mut spots = Vec::new();
    for (down, line) in view.screen.iter().enumerate().filter(|(_, line)| has_tile(line)) {
        // A score may stand beside the board, after its name.
        let numbers = regex!(r"([[:alpha:]]{3}:? {1,3})?(\d+)").captures_iter(line);
        for number in numbers.filter(|it| it.get(1).is_none()).filter_map(|it| it.get(2)) {
            let across = line[..number.start()].chars().count() as f64 + number.len() as f64 / 2.0;
            spots.extend(number.as_str().parse().map(|it| (it, [across, down as f64])));
        }
    }
    let labels = view.labels.iter();
    spots.extend(labels.filter_map(|it| Some((it.text.trim().parse().ok()?, it.at?.into()))));
    spots.retain(|&(number, _)| number != 0);
    spots
}

/// The lines of a grid, as the small tiles that come and go have stood on them in each view.
fn grid(each: &[Vec<Spot>]) -> Option<[Vec<f64>; 2]> {
    let key = |&(number, at): &Spot| (number, at.map(f64::to_bits));
    let counts = each.iter().flat_map(|it| it.iter().map(key).unique()).counts();
    let comes_and_goes = |spot: &&Spot| spot.0 <= 8 && counts[&key(spot)] * 10 < each.len() * 9;
    let spots: Vec<&Spot> = each.iter().flatten().filter(comes_and_goes).collect();
    let rough = [0, 1].map(|axis| clusters(spots.iter().map(|spot| spot.1[axis]).collect()));
    let cell =
        |spot: &&Spot| Some([nearest(&rough[0], spot.1[0])?, nearest(&rough[1], spot.1[1])?]);
    let cells: HashSet<[usize; 2]> = spots.iter().filter_map(cell).collect();
    // A score stands on a line of its own, with a best score at most.
    let axes = [0, 1].map(|axis| {
        let is_crossed =
            |&(nth, _): &(usize, _)| cells.iter().filter(|it| it[axis] == nth).count() >= 3;
        rough[axis].iter().enumerate().filter(is_crossed).map(|(_, &at)| at).collect::<Vec<_>>()
    });
    axes.iter().all(|lines| lines.len() >= 3).then_some(axes)
}

fn clusters(mut positions: Vec<f64>) -> Vec<f64> {
    positions.sort_by(f64::total_cmp);
    let range = positions.last().zip(positions.first()).map_or(0.0, |(last, first)| last - first);
    positions.chunk_by(|a, b| b - a <= range / 16.0).map(|it| it[it.len() / 2]).collect()
}

/// The line within half a step of a position, if there is one.
fn nearest(lines: &[f64], at: f64) -> Option<usize> {
    let step = lines.windows(2).map(|pair| pair[1] - pair[0]).fold(f64::INFINITY, f64::min);
    lines.iter().position(|line| (line - at).abs() < step / 2.0)
}
