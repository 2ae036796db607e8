//! Property: whatever a compiler or a runtime writes is read with no panic, and nothing is taken
//! from it that is not there.
#![no_main]

use libfuzzer_sys::fuzz_target;
use oracle2048::internals::readers::{
    headers, incidents, read_usage, restore_lines, select, stack_field, traceback,
};
use oracle2048::internals::text::excerpt;

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    for account in traceback(&text, "main.py").into_iter().chain([select(&text)]) {
        assert!(account.lines().all(|line| text.contains(line)), "{text:?}");
        assert!(!excerpt(&account, 40).contains(char::is_control), "{text:?}");
    }
    let said = incidents("main.c", &text, &text);
    for incident in [said.crash, said.undefined, said.warning].into_iter().flatten() {
        assert!(text.contains(&incident.message), "{text:?}");
        assert!(incident.lines.iter().all(|line| text.contains(&line.to_string())), "{text:?}");
    }
    let restored = restore_lines(&format!("{text}\n# 2 \"main.c\"\nint last;"), "main.c");
    assert!(restored.lines().nth(1).is_some_and(|line| line.contains("int last;")), "{text:?}");

    let usage = read_usage(&format!("{text}oracle2048-done 7 1\r\n")).unwrap();
    assert_eq!((usage.cpu.as_micros(), usage.memory), (7, 1024));
    assert!(read_usage(&text).is_none() || text.contains("oracle2048-done"), "{text:?}");
    assert!(headers(&text).all(|path| path.is_absolute()), "{text:?}");
    assert!(stack_field(bytes).is_none_or(|field| field.end <= bytes.len()));
});
