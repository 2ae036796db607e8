//! Mends in a copy what only the compiler and the file system of a game's author would take.

use regex_lite::Captures;

use crate::bind::project::{Project, name_of};
use crate::text::regex;

/// Every line stays where it was.
pub fn portable(text: &str, project: &Project) -> String {
    let text = text.trim_end().trim_end_matches('\\');
    let text = regex!(r"(?m)^(\s*)(void\s+main|int\s+_tmain)\b").replace(text, "${1}int main");
    // Visual C++ shows what is printed at once, whatever this says.
    let text = regex!(r"sync_with_stdio\(\w+\)").replace_all(&text, "sync_with_stdio(true)");
    let include = |found: &Captures| {
        let name = found[3].replace("\\\\", "/").replace('\\', "/");
        let last = name.rsplit('/').next().unwrap_or_default();
        // A copy of SDL within a project is made for its author's system.
        if last.starts_with("SDL") && last != name && &found[2] == "\"" {
            return format!("{}<{last}>", &found[1]);
        }
        format!("{}{}{}{}", &found[1], &found[2], in_its_own_case(&name, project), &found[4])
    };
    regex!(r#"(#\s*include\s*)(["<])([^">\n]+)([">])"#).replace_all(&text, include).into_owned()
}

/// Windows and macOS take a name in any case.
fn in_its_own_case(name: &str, project: &Project) -> String {
    if regex!(r"(?i)^(windows|winuser|mmsystem|conio|stdio|stdlib)\.h$").is_match(name) {
        return name.to_lowercase();
    }
    let below = name.trim_start_matches(['.', '/']);
    let paths = project.sources.iter().map(|it| format!("/{}", name_of(&it.path)));
    let ends = paths.filter_map(|path| {
        let (above, end) = path.split_at_checked(path.len().checked_sub(below.len())?)?;
        (above.ends_with('/') && end.eq_ignore_ascii_case(below)).then(|| end.to_owned())
    });
    // `Math.h` of the project's is not the standard header.
    let is_standard = regex!(r"^(math|time|string|random|queue|stack)(\.h)?$").is_match(name);
    let own = ends.min_by_key(|end| end != below).filter(|_| !is_standard);
    own.map_or(name.to_owned(), |own| name.replace(below, &own))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::SourceFile;

    #[test]
    fn a_header_is_found_as_on_windows() {
        let sources = ["inc/Board.h", "Math.h"].map(|name| SourceFile::new(name, "")).into();
        let project = Project { root: ".".into(), sources, named: None };
        for (written, due) in [
            (r#""..\Inc\board.h""#, r#""../inc/Board.h""#),
            (r#""BOARD.h""#, r#""Board.h""#),
            (r#""oard.h""#, r#""oard.h""#),
            ("<Windows.h>", "<windows.h>"),
            ("<math.h>", "<math.h>"),
            (r#""lib/SDL2/SDL.h""#, "<SDL.h>"),
        ] {
            assert_eq!(
                portable(&format!("#include {written}"), &project),
                format!("#include {due}")
            );
        }
    }
}
