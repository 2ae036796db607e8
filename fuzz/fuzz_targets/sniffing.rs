//! Property: any source gets a copy with its lines, under names that stay in the scratch folder,
//! and probes on lines that it has.
#![no_main]

use libfuzzer_sys::fuzz_target;
use oracle2048::internals::program::Dialect::*;
use oracle2048::internals::program::adapt::{Adapted, Setting, adapt};
use oracle2048::internals::program::{MAX_PARENTS, SourceFile, System, probe};

fuzz_target!(|bytes: &[u8]| {
    let file = SourceFile::new("a", bytes);
    let text = &file.text;
    let is_repaired = bytes.len() % 2 == 1;
    let system = [System::Linux, System::MacOs, System::Windows][bytes.len() % 3];
    let (visual_studio, old_gcc) = (is_repaired, is_repaired);
    let setting = Setting { system, visual_studio, old_gcc, ..<_>::default() };
    for dialect in [Plain, C, Cpp, Go, Java, JavaScript, Kotlin, Python] {
        let mut source = adapt(text, dialect, "x", setting);
        let Adapted { text: copy, name, files, .. } = &source;
        let lines = |text: &str| text.matches('\n').count();
        assert!([0, 2].map(|added| lines(text) + added).contains(&lines(copy)), "{text:?}");
        assert!(!name.contains(['/', '\0']) && !name.starts_with('-'), "{text:?}");
        for file in files.inputs.iter().chain(&files.outputs) {
            let parents = file.split(['/', '\\']).filter(|&part| part == "..").count();
            assert!(!file.starts_with(['/', '\\']) && parents <= MAX_PARENTS, "{text:?}");
        }
        let last = lines(copy) + 1;
        let sites = probe::insert(&mut source, &file, dialect).map_or(Vec::new(), |it| it.sites);
        assert!(sites.iter().all(|site| (1..=last).contains(&site.span.line)), "{text:?}");
    }
});
