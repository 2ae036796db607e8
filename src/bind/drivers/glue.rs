//! Code that is written for a compiled game, so that its driver can reach its functions.
//!
//! It is written from the syntax alone, one function or field to a line. A line that does not
//! compile is left out, and so the compiler is the only type checker that is needed.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::bind::binding::{BindError, Miss};

/// Some errors hide others, so it is built no more than so many times.
const MOST_BUILDS: usize = 5;

/// What a driver replies when it is asked for its functions.
#[derive(Default)]
pub struct Listing {
    functions: Vec<Value>,
    constants: Vec<Value>,
}

pub struct Declaration<'a> {
    pub name: String,
    pub file: String,
    pub line: usize,
    /// Each name, and its sort.
    pub parameters: Vec<(&'a str, String)>,
    pub makes: Option<String>,
}

impl Listing {
    /// Gives the function's number, by which it is called.
    pub fn add_function(
        &mut self,
        Declaration { name, file, line, parameters, makes }: Declaration,
    ) -> usize {
        let parameters: Vec<_> =
            parameters.iter().map(|(name, sort)| json!({ "name": name, "sort": sort })).collect();
        let (number, origin) =
            (self.functions.len(), json!({ "name": name, "file": file, "line": line }));
        self.functions.push(json!({ "id": format!("{name}#{number}"), "origin": origin, "parameters": parameters, "makes": makes }));
        number
    }

    pub fn add_constant(&mut self, id: &str, sort: &str) {
        self.constants.push(json!({ "id": id, "sort": sort }));
    }

    /// As members of a reply.
    pub fn to_json(&self) -> String {
        format!(r#""functions":{},"constants":{},"#, json!(self.functions), json!(self.constants))
    }
}

/// What the compiler said of a build that failed, and the lines of each text that it blamed.
pub type Complaint = (String, BTreeSet<(usize, usize)>);

/// Builds some texts, without those of their lines that do not compile.
pub fn build_what_compiles(
    mut texts: Vec<String>,
    mut build: impl FnMut(&[String]) -> Result<Option<Complaint>, BindError>,
) -> Result<Result<(), Miss>, BindError> {
    let mut first_words = None;
    for _ in 0..MOST_BUILDS {
        let Some((said, blamed)) = build(&texts)? else { return Ok(Ok(())) };
        first_words.get_or_insert(said);
        let keep = |(nth, text): (usize, &String)| {
            let is_dropped =
                |number, line: &str| line.ends_with(OPTIONAL) && blamed.contains(&(nth, number));
            (1..)
                .zip(text.lines())
                .map(|(number, line)| {
                    if is_dropped(number, line) { "" } else { line }.to_owned() + "\n"
                })
                .collect()
        };
        let kept: Vec<String> = texts.iter().enumerate().map(keep).collect();
        if kept.iter().zip(&texts).all(|(kept, text)| kept.trim() == text.trim()) {
            break;
        }
        texts = kept;
    }
    Ok(Err(Miss::DoesNotBuild(first_words.unwrap_or_default())))
}

/// What ends a line that may be left out.
const OPTIONAL: &str = " /* optional */";

pub fn optional(code: &str) -> String {
    format!("{}{OPTIONAL}\n", code.replace('\n', " "))
}
