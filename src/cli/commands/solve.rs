//! `solve` and `slide`: the oracle's answers for one board.

use serde_json::json;

use crate::board::draw;
use crate::cli::args::{Slide, Solve};
use crate::cli::console::Console;
use crate::cli::report::{json, tiles};
use crate::cli::{Error, Status, files};
use crate::oracle;
use crate::search::fast::Solver;
use crate::text::text;

/// A search of fewer moves is over before a progress bar could be read.
const DEEP: usize = 13;

pub fn solve(args: &Solve, console: &Console) -> Result<Status, Error> {
    let (board, moves) = (files::read_board(args.file.as_deref())?, args.moves.count);
    let best = {
        let bar = (moves >= DEEP).then(|| console.progress(&text!("searching", "탐색 중")));
        bar.iter().for_each(|bar| bar.set_length(100));
        let progress =
            |share: f64| bar.iter().for_each(|bar| bar.set_position((100.0 * share) as u64));
        let solver = Solver {
            threads: if bar.is_some() { args.jobs.count() } else { 1 },
            progress: &progress,
            ..Solver::default()
        };
        if args.explain || args.json {
            solver.shortest(&board, moves)
        } else {
            solver.any(&board, moves)
        }
    };
    let boards = oracle::replay(&board, &best)?;
    console.print(&if args.json {
        json::line(&json!({"answer": best.tile, "moves": json::moves(&best.moves)}))
    } else if args.explain {
        format!("{}\n\n{}", best.tile, tiles::sequence(console, &boards, &best.moves, usize::MAX))
    } else {
        format!("{}\n", best.tile)
    })?;
    Ok(Status::Passed)
}

pub fn slide(args: &Slide, console: &Console) -> Result<Status, Error> {
    let outcome = oracle::slide(&files::read_board(args.file.as_deref())?, args.direction)?;
    let cols = outcome.board.cols();
    console.print(&if args.json {
        json::line(&json::reply(&outcome.into(), cols))
    } else {
        draw::bare(&outcome.board)
    })?;
    Ok(Status::Passed)
}
