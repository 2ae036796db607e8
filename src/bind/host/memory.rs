//! Finds a compiled game's board in its memory. A cell's places are all those whose numbers have
//! followed it from step to step, so any layout is found, and every copy is written.

use std::collections::HashMap;

use itertools::Itertools;

use crate::board::Board;
use crate::run::system::Insight;

/// The memory is copied so often, and no more of each region.
const SNAPSHOTS: usize = 64;
const REGION_BYTES: u64 = 1 << 20;

#[derive(Default)]
pub struct Memory {
    steps: usize,
    snapshots: Vec<Snapshot>,
    found: Option<Whereabouts>,
}

/// For each region, where its bytes begin from its anchor, and those bytes.
pub type Regions = Vec<(i64, Vec<u8>)>;

struct Snapshot {
    board: Board,
    regions: Regions,
}

pub struct Whereabouts {
    pub bits: i64,
    pub are_exponents: bool,
    /// For each cell: a region, and how many bits from that region's anchor.
    pub places: Vec<Vec<(usize, i64)>>,
}

impl Memory {
    pub fn with(found: Option<Whereabouts>) -> Self {
        Self { found, ..Self::default() }
    }

    pub fn is_found(&self) -> bool {
        self.found.is_some()
    }

    pub fn note(&mut self, insight: &Insight, board: &Board) {
        self.steps += 1;
        // An uneven pace, since freed copies of a board may change places at an even one.
        if ![0, 3].contains(&(self.steps % 7))
            || self.snapshots.len() >= SNAPSHOTS
            || self.found.is_some()
        {
            return;
        }
        self.snapshots.push(Snapshot { board: board.clone(), regions: copy(insight) });
    }

    /// Whether every cell has been found. The widest numbers that fit are the true ones.
    pub fn conclude(&mut self) -> bool {
        let mut snapshots = std::mem::take(&mut self.snapshots);
        // Few places match a full board, so most are ruled out at once.
        snapshots.sort_by_key(|it| std::cmp::Reverse(it.board.tiles().count()));
        let mut forms = [32, 16, 8, 4].into_iter().cartesian_product([false, true]);
        self.found =
            forms.find_map(|(bits, are_exponents)| search(&snapshots, bits, are_exponents));
        self.found.is_some()
    }

    /// Its tiles, row by row.
    pub fn read(&self, insight: &Insight) -> Option<Vec<u64>> {
        let (found, anchors) = (self.found.as_ref()?, insight.anchors());
        let cell = |places: &Vec<(usize, i64)>| {
            let (region, bit, mut bytes) = (places[0].0, places[0].1, [0; 4]);
            insight.read(anchors.get(region)?.wrapping_add_signed(bit >> 3), &mut bytes).ok()?;
            tile(number(&bytes, bit & 7, found.bits)?, found.are_exponents)
        };
        found.places.iter().map(cell).collect()
    }

    pub fn write(&self, insight: &Insight, tiles: impl Iterator<Item = u64>) {
        let Some(Whereabouts { bits, are_exponents, places }) = &self.found else { return };
        let anchors = insight.anchors();
        for (places, tile) in places.iter().zip(tiles) {
            for &(region, bit) in places {
                let (mut bytes, mask) = ([0; 8], ((1 << bits) - 1) << (bit & 7));
                let Some(address) = anchors.get(region).map(|it| it.wrapping_add_signed(bit >> 3))
                else {
                    continue;
                };
                if *bits < 8 {
                    _ = insight.read(address, &mut bytes[..1]);
                }
                let new = u64::from_le_bytes(bytes) & !mask
                    | level(tile, *are_exponents) << (bit & 7) & mask;
                _ = insight.write(address, &new.to_le_bytes()[..(*bits as usize).div_ceil(8)]);
            }
        }
    }
}

pub fn copy(insight: &Insight) -> Regions {
    let copy = |(anchor, range): (u64, std::ops::Range<u64>)| {
        let range = range.start.max(anchor.saturating_sub(REGION_BYTES))
            ..range.end.min(anchor + REGION_BYTES);
        let mut bytes = vec![0; range.end.saturating_sub(range.start) as usize];
        let bytes = insight.read(range.start, &mut bytes).map_or(Vec::new(), |()| bytes);
        (range.start.wrapping_sub(anchor) as i64, bytes)
    };
    insight.regions().into_iter().map(copy).collect()
}

pub fn tile(level: u64, are_exponents: bool) -> Option<u64> {
    if are_exponents && level > 0 { 1_u64.checked_shl(level as u32) } else { Some(level) }
}

fn level(tile: u64, are_exponents: bool) -> u64 {
    if are_exponents { Board::exponent(tile).into() } else { tile }
}

/// The number of so many bits that begins at a bit of some bytes.
pub fn number(bytes: &[u8], bit: i64, bits: i64) -> Option<u64> {
    let first = usize::try_from(bit >> 3).ok()?;
    let own = bytes.get(first..first + (bits as usize).div_ceil(8))?;
    Some(
        own.iter().rev().fold(0, |all, &byte| all << 8 | u64::from(byte)) >> (bit & 7)
            & ((1 << bits) - 1),
    )
}

fn search(snapshots: &[Snapshot], bits: i64, are_exponents: bool) -> Option<Whereabouts> {
    let first =
        snapshots.first().filter(|it| it.board.cells().len() <= 128 && snapshots.len() >= 12)?;
    let cells_with = |board: &Board| {
        let mut cells = HashMap::<u64, u128, rustc_hash::FxBuildHasher>::default();
        board.cells().iter().enumerate().for_each(|(at, &tile)| {
            *cells.entry(level(tile, are_exponents)).or_default() |= 1 << at;
        });
        cells
    };
    let tables = snapshots.iter().map(|it| (it, cells_with(&it.board))).collect_vec();
    let mut places = vec![Vec::new(); first.board.cells().len()];
    for (region, (start, bytes)) in first.regions.iter().enumerate() {
        for bit in (8 * start..8 * (start + bytes.len() as i64)).step_by(bits as usize) {
            let cells = tables.iter().try_fold(u128::MAX, |cells, (snapshot, table)| {
                let (start, bytes) = snapshot.regions.get(region)?;
                Some(cells & table.get(&number(bytes, bit - 8 * start, bits)?)?)
                    .filter(|&it| it != 0)
            });
            if let Some(cells) = cells.filter(|it| it.count_ones() == 1) {
                places[cells.trailing_zeros() as usize].push((region, bit));
            }
        }
    }
    places.iter().all(|it| !it.is_empty()).then_some(Whereabouts { bits, are_exponents, places })
}
