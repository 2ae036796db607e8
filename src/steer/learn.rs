//! Finds what skipped moves have in common that no tried one has. It adds one bound at a time, each the one
//! that tells most, as the rule learner FOIL does.

use itertools::Itertools;
use strum::VariantArray;

use crate::faults::cut::Cut;
use crate::faults::look::{Feature, Look};

/// These also tell one input from another, and so often fit by chance.
const OF_THE_INPUT: [Feature; 4] = [Feature::Tiles, Feature::Fill, Feature::Top, Feature::Side];

#[derive(Clone, Copy)]
enum Threshold {
    AtLeast(Feature, i16),
    AtMost(Feature, i16),
}

/// A search skips what looks poor, so these have a least value, or a most. The others may have both.
const POOR_IF_LARGE: [Feature; 10] = {
    use Feature::*;
    [MostMerges, Behind, Outdone, Outscored, Outgrown, Quiet, Stale, Lag, Tiles, Fill]
};
const POOR_IF_SMALL: [Feature; 2] = [Feature::Merges, Feature::Slack];

/// A cut that skips many of the `skipped`, and none of the `tried`.
pub fn cut(skipped: &[Look], tried: &[Look]) -> Option<Cut> {
    let (mut inside, mut wrongly, mut bounds) = (skipped.to_vec(), tried.to_vec(), Vec::new());
    while !wrongly.is_empty() {
        bounds.push(most_telling(&inside, &wrongly)?);
        for looks in [&mut inside, &mut wrongly] {
            looks.retain(|it| within(&bounds).skips(it));
        }
    }
    // Nothing is known of the depths and directions at which it was not seen.
    let mut seen = Cut::EVERY_MOVE;
    for feature in [Feature::Depth, Feature::Direction] {
        let (least, most) = inside.iter().map(|it| it[feature]).minmax().into_option()?;
        seen = seen.at_least(feature, least).at_most(feature, most);
    }
    // That, or another bound, may do the work of one. Those of the input are the first to go.
    let tried = &tried.iter().copied().filter(|it| seen.skips(it)).collect_vec();
    bounds.sort_by_key(|(Threshold::AtLeast(it, _) | Threshold::AtMost(it, _))| {
        OF_THE_INPUT.contains(it)
    });
    for nth in (0..bounds.len()).rev() {
        let others = [&bounds[..nth], &bounds[nth + 1..]].concat();
        if !tried.iter().any(|it| within(&others).skips(it)) {
            bounds = others;
        }
    }
    Some((0..bounds.len()).map(|nth| halfway(&bounds, nth, tried)).fold(seen, narrowed))
}

/// The true bound lies between the `nth` and the nearest tried move that only it keeps out.
fn halfway(bounds: &[Threshold], nth: usize, tried: &[Look]) -> Threshold {
    let others = within(&[&bounds[..nth], &bounds[nth + 1..]].concat());
    let kept_out = |feature| tried.iter().filter(|it| others.skips(it)).map(move |it| it[feature]);
    match bounds[nth] {
        Threshold::AtLeast(feature, least) => Threshold::AtLeast(
            feature,
            kept_out(feature).max().map_or(least, |it| least - (least - it - 1) / 2),
        ),
        Threshold::AtMost(feature, most) => Threshold::AtMost(
            feature,
            kept_out(feature).min().map_or(most, |it| most + (it - most - 1) / 2),
        ),
    }
}

fn within(bounds: &[Threshold]) -> Cut {
    bounds.iter().copied().fold(Cut::EVERY_MOVE, narrowed)
}

fn narrowed(cut: Cut, bound: Threshold) -> Cut {
    match bound {
        Threshold::AtLeast(feature, least) => cut.at_least(feature, least),
        Threshold::AtMost(feature, most) => cut.at_most(feature, most),
    }
}

/// There is none where tried moves look just as the skipped ones do.
fn most_telling(skipped: &[Look], tried: &[Look]) -> Option<Threshold> {
    let share = |skipped: usize, tried: usize| (skipped as f64 / (skipped + tried) as f64).ln();
    let before = share(skipped.len(), tried.len());
    let mut best = (0.0, None);
    for &feature in Feature::VARIANTS {
        let [skipped, tried] =
            [skipped, tried].map(|it| it.iter().map(|it| it[feature]).sorted().collect_vec());
        let trust = if OF_THE_INPUT.contains(&feature) { 0.8 } else { 1.0 };
        for &value in skipped.iter().dedup() {
            let from = |values: &Vec<i16>| values.len() - values.partition_point(|&it| it < value);
            let up_to = |values: &Vec<i16>| values.partition_point(|&it| it <= value);
            let at_least = (Threshold::AtLeast(feature, value), [&skipped, &tried].map(from));
            let at_most = (Threshold::AtMost(feature, value), [&skipped, &tried].map(up_to));
            let at_least = Some(at_least).filter(|_| !POOR_IF_SMALL.contains(&feature));
            let at_most = Some(at_most).filter(|_| !POOR_IF_LARGE.contains(&feature));
            for (bound, [kept, wrongly]) in at_least.into_iter().chain(at_most) {
                let gain = trust * kept as f64 * (share(kept, wrongly) - before);
                if gain > best.0 {
                    best = (gain, Some(bound));
                }
            }
        }
    }
    best.1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::random;
    use crate::faults::look::{Fork, Pace};

    fn looks() -> Vec<Look> {
        let of_board = |nth: usize| {
            let rng = &mut random::stream(0, nth);
            let mut fork =
                Fork::first(random::scatter(rng, (4 + nth % 4, 4 + nth % 4), 0.9, 1..=4));
            (0..nth % 5).for_each(|_| fork = fork.after(random::direction(rng)));
            fork.branches(&Pace::none(5)).map(|it| it.0)
        };
        (0..2000).flat_map(of_board).collect()
    }

    #[test]
    fn a_planted_cut_is_learned_as_it_was_written() {
        let all = Cut::EVERY_MOVE;
        for planted in [
            all.exactly(Feature::Depth, 2).at_least(Feature::Behind, 3),
            all.at_most(Feature::Merges, 1)
                .at_least(Feature::Tiles, 20)
                .exactly(Feature::Direction, 1),
            all.at_most(Feature::Turn, 0).at_least(Feature::Stale, 2),
        ] {
            let (skipped, tried): (Vec<_>, Vec<_>) =
                looks().into_iter().partition(|it| planted.skips(it));
            let learned = cut(&skipped, &tried).unwrap();
            assert!(looks().iter().all(|it| learned.skips(it) == planted.skips(it)), "{learned:?}");
            let is_alike = |&it: &Feature| learned.goes_by(it) == planted.goes_by(it);
            assert!(Feature::VARIANTS[2..].iter().all(is_alike), "{learned:?}");
        }
    }

    #[test]
    fn nothing_is_learned_where_the_same_moves_are_tried_too() {
        assert_eq!(cut(&looks()[..50], &looks()), None);
    }
}
