//! The manual's lists are those of the source.

use crate::sandbox::{Sandbox, repo};

#[test]
fn the_manual_lists_every_cause_and_no_other() {
    let page = std::fs::read_to_string(repo("docs/causes.md")).unwrap();
    let causes = page.split("\n## Observations").next().unwrap();
    let listed = causes.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next());
    let known = oracle2048::internals::faults::catalogue().map(|fault| fault.kind.id());
    assert_eq!(listed.collect::<Vec<_>>(), known.collect::<Vec<_>>());
}

#[test]
fn the_manual_labels_every_fuzz_target_as_its_source_does() {
    let page = std::fs::read_to_string(repo("docs/fuzzing.md")).unwrap();
    for file in Sandbox::new().list(repo("fuzz/fuzz_targets")) {
        let source = std::fs::read_to_string(repo(&format!("fuzz/fuzz_targets/{file}"))).unwrap();
        let kind = source.trim_start_matches("//! ").split(':').next().unwrap().to_lowercase();
        let row = format!("| `{}` | {kind} |", file.trim_end_matches(".rs"));
        assert!(page.contains(&row), "{row}");
    }
}
