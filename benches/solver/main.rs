//! The solver against the search as people write it, at N=20 on one core: `cargo bench --bench solver`.

mod pruned;
mod usual;

use std::hint::black_box;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use oracle2048::Board;
use oracle2048::internals::search::Solver;

/// A name, the share of cells that hold a tile, and the largest exponent.
const KINDS: [(&str, f64, u8); 4] =
    [("dense", 1.0, 10), ("half-full", 0.5, 10), ("sparse", 0.1, 10), ("few values", 1.0, 3)];

fn main() {
    if std::env::args().any(|argument| argument == "pruned") {
        let board: Board = std::io::read_to_string(std::io::stdin()).unwrap().parse().unwrap();
        return println!("{}", pruned::best(board.rows(), &board.to_exponents(), 10));
    }
    println!(
        "| Boards | Moves | Ours, theirs | Their time | Our time | Ratio |\n|---|---|---|---|---|---|"
    );
    let solve = |moves| move |board: &Board| Solver::default().any(board, moves).tile;
    let public = |moves| move |board: &Board| oracle2048::solve(board, moves).unwrap().tile;
    let pruned =
        |moves| move |board: &Board| pruned::best(board.rows(), &board.to_exponents(), moves);
    for kind in KINDS {
        let boards = boards(kind, 1000);
        let plain = race(kind.0, 5, "tile alone, usual", &boards, plain(5), solve(5));
        eprintln!("the usual search: {:.2} µs a move", plain * 1e6 / 1364.0);
    }

    let dense = boards(KINDS[0], 1000);
    race("dense", 5, "`solve`, usual", &dense, plain(5), public(5));
    race("dense", 5, "`solve`, pruned", &dense, pruned(5), public(5));

    let dense = boards(KINDS[0], 20);
    let plain_ten = race("dense", 10, "tile alone, usual", &dense[..8], plain(10), solve(10));
    race("dense", 10, "`solve`, usual", &dense[..8], plain(10), public(10));
    race("dense", 10, "`solve`, pruned", &dense, pruned(10), public(10));
    let theirs = |board: &Board| process(&std::env::current_exe().unwrap(), &["pruned"], board);
    let ours = |board: &Board| {
        let command = env!("CARGO_BIN_EXE_oracle2048").as_ref();
        process(command, &["solve", "--moves", "10", "--jobs", "1"], board)
    };
    race("dense", 10, "the command, pruned", &dense, theirs, ours);

    let times: Vec<f64> = dense.iter().map(|board| time(board, solve(15)).0).collect();
    row("dense, mean", 15, "tile alone, usual at 10", plain_ten, times.iter().sum::<f64>() / 20.0);
    row(
        "dense, slowest",
        15,
        "tile alone, usual at 10",
        plain_ten,
        times.into_iter().fold(0.0, f64::max),
    );
}

fn boards((_, fill, top): (&str, f64, u8), count: usize) -> Vec<Board> {
    let mut rng = fastrand::Rng::with_seed(0);
    let mut cell = || if rng.f64() < fill { rng.u8(1..=top) } else { 0 };
    (0..count)
        .map(|_| Board::from_exponents(20, 20, &[(); 400].map(|()| cell())).unwrap())
        .collect()
}

fn plain(moves: usize) -> impl Fn(&Board) -> u64 {
    move |board| usual::best(&board.to_array::<u32, 20, 20>().map(Vec::from).into(), moves).into()
}

fn process(program: &std::path::Path, arguments: &[&str], board: &Board) -> u64 {
    let mut command = Command::new(program);
    let mut child =
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(board.to_string().as_bytes()).unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap().trim().parse().unwrap()
}

/// Times the rival on all the boards, then the solver. Each sees a board once, so that neither
/// learns one by heart. Gives the rival's mean time.
fn race(
    name: &str,
    moves: usize,
    against: &str,
    boards: &[Board],
    rival: impl Fn(&Board) -> u64,
    solver: impl Fn(&Board) -> u64,
) -> f64 {
    let run = |solve: &dyn Fn(&Board) -> u64| {
        let (times, tiles): (Vec<f64>, Vec<u64>) =
            boards.iter().map(|board| time(board, solve)).unzip();
        (times.iter().sum::<f64>() / boards.len() as f64, tiles)
    };
    let ((theirs, expected), (ours, got)) = (run(&rival), run(&solver));
    assert_eq!(got, expected);
    row(name, moves, against, theirs, ours);
    theirs
}

fn time(board: &Board, solve: impl Fn(&Board) -> u64) -> (f64, u64) {
    let start = Instant::now();
    let tile = black_box(solve(black_box(board)));
    (start.elapsed().as_secs_f64(), tile)
}

fn row(name: &str, moves: usize, against: &str, theirs: f64, ours: f64) {
    let show = std::time::Duration::from_secs_f64;
    let ratio = theirs / ours;
    println!(
        "| {name} | {moves} | {against} | {:.1?} | {:.1?} | {ratio:.0}× |",
        show(theirs),
        show(ours)
    );
}
