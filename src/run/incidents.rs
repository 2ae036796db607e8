//! Finds the user's own lines in what a runtime, a sanitizer or a compiler has said.

use regex_lite::Regex;

use super::error_text;
use super::program::Program;
use crate::text::regex;

/// What a runtime, a sanitizer or a compiler has said of the user's own lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Incident {
    /// Not yet escaped.
    pub message: String,
    /// The innermost first.
    pub lines: Vec<usize>,
}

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

pub fn read(file: &str, stderr: &str, compiler_said: &str) -> Incidents {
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
    let python = error_text::last_traceback(stderr).and_then(|(frames, exception)| {
        let Incident { message, lines } = incident(exception.lines().next()?, frames)?;
        Some(Incident { message, lines: lines.into_iter().rev().collect() })
    });
    let thrown = regex!(
        r#"(?m)^(?:Exception in thread "[^"\n]*" )?(?<message>[\w.$]*(?:Error|Exception)\b.*)\n(?:\s+at .*\n?)+"#
    );
    let panicked = regex!(r"(?m)^thread .* panicked at .*\n(?<message>.*)");
    let sanitizer =
        regex!(r"ERROR: AddressSanitizer: (?<message>[\w-]+).*\n(?:[^ \n].*\n)*(?: +#.*\n)+");
    let last_words = regex!(r"Assertion .*failed|terminate called .*");
    let aborted = matched(sanitizer, stderr).map(|crash| match last_words.find(stderr) {
        Some(words) => Incident { message: words.as_str().to_owned(), ..crash },
        None => crash,
    });
    Incidents {
        crash: aborted
            .or(python)
            .or_else(|| matched(thrown, stderr))
            .or_else(|| matched(panicked, stderr)),
        undefined: matched(
            regex!(r"(?m)^.*runtime error: (?<message>.*)\n(?:.*\n){0,3}?(?: +#.*\n)*"),
            stderr,
        ),
        warning: matched(
            regex!(
                r"(?m)^.*: warning: (?<message>.*\[-W(?:return-type|uninitialized|format[=\]]|sequence-point|unsequenced).*)"
            ),
            compiler_said,
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn crash(file: &str, stderr: &str) -> (String, Vec<usize>) {
        let Incident { message, lines } = read(file, stderr, "").crash.unwrap();
        (message, lines)
    }

    #[test]
    fn a_crash_has_the_users_frames_with_the_innermost_first() {
        let python = "Traceback (most recent call last):\n  File \"/x/main.py\", line 9, in <module>\n    f()\n  \
            File \"/x/main.py\", line 4, in f\n  File \"/lib/domain.py\", line 70, in copy\nKeyError: 1\n";
        assert_eq!(crash("main.py", python), ("KeyError: 1".into(), vec![4, 9]));
        let java = "Exception in thread \"main\" java.lang.Error: x\n\tat java.util.List.of(List.java:5)\n\
            \tat Main.move(Main.java:31)\n\tat Main.main(Main.java:8)\n";
        assert_eq!(crash("Main.java", java), ("java.lang.Error: x".into(), vec![31, 8]));
        let rust = "\nthread 'main' (7) panicked at main.rs:14:28:\nindex out of bounds\nnote: x\n";
        assert_eq!(crash("main.rs", rust), ("index out of bounds".into(), vec![14]));
        let sanitizer = "==1==ERROR: AddressSanitizer: heap-use-after-free on address\nREAD of size 4\n    \
            #0 0x1 in at /usr/include/vector:99\n    #1 0x2 in f() /x/main.cpp:12\n\nfreed by:\n    #0 0x3 in g() /x/main.cpp:40\n";
        assert_eq!(crash("main.cpp", sanitizer), ("heap-use-after-free".into(), vec![12]));
    }

    #[test]
    fn what_names_no_line_of_the_users_is_no_incident() {
        let elsewhere =
            "Error: x\n    at run (node:internal/main.js:3:1)\nother.c:3:1: runtime error: y\n";
        assert_eq!(
            read("main.c", elsewhere, "main.c:2:1: warning: unused [-Wunused]"),
            Incidents::default()
        );
    }
}
