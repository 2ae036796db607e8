//! Property: a solution's output is read as a judge would read it.
#![no_main]

use libfuzzer_sys::fuzz_target;
use oracle2048::internals::problem::{AnswerPosition, Output};

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let output = Output::Printed(text.to_string());
    for position in AnswerPosition::BOTH {
        let passes = output.number(position) == Some(16) && !output.is_noisy();
        assert_eq!(passes, text.trim_ascii() == "16", "{text:?}");
    }
    assert_eq!(Output::Printed(format!("{text}\n16\n")).number(AnswerPosition::Last), Some(16));
});
