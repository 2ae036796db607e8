//! Property: a one-move problem's input reads back as it was written, and any output is judged as
//! a judge would judge it, word by word.
#![no_main]

use libfuzzer_sys::fuzz_target;
use oracle2048::Board;
use oracle2048::internals::problem::PROBLEMS;

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let due: [Board; 2] = ["4", "2 0 / 0 0"].map(|board| board.parse().unwrap());
    for format in PROBLEMS.iter().filter_map(|problem| problem.task.format()) {
        if let Ok(moves) = format.read(&text) {
            assert!(moves.iter().all(|it| format.allows(&it.board)), "{text:?}");
            for input in moves.chunks(format.most_boards) {
                assert_eq!(format.read(&format.input(input)).as_deref(), Ok(input), "{text:?}");
            }
        }
        let due = &due[..format.most_boards.min(2)];
        let (answers, right) = (format.answers(&text, due), format.output(due));
        let is_accepted = text.split_ascii_whitespace().eq(right.split_ascii_whitespace());
        let is_right = answers.wrong_label.is_none() && answers.first_wrong(due).is_none();
        assert_eq!(is_right && !answers.is_noisy, is_accepted, "{text:?}");
    }
});
