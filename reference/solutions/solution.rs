//! Baekjoon 12100, level by level: a set holds every board that so many moves can reach.

use std::collections::BTreeSet;

const MOVES: usize = 5;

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

fn rotate(board: &Board) -> Board {
    (0..board.len()).map(|col| board.iter().rev().map(|row| row[col]).collect()).collect()
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<u32> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let start: Board = numbers[1..].chunks(numbers[0] as usize).map(<[u32]>::to_vec).collect();

    let mut boards = BTreeSet::from([start]);
    for _ in 0..MOVES {
        for mut board in std::mem::take(&mut boards) {
            for _ in 0..4 {
                boards.insert(board.iter().map(|row| merge_left(row)).collect());
                board = rotate(&board);
            }
        }
    }
    println!("{}", boards.iter().flatten().flatten().max().unwrap());
}
