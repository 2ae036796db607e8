//! Property: any line from an engine is a reply, whatever ends it, or an error that is safe to print.
#![no_main]

use libfuzzer_sys::fuzz_target;
use oracle2048::internals::protocol::{Game, Request, wire};
use oracle2048::internals::text::Describe;
use oracle2048::{Board, Direction};

fuzz_target!(|bytes: &[u8]| {
    let (line, start) = (String::from_utf8_lossy(bytes), Board::new(1, 2, [2, 2]).unwrap());
    let game = Request::Game(Game { start: start.clone(), plays: Vec::new() });
    for request in [Request::Move(start, Direction::Left), game] {
        match wire::read(&line, &request) {
            Ok(reply) => assert_eq!(wire::read(&format!("{line} \r"), &request), Ok(reply)),
            Err(error) => {
                let words = error.describe();
                assert!(!(words.en + &words.ko).contains(char::is_control), "{line:?}");
            }
        }
    }
});
