//! What a game's code has words for. One that would show "Game over", and never does, has a fault,
//! where one with no such words only lacks an end.

use crate::bind::project::dialect_of;
use crate::bind::vocabulary::{Meaning, phrase};
use crate::source::{Quoted, SourceFile};
use crate::text::regex;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Promises {
    pub loss: bool,
    pub win: bool,
}

impl Promises {
    pub fn read<'a>(files: impl Iterator<Item = &'a SourceFile>, is_console: bool) -> Self {
        let phrases: Vec<_> = files.flat_map(|file| shown_by(file, is_console)).collect();
        let has = |meaning: Meaning| phrases.iter().any(|it| meaning.is_in(it));
        Self { loss: has(Meaning::TellsOfLoss), win: has(Meaning::TellsOfWin) }
    }
}

/// The phrases that a file shows to its player. What a window prints to its console is not for them.
fn shown_by(file: &SourceFile, is_console: bool) -> Vec<String> {
    let (prints, draws) = (
        regex!(r"(?i)print|cout|puts|console\.|write|addstr"),
        regex!(r"(?i)render|text|label|show|draw|alert|innerhtml"),
    );
    let quoted = Quoted::find(&file.text, dialect_of(&file.path));
    let (code, text) = (quoted.blank(&file.text), quoted.without_comments(&file.text));
    let is_shown = |at: usize| {
        let before = code[..at].rsplit('\n').next().unwrap_or_default();
        if is_console {
            prints.is_match(before)
        } else {
            draws.is_match(before) && !prints.is_match(before)
        }
    };
    let literals = quoted.literals.iter().map(|it| &it.inside).filter(|it| is_shown(it.start));
    let tags = regex!(r"(?s)<!--.*?-->|>([^<>]*)</").captures_iter(&text).filter(|_| !is_console);
    let texts =
        literals.map(|it| &text[it.clone()]).chain(tags.filter_map(|it| Some(it.get(1)?.as_str())));
    // `game-over` is the name of a style.
    texts
        .filter(|it| it.contains(' ') || !it.is_ascii())
        .map(|it| phrase(&it.replace("\\n", " ")))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_player_would_be_shown_is_a_promise() {
        let read = |name, text: &str, is_console| {
            Promises::read([&*SourceFile::new(name, text)].into_iter(), is_console)
        };
        assert!(read("a.c", r#"void f() { printf("\nGAME OVER!"); }"#, true).loss);
        assert!(read("a.html", "<p class='hidden'>You win!</p>", false).win);
        for (name, aside) in [
            ("a.py", "# label.set('game over')"),
            ("a.py", "if state == 'game over': screen.draw(end)"),
            ("a.js", "/*\nalert('You win');\n*/"),
            ("a.js", "console.log('you win')"),
            ("a.js", "label.className = 'game-over'"),
            ("a.js", "label.text = 'you win when you make 2048'"),
            ("a.html", "<!--\n<p>You win!</p>\n-->"),
        ] {
            assert_eq!(read(name, aside, false), Promises::default(), "{aside}");
        }
    }
}
