//! The search as people write it: rotate-then-left on `Vec<Vec<u32>>`, over all 4^K sequences.

pub type Rows = Vec<Vec<u32>>;

pub fn best(rows: &Rows, moves: usize) -> u32 {
    if moves == 0 {
        return rows.iter().flatten().copied().max().unwrap_or(0);
    }
    // One rotation and one slide for each move, which is the cheapest way that people write it.
    let (mut turned, mut largest) = (rotate(rows), 0);
    for turn in 1..=4 {
        largest = largest.max(best(&turned.iter().map(|row| slide_line(row)).collect(), moves - 1));
        if turn < 4 {
            turned = rotate(&turned);
        }
    }
    largest
}

fn rotate(rows: &Rows) -> Rows {
    (0..rows.len()).map(|col| rows.iter().rev().map(|row| row[col]).collect()).collect()
}

fn slide_line(row: &[u32]) -> Vec<u32> {
    let (mut slid, mut cursor) = (vec![0; row.len()], 0);
    for &tile in row.iter().filter(|&&tile| tile != 0) {
        if slid[cursor] == 0 {
            slid[cursor] = tile;
        } else if slid[cursor] == tile {
            slid[cursor] *= 2;
            cursor += 1;
        } else {
            cursor += 1;
            slid[cursor] = tile;
        }
    }
    slid
}
