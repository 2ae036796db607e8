//! Any output of a solution is read as a judge would read it, and can be made safe to print.
#![no_main]

use libfuzzer_sys::fuzz_target;
use oracle2048::internals::program::last_words;
use oracle2048::internals::text::excerpt;
use oracle2048::internals::verify::solution::reading::{Place, is_noisy};

fuzz_target!(|bytes: &[u8]| {
    let output = String::from_utf8_lossy(bytes);
    for place in Place::BOTH {
        let passes = place.number(&output) == Some(16) && !is_noisy(&output);
        assert_eq!(passes, output.trim_ascii() == "16", "{output:?}");
    }
    assert_eq!(Place::Last.number(&format!("{output}\n16\n")), Some(16));
    assert!(!excerpt(&last_words::select(&output), 40).contains(char::is_control), "{output:?}");
});
