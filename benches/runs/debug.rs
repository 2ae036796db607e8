//! The default check of an engine, from a crate that is built as a plain `cargo test` builds it.

use std::fs;

use crate::time;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub fn engine_check() {
    let manifest = format!(
        "[workspace]\n[package]\nname = 'user'\nedition = '2024'\n\
         [[bin]]\nname = 'user'\npath = '{ROOT}/benches/runs/user.rs'\n\
         [dependencies]\noracle2048 = {{ path = '{ROOT}', default-features = false }}\n"
    );
    fs::write("Cargo.toml", manifest).unwrap();
    fs::copy(format!("{ROOT}/Cargo.lock"), "Cargo.lock").unwrap();
    time(&[env!("CARGO"), "build", "--quiet", "--target-dir", "target"], 0);

    let rounds =
        [(); 3].map(|()| ["check", "loop"].map(|way| time(&["target/debug/user", way], 0)));
    let [check, by_loop] =
        rounds.into_iter().reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]).unwrap();
    println!(
        "The check: {check:.2} s. A loop over `slide`: {by_loop:.2} s, {:.1}×",
        by_loop / check
    );
}
