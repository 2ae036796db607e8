//! Picks the few lines that matter from what a compiler or a dying program printed.

use regex_lite::Regex;

use super::finished::{Ending, Finished};
use crate::text::{list, regex};

const SELECTED_LINES: usize = 8;

/// Where the account of a failure begins, and how many lines before that name its place.
fn markers() -> [(&'static Regex, usize); 4] {
    [
        (
            regex!(
                r"ERROR: \w+Sanitizer|runtime error: |^Exception in thread |panicked at |^panic: "
            ),
            0,
        ),
        (regex!(r"(?i)\berror(\[\w+\])?: |undefined reference|cannot find (-l|\S*lib)"), 0),
        (regex!(r"^[\w.]*(Error|Exception)\b"), 4),
        (regex!(r"^(fatal error|terminate called|\*\*\* Program crashed)"), 0),
    ]
}

/// A run's own account of what went wrong, where `file` is the name of its source.
pub fn of_run(finished: &Finished, file: &str) -> String {
    let Finished { stdout, stderr, ending, .. } = finished;
    // A JVM that cannot start says why on standard output, and so does many a program.
    let has_words = stdout.contains(char::is_alphabetic);
    let has_failed = matches!(ending, Ending::Exited(code) if *code != 0);
    if stderr.trim().is_empty() && has_failed && has_words {
        return select(stdout);
    }
    traceback(stderr, file).unwrap_or_else(|| select(stderr))
}

/// Whether the text tells of an exception or the like.
pub fn tells_of_failure(stderr: &str) -> bool {
    markers().iter().any(|(marker, _)| stderr.lines().any(|line| marker.is_match(line)))
}

/// The frames of Python's last traceback, and its exception.
pub fn last_traceback(stderr: &str) -> Option<(&str, &str)> {
    let whole = regex!(r"(?m)^Traceback .*\n((?:[ \t.].*\n)+)(\S.*(?:\n\S.*)?)");
    let last = whole.captures_iter(stderr).last()?;
    Some((last.get(1)?.as_str(), last.get(2)?.as_str()))
}

/// Python's last exception, under whole frames: the innermost two of `file`, or else of any.
pub fn traceback(stderr: &str, file: &str) -> Option<String> {
    let (frames, exception) = last_traceback(stderr)?;
    let frames = regex!(r#"(?m)^  File "(.*)", line .*\n(?: {4}.*\w.*\n)?"#).captures_iter(frames);
    let mut frames: Vec<_> = frames.collect();
    let is_own = |frame: &regex_lite::Captures| frame[1].rsplit(['/', '\\']).next() == Some(file);
    if frames.iter().any(is_own) {
        frames.retain(is_own);
    }
    let innermost = frames[frames.len().saturating_sub(2)..].iter().map(|frame| &frame[0]);
    Some(innermost.chain([exception]).collect())
}

/// The lines from the first sign of failure on, or else the last ones.
pub fn select(stderr: &str) -> String {
    let lines: Vec<&str> =
        stderr.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect();
    let begins = |(marker, before): (&Regex, usize)| {
        Some(lines.iter().position(|line| marker.is_match(line))?.saturating_sub(before))
    };
    let from = markers()
        .into_iter()
        .find_map(begins)
        .unwrap_or(lines.len().saturating_sub(SELECTED_LINES));
    list(lines[from..].iter().take(SELECTED_LINES), "\n")
}

/// Whether a sanitizer says that a program has done what is undefined. To leak, or to run out of
/// memory or of stack, is not that.
pub fn tells_of_undefined(stderr: &str) -> bool {
    let told = regex!(
        r"(?x) :\d+:\d+:\ runtime\ error:\  | ERROR:\ AddressSanitizer:\ (
              [\w-]* ( buffer-(over|under)flow | use-after | -mismatch | -overlap | negative-size )
            | attempting\ (double-)?free | unknown-crash | SEGV (?s:.*)\ in\ main\b )"
    );
    told.is_match(stderr)
}

/// Whether a runtime says that it died for want of memory, which it may do before it has used any.
pub fn ran_out_of_memory(stderr: &str) -> bool {
    const COMPLAINTS: [&str; 7] = [
        "java.lang.OutOfMemoryError",
        "\nMemoryError",
        "std::bad_alloc",
        "JavaScript heap out of memory",
        "runtime: out of memory",
        "memory allocation of ",
        "allocation-size-too-big",
    ];
    COMPLAINTS.iter().any(|complaint| stderr.contains(complaint))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn among_noise(words: &str) -> String {
        select(&format!("{0}{words}\n{0}", "debug\n".repeat(30)))
    }

    #[test]
    fn the_account_of_a_failure_is_found_among_other_text() {
        for first in [
            "a.c:3:1: error: expected",
            "Exception in thread \"main\" x",
            "terminate called",
            "ld: cannot find /usr/libclang_rt.asan.a",
        ] {
            assert!(among_noise(first).starts_with(first));
        }
        let traceback = "  File \"a.py\", line 3\n    x[9]\n    ~^^^\nIndexError: out of range";
        assert!(among_noise(traceback).contains(traceback));
    }

    #[test]
    fn a_traceback_keeps_whole_frames_of_the_users_own() {
        let frame = |file, line| format!("  File \"/x/{file}\", line {line}, in f\n    f()\n");
        let [outer, inner, library] = [frame("a.py", 1), frame("a.py", 2), frame("copy.py", 3)];
        let all = format!("Traceback (…):\n{outer}{inner}    ^^^\n{}Oops: x\n", library.repeat(9));
        assert_eq!(traceback(&all, "a.py").unwrap(), format!("{outer}{inner}Oops: x"));
        assert_eq!(traceback(&all, "b.py").unwrap(), format!("{library}{library}Oops: x"));
    }

    #[test]
    fn only_what_is_undefined_counts_of_what_a_sanitizer_says() {
        let said = |what| tells_of_undefined(&format!("==1==ERROR: AddressSanitizer: {what} on"));
        assert!(["global-buffer-overflow", "heap-use-after-free"].into_iter().all(said));
        assert!(!["stack-overflow", "out of memory", "SEGV"].into_iter().any(said));
        assert!(said("SEGV\n    #0 0x1 in main a.c:3"));
        assert!(tells_of_undefined("a.c:3:9: runtime error: index 20 out of bounds"));
        assert!(!tells_of_undefined(
            "ERROR: LeakSanitizer: detected memory leaks\nruntime error: "
        ));
    }

    #[test]
    fn without_a_marker_the_last_lines_are_kept() {
        assert_eq!(select(&list(1..=20, "\n")), list(13..=20, "\n"));
    }
}
