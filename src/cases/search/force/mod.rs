//! Builds a board on which a cut costs the answer: each line of play that wins has a move that it skips.
//!
//! Two climbs change a [`Sketch`] at random, and keep what is no worse. The first only plays the line, which
//! is quick, until the cut skips a move of it and no move can be left out. The second does away with its rivals.

mod rivals;
mod sketch;

pub use sketch::Sketch;

use fastrand::Rng;

use super::plant;
use crate::board::Board;
use crate::faults::cut::Cut;
use crate::faults::look::{Fork, Look};
use rivals::{CutSearch, Rivalry};

/// A climb is given up after so many changes that gain nothing.
const PATIENCE: usize = 4000;

pub struct Forced {
    pub board: Board,
    /// That of the move which is skipped, in one of the lines that win.
    pub look: Look,
}

/// There is none where this sketch leads to none.
pub fn force(rng: &mut Rng, cut: &Cut, sketch: Sketch) -> Option<Forced> {
    let sketch = shape_the_line(rng, cut, sketch)?;
    let sketch = outplay_the_rivals(rng, cut, sketch)?;
    let look = CutSearch::new(cut, sketch.board(), &sketch.line).skipped(&sketch.line)?;
    Some(Forced { board: sketch.board(), look })
}

fn shape_the_line(rng: &mut Rng, cut: &Cut, mut sketch: Sketch) -> Option<Sketch> {
    let (mut least, mut patience) = (flaws(cut, &sketch, u32::MAX)?, PATIENCE);
    while least > 0 {
        patience = patience.checked_sub(1)?;
        let next = sketch.changed(rng);
        if let Some(flaws) = flaws(cut, &next, least) {
            patience = if flaws < least { PATIENCE } else { patience };
            (sketch, least) = (next, flaws);
        }
    }
    Some(sketch)
}

/// How far its line is from being skipped, and one for each needless move, unless that is over `limit`.
fn flaws(cut: &Cut, sketch: &Sketch, limit: u32) -> Option<u32> {
    let line = &sketch.line;
    let (mut flaws, forks) = CutSearch::new(cut, sketch.board(), line).play(line);
    for nth in (0..line.len()).rev() {
        if flaws > limit {
            break;
        }
        let without = plant::play(&forks[nth].board, &line[nth + 1..]);
        flaws += u32::from(without.largest() >= last_tile(&forks));
    }
    (flaws <= limit).then_some(flaws)
}

fn outplay_the_rivals(rng: &mut Rng, cut: &Cut, mut sketch: Sketch) -> Option<Sketch> {
    let (mut now, mut rival) = (Rivalry::worst(sketch.line.len()), Vec::new());
    let (mut least, mut patience, mut next) = (now, 2 * PATIENCE, sketch.clone());
    loop {
        let search = CutSearch::new(cut, next.board(), &next.line);
        let (distance, forks) = search.play(&next.line);
        let tile = last_tile(&forks);
        // Counting is dear, and of most use after a change that stops the one rival that is known.
        let is_stopped = || {
            let (distance, forks) = search.play(&rival);
            distance == 0 || last_tile(&forks) < tile
        };
        // Now and then a step back leads out of a dead end.
        let limit = Rivalry { count: now.count + 2 * u32::from(rng.u8(..10) == 0), ..now };
        if distance == 0
            && (is_stopped() || rng.u8(..6) == 0)
            && let Some(counted) = search.rivalry(tile, limit)
        {
            (sketch, (now, rival)) = (next, counted);
        }
        if now == Rivalry::NONE {
            return Some(sketch);
        }
        patience = if now < least { 2 * PATIENCE } else { patience.checked_sub(1)? };
        (least, next) = (least.min(now), sketch.changed(rng));
    }
}

fn last_tile(forks: &[Fork]) -> u64 {
    forks[forks.len() - 1].board.largest()
}
