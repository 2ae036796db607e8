//! The exhaustive series for one size of board.

use super::series::{Content, Series};
use super::{endings, probes};
use crate::board::{Board, Direction, Size, each_index, lines};
use crate::protocol::Request;

/// Each takes the size and the largest tile.
pub(super) const SERIES: [fn(Size, u64) -> Vec<Series>; 6] =
    [each_tile, two_tiles, lone_lines, every_line, neighbouring_lines, endings::full_boards];

/// The cells that one direction of one series may hold in all. It affords every line of a 4×4 board.
const STAGE_CELLS: usize = 2_000_000;

fn each_tile(size: Size, max_tile: u64) -> Vec<Series> {
    let moves = probes::ladder(size, max_tile).into_iter();
    let moves = moves.map(|(board, way)| Request::Move(board, way));
    vec![Series::of(size, Content::EachTile(max_tile), moves.collect())]
}

/// Every board with a 2 and at most one other small tile.
fn two_tiles(size @ (rows, cols): Size, _: u64) -> Vec<Series> {
    let cells = rows * cols;
    if cells.pow(3) > STAGE_CELLS / 2 {
        return Vec::new();
    }
    let empty = Board::empty(size);
    let mut boards = vec![empty.clone()];
    boards.extend((0..cells).map(|at| empty.with(at, 2)));
    for (at, other) in (0..cells * cells).map(|code| (code / cells, code % cells)) {
        boards.extend((at < other).then(|| empty.with(at, 2).with(other, 2)));
        boards.extend((at != other).then(|| empty.with(at, 2).with(other, 4)));
    }
    let count = 4 * boards.len();
    let case = move |code: usize| Request::Move(boards[code / 4].clone(), Direction::ALL[code % 4]);
    vec![Series::new(&[size], Content::TwoTiles, count, case)]
}

/// Short lines on an otherwise empty board, where no other line can hide a wrong `moved`.
fn lone_lines(size: Size, max_tile: u64) -> Vec<Series> {
    by_axis(size, |directions, count, length| {
        let length = length.min(4).min((STAGE_CELLS / count / size.0 / size.1).ilog(4) as usize);
        let lines = holdable(&lines::values_up_to(max_tile.min(8)), length, max_tile);
        let total = lines.len() * count * directions.len();
        let case = move |code: usize| {
            let (way, place) = (directions[code % directions.len()], code / directions.len());
            Request::Move(lines::lay(size, way, [(place % count, &lines[place / count][..])]), way)
        };
        vec![Series::new(&[size], Content::LoneLines(length), total, case).along(directions)]
    })
}

/// Every line up to the largest tile, or else as many patterns as the budget affords.
fn every_line(size: Size, max_tile: u64) -> Vec<Series> {
    by_axis(size, |directions, _, length| {
        let affordable = (STAGE_CELLS / size.0 / size.1).min(120_000);
        let fits = |values: &[u64]| {
            values.len().checked_pow(length as u32).is_some_and(|lines| lines <= affordable)
        };
        let mut values = lines::values_up_to(max_tile);
        while values.len() > 3 && !fits(&values) {
            values.pop();
        }
        let largest = values[values.len() - 1];
        if fits(&values) {
            return vec![packed(
                size,
                directions,
                Content::EveryLine(largest),
                holdable(&values, length, max_tile),
            )];
        }
        let window = affordable.ilog(values.len()) as usize;
        let at_wall = holdable(&values, window, max_tile);
        let at_far_end = at_wall.iter().map(|line| [&vec![0; length - window], &line[..]].concat());
        vec![packed(
            size,
            directions,
            Content::LineEnds(window),
            at_wall.iter().cloned().chain(at_far_end).collect(),
        )]
    })
}

/// Two lines side by side, where state that is not reset leaks from one into the next.
fn neighbouring_lines(size: Size, max_tile: u64) -> Vec<Series> {
    by_axis(size, |directions, count, length| {
        let length = length.min((STAGE_CELLS / 16 / size.0 / size.1).ilog(9) as usize);
        let lines = holdable(&[0, 2, 4], length, max_tile);
        let total = lines.len().pow(2) * directions.len();
        let case = move |code: usize| {
            let (way, pair) = (directions[code % directions.len()], code / directions.len());
            let (first, second) = (pair / lines.len(), pair % lines.len());
            let index = (first + second) % (count - 1);
            let board =
                lines::lay(size, way, [(index, &lines[first][..]), (index + 1, &lines[second])]);
            Request::Move(board, way)
        };
        let series = Series::new(&[size], Content::NeighbouringLines(length), total, case);
        Vec::from_iter((count > 1).then(|| series.along(directions)))
    })
}

/// Full boards of consecutive lines. Each board shifts the lines along by one, so that every line
/// visits every position.
fn packed(
    size: Size,
    directions: &'static [Direction],
    content: Content,
    lines: Vec<Vec<u64>>,
) -> Series {
    let count = directions[0].lines(size.0, size.1).0;
    let total = lines.len() * directions.len();
    let case = move |code: usize| {
        let (way, first) = (directions[code % directions.len()], code / directions.len());
        let laid = (0..count).map(|index| (index, &lines[(first + index) % lines.len()][..]));
        Request::Move(lines::lay(size, way, laid), way)
    };
    Series::new(&[size], content, total, case).along(directions)
}

/// The lines that make no tile above `max_tile`, those with the fewest tiles first. Lines that
/// cannot move lie together, so that some boards are stuck as a whole.
fn holdable(values: &[u64], length: usize, max_tile: u64) -> Vec<Vec<u64>> {
    let mut groups = vec![Vec::new(); 2 * (length + 1)];
    for line in lines::all(values, length) {
        let (cells, mut tiles, mut last, mut moves, mut holds) = (&line[..], 0, 0, false, true);
        each_index!(at in length => if cells[at] != 0 {
            moves |= tiles < at || cells[at] == last;
            holds &= cells[at] != last || last != max_tile;
            (tiles, last) = (tiles + 1, cells[at]);
        });
        if holds {
            groups[2 * tiles + usize::from(moves)].push(line);
        }
    }
    groups.into_iter().flatten().collect()
}

/// The series for each group of directions whose lines are alike, given how many and how long.
fn by_axis(
    (rows, cols): Size,
    series: impl Fn(&'static [Direction], usize, usize) -> Vec<Series>,
) -> Vec<Series> {
    if rows == cols {
        return series(&Direction::ALL, rows, cols);
    }
    let (horizontal, vertical) = Direction::ALL.split_at(2);
    series(horizontal, rows, cols).into_iter().chain(series(vertical, cols, rows)).collect()
}
