//! The ways in which a board can lie in a variable.

use serde_json::Value;

use crate::board::Size;
use crate::trace::Grid;

/// The indices that lead to a part of a variable: a field, or one of many boards.
pub type IndexPath = Vec<usize>;

/// Boards lie no deeper in a variable than this.
const LONGEST_PATH: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Layout {
    rows: RowLayout,
    /// The index of the first row and of the first column.
    origin: usize,
    /// Whether 1, 2 and 3 stand for 2, 4 and 8.
    holds_exponents: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum RowLayout {
    Nested,
    /// One after another, with so many spare cells between them.
    Padded(usize),
    /// One after another, at this distance whatever the side.
    Every(usize),
}

impl Layout {
    pub const PLAIN: Self = Self { rows: RowLayout::Nested, origin: 0, holds_exponents: false };

    /// The usual ones first.
    pub fn all() -> impl Iterator<Item = Self> {
        let flat = [0, 1, 2]
            .map(RowLayout::Padded)
            .into_iter()
            .chain([20, 21, 22, 25, 32].map(RowLayout::Every));
        [RowLayout::Nested].into_iter().chain(flat).flat_map(|rows| {
            let variants = [(0, false), (1, false), (0, true), (1, true)];
            variants.map(|(origin, holds_exponents)| Self { rows, origin, holds_exponents })
        })
    }

    /// Whether it is worth a look even where the input is never seen in it.
    pub fn is_usual(self) -> bool {
        let is_plain =
            self.rows == RowLayout::Nested || (self.rows, self.origin) == (RowLayout::Padded(0), 0);
        is_plain && !self.holds_exponents
    }

    /// The board that `value` holds, if it has the shape. Cells that a row lacks are empty.
    pub fn read(self, value: &Value, (rows, cols): Size) -> Option<Grid> {
        let list = value.as_array()?;
        let stride = match self.rows {
            RowLayout::Nested => None,
            RowLayout::Padded(spare) => Some(cols + spare),
            RowLayout::Every(stride) => Some(stride),
        };
        let has_shape = match stride {
            None => list.get(self.origin)?.is_array(),
            Some(stride) => {
                list.get((self.origin + rows - 1) * stride + self.origin + cols - 1)?.is_number()
            }
        };
        let cell = |at: usize| {
            let (row, col) = (self.origin + at / cols, self.origin + at % cols);
            let number =
                number(stride.map_or(&value[row][col], |stride| &value[row * stride + col]));
            match number {
                1..=52 if self.holds_exponents => 1 << number,
                _ => number,
            }
        };
        has_shape.then(|| Grid { cols, cells: (0..rows * cols).map(cell).collect() })
    }

    /// Every board in `value`.
    pub fn find(self, value: &Value, size: Size) -> Vec<(IndexPath, Grid)> {
        let (mut found, mut parts) = (Vec::new(), vec![(IndexPath::new(), value)]);
        while let Some((path, part)) = parts.pop() {
            let inner = part.as_array().filter(|_| path.len() < LONGEST_PATH).into_iter().flatten();
            let inner = inner.enumerate().filter(|(_, each)| each.is_array());
            parts.extend(inner.map(|(nth, each)| ([&path[..], &[nth]].concat(), each)));
            found.extend(self.read(part, size).map(|grid| (path, grid)));
        }
        found
    }
}

/// A cell as a number. One that has fields, such as a tile and a flag, is taken for the first.
pub fn number(cell: &Value) -> i64 {
    match cell {
        Value::Number(number) => {
            number.as_i64().or(number.as_f64().map(|it| it as i64)).unwrap_or(0)
        }
        Value::String(text) => text.trim().parse().unwrap_or(0),
        Value::Array(fields) => fields.first().map_or(0, number),
        Value::Bool(flag) => i64::from(*flag),
        Value::Null | Value::Object(_) => 0,
    }
}
