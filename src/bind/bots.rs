//! Tells a bot from a game. Its own moves would seem to be wrong answers to keys.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::host::Act;
use super::read::held;
use super::seat::Seat;
use crate::board::Board;
use crate::run::LaunchResult;

/// By then a bot has made a move, or has thought of more boards than any game holds.
const MOST_WAITS: usize = 50;
const LONGEST_WAIT: Duration = Duration::from_secs(4);
const MOST_BOARDS: usize = 20;

/// Leaves a new game alone, and watches it.
pub fn is_a_bot(seat: &mut Seat) -> LaunchResult<bool> {
    let (start, began) = (seat.launch()?, Instant::now());
    let Some(before) = seat.board(&start) else { return Ok(false) };
    let mut thought_of = HashSet::new();
    for _ in (0..MOST_WAITS).take_while(|_| began.elapsed() < LONGEST_WAIT) {
        let view = seat.act(&[Act::wait(), Act::look()])?;
        let Some(after) = seat.board(&view) else { break };
        let tables = view.values.values().filter_map(tiles_in);
        thought_of.extend(tables.filter(|it| it.len() == before.cells().len()));
        if has_moved(&before, &after) || thought_of.len() > MOST_BOARDS {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Tiles that only appear may be the first ones, and tiles that only shift may be gliding in.
fn has_moved(before: &Board, after: &Board) -> bool {
    let has_left = before.cells().iter().zip(after.cells()).any(|(&was, &is)| was > 0 && is == 0);
    has_left && after.total() > before.total()
}

fn tiles_in(table: &Value) -> Option<Vec<u64>> {
    let is_tile = |it: &u64| *it == 0 || *it > 1 && it.is_power_of_two();
    held::items(table).1.iter().map(|it| it.as_u64().filter(is_tile)).collect()
}
