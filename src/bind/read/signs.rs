//! What a game says or flags, of which something may mean that it is lost or won.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::bind::host::View;
use crate::bind::vocabulary::{Meaning, last_name, phrase};
use crate::text::regex;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sign {
    /// Words without their numbers. On a page, the same words in another style are another sign.
    Said {
        words: String,
        style: String,
    },
    Flag {
        place: String,
        is_set: bool,
    },
    /// A place that holds a word, such as the name of a state.
    State {
        place: String,
        words: String,
    },
}

impl Sign {
    pub fn is_said(&self) -> bool {
        matches!(self, Self::Said { .. })
    }

    /// Whether it is the other, be it in another style.
    pub fn has_words_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Said { words, .. }, Self::Said { words: others, .. }) => words == others,
            _ => self == other,
        }
    }

    pub fn place(&self) -> Option<&str> {
        match self {
            Self::Said { .. } => None,
            Self::Flag { place, .. } | Self::State { place, .. } => Some(place),
        }
    }

    pub fn means_lost(&self) -> bool {
        match self {
            Self::Said { words, .. } => Meaning::Lost.is_in(words) && !Meaning::Denied.is_in(words),
            Self::State { words, .. } => {
                Meaning::Ended.is_in(words) && !Meaning::Denied.is_in(words)
            }
            Self::Flag { place, is_set } => {
                let name = phrase(last_name(place));
                let meaning = if *is_set { Meaning::Ended } else { Meaning::Going };
                meaning.is_in(&name) && !Meaning::Part.is_in(&name) && !Meaning::Denied.is_in(&name)
            }
        }
    }

    pub fn is_plainly_lost(&self) -> bool {
        self.means_lost()
            && !matches!(self, Self::Said { words, .. } if !Meaning::PlainlyLost.is_in(words))
    }

    pub fn offers_a_restart(&self) -> bool {
        matches!(self, Self::Said { words, .. } if Meaning::Restart.is_in(words))
    }

    pub fn means_won(&self) -> bool {
        match self {
            Self::Said { words, .. } | Self::State { words, .. } => {
                Meaning::Won.is_in(words) && !Meaning::Denied.is_in(words)
            }
            Self::Flag { place, is_set } => *is_set && Meaning::Won.is_named_by(last_name(place)),
        }
    }

    /// What a place with this value would be a sign of.
    pub fn of(place: &str, value: &Value) -> Option<Self> {
        let flag = |is_set| Self::Flag { place: place.to_owned(), is_set };
        match value {
            Value::Bool(is_set) => Some(flag(*is_set)),
            Value::String(text) => {
                Some(Self::State { place: place.to_owned(), words: phrase(text) })
            }
            // C has no other flags.
            Value::Number(number) if [true, false].map(flag).iter().any(Self::is_named) => {
                number.as_u64().filter(|&it| it <= 1).map(|it| flag(it == 1))
            }
            _ => None,
        }
    }

    pub fn is_named(&self) -> bool {
        self.means_lost() || self.means_won()
    }
}

/// What was printed counts though the screen has been cleared since.
pub fn signs(view: &View) -> BTreeSet<Sign> {
    let printed = regex!(r"\x1b(\[[\d;?]*[^\d;?]|[()].|.)").replace_all(&view.printed, " ");
    let lines = printed.lines().chain(view.screen.iter().map(String::as_str)).map(|it| (it, ""));
    let texts = lines.chain(view.labels.iter().map(|it| (&*it.text, &*it.style)));
    // A number that has gone wrong is no word.
    let texts = texts.map(|(text, style)| (text.replace("NaN", ""), style));
    let texts = texts.filter(|(text, _)| text.contains(char::is_alphabetic));
    let said = texts.map(|(text, style)| Sign::Said { words: phrase(&text), style: style.into() });
    said.chain(view.values.iter().filter_map(|(place, value)| Sign::of(place, value))).collect()
}
