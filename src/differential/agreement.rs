//! The checks of one input. The oracle, the fuzz targets, the properties and `cross-check` all
//! call these.

use std::sync::{Arc, LazyLock};

use super::discrepancy::Discrepancy;
use super::implementation::Implementation;
use super::laws::Law;
use crate::board::{Board, Direction, Outcome};
use crate::implementations;
use crate::search::fast::{MAX_MOVES, Solver};
use crate::search::{Best, levels};

/// One or more implementations that must all agree. There is no vote: a single one that differs
/// makes a [`Discrepancy`].
///
/// Each must take any [`Board`], and a panic in one is not caught. For an engine that holds only
/// some sizes or tiles, use [`EngineCheck`](crate::EngineCheck).
#[derive(Clone, Debug)]
pub struct Differential {
    implementations: Vec<Implementation>,
}

impl Differential {
    /// This crate's own implementations, whose unanimous answer is the oracle.
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Differential> = LazyLock::new(|| {
            let named = |&(name, slide)| Implementation::new(name, Arc::new(slide));
            Differential { implementations: implementations::ALL.iter().map(named).collect() }
        });
        &BUILT_IN
    }

    /// One implementation alone, which the laws and the solver can still prove wrong.
    pub fn new(
        name: &str,
        slide: impl Fn(&Board, Direction) -> Outcome + Send + Sync + 'static,
    ) -> Self {
        Self { implementations: vec![Implementation::new(name, Arc::new(slide))] }
    }

    /// These implementations, and one more.
    #[must_use]
    pub fn with(
        &self,
        name: &str,
        slide: impl Fn(&Board, Direction) -> Outcome + Send + Sync + 'static,
    ) -> Self {
        let mut more = self.clone();
        more.implementations.push(Implementation::new(name, Arc::new(slide)));
        more
    }

    /// The implementations, in the order in which they were added.
    pub fn implementations(&self) -> &[Implementation] {
        &self.implementations
    }

    /// The outcome of a move, if every implementation gives the same.
    ///
    /// # Errors
    /// With every outcome.
    pub fn slide(&self, board: &Board, direction: Direction) -> Result<Outcome, Discrepancy> {
        let all = || self.implementations.iter();
        let mut outcomes: Vec<Outcome> = all().map(|each| each.slide(board, direction)).collect();
        if outcomes[1..].iter().all(|other| *other == outcomes[0]) {
            return Ok(outcomes.swap_remove(0));
        }
        let named = all().map(|each| each.name().to_owned()).zip(outcomes).collect();
        Err(Discrepancy::in_move(board, direction, named, Vec::new()))
    }

    /// The board after a sequence of moves, if they agree on each.
    ///
    /// # Errors
    /// With the first move on which they differ.
    pub fn sequence(&self, board: &Board, directions: &[Direction]) -> Result<Board, Discrepancy> {
        let slide = |board: Board, &direction| Ok(self.slide(&board, direction)?.board);
        directions.iter().try_fold(board.clone(), slide)
    }

    /// Checks that each implementation obeys every [`Law`] on this move. They are not compared,
    /// so this also catches a mistake that all of them make.
    ///
    /// # Errors
    /// With the first implementation that breaks one.
    pub fn laws(&self, board: &Board, direction: Direction) -> Result<(), Discrepancy> {
        for implementation in &self.implementations {
            let outcome = implementation.slide(board, direction);
            let is_broken = |law: &Law| !law.holds(implementation, board, direction, &outcome);
            let broken: Vec<Law> = Law::ALL.into_iter().filter(is_broken).collect();
            if !broken.is_empty() {
                let outcomes = vec![(implementation.name().to_owned(), outcome)];
                return Err(Discrepancy::in_move(board, direction, outcomes, broken));
            }
        }
        Ok(())
    }

    /// The largest tile within `moves` moves, found twice. The implementations make every move
    /// from every board that can be reached. The fast solver, which shares nothing with them, must
    /// find the same tile in as few moves, both on this processor's best instructions and on
    /// portable ones. From 11 moves on, the second of those runs on several threads.
    ///
    /// Gives `None` where that cannot be afforded: past 20 moves, or when the boards that are
    /// reached hold over a million cells in all.
    ///
    /// # Errors
    /// If they differ on a move, or from the solver.
    pub fn search(&self, board: &Board, moves: usize) -> Result<Option<Best>, Discrepancy> {
        if moves > MAX_MOVES {
            return Ok(None);
        }
        let slide = |board: &Board, direction| Ok(self.slide(board, direction)?.board);
        let Some(by_levels) = levels::best(board, moves, slide)? else { return Ok(None) };

        let [portable, fast] =
            [Solver::portable(), Solver::default()].map(|solver| solver.shortest(board, moves));
        if (fast.tile, fast.moves.len()) != (by_levels.tile, by_levels.moves.len())
            || portable != fast
        {
            let answers = [("by levels", by_levels), ("solver", fast), ("portable", portable)];
            return Err(Discrepancy::in_search(board, moves, answers.into()));
        }
        self.replay(board, &fast)?;
        Ok(Some(fast))
    }

    /// The board before the first of the solver's moves and after each, if they make its tile.
    pub(crate) fn replay(&self, board: &Board, best: &Best) -> Result<Vec<Board>, Discrepancy> {
        let mut boards = vec![board.clone()];
        for (nth, &direction) in best.moves.iter().enumerate() {
            boards.push(self.slide(&boards[nth], direction)?.board);
        }
        let tile = boards[best.moves.len()].largest();
        if tile != best.tile {
            let answers = [("replay", Best { tile, ..best.clone() }), ("solver", best.clone())];
            return Err(Discrepancy::in_search(board, best.moves.len(), answers.into()));
        }
        Ok(boards)
    }
}
