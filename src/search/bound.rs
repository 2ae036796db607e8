//! What a board's tiles could make at best, wherever they lie.

/// Whether `moves` moves could make a tile with the exponent `goal`, where `top` is the largest
/// exponent now, below `goal`, and `count` gives the number of tiles with an exponent.
///
/// A tile merges at most once a move, so the goal is built from tiles at most `moves` doublings
/// below it, and they must add up to it. `false` is therefore a proof; `true` is only a hope.
#[inline(always)]
pub fn within_reach(goal: u8, moves: usize, top: u8, mut count: impl FnMut(u8) -> u32) -> bool {
    let smallest = goal.saturating_sub(moves as u8).max(1);
    if top < smallest {
        return false;
    }
    // The shortfall, in tiles of the exponent at hand.
    let mut missing = 1u32 << (goal - top);
    for exponent in (smallest..=top).rev() {
        missing = 2 * missing.saturating_sub(count(exponent));
        if missing == 0 {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::within_reach;

    fn reaches(exponents: &[u8], goal: u8, moves: usize) -> bool {
        let count =
            |wanted| exponents.iter().filter(|&&exponent| exponent == wanted).count() as u32;
        within_reach(goal, moves, *exponents.iter().max().unwrap(), count)
    }

    #[test]
    fn a_chain_needs_every_link_and_a_move_for_each() {
        assert!(reaches(&[1, 1, 2, 3], 4, 3));
        assert!(!reaches(&[1, 1, 2, 3], 4, 2));
        assert!(!reaches(&[1, 2, 3], 4, 9));
    }

    #[test]
    fn equal_tiles_merge_side_by_side() {
        assert!(reaches(&[1; 8], 4, 3));
        assert!(!reaches(&[1; 7], 4, 3));
        assert!(!reaches(&[1; 16], 5, 3));
    }
}
