//! What the declarations of C and C++ say, as far as a game's board and its moves need.

use std::collections::HashMap;

use indexmap::IndexMap;
use itertools::Itertools;

use crate::source::syntax::{Node, Syntax, children, descendants, fields};
use crate::text::regex;

#[derive(Clone, Debug, PartialEq)]
pub enum CType {
    /// By its spelling.
    Number(String),
    Text,
    Void,
    /// A struct, a class or an enum; or something that is not known.
    Named(String),
    /// Its length as it is written, if it is.
    Array(Option<String>, Box<CType>),
    Pointer(Box<CType>),
    /// A `vector` or an `array`, by its spelling.
    Container(String, Box<CType>),
    Pair(Box<[CType; 2]>),
}

pub struct CVariable {
    pub name: String,
    pub kind: CType,
    pub is_reference: bool,
}

pub struct CFunction {
    /// With its namespaces, or its class.
    pub name: String,
    pub class: Option<String>,
    pub parameters: Vec<CVariable>,
    /// A constructor has none.
    pub returns: Option<CType>,
    pub file: String,
    pub line: usize,
}

#[derive(Default)]
pub struct Declarations {
    aliases: HashMap<String, CType>,
    /// By their names: how the type is spelled, and its fields or its members.
    pub records: IndexMap<String, (String, Vec<CVariable>)>,
    pub enums: IndexMap<String, (String, Vec<String>)>,
    pub globals: Vec<CVariable>,
    pub functions: Vec<CFunction>,
    pub namespaces: Vec<String>,
    /// The numbers that have names.
    pub constants: Vec<String>,
    /// The methods that need no object.
    statics: Vec<String>,
}

impl Declarations {
    pub fn add(&mut self, syntax: &Syntax, file: &str) {
        let mut reader = CReader { all: self, syntax, file };
        reader.block(syntax.root(), None);
    }

    pub fn is_static(&self, function: &CFunction) -> bool {
        self.statics.contains(&function.name)
    }

    /// The type behind any aliases.
    pub fn resolved(&self, kind: &CType) -> CType {
        self.resolved_within(kind, 8)
    }

    fn resolved_within(&self, kind: &CType, depth: usize) -> CType {
        let inner = |it: &CType| Box::new(self.resolved_within(it, depth));
        match kind {
            CType::Named(name)
                if depth > 0
                    && let Some(other) = self.aliases.get(name).filter(|it| *it != kind) =>
            {
                self.resolved_within(other, depth - 1)
            }
            CType::Array(length, item) => CType::Array(length.clone(), inner(item)),
            CType::Pointer(item) => CType::Pointer(inner(item)),
            CType::Container(spelling, item) => CType::Container(spelling.clone(), inner(item)),
            other => other.clone(),
        }
    }
}

struct CReader<'a> {
    all: &'a mut Declarations,
    syntax: &'a Syntax<'a>,
    file: &'a str,
}

impl CReader<'_> {
    /// Gives the fields, if it is the body of `class`.
    fn block(&mut self, block: Node, class: Option<&str>) -> Vec<CVariable> {
        let mut own = Vec::new();
        for node in children(block) {
            let base = node.child_by_field_name("type").map(|it| self.base(it, node, class));
            let declared = fields(node, "declarator")
                .into_iter()
                .map(|it| self.declared(it, base.clone().unwrap_or(CType::Void)))
                .collect_vec();
            match node.kind() {
                "struct_specifier" | "class_specifier" | "enum_specifier" => {
                    _ = self.base(node, node, class);
                }
                "type_definition" => {
                    self.all.aliases.extend(declared.into_iter().map(|(it, _)| (it.name, it.kind)));
                }
                "alias_declaration" => self
                    .all
                    .aliases
                    .extend(base.map(|it| (self.syntax.field(node, "name").to_owned(), it))),
                "preproc_def"
                    if self
                        .syntax
                        .field(node, "value")
                        .trim()
                        .starts_with(|c: char| c.is_ascii_digit() || c == '\'') =>
                {
                    self.all.constants.push(self.syntax.field(node, "name").to_owned());
                }
                "function_definition" => self.function(node, declared, base.is_some(), class),
                "declaration" | "field_declaration" => {
                    let (functions, variables): (Vec<_>, Vec<_>) =
                        declared.into_iter().partition(|it| it.1.is_some());
                    if let Some(class) = class.filter(|_| self.syntax.has_modifier(node, "static"))
                    {
                        self.all.statics.extend(
                            functions.iter().map(|(it, _)| format!("{class}::{}", it.name)),
                        );
                    }
                    let variables = variables.into_iter().map(|(it, _)| it);
                    if self.syntax.has_modifier(node, "const")
                        || self.syntax.has_modifier(node, "constexpr")
                    {
                        self.all.constants.extend(
                            variables
                                .filter(|it| class.is_none() && matches!(it.kind, CType::Number(_)))
                                .map(|it| it.name),
                        );
                    } else if class.is_some() {
                        own.extend(variables);
                    } else if !self.syntax.has_modifier(node, "extern") {
                        self.all.globals.extend(variables.filter(|it| !it.name.contains("::")));
                    }
                }
                "namespace_definition" | "linkage_specification" => {
                    self.all.namespaces.extend(
                        node.child_by_field_name("name")
                            .map(|it| self.syntax.text_of(it).to_owned()),
                    );
                    own.extend(
                        node.child_by_field_name("body")
                            .map(|body| self.block(body, class))
                            .unwrap_or_default(),
                    );
                }
                kind if kind.starts_with("preproc_") => own.extend(self.block(node, class)),
                _ => (),
            }
        }
        own
    }

    fn function(
        &mut self,
        node: Node,
        declared: Vec<(CVariable, Option<Node>)>,
        has_type: bool,
        class: Option<&str>,
    ) {
        let Some((CVariable { name, kind, .. }, Some(list))) = declared.into_iter().next() else {
            return;
        };
        let name = class.map_or(name.clone(), |class| format!("{class}::{name}"));
        let class = name
            .rsplit("::")
            .nth(1)
            .filter(|it| !self.all.namespaces.iter().any(|other| other == it))
            .map(String::from);
        let needed = children(list).into_iter().filter(|it| it.kind() == "parameter_declaration");
        let parameter = |it: Node| {
            let base = self.base(it.child_by_field_name("type")?, it, None);
            let unnamed =
                || CVariable { name: "_".into(), kind: base.clone(), is_reference: false };
            Some(
                it.child_by_field_name("declarator")
                    .map_or_else(unnamed, |it| self.declared(it, base.clone()).0),
            )
            .filter(|it| it.kind != CType::Void)
        };
        let parameters = needed.filter_map(parameter).collect();
        if class.is_some() && self.syntax.has_modifier(node, "static") {
            self.all.statics.push(name.clone());
        }
        if !name.contains(['~', '<']) && !name.contains("operator") && name != "main" {
            let (file, line) = (self.file.to_owned(), node.start_position().row + 1);
            self.all.functions.push(CFunction {
                name,
                class,
                parameters,
                returns: has_type.then_some(kind),
                file,
                line,
            });
        }
    }

    /// The type before the declarators. A struct or an enum that is defined there is noted.
    fn base(&mut self, node: Node, statement: Node, class: Option<&str>) -> CType {
        let text = self.syntax.text_of(node);
        let arguments = descendants(node, |_| false)
            .find(|it| it.kind() == "template_argument_list")
            .map(children)
            .unwrap_or_default();
        let mut items = arguments
            .into_iter()
            .filter_map(|it| Some(self.base(it.child_by_field_name("type")?, it, class)));
        match node.kind() {
            "type_descriptor" => node.child_by_field_name("type").map_or(CType::Void, |it| self.base(it, node, class)),
            "struct_specifier" | "class_specifier" | "enum_specifier" => self.definition(node, statement, class),
            _ if regex!(r"^(std::)?(vector|array|deque)\s*<").is_match(text) => CType::Container(text.into(), items.next().unwrap_or(CType::Void).into()),
            _ if regex!(r"^(std::)?pair\s*<").is_match(text) => items.collect_array().map_or(CType::Void, |it| CType::Pair(it.into())),
            _ if regex!(r"^(std::)?string$").is_match(text) => CType::Text,
            _ if text == "void" => CType::Void,
            _ if regex!(r"^(std::)?(u?int\w*_t|size_t|(un)?signed\b.*|long\b.*|short\b.*|int|char|bool|_Bool)$").is_match(text) => CType::Number(text.into()),
            _ => CType::Named(text.rsplit("::").next().unwrap_or(text).into()),
        }
    }

    fn definition(&mut self, node: Node, statement: Node, class: Option<&str>) -> CType {
        let (tag, alias) =
            (self.syntax.field(node, "name"), self.syntax.field(statement, "declarator"));
        let name =
            if tag.is_empty() && statement.kind() == "type_definition" { alias } else { tag };
        let keyword = if tag.is_empty() { "" } else { node.kind().trim_end_matches("_specifier") };
        let outer = class.map_or(String::new(), |class| format!("{class}::"));
        let spelling = format!("{keyword} {outer}{name}");
        match node.child_by_field_name("body") {
            Some(body) if node.kind() == "enum_specifier" => {
                let is_scoped =
                    regex!(r"^enum\s+(class|struct)").is_match(self.syntax.text_of(node));
                let scope = if is_scoped { format!("{outer}{name}::") } else { outer };
                let members = children(body)
                    .into_iter()
                    .map(|it| format!("{scope}{}", self.syntax.field(it, "name")))
                    .collect_vec();
                self.all.constants.extend(members.iter().filter(|_| !is_scoped).cloned());
                self.all.enums.insert(name.into(), (spelling, members));
            }
            Some(body) if !name.is_empty() => {
                let fields = self.block(body, Some(name));
                self.all.records.insert(name.into(), (spelling, fields));
            }
            _ => (),
        }
        CType::Named(name.into())
    }

    /// Also gives its parameters, if it is a function.
    fn declared<'tree>(&self, node: Node<'tree>, kind: CType) -> (CVariable, Option<Node<'tree>>) {
        let inner = node
            .child_by_field_name("declarator")
            .or_else(|| node.named_child(0).filter(|_| node.kind().ends_with("_declarator")));
        let within = |kind: CType| match inner {
            Some(inner) => self.declared(inner, kind),
            None => (CVariable { name: "_".into(), kind, is_reference: false }, None),
        };
        match node.kind().trim_start_matches("abstract_") {
            "array_declarator" => within(CType::Array(
                node.child_by_field_name("size").map(|it| self.syntax.text_of(it).into()),
                kind.into(),
            )),
            "pointer_declarator" if kind == CType::Number("char".into()) => within(CType::Text),
            "pointer_declarator" => within(CType::Pointer(kind.into())),
            "reference_declarator" => {
                let (variable, parameters) = within(kind);
                (CVariable { is_reference: true, ..variable }, parameters)
            }
            "function_declarator" => (within(kind).0, node.child_by_field_name("parameters")),
            "init_declarator" | "parenthesized_declarator" => within(kind),
            _ => (
                CVariable { name: self.syntax.text_of(node).into(), kind, is_reference: false },
                None,
            ),
        }
    }
}
