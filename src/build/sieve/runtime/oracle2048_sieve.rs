//! Reads what a sieve is to be for this run. `build/sieve/mod.rs` gives the format.

use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::OnceLock;

static STEPS: AtomicI64 = AtomicI64::new(0);

fn setting() -> &'static [i64] {
    static NUMBERS: OnceLock<Vec<i64>> = OnceLock::new();
    NUMBERS.get_or_init(|| {
        let text = std::fs::read_to_string("oracle2048-setting").unwrap_or_default();
        text.split(' ').filter_map(|it| it.parse().ok()).collect()
    })
}

pub fn pick() -> i64 {
    setting()[0]
}

pub fn hot(site: i64) -> bool {
    setting()[4..].contains(&site)
}

/// `depth`, or less in a shallow search. It is of whatever type the program counts in.
pub fn cut<T: std::ops::Sub<Output = T> + TryFrom<i64>>(depth: T, nth: usize) -> T {
    match T::try_from((setting()[3] >> nth & 1) * setting()[2]) {
        Ok(less) => depth - less,
        Err(_) => depth,
    }
}

pub fn tick() {
    if STEPS.fetch_add(1, Relaxed) > setting()[1] {
        std::process::exit(1);
    }
}
