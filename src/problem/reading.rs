//! Reads a one-move problem's input from a user's file.

use super::format::{Format, Move};
use crate::board::{Board, Direction};
use crate::text::excerpt;

/// Why some text is not a problem's input, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormatError {
    /// Counted from 1.
    pub line: usize,
    pub wanted: Wanted,
    pub found: Found,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// The number of boards.
    Count,
    Side((usize, usize)),
    Direction([&'static str; 4]),
    /// A row of so many cells.
    Row(usize),
    /// An empty cell, or a tile up to this.
    Tile(u64),
    EndOfLine,
    /// The end, as so many boards were announced.
    EndAfter(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Found {
    /// Escaped.
    Text(String),
    EndOfLine,
    EndOfInput,
}

impl Format {
    /// The moves of an input. Where an input holds one board, several inputs may follow each other.
    ///
    /// # Errors
    /// At the first line that is not as the format has it.
    pub fn read(&self, text: &str) -> Result<Vec<Move>, FormatError> {
        let (mut lines, mut moves) = (InputLines::new(text), Vec::new());
        if self.most_boards == 1 {
            while moves.is_empty() || !lines.is_at_end() {
                moves.push(self.read_move(&mut lines)?);
            }
            return Ok(moves);
        }
        let mut first = lines.next(Wanted::Count)?;
        let count = first.word(Wanted::Count, |word| word.parse().ok().filter(|&it| it > 0))?;
        first.end()?;
        while moves.len() < count {
            moves.push(self.read_move(&mut lines)?);
        }
        match lines.next(Wanted::Count) {
            Ok(extra) => Err(extra.is_not(Wanted::EndAfter(count))),
            Err(_) => Ok(moves),
        }
    }

    fn read_move(&self, lines: &mut InputLines) -> Result<Move, FormatError> {
        let (mut side, mut direction, mut cells) = (self.sides.0, Direction::Left, Vec::new());
        let wanted = |field: &str| match field.starts_with("{n}") {
            true => Wanted::Side(self.sides),
            false => Wanted::Direction(self.directions),
        };
        for fields in self.template.lines() {
            if fields == "{rows}" {
                for _ in 0..side {
                    cells.extend(self.read_row(lines.next(Wanted::Row(side))?, side)?);
                }
                continue;
            }
            let mut line = lines.next(wanted(fields))?;
            for field in fields.split(' ') {
                if field == "{n}" {
                    let read = |word: &str| word.parse().ok().filter(|&it| self.has_side(it));
                    side = line.word(wanted(field), read)?;
                } else {
                    direction = line.word(wanted(field), |word| self.read_direction(word))?;
                }
            }
            line.end()?;
        }
        Ok(Move { board: Board::unchecked(side, cells), direction })
    }

    fn read_direction(&self, word: &str) -> Option<Direction> {
        let nth = self.directions.iter().position(|known| known.eq_ignore_ascii_case(word))?;
        Some(Direction::ALL[nth])
    }

    fn read_row(&self, mut line: InputLine, side: usize) -> Result<Vec<u64>, FormatError> {
        if line.words.len() != side {
            return Err(line.is_not(Wanted::Row(side)));
        }
        let is_cell =
            |&it: &u64| it == 0 || it.is_power_of_two() && (2..=self.max_tile).contains(&it);
        let read =
            |word: &str| word.strip_suffix(".0").unwrap_or(word).parse().ok().filter(is_cell);
        (0..side).map(|_| line.word(Wanted::Tile(self.max_tile), read)).collect()
    }
}

/// The lines that hold any words.
struct InputLines<'a> {
    rest: std::iter::Peekable<Box<dyn Iterator<Item = InputLine<'a>> + 'a>>,
    last: usize,
}

struct InputLine<'a> {
    number: usize,
    /// Those that are not read yet.
    words: std::vec::IntoIter<&'a str>,
}

impl<'a> InputLines<'a> {
    fn new(text: &'a str) -> Self {
        // A spreadsheet puts commas and quotes around the cells, and a blog invisible spaces.
        let is_blank = |c: char| c.is_whitespace() || ",;\"\u{200b}\u{feff}".contains(c);
        let lines = (1..).zip(text.lines()).map(move |(number, line)| {
            let words: Vec<_> = line.split(is_blank).filter(|word| !word.is_empty()).collect();
            InputLine { number, words: words.into_iter() }
        });
        let lines: Box<dyn Iterator<Item = _>> = Box::new(lines.filter(|it| it.words.len() > 0));
        Self { rest: lines.peekable(), last: 0 }
    }

    fn is_at_end(&mut self) -> bool {
        self.rest.peek().is_none()
    }

    fn next(&mut self, wanted: Wanted) -> Result<InputLine<'a>, FormatError> {
        let end = FormatError { line: self.last + 1, wanted, found: Found::EndOfInput };
        self.rest.next().inspect(|line| self.last = line.number).ok_or(end)
    }
}

impl InputLine<'_> {
    fn word<T>(
        &mut self,
        wanted: Wanted,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T, FormatError> {
        let word = self.words.next();
        word.and_then(read).ok_or_else(|| {
            let found = word.map_or(Found::EndOfLine, |word| Found::Text(excerpt(word, 20)));
            FormatError { line: self.number, wanted, found }
        })
    }

    fn end(self) -> Result<(), FormatError> {
        if self.words.len() == 0 { Ok(()) } else { Err(self.is_not(Wanted::EndOfLine)) }
    }

    fn is_not(&self, wanted: Wanted) -> FormatError {
        let found = Found::Text(excerpt(&self.words.as_slice().join(" "), 40));
        FormatError { line: self.number, wanted, found }
    }
}
