//! The user's side of a command: words as their shell reads them, and their language.

pub use sys_locale::get_locale as display_language;

/// A backslash is part of a path here, and escapes nothing.
pub fn split(line: &str) -> Option<Vec<String>> {
    // No argument can hold a NUL, so it is free to stand in.
    let words = shlex::split(&line.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// Double quotes are the only ones that both PowerShell and the command prompt know.
pub fn quote(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || r"-_./\:=+~".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    format!("\"{}\"", word.replace('"', "\"\""))
}
