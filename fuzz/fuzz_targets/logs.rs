//! Property: whatever a traced copy logs, its steps are in order and at sites that it has, and each
//! board that is found in a variable is whole.
#![no_main]

use libfuzzer_sys::fuzz_target;
use oracle2048::internals::readers::{Layout, Log};

const SITES: usize = 4;

fuzz_target!(|bytes: &[u8]| {
    let Log { steps, .. } = Log::parse(&String::from_utf8_lossy(bytes), SITES);
    assert!(steps.is_sorted_by(|earlier, later| earlier.number < later.number));
    assert!(steps.iter().all(|step| step.site < SITES));
    for value in steps.iter().flat_map(|step| &step.variables).map(|it| it.parsed()) {
        let mut boards = Layout::all().flat_map(|layout| layout.find(&value, (2, 3)));
        assert!(boards.all(|(_, grid)| grid.cells.len() == 6), "{value}");
    }
});
