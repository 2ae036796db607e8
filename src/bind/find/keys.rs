//! Guesses the keys with which a game is played.

use itertools::Itertools;

use crate::bind::host::View;
use crate::bind::vocabulary::{direction_in, phrase};
use crate::text::regex;

/// For left, right, up and down. These say by their names which way they go.
/// The last is what DOS gave for the arrows.
const NAMED_KEYS: [&str; 8] = [
    "Left Right Up Down",
    "a d w s",
    "A D W S",
    "left right up down",
    "l r u d",
    "L R U D",
    "LEFT RIGHT UP DOWN",
    "K M H P",
];
const OTHER_KEYS: [&str; 8] =
    ["h l k j", "j l i k", "q d z s", "Q D Z S", "a d w x", "4 6 8 2", "1 2 3 4", "0 1 2 3"];

const ARROWS: [&str; 4] = ["Left", "Right", "Up", "Down"];

/// No more sets are taken from a game's code.
const MOST_OWN: usize = 20;

pub struct KeySet {
    pub keys: [String; 4],
    /// Whether they are meant for left, right, up and down in turn.
    pub are_named: bool,
}

/// The arrows, and the letters that nearly every other game takes.
pub fn usual() -> impl Iterator<Item = KeySet> {
    sets(NAMED_KEYS.into_iter().take(2).map(String::from), true)
}

/// For a window, the likeliest first.
pub fn of_a_window(view: &View, source: &str) -> Vec<KeySet> {
    let hears_swipes = regex!(r"(?i)mousedown|touchstart|pointerdown").is_match(source);
    let swipes = hears_swipes.then(|| "SwipeLeft SwipeRight SwipeUp SwipeDown".into());
    usual().chain(sets(explained_keys(view).into_iter().chain(swipes), true)).collect()
}

/// For a console, the likeliest first. `source` is all of the game's text.
pub fn of_a_console(view: &View, source: &str) -> Vec<KeySet> {
    let named = NAMED_KEYS.map(String::from).into_iter().chain(explained_keys(view));
    let others = OTHER_KEYS.map(String::from).into_iter().chain(hinted_keys(view));
    let all = sets(named.chain(words_in(source)), true)
        .chain(sets(others.chain(letters_in(source)), false));
    // A game that does not ask for words would take each of their letters for a key.
    let is_asked_for = |key: &String| key.len() == 1 || is_known(key, source);
    all.filter(|it| it.keys.iter().filter(|key| is_asked_for(key)).count() > 1)
        .unique_by(|it| it.keys.iter().cloned().sorted().collect_vec())
        .collect()
}

fn sets(all: impl IntoIterator<Item = String>, are_named: bool) -> impl Iterator<Item = KeySet> {
    let keys = all.into_iter().filter_map(|it| it.split(' ').map(String::from).collect_array());
    keys.map(move |keys| KeySet { keys, are_named })
}

/// Whether a game's code speaks of this key.
pub fn is_known(key: &str, source: &str) -> bool {
    let is_no_text = ARROWS.contains(&key) || key.starts_with("Swipe");
    let (key, source) = (key.to_lowercase(), source.to_lowercase());
    let quoted = [format!("'{key}'"), format!("\"{key}\"")];
    let named = [format!("_{key}"), format!("<{key}>")].into_iter().filter(|_| key.len() == 1);
    is_no_text || quoted.into_iter().chain(named).any(|it| source.contains(&it))
}

/// Code tells its four keys apart in one place, so they are four letters in a row among its literals.
fn letters_in(source: &str) -> Vec<String> {
    let letters =
        regex!(r#"['"]([[:alnum:]])['"]"#).captures_iter(source).filter_map(|it| it.get(1));
    let letters =
        letters.map(|it| it.as_str()).dedup_by(|a, b| a.eq_ignore_ascii_case(b)).collect_vec();
    let rows = letters.windows(4).filter(|it| it.iter().all_unique());
    rows.map(|it| it.join(" ")).unique().take(MOST_OWN).collect()
}

/// The literals that name the four ways, in whatever language.
fn words_in(source: &str) -> Option<String> {
    let mut keys = [None; 4];
    for found in
        regex!(r#"['"]([^\s'"]{1,12})['"]"#).captures_iter(source).filter_map(|it| it.get(1))
    {
        if let Some((way, _)) = direction_in(found.as_str()) {
            keys[way as usize].get_or_insert(found.as_str());
        }
    }
    keys.into_iter().collect::<Option<Vec<_>>>().map(|keys| keys.join(" "))
}

/// The keys for left, right, up and down, if a screen gives each beside its way, as in `3. Left`.
fn explained_keys(view: &View) -> Option<String> {
    let lines = view.texts().filter(|text| {
        text.split(|c: char| !c.is_alphabetic()).any(|it| direction_in(it).is_some())
    });
    let words = lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric()));
    let is_key = |word: &str| word.len() == 1;
    let words = words.filter(|it| is_key(it) || direction_in(it).is_some()).collect_vec();
    let mut keys = [None; 4];
    for (a, b) in words.into_iter().take(8).tuples() {
        let (key, way) = if is_key(a) { (a, b) } else { (b, a) };
        keys[direction_in(way)?.0 as usize] = Some(key).filter(|it| is_key(it));
    }
    keys.into_iter().collect::<Option<Vec<_>>>().map(|keys| keys.join(" "))
}

/// The four single characters that a screen speaks of, if it has just about so many.
fn hinted_keys(view: &View) -> Option<String> {
    let lines = view.texts().filter(|text| regex!(r"\w{2}").is_match(&phrase(text)));
    let singles = lines.flat_map(|line| regex!(r"\b\w\b").find_iter(line)).map(|it| it.as_str());
    let singles = singles.unique().collect_vec();
    (4..=6).contains(&singles.len()).then(|| singles[..4].join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_of_its_own_are_read_from_a_games_code() {
        let source = "case 'q': case 'h': case 'H': case 'd': case 'b': case 'g': case 'h':";
        assert_eq!(letters_in(source), ["q h d b", "h d b g", "d b g h"]);
        let source = r#"{"haut": up, "bas": down, "gauche": left, "droite": right, "fin": end}"#;
        assert_eq!(words_in(source).unwrap(), "gauche droite haut bas");
        assert_eq!(words_in(r#"align("left"); align("right");"#), None);
    }
}
