//! What a host is told to do: a verb and some words, in which a space or a percent sign is encoded.
//!
//! An argument is a number, `true`, `false`, `null`, a pair such as `[0,1]`, `'text`, or `@place`.

use std::fmt::Display;

use itertools::Itertools;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

const ENCODED: &AsciiSet = &CONTROLS.add(b' ').add(b'%').add(b';');

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Act(String);

impl Act {
    fn new<T: AsRef<str>>(verb: &str, words: impl IntoIterator<Item = T>) -> Self {
        let mut line = verb.to_owned();
        for word in words {
            line.push(' ');
            line.extend(utf8_percent_encode(word.as_ref(), ENCODED));
        }
        Self(line)
    }

    /// Ends the game in hand, and unloads its code.
    pub fn forget() -> Self {
        Self("forget".into())
    }

    /// The next game draws its tiles as the first did in a driver that was started with this seed.
    pub fn seed(seed: u64) -> Self {
        Self::new("seed", [seed.to_string()])
    }

    /// Runs a program until it waits for its player. The words are its driver's own.
    pub fn run<T: AsRef<str>>(words: impl IntoIterator<Item = T>) -> Self {
        Self::new("run", words)
    }

    /// Loads a file for its functions.
    pub fn import(file: &str) -> Self {
        Self::new("import", [file])
    }

    /// Asks for the functions and the constants.
    pub fn list() -> Self {
        Self("list".into())
    }

    /// `Left`, `Right`, `Up`, `Down`, `Enter`, `Space`, or text to type.
    pub fn press(key: &str) -> Self {
        Self::new("press", [key])
    }

    pub fn click(button: &str) -> Self {
        Self::new("click", [button])
    }

    /// Gives the game more time than it has seemed to need.
    pub fn wait() -> Self {
        Self("wait".into())
    }

    /// From now on, a view holds all that can be reached.
    pub fn look() -> Self {
        Self("look".into())
    }

    /// From now on, it holds these places alone. `place.*` is all that lies below one.
    pub fn watch<T: AsRef<str>>(places: impl IntoIterator<Item = T>) -> Self {
        Self::new("watch", places)
    }

    /// Writes each item of a table, or that field of each. An item such as `row=1,value=4` is a copy
    /// of one of the game's own tiles, with those fields.
    pub fn put(place: &str, field: Option<&str>, items: impl Iterator<Item: Display>) -> Self {
        let Self(start) = Self::new("put", [place, field.unwrap_or("-")]);
        Self(format!("{start} {}", items.format(" ")))
    }

    pub fn set(place: &str, argument: &str) -> Self {
        Self::new("set", [place, argument])
    }

    /// Makes an empty board of a form that the driver has named.
    pub fn make(slot: &str, form: &str, (rows, cols): (usize, usize)) -> Self {
        Self::new("make", [slot, form, &rows.to_string(), &cols.to_string()])
    }

    /// Calls a function, and keeps what it returns in a slot.
    pub fn call(slot: &str, function: &str, arguments: &[String]) -> Self {
        Self::new("call", [slot, function].into_iter().chain(arguments.iter().map(String::as_str)))
    }

    /// Its verb, and its other words.
    pub fn parts(&self) -> (&str, Vec<String>) {
        let mut words = self.0.split(' ');
        let verb = words.next().unwrap_or_default();
        (verb, words.map(|it| percent_decode_str(it).decode_utf8_lossy().into_owned()).collect())
    }

    /// The line that does these one after another, and gets one reply.
    pub fn line(acts: &[Self]) -> String {
        acts.iter().map(|act| &act.0).join(" ; ") + "\n"
    }
}

/// Text as an item of [`Act::put`].
pub fn text_item(text: &str) -> String {
    format!("'{}", utf8_percent_encode(&text.replace([',', '='], " "), ENCODED))
}
