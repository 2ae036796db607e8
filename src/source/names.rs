//! What the names in a source say.

use super::grammar::is_among;
use crate::text::regex;

/// Words of which one is easily written for another.
const SIBLINGS: [&[&str]; 3] = [&["left", "right", "up", "down"], &["row", "col"], &["min", "max"]];

/// The name with another direction or axis in it, in the same case.
pub fn siblings(name: &str) -> Vec<String> {
    let pieces = regex!(r"[A-Z]?[a-z]+|[A-Z]+").find_iter(name);
    let others = pieces.flat_map(|piece| {
        let lower = piece.as_str().to_lowercase();
        let family = SIBLINGS.iter().find(|it| is_among(&lower, &it.join(" ")));
        let cased = move |other: &&str| match piece.as_str() {
            same if same == lower => other.to_string(),
            same if same == lower.to_uppercase() => other.to_uppercase(),
            _ => other[..1].to_uppercase() + &other[1..],
        };
        let others = family.into_iter().flat_map(|it| it.iter()).map(cased);
        others
            .map(move |other| format!("{}{other}{}", &name[..piece.start()], &name[piece.end()..]))
    });
    others.filter(|it| it != name).collect()
}

pub fn names_a_score(text: &str) -> bool {
    regex!(r"(?i)^[\w.>*-]*(score|points?|gain(ed)?|reward|sum|total)$").is_match(text)
}
