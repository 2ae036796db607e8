//! A candidate's panic is a failure to report, not the end of the test.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::verify::{RunError, RunErrorKind};

thread_local! {
    /// `Some` while this thread runs a candidate, and then the message of its panic.
    static MESSAGE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs `candidate`. Its panic is not printed, since shrinking repeats it hundreds of times.
pub fn caught<T>(candidate: impl FnOnce() -> T) -> Result<T, RunError> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let others = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let is_caught = cfg!(panic = "unwind")
                && MESSAGE.try_with(|message| message.borrow().is_some()).unwrap_or(false);
            if is_caught { MESSAGE.set(Some(info.to_string())) } else { others(info) }
        }));
    });
    let outer = MESSAGE.replace(Some(String::new()));
    let result = panic::catch_unwind(AssertUnwindSafe(candidate));
    let message = MESSAGE.replace(outer).unwrap_or_default();
    result.map_err(|_| RunError { kind: RunErrorKind::Panic, message })
}
