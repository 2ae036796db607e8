//! Picks the few lines that matter from what a compiler or a dying program printed.

use regex_lite::Regex;

use super::regex::regex;
use crate::text::list;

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
        (regex!(r"(?i)\berror(\[\w+\])?: |undefined reference"), 0),
        (regex!(r"^[\w.]*(Error|Exception)\b"), 4),
        (regex!(r"^(fatal error|terminate called|\*\*\* Program crashed)"), 0),
    ]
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
        for first in
            ["a.c:3:1: error: expected", "Exception in thread \"main\" x", "terminate called"]
        {
            assert!(among_noise(first).starts_with(first));
        }
        let traceback = "  File \"a.py\", line 3\n    x[9]\n    ~^^^\nIndexError: out of range";
        assert!(among_noise(traceback).contains(traceback));
    }

    #[test]
    fn without_a_marker_the_last_lines_are_kept() {
        assert_eq!(select(&list(1..=20, "\n")), list(13..=20, "\n"));
    }
}
