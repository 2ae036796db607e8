//! The smallest boards on which a fault can show, to try where shrinking gets stuck.

use crate::board::{Board, lines};

/// Every board with N up to 2 over three values, then every placing of a short chain at N=3.
/// They come lightest first.
pub fn boards() -> impl Iterator<Item = Board> {
    let mut smallest: Vec<Board> = [1, 2]
        .into_iter()
        .flat_map(|side| {
            lines::all(&[0, 2, 4, 8], side * side)
                .skip(1)
                .map(move |cells| Board::unchecked(side, cells))
        })
        .collect();
    smallest.sort_by_key(crate::differential::shrinking::weight);
    let chains: [&[u64]; 5] = [&[2], &[2, 2], &[2, 2, 4], &[2, 2, 4, 8], &[2, 2, 4, 8, 16]];
    smallest.into_iter().chain(chains.into_iter().flat_map(placings))
}

fn placings(tiles: &'static [u64]) -> impl Iterator<Item = Board> {
    lines::all(&[0, 1, 2, 3, 4, 5, 6, 7, 8], tiles.len()).filter_map(move |places| {
        let mut cells = vec![0; 9];
        places.iter().zip(tiles).for_each(|(&at, &tile)| cells[at as usize] = tile);
        let board = Board::unchecked(3, cells);
        // The chain's two 2s are interchangeable.
        (board.tiles().count() == tiles.len() && places[..places.len().min(2)].is_sorted())
            .then_some(board)
    })
}
