//! Remembers the positions that have been searched, in bounded memory.

use rustc_hash::FxHashMap;

/// What an entry costs beyond its key: its slot, the room that the map keeps free or needs while
/// it grows, and the allocator's header.
const OVERHEAD: usize = 110;

/// The bytes that each of so many threads may remember positions in.
pub fn share(threads: usize) -> usize {
    (128 << 20) / threads
}

pub struct Visited {
    /// The most moves that each position has been searched with. Keys are whole boards, not
    /// hashes, so a collision cannot cost the exact answer.
    searched: FxHashMap<Box<[u8]>, u8>,
    bytes: usize,
    budget: usize,
}

impl Visited {
    pub fn new(budget: usize) -> Self {
        Self { searched: FxHashMap::default(), bytes: 0, budget }
    }

    /// Records a visit, and gives whether an earlier one had at least as many moves left.
    ///
    /// That visit saw all that this one would, and the tile to beat has not fallen since.
    pub fn revisits(&mut self, key: Box<[u8]>, moves: usize) -> bool {
        let moves = moves as u8;
        if let Some(searched) = self.searched.get_mut(&key) {
            return std::mem::replace(searched, moves.max(*searched)) >= moves;
        }
        if self.bytes > self.budget {
            self.forget_shallowest();
        }
        self.bytes += cost(&key);
        self.searched.insert(key, moves);
        false
    }

    /// Forgetting costs only time, and least for the positions with the fewest moves left.
    fn forget_shallowest(&mut self) {
        let fewest = self.searched.values().copied().min();
        self.searched.retain(|_, moves| Some(*moves) != fewest);
        self.bytes = self.searched.keys().map(|key| cost(key)).sum();
    }
}

fn cost(key: &[u8]) -> usize {
    key.len() + OVERHEAD
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_share_128_mebibytes() {
        assert_eq!(share(4), 32 * 1024 * 1024);
    }

    #[test]
    fn only_a_visit_with_more_moves_is_new() {
        let mut table = Visited::new(1000);
        let visits = [5, 5, 4, 5, 6, 6].map(|moves| table.revisits([1, 2].into(), moves));
        assert_eq!(visits, [false, true, true, true, false, true]);
    }

    #[test]
    fn a_full_table_forgets_its_shallowest_positions() {
        // Ten of these keys fill the budget exactly, and one more may overshoot it.
        let mut table = Visited::new(10 * (90 + OVERHEAD));
        let mut revisits = |name: u8, moves| table.revisits([name; 90].into(), moves);
        assert!(!revisits(0, 9));
        assert!((1..=10).all(|name| !revisits(name, 4)));
        assert!((1..=10).all(|name| revisits(name, 4)));
        assert!(!revisits(11, 4));
        assert!(revisits(0, 9));
        assert!(!revisits(1, 4));
        assert_eq!(table.bytes, 3 * (90 + OVERHEAD));
    }
}
