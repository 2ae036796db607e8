//! A candidate's panic is a failure to report, not the end of the test.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::text::text;
use crate::verify::{Mishap, Verdict};

thread_local! {
    /// `Some` while this thread runs a candidate, and then the words of its panic.
    static WORDS: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs `candidate`. Its panic is not printed, since shrinking repeats it hundreds of times.
pub fn caught<T>(candidate: impl FnOnce() -> T) -> Result<T, Mishap> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let others = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let is_caught = cfg!(panic = "unwind")
                && WORDS.try_with(|words| words.borrow().is_some()).unwrap_or(false);
            if is_caught { WORDS.set(Some(info.to_string())) } else { others(info) }
        }));
    });
    let outer = WORDS.replace(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(candidate));
    let last_words = WORDS.replace(outer).unwrap_or_default();
    result.map_err(|_| Mishap {
        verdict: Verdict::RuntimeError,
        how: text!("it panicked", "패닉이 발생했습니다"),
        last_words,
    })
}
