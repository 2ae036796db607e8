//! Finds the file name that `javac` insists on, and the class to run.

use super::copy::Adapted;
use crate::build::{CompileError, Warning};
use crate::problem::Judge;
use crate::source::Dialect;
use crate::source::syntax::{Node, Syntax, ancestors, children, descendants};

pub const CLASSES: [&str; 4] =
    ["class_declaration", "interface_declaration", "enum_declaration", "record_declaration"];

pub fn adapt(source: &mut Adapted, judge: Judge) {
    let usual = judge.java_class.unwrap_or("Main");
    (source.name, source.main) = (format!("{usual}.java"), usual.to_owned());
    let Some(syntax) = Syntax::parse(&source.text, Dialect::Java) else { return };
    let top = children(syntax.root());
    let is_public =
        |node: &&Node| CLASSES.contains(&node.kind()) && syntax.has_modifier(**node, "public");
    let public = top.iter().find(is_public).map(|&class| syntax.field(class, "name"));

    let methods = descendants(syntax.root(), |node| node.kind() == "method_declaration");
    let rank = |(is_modern, class): &(bool, String)| {
        (*is_modern, class != usual, Some(&**class) != public)
    };
    let main = methods.filter_map(|method| as_main(&syntax, method)).take(64).min_by_key(rank);
    if judge.has_known_toolchains && main.as_ref().is_some_and(|(is_modern, _)| *is_modern) {
        source.warnings.push(Warning::NewerJava(None));
    }
    // Of a source that does not parse, the compiler has more to say.
    if main.is_none() && !syntax.root().has_error() {
        source.error = Some(CompileError::NoMain("public static void main(String[] args)"));
        return;
    }
    let file = public.filter(|name| (1..200).contains(&name.len())).unwrap_or(usual);
    // From Java 25 on, `main` needs no class around it.
    let main = main.map(|(_, class)| class).filter(|class| !class.is_empty());
    let main = main.as_deref().unwrap_or(file);
    source.name = format!("{file}.java");
    source.main = main.to_owned();
    if let Some(due) = judge.java_class
        && let Some(name) = [main, file].into_iter().find(|&name| name != due)
    {
        source.warnings.push(Warning::ClassName { name: name.to_owned(), due });
    }
    let package = top.iter().find(|node| node.kind() == "package_declaration");
    if let Some(name) = package.and_then(|&package| children(package).pop()) {
        let name: String = syntax.text_of(name).split_whitespace().collect();
        source.main = format!("{name}.{main}");
        source.warnings.extend(judge.java_class.map(|_| Warning::JavaPackage));
    }
}

/// If the JVM could start at this method: whether that takes Java 25, and its class.
fn as_main(syntax: &Syntax, method: Node) -> Option<(bool, String)> {
    let is_main = method.kind() == "method_declaration"
        && syntax.field(method, "name") == "main"
        && syntax.field(method, "type") == "void";
    let parameters = children(method.child_by_field_name("parameters").filter(|_| is_main)?);
    let is_strings = |text: &str| text.contains("String") && text.contains(['[', '.']);
    if parameters.len() > 1 || !parameters.iter().all(|&each| is_strings(syntax.text_of(each))) {
        return None;
    }
    let classes = ancestors(method).filter(|node| CLASSES.contains(&node.kind()));
    let mut names: Vec<&str> = classes.map(|class| syntax.field(class, "name")).collect();
    names.reverse();
    let is_public = syntax.has_modifier(method, "public")
        || method.parent().is_some_and(|body| body.kind() == "interface_body");
    let is_classic = parameters.len() == 1 && is_public && syntax.has_modifier(method, "static");
    Some((!is_classic, names.join("$")))
}
