//! Writes a module within each of a crate's, which sees its private items and offers them to `driver.rs`.

use std::collections::HashMap;

use itertools::Itertools;

use crate::bind::drivers::glue::{Declaration, Listing, optional};
use crate::source::syntax::{Node, Syntax, children};
use crate::text::regex;

/// The size of a board, for a type that is generic over it.
const SIDE: &str = "4";

#[derive(Default)]
pub struct RustGlue {
    pub listing: Listing,
    /// What the crate defines: what each alias stands for, and whether each type can be cloned.
    aliases: HashMap<String, String>,
    types: HashMap<String, bool>,
    forms: Vec<String>,
}

/// The code of one module: its items, and what registers them.
#[derive(Default)]
struct ModuleGlue {
    items: String,
    entries: String,
}

impl RustGlue {
    /// Notes a file's types, so that any other file can name them.
    pub fn declare(&mut self, syntax: &Syntax, block: Node) {
        for item in children(block) {
            let name = syntax.field(item, "name").to_owned();
            match item.kind() {
                "type_item" => _ = self.aliases.insert(name, syntax.field(item, "type").into()),
                "struct_item" | "enum_item" => {
                    let is_clone = attributes(syntax, item).contains("Clone")
                        || syntax.text.contains(&format!("Clone for {name}"));
                    self.types.insert(name, is_clone);
                }
                "mod_item" => item
                    .child_by_field_name("body")
                    .into_iter()
                    .for_each(|body| self.declare(syntax, body)),
                _ => (),
            }
        }
    }

    /// The text of a file or of a module within one, with its glue at its end.
    pub fn with_glue(&mut self, syntax: &Syntax, block: Node, file: &str) -> String {
        let (mut glue, mut text, mut done) =
            (ModuleGlue::default(), String::new(), block.start_byte());
        for item in
            children(block).into_iter().filter(|it| !attributes(syntax, *it).contains("test"))
        {
            let name = syntax.field(item, "name");
            match item.kind() {
                "struct_item" => self.structure(syntax, item, file, &mut glue),
                "enum_item" => self.enumeration(syntax, item, &mut glue),
                "function_item" if name != "main" => {
                    glue.entries.extend(self.thunk(syntax, item, None, file));
                }
                "impl_item" => {
                    let functions =
                        item.child_by_field_name("body").map(children).unwrap_or_default();
                    let functions = functions.into_iter().filter(|it| it.kind() == "function_item");
                    glue.entries.extend(
                        functions.filter_map(|it| self.thunk(syntax, it, Some(item), file)),
                    );
                }
                "mod_item" => {
                    glue.entries +=
                        &optional(&format!("super::{name}::oracle2048_glue::register(host);"));
                    if let Some(body) = item.child_by_field_name("body") {
                        text += &syntax.text[done..body.start_byte()];
                        text += &self.with_glue(syntax, body, file);
                        done = body.end_byte();
                    }
                }
                _ => (),
            }
        }
        let end = block.end_byte() - usize::from(block.kind() == "declaration_list");
        let ModuleGlue { items, entries } = glue;
        format!(
            "{text}{}\npub mod oracle2048_glue {{ use super::*; use crate::oracle2048_driver as o; use crate::oracle2048_driver::{{Visit as _, Walk as _}};\n\
             {items}pub fn register(host: &mut o::Host) {{\n{entries}}} }}\n{}",
            &syntax.text[done..end],
            &syntax.text[end..block.end_byte()],
        )
    }

    fn structure(&mut self, syntax: &Syntax, item: Node, file: &str, glue: &mut ModuleGlue) {
        let (name, fields) = (syntax.field(item, "name"), field_names(syntax, item));
        let Some((arguments, _)) = instance(syntax, item) else { return };
        let visits = match &fields[..] {
            // A tile or a board in a wrapper is just that.
            [only] if only == "0" => "o::Maybe(&mut self.0).visit(walker);".into(),
            _ => format!(
                "walker.record(&mut |walker| {{ {} }});",
                visits(&fields, |it| format!("&mut self.{it}"))
            ),
        };
        let blanks = fields.iter().map(|it| format!("{it}: o::Walk::blank(sides)?")).join(", ");
        let blank = optional(&format!(
            "fn blank(sides: &[usize]) -> ::std::option::Option<Self> {{ ::std::option::Option::Some(Self {{ {blanks} }}) }}"
        ));
        glue.items += &format!(
            "impl o::Walk for {name}{arguments} {{ fn walk(&mut self, walker: &mut o::Walker) {{\n{}}}\n{blank}}}\n",
            optional(&visits)
        );
        let (line, makes) = (item.start_position().row + 1, Some(name.into()));
        let number = self.listing.add_function(Declaration {
            name: format!("{name}::blank"),
            file: file.into(),
            line,
            parameters: Vec::new(),
            makes,
        });
        glue.entries += &optional(&format!(
            "host.functions.push(({number}, |host, words| host.make::<{name}{arguments}>(&[words[0], \"4\", \"4\"])));"
        ));
    }

    fn enumeration(&mut self, syntax: &Syntax, item: Node, glue: &mut ModuleGlue) {
        let name = syntax.field(item, "name");
        let variants = item
            .child_by_field_name("body")
            .map(children)
            .unwrap_or_default()
            .into_iter()
            .filter(|it| it.kind() == "enum_variant");
        let variants = variants
            .map(|it| (format!("{name}::{}", syntax.field(it, "name")), field_names(syntax, it)))
            .collect_vec();
        for (variant, _) in variants.iter().filter(|(_, fields)| fields.is_empty()) {
            self.listing.add_constant(variant, name);
            glue.entries += &optional(&format!(
                "host.constants.push(({variant:?}, || ::std::boxed::Box::new({variant})));"
            ));
        }
        let arm = |(variant, fields): &(String, Vec<String>)| {
            let (bound, word) = (
                fields.iter().map(|it| format!("{it}: it_{it}")).join(", "),
                format!("{:?}", variant.rsplit(':').next().unwrap_or_default()),
            );
            format!(
                "{variant} {{ {bound} }} => {{ walker.value({word:?}); {} }}",
                visits(fields, |it| format!("it_{it}"))
            )
        };
        let (walk, blank) = match &variants.iter().sorted_by_key(|it| it.1.len()).collect_vec()[..]
        {
            // As `Cell::Empty` and `Cell::Tile(2)`.
            [(empty, none), (tile, only)] if none.is_empty() && *only == ["0"] => (
                format!(
                    "let is_there = ::std::matches!(*self, {tile}(..)); walker.optional(is_there, &mut |walker, is_due| {{ \
                     if let ::std::option::Option::Some(is_due) = is_due {{ *self = o::Walk::blank(&[]).filter(|_| is_due).map_or({empty}, {tile}); }} \
                     if let {tile}(it) = self {{ o::Maybe(it).visit(walker); }} }});"
                ),
                format!("::std::option::Option::Some({empty})"),
            ),
            _ => (
                format!("match self {{ {} }}", variants.iter().map(arm).join(" ")),
                "::std::option::Option::None".into(),
            ),
        };
        if item.child_by_field_name("type_parameters").is_none() {
            let blank = optional(&format!(
                "fn blank(_: &[usize]) -> ::std::option::Option<Self> {{ {blank} }}"
            ));
            glue.items += &format!(
                "impl o::Walk for {name} {{ fn walk(&mut self, walker: &mut o::Walker) {{\n{}}}\n{blank}}}\n",
                optional(&walk)
            );
        }
    }

    /// `within` is the `impl` of a method.
    fn thunk(
        &mut self,
        syntax: &Syntax,
        function: Node,
        within: Option<Node>,
        file: &str,
    ) -> Option<String> {
        let generics = within
            .into_iter()
            .chain([function])
            .map(|it| Some(instance(syntax, it)?.1))
            .collect::<Option<Vec<_>>>()?
            .concat();
        let own = within.map_or("", |it| syntax.field(it, "type"));
        let concrete = |text: &str| {
            let word = |it: &regex_lite::Captures| {
                if generics.iter().any(|name| *name == &it[0]) {
                    SIDE.to_owned()
                } else {
                    it[0].to_owned()
                }
            };
            regex!(r"\w+")
                .replace_all(&regex!(r"\bSelf\b").replace_all(text, own), word)
                .into_owned()
        };
        let (mut takes, mut arguments, mut returns, mut parameters, mut forms) =
            (String::new(), Vec::new(), String::new(), Vec::new(), String::new());
        for (nth, parameter) in (1..).zip(children(function.child_by_field_name("parameters")?)) {
            let is_own = parameter.kind() == "self_parameter";
            let written = if is_own {
                syntax.text_of(parameter).replace("self", "Self")
            } else {
                syntax.field(parameter, "type").to_owned()
            };
            let found = regex!(r"(?s)^(&(?:'\w+ )?(?:mut )?|mut )?(.*)$").captures(&written)?;
            let is_borrowed = written.starts_with('&');
            let kind = concrete(&regex!(r"(?s)^\[([^;]*(\[.*\])?[^;]*)\]$").replace(
                if &found[2] == "str" { "String" } else { &found[2] },
                "::std::vec::Vec<$1>",
            ));
            let name = if is_own {
                "self"
            } else {
                syntax.field(parameter, "pattern").trim_start_matches("mut ")
            };
            let is_clone = self.types.get(bare(&kind)).is_none_or(|&it| it);
            let sort = self.sort(&kind, is_borrowed, is_clone, &mut forms);
            takes += &format!("let mut it_{nth}: {kind} = host.take(words[{nth}])?; ");
            arguments.push(match () {
                _ if is_borrowed => format!("&mut it_{nth}"),
                _ if is_clone => format!("it_{nth}.clone()"),
                _ => format!("it_{nth}"),
            });
            returns.extend(
                (is_borrowed || is_clone)
                    .then(|| format!("host.put_back(words[{nth}], it_{nth}); ")),
            );
            parameters.push((name, sort));
        }
        let (name, returned) =
            (syntax.field(function, "name"), concrete(syntax.field(function, "return_type")));
        let path = if own.is_empty() {
            format!("super::{name}")
        } else {
            format!("<{}>::{name}", concrete(own))
        };
        let made = regex!(r"^(Result|Option)<").replace(&returned, "").into_owned();
        let makes = Some(bare(&made)).filter(|it| {
            self.types.contains_key(*it)
                && parameters.iter().all(|(_, sort)| sort != it && !sort.starts_with("grid:"))
        });
        let opening = if makes.is_some() && made != returned { ".into_iter().next()?" } else { "" };
        let name = if own.is_empty() { name.to_owned() } else { format!("{}::{name}", bare(own)) };
        let declaration = Declaration {
            name,
            file: file.into(),
            line: function.start_position().row + 1,
            parameters,
            makes: makes.map(String::from),
        };
        let number = self.listing.add_function(declaration);
        let call = format!(
            "{takes}let result = {path}({}){opening}; {returns}host.keep(words[0], result)",
            arguments.join(", ")
        );
        Some(
            forms
                + &optional(&format!(
                    "host.functions.push(({number}, |host, words| {{ {call} }}));"
                )),
        )
    }

    /// A form that is new is added to `forms`.
    fn sort(
        &mut self,
        kind: &str,
        is_borrowed: bool,
        is_clone: bool,
        forms: &mut String,
    ) -> String {
        let mut plain = kind.to_owned();
        for _ in 0..4 {
            plain = regex!(r"\w+")
                .replace_all(&plain, |it: &regex_lite::Captures| {
                    self.aliases.get(&it[0]).map_or(&it[0], |it| it).to_owned()
                })
                .into_owned();
        }
        let form = match (plain.matches('[').count() + plain.matches("Vec<").count(), &*plain) {
            (0, "u64") => "bits",
            (0, "bool") => return "flag".into(),
            (0, "char") => return "char".into(),
            (0, "String") => return "text".into(),
            (0, _) if regex!(r"^[ui](\d+|size)$").is_match(&plain) => {
                return if is_borrowed { "out" } else { "number" }.into();
            }
            // A move uses it up, so it is made anew for each.
            (0, _)
                if !is_borrowed
                    && !is_clone
                    && !regex!(r"(?i)dir|move|action").is_match(&plain) =>
            {
                "grid"
            }
            (0, _) => return bare(&plain).into(),
            (1, _) => "list",
            _ => "grid",
        };
        let number = self.forms.iter().position(|it| *it == plain).unwrap_or_else(|| {
            self.forms.push(plain);
            self.forms.len() - 1
        });
        *forms += &optional(&format!(
            "host.forms.push(({number}, |host, words| host.make::<{kind}>(words)));"
        ));
        format!("{form}:{number}")
    }
}

/// The name of a type, without its path and its arguments.
fn bare(kind: &str) -> &str {
    kind.split(['<', '>', ',']).next().and_then(|it| it.rsplit("::").next()).unwrap_or(kind).trim()
}

fn attributes(syntax: &Syntax, item: Node) -> String {
    let before = std::iter::successors(item.prev_named_sibling(), Node::prev_named_sibling);
    before
        .take_while(|it| it.kind() == "attribute_item" || it.is_extra())
        .filter(|it| !it.is_extra())
        .map(|it| syntax.text_of(it))
        .collect()
}

/// The arguments that make an item concrete, and the names that they stand for. Only constants can be given.
fn instance<'a>(syntax: &Syntax<'a>, item: Node) -> Option<(String, Vec<&'a str>)> {
    let parameters = item.child_by_field_name("type_parameters").map(children).unwrap_or_default();
    let name = |it: &Node| (it.kind() == "const_parameter").then(|| syntax.field(*it, "name"));
    let names = parameters.iter().map(name).collect::<Option<Vec<_>>>()?;
    Some((
        if names.is_empty() {
            String::new()
        } else {
            format!("<{}>", names.iter().map(|_| SIDE).join(", "))
        },
        names,
    ))
}

fn field_names(syntax: &Syntax, item: Node) -> Vec<String> {
    let Some(body) = item.child_by_field_name("body") else { return Vec::new() };
    let unnamed = (0..crate::source::syntax::fields(body, "type").len()).map(|nth| nth.to_string());
    let named = children(body)
        .into_iter()
        .filter(|it| it.kind() == "field_declaration")
        .map(|it| syntax.field(it, "name").to_owned());
    unnamed.chain(named).collect()
}

fn visits(fields: &[String], place: impl Fn(&str) -> String) -> String {
    fields
        .iter()
        .map(|it| {
            format!("walker.field({it:?}, &mut |walker| o::Maybe({}).visit(walker));", place(it))
        })
        .join(" ")
}
