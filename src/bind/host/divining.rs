//! Finds a board in memory where none is shown: as the numbers that move as a board does.

use itertools::Itertools;

use super::memory::{Regions, Whereabouts, number, tile};
use crate::board::Board;
use crate::verify::engine::play::motion::Votes;

/// No tile of a game so short is larger.
const LARGEST: u64 = 256;

/// A cell may hold so many other numbers that change, beside its tile.
const MOST_BESIDE: usize = 3;

/// Memory is compared in blocks of so many bytes, of which nearly all stay as they were.
const BLOCK: usize = 64;

/// A region and a bit in it, with the tile that this place has held after each key.
type Track = ((usize, i64), Vec<u64>);

/// `steps` are keys, each with the memory after it.
pub fn divine(steps: &[(usize, Regions)]) -> Option<Whereabouts> {
    [32, 16, 8].into_iter().cartesian_product([false, true]).find_map(|(bits, are_exponents)| {
        let tracks = tracks(steps, bits, are_exponents);
        let tables = (0..tracks.len()).cartesian_product(1..=MOST_BESIDE + 1);
        let tables = tables
            .filter_map(|(first, stride)| tracks[first..].iter().step_by(stride).next_array());
        let scored = tables.map(|cells| (right_moves(steps, &cells), cells));
        let (_, cells) = scored.filter(|it| 3 * it.0 > steps.len()).max_by_key(|it| it.0)?;
        Some(Whereabouts { bits, are_exponents, places: cells.map(|it| vec![it.0]).into() })
    })
}

/// The places whose numbers have changed, and have always been tiles.
fn tracks(steps: &[(usize, Regions)], bits: i64, are_exponents: bool) -> Vec<Track> {
    let mut tracks = Vec::new();
    for (region, (start, bytes)) in steps.iter().take(1).flat_map(|it| it.1.iter().enumerate()) {
        // A stack grows at its start.
        let from = |offset: i64| {
            steps.iter().map(move |(_, regions)| {
                let (start, bytes) = regions.get(region)?;
                bytes.get(usize::try_from(offset - start).ok()?..)
            })
        };
        for block in (*start..start + bytes.len() as i64).step_by(BLOCK) {
            if from(block).map(|it| it?.get(..BLOCK)).all_equal() {
                continue;
            }
            for offset in (block..block + BLOCK as i64).step_by(bits as usize / 8) {
                let is_tile =
                    |it: &u64| *it == 0 || it.is_power_of_two() && (2..=LARGEST).contains(it);
                let tiles = from(offset)
                    .map(|it| tile(number(it?, 0, bits)?, are_exponents).filter(is_tile));
                let tiles = tiles.collect::<Option<Vec<_>>>().filter(|it| !it.iter().all_equal());
                tracks.extend(tiles.map(|tiles| ((region, 8 * offset), tiles)));
            }
        }
    }
    tracks
}

fn right_moves(steps: &[(usize, Regions)], cells: &[&Track; 16]) -> usize {
    let totals = (0..steps.len()).map(|step| cells.iter().map(|it| it.1[step]).sum::<u64>());
    let growths =
        totals.tuple_windows().filter(|(before, after)| (before + 1..=before + 8).contains(after));
    if 3 * growths.count() <= steps.len() {
        return 0;
    }
    let boards =
        (0..steps.len()).map(|step| Board::from_fn(4, 4, |row, col| cells[4 * row + col].1[step]));
    let mut votes = Votes::default();
    for ((before, after), (key, _)) in boards.tuple_windows().zip(&steps[1..]) {
        votes.count(*key, &before, &after);
    }
    votes.exact
}
