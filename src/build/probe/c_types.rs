//! Code that shows a variable of C or C++, worked out from its declaration. Templates do the rest
//! in C++, but they cannot take an array whose length is a variable, and C has none.

use rustc_hash::FxHashMap;

use crate::source::syntax::{Node, Syntax, children, descendants, fields};

/// Types that are nested deeper are not opened, which also ends a list that is linked.
const DEEPEST: usize = 3;

const NUMBERS: [&str; 2] = ["primitive_type", "sized_type_specifier"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Array,
    Pointer,
    Reference,
    Function,
}

/// One name in a declaration.
pub struct Declared<'a> {
    pub name: &'a str,
    /// What stands between the name and `base`, from the name outward.
    pub levels: Vec<Level>,
    pub base: Node<'a>,
    pub has_value: bool,
}

pub struct Types<'a> {
    syntax: &'a Syntax<'a>,
    is_cpp: bool,
    aliases: FxHashMap<&'a str, Declared<'a>>,
    structs: FxHashMap<&'a str, Node<'a>>,
}

impl<'a> Types<'a> {
    pub fn new(syntax: &'a Syntax<'a>, is_cpp: bool) -> Self {
        let mut types = Self { syntax, is_cpp, aliases: <_>::default(), structs: <_>::default() };
        for node in descendants(syntax.root(), |_| false) {
            if node.kind() == "type_definition" {
                let aliases = types.declared(node);
                types.aliases.extend(aliases.into_iter().map(|alias| (alias.name, alias)));
            } else if node.kind() == "field_declaration_list"
                && let Some(owner) = node.parent()
            {
                types.structs.insert(syntax.field(owner, "name"), node);
            }
        }
        types
    }

    /// The names of a declaration, a parameter, a field or a `typedef`.
    pub fn declared<'tree>(&self, declaration: Node<'tree>) -> Vec<Declared<'tree>>
    where
        'a: 'tree,
    {
        let Some(base) = declaration.child_by_field_name("type") else { return Vec::new() };
        let mut all = Vec::new();
        for declarator in fields(declaration, "declarator") {
            let has_value = declarator.kind() == "init_declarator";
            let (mut levels, mut inner) = (Vec::new(), Some(declarator));
            while let Some(node) = inner.filter(|node| node.kind().ends_with("_declarator")) {
                let level = match node.kind() {
                    "structured_binding_declarator" => break,
                    "array_declarator" => Some(Level::Array),
                    "pointer_declarator" => Some(Level::Pointer),
                    "reference_declarator" => Some(Level::Reference),
                    "function_declarator" => Some(Level::Function),
                    _ => None,
                };
                levels.splice(0..0, level);
                inner = node.child_by_field_name("declarator").or(children(node).pop());
            }
            let is_name =
                |node: &Node| node.kind().ends_with("identifier") && node.child_count() == 0;
            let names = match inner {
                Some(node) if node.kind() == "structured_binding_declarator" => children(node),
                name => name.into_iter().filter(is_name).collect(),
            };
            for name in names.into_iter().map(|name| self.syntax.text_of(name)) {
                all.push(Declared { name, levels: levels.clone(), base, has_value });
            }
        }
        all
    }

    /// The levels and the base of a declared name, with every `typedef` spelled out.
    pub fn resolve<'tree>(&'tree self, declared: &Declared<'tree>) -> (Vec<Level>, Node<'tree>) {
        let (mut levels, mut base) = (declared.levels.clone(), declared.base);
        for _ in 0..DEEPEST {
            let Some(alias) = self.aliases.get(self.syntax.text_of(base)) else { break };
            levels.extend(&alias.levels);
            base = alias.base;
        }
        (levels, base)
    }

    /// Whether it holds nothing but numbers.
    pub fn is_plain(&self, declared: &Declared) -> bool {
        let (levels, base) = self.resolve(declared);
        NUMBERS.contains(&base.kind()) && levels.iter().all(|&level| level == Level::Array)
    }

    /// Statements that show `value`, which is the declared name or a path to it.
    pub fn show(&self, value: &str, declared: &Declared, is_parameter: bool) -> String {
        let (mut levels, base) = self.resolve(declared);
        if let Some(first @ Level::Array) = levels.first_mut().filter(|_| is_parameter) {
            *first = Level::Pointer;
        }
        self.show_as(value, &levels, base, 0)
    }

    fn show_as(&self, value: &str, levels: &[Level], base: Node, depth: usize) -> String {
        const NOTHING: &str = "o2048_bytes(0,0);";
        let (name, nth) = (self.syntax.text_of(base), format!("o2048_{}", value.len()));
        let is_number = NUMBERS.contains(&base.kind()) && name != "void";
        let is_known = is_number || self.body(base).is_some() || self.is_cpp && name.contains('<');
        let each = || self.show_as(&format!("{value}[{nth}]"), &levels[1..], base, depth);
        match levels {
            [Level::Reference, rest @ ..] => self.show_as(value, rest, base, depth),
            [Level::Array, ..] => format!("O2048_ARRAY({nth},{value}){}", each()),
            [Level::Pointer, rest @ ..] if is_known && !levels.contains(&Level::Function) => {
                // An object beyond the first may be none, and reading one follows its pointers.
                let count =
                    if is_number || !rest.is_empty() || !self.is_cpp { "~0UL" } else { "1" };
                format!("O2048_POINTER({nth},{value},{count}){}", each())
            }
            // In C++, `Board next(board);` parses as a function.
            [] | [Level::Function] if self.is_cpp => format!("O2048_SHOW({value})"),
            [] if is_number => format!("o2048_number({value});"),
            [] => match self.body(base).filter(|_| depth < DEEPEST) {
                Some(body) => self.show_fields(&format!("{value}."), body, depth + 1),
                None => format!("O2048_SHOW({value})"),
            },
            _ => NOTHING.to_owned(),
        }
    }

    /// The fields of a struct, if the type is one of the user's.
    fn body<'tree>(&'tree self, base: Node<'tree>) -> Option<Node<'tree>> {
        let name = base.child_by_field_name("name").unwrap_or(base);
        base.child_by_field_name("body").or(self.structs.get(self.syntax.text_of(name)).copied())
    }

    /// A statement that shows the fields in `body`, each reached through `prefix`.
    pub fn show_fields(&self, prefix: &str, body: Node, depth: usize) -> String {
        let mut code = String::new();
        for field in children(body).into_iter().filter(|it| it.kind() == "field_declaration") {
            let is_static = self.syntax.has_modifier(field, "static");
            for declared in self.declared(field) {
                let (levels, base) = self.resolve(&declared);
                if !is_static && !levels.contains(&Level::Function) {
                    code +=
                        &self.show_as(&format!("{prefix}{}", declared.name), &levels, base, depth);
                }
            }
        }
        format!("{{o2048_open(1);{code}o2048_close();}}")
    }
}
