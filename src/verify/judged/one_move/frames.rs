//! Recognises right slides that go to another wall, or that are printed turned or mirrored.
//!
//! Both are judged on boards where nothing can merge, so that a wrong merge does not hide them.

use crate::board::{Board, Direction, Symmetry};
use crate::faults::{Detail, FaultKind};
use crate::implementations::board_after;
use crate::problem::Format;
use crate::verify::Diagnosis;
use crate::verify::diagnosis::FEWEST_WRONG;
use crate::verify::engine::{Defect, Sample};

/// What a solution does when it is asked for one direction.
#[derive(Clone, Copy)]
struct Frame {
    asked: Direction,
    made: Direction,
    printed_as: Symmetry,
}

impl Frame {
    fn predicts(self, Sample { turn, got, .. }: &Sample) -> bool {
        let moved = || self.printed_as.board(&board_after(&turn.before, self.made));
        turn.direction == Some(self.asked) && moved().signed_cells() == got.cells
    }
}

/// Names those faults, and takes out the samples of the directions that they spoil.
pub fn take(format: &Format, samples: &mut Vec<&Sample>) -> Vec<Defect> {
    let frames: Vec<_> =
        Direction::ALL.into_iter().filter_map(|it| wrong_frame(it, samples)).collect();
    let (misread, turned): (Vec<Frame>, Vec<_>) =
        frames.iter().partition(|frame| frame.printed_as == Symmetry::default());

    let mut made = Direction::ALL;
    misread.iter().for_each(|frame| made[frame.asked as usize] = frame.made);
    let words = Detail::Misread { words: format.directions, made };
    let moving = Detail::Moving(turned.iter().map(|frame| frame.asked).collect());
    let moving = (turned.len() < 4).then_some(moving);

    let faults = [
        (misread, FaultKind::WrongDirections, Some(words)),
        (turned, FaultKind::WrongOrientation, moving),
    ];
    let defects = faults.into_iter().filter_map(|(frames, kind, detail)| {
        let shows_it =
            |sample: &&Sample| sample.is_wrong() && frames.iter().any(|it| it.predicts(sample));
        // A tile that stays where it is does not show which way it was sent.
        let shown = samples.iter().copied().filter(shows_it).filter(|it| has_moved_both_ways(it));
        Defect::among(shown, Diagnosis::naming(kind, detail))
    });
    let defects = defects.collect();
    samples.retain(|sample| frames.iter().all(|frame| sample.turn.direction != Some(frame.asked)));
    defects
}

/// The plainest frame that predicts every board without a merge, if enough of those are wrong.
fn wrong_frame(asked: Direction, samples: &[&Sample]) -> Option<Frame> {
    let is_test = |it: &&Sample| it.turn.direction == Some(asked) && has_no_equals(&it.turn.before);
    let tests: Vec<&Sample> = samples.iter().copied().filter(is_test).collect();
    // A few tiles on a small board fit many frames.
    let telling = tests.iter().filter(|it| it.is_wrong() && it.turn.before.tiles().count() > 4);
    let frames = Symmetry::all()
        .flat_map(|printed_as| Direction::ALL.map(|made| Frame { asked, made, printed_as }));
    let is_proven = telling.count() >= FEWEST_WRONG;
    frames.filter(|_| is_proven).find(|frame| tests.iter().all(|sample| frame.predicts(sample)))
}

fn has_moved_both_ways(Sample { turn, got, .. }: &Sample) -> bool {
    turn.has_moved() && turn.before.signed_cells() != got.cells
}

fn has_no_equals(board: &Board) -> bool {
    // Each tile is one bit, so equal ones carry.
    board.total().count_ones() as usize == board.tiles().count()
}
