//! The oracle's answers, remembered line by line.
//!
//! An engine is asked half a million moves, which are made of far fewer lines.

use std::sync::OnceLock;

use crate::board::{Board, Direction, Outcome, each_index};
use crate::oracle::{self, OracleError};

const LONGEST: usize = 8;

/// The lines of one length that there is room for: enough for four cells of any tile up to 2^18.
const ROOM: usize = 1 << 17;

/// Every line of one length whose exponents are below `base`, at the number that they spell.
struct LineTable {
    base: usize,
    lines: Box<[OnceLock<Slid>]>,
}

/// A line after a move, from the wall outward.
#[derive(Clone, Copy)]
struct Slid {
    exponents: [u8; LONGEST],
    score: u64,
    moved: bool,
}

/// As [`oracle::slide`], which is asked about each short line only once.
pub fn slide(board: &Board, direction: Direction) -> Result<Outcome, OracleError> {
    let Some(lines) = MoveLines::of(board, direction) else {
        return oracle::slide(board, direction);
    };
    let (mut cells, mut score, mut moved) = (board.cells().to_vec(), 0, false);
    let after = &mut cells[..];
    each_index!(line in lines.count => {
        let Some(slid) = lines.slid(line)? else { return oracle::slide(board, direction) };
        if slid.moved {
            let (wall, outward) = direction.walk(lines.rows, lines.cols, line);
            each_index!(step in lines.length => {
                after[(wall + step as isize * outward) as usize] = Board::tile(slid.exponents[step]);
            });
            (score, moved) = (score + slid.score, true);
        }
    });
    Ok(Outcome { board: Board::unchecked(lines.cols, cells), score, moved })
}

/// Whether a move changes the board, which its first line most often shows.
pub fn is_legal(board: &Board, direction: Direction) -> Result<bool, OracleError> {
    match MoveLines::of(board, direction).map(|lines| lines.slid(0)) {
        Some(Ok(Some(Slid { moved: true, .. }))) => Ok(true),
        _ => Ok(slide(board, direction)?.moved),
    }
}

/// The lines of one move.
struct MoveLines<'a> {
    cells: &'a [u64],
    rows: usize,
    cols: usize,
    direction: Direction,
    count: usize,
    length: usize,
    table: &'static LineTable,
}

impl<'a> MoveLines<'a> {
    /// `None` if they are too long to be remembered.
    fn of(board: &'a Board, direction: Direction) -> Option<Self> {
        let (cells, rows, cols) = (board.cells(), board.rows(), board.cols());
        let (count, length) = direction.lines(rows, cols);
        Some(Self { cells, rows, cols, direction, count, length, table: LineTable::of(length)? })
    }

    /// `None` if the line has a tile that is too large to be remembered.
    fn slid(&self, line: usize) -> Result<Option<&'static Slid>, OracleError> {
        let Self { cells, rows, cols, direction, table, .. } = *self;
        let ((wall, outward), mut code) = (direction.walk(rows, cols, line), 0);
        each_index!(step in self.length => {
            let exponent = Board::exponent(cells[(wall + step as isize * outward) as usize]);
            if exponent as usize >= table.base {
                return Ok(None);
            }
            code = code * table.base + exponent as usize;
        });
        match table.lines[code].get() {
            None => {
                table.learn(code, direction.line(rows, cols, line).map(|at| cells[at])).map(Some)
            }
            known => Ok(known),
        }
    }
}

impl LineTable {
    fn of(length: usize) -> Option<&'static Self> {
        static TABLES: [OnceLock<LineTable>; LONGEST] = [const { OnceLock::new() }; LONGEST];
        Some(TABLES.get(length - 1)?.get_or_init(|| {
            let size = |base: usize| base.saturating_pow(length as u32);
            let base = (1..=32).rfind(|&base| size(base) <= ROOM).unwrap_or(1);
            Self { base, lines: vec![OnceLock::new(); size(base)].into() }
        }))
    }

    fn learn(&self, code: usize, line: impl Iterator<Item = u64>) -> Result<&Slid, OracleError> {
        let line: Vec<u64> = line.collect();
        let outcome = oracle::slide(&Board::unchecked(line.len(), line), Direction::Left)?;
        let mut exponents = [0; LONGEST];
        for (exponent, &cell) in exponents.iter_mut().zip(outcome.board.cells()) {
            *exponent = Board::exponent(cell);
        }
        Ok(self.lines[code].get_or_init(|| Slid {
            exponents,
            score: outcome.score,
            moved: outcome.moved,
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::random;

    #[test]
    fn remembered_lines_make_the_moves_that_the_oracle_does() {
        for case in 0..40_000 {
            let rng = &mut random::stream(0, case);
            let mut side = || random::within(rng, 1..=LONGEST + 1);
            let (size, top) = ((side(), side()), [3, 6, 19, random::MAX_EXPONENT][case % 4]);
            let (board, direction) = (random::merge_rich(rng, size, top), random::direction(rng));
            let right = oracle::slide(&board, direction);
            assert_eq!(slide(&board, direction), right, "{board} {direction}");
            assert_eq!(
                is_legal(&board, direction),
                right.map(|it| it.moved),
                "{board} {direction}"
            );
        }
    }
}
