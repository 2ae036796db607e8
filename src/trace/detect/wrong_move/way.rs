//! Which way a move went, by what it made of a board that is too full to leave a doubt.

use crate::board::{Direction, Symmetry};
use crate::trace::Grid;
use crate::trace::locate::attempt;

/// One of a program's four moves, as it looks from outside: the board is turned, and then slides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Way {
    /// It is the identity where the program turns the board back, too.
    pub turn: Symmetry,
    pub direction: Direction,
}

impl Way {
    pub fn upright(direction: Direction) -> Self {
        Self { turn: Symmetry::default(), direction }
    }

    /// The direction, if the result lies as the board did.
    pub fn if_upright(self) -> Option<Direction> {
        (self.turn == Symmetry::default()).then_some(self.direction)
    }

    /// The one way in which the tiles have flowed, or in which those that are left are packed, or
    /// else one that comes much the nearest.
    pub fn of(before: &Grid, got: &Grid) -> Option<Self> {
        before.to_board()?;
        let images = Symmetry::all().map(|turn| (turn, before.image(turn)));
        let all: Vec<(Self, Grid)> = images
            .flat_map(|(turn, image)| {
                Direction::ALL.map(|direction| (Self { turn, direction }, image.clone()))
            })
            .collect();
        for law in [flows, packs] {
            let obeying = all.iter().filter(|it| law(&it.1, got, it.0.direction));
            let mut ways: Vec<Self> = obeying.map(|it| it.0).collect();
            // A line with one tile left looks the same from either end.
            if ways.iter().any(|way| way.if_upright().is_some()) {
                ways.retain(|way| way.if_upright().is_some());
            }
            if let [way, others @ ..] = &ways[..] {
                return others.is_empty().then_some(*way);
            }
        }
        let distance = |(way, image): &(Self, Grid)| {
            Some((attempt::distance(&image.after(way.direction)?, got, way.direction), *way))
        };
        let mut scored: Vec<(usize, Self)> = all.iter().filter_map(distance).collect();
        scored.sort_by_key(|&(distance, _)| distance);
        let [(best, way), (next, _), ..] = scored[..] else { return None };
        attempt::stands_out(best, next).then_some(way)
    }
}

/// Whether tiles have only joined their neighbours and gone toward the wall, rightly or not.
fn flows(before: &Grid, got: &Grid, direction: Direction) -> bool {
    let sums = |grid: &Grid, nth| -> Vec<i128> {
        let add = |sum: &mut i128, at: usize| {
            *sum += i128::from(grid.cells[at]);
            Some(*sum)
        };
        grid.line(direction, nth).scan(0, add).collect()
    };
    got.lines(direction).all(|nth| {
        let (before, got) = (sums(before, nth), sums(got, nth));
        got.iter().enumerate().all(|(at, sum)| before[at..].contains(sum))
    })
}

/// Whether each line lies at the wall, and holds only some of its tiles, or their sums, in order.
fn packs(before: &Grid, got: &Grid, direction: Direction) -> bool {
    let is_made_of = |mut rest: &[i64], tiles: Vec<i64>| {
        tiles.into_iter().all(|tile| {
            let ends_with_it =
                |end: &usize| (0..*end).any(|start| rest[start..*end].iter().sum::<i64>() == tile);
            (1..=rest.len()).find(ends_with_it).map(|end| rest = &rest[end..]).is_some()
        })
    };
    let is_in_order = |nth| is_made_of(&before.tiles(direction, nth), got.tiles(direction, nth));
    got.gapped_lines(direction) == 0 && got.lines(direction).all(is_in_order)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trace::locate::boards;

    #[test]
    fn a_move_that_merges_and_never_slides_still_shows_its_way() {
        let before = Grid::from(&boards::lively());
        for direction in Direction::ALL {
            let mut got = before.clone();
            for nth in got.lines(direction) {
                for [near, far] in Vec::from_iter(got.line(direction, nth)).array_windows() {
                    if got.cells[*near] == got.cells[*far] {
                        got.cells[*near] += std::mem::take(&mut got.cells[*far]);
                    }
                }
            }
            assert_eq!(Way::of(&before, &got), Some(Way::upright(direction)));
            let transposed = Way::of(&before, &got.image(Symmetry::TRANSPOSITION)).unwrap();
            assert_eq!((transposed.turn, transposed.if_upright()), (Symmetry::TRANSPOSITION, None));
        }
    }

    #[test]
    fn a_board_that_is_unmoved_or_emptied_shows_none() {
        let before = Grid::from(&boards::lively());
        let empty = Grid { cells: vec![0; before.cells.len()], ..before.clone() };
        assert_eq!([&before, &empty].map(|got| Way::of(&before, got)), [None; 2]);
    }
}
