//! Probes for C and C++. The source is preprocessed first, so that a macro can hide no loop.

use super::c_types::{Declared, Level, Types};
use super::hooks::{Definition, Hooks, InScope, nothing_of};
use crate::build::adapt::Adapted;
use crate::source::syntax::{Node, Syntax, children, descendants};
use crate::source::{Dialect, Edit, SiteId};
use crate::text::{list, regex};

const RUNTIME: [(&str, &str); 2] = [
    ("oracle2048_probe.h", include_str!("runtime/oracle2048_probe.h")),
    ("oracle2048_probe.c", include_str!("runtime/oracle2048_probe.c")),
];

/// Stands for `#include` while the preprocessor runs.
const HIDDEN: &str = "#pragma oracle2048_include";

/// The text with its headers out of the preprocessor's sight.
pub fn hide_includes(text: &str) -> String {
    regex!(r"(?m)^[ \t]*#[ \t]*include").replace_all(text, format!("{HIDDEN} ")).into_owned()
}

/// What the preprocessor made of the file `name`, with its headers back and each line in its place.
pub fn restore_lines(preprocessed: &str, name: &str) -> String {
    let (mut lines, mut next): (Vec<String>, Option<usize>) = (Vec::new(), None);
    for line in preprocessed.lines() {
        if let Some(mark) = regex!(r#"^# (\d{1,5}) "(.*)""#).captures(line) {
            next = mark[1].parse().ok().filter(|&number| number > 0 && &mark[2] == name);
        } else if let Some(number) = &mut next {
            lines.resize(lines.len().max(*number), String::new());
            lines[*number - 1] += &match line.strip_prefix(HIDDEN) {
                Some(header) => format!("#include {}", header.replace(' ', "")),
                None if line.starts_with("#pragma") => String::new(),
                None => format!("{line} "),
            };
            *number += 1;
        }
    }
    lines.join("\n") + "\n"
}

pub struct C<'a> {
    syntax: &'a Syntax<'a>,
    types: Types<'a>,
    is_cpp: bool,
}

impl<'a> C<'a> {
    pub fn new(syntax: &'a Syntax<'a>, dialect: Dialect) -> Self {
        let is_cpp = dialect == Dialect::Cpp;
        Self { syntax, types: Types::new(syntax, is_cpp), is_cpp }
    }

    /// The variables of a declaration. One that has no address, or no storage yet, is left out.
    fn variables(&self, declaration: Node, is_parameter: bool) -> Vec<InScope> {
        let has = |keyword| self.syntax.has_modifier(declaration, keyword);
        let mut declared = self.types.declared(declaration);
        declared.retain(|each| !has("extern") && !has("register") && !self.is_function(each));
        let show = |each: &Declared| self.types.show(each.name, each, is_parameter);
        declared.iter().map(|each| variable(each.name, &show(each))).collect()
    }

    /// C++ cannot tell a function from a variable with arguments, but no number takes those.
    fn is_function(&self, declared: &Declared) -> bool {
        declared.levels.contains(&Level::Function)
            && (!self.is_cpp || declared.base.kind() == "primitive_type")
    }

    fn globals(&self) -> String {
        let top = children(self.syntax.root());
        let mut code = String::new();
        for declaration in top.into_iter().filter(|node| node.kind() == "declaration") {
            for declared in self.types.declared(declaration) {
                let is_function = declared.levels.contains(&Level::Function)
                    && (self.is_function(&declared) || !self.is_variable(declared.name));
                if !is_function && !self.syntax.has_modifier(declaration, "extern") {
                    let value = format!("{}{}", if self.is_cpp { "::" } else { "" }, declared.name);
                    let show = self.types.show(&value, &declared, false);
                    code += &variable(&format!(".{}", declared.name), &show).code;
                }
            }
        }
        code
    }

    /// Whether the name is used with an index anywhere.
    fn is_variable(&self, name: &str) -> bool {
        self.syntax.text.contains(&format!("{name}["))
    }
}

fn variable(name: &str, show: &str) -> InScope {
    let code = format!("if(o2048_name(\"{name}\")){{{show}o2048_done();}}");
    InScope { name: name.to_owned(), code }
}

impl Hooks for C<'_> {
    const BLOCKS: &'static [&'static str] = &["compound_statement", "case_statement"];

    fn definition<'tree>(&self, node: Node<'tree>, outer: &[InScope]) -> Option<Definition<'tree>> {
        let is_lambda = node.kind() == "lambda_expression";
        let body = node.child_by_field_name("body").filter(|body| {
            (is_lambda || node.kind() == "function_definition") && body.kind() == Self::BLOCKS[0]
        })?;
        let is_list = |node: Node| node.kind() == "parameter_list";
        let head = node.child_by_field_name("declarator");
        let parameters = head.and_then(|head| descendants(head, is_list).find(|&it| is_list(it)));
        let (mut scope, mut name) = (Vec::new(), "");
        if is_lambda {
            if self.syntax.field(node, "captures") == "[&]" {
                scope.extend_from_slice(outer);
            }
            name = node.parent().map_or("", |holder| self.syntax.field(holder, "declarator"));
        } else if let Some(declarator) = parameters.and_then(|list| list.parent()) {
            name = self.syntax.field(declarator, "declarator");
            let is_in_class = node.parent().is_some_and(|it| it.kind() == "field_declaration_list");
            if is_in_class && !self.syntax.has_modifier(node, "static") {
                scope.push(variable("this", "o2048_fields();"));
            }
        }
        for parameter in parameters.map_or(Vec::new(), children) {
            scope.extend(self.variables(parameter, true));
        }
        Some(Definition { name: name.rsplit(':').next()?.to_owned(), body, scope })
    }

    fn declared(&self, node: Node) -> Vec<InScope> {
        let is_local = node.parent().is_some_and(|parent| {
            Self::BLOCKS.contains(&parent.kind()) || parent.kind() == "for_statement"
        });
        if is_local && node.kind() == "declaration" {
            self.variables(node, false)
        } else {
            Vec::new()
        }
    }

    fn declared_within(&self, node: Node) -> Vec<InScope> {
        if node.kind() == "for_range_loop" { self.variables(node, false) } else { Vec::new() }
    }

    fn is_opaque(&self, node: Node) -> bool {
        node.kind() == "friend_declaration"
            || node.kind() == "function_definition" && self.syntax.has_modifier(node, "constexpr")
    }

    fn probe(&self, site: SiteId, scope: &[InScope]) -> String {
        let variables = list(scope.iter().map(|variable| &variable.code), "");
        format!("if(o2048_at({site})){{{variables}o2048_globals();}}")
    }

    fn give_up(&self, function: Node, site: SiteId) -> Option<String> {
        // Anything else returns a pointer, or is a lambda.
        function
            .child_by_field_name("declarator")
            .filter(|it| it.kind() == "function_declarator")?;
        let result = Some(self.syntax.field(function, "type")).filter(|it| !it.is_empty())?;
        Some(format!("if(o2048_gives_up({site}))return {};", nothing_of(result, self.syntax.text)?))
    }

    fn open_function(&self, _: Node, body: Node, probe: String, edits: &mut Vec<Edit>) {
        edits.push(Edit::insert(body.start_byte() + 1, format!("O2048_FRAME {probe}")));
    }

    fn leave(&self, node: Node, edits: &mut Vec<Edit>) {
        if node.kind() == "field_declaration_list" && self.is_cpp {
            let fields = self.types.show_fields("this->", node, 0);
            edits.push(Edit::insert(
                node.end_byte() - 1,
                format!("public:void o2048_fields()const{fields}"),
            ));
        }
    }

    fn fill(&self, statement: Node, site: SiteId) -> String {
        let has = |word| self.syntax.has_modifier(statement, word);
        let is_automatic = statement.kind() == "declaration"
            && !["static", "extern", "register", "const"].into_iter().any(has);
        let declared = self.types.declared(statement).into_iter();
        let unset = declared.filter(|it| is_automatic && !it.has_value && self.types.is_plain(it));
        list(
            unset.map(|Declared { name, .. }| format!("o2048_fill({site},&{name},sizeof {name});")),
            "",
        )
    }

    fn link(&self, source: &mut Adapted) {
        source.text += &format!("\nstatic void o2048_globals(void){{{}}}\n", self.globals());
        source.companions = &RUNTIME;
        source.flags.extend(["-O0", "-include", RUNTIME[0].0, RUNTIME[1].0]);
    }
}
