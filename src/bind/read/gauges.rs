//! The numbers that a game holds or shows, of which one may be its score.

use indexmap::IndexMap;
use serde_json::Value;

use crate::bind::host::View;
use crate::bind::vocabulary::{Meaning, last_name, phrase};
use crate::text::regex;

/// After some words, only so many numbers can be what they speak of.
const AFTER_WORDS: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Gauge {
    Held(String),
    /// The `nth` number after these words.
    Shown {
        words: String,
        nth: usize,
    },
}

impl Gauge {
    pub fn all(view: &View) -> IndexMap<Self, i64> {
        let held = view.values.iter();
        let held = held.filter_map(|(place, it)| Some((Self::Held(place.clone()), whole(it)?)));
        shown(view).into_iter().chain(held).collect()
    }

    pub fn read(&self, view: &View) -> Option<i64> {
        match self {
            Self::Held(place) => whole(view.values.get(place)?),
            Self::Shown { .. } => shown(view).swap_remove(self),
        }
    }

    pub fn place(&self) -> Option<&str> {
        if let Self::Held(place) = self { Some(place) } else { None }
    }

    pub fn is_called(&self, meaning: Meaning) -> bool {
        match self {
            Self::Held(place) => meaning.is_named_by(last_name(place)),
            // A later number may be a tile.
            Self::Shown { words, nth } => {
                meaning.is_in(words) && (*nth == 0 || meaning != Meaning::Score)
            }
        }
    }
}

fn whole(value: &Value) -> Option<i64> {
    value.as_f64().filter(|it| it.fract() == 0.0).map(|it| it as i64)
}

/// Where one is shown twice, the later counts.
fn shown(view: &View) -> IndexMap<Gauge, i64> {
    let (mut numbers, mut words, mut nth) = (IndexMap::new(), String::new(), 0);
    let lines = view.screen.iter().map(|line| (&**line, ""));
    for (text, style) in
        lines.chain(view.labels.iter().filter(|it| !it.is_gone).map(|it| (&*it.text, &*it.style)))
    {
        // On a page, an element's own name says more than what happens to stand before it.
        let name = phrase(style.split('<').next().unwrap_or_default());
        if Meaning::Score.is_in(&name) || Meaning::Best.is_in(&name) {
            (words, nth) = (name, 0);
        }
        let mut done = 0;
        for number in regex!(r"\+?(\d{1,3}(,\d{3})+\b|\d+)|$").find_iter(text) {
            if let before = phrase(&text[done..number.start()])
                && !before.is_empty()
            {
                (words, nth) = (before, 0);
            }
            done = number.end();
            // What a move has added may be shown beside the total.
            let digits =
                Some(number.as_str()).filter(|it| nth < AFTER_WORDS && !it.starts_with('+'));
            if let Some(value) = digits.and_then(|it| it.replace(',', "").parse().ok()) {
                numbers.insert(Gauge::Shown { words: words.clone(), nth }, value);
                nth += 1;
            }
        }
    }
    numbers
}
