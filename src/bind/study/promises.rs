//! What a game's code has words for. One that would show "Game over", and never does, has a fault,
//! where one with no such words only lacks an end.

use crate::bind::vocabulary::phrase;
use crate::text::regex;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Promises {
    pub loss: bool,
    pub win: bool,
}

impl Promises {
    /// `source` is in lower case. What a window prints to its console is not for its player.
    pub fn read(source: &str, is_console: bool) -> Self {
        let shows = match is_console {
            true => regex!(r"print|cout|puts|console\.log|write|addstr"),
            false => regex!(r"render|text|label|show|draw|alert|innerhtml|</\w+>"),
        };
        let is_aside = |line: &str| {
            regex!(r#"^\s*(//|/?\*|#|<!--)|"""|'''"#).is_match(line)
                || !is_console && regex!(r"print|console\.").is_match(line)
        };
        let lines = source.lines().filter(|line| shows.is_match(line) && !is_aside(line));
        let texts = lines.flat_map(|line| line.split(['"', '\'', '`', '<', '>']).skip(1));
        let texts =
            texts.filter(|text| regex!(r"\w \w").is_match(text) && !text.contains(['=', ';', '(']));
        let phrases: Vec<_> = texts.map(|text| phrase(&text.replace("\\n", " "))).collect();
        Self {
            loss: phrases.iter().any(|it| regex!(r"^(game over|you (lose|lost))\b").is_match(it)),
            win: phrases.iter().any(|it| {
                regex!(r"^(congrat\w+ |winner )?you (win|won)( the game)?$|^winner congrat")
                    .is_match(it)
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_player_would_be_shown_is_a_promise() {
        let read = |source, is_console| Promises::read(source, is_console);
        assert!(read(r#"printf("\ngame over!");"#, true).loss);
        assert!(read("<p class='hidden'>you win!</p>", false).win);
        for aside in [
            "# print('game over')",
            "if state == 'game over': screen.blit(end)",
            "console.log('you win')",
            "label.classname = 'game-over'",
            "label.text = 'you win when you make 2048'",
        ] {
            assert_eq!(read(aside, false), Promises::default(), "{aside}");
        }
    }
}
