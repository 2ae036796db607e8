//! Writes the walkers and the thunks that `driver.h` needs.

use indexmap::IndexSet;
use itertools::Itertools;

use super::types::{CFunction, CType, CVariable, Declarations};
use crate::bind::drivers::glue::{Declaration, Listing, optional};
use crate::text::regex;

pub struct CGlue<'a> {
    all: &'a Declarations,
    is_cpp: bool,
    pub listing: Listing,
    /// The code that makes each form of board.
    forms: IndexSet<String>,
    /// A function for each type that a slot may hold.
    walkers: IndexSet<String>,
}

impl<'a> CGlue<'a> {
    pub fn new(all: &'a Declarations, is_cpp: bool) -> Self {
        Self {
            all,
            is_cpp,
            listing: Listing::default(),
            forms: IndexSet::new(),
            walkers: IndexSet::new(),
        }
    }

    /// All that follows the game's sources and the driver.
    pub fn write(&mut self) -> String {
        let all = self.all;
        let mut calls: Vec<String> = all.functions.iter().filter_map(|it| self.thunk(it)).collect();
        for name in all.records.keys().filter(|name| {
            !all.functions.iter().any(|it| it.returns.is_none() && it.class.as_ref() == Some(name))
        }) {
            let (name, class) = (format!("{name}::{name}"), Some(name.clone()));
            calls.extend(self.thunk(&CFunction {
                name,
                class,
                parameters: Vec::new(),
                returns: None,
                file: String::new(),
                line: 0,
            }));
        }
        let members = all.enums.iter().flat_map(|(name, (_, members))| {
            members.iter().map(move |it| (format!("{name}.{it}"), it, &**name))
        });
        let constants =
            members.chain(all.constants.iter().map(|it| (it.clone(), it, "number"))).collect_vec();
        constants.iter().for_each(|(id, _, sort)| self.listing.add_constant(id, sort));

        let mut code = all
            .namespaces
            .iter()
            .unique()
            .map(|it| optional(&format!("using namespace {it};")))
            .join("");
        code.extend(all.records.keys().map(|name| format!("static void o_walk_{name}(void *);\n")));
        for (name, (spelling, fields)) in &all.records {
            let fields = fields
                .iter()
                .map(|it| self.field(it, &format!("(({spelling} *)o_it)->{}", it.name)));
            code += &format!(
                "static void o_walk_{name}(void *o_it) {{ static int o_within; if (o_within++ < 2) {{\n{}}} o_within--; }}\n",
                fields.format("")
            );
        }
        let globals =
            all.globals.iter().unique_by(|it| &it.name).map(|it| self.field(it, &it.name));
        code += &format!("static void o_globals(void) {{\n{}}}\n", globals.format(""));
        code.extend((0..).zip(&self.walkers).map(|(nth, it)| {
            format!("static void o_walker_{nth}(void *o_it) {{\n{}}}\n", optional(it))
        }));
        let makers = (0..)
            .zip(&self.forms)
            .map(|(nth, it)| optional(&format!("if (form == {nth}) {{ {it} return 1; }}")));
        code += &format!(
            "static int o_make(o_slot *slot, int form) {{\n{}{OUT}}}\n",
            makers.format("")
        );
        code += &format!(
            "static int o_call(o_slot *slot, int function, char **words) {{\n{}return 0; }}\n",
            calls.concat()
        );
        let values = constants.iter().map(|(id, it, _)| {
            optional(&format!("if (!strcmp(name, {id:?})) return (long long)({it});"))
        });
        code + &format!(
            "static long long o_constant(const char *name) {{\n{}return 0; }}\n",
            values.format("")
        )
    }

    fn field(&self, field: &CVariable, place: &str) -> String {
        let walk = self.walk(&self.all.resolved(&field.kind), place, 0);
        if walk.is_empty() { walk } else { optional(&format!("O_FIELD({:?}, {walk})", field.name)) }
    }

    /// The statements that visit a value. There are none for what can hold no tile and no state.
    fn walk(&self, kind: &CType, it: &str, depth: usize) -> String {
        let list =
            |count: String, item| match self.walk(item, &format!("{it}[o_{depth}]"), depth + 1) {
                walk if walk.is_empty() => walk,
                walk => format!("O_LIST(o_{depth}, {count}, {walk})"),
            };
        match kind {
            CType::Number(spelling) if spelling.ends_with("ool") => {
                format!(r#"o_text_value({it} ? "true" : "false");"#)
            }
            CType::Number(_) => format!("O_NUMBER({it})"),
            CType::Named(name) if self.all.records.contains_key(name) => {
                format!("O_RECORD(o_walk_{name}((void *)&{it});)")
            }
            CType::Named(name) if let Some((_, members)) = self.all.enums.get(name) => {
                let choices =
                    members.iter().map(|member| format!(r#"{it} == {member} ? "\"{member}\"" : "#));
                format!(r#"o_text_value({}"null");"#, choices.format(""))
            }
            CType::Array(Some(_), item) => list(format!("sizeof({it}) / sizeof({it}[0])"), item),
            CType::Container(_, item) => list(format!("{it}.size()"), item),
            CType::Pointer(item) if matches!(**item, CType::Named(_)) => {
                format!(
                    r#"if ({it}) {{ {} }} else o_text_value("null");"#,
                    self.walk(item, &format!("(*{it})"), depth)
                )
            }
            // Nothing says how long these are, but a board is all that a game keeps so.
            CType::Pointer(item) | CType::Array(None, item) => {
                let count = if depth > 0 {
                    "o_cols"
                } else if matches!(**item, CType::Number(_)) {
                    "o_rows * o_cols"
                } else {
                    "o_rows"
                };
                format!("if ({it}) {{ {} }}", list(count.into(), item))
            }
            CType::Pair(halves) => {
                let fields = ["first", "second"].into_iter().zip(&**halves);
                fields
                    .map(|(name, kind)| {
                        format!(
                            "O_FIELD({name:?}, {})",
                            self.walk(&self.all.resolved(kind), &format!("{it}.{name}"), depth)
                        )
                    })
                    .join(" ")
            }
            _ => String::new(),
        }
    }

    /// How a type is written around a name. A length that is open, or is another parameter, is the board's.
    fn spelled(&self, kind: &CType, name: &str) -> Option<String> {
        Some(match kind {
            CType::Number(spelling) | CType::Container(spelling, _) => format!("{spelling} {name}"),
            CType::Named(own) => format!(
                "{} {name}",
                self.all.records.get(own).map(|it| &it.0).or(self
                    .all
                    .enums
                    .get(own)
                    .map(|it| &it.0))?
            ),
            CType::Array(length, item) => {
                let is_fixed = |it: &&String| {
                    !regex!(r"^[a-z_]\w*$").is_match(it) || self.all.constants.contains(it)
                };
                self.spelled(
                    item,
                    &format!("{name}[{}]", length.as_ref().filter(is_fixed).map_or("4", |it| it)),
                )?
            }
            CType::Pointer(item) => self.spelled(item, &format!("(*{name})"))?,
            _ => return None,
        })
    }

    /// The name of a function that walks a slot which holds a value of the type that `definition` names `T`.
    fn walker(&mut self, definition: &str, kind: &CType) -> String {
        let code = format!("{definition} {}", self.walk(kind, "(*(T *)o_it)", 0));
        format!("o_walker_{}", self.walkers.insert_full(code).0)
    }

    /// The sort of a parameter, and the argument that `word` stands for.
    fn argument(&mut self, parameter: &CVariable, word: &str) -> Option<(String, String)> {
        let kind = self.all.resolved(&parameter.kind);
        let (is_pointer, target) =
            if let CType::Pointer(item) = &kind { (true, &**item) } else { (false, &kind) };
        let is_out =
            regex!("(?i)score|point|mov|chang|gain|merg|sum|flag").is_match(&parameter.name);
        let is_wide = |spelling: &str| {
            spelling.contains("64") || spelling.contains("long long") || spelling == "unsigned long"
        };
        let pass = |spelled: String| {
            format!("{}({spelled})o_held({word})", if is_pointer { "" } else { "*" })
        };
        Some(match target {
            CType::Named(name) if self.all.records.contains_key(name) => {
                (name.clone(), pass(self.spelled(target, "*")?))
            }
            CType::Named(name) if !is_pointer => {
                (name.clone(), format!("({})o_argument({word})", self.spelled(target, "")?))
            }
            CType::Text => ("text".into(), format!("{word} + 1")),
            CType::Number(_) if is_out && (is_pointer || parameter.is_reference) => {
                ("out".into(), pass(self.spelled(target, "*")?))
            }
            CType::Number(spelling) if is_wide(spelling) => {
                (self.form("bits", target)?, pass(self.spelled(target, "*")?))
            }
            CType::Number(spelling) if !is_pointer => {
                let sort = if spelling == "char" {
                    "char"
                } else if spelling.ends_with("ool") {
                    "flag"
                } else {
                    "number"
                };
                (sort.into(), format!("({spelling})o_argument({word})"))
            }
            _ => {
                // An array is passed as a pointer to its first item, unless it is passed by reference.
                let kind = match kind {
                    CType::Array(None, item) if matches!(*item, CType::Number(_)) => {
                        CType::Pointer(item)
                    }
                    CType::Pointer(item) if matches!(*item, CType::Array(..)) => {
                        CType::Array(None, item)
                    }
                    CType::Pointer(item) if matches!(*item, CType::Container(..)) => *item,
                    kind => kind,
                };
                let (CType::Array(_, item) | CType::Pointer(item) | CType::Container(_, item)) =
                    &kind
                else {
                    return None;
                };
                let sort = self.form(
                    if matches!(**item, CType::Number(_) | CType::Named(_)) {
                        "list"
                    } else {
                        "grid"
                    },
                    &kind,
                )?;
                let is_by_address = is_pointer && matches!(kind, CType::Container(..));
                (
                    sort,
                    format!(
                        "{}({})o_held({word})",
                        if is_by_address { "" } else { "*" },
                        self.spelled(&kind, "(*)")?
                    ),
                )
            }
        })
    }

    fn form(&mut self, name: &str, kind: &CType) -> Option<String> {
        let kind = match kind {
            CType::Array(None, item) => &CType::Array(Some("4".into()), item.clone()),
            kind => kind,
        };
        let definition = format!("typedef {};", self.spelled(kind, "T")?);
        let filling = match kind {
            CType::Container(_, item) => format!(
                "it = T(); o_resize(it, {}, 0);",
                if matches!(**item, CType::Number(_)) { "o_rows * o_cols" } else { "o_rows" }
            ),
            CType::Pointer(item) if let CType::Pointer(cell) = &**item => {
                format!(
                    "static {}, *rows[12]; int at; for (at = 0; at < 12; at++) rows[at] = cells[at]; it = rows;",
                    self.spelled(cell, "cells[12][12]")?
                )
            }
            CType::Pointer(cell) => {
                format!("static {}; it = cells;", self.spelled(cell, "cells[144]")?)
            }
            _ => String::new(),
        };
        let walker = self.walker(&definition, kind);
        let code = format!(
            "{definition} static T it; {filling} slot->value = &it; slot->walk = {walker};"
        );
        // A second board of the same form needs room of its own.
        let code = format!("if (slot->name[0] == 'i') {{ {code} }} else {{ {code} }}");
        Some(format!("{name}:{}", self.forms.insert_full(code).0))
    }

    fn thunk(&mut self, function: &CFunction) -> Option<String> {
        let CFunction { name, class, returns, file, line, .. } = function;
        let own = class.as_ref().filter(|_| returns.is_some() && !self.all.is_static(function));
        let first = usize::from(own.is_some());
        let arguments = (first..)
            .zip(&function.parameters)
            .map(|(nth, it)| self.argument(it, &format!("words[{nth}]")));
        let (sorts, arguments): (Vec<_>, Vec<_>) =
            arguments.collect::<Option<Vec<_>>>()?.into_iter().unzip();
        let (arguments, returns) =
            (arguments.join(", "), returns.as_ref().map(|it| self.all.resolved(it)));
        let call = match own {
            Some(class) => format!(
                "(({} *)o_held(words[0]))->{name}({arguments})",
                self.all.records.get(class)?.0
            ),
            None => format!("{name}({arguments})"),
        };
        let made = match &returns {
            None => class.clone(),
            Some(CType::Pointer(item)) if let CType::Named(name) = &**item => Some(name.clone()),
            Some(CType::Named(name)) => Some(name.clone()),
            Some(_) => None,
        };
        let made = made.filter(|it| self.all.records.contains_key(it));
        let body = match (&returns, &made) {
            (None, Some(class)) if self.is_cpp => format!(
                "slot->value = new {}({arguments}); slot->walk = o_walk_{class};",
                self.all.records[class].0
            ),
            (None, Some(class)) => format!(
                "slot->value = calloc(1, sizeof({})); slot->walk = o_walk_{class};",
                self.all.records[class].0
            ),
            (Some(CType::Pointer(_)), Some(class)) => {
                format!("slot->value = (void *){call}; slot->walk = o_walk_{class};")
            }
            (
                Some(
                    kind @ (CType::Number(_)
                    | CType::Named(_)
                    | CType::Container(..)
                    | CType::Pair(_)
                    | CType::Pointer(_)),
                ),
                _,
            ) => {
                let walker = self.walker(&format!("typedef {};", self.spelled_result(kind)?), kind);
                format!("O_NEW(kept, {call}) slot->value = kept; slot->walk = {walker};")
            }
            _ => format!("{call};"),
        };
        let receiver = own.map(|class| ("this", class.clone()));
        let parameters = receiver
            .into_iter()
            .chain(function.parameters.iter().map(|it| &*it.name).zip(sorts))
            .collect_vec();
        let makes = made.filter(|made| parameters.iter().all(|(_, sort)| sort != made));
        let number = self.listing.add_function(Declaration {
            name: name.clone(),
            file: file.clone(),
            line: *line,
            parameters,
            makes,
        });
        Some(optional(&format!("if (function == {number}) {{ {body} return 1; }}")))
    }

    fn spelled_result(&self, kind: &CType) -> Option<String> {
        let CType::Pair(halves) = kind else { return self.spelled(kind, "T") };
        let [first, second] = halves.each_ref().map(|it| self.spelled(&self.all.resolved(it), ""));
        Some(format!("std::pair<{}, {}> T", first?, second?))
    }
}

/// What makes a number for a function to write into. Its low bytes come first, so any width will do.
const OUT: &str = "static long long outs[O_SLOTS]; outs[slot - o_slots] = 0; slot->value = outs + (slot - o_slots); slot->walk = o_walk_out; return form < 0; ";
