//! Which function calls which, as far as their texts name each other.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use crate::bind::host::Function;
use crate::bind::project::Project;
use crate::bind::vocabulary::last_name;
use crate::source::words;
use crate::text::regex;

/// By each function's id: its name, and its text up to the next function.
pub struct CallGraph<'a>(HashMap<&'a str, (&'a str, &'a str)>);

impl<'a> CallGraph<'a> {
    pub fn new(project: &'a Project, functions: &'a [Function]) -> Self {
        let region = |function: &'a Function| {
            let origin = function.origin.as_ref()?;
            let file = project.source(&origin.file)?;
            let later = functions.iter().filter_map(|it| it.origin.as_ref());
            let next = later
                .filter(|it| it.file == origin.file && it.line > origin.line)
                .map(|it| it.line)
                .min();
            let end = next.map_or(file.text.len(), |line| file.line(line).range.start);
            Some((
                &*function.id,
                (last_name(&origin.name), &file.text[file.line(origin.line).range.start..end]),
            ))
        };
        Self(functions.iter().filter_map(region).collect())
    }

    pub fn text_of(&self, function: &Function) -> &'a str {
        self.0.get(&*function.id).map_or("", |&(_, text)| text)
    }

    fn callees(&self, id: &str) -> Vec<&'a str> {
        let Some(&(own, text)) = self.0.get(id) else { return Vec::new() };
        // Its own name stands in its heading.
        let heading = text.find(own).map_or(0, |at| at + own.len());
        let named: HashSet<&str> = words(&text[heading..]).collect();
        self.0
            .iter()
            .filter(|(other, (name, _))| **other != id && named.contains(name))
            .map(|(id, _)| *id)
            .collect()
    }

    /// Whether any of some functions leads to any of some others, which do not lead back.
    pub fn calls(&self, outer: &[String], inner: &[String]) -> bool {
        let leads = |from: &[String], to: &[String]| {
            let (mut reached, mut waiting) =
                (HashSet::new(), from.iter().flat_map(|it| self.callees(it)).collect_vec());
            while let Some(id) = waiting.pop() {
                waiting.extend(reached.insert(id).then(|| self.callees(id)).into_iter().flatten());
            }
            to.iter().any(|id| reached.contains(&**id))
        };
        leads(outer, inner) && !leads(inner, outer)
    }

    /// Whether there is a function beside these, and not called by them, that is named for a step of a move.
    pub fn is_one_step_of_many(&self, functions: &[String]) -> bool {
        let is_step = regex!(
            "(?i)merge|combin|compress|compact|squash|collapse|sum|add_?(up|same)|slide|shift|stack"
        );
        self.0.iter().any(|(&id, (name, _))| {
            is_step.is_match(name)
                && functions.iter().all(|it| it != id)
                && !self.calls(functions, &[id.to_owned()])
        })
    }
}
