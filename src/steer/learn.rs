//! Finds what skipped moves have in common that no tried one has. It adds one bound at a time, each the one
//! that tells most, as the rule learner FOIL does.

use itertools::Itertools;
use strum::VariantArray;

use crate::faults::cut::Cut;
use crate::faults::look::{Feature, Look};

/// These also tell one input from another, and so often fit by chance.
const OF_THE_INPUT: [Feature; 4] = [Feature::Tiles, Feature::Fill, Feature::Top, Feature::Side];

#[derive(Clone, Copy)]
enum Bound {
    AtLeast(Feature, i16),
    AtMost(Feature, i16),
}

/// A cut that skips many of the `skipped`, and none of the `tried`. Each of its bounds is as tight as
/// those allow, since a move beyond them has not been seen.
pub fn cut(skipped: &[Look], tried: &[Look]) -> Option<Cut> {
    let (mut inside, mut wrongly, mut bounds) = (skipped.to_vec(), tried.to_vec(), Vec::new());
    while !wrongly.is_empty() {
        bounds.push(most_telling(&inside, &wrongly)?);
        for looks in [&mut inside, &mut wrongly] {
            looks.retain(|it| within(&bounds).skips(it));
        }
    }
    // A later bound may do the work of an earlier one.
    for nth in (0..bounds.len()).rev() {
        let others = [&bounds[..nth], &bounds[nth + 1..]].concat();
        if !tried.iter().any(|it| within(&others).skips(it)) {
            bounds = others;
        }
    }
    let inside = skipped.iter().filter(|it| within(&bounds).skips(it)).collect_vec();
    let values = |feature| inside.iter().map(move |it| it[feature]);
    let tightened = bounds.iter().map(|&bound| match bound {
        Bound::AtLeast(feature, _) => Some(Bound::AtLeast(feature, values(feature).min()?)),
        Bound::AtMost(feature, _) => Some(Bound::AtMost(feature, values(feature).max()?)),
    });
    Some(within(&tightened.collect::<Option<Vec<_>>>()?)).filter(|_| !inside.is_empty())
}

fn within(bounds: &[Bound]) -> Cut {
    bounds.iter().fold(Cut::EVERY_MOVE, |cut, &bound| match bound {
        Bound::AtLeast(feature, least) => cut.at_least(feature, least),
        Bound::AtMost(feature, most) => cut.at_most(feature, most),
    })
}

/// There is none where tried moves look just as the skipped ones do.
fn most_telling(skipped: &[Look], tried: &[Look]) -> Option<Bound> {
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
            for (bound, [kept, wrongly]) in [
                (Bound::AtLeast(feature, value), [&skipped, &tried].map(from)),
                (Bound::AtMost(feature, value), [&skipped, &tried].map(up_to)),
            ] {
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
            assert_eq!(cut(&skipped, &tried), Some(planted));
        }
    }

    #[test]
    fn nothing_is_learned_where_the_same_moves_are_tried_too() {
        assert_eq!(cut(&looks()[..50], &looks()), None);
    }
}
