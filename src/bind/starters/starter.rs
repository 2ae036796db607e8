// An adapter for your game. Finish `slide`, and leave the rest as it is.

/// Have your game slide `board` left, right, up or down, with no new tile. Empty cells are 0.
fn slide(_board: Vec<Vec<u64>>, _direction: &str) -> Vec<Vec<u64>> {
    panic!("The adapter is not finished: call your game in slide().")
}

fn main() {
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let (direction, numbers) = line.split_once(' ').unwrap();
        let numbers: Vec<u64> = numbers.split(' ').map(|it| it.parse().unwrap()).collect();
        let board = numbers[2..].chunks(numbers[1] as usize).map(Vec::from).collect();
        slide(board, direction).concat().iter().for_each(|cell| print!("{cell} "));
        println!();
    }
}
