//! Makes what the judge's GCC 10 takes build with another GCC, or with Clang.

use super::copy::Adapted;
use crate::source::syntax::{Node, Syntax, ancestors, children, descendants};
use crate::source::{Dialect, Edit, edited};
use crate::text::regex;

/// GCC 10 only warns of these. A compiler passes over the names that it does not know.
const LENIENT_C: [&str; 8] = [
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-incompatible-function-pointer-types",
    "-Wno-declaration-missing-parameter-type",
    "-Wno-return-mismatch",
    "-Wno-return-type",
];
const LENIENT_CPP: [&str; 2] = ["-Wno-c++11-narrowing", "-Wno-register"];

/// `<bits/stdc++.h>` brings `<filesystem>`, which does not compile in the common MinGW 8.1.
const WITHOUT_FILESYSTEM: &str =
    "#if defined _WIN32 && __GNUC__ == 8\n#define _GLIBCXX_FILESYSTEM 1\n#endif\n";

/// Headers, and the others that each of them brings with it in GCC 10's C++17, by `g++ -M`.
const BROUGHT: [(&str, &str); 10] = [
    (
        "algorithm functional",
        "algorithm array cstdlib functional limits optional tuple unordered_map utility vector",
    ),
    (
        "bitset fstream iomanip iostream istream iterator ostream random sstream string",
        "cctype cstdint cstdio cstdlib string",
    ),
    ("array iomanip map memory tuple unordered_map unordered_set", "array tuple utility"),
    ("chrono cmath random unordered_map unordered_set", "limits"),
    ("map set unordered_map unordered_set", "optional utility"),
    ("chrono memory", "cstdint"),
    ("chrono iomanip", "ctime"),
    ("queue stack", "deque"),
    ("queue random", "vector"),
    ("random", "cmath numeric"),
];

pub fn adapt(source: &mut Adapted, code: &str, dialect: Dialect) {
    if dialect == Dialect::C {
        source.flags.extend(LENIENT_C);
        source.preamble += &void_functions(&source.text).unwrap_or_default();
        return;
    }
    source.flags.extend(LENIENT_CPP);
    source.preamble += WITHOUT_FILESYSTEM;
    if let Some(text) = without_zeroed_arrays(&source.text) {
        source.text = text;
    }
    let included = regex!(r"#\s*include\s*<(\w+)>").captures_iter(code);
    let included: Vec<String> = included.map(|found| found[1].to_owned()).collect();
    for (bringers, brought) in BROUGHT {
        if bringers.split(' ').any(|header| included.iter().any(|it| it == header)) {
            // A MinGW that is older than the judge's GCC lacks some.
            let include = |it| format!("#if __has_include(<{it}>)\n#include <{it}>\n#endif\n");
            source.preamble.extend(brought.split(' ').map(include));
        }
    }
}

/// Clang takes no initialiser for an array whose length is a variable, as in `int a[n][n] = {0};`.
/// So each local array of numbers that begins as zeros gets them from a statement of its own.
fn without_zeroed_arrays(text: &str) -> Option<String> {
    let syntax = Syntax::parse(text, Dialect::Cpp)?;
    let is_of_local_numbers = |node: &Node| {
        let kind = node.child_by_field_name("type").map(|it| it.kind());
        node.kind() == "declaration"
            && matches!(kind, Some("primitive_type" | "sized_type_specifier"))
            && node.parent().is_some_and(|parent| parent.kind() == "compound_statement")
            && !["static", "const", "volatile"].iter().any(|it| syntax.has_modifier(*node, it))
            && !ancestors(*node).chain([*node]).any(|it| syntax.has_modifier(it, "constexpr"))
    };
    let zeroed = regex!(r"\A(\w+) *\[ *[^\] ].*\]( *=? *\{(?:[0{}, ]|false)*\})\z");
    let mut edits = Vec::new();
    for declaration in descendants(syntax.root(), |_| false).filter(is_of_local_numbers) {
        for declarator in children(declaration) {
            let Some(found) = zeroed.captures(syntax.text_of(declarator)) else { continue };
            let (name, end) = (&found[1], declarator.end_byte());
            let zeros = format!("__builtin_memset({name},0,sizeof {name});");
            edits.push(Edit::replace(end - found[2].len()..end, ""));
            edits.push(Edit::insert(declaration.end_byte(), zeros));
        }
    }
    Some(edited(text, edits))
}

/// Declarations of the functions that return nothing, and are called before anything declares
/// them. Such a call is taken to return `int`, which Clang then holds against the definition.
fn void_functions(text: &str) -> Option<String> {
    let syntax = Syntax::parse(text, Dialect::C)?;
    let is_void = |function: &_| syntax.field(*function, "type") == "void";
    let functions = children(syntax.root()).into_iter().filter(is_void);
    let declarators = functions.filter_map(|function| function.child_by_field_name("declarator"));
    let names: Vec<&str> = declarators.map(|it| syntax.field(it, "declarator")).collect();

    let mut undeclared: Vec<&str> = names.into_iter().take(256).collect();
    let mut declarations = String::new();
    for node in descendants(syntax.root(), |_| false) {
        let is_call = node.kind() == "call_expression";
        let name = syntax.field(node, if is_call { "function" } else { "declarator" });
        if undeclared.contains(&name) {
            undeclared.retain(|&other| other != name);
            declarations.extend((is_call && !name.is_empty()).then(|| format!("void {name}();\n")));
        }
    }
    Some(declarations)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_array_that_can_do_without_its_initialiser_loses_it() {
        let rewritten = without_zeroed_arrays("void f() { int x = 0, a[n][n] = {{0}}; }").unwrap();
        assert_eq!(rewritten, "void f() { int x = 0, a[n][n];__builtin_memset(a,0,sizeof a); }");
        for kept in [
            "void f() { int a[] = {0, 0}, b[][2] = {{0}}, c[n] = {1}; }",
            "void f() { static int a[2] = {0}; volatile int b[2] = {0}; Cell c[n] = {}; }",
            "int a[2] = {0}; constexpr int f() { int b[2] = {0}; return b[0]; }",
        ] {
            assert_eq!(without_zeroed_arrays(kept).unwrap(), kept);
        }
    }
}
