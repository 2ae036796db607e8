//! A solution that logs as a copy does, so that following it needs no toolchain. Its source is:
//!
//! ```text
//!  1  board = read()
//!  2  search(board, 0)
//!  3  print(best)
//! 10  def search(board, depth):
//! 11      best = max(best, board)
//! 20      if depth == MOVES:
//! 21          return
//! 30      for way in range(WAYS):
//! 40          moved = slide(board, way)
//! 50          search(moved, depth + 1)
//! ```

use std::fmt::Write;

use fastrand::Rng;

use super::detect::wrong_move::alone;
use super::finding::Unfollowed;
use super::locate::{Layout, Mover};
use super::rank::{Role, Suspect};
use super::record::{Recorder, Recording, Watch};
use super::{Grid, Lack, Seen, Spread, Trace, follow};
use crate::board::{Board, Direction};
use crate::implementations::board_after;
use crate::problem::{AnswerPosition, Case, Move, Output, Task};
use crate::source::{Outline, Site, SiteKind, SourceFile, Span};
use crate::verify::Verdict;
use crate::verify::judged::{Counterexample, Run, Trial};

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    None,
    LosesACell,
    UpLosesFours,
    MovesInPlace,
    ThreeWays,
    SixMoves,
    KeepsTheLast,
    /// It goes on with the board that it had.
    MoveUnused,
}

pub fn outline() -> Outline {
    use SiteKind::*;
    let rows = [
        (1, Plain, None, "board"),
        (2, Plain, None, "search board"),
        (3, Output, None, "print best"),
        (10, Entry, None, "search board depth"),
        (11, Plain, None, "best max best board"),
        (20, Branch, None, "depth"),
        (21, Return, Some(5), ""),
        (30, Loop, None, "way"),
        (40, Plain, Some(7), "moved slide board way"),
        (50, Plain, Some(7), "search moved depth"),
        (30, End, Some(7), ""),
    ];
    let file = SourceFile::new("a.py", "");
    let site = |(line, kind, parent, names): (usize, SiteKind, Option<usize>, &str)| Site {
        span: Span { line, ..file.line(1) },
        kind,
        function: (line >= 10).then_some(0),
        parent,
        assigns: names.split(' ').next().filter(|_| [1, 11, 40].contains(&line)).map(String::from),
        mentions: names.split_whitespace().map(String::from).collect(),
        leaves_unset: false,
    };
    Outline { sites: rows.map(site).into(), functions: vec!["search".into()] }
}

struct Simulated {
    slip: Slip,
    watch: Watch,
    step: u64,
    log: String,
    best: u64,
    /// The loop's variable, in the call at each depth.
    ways: [Option<Direction>; 8],
}

impl Simulated {
    fn run(slip: Slip, input: &Board, watch: &Watch) -> Recording {
        let (step, log, best, ways) = <_>::default();
        let mut program = Self { slip, watch: watch.clone(), step, log, best, ways };
        program.at(0, 0, &[]);
        let board = if slip == Slip::LosesACell { input.with(0, 0) } else { input.clone() };
        program.at(1, 0, &[(".board", &board)]);
        program.search(board, 1);
        program.at(2, 0, &[]);
        program.log += if program.step < watch.last_step { "end\n" } else { "" };
        Recording { log: program.log, output: Some(Output::Printed(program.best.to_string())) }
    }

    fn at(&mut self, site: usize, depth: usize, variables: &[(&str, &Board)]) {
        self.step += 1;
        let Self { step, log, watch: Watch { quotas, trail, close_ups, last_step, .. }, .. } = self;
        let shows =
            quotas.get(site) > Some(&0) || close_ups.iter().any(|steps| steps.contains(step));
        if step < last_step && (shows || trail.contains(step)) {
            quotas[site] = quotas[site].saturating_sub(1);
            _ = writeln!(log, "{step} {site} {depth}");
            for (name, board) in variables.iter().filter(|_| shows) {
                _ = writeln!(log, "={name} {:?}", board.to_rows());
            }
            if let Some(way) = self.ways[depth].filter(|_| shows && site > 7) {
                _ = writeln!(log, "=way {}", way as usize);
            }
        }
    }

    fn search(&mut self, mut board: Board, depth: usize) {
        (3..=5).for_each(|site| self.at(site, depth, &[("board", &board)]));
        self.best =
            board.largest().max(if self.slip == Slip::KeepsTheLast { 0 } else { self.best });
        if depth > 5 + usize::from(self.slip == Slip::SixMoves) {
            return self.at(6, depth, &[("board", &board)]);
        }
        self.at(7, depth, &[("board", &board)]);
        for way in Direction::ALL.into_iter().take(4 - usize::from(self.slip == Slip::ThreeWays)) {
            self.ways[depth] = Some(way);
            self.at(8, depth, &[("board", &board)]);
            let mut moved = board_after(&board, way);
            if (self.slip, way) == (Slip::UpLosesFours, Direction::Up) {
                moved = moved.map_tiles(|tile| if tile == 4 { 0 } else { tile });
            } else if self.slip == Slip::MovesInPlace {
                board = moved.clone();
            }
            self.at(9, depth, &[("board", &board), ("moved", &moved)]);
            self.search(
                if self.slip == Slip::MoveUnused { board.clone() } else { moved },
                depth + 1,
            );
            self.at(10, depth, &[("board", &board)]);
        }
    }
}

/// Follows the program on the first of some boards that it fails on, with its logs `spoiled`.
fn trace(slip: Slip, spoiled: &(dyn Fn(String) -> String + Sync)) -> Trace {
    let (outline, mut random) = (outline(), Rng::with_seed(1));
    let quiet = Watch { quotas: vec![0; outline.sites.len()], ..Watch::default() };
    let boards =
        std::iter::repeat_with(|| Board::from_fn(3, 3, |_, _| [0, 2, 4, 8, 16][random.usize(..5)]));
    let failed = boards.take(500).find_map(|board| {
        let run = Run::unmeasured(Simulated::run(slip, &board, &quiet).output?, None);
        let trial =
            Trial::new(Case::Largest { board, moves: 5 }, run, AnswerPosition::Last).ok()?;
        (trial.verdict() != Verdict::Passed).then(|| Counterexample::of(trial).unwrap())
    });
    assert_eq!(failed.is_some(), slip != Slip::None);
    let run = |input: &str, watch: &Watch| {
        let Recording { log, output } = Simulated::run(slip, &input.parse().unwrap(), watch);
        Ok(Recording { log: spoiled(log), output })
    };
    let recorder = Recorder { outline: &outline, pace: 1_000_000, run: &run };
    follow(&recorder, Task::Largest { moves: 5 }, failed.as_ref(), 1).unwrap()
}

/// The one finding of a slip, which must have `line` among its own.
#[track_caller]
fn seen(slip: Slip, line: usize) -> Seen {
    let Trace { mut findings, .. } = trace(slip, &|log| log);
    assert!(
        findings.len() == 1 && findings[0].shown().iter().any(|it| it.span.line == line),
        "{findings:?}"
    );
    findings.remove(0).seen
}

#[test]
fn a_right_program_has_every_move_checked_and_no_finding() {
    let Trace { findings, moves, moves_are_right, unfollowed, .. } = trace(Slip::None, &|log| log);
    assert_eq!((findings.len(), moves, moves_are_right), (0, Some(1364), true));
    assert!(unfollowed.is_none());
}

#[test]
fn a_wrong_move_is_shrunk_and_keeps_its_direction() {
    let Seen::WrongMove(wrong) = seen(Slip::UpLosesFours, 40) else { panic!() };
    let tiles = |grid: &Grid| grid.cells.iter().copied().filter(|&it| it != 0).collect::<Vec<_>>();
    let (direction, expected) = wrong.due.unwrap();
    assert_eq!(
        (tiles(&wrong.before), tiles(&expected), tiles(&wrong.got)),
        (vec![4], vec![4], vec![])
    );
    let only_up = Spread { failing: vec![Direction::Up], is_all: true };
    assert_eq!((direction, wrong.spread), (Direction::Up, Some(only_up)));
}

#[test]
fn each_fault_of_a_search_is_found_at_its_line() {
    assert!(matches!(seen(Slip::LosesACell, 1), Seen::InputMisread { .. }));
    assert!(matches!(seen(Slip::MovesInPlace, 50), Seen::StaleBoard { .. }));
    assert!(matches!(
        seen(Slip::ThreeWays, 30),
        Seen::MoveNotTried { direction: Direction::Down, .. }
    ));
    assert!(matches!(seen(Slip::SixMoves, 20), Seen::ExtraMove { made: 6, .. }));
    assert!(matches!(seen(Slip::KeepsTheLast, 11), Seen::AnswerNotRecorded { .. }));
    assert!(matches!(seen(Slip::MoveUnused, 50), Seen::Unfinished(it) if it == [Lack::WriteBack]));
}

#[test]
fn a_misread_input_and_a_wrong_move_are_not_laid_to_the_search() {
    assert!(!seen(Slip::LosesACell, 1).is_of_search());
    assert!(!seen(Slip::UpLosesFours, 40).is_of_search());
}

#[test]
fn without_a_log_nothing_is_claimed() {
    let Trace { findings, moves, unfollowed, .. } = trace(Slip::UpLosesFours, &|_| String::new());
    assert_eq!((findings.len(), moves), (0, None));
    assert!(matches!(unfollowed, Some(Unfollowed::NoBoard)));
}

#[test]
fn a_log_with_lines_lost_or_garbled_ends_in_no_panic_and_few_lines() {
    let slips = [Slip::UpLosesFours, Slip::MovesInPlace, Slip::ThreeWays, Slip::KeepsTheLast];
    for seed in 0..24 {
        let spoil = |line: &str, random: &mut Rng| match random.usize(..30 << (seed % 3 * 3)) {
            0 => String::new(),
            1 => line.replacen('2', "-9007199254740993", 1),
            2 => line.replacen(' ', " 1", 1),
            3 => line.replace("], [", ", "),
            _ => line.to_owned(),
        };
        let spoiled = |log: String| {
            let random = &mut Rng::with_seed(seed + log.len() as u64);
            log.split_inclusive('\n').map(|line| spoil(line, random)).collect()
        };
        let Trace { findings, .. } = trace(slips[seed as usize % slips.len()], &spoiled);
        assert!(findings.len() <= 2 && findings.iter().all(|it| it.shown().len() <= 3));
    }
}

/// An engine of any size that moves left, and whose merge makes four times the tile:
///
/// ```text
///  1  board = read()
///  2  moved = blank()
/// 10  for row, tile in tiles(board):
/// 20      if tile == last(moved[row]):
/// 30          moved[row][-1] *= 4
/// 40      else: moved[row].push(tile)
/// 50  print(moved)
/// ```
fn run_engine(board: &Board, watch: &Watch) -> (Recording, Board) {
    let (step, log, best, ways) = <_>::default();
    let mut engine = Simulated { slip: Slip::None, watch: watch.clone(), step, log, best, ways };
    let mut moved = board.cleared();
    engine.at(0, 1, &[]);
    engine.at(1, 1, &[("board", board)]);
    engine.at(2, 1, &[("board", board), ("moved", &moved)]);
    for (row, cells) in board.to_rows().into_iter().enumerate() {
        let (mut free, mut last) = (row * board.cols(), None);
        for tile in cells.into_iter().filter(|&tile| tile != 0) {
            let merges = last.take() == Some(tile);
            for site in [3, if merges { 4 } else { 5 }] {
                engine.at(site, 1, &[("board", board), ("moved", &moved)]);
            }
            moved = if merges { moved.with(free - 1, 4 * tile) } else { moved.with(free, tile) };
            (free, last) = if merges { (free, None) } else { (free + 1, Some(tile)) };
        }
    }
    engine.at(6, 1, &[("board", board), ("moved", &moved)]);
    (Recording { log: engine.log + "end\n", output: Some(Output::NOTHING) }, moved)
}

#[test]
fn one_move_is_followed_alone_on_a_board_of_any_shape() {
    use SiteKind::*;
    let file = SourceFile::new("engine.py", "");
    let site = |(line, kind, parent)| {
        let (function, assigns, mentions, leaves_unset) = <_>::default();
        let span = Span { line, ..file.line(1) };
        Site { span, kind, function, parent, assigns, mentions, leaves_unset }
    };
    let (lines, kinds) =
        ([1, 2, 10, 20, 30, 40, 50], [Plain, Plain, Loop, Branch, Plain, Plain, Output]);
    let parents = [None, None, None, Some(2), Some(3), Some(3), None];
    let sites = itertools::izip!(lines, kinds, parents).map(site).collect();
    let outline = &Outline { sites, functions: Vec::new() };
    let run = &|input: &str, watch: &Watch| Ok(run_engine(&input.parse().unwrap(), watch).0);
    let recorder = &Recorder { outline, pace: 1_000_000, run };
    let mover = Mover { recorder, ask: &|asked| asked.board.to_string(), jobs: 1 };

    for (wrong, right) in
        [("0 0 0 0 0 / 8 0 2 0 2", "2 0 4 0 0 / 0 0 0 8 0"), ("0 4 / 0 0 / 2 2", "0 4 / 0 0 / 2 8")]
    {
        let left = |board: &str| Move { board: board.parse().unwrap(), direction: Direction::Left };
        let (asked, others) = (left(wrong), [(left(right), false)]);
        let (log, _) = mover.close_up(&asked).unwrap();
        let layout = Layout::holding(&(&asked.board).into(), &log).unwrap();
        let got = run_engine(&asked.board, &Watch { quotas: vec![0; 7], ..Watch::default() }).1;
        let trace = alone::follow(&mover, layout, (&asked, &got.signed_cells()), &others).unwrap();
        let Suspect { span, role, .. } = &trace.findings[0].suspects[0];
        assert_eq!((span.line, *role), (30, Role::Wrote), "{trace:?}");
    }
}
