//! Finds the files that a program reads its input from, or writes its answer to.

use super::copy::Adapted;
use crate::run::MAX_PARENTS;
use crate::source::{Edit, Literal, edited};
use crate::text::regex;

/// No solution names more files than this.
const MAX_FILES: usize = 8;

/// Lists the files, and points a path that cannot be supplied at one that can. Gives whether that
/// has changed the text.
pub fn find(source: &mut Adapted, literals: &[Literal]) -> bool {
    let data_file = regex!(r"(?i)\.(txt|in|inp|input|dat|out)$");
    let opener = regex!(
        r"(?i)(open\w*|fstream|\bfile\w*|readfile\w*|create\w*|read_to_string|paths?\.(get|of))$"
    );
    let writer = regex!(r"(ofstream|Writer|OutputStream|PrintStream|writeFile\w*|[cC]reate)$");
    let write_mode = regex!(r#"\A["']\s*,\s*(mode\s*=\s*)?["'][wa]"#);
    let device = regex!(r"^(/dev/|/proc/|(\.\.?/)?dev/stdin$)");
    let printer = regex!(r"(?i)(print\w*!?|puts|log|<<)$");

    source.files.ignores_stdin = !may_read_stdin(&source.text);
    let mut rewrites = Vec::new();
    for Literal { inside, is_raw, is_suffix, calls } in literals {
        let (written, callee) =
            (&source.text[inside.clone()], calls.first().map_or("", |call| call));
        let is_name = (1..250).contains(&written.len())
            && !written.contains(['\n', '\0', '%'])
            && !device.is_match(written);
        let is_file = is_name
            && (opener.is_match(callee)
                || data_file.is_match(written) && !printer.is_match(callee));
        if !is_file || source.files.inputs.len() + source.files.outputs.len() >= MAX_FILES {
            continue;
        }
        let unescaped = if *is_raw { written.to_owned() } else { written.replace(r"\\", r"\") };
        // In `folder + "/input.txt"` and `${folder}/input.txt`, the folder is the working one.
        let tail = unescaped.rsplit_once('}').map(|(_, tail)| tail);
        let tail = tail.or(is_suffix.then_some(&unescaped));
        let mut name = tail.map_or(&*unescaped, |tail| tail.trim_start_matches('/')).to_owned();

        let after = &source.text[inside.end..source.text.floor_char_boundary(inside.end + 24)];
        let is_output = calls.iter().any(|call| writer.is_match(call))
            || write_mode.is_match(after)
            || name.ends_with(".out");
        if !can_supply(&name) {
            source.files.replaced.push(name);
            name = if is_output { "stand-in.out" } else { "stand-in.in" }.to_owned();
            rewrites.push(Edit::replace(inside.clone(), &name));
        }
        if is_output { &mut source.files.outputs } else { &mut source.files.inputs }.push(name);
    }
    let has_changed = !rewrites.is_empty();
    source.text = edited(&source.text, rewrites);
    has_changed
}

/// Whether it has any of the words by which some language reads standard input.
fn may_read_stdin(text: &str) -> bool {
    let calls = regex!(r"\b(input|gets|getchar\w*|scanf\w*|fmt\.Scan\w*)\s*\(|(open|read\w*)\(0");
    regex!(r"(?i)stdin|System\.`?in\b|\bcin\b|\breadl(ine|n)|fileinput").is_match(text)
        || calls.is_match(text)
}

/// Whether the name is that of a file below the scratch folder, on any system.
fn can_supply(name: &str) -> bool {
    let is_elsewhere = regex!(r"^([A-Za-z]:|[/\\~])").is_match(name);
    let parents = name.split(['/', '\\']).filter(|part| part.trim_end() == "..");
    !is_elsewhere && parents.count() <= MAX_PARENTS
}
