//! Property: any source gets a copy with its lines, under names that stay in the scratch folder.
#![no_main]

use libfuzzer_sys::fuzz_target;
use oracle2048::internals::program::source::{Dialect::*, MAX_PARENTS, Source, adapt};
use oracle2048::internals::text::decode;

fuzz_target!(|bytes: &[u8]| {
    let text = decode(bytes);
    for dialect in [Plain, C, Cpp, Go, Java, JavaScript, Kotlin, Python] {
        let Source { text: copy, name, files, .. } = adapt(&text, dialect, "x", false);
        let lines = |text: &str| text.matches('\n').count();
        assert!([0, 2].map(|added| lines(&text) + added).contains(&lines(&copy)), "{text:?}");
        assert!(!name.contains(['/', '\0']) && !name.starts_with('-'), "{text:?}");
        for file in files.inputs.iter().chain(&files.outputs) {
            let parents = file.split('/').filter(|&part| part == "..").count();
            assert!(!file.starts_with('/') && parents <= MAX_PARENTS, "{text:?}");
        }
    }
});
