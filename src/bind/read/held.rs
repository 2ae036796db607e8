//! A board that a program holds: in which items of a value, and as which numbers.
//!
//! This is the one learner of layouts, for every language and for Gym. It only proposes. What the
//! boards then do decides among its proposals.

use std::cell::Cell;
use std::collections::HashMap;

use itertools::Itertools;
use serde_json::Value;

use crate::bind::host::{Act, text_item};
use crate::board::{Board, MAX_SIDE, Nibbles, Size};
use crate::verify::engine::play::gym::Encoding;

/// What stands for a cell that holds something other than a tile.
const NO_TILE: i64 = -1;

#[derive(Clone, Debug)]
pub struct Held {
    pub place: String,
    /// Where the items are objects: the field that holds the tile.
    pub field: Option<String>,
    pub size: Size,
    pub lay: Lay,
    pub encoding: Encoding,
    /// The levels of an empty cell, and of the smallest tile.
    empty: f64,
    two: f64,
    /// The largest exponent so far and its level, from which a scale is taken with least rounding.
    top: Cell<(f64, f64)>,
    /// The table as it was first seen, with no tile in it, and whether its tiles are text.
    ground: Vec<String>,
    is_text: bool,
    /// Where an empty cell holds no object: the other fields of a tile in each cell, such as its row.
    specimens: Vec<Option<String>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Lay {
    /// The index of each cell among so many items. A flat table does not say what size it is.
    Cells { at: Vec<usize>, items: usize, is_flat: bool },
    /// One plane for each tile, of which one is hot in each cell.
    Planes { count: usize, are_first: bool, is_flat: bool },
    /// Four bits a cell, in one number.
    Nibbles,
    /// Only the tiles, each with its row and its column in these fields.
    Scattered([(String, Vec<i64>); 2]),
}

impl Held {
    /// Every way in which these values of one place could be boards. `starts` are those among them
    /// that are of new games, and so nearly empty.
    pub fn propose(place: &str, samples: &[&Value], starts: &[&Value]) -> Vec<Self> {
        let fields = samples.iter().flat_map(|it| items(it).1).filter_map(Value::as_object);
        let fields: Vec<_> = fields.flat_map(|it| it.keys()).unique().take(24).collect();
        let choices =
            fields.iter().map(|&it| Some(it.clone())).chain(fields.is_empty().then_some(None));
        let mut all = Vec::new();
        for field in choices {
            for (size, lay) in lays(samples, field.as_deref(), &fields) {
                all.extend(Self::plain(place, field.clone(), size, lay).encodings(starts, samples));
            }
        }
        all
    }

    /// One that holds tiles as their values.
    pub fn plain(place: &str, field: Option<String>, size: Size, lay: Lay) -> Self {
        let (place, encoding, top) = (place.to_owned(), Encoding::Values, Cell::new((1.0, 2.0)));
        let ground = vec!["0".into(); if let Lay::Cells { items, .. } = lay { items } else { 0 }];
        Self {
            place,
            field,
            size,
            lay,
            encoding,
            empty: 0.0,
            two: 2.0,
            top,
            ground,
            is_text: false,
            specimens: Vec::new(),
        }
    }

    /// The same, in another place.
    pub fn at(&self, place: &str) -> Self {
        Self { place: place.to_owned(), ..self.clone() }
    }

    /// The same cells, with exponents in them.
    pub fn as_exponents(&self) -> Self {
        Self { encoding: Encoding::Exponents, two: 1.0, ..self.clone() }
    }

    /// A new game is nearly empty, and its smallest tile is a 2. The rest is one of a few scales.
    fn encodings(mut self, starts: &[&Value], samples: &[&Value]) -> Vec<Self> {
        let levels: Vec<f64> = starts.iter().filter_map(|it| self.levels(it)).flatten().collect();
        let Some(empty) = commonest(levels.iter().map(|it| it.to_bits())).map(f64::from_bits)
        else {
            return Vec::new();
        };
        let tiles = || levels.iter().filter(|level| level.to_bits() != empty.to_bits());
        let two = tiles().copied().fold(f64::INFINITY, f64::min);
        if !two.is_finite()
            || two < 0.0
            || tiles().count() > (5 * starts.len()).max(levels.len() / 3)
        {
            return Vec::new();
        }
        (self.empty, self.two, self.top) = (empty, two, Cell::new((1.0, two)));
        self.note_ground(starts);
        let seen = || {
            let all = samples.iter().filter_map(|it| self.levels(it)).flatten();
            all.filter(|level| level.to_bits() != empty.to_bits())
        };
        let has = |level| seen().any(|it| it == level);
        use Encoding::*;
        let encodings: &[_] = match self.lay {
            Lay::Planes { are_first: true, .. } => &[OneHotFirst],
            Lay::Planes { .. } => &[OneHotLast],
            Lay::Nibbles => &[Exponents],
            _ if two == 0.0 => &[Exponents],
            // A tile of 3 is a fault, and no sign of exponents that begin at 2.
            _ if seen().reduce(f64::min) == Some(2.0) => &[Values],
            // Nor is a stray 1, since no exponent gets to 4 without a 3.
            _ if two == 2.0 && has(4.0) && !has(3.0) => &[Values],
            _ => &[Values, Exponents, ScaledValues, ScaledExponents, Logarithms],
        };
        encodings.iter().map(|&encoding| Self { encoding, ..self.clone() }).collect()
    }

    /// Learns how the program itself writes an empty cell, a tile, and what lies around its board.
    pub fn note_ground(&mut self, samples: &[&Value]) {
        let (Lay::Cells { at, items: count, .. }, field) = (&self.lay, self.field.as_deref())
        else {
            return;
        };
        let whole =
            samples.iter().map(|it| items(it).1).filter(|it| it.len() == *count).collect_vec();
        if let Some(field) = field.filter(|_| whole.iter().flatten().any(|it| is_absent(it))) {
            let specimen = |&at: &usize| specimen(whole.iter().map(|table| table[at]), field);
            self.specimens = at.iter().map(specimen).collect();
        }
        let tables: Vec<Vec<&Value>> =
            whole.iter().map(|table| table.iter().map(|it| within(it, field)).collect()).collect();
        let cells = tables.iter().flat_map(|table| at.iter().map(|&at| table[at]));
        let (blanks, tiles): (Vec<&Value>, Vec<_>) =
            cells.partition(|it| level(it).to_bits() == self.empty.to_bits());
        self.is_text = tiles.first().or(blanks.first()).is_some_and(|it| it.is_string());
        if let (Some(table), Some(blank)) =
            (tables.first(), commonest(blanks.into_iter().map(word)))
        {
            self.ground = table.iter().map(|it| word(it)).collect();
            at.iter().for_each(|&at| self.ground[at] = blank.clone());
        }
    }

    /// The largest tile that it can show, if it has a limit.
    pub fn max_tile(&self) -> Option<u64> {
        let Lay::Planes { count, .. } = self.lay else { return None };
        let top = count + usize::from(self.empty != count as f64) - self.two as usize;
        Some(1 << top.min(40))
    }

    pub fn is_flat(&self) -> bool {
        matches!(self.lay, Lay::Cells { is_flat: true, .. } | Lay::Planes { is_flat: true, .. })
    }

    /// Its cells, row by row, unless the value has another shape now.
    pub fn cells(&self, value: &Value) -> Option<Vec<i64>> {
        Some(self.levels(value)?.into_iter().map(|level| self.tile(level)).collect())
    }

    /// Each cell's number; or its hot plane, counted from 1.
    pub fn levels(&self, value: &Value) -> Option<Vec<f64>> {
        let (count, items) = (self.size.0 * self.size.1, items(value).1);
        let level_of = |item| level(within(item, self.field.as_deref()));
        let mut levels = vec![0.0; count];
        match &self.lay {
            Lay::Cells { at, items: due, .. } => {
                (items.len() == *due).then_some(())?;
                levels.iter_mut().zip(at).for_each(|(level, &at)| *level = level_of(items[at]));
            }
            &Lay::Planes { count: planes, are_first, .. } => {
                (items.len() == count * planes).then_some(())?;
                for at in (0..items.len()).filter(|&at| level_of(items[at]) != 0.0) {
                    let (cell, plane) = if are_first {
                        (at % count, at / count)
                    } else {
                        (at / planes, at % planes)
                    };
                    levels[cell] = if levels[cell] == 0.0 { plane as f64 + 1.0 } else { f64::NAN };
                }
            }
            Lay::Nibbles => {
                let bits = value.as_u64().or(value.as_i64().map(|it| it as u64))?;
                let nibble = |cell| (bits >> (4 * (count - 1 - cell)) & 15) as f64;
                levels = (0..count).map(nibble).collect();
            }
            Lay::Scattered(axes) => {
                value.as_array()?;
                for item in items.into_iter().filter(|it| it.is_object()) {
                    let [row, col] = axes.each_ref().map(|(field, steps)| {
                        steps.iter().position(|&step| Some(step as f64) == item[field].as_f64())
                    });
                    levels[row? * self.size.1 + col?] = level_of(item);
                }
            }
        }
        Some(levels)
    }

    /// A scale may have rounded a level. Otherwise, one that is no tile is left as none.
    fn tile(&self, level: f64) -> i64 {
        if level.to_bits() == self.empty.to_bits() {
            return 0;
        }
        let nearest = |value: f64| value.log2().round().exp2();
        let value = match self.encoding {
            Encoding::Values => level,
            Encoding::Exponents if self.two == 0.0 => (level + 1.0).exp2(),
            Encoding::Exponents => level.exp2(),
            Encoding::OneHotFirst | Encoding::OneHotLast => (level - self.two + 1.0).exp2(),
            Encoding::ScaledValues => nearest(2.0 * level / self.two),
            Encoding::Logarithms => nearest(3_f64.powf(level / self.two) - 1.0),
            Encoding::ScaledExponents => {
                let (top, its_level) = self.top.get();
                let exponent = (level * top / its_level).round();
                if exponent == top + 1.0 {
                    self.top.set((exponent, level));
                }
                exponent.exp2()
            }
        };
        let tile = if level < 0.0 && self.encoding != Encoding::Values { level } else { value };
        Some(tile.min(62_f64.exp2()).round() as i64).filter(|&it| it != 0).unwrap_or(NO_TILE)
    }

    /// What writes a board here, if anything can.
    pub fn put(&self, board: &Board) -> Option<Act> {
        let level = |tile: u64| match self.encoding {
            Encoding::Values => Some(tile),
            Encoding::Exponents => Some(u64::from(tile.ilog2()) - u64::from(self.two == 0.0)),
            Encoding::ScaledValues => Some(tile / 2 * self.two as u64),
            _ => None,
        };
        match &self.lay {
            Lay::Nibbles if board.largest() < 1 << 16 => {
                Some(Act::set(&self.place, &board.to_nibbles(Nibbles::HighFirst).to_string()))
            }
            // A tile within a cell cannot be made.
            Lay::Cells { at, .. } if !self.field.iter().any(|it| it.contains('.')) => {
                let (mut words, quote) = (self.ground.clone(), if self.is_text { "'" } else { "" });
                for (cell, &tile) in board.cells().iter().enumerate().filter(|it| *it.1 != 0) {
                    let others = self.specimens.get(cell).map_or(Some(""), Option::as_deref)?;
                    words[at[cell]] = format!("{others}{quote}{}", level(tile)?);
                }
                let field = self.field.as_deref().filter(|it| !it.is_empty());
                Some(Act::put(&self.place, field, words.iter()))
            }
            _ => None,
        }
    }
}

/// The sides of nested lists, without those of one, and their items in order.
pub fn items(value: &Value) -> (Vec<usize>, Vec<&Value>) {
    let (mut shape, mut items) = (Vec::new(), vec![value]);
    while let Some(side) = items.first().and_then(|first| first.as_array()).map(Vec::len)
        && items.iter().all(|it| it.as_array().is_some_and(|list| list.len() == side))
    {
        shape.extend((side != 1).then_some(side));
        items = items.into_iter().filter_map(Value::as_array).flatten().collect();
    }
    (shape, items)
}

fn within<'a>(item: &'a Value, field: Option<&str>) -> &'a Value {
    field.filter(|_| item.is_object()).map_or(item, |field| &item[field])
}

/// An entry of a dictionary holds its plain value under no name.
fn is_absent(item: &Value) -> bool {
    item.as_object().is_none_or(|fields| fields.get("").is_some_and(|it| level(it) == 0.0))
}

fn word(item: &Value) -> String {
    item.as_str().map_or_else(|| item.to_string(), text_item)
}

/// What each field of these tiles has most often held, up to the value of `field`.
fn specimen<'a>(items: impl Iterator<Item = &'a Value>, field: &str) -> Option<String> {
    let tiles = items.filter(|it| !is_absent(it)).filter_map(Value::as_object).collect_vec();
    let names = tiles.first()?.keys().filter(|name| *name != field && !name.starts_with('#'));
    let usual = |name: &String| commonest(tiles.iter().filter_map(|it| it.get(name)).map(word));
    let others: String =
        names.filter_map(|name| Some(format!("{name}={},", usual(name)?))).collect();
    Some(format!("{others}{field}="))
}

/// A blank is 0, and text that is neither blank nor a number is not a number.
fn level(item: &Value) -> f64 {
    match item {
        Value::Number(number) => number.as_f64().unwrap_or(f64::NAN),
        Value::Bool(is_set) => f64::from(u8::from(*is_set)),
        Value::String(text) if text.contains(char::is_alphanumeric) => {
            text.trim().parse().ok().filter(|it: &f64| !it.is_nan()).unwrap_or(f64::NAN)
        }
        _ => 0.0,
    }
}

fn commonest<T: Clone + Eq + std::hash::Hash>(all: impl Iterator<Item = T> + Clone) -> Option<T> {
    let counts: HashMap<T, usize> = all.clone().counts();
    all.min_by_key(|it| std::cmp::Reverse(counts[it]))
}

/// The boards with so many cells, the squarest first.
pub fn sizes(cells: usize) -> Vec<Size> {
    let is_side = |side: usize| (2..=MAX_SIDE).contains(&side);
    let rows = (2..=MAX_SIDE).filter(|&rows| cells.is_multiple_of(rows) && is_side(cells / rows));
    rows.map(|rows| (rows, cells / rows)).sorted_by_key(|(rows, cols)| rows + cols).collect()
}

impl Lay {
    /// A board of this size within a table of that, from this row and column on.
    pub fn window((rows, cols): Size, table: Size, (top, left): Size) -> Self {
        let at = (0..rows * cols).map(|it| (top + it / cols) * table.1 + left + it % cols);
        Self::Cells { at: at.collect(), items: table.0 * table.1, is_flat: false }
    }
}

fn lays(samples: &[&Value], field: Option<&str>, fields: &[&String]) -> Vec<(Size, Lay)> {
    let Some(shape) = commonest(samples.iter().map(|it| items(it).0)) else { return Vec::new() };
    let count: usize = shape.iter().product();
    let tables = samples.iter().map(|it| items(it).1).filter(|it| it.len() == count);
    let tables: Vec<Vec<&Value>> = tables.collect();
    let varies = |&at: &usize| !tables.iter().map(|it| within(it[at], field)).all_equal();
    let planes =
        |size, count, are_first, is_flat| (size, Lay::Planes { count, are_first, is_flat });
    let mut lays = Vec::new();
    match shape[..] {
        [] if samples.iter().any(|it| it.as_f64().is_some_and(|it| it.abs() > 1e9)) => {
            lays.push(((4, 4), Lay::Nibbles));
        }
        [a, b, c] => lays.extend([planes((a, b), c, false, false), planes((b, c), a, true, false)]),
        [rows, cols] => {
            lays.push(((rows, cols), Lay::window((rows, cols), (rows, cols), (0, 0))));
            // A border, or room for a larger board, never changes.
            let used: Vec<usize> = (0..count).filter(varies).collect();
            let down = used.iter().map(|at| at / cols).minmax().into_option();
            let across = used.iter().map(|at| at % cols).minmax().into_option();
            if let Some(((top, bottom), (left, right))) = down.zip(across) {
                let size = (bottom + 1 - top, right + 1 - left);
                lays.push((size, Lay::window(size, (rows, cols), (top, left))));
            }
        }
        _ => (),
    }
    if shape.len() != 3 && !shape.is_empty() {
        let used = (0..count).filter(varies).minmax().into_option().map(|(from, to)| from..to + 1);
        for range in std::iter::once(0..count).chain(used).filter(|_| shape.len() == 1) {
            let lay = Lay::Cells { at: range.clone().collect(), items: count, is_flat: true };
            lays.extend(sizes(range.len()).into_iter().map(|size| (size, lay.clone())));
        }
        for each in (5..count).filter(|&it| count.is_multiple_of(it) && field.is_none()) {
            let both = |size| [false, true].map(|are_first| planes(size, each, are_first, true));
            lays.extend(sizes(count / each).into_iter().flat_map(both));
        }
    }
    lays.extend(scattered(samples, field, fields));
    lays.retain(|&((rows, cols), _)| rows.min(cols) >= 2 && rows.max(cols) <= MAX_SIDE);
    lays.dedup();
    lays
}

/// A row or a column is a field that takes a few values, evenly spaced.
fn scattered(samples: &[&Value], field: Option<&str>, fields: &[&String]) -> Vec<(Size, Lay)> {
    let lists = || samples.iter().filter_map(|it| it.as_array());
    let axis = |&name: &&String| {
        let values = lists().flatten().map(|it| it[name].as_f64().map(|it| it as i64));
        let steps: Vec<i64> = values.flatten().unique().sorted().collect();
        let is_even = steps.windows(2).map(|pair| pair[1] - pair[0]).all_equal();
        (is_even && (3..=8).contains(&steps.len()) && Some(&**name) != field)
            .then(|| (name.clone(), steps))
    };
    let axes: Vec<_> = fields.iter().filter_map(axis).take(6).collect();
    let pairs = axes.into_iter().tuple_combinations();
    pairs.map(|(row, col)| ((row.1.len(), col.1.len()), Lay::Scattered([row, col]))).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    /// Whether exponents are proposed for a game that begins with two 2s, and later has this row.
    fn may_be_exponents(row: [u8; 4]) -> bool {
        let blank = [0; 4];
        let [start, later] = [[2, 2, 0, 0], row].map(|it| json!([it, blank, blank, blank]));
        let proposed = Held::propose("board", &[&start, &later], &[&start]);
        proposed.iter().any(|it| matches!(it.encoding, Encoding::Exponents))
    }

    #[test]
    fn a_stray_one_does_not_make_exponents_of_tiles() {
        assert!(!may_be_exponents([4, 2, 1, 1]));
        assert!(may_be_exponents([4, 3, 1, 0]));
    }
}
