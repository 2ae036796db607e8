//! A *sieve* is one build of a solution that holds hundreds of edits, of which each run picks one.
//!
//! A run reads its setting from a file, as numbers with a space between them: the variation, or 0 for
//! none; its *fuel*, which each call and each round of a loop uses up, so that an edit which hangs is
//! stopped alike on every machine; how many moves less to search; a bit for each of the *depths* that is
//! to be so much less; and the sites of the variation. Java's ends with the class that has `main`.

mod engine;
mod ticks;
mod units;
mod weave;

pub use engine::EngineSieve;

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;

use super::adapt::Adapted;
use super::error::BuildError;
use super::job::{Job, Purpose};
use super::origin::Origin;
use crate::run::Program;
use crate::source::grammar::{COMPARISONS, Grammar, has_operator, is};
use crate::source::syntax::{Node, Syntax, ancestors, descendants};
use crate::source::{Dialect, Edit, SourceFile, Variation};
use crate::text::{list, regex};
use weave::Selector;

pub const SETTING_FILE: &str = "oracle2048-setting";

/// What a run prints that has crashed or run out of fuel, if it then ends cleanly.
pub const FAILS: &str = "oracle2048-fails";

/// The runtimes have room for so many.
const MOST_DEPTHS: usize = 30;

/// A compiler names what it refuses a stage at a time. After so many builds, a sieve is given up.
pub const MOST_BUILDS: usize = 5;

const OF_C: [(&str, &str); 2] = [
    ("oracle2048_sieve.h", include_str!("runtime/oracle2048_sieve.h")),
    ("oracle2048_sieve.c", include_str!("runtime/oracle2048_sieve.c")),
];
const OF_JAVA: [(&str, &str); 1] = [("oracle2048/Sieve.java", include_str!("runtime/Sieve.java"))];
const OF_NODE: [(&str, &str); 1] =
    [("oracle2048_sieve.cjs", include_str!("runtime/oracle2048_sieve.cjs"))];
const OF_PYTHON: [(&str, &str); 1] =
    [("oracle2048_sieve.py", include_str!("runtime/oracle2048_sieve.py"))];
const OF_RUST: [(&str, &str); 1] =
    [("oracle2048_sieve.rs", include_str!("runtime/oracle2048_sieve.rs"))];

pub struct Sieve {
    pub program: Program,
    /// Where the source has a constant that may say how many moves it makes, and that constant.
    pub depths: Vec<(Range<usize>, i64)>,
    /// The variations that the compiler has refused.
    pub refused: Vec<usize>,
    sites: BTreeMap<usize, Vec<usize>>,
    main: String,
}

/// A search of fewer moves, made by lowering some of the [`Sieve::depths`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Shortening {
    pub by: usize,
    pub depths: u32,
}

impl Sieve {
    pub fn holds(&self, variation: usize) -> bool {
        self.sites.contains_key(&variation)
    }

    pub fn setting(
        &self,
        variation: Option<usize>,
        fuel: u64,
        Shortening { by, depths }: Shortening,
    ) -> String {
        let sites = variation.iter().flat_map(|it| &self.sites[it]).map(usize::to_string);
        let pick = variation.map_or(0, |it| it + 1);
        let main = Some(self.main.clone()).filter(|it| !it.is_empty());
        list([format!("{pick} {fuel} {by} {depths}")].into_iter().chain(sites).chain(main), " ")
    }
}

/// How a language names the things of its runtime.
struct Runtime(Dialect);

impl Runtime {
    fn name(&self, name: &str) -> String {
        match self.0 {
            Dialect::C | Dialect::Cpp => format!("o2048_{name}"),
            Dialect::Java => format!("oracle2048.Sieve.{name}"),
            Dialect::Rust => format!("crate::o2048::{name}"),
            _ => format!("o2048.{name}"),
        }
    }
}

impl Selector for Runtime {
    fn any_of(&self, site: usize, _: &[usize]) -> String {
        self.name(&if self.0 == Dialect::Rust {
            format!("hot({site})")
        } else {
            format!("hot[{site}]")
        })
    }

    fn picks(&self, variation: usize) -> String {
        format!(
            "{} == {}",
            self.name(if self.0 == Dialect::Rust { "pick()" } else { "pick" }),
            variation + 1
        )
    }
}

impl Origin {
    /// The indices of those that change what a compiler must know.
    pub fn left_out_of_a_sieve(&self, variations: &[&Variation]) -> Vec<usize> {
        let dialect = self.language.dialect;
        let Some(syntax) = &Syntax::parse(&self.file.text, dialect) else { return Vec::new() };
        let has_no_unit =
            |edit| units::around(Grammar { syntax, dialect }, syntax.root(), edit).is_none();
        variations.iter().positions(|it| it.edits.iter().any(has_no_unit)).collect()
    }

    /// There is none if it does not build, even without what the compiler has named. `moves` is how many
    /// a search is to make.
    pub fn sieve(
        &self,
        variations: &[&Variation],
        moves: Option<usize>,
    ) -> Result<Option<Sieve>, BuildError> {
        let (text, dialect) = (&self.file.text, self.language.dialect);
        let Some(syntax) = &Syntax::parse(text, dialect) else { return Ok(None) };
        let (grammar, runtime) = (Grammar { syntax, dialect }, &Runtime(dialect));
        let depths = moves.map_or(Vec::new(), |it| depths(grammar, it as i64));
        let lowered = depths.iter().enumerate().map(|(nth, (range, _))| {
            let depth = &text[range.clone()];
            Edit::replace(
                range.clone(),
                match dialect {
                    Dialect::Rust => runtime.name(&format!("cut({depth}, {nth})")),
                    _ => format!("({depth} - {}[{nth}])", runtime.name("cuts")),
                },
            )
        });
        let standing = import(grammar)
            .into_iter()
            .chain(ticks::everywhere(grammar, |_| runtime.name("tick()")))
            .chain(lowered)
            .collect_vec();

        let mut refused = Vec::new();
        for _ in 0..MOST_BUILDS {
            let kept = variations.iter().copied().enumerate().filter(|it| !refused.contains(&it.0));
            let woven = weave::weave((grammar, text), &kept.collect_vec(), &standing, (runtime, 0));
            let origin = self.with_file(SourceFile::new(&self.file.path, &*woven.text));
            let mut job = Job::new(&origin, Purpose::Sifting)?;
            let (name, main) = (job.source.name.clone(), job.source.main.clone());
            link(&mut job.source, dialect, self.toolchain.is_clang());
            match job.build()?.0 {
                Ok(program) => {
                    return Ok(Some(Sieve { program, depths, refused, sites: woven.sites, main }));
                }
                Err(error) => match woven.refused(error.complaint(), &name) {
                    named if named.is_empty() => break,
                    named => refused.extend(named),
                },
            }
        }
        Ok(None)
    }
}

fn import(grammar: Grammar) -> Option<Edit> {
    let code = match grammar.dialect {
        Dialect::Python => "import oracle2048_sieve as o2048\n",
        Dialect::JavaScript => ";const o2048 = module.require('./oracle2048_sieve.cjs');",
        _ => return None,
    };
    Some(Edit::insert(grammar.start_of_code()?, code))
}

fn link(source: &mut Adapted, dialect: Dialect, is_clang: bool) {
    match dialect {
        Dialect::C | Dialect::Cpp => {
            source.companions = &OF_C;
            source.flags.extend(["-O0", "-include", OF_C[0].0, OF_C[1].0]);
            source.flags.extend(is_clang.then_some("-ferror-limit=0"));
        }
        Dialect::Java => {
            (source.companions, source.main) = (&OF_JAVA, "oracle2048.Sieve".into());
            source.flags.extend(["-Xmaxerrs", "9999", OF_JAVA[0].0]);
        }
        Dialect::Rust => {
            source.companions = &OF_RUST;
            source.text += &format!("\n#[path = {:?}] mod o2048;\n", OF_RUST[0].0);
            source.flags.extend([
                "-Copt-level=0",
                "-Coverflow-checks=off",
                "--cap-lints=allow",
                "--error-format=short",
            ]);
        }
        Dialect::Python => source.companions = &OF_PYTHON,
        _ => source.companions = &OF_NODE,
    }
}

/// The constants that lie within one of `moves`, and that a search may count up to or
/// down from.
fn depths(grammar: Grammar, moves: i64) -> Vec<(Range<usize>, i64)> {
    let definitions = regex!(
        r"(?:#\s*define\s+(\w+)\s+|(?:const|final)\b[^=;\n]*?\b(\w+)\s*(?::\s*\w+\s*)?=\s*)(\d+)\b"
    );
    let named = definitions.captures_iter(grammar.syntax.text).filter(|_| grammar.is_typed());
    let named: BTreeMap<&str, i64> = named
        .filter_map(|it| Some((it.get(1).or(it.get(2))?.as_str(), it[3].parse().ok()?)))
        .collect();
    let value = |it: Node| {
        grammar.number(it).or(named.get(grammar.text(it)).copied().filter(|_| is(it, "identifier")))
    };
    let counts = |it: &Node| {
        let is_in_brackets = ancestors(*it)
            .take(2)
            .any(|it| is(it, "list array initializer_list array_initializer dimensions_expr"));
        !is_in_brackets
            && it.parent().is_some_and(|it| {
                has_operator(it, COMPARISONS)
                    || has_operator(it, "= - +")
                    || it.kind().contains("argument")
                    || it.kind().contains("declarator")
                    || is(it, "range_expression let_declaration subscript")
            })
    };
    let nodes =
        descendants(grammar.syntax.root(), |it| units::is_constant(grammar, it)).filter(counts);
    let nodes = nodes.filter(|&it| !counts_directions(grammar, it));
    let near = nodes
        .filter_map(|it| Some((it.byte_range(), value(it)?)))
        .filter(|it| (it.1 - moves).abs() <= 1);
    near.take(MOST_DEPTHS).collect()
}

/// A search of one direction is short too, and answers another question.
fn counts_directions(grammar: Grammar, node: Node) -> bool {
    grammar.number(node) == Some(4) && grammar.counts_rounds(node)
}
