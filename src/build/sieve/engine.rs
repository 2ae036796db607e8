//! The sieve of an engine, which stays up from one case to the next. So it has the runtime of the
//! switches, and is given an order for each.

use std::path::PathBuf;
use std::sync::Arc;

use itertools::Itertools;

use super::ticks;
use super::weave::{Selector, Woven, weave};
use crate::build::switches::wiring;
use crate::source::grammar::{Grammar, function_around, is_loop};
use crate::source::syntax::{Syntax, ancestors};
use crate::source::{Dialect, Edit, SourceFile, Variation, page};

#[derive(Default)]
pub struct EngineSieve {
    files: Vec<(PathBuf, Woven)>,
    /// How many switches its runtime may hear of.
    pub switches: usize,
    /// The variations whose code runs as it is launched, or as a game is set up.
    pub early: Vec<usize>,
}

struct Orders(Dialect);

impl Selector for Orders {
    /// No order names a switch here, so `at` only listens, and is false.
    fn any_of(&self, site: usize, variations: &[usize]) -> String {
        let at = format!("{}at({site})", wiring::runtime(self.0));
        let or = if self.0 == Dialect::Python { " or " } else { " || " };
        [at].into_iter().chain(variations.iter().map(|&it| self.picks(it))).join(or)
    }

    fn picks(&self, variation: usize) -> String {
        format!("{}picks({})", wiring::runtime(self.0), variation + 1)
    }
}

impl EngineSieve {
    /// Adds a source, with those of the variations that are of it.
    pub fn add(
        &mut self,
        (path, file): &(PathBuf, Arc<SourceFile>),
        dialect: Dialect,
        variations: &[(usize, &Variation)],
    ) {
        let (code, dialect) = page::code_of(&file.text, dialect);
        let Some(syntax) = &Syntax::parse(&code, dialect) else { return };
        let (grammar, first) = (Grammar { syntax, dialect }, self.switches);
        let ticks = ticks::everywhere(grammar, |nth| {
            format!("{}at({})", wiring::runtime(dialect), first + nth)
        });
        self.switches += ticks.len();
        // The compiler is to count the lines as they stand here.
        let link = wiring::link(grammar)
            .map(|it| Edit::replace(it.range, it.text.replace("#line 1\n", "")));
        let own = variations.iter().copied().filter(|it| it.1.file.path == file.path).collect_vec();
        let standing = link.into_iter().chain(ticks).collect_vec();
        let woven =
            weave((grammar, &file.text), &own, &standing, (&Orders(dialect), self.switches));
        self.switches = woven.sites.values().flatten().max().map_or(self.switches, |last| last + 1);
        self.early.extend(own.iter().filter(|it| is_early(grammar, it.1)).map(|it| it.0));
        self.files.push((path.clone(), woven));
    }

    pub fn texts(&self) -> impl Iterator<Item = (PathBuf, String)> {
        self.files.iter().map(|(path, woven)| (path.clone(), woven.text.clone()))
    }

    pub fn holds(&self, variation: usize) -> bool {
        self.files.iter().any(|it| it.1.sites.contains_key(&variation))
    }

    /// The variations in whose code a compiler's complaint has a place.
    pub fn refused(&self, complaint: &str) -> Vec<usize> {
        let name =
            |path: &PathBuf| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        self.files.iter().flat_map(|(path, woven)| woven.refused(complaint, &name(path))).collect()
    }
}

fn is_early(grammar: Grammar, variation: &Variation) -> bool {
    let range = &variation.edits[0].node;
    let Some(node) = grammar.syntax.root().descendant_for_byte_range(range.start, range.end) else {
        return false;
    };
    match function_around(node) {
        Some(function) => {
            function.kind() == "constructor_declaration"
                || matches!(grammar.function_name(function), Some("__init__" | "constructor"))
        }
        None => !ancestors(node).any(is_loop),
    }
}
