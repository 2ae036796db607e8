//! The walk that puts a probe before every statement, and notes each in the outline.

use std::sync::Arc;

use super::hooks::{Definition, Hooks, InScope};
use super::statement;
use crate::build::adapt::Adapted;
use crate::source::syntax::{Node, Syntax, children, fields};
use crate::source::{Edit, Outline, Site, SiteId, SiteKind, SourceFile, edited, words};

/// The walk is recursive, so it refuses a tree deeper than this.
const DEEPEST: usize = 200;

/// No solution has more sites, or more variables in scope.
const MOST_SITES: usize = 3000;
const MOST_VARIABLES: usize = 64;

/// Parts of a block that are no statements, or before which nothing may stand.
const UNPROBED: [&str; 7] = [
    "label",
    "attribute_item",
    "switch_label",
    "case_clause",
    "case_statement",
    "future_import_statement",
    "hash_bang_line",
];

const GLOBALS: [&str; 2] = ["declaration", "field_declaration"];

struct Prober<'a, H> {
    syntax: &'a Syntax<'a>,
    file: &'a Arc<SourceFile>,
    hooks: H,
    outline: Outline,
    edits: Vec<Edit>,
    scope: Vec<InScope>,
    function: Option<usize>,
    parent: Option<SiteId>,
    depth: usize,
    is_too_large: bool,
}

pub fn probe<H: Hooks>(
    source: &mut Adapted,
    file: &Arc<SourceFile>,
    syntax: &Syntax,
    hooks: H,
) -> Option<Outline> {
    let (outline, edits, scope, function, parent, depth, is_too_large) = <_>::default();
    let mut walk = Prober {
        syntax,
        file,
        hooks,
        outline,
        edits,
        scope,
        function,
        parent,
        depth,
        is_too_large,
    };
    walk.visit(syntax.root());
    if walk.is_too_large {
        return None;
    }
    source.text = edited(syntax.text, walk.edits);
    walk.hooks.link(source);
    Some(walk.outline)
}

impl<H: Hooks> Prober<'_, H> {
    fn visit(&mut self, node: Node) {
        self.is_too_large |= self.depth > DEEPEST || self.outline.sites.len() > MOST_SITES;
        if self.is_too_large || node.is_error() || self.hooks.is_opaque(node) {
            return;
        }
        self.depth += 1;
        if let Some(definition) = self.hooks.definition(node, &self.scope) {
            self.function(node, definition);
        } else if H::BLOCKS.contains(&node.kind()) {
            self.block(node, None);
        } else {
            self.parts(node);
        }
        self.hooks.leave(node, &mut self.edits);
        self.depth -= 1;
    }

    fn parts(&mut self, node: Node) {
        let (outer, parent) = (self.scope.len(), self.parent);
        // No probe can stand before these, but they have a condition or set a constant.
        if node.kind() == "elif_clause" {
            self.parent = Some(self.statement_site(node));
        } else if self.function.is_none() && GLOBALS.contains(&node.kind()) {
            self.statement_site(node);
        }
        self.scope.extend(self.hooks.declared_within(node));
        let bodies = statement::bodies(node);
        for part in children(node) {
            if bodies.contains(&part) {
                self.body(part, statement::is_loop(node).then_some(node));
            } else {
                self.visit(part);
                self.scope.extend(self.hooks.declared(part));
            }
        }
        self.scope.truncate(outer);
        self.parent = parent;
    }

    fn function(&mut self, node: Node, Definition { name, body, scope }: Definition) {
        let calls_itself = words(self.syntax.text_of(body)).any(|word| word == name);
        self.outline.functions.push(name);
        let function = self.function.replace(self.outline.functions.len() - 1);
        let (parent, outer) = (self.parent.take(), std::mem::replace(&mut self.scope, scope));
        let entry = self.site(node, SiteKind::Entry);
        self.outline.sites[entry].mentions = statement::mentions(self.syntax, node, H::BLOCKS);
        let give_up = calls_itself.then(|| self.hooks.give_up(node, entry)).flatten();
        let probe = self.probe(entry) + &give_up.unwrap_or_default();
        self.hooks.open_function(node, body, probe, &mut self.edits);
        if H::BLOCKS.contains(&body.kind()) {
            self.block(body, Some(node));
        } else {
            self.visit(body);
        }
        self.hooks.close_function(body, &mut self.edits);
        (self.function, self.parent, self.scope) = (function, parent, outer);
    }

    /// The body of a loop or a branch, which gets braces if it has none. A probe at its end is
    /// given the line of `owner`, and there is none without one.
    fn body(&mut self, body: Node, owner: Option<Node>) {
        let is_block = H::BLOCKS.contains(&body.kind());
        if is_block && !children(body).is_empty() {
            return self.block(body, owner);
        }
        self.edits.push(Edit::insert(body.start_byte(), "{"));
        self.statements(&[body], owner);
        self.edits.push(Edit::insert(body.end_byte(), "}"));
    }

    fn block(&mut self, block: Node, owner: Option<Node>) {
        let labels = fields(block, "value");
        let mut statements = children(block);
        statements.retain(|statement| !labels.contains(statement));
        let outer = self.scope.len();
        self.scope.extend(self.hooks.declared_within(block));
        self.statements(&statements, owner);
        self.scope.truncate(outer);
    }

    fn statements(&mut self, statements: &[Node], owner: Option<Node>) {
        let (outer, parent) = (self.scope.len(), self.parent);
        for (nth, &statement) in statements.iter().enumerate() {
            if self.is_too_large || UNPROBED.contains(&statement.kind()) {
                self.visit(statement);
                continue;
            }
            let site = self.statement_site(statement);
            self.hooks.before(statement, self.probe(site), &mut self.edits);
            let owner = owner.filter(|_| nth + 1 == statements.len());
            if owner.is_some() {
                self.hooks.before_last(statement, &mut self.edits);
            }
            if matches!(self.outline.kind(site), SiteKind::Loop | SiteKind::Branch) {
                self.parent = Some(site);
            }
            self.visit(statement);
            self.parent = parent;
            let fill = self.hooks.fill(statement, site);
            self.outline.sites[site].leaves_unset = !fill.is_empty();
            self.edits.push(Edit::insert(statement.end_byte(), fill));
            self.scope.extend(self.hooks.declared(statement));
            if let Some(owner) = owner {
                let end = self.site(owner, SiteKind::End);
                self.hooks.after_last(statement, self.probe(end), &mut self.edits);
            }
        }
        self.scope.truncate(outer);
    }

    fn statement_site(&mut self, statement: Node) -> SiteId {
        let mentions = statement::mentions(self.syntax, statement, H::BLOCKS);
        let site = self.site(statement, statement::kind(statement, &mentions));
        self.outline.sites[site].assigns = statement::assigned(self.syntax, statement);
        self.outline.sites[site].mentions = mentions;
        site
    }

    fn site(&mut self, node: Node, kind: SiteKind) -> SiteId {
        let first_line = self.syntax.text_of(node).lines().next().unwrap_or_default();
        let span = self.file.line(node.start_position().row + 1).narrowed_to(first_line.trim());
        let Self { function, parent, .. } = *self;
        let (assigns, mentions, leaves_unset) = <_>::default();
        let site = Site { span, kind, function, parent, assigns, mentions, leaves_unset };
        self.outline.sites.push(site);
        self.outline.sites.len() - 1
    }

    /// Of two variables with one name, the inner hides the outer.
    fn probe(&self, site: SiteId) -> String {
        let mut visible: Vec<InScope> = Vec::new();
        for variable in self.scope.iter().rev() {
            if visible.len() < MOST_VARIABLES
                && visible.iter().all(|each| each.name != variable.name)
            {
                visible.push(variable.clone());
            }
        }
        visible.reverse();
        self.hooks.probe(site, &visible)
    }
}
