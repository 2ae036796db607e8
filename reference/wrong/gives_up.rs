//! A WRONG solution of Baekjoon 12100. It passes the sample, and nearly every random board.

type Board = Vec<Vec<u32>>;

fn merge_left(row: &[u32]) -> Vec<u32> {
    let mut tiles = row.iter().copied().filter(|&cell| cell != 0).peekable();
    let mut merged = Vec::new();
    while let Some(tile) = tiles.next() {
        merged.push(tile + tiles.next_if_eq(&tile).unwrap_or(0));
    }
    merged.resize(row.len(), 0);
    merged
}

fn tiles(board: &Board) -> impl Iterator<Item = u32> + '_ {
    board.iter().flatten().copied().filter(|&cell| cell != 0)
}

fn best(mut board: Board, moves_left: u32, quiet_moves: u32) -> u32 {
    let mut largest = tiles(&board).max().unwrap();
    // The mistake: two moves without a merge do not mean that the third has none.
    if moves_left == 0 || quiet_moves == 2 {
        return largest;
    }
    for _ in 0..4 {
        let next: Board = board.iter().map(|row| merge_left(row)).collect();
        let merged = tiles(&next).count() < tiles(&board).count();
        largest = largest.max(best(next, moves_left - 1, if merged { 0 } else { quiet_moves + 1 }));
        board = (0..board.len()).map(|c| board.iter().rev().map(|row| row[c]).collect()).collect();
    }
    largest
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<u32> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let board = numbers[1..].chunks(numbers[0] as usize).map(<[u32]>::to_vec).collect();
    println!("{}", best(board, 5, 0));
}
