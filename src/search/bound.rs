//! What a board's tiles could make at best, wherever they lie.

/// What the next move must do, if a goal is to stay within reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Need {
    /// It must merge at least this many pairs
    pub pairs: u32,
    /// of tiles with this exponent.
    pub exponent: u8,
}

/// What it takes to make a tile with the exponent `goal` in `moves` moves, or `None` if nothing
/// can. `top` is the largest exponent now, below `goal`; `count` gives the tiles with an exponent.
///
/// A tile merges at most once a move, so the goal is built from tiles at most `moves` doublings
/// below it, and they must add up to it. The lowest of those have no move to spare: any that the
/// next move leaves unmerged are of no more use. `None` is a proof; `Some` is only a hope.
#[inline(always)]
pub fn need(goal: u8, moves: usize, top: u8, mut count: impl FnMut(u8) -> u32) -> Option<Need> {
    let lowest = goal.saturating_sub(moves as u8);
    if top < lowest {
        return None;
    }
    // The shortfall, in tiles of the exponent at hand.
    let mut missing = 1u32 << (goal - top);
    for exponent in (lowest + 1..=top).rev() {
        missing = 2 * missing.saturating_sub(count(exponent));
        if missing == 0 {
            return Some(Need { pairs: 0, exponent: lowest });
        }
    }
    (lowest > 0 && count(lowest) >= missing)
        .then_some(Need { pairs: missing / 2, exponent: lowest })
}

#[cfg(test)]
mod tests {
    use super::need;

    /// The pairs that the next move must merge.
    fn pairs(exponents: &[u8], goal: u8, moves: usize) -> Option<u32> {
        let count =
            |wanted| exponents.iter().filter(|&&exponent| exponent == wanted).count() as u32;
        need(goal, moves, *exponents.iter().max().unwrap(), count).map(|need| need.pairs)
    }

    #[test]
    fn a_chain_needs_every_link_and_a_move_for_each() {
        assert_eq!([2, 3, 4].map(|moves| pairs(&[1, 1, 2, 3], 4, moves)), [None, Some(1), Some(0)]);
        assert_eq!(pairs(&[0, 0, 1, 2, 3], 4, 9), None);
    }

    #[test]
    fn equal_tiles_merge_side_by_side() {
        assert_eq!(pairs(&[1; 8], 4, 3), Some(4));
        assert_eq!(pairs(&[1; 7], 4, 3), None);
        assert_eq!(pairs(&[1; 16], 5, 3), None);
    }
}
