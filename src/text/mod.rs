//! Words for people: messages in two languages, and other programs' text made safe to show.

#[cfg(feature = "_programs")]
mod decode;
#[cfg(feature = "_programs")]
mod regex;

#[cfg(feature = "_programs")]
pub use decode::decode;
#[cfg(feature = "_programs")]
pub(crate) use regex::regex;

/// The language that the user reads.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Locale {
    En,
    Ko,
}

/// A message in English and in Korean.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    pub en: String,
    pub ko: String,
}

/// Formats a [`Text`] from an English and a Korean template, which share their arguments.
macro_rules! text {
    ($en:literal, $ko:literal $(, $argument:expr)* $(,)?) => {
        $crate::text::Text { en: format!($en $(, $argument)*), ko: format!($ko $(, $argument)*) }
    };
}
pub(crate) use text;

impl Text {
    pub fn get(&self, locale: Locale) -> &str {
        match locale {
            Locale::En => &self.en,
            Locale::Ko => &self.ko,
        }
    }

    /// Text that reads the same in both languages, such as a program's own words.
    pub fn verbatim(words: impl Into<String>) -> Self {
        let en = words.into();
        Self { ko: en.clone(), en }
    }

    /// This text, then `separator`, then `next`. An empty side needs no separator.
    pub fn join(self, separator: &str, next: &Self) -> Self {
        let separator = if self.en.is_empty() || next.en.is_empty() { "" } else { separator };
        Self { en: self.en + separator + &next.en, ko: self.ko + separator + &next.ko }
    }

    /// The items with `separator` between them.
    pub fn list(items: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        items.into_iter().fold(Self::default(), |all, item| all.join(separator, &item))
    }

    /// This text, then `aside` in parentheses unless it is empty.
    pub fn with_aside(self, aside: &Self) -> Self {
        let Self { en, ko } = aside;
        if en.is_empty() { self } else { self.join(" ", &text!("({en})", "({ko})")) }
    }
}

/// Spells out every character that could steer a terminal or hide in it, line breaks included.
pub fn escape(text: &str) -> String {
    let is_unseen = |c| matches!(c, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}');
    let mut safe = String::new();
    for c in text.chars() {
        if c.is_control() || is_unseen(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// A path as it is safe to print.
pub fn escape_path(path: &std::path::Path) -> String {
    escape(&path.to_string_lossy())
}

/// The escaped text, with its middle left out if it has more than `limit` characters.
pub fn excerpt(text: &str, limit: usize) -> String {
    let chars: Vec<char> = text.chars().collect();
    if chars.len() <= limit {
        return escape(text);
    }
    let (head, tail) = (&chars[..limit / 2], &chars[chars.len() - limit / 2..]);
    escape(&head.iter().chain(&['…']).chain(tail).collect::<String>())
}

/// A number of things in English, where an `s` makes the plural.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The items with `separator` between them.
pub fn list<T: ToString>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terminal_controls_are_spelled_out_and_hangul_is_kept() {
        assert_eq!(escape("\x1b[2J답\n\u{9b}\u{202e}"), r"\u{1b}[2J답\n\u{9b}\u{202e}");
    }

    #[test]
    fn only_one_thing_is_singular() {
        assert_eq!([0, 1, 2].map(|count| counted(count, "case")), ["0 cases", "1 case", "2 cases"]);
    }

    #[test]
    fn long_text_keeps_both_ends() {
        assert_eq!(excerpt("abcdefgh", 4), "ab…gh");
        assert_eq!(excerpt("abcd", 4), "abcd");
    }
}
