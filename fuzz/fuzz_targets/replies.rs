//! Property: any line from an engine is a reply that reads back as it is written, whatever ends it,
//! or an error that is safe to print. So is any log, and any file of requests.
#![no_main]

use libfuzzer_sys::fuzz_target;
use oracle2048::internals::protocol::{Mode, script, wire};
use oracle2048::internals::text::Describe;

fn assert_safe(error: impl Describe) {
    let words = error.describe();
    assert!(!(words.en + &words.ko).contains(char::is_control));
}

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    for mode in [Mode::Moves, Mode::Games, Mode::Play] {
        match wire::read(&text, 2, mode) {
            Ok(reply) => {
                let lines = [format!("{text} \r"), wire::line_of(&reply, mode)];
                assert_eq!(
                    lines.map(|line| wire::read(&line, 2, mode)),
                    [Ok(reply.clone()), Ok(reply)]
                );
            }
            Err(error) => assert_safe(error),
        }
    }
    script::log(&text, (1, 2)).filter_map(Result::err).for_each(assert_safe);
    match script::requests(&text) {
        Ok(requests) => {
            let mut written = String::new();
            requests.iter().for_each(|request| wire::write(request, &mut written));
            assert_eq!(script::requests(&written), Ok(requests));
        }
        Err(error) => assert_safe(error),
    }
});
