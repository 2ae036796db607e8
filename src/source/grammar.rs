//! What a node is, in any of the languages. Their grammars use nearly the same names.

use super::Dialect;
use super::syntax::{Node, Syntax, ancestors, children, descendants};
use crate::text::regex;

#[derive(Clone, Copy)]
pub struct Grammar<'a> {
    pub syntax: &'a Syntax<'a>,
    pub dialect: Dialect,
}

pub const COMPARISONS: &str = "< <= > >= == != === !==";
pub const CONNECTIVES: &str = "&& || and or";

/// Conditions of Rust that match a pattern, and so can be neither negated nor repeated.
pub const MATCHINGS: &str = "let_condition let_chain";

const FUNCTIONS: &str = "function_definition function_declaration function_expression function_item \
    method_definition method_declaration constructor_declaration generator_function_declaration";
pub const LAMBDAS: &str = "lambda lambda_expression arrow_function closure_expression";
const BLOCKS: &str = "block statement_block compound_statement match_block switch_block class_body \
    constructor_body module program";
const LOOPS: &str = "for_statement for_in_statement for_range_loop enhanced_for_statement \
    for_expression while_statement while_expression do_statement loop_expression";
pub const WRAPPERS: &str = "parenthesized_expression condition_clause";
const SUBSCRIPTS: &str = "subscript subscript_expression array_access index_expression";
const CALLS: &str = "call call_expression method_invocation";
const FIELDS: &str = "attribute member_expression field_access field_expression";
const ASSIGNMENTS: &str = "assignment augmented_assignment assignment_expression \
    augmented_assignment_expression compound_assignment_expr";
pub const JUMPS: &str = "break_statement continue_statement break_expression continue_expression";

/// A compiler must know what these hold, or they are no code.
const OPAQUE: &str = "preproc_def preproc_function_def template_argument_list type_arguments \
    array_declarator sizeof_expression static_assert_declaration enum_specifier enum_declaration \
    switch_label annotation decorator attribute_item const_item static_item enum_item array_type \
    macro_invocation macro_definition match_pattern case_pattern type_annotation parameters \
    formal_parameters parameter_list field_initializer_list string template_string ERROR";

pub fn is(node: Node, kinds: &str) -> bool {
    is_among(node.kind(), kinds)
}

pub fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|it| it == word && !word.is_empty())
}

/// Whether the node has this role in its parent.
pub fn plays(node: Node, field: &str) -> bool {
    let holds = |parent: Node| {
        parent.children_by_field_name(field, &mut parent.walk()).any(|it| it == node)
    };
    node.parent().is_some_and(holds)
}

pub fn is_subscript(node: Node) -> bool {
    is(node, SUBSCRIPTS)
}

pub fn is_field(node: Node) -> bool {
    is(node, FIELDS)
}

pub fn is_call(node: Node) -> bool {
    is(node, CALLS)
}

pub fn is_assignment(node: Node) -> bool {
    is(node, ASSIGNMENTS)
}

pub fn is_loop(node: Node) -> bool {
    is(node, LOOPS)
}

pub fn is_function(node: Node) -> bool {
    is(node, FUNCTIONS) || is(node, LAMBDAS)
}

pub fn function_around(node: Node) -> Option<Node> {
    ancestors(node).find(|&it| is_function(it))
}

/// What holds a node within its function, the innermost first.
pub fn holders(node: Node) -> impl Iterator<Item = Node> {
    ancestors(node).take_while(|&it| !is_function(it))
}

pub fn is_block(node: Node) -> bool {
    is(node, BLOCKS)
}

/// The operator of an expression or an assignment, if it has just one.
pub fn operator(node: Node) -> Option<Node> {
    let has_one = is_assignment(node)
        || is(node, "binary_expression binary_operator boolean_operator comparison_operator")
        || is(node, "unary_expression unary_operator not_operator update_expression");
    let tokens: Vec<Node> = node.children(&mut node.walk()).filter(|it| !it.is_named()).collect();
    tokens.first().copied().filter(|_| has_one && tokens.len() == 1)
}

pub fn has_operator(node: Node, operators: &str) -> bool {
    operator(node).is_some_and(|it| is(it, operators))
}

/// The node with the brackets that stand around it.
pub fn wrapped(node: Node) -> Node {
    ancestors(node).take_while(|&it| is(it, WRAPPERS)).last().unwrap_or(node)
}

/// What a statement does.
pub fn deed(statement: Node) -> Node {
    statement
        .named_child(0)
        .filter(|_| statement.kind() == "expression_statement")
        .unwrap_or(statement)
}

pub fn is_logical(node: Node) -> bool {
    let is_negation = has_operator(node, "! not") && !is_assignment(node);
    node.kind() == "comparison_operator"
        || has_operator(node, COMPARISONS)
        || has_operator(node, CONNECTIVES)
        || is_negation
}

pub fn is_condition(node: Node) -> bool {
    let Some(parent) = node
        .parent()
        .filter(|it| !it.kind().starts_with("switch") && !it.kind().starts_with("preproc"))
    else {
        return false;
    };
    let is_in_the_middle = parent.kind() == "conditional_expression"
        && parent.child_by_field_name("condition").is_none()
        && children(parent).get(1) == Some(&node);
    plays(node, "condition") || parent.kind() == "if_clause" || is_in_the_middle
}

/// The index of a subscript, if it has just one.
pub fn index_of(subscript: Node) -> Option<Node> {
    let [_, index] = children(subscript)[..] else { return None };
    if index.kind() == "subscript_argument_list" { index.named_child(0) } else { Some(index) }
}

/// Whether it prints or draws, or lies in a function that does nothing else.
pub fn only_shows(grammar: Grammar, switch: Node) -> bool {
    let shows = regex!(r"(?i)^(std::)?(cout|cerr)\b|^[\w.:]*(print|draw|blit|console\.)\w*\s*\(");
    let function = ancestors(switch).find_map(|it| grammar.function_name(it));
    shows.is_match(grammar.text(switch))
        || function.is_some_and(|it| regex!(r"(?i)^_*(draw|paint|print)|colou?r").is_match(it))
}

impl<'a> Grammar<'a> {
    pub fn text(self, node: Node) -> &'a str {
        self.syntax.text_of(node)
    }

    /// What stands before a node on its line.
    pub fn before(self, node: Node) -> &'a str {
        self.syntax.text[..node.start_byte()].rsplit('\n').next().unwrap_or_default()
    }

    /// Whether a constant bounds a loop, as the 4 of the directions does. A `repeat` counts moves.
    pub fn counts_rounds(self, constant: Node) -> bool {
        self.heads_a_loop(constant)
            && !constant.parent().is_some_and(|it| self.text(it).starts_with("repeat"))
    }

    /// Where code can be added to a script: after what must stay first in it.
    pub fn start_of_code(self) -> Option<usize> {
        let must_be_first = |it: &Node| {
            is(*it, "future_import_statement hash_bang_line")
                || it.kind() == "expression_statement"
                    && it.named_child(0).is_some_and(|it| it.kind() == "string")
        };
        children(self.syntax.root())
            .into_iter()
            .find(|it| !must_be_first(it))
            .map(|it| it.start_byte())
    }

    /// Whether a compiler checks its types, so that a change must keep them.
    pub fn is_typed(self) -> bool {
        matches!(self.dialect, Dialect::C | Dialect::Cpp | Dialect::Java | Dialect::Rust)
    }

    pub fn is_opaque(self, node: Node) -> bool {
        let has = |word| self.syntax.has_modifier(node, word);
        let is_constant = match node.kind() {
            "declaration" | "local_variable_declaration" => {
                let is_narrow = self.dialect == Dialect::Java
                    && is_among(self.syntax.field(node, "type"), "byte short char");
                let is_fixed =
                    (has("const") || has("final")) && !self.text(node).contains(['[', '(']);
                has("static") || has("constexpr") || is_fixed || is_narrow
            }
            "function_definition" => has("constexpr"),
            "function_item" => children(node)
                .iter()
                .any(|&it| it.kind() == "function_modifiers" && self.text(it).contains("const")),
            _ => false,
        };
        let is_label = plays(node, "value")
            && node.parent().is_some_and(|it| is(it, "case_statement switch_case"));
        is(node, OPAQUE)
            || is_constant
            || is_label
            || plays(node, "length")
            || plays(node, "pattern")
            || plays(node, "type")
    }

    /// Whether it can be written again on one line.
    pub fn is_flat(self, node: Node) -> bool {
        let spans_lines = |it: Node| it.kind().contains("string") && self.text(it).contains('\n');
        !descendants(node, |_| false).any(|it| {
            is_block(it)
                || it.kind().starts_with("jsx")
                || it.kind().starts_with("preproc")
                || spans_lines(it)
        })
    }

    /// Whether the code is still sound without this statement.
    pub fn may_skip(self, statement: Node) -> bool {
        let deed = deed(statement);
        let leaves = is(deed, JUMPS) || deed.kind().starts_with("return");
        if leaves && deed.named_child_count() > 0 {
            return !self.is_typed() && !self.is_last_of_a_function(statement);
        }
        match self.dialect {
            Dialect::Java | Dialect::Rust if leaves => {
                let branch = ancestors(statement).find(|&it| !is_block(it));
                branch.is_some_and(|it| {
                    is(it, "if_statement if_expression")
                        && it.child_by_field_name("alternative").is_none()
                })
            }
            Dialect::Java | Dialect::Rust if has_operator(deed, "=") => {
                !(self.may_be_unset(deed) || self.may_have_been_moved(deed))
            }
            _ => true,
        }
    }

    fn is_last_of_a_function(self, statement: Node) -> bool {
        statement.next_named_sibling().is_none()
            && ancestors(statement).nth(1).is_some_and(is_function)
    }

    /// Whether an assignment in Rust may fill a variable again whose value has been given away.
    fn may_have_been_moved(self, assignment: Node) -> bool {
        let target = self.syntax.field(assignment, "left");
        let is_given_away = |it: Node| {
            self.text(it) == target && it.parent().is_some_and(|it| it.kind() == "arguments")
        };
        let function = function_around(assignment);
        self.dialect == Dialect::Rust
            && function.is_some_and(|it| descendants(it, |_| false).any(is_given_away))
    }

    /// Whether an assignment may give a variable its first value.
    fn may_be_unset(self, assignment: Node) -> bool {
        let target = self.syntax.field(assignment, "left");
        let Some(function) = ancestors(assignment).filter(|&it| is(it, FUNCTIONS)).last() else {
            return true;
        };
        let declares = |it: Node| {
            is(it, "variable_declarator let_declaration")
                && it.child_by_field_name("value").is_none()
                && [self.syntax.field(it, "name"), self.syntax.field(it, "pattern")]
                    .contains(&target)
        };
        let is_in_a_constructor =
            ancestors(assignment).any(|it| it.kind() == "constructor_declaration");
        is_in_a_constructor && !target.ends_with(']')
            || descendants(function, |_| false).any(declares)
    }

    pub fn heads_a_loop(self, node: Node) -> bool {
        let mut around = std::iter::once(node)
            .chain(ancestors(node))
            .take_while(|&it| !is_block(it) && !plays(it, "body"));
        around.any(|it| is_loop(it) || it.kind() == "for_in_clause")
    }

    /// Java and Rust reason about what a condition has declared or set.
    pub fn binds(self, condition: Node) -> bool {
        descendants(condition, is_function).any(|it| {
            is(it, MATCHINGS)
                || is(it, "instanceof_expression declaration")
                || self.dialect == Dialect::Java && is_assignment(it)
        })
    }

    pub fn compares_cells(self, test: Node) -> bool {
        let is_a_value = |it: Node| {
            !regex!(
                r#"^(["'].*|-?\d+|null|None|undefined|[A-Z_]+)$|length|len\(|size|(?i)key|stat"#
            )
            .is_match(self.text(it))
        };
        // A lone letter is an index, unless it is held against a cell, as in `for x in row`.
        let is_a_letter = |&it: &Node| regex!("^[ijkxyrc]$").is_match(self.text(it));
        let are_cells = |sides: Vec<Node>| {
            sides.iter().all(|&it| is_a_value(it))
                && (!sides.iter().any(is_a_letter) || sides.iter().any(|&it| is_subscript(it)))
        };
        let compares = |it: Node| {
            has_operator(it, "== === != !==") && are_cells(children(it))
                || is_call(it) && regex!(r"[._]eq(uals)?\(").is_match(self.text(it))
        };
        descendants(test, is_block).any(compares)
    }

    /// Whether it is a branch, or a loop that goes on while two cells are alike.
    pub fn chooses(self, node: Node) -> bool {
        let test = node.child_by_field_name("condition").filter(|_| is_loop(node));
        is(node, "if_statement if_expression elif_clause")
            || test.is_some_and(|it| self.compares_cells(it))
    }

    /// The value of a whole number that is written out.
    pub fn number(self, node: Node) -> Option<i64> {
        let is_one =
            is(node, "integer number number_literal decimal_integer_literal integer_literal");
        let is_a_name = plays(node, "field") || plays(node, "key");
        let text = Some(self.text(node)).filter(|_| is_one && !is_a_name)?;
        text.parse().ok().filter(|it: &i64| it.abs() < 1 << 30 && it.to_string() == text)
    }

    /// A function's own name, or that of the variable or the field that holds it.
    pub fn function_name(self, node: Node) -> Option<&'a str> {
        let holder = node.parent().filter(|_| is_function(node))?;
        let names = [
            (node, "name"),
            (node, "declarator"),
            (holder, "name"),
            (holder, "left"),
            (holder, "key"),
            (holder, "property"),
        ];
        let mut names = names.into_iter().map(|(node, field)| self.syntax.field(node, field));
        let name = names.find(|it| !it.is_empty())?.split('(').next()?;
        name.rsplit(['.', ':', '*', '&']).next().map(str::trim)
    }
}
