//! Finds the user's own lines in what a runtime, a sanitizer or a compiler has said.

use regex_lite::Regex;

use super::regex::regex;
use super::runnable::Program;
use crate::trace::Incident;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Incidents {
    /// What ended the run.
    pub crash: Option<Incident>,
    /// The first undefined thing that the run did and survived.
    pub undefined: Option<Incident>,
    /// The compiler's first warning of something undefined.
    pub warning: Option<Incident>,
}

impl Program {
    /// What a run's standard error says of this program's source.
    pub fn incidents(&self, stderr: &str) -> Incidents {
        read(&self.name, stderr, &self.compiler_said)
    }
}

fn read(file: &str, stderr: &str, compiler_said: &str) -> Incidents {
    let place = format!(r#"(?:^|[\s/\\("]){}(?::|", line )(\d+)"#, regex_lite::escape(file));
    let place = Regex::new(&place).expect("the name in it is escaped");
    let incident = |message: &str, account: &str| {
        let lines = account.lines().filter_map(|line| place.captures(line)?[1].parse().ok());
        let lines: Vec<usize> = lines.collect();
        (!lines.is_empty()).then(|| Incident { message: message.trim().to_owned(), lines })
    };
    let matched = |pattern: &Regex, text: &str| {
        pattern.captures_iter(text).find_map(|found| incident(&found["message"], &found[0]))
    };

    // Python names the innermost call last, and may have told of other exceptions before.
    let traceback = regex!(r"(?m)^Traceback .*\n(?:[ \t.].*\n)+(?<message>\S.*)");
    let python = traceback.captures_iter(stderr).last().and_then(|found| {
        let Incident { message, lines } = incident(&found["message"], &found[0])?;
        Some(Incident { message, lines: lines.into_iter().rev().collect() })
    });
    let thrown = regex!(
        r#"(?m)^(?:Exception in thread "[^"\n]*" )?(?<message>[\w.$]*(?:Error|Exception)\b.*)\n(?:\s+at .*\n?)+"#
    );
    let sanitizer =
        regex!(r"ERROR: AddressSanitizer: (?<message>[\w-]+).*\n(?:[^ \n].*\n)*(?: +#.*\n)+");
    let last_words = regex!(r"Assertion .*failed|terminate called .*");
    let aborted = matched(sanitizer, stderr).map(|crash| match last_words.find(stderr) {
        Some(words) => Incident { message: words.as_str().to_owned(), ..crash },
        None => crash,
    });
    Incidents {
        crash: aborted.or(python).or_else(|| matched(thrown, stderr)),
        undefined: matched(
            regex!(r"(?m)^.*runtime error: (?<message>.*)\n(?:.*\n){0,3}?(?: +#.*\n)*"),
            stderr,
        ),
        warning: matched(
            regex!(
                r"(?m)^.*: warning: (?<message>.*\[-W(?:return-type|uninitialized|format|sequence-point|unsequenced).*)"
            ),
            compiler_said,
        ),
    }
}
