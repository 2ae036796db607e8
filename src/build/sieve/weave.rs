//! Writes many variations of a file into one text. Each stands beside the code that it changes, under a
//! test of which is wanted. Unlike a switch, a variation may be of several places, and of any size.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;

use super::units::{self, Form};
use crate::source::grammar::Grammar;
use crate::source::syntax::Node;
use crate::source::{Dialect, Edit, Variation, edited};
use crate::text::regex;

/// How a text asks its runtime which variation is wanted.
pub trait Selector {
    /// Code that is true if one of these is wanted, and may be true only then.
    fn any_of(&self, site: usize, variations: &[usize]) -> String;

    fn picks(&self, variation: usize) -> String;
}

#[derive(Default)]
pub struct Woven {
    pub text: String,
    /// Those at which each variation stands. One that could not be written in has no entry.
    pub sites: BTreeMap<usize, Vec<usize>>,
}

/// A part of the source, and what each variation does to it.
struct Unit {
    range: Range<usize>,
    form: Form,
    arms: Vec<(usize, Vec<Edit>)>,
}

/// Each unit has three sites: for what is put before it, after it, and in its place.
const SIDES: usize = 3;
const BEFORE: usize = 0;
const AFTER: usize = 1;
const INSTEAD: usize = 2;

impl Unit {
    fn side(&self, edits: &[Edit]) -> usize {
        match edits {
            _ if self.form != Form::Statement => INSTEAD,
            [only] if only.range == (self.range.start..self.range.start) => BEFORE,
            [only] if only.range == (self.range.end..self.range.end) => AFTER,
            _ => INSTEAD,
        }
    }
}

struct Weaver<'a> {
    text: &'a str,
    dialect: Dialect,
    /// An outer one before those in it.
    units: &'a [Unit],
    first_site: usize,
    standing: &'a [Edit],
    selector: &'a dyn Selector,
}

/// `text` is the file's, and `standing` are edits that hold unless a variation overrides them.
pub fn weave(
    (grammar, text): (Grammar, &str),
    variations: &[(usize, &Variation)],
    standing: &[Edit],
    (selector, first_site): (&dyn Selector, usize),
) -> Woven {
    let mut units = BTreeMap::new();
    for &(nth, variation) in variations {
        let own =
            variation.edits.iter().map(|it| units::around(grammar, grammar.syntax.root(), it));
        let Some(own) = own.collect::<Option<Vec<_>>>() else { continue };
        // An arm has no tests in it, so it makes the edits of the units within.
        let outermost = |(node, form): (Node, Form)| {
            let holders = own.iter().filter(|it| {
                it.0.start_byte() <= node.start_byte() && node.end_byte() <= it.0.end_byte()
            });
            let (node, form) = holders
                .max_by_key(|it| (it.0.byte_range().len(), it.1 == Form::Statement))
                .copied()
                .unwrap_or((node, form));
            (node.byte_range(), form)
        };
        for (edit, (range, form)) in variation.edits.iter().zip(own.iter().copied().map(outermost))
        {
            let key = (range.start, Reverse(range.end), form != Form::Statement);
            let Unit { arms, .. } =
                units.entry(key).or_insert(Unit { range, form, arms: Vec::new() });
            match arms.last_mut().filter(|it| it.0 == nth) {
                Some((_, edits)) => edits.push(edit.edit.clone()),
                None => arms.push((nth, vec![edit.edit.clone()])),
            }
        }
    }
    let units = &units.into_values().collect_vec();
    let mut sites: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (site, unit) in (first_site..).step_by(SIDES).zip(units) {
        unit.arms
            .iter()
            .for_each(|(nth, edits)| sites.entry(*nth).or_default().push(site + unit.side(edits)));
    }
    let weaver = Weaver { text, dialect: grammar.dialect, units, first_site, standing, selector };
    Woven { text: weaver.render(0..text.len(), &mut 0, true), sites }
}

impl Woven {
    /// The variations in whose code a compiler's complaint has a place. `name` is the file's.
    pub fn refused(&self, complaint: &str, name: &str) -> Vec<usize> {
        let mut arm = None;
        let mut of_line = |line: &str| {
            let own = arm.filter(|_| !line.contains(ARM_ENDS));
            arm = regex!(r"o2048-arm-(\d+)").captures(line).map_or(own, |it| it[1].parse().ok());
            own
        };
        let arms: Vec<Option<usize>> = self.text.lines().map(&mut of_line).collect();
        let places = regex!(r#"([^\s/\\:"]+)(?::|", line )(\d+)"#).captures_iter(complaint);
        let lines = places
            .filter(|it| it[1].eq_ignore_ascii_case(name))
            .filter_map(|it| it[2].parse::<usize>().ok());
        lines.filter_map(|line| *arms.get(line.checked_sub(1)?)?).unique().collect()
    }
}

const ARM_ENDS: &str = "o2048-arm-ends";

impl Weaver<'_> {
    /// A range of the text with its units, of which `next` is the first. What is inserted at the edge of
    /// a unit belongs outside it.
    fn render(&self, range: Range<usize>, next: &mut usize, has_edges: bool) -> String {
        let mut edits = Vec::new();
        while let Some(unit) = self.units.get(*next).filter(|it| it.range.end <= range.end) {
            let site = self.first_site + SIDES * *next;
            *next += 1;
            let own = self.render(unit.range.clone(), next, false);
            edits.push(Edit::replace(unit.range.clone(), self.wrap(unit, site, &own)));
        }
        self.with(range, edits, has_edges)
    }

    /// A range of the text with these edits, and the standing ones that they leave room for.
    fn with(&self, range: Range<usize>, own: Vec<Edit>, has_edges: bool) -> String {
        let is_within = |it: &&Edit| match it.range.is_empty() && !has_edges {
            true => range.start < it.range.start && it.range.end < range.end,
            false => range.start <= it.range.start && it.range.end <= range.end,
        };
        let standing = self
            .standing
            .iter()
            .filter(is_within)
            .filter(|it| !own.iter().any(|own| own.overlaps(it)));
        let all = standing.chain(&own).map(|it| {
            Edit::replace(it.range.start - range.start..it.range.end - range.start, &it.text)
        });
        edited(&self.text[range.clone()], all.collect())
    }

    /// What is only put beside a statement needs no copy of that.
    fn wrap(&self, unit: &Unit, site: usize, own: &str) -> String {
        let [before, after, instead] = [BEFORE, AFTER, INSTEAD].map(|wanted| {
            let code = |edits: &[Edit]| match wanted {
                BEFORE | AFTER => edits[0].text.trim().trim_start_matches("; ").to_owned(),
                _ => self.with(unit.range.clone(), edits.to_vec(), false),
            };
            unit.arms
                .iter()
                .filter(|it| unit.side(&it.1) == wanted)
                .map(|(nth, edits)| (*nth, code(edits)))
                .collect_vec()
        });
        let choice = |side, arms: &[(usize, String)], own: &str| {
            (!arms.is_empty()).then(|| self.choice(unit, site + side, arms, own))
        };
        let own = choice(INSTEAD, &instead, own).unwrap_or(own.to_owned());
        if before.is_empty() && after.is_empty() {
            return own;
        }
        let parts = [choice(BEFORE, &before, ""), Some(own), choice(AFTER, &after, "")]
            .into_iter()
            .flatten();
        match self.dialect {
            Dialect::Python => parts.collect_vec().join(&self.line_of(unit)),
            _ => format!("{{{}}}", parts.collect_vec().join("\n")),
        }
    }

    /// A line break, and the indent of a unit.
    fn line_of(&self, unit: &Unit) -> String {
        format!("\n{}", self.text[..unit.range.start].rsplit('\n').next().unwrap_or_default())
    }

    fn choice(&self, unit: &Unit, site: usize, arms: &[(usize, String)], own: &str) -> String {
        let any = self.selector.any_of(site, &arms.iter().map(|it| it.0).collect_vec());
        // The last needs no test, and Java and Rust must see that one of them is taken.
        let count = arms.len();
        let arms = arms.iter().enumerate().map(|(at, (nth, code))| {
            let test = (at + 1 < count).then(|| self.selector.picks(*nth));
            (test, format!("o2048-arm-{nth}"), code.clone())
        });
        match (self.dialect, unit.form) {
            (Dialect::Python, Form::Statement) => {
                let line = self.line_of(unit);
                let deeper = |code: &str| match code.trim() {
                    "" => format!("{line} pass"),
                    _ => regex!(r"\n[ \t]*")
                        .replace_all(&format!("{line}{}", code.trim_start()), "$0 ")
                        .into_owned(),
                };
                let arm = |(test, mark, code): (Option<String>, String, String)| {
                    let head = test.map_or("else".to_owned(), |it| format!("elif {it}"));
                    format!("{line}{head}: # {mark}{}\n# {ARM_ENDS}", deeper(&code))
                };
                format!("if not ({any}):{}{}", deeper(own), arms.map(arm).join(""))
            }
            (Dialect::Python, _) => {
                let arm = |(test, mark, code): (Option<String>, String, String)| {
                    format!(
                        "( # {mark}\n{code}\n) {} # {ARM_ENDS}\n",
                        test.map_or(String::new(), |it| format!("if {it} else"))
                    )
                };
                format!(" (({own}) if not ({any}) else {})", arms.map(arm).join(""))
            }
            (Dialect::Rust, _) | (_, Form::Statement) => {
                let arm = |(test, mark, code): (Option<String>, String, String)| {
                    format!(
                        " else {}/* {mark} */\n{{{code}\n}}\n/* {ARM_ENDS} */",
                        test.map_or(String::new(), |it| format!("if ({it}) "))
                    )
                };
                let [open, close] =
                    if unit.form == Form::Statement { ['{', '}'] } else { ['(', ')'] };
                format!("{open}if (!({any})) {{{own}\n}}{}{close}", arms.map(arm).join(""))
            }
            (dialect, form) => {
                let cast = if form == Form::Condition && dialect.is_c_or_cpp() { "!!" } else { "" };
                let arm = |(test, mark, code): (Option<String>, String, String)| {
                    let (test, otherwise) =
                        test.map(|it| (format!("{it} ? "), " :")).unwrap_or_default();
                    format!("/* {mark} */\n{test}{cast}({code}\n){otherwise}\n/* {ARM_ENDS} */")
                };
                format!("(!({any}) ? {cast}({own}) : {})", arms.map(arm).join(""))
            }
        }
    }
}
