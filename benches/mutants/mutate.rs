//! Every source that differs from a model solution by one mechanical change.

use std::collections::BTreeSet;

use regex_lite::Regex;

/// Within each group, any word may stand in for any other.
const GROUPS: [&[&str]; 15] = [
    &["<", "<=", ">"],
    &[">", ">=", "<"],
    &["==", "!=", ">="],
    &["+", "-", "*"],
    &["/", "%"],
    &["<<", ">>"],
    &["&&", "||"],
    &["+=", "-=", "*=", "="],
    &["true", "false"],
    &["max", "min"],
    &["break", "continue", "return"],
    &["row", "col"],
    &["r", "c"],
    &["i", "j"],
    &["board", "next", "start"],
];

/// Each mutant's changed line, and its source.
pub fn mutants(source: &str) -> Vec<(String, String)> {
    let token = Regex::new(r"\w+|[-+*<>=!]=|&&|\|\||<<|>>|\+\+|[-+*/%<>]").unwrap();
    let lines: Vec<&str> = source.lines().collect();
    let mut mutants = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        if ["//", "/*", "#", "\"\"\"", "import"]
            .iter()
            .any(|start| line.trim_start().starts_with(start))
        {
            continue;
        }
        let indent = &line[..line.len() - line.trim_start().len()];
        // The statement is left out, or one token is replaced.
        let mut changed = BTreeSet::from_iter((!indent.is_empty()).then(String::new));
        for found in token.find_iter(line) {
            let replace =
                |word| format!("{}{word}{}", &line[..found.start()], &line[found.end()..]);
            changed.extend(replacements(found.as_str()).into_iter().map(replace));
        }
        for new in changed {
            let source = [&lines[..at], &[&new], &lines[at + 1..]].concat().join("\n");
            mutants.push((format!("line {}: {}", at + 1, new.trim()), source));
        }
    }
    mutants
}

fn replacements(word: &str) -> Vec<String> {
    match word.parse::<i32>() {
        Ok(number) => vec![(number + 1).to_string(), (number - 1).to_string()],
        Err(_) if word == "n" => vec!["(n - 1)".into(), "(n + 1)".into()],
        Err(_) => {
            let others =
                GROUPS.iter().filter(|group| group.contains(&word)).flat_map(|group| *group);
            others.filter(|&&other| other != word).map(|&other| other.to_owned()).collect()
        }
    }
}
