//! A *cut* is the moves that a search skips, told by how they look.

use strum::{EnumCount, VariantArray};

use super::look::{Feature, Look};

/// The least and the most of each feature in a move that is skipped.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cut([(i16, i16); Feature::COUNT]);

const ANY: (i16, i16) = (i16::MIN, i16::MAX);

impl Cut {
    pub const EVERY_MOVE: Self = Self([ANY; Feature::COUNT]);

    pub fn at_least(mut self, feature: Feature, least: i16) -> Self {
        self.0[feature as usize].0 = least;
        self
    }

    pub fn at_most(mut self, feature: Feature, most: i16) -> Self {
        self.0[feature as usize].1 = most;
        self
    }

    pub fn exactly(self, feature: Feature, value: i16) -> Self {
        self.at_least(feature, value).at_most(feature, value)
    }

    pub fn skips(&self, look: &Look) -> bool {
        Feature::VARIANTS.iter().all(|&feature| self.allows(feature, look[feature]))
    }

    pub fn allows(&self, feature: Feature, value: i16) -> bool {
        self.miss(feature, value) == 0
    }

    pub fn goes_by(&self, feature: Feature) -> bool {
        self.0[feature as usize] != ANY
    }

    /// How far a move is from being skipped.
    pub fn distance(&self, look: &Look) -> u32 {
        Feature::VARIANTS.iter().map(|&feature| self.miss(feature, look[feature])).sum()
    }

    fn miss(&self, feature: Feature, value: i16) -> u32 {
        let (least, most) = self.0[feature as usize];
        value.abs_diff(value.max(least).min(most)).into()
    }
}

impl std::fmt::Debug for Cut {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let bounds = Feature::VARIANTS.iter().zip(self.0).filter(|it| it.1 != ANY);
        let words = bounds.map(|(feature, bounds)| match bounds {
            (least, most) if least == most => format!("{feature:?} = {least}"),
            (least, i16::MAX) => format!("{feature:?} >= {least}"),
            (i16::MIN, most) => format!("{feature:?} <= {most}"),
            (least, most) => format!("{least} <= {feature:?} <= {most}"),
        });
        f.write_str(&crate::text::list(words, ", "))
    }
}
