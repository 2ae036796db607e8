//! A good solution of 12094: a flat scalar search with the two usual cuts. It skips moves that
//! change nothing, and branches where doubling on every move would not beat the best.

type Cells = [u8; 400];

pub fn best(side: usize, exponents: &[u8], moves: u8) -> u64 {
    let mut cells = [0; 400];
    cells[..exponents.len()].copy_from_slice(exponents);
    let mut best = 0;
    visit(side as isize, &cells, exponents.iter().copied().max().unwrap_or(0), moves, &mut best);
    1 << best
}

fn visit(n: isize, cells: &Cells, top: u8, moves: u8, best: &mut u8) {
    *best = top.max(*best);
    if top + moves <= *best {
        return;
    }
    for (corner, across, outward) in [(0, n, 1), (n - 1, n, -1), (0, 1, n), (n * n - n, 1, -n)] {
        let (mut next, mut top) = ([0; 400], top);
        for wall in (0..n).map(|line| corner + line * across) {
            let (mut index, mut block) = (wall, 0);
            for tile in (0..n).map(|step| cells[(wall + step * outward) as usize]) {
                if tile != 0 && tile == block {
                    next[(index - outward) as usize] += 1;
                    top = top.max(tile + 1);
                    block = 0;
                } else if tile != 0 {
                    next[index as usize] = tile;
                    (index, block) = (index + outward, tile);
                }
            }
        }
        if next != *cells {
            visit(n, &next, top, moves - 1, best);
        }
    }
}
