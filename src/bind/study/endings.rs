//! Tells from a game's signs whether it is lost or won.
//!
//! Only words that plainly say so can get a game blamed for saying so too soon, and only utter
//! silence for saying nothing.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::tour::TourGame;
use crate::bind::read::{Sign, signs};

#[derive(Default)]
pub struct Signals {
    /// What is seen in the middle of a game, be it once, and has no such words.
    ordinary: BTreeSet<Sign>,
    /// What has such words, and is there all along, as in the rules.
    standing: BTreeSet<Sign>,
    at_losses: BTreeSet<Sign>,
    pub at_wins: BTreeSet<Sign>,
    /// Whether it has been seen to mark a loss in some way, and a win in words.
    pub marks_loss: bool,
    pub marks_win: bool,
    /// Whether it says its win. Its flags are then of no account.
    pub says_win: bool,
    /// Whether it is called as an object, whose flags are all that it has to say.
    speaks_in_flags: bool,
}

impl Signals {
    pub fn learn(games: &[TourGame], speaks_in_flags: bool) -> Self {
        let steps = games.iter().flat_map(|game| &game.steps);
        let roomy = steps.filter(|it| {
            it.after.as_ref().is_some_and(|it| it.tiles().count() + 2 <= it.cells().len())
        });
        let roomy = roomy.filter(|it| !it.view.has_ended).map(|it| signs(&it.view)).collect_vec();
        let counts = roomy.iter().flatten().counts();
        let starts = games.iter().flat_map(|game| signs(&game.start)).collect_vec();
        let is_standing =
            |sign: &Sign| starts.contains(sign) || 2 * counts.get(sign).unwrap_or(&0) > roomy.len();
        let (named, ordinary): (BTreeSet<_>, _) = roomy
            .iter()
            .flatten()
            .chain(&starts)
            .cloned()
            .partition(|it| it.is_plainly_lost() || it.means_won());
        let standing = named.iter().filter(|it| is_standing(it)).collect_vec();
        let standing = named
            .iter()
            .filter(|it| standing.iter().any(|other| it.has_words_of(other)))
            .cloned()
            .collect();

        let mut signals = Self { ordinary, standing, speaks_in_flags, ..Self::default() };
        for (signs, has_ended) in games.iter().filter_map(|game| game.ending.as_ref()) {
            let news = signals
                .news(signs)
                .filter(|it| it.is_said() || it.is_named())
                // A game that has been won may go on saying so to its end.
                .filter(|it| !(it.means_won() && counts.contains_key(it)))
                .cloned()
                .collect_vec();
            signals.marks_loss |= *has_ended || !news.is_empty();
            signals.at_losses.extend(news);
        }
        signals
    }

    pub fn news<'a>(&'a self, signs: &'a BTreeSet<Sign>) -> impl Iterator<Item = &'a Sign> {
        signs.iter().filter(|it| !self.ordinary.contains(it) && !self.standing.contains(it))
    }

    /// Words that are on a page all along may change their style for any reason.
    fn is_plain(&self, sign: &Sign) -> bool {
        let is_known = self.at_losses.contains(sign) || self.at_wins.contains(sign);
        is_known || !self.standing.iter().any(|it| it.has_words_of(sign))
    }

    pub fn is_silent(&self, signs: &BTreeSet<Sign>) -> bool {
        self.news(signs).next().is_none()
    }

    /// A function may take for granted that it is asked only of a full board. Words that could be
    /// meant of an idle key count only after another, and if they are those of its losses.
    pub fn say_lost(&self, signs: &BTreeSet<Sign>, is_full: bool, is_idle: bool) -> bool {
        self.news(signs).any(|it| {
            (it.is_plainly_lost() || it.means_lost() && !is_idle && self.at_losses.contains(it))
                && self.is_plain(it)
                && (it.is_said() || self.speaks_in_flags && is_full)
        })
    }

    pub fn of_a_win<'a>(&'a self, signs: &'a BTreeSet<Sign>) -> impl Iterator<Item = &'a Sign> {
        let counts = |it: &&Sign| {
            it.means_won() && !self.at_losses.contains(it) && (it.is_said() || !self.says_win)
        };
        self.news(signs).filter(counts)
    }

    /// For a board on which no win is due. Once the words of its win are known, no others count.
    pub fn say_won(&self, signs: &BTreeSet<Sign>) -> bool {
        let is_its_own =
            |it: &Sign| !self.says_win || self.at_wins.iter().any(|own| own.has_words_of(it));
        self.of_a_win(signs).any(|it| self.is_plain(it) && is_its_own(it))
    }

    /// Whether it shows such words all along, and so may reveal them in a way that is not seen.
    pub fn always_shows(&self, means: fn(&Sign) -> bool) -> bool {
        self.standing.iter().any(|it| it.is_said() && means(it))
    }

    /// These have turned out to be said on the way to its win.
    pub fn take_as_ordinary(&mut self, signs: Vec<Sign>) {
        self.ordinary.extend(signs);
    }

    /// The places whose flags may matter.
    pub fn places(&self) -> impl Iterator<Item = &str> {
        self.at_losses.iter().chain(&self.at_wins).filter_map(Sign::place)
    }
}
