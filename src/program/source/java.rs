//! Finds the file name that `javac` insists on, and the class to run.

use super::copy::Source;
use crate::program::regex::regex;
use crate::report::{BuildError, Warning};

/// A name, which may be in Hangul.
const NAME: &str = r"[^\x00-#%-/:-@\[-^`{-\x7f]+";

pub fn adapt(source: &mut Source, code: &str) {
    let tokens = regex!(format!(
        r"(?<public>\bpublic\s+(?:[\w-]+\s+)*?)?\b(?:class|interface|enum|record)\s+(?<class>{NAME})|(?<main>\bvoid\s+main\s*\(\s*(?:final\s+)?(?:java\.lang\.)?(?:String\s*(?:\[|\.\.\.|{NAME}\s*\[)|(?<bare>\))))|[{{}}]"
    ));
    // For each open brace, the class that it opens if any.
    let (mut open, mut declared): (Vec<Option<&str>>, _) = (Vec::new(), None);
    let (mut public, mut mains) = (None, Vec::new());
    for token in tokens.captures_iter(code) {
        if let Some(class) = token.name("class") {
            declared = Some(class.as_str());
            public =
                public.or(declared.filter(|_| open.is_empty() && token.name("public").is_some()));
        } else if token.name("main").is_some() {
            let classes: Option<Vec<&str>> = open.iter().copied().take(16).collect();
            mains.extend(classes.map(|classes| (token.name("bare").is_some(), classes.join("$"))));
        } else if &token[0] == "{" {
            open.push(declared.take());
        } else {
            open.pop();
        }
    }

    let rank =
        |(is_bare, class): &(bool, String)| (*is_bare, class != "Main", Some(&**class) != public);
    let Some((_, main)) = mains.into_iter().min_by_key(rank) else {
        source.error = Some(BuildError::NoMain("public static void main(String[] args)"));
        return;
    };
    // From Java 25 on, `main` needs no class around it.
    let main = if main.is_empty() { "Main" } else { &main };
    let file = public.filter(|name| name.len() < 200).unwrap_or("Main");
    source.name = format!("{file}.java");
    source.main = main.to_owned();
    if let Some(name) = [main, file].into_iter().find(|&name| name != "Main") {
        source.warnings.push(Warning::ClassName(name.to_owned()));
    }
    if let Some(package) = regex!(r"\A\s*package\s([^;]+);").captures(code) {
        source.main = format!("{}.{main}", package[1].split_whitespace().collect::<String>());
        source.warnings.push(Warning::JavaPackage);
    }
}
