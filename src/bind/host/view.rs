//! What a host has seen of its game, once that has come to rest.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use crate::bind::binding::Entry;
use crate::verify::{RunError, RunErrorKind};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct View {
    /// By their places, the nearest first. A table is nested lists, of plain values or of objects.
    pub values: IndexMap<String, Value>,
    /// What went to the terminal since the last view.
    pub printed: String,
    /// The terminal's lines now.
    #[serde(skip)]
    pub screen: Vec<String>,
    /// The texts in a window or on a page.
    pub labels: Vec<Label>,
    pub buttons: Vec<String>,
    /// The code that took the last key.
    pub entry: Option<Entry>,
    pub functions: Vec<Function>,
    pub constants: Vec<Constant>,
    #[serde(rename = "ended")]
    pub has_ended: bool,
    /// An exception, which the game may have outlived.
    pub raised: Option<String>,
    /// The package for want of which it was raised.
    pub missing: Option<String>,
    /// How its process died.
    #[serde(skip)]
    pub death: Option<RunError>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Label {
    pub text: String,
    /// Across and down, where that is known.
    pub at: Option<(f64, f64)>,
    /// On a page, the names and classes that decide how it looks: its own first.
    #[serde(default)]
    pub style: String,
    /// Whether it was shown only in passing, as a dialog is.
    #[serde(default, rename = "gone")]
    pub is_gone: bool,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Function {
    pub id: String,
    pub origin: Option<Entry>,
    /// A method's first is its object.
    pub parameters: Vec<Parameter>,
    /// The sort of object that it constructs.
    pub makes: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Parameter {
    pub name: String,
    /// `number`, `flag`, `text`, `char`, `out` for a pointer to a number, a form for [`Act::make`]
    /// that begins with `grid`, `list` or `bits`, or the name of a type. It is empty if not known.
    ///
    /// [`Act::make`]: super::Act::make
    #[serde(default)]
    pub sort: String,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Constant {
    /// Its place.
    pub id: String,
    #[serde(default)]
    pub sort: String,
}

impl View {
    pub fn error(&self) -> Option<RunError> {
        let raised = || Some(RunError::new(RunErrorKind::Exception, self.raised.as_ref()?));
        self.death.clone().or_else(raised)
    }

    /// This view, with what an earlier one showed only in passing.
    pub fn after(mut self, earlier: Self) -> Self {
        self.printed.insert_str(0, &earlier.printed);
        let passing = earlier.labels.into_iter().filter(|it| it.text.contains(char::is_alphabetic));
        self.labels.splice(..0, passing.map(|label| Label { at: None, is_gone: true, ..label }));
        self.raised = earlier.raised.or(self.raised);
        self
    }

    /// Each line of the terminal, and each label.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.screen.iter().map(String::as_str).chain(self.labels.iter().map(|it| &*it.text))
    }
}
