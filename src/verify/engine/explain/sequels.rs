//! Sets aside the wrong replies that merely follow from another failure.

use super::laws::{self, ReplyLaw};
use crate::board::Direction;
use crate::protocol::{ReplyPart, TurnKind};
use crate::verify::engine::Defect;
use crate::verify::engine::ask::Survey;
use crate::verify::engine::sample::Sample;
use crate::verify::{Diagnosis, Observation};

/// The samples that are left to explain, and the defect of a game that stops with a move left.
pub fn set_aside(survey: &Survey) -> (Vec<Sample>, Option<Defect>) {
    let mut samples = survey.samples.clone();
    // A game that says when it is over has stopped for that reason.
    let is_told = survey.stops.iter().all(|it| it.got.over == Some(true))
        && samples.iter().any(|it| it.turn.has_moved() && ends_early(it));
    let stop = stop(survey).filter(|_| !is_told);
    if stop.is_some() {
        // A game may find that it is over only when the next key comes, whichever that is.
        samples.retain(|it| !(it.is_ignored() || it.turn.is_idle() && ends_early(it)));
    } else {
        samples.extend_from_slice(&survey.stops);
    }
    if stop.is_some() || samples.iter().any(ends_early) {
        after_an_early_end(&mut samples);
    }
    after_missed_moves(&mut samples);
    (samples, stop)
}

/// A slide that is seen to go wrong in the same way elsewhere may be all that stops a game.
fn stop(Survey { samples, stops, .. }: &Survey) -> Option<Defect> {
    let laws: Vec<_> = stops.iter().filter_map(ReplyLaw::broken_by).collect();
    let is_alike =
        |sample: &Sample| ReplyLaw::broken_by(sample).is_some_and(|it| laws.contains(&it));
    if stops.is_empty() || samples.iter().any(|it| !it.is_ignored() && is_alike(it)) {
        return None;
    }
    let broken: Vec<_> = stops.iter().map(|stop| (ReplyLaw::StopsTooSoon, stop)).collect();
    Defect::among(stops, Diagnosis::observed([Observation::Breaks(laws::breach(&broken))]))
}

/// Whether the board is right, has a move left, and is said to be the last.
fn ends_early(sample: &Sample) -> bool {
    let Sample { turn, got, .. } = sample;
    got.over == Some(true) && turn.expected.over == Some(false) && got.cells == turn.expected.cells
}

/// A game that is over takes no keys, lists no moves, and is over too when it is loaded.
fn after_an_early_end(samples: &mut Vec<Sample>) {
    samples.retain(|it| !(it.is_ignored() && it.got.over == Some(true)));
    if samples.iter().any(|it| it.turn.kind == TurnKind::Key && ends_early(it)) {
        samples.retain(|it| !(it.turn.kind == TurnKind::Load && ends_early(it)));
    }
    let lists_none = |sample: &Sample| sample.got.get_legal() == Some(&[]);
    if samples.iter().filter(|it| it.wrong_part() == Some(ReplyPart::Legal)).all(lists_none) {
        samples.iter_mut().filter(|it| lists_none(it)).for_each(|it| it.got.legal = None);
    }
}

/// An engine that tries its own slide to find the legal moves misses those that the slide does.
fn after_missed_moves(samples: &mut Vec<Sample>) {
    let is_missed = |way: &Direction| {
        samples.iter().any(|it| it.is_ignored() && it.turn.direction == Some(*way))
    };
    let missed: Vec<_> = Direction::ALL.into_iter().filter(is_missed).collect();
    samples.retain(|sample| {
        let is_short = matches!(
            ReplyLaw::broken_by(sample),
            Some(ReplyLaw::LegalMoveMissing | ReplyLaw::OverTooSoon)
        );
        let listed = sample.got.get_legal().filter(|_| sample.got.over != Some(true));
        let is_excused = |way| missed.contains(way) || listed.is_some_and(|it| it.contains(way));
        !(is_short
            && sample.turn.expected.get_legal().is_some_and(|due| due.iter().all(is_excused)))
    });
}
