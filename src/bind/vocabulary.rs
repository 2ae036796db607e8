//! What words mean. They order a search and name what behaviour has found, and decide nothing alone.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::board::Direction;

/// Each has a line in `vocabulary.txt`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Meaning {
    Left,
    Right,
    Up,
    Down,
    Lost,
    Won,
    /// It cannot be meant of one key alone, as "no moves" can.
    PlainlyLost,
    /// All of it is a message that a game shows at that end, and at no other time.
    TellsOfLoss,
    TellsOfWin,
    /// It takes back what other words say.
    Denied,
    Start,
    Restart,
    /// It leads away from a plain game.
    Leave,
    Size,
    Goal,
    Score,
    Best,
    /// What one move has added to the score.
    Gain,
    Ended,
    Going,
    State,
    Board,
    Setup,
    /// Whether a move may be made.
    Allowed,
    /// It looks at only a part of what ends a game.
    Part,
}

impl Meaning {
    /// `phrase` is as [`phrase`] gives it.
    pub fn is_in(self, phrase: &str) -> bool {
        // A game says the same few things at every step.
        thread_local!(static KNOWN: RefCell<HashMap<(Meaning, String), bool>> = RefCell::default());
        KNOWN.with_borrow_mut(|known| {
            *known
                .entry((self, phrase.to_owned()))
                .or_insert_with(|| self.pattern().is_match(phrase))
        })
    }

    pub fn is_named_by(self, name: &str) -> bool {
        self.is_in(&phrase(name))
    }

    fn pattern(self) -> &'static Regex {
        static PATTERNS: LazyLock<HashMap<Meaning, Regex>> = LazyLock::new(|| {
            let lines = include_str!("vocabulary.txt").lines().filter_map(|it| it.split_once('\t'));
            let entry =
                |(name, pattern): (&str, _)| Some((name.parse().ok()?, Regex::new(pattern).ok()?));
            lines.map(|line| entry(line).expect("the vocabulary is sound")).collect()
        });
        &PATTERNS[&self]
    }
}

/// The words of a text or a name, in lower case.
pub fn phrase(text: &str) -> String {
    let (mut words, mut last) = (String::new(), ' ');
    for c in text.chars() {
        let is_break = !last.is_alphabetic() || last.is_lowercase() && c.is_uppercase();
        if c.is_alphabetic() {
            words.extend((is_break && !words.is_empty()).then_some(' '));
            words.extend(c.to_lowercase());
        }
        last = c;
    }
    words
}

/// The one direction that a name speaks of, and the rest of its words.
pub fn direction_in(name: &str) -> Option<(Direction, String)> {
    // `moveleft` is two words too.
    let joined =
        crate::text::regex!(r"^(move|go|slide|shift|key|push)?(left|right|up|down)(move)?$");
    let words = phrase(name);
    let words = joined.replace(&words, "$1 $2 $3");
    let meanings = [Meaning::Left, Meaning::Right, Meaning::Up, Meaning::Down];
    let mut named = Direction::ALL.into_iter().zip(meanings).filter(|(_, it)| it.is_in(&words));
    let (direction, meaning) = named.next().filter(|_| named.next().is_none())?;
    Some((direction, meaning.pattern().replace(&words, "").into_owned()))
}

/// The last part of a place or of a qualified name.
pub fn last_name(place: &str) -> &str {
    let name = place.rsplit(['.', ':']).next().unwrap_or(place);
    // Functions of one name are told apart by their numbers.
    name.rsplit_once('#').filter(|(name, _)| !name.is_empty()).map_or(name, |(name, _)| name)
}
