//! Property: any bytes are a board or an error with a place, and a board's text parses back.
//! In a list, an answer follows its board.
#![no_main]

use libfuzzer_sys::fuzz_target;
use oracle2048::Board;
use oracle2048::internals::read_list;
use oracle2048::internals::text::decode;

fuzz_target!(|bytes: &[u8]| {
    let text = decode(bytes);
    for posted in read_list(&text).unwrap_or_default() {
        assert!(posted.answer.is_none_or(|(_, line)| line > posted.line), "{text:?}");
    }
    match text.parse::<Board>() {
        Ok(board) => assert_eq!(board.to_string().parse(), Ok(board), "{text:?}"),
        Err(error) => {
            assert!(error.line >= 1 && error.column >= 1, "{text:?}");
            assert!(!error.to_string().contains(char::is_control), "{text:?}");
        }
    }
});
