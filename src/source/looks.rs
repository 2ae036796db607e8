//! Whether a source that was only found in a folder looks like a candidate. Running it may do
//! anything, and takes time. A file that the user names is never asked.

use std::path::Path;

use crate::problem::{Problem, Task};
use crate::text::regex;

/// What candidates are to be verified as.
#[derive(Clone, Copy)]
pub enum CandidateKind {
    Solution(&'static Problem),
    Engine,
}

/// `path` is the part below the folder.
pub fn like(kind: CandidateKind, path: &Path, text: &str) -> bool {
    let path = path.to_string_lossy();
    match kind {
        CandidateKind::Solution(problem) => like_a_solution(problem, &path, text),
        CandidateKind::Engine => like_an_adapter(&path, text),
    }
}

pub fn like_a_solution(problem: &Problem, path: &str, text: &str) -> bool {
    let has_number = |text: &str, numbers: &[&str]| {
        text.split(|c: char| !c.is_ascii_digit()).any(|digits| numbers.contains(&digits))
    };
    if has_number(path, problem.numbers) || has_number(path, &["2048"]) {
        return true;
    }
    let is_of_another_problem =
        regex!(r"(^|\D)([13-9]\d{3}|2[1-9]\d\d|[1-3]\d{4})(\D|$)").is_match(path);
    let doubles = regex!(
        r"\*=?\s*2\b|\b2\s*\*|<<=?\s*1\b|\bshl\b|\]\s*\+=|\+\s*[\w.]+\[|\+=?\s*\w+\.(pop|poll|next_if)"
    );
    let counts_moves = regex!(r"\b(5|10|1024)\b|(==|>|<=)\s*[49]\b|[=<>]\s*(6|11)\b");
    let seeks_the_largest =
        regex!(r"(?i)max|best|largest|\b(ans|res|ret)\w*\s*[<>]|>\s*(ans|res|ret)");
    let knows_the_walls = regex!(
        r#"(?is)\b2048\b|left.*(down|\bup\b)|(down|\bup\b).*left|["'][LU]["'].*["'][RD]["']|rotat|transpos|zip\(\*|(==|case)\s*[01]\b.*(==|case)\s*[23]\b"#
    );
    let marks: &[_] = match problem.task {
        Task::Largest { .. } => &[doubles, counts_moves, seeks_the_largest],
        Task::OneMove(_) => &[doubles, knows_the_walls],
    };
    let has_the_marks = marks.iter().all(|it| it.is_match(text));
    has_number(text, problem.numbers) || has_the_marks && !is_of_another_problem
}

/// It runs where it lies, so this asks for more: it reads requests, and saves nothing.
pub fn like_an_adapter(path: &str, text: &str) -> bool {
    let takes_words = regex!(r"(?i)split|token|scan|>>|fields|\.next\(");
    let knows_directions = regex!(r#"(?i)["']left["']|'l'|"left |"play"|["']reset["']"#);
    let writes_files = regex!(
        r#"open\([^)\n]*,\s*(mode\s*=\s*)?["'][wa]|ofstream|FileWriter|[wW]rite_?(File|[tT]ext)|File::create|os\.Create"#
    );
    reads_lines(text)
        && (says_it_is_an_adapter(path, text)
            || takes_words.is_match(text)
                && knows_directions.is_match(text)
                && !writes_files.is_match(text)
                && !like_a_game(text))
}

pub fn says_it_is_an_adapter(path: &str, text: &str) -> bool {
    regex!(r"(?i)adapt[eo]r").is_match(path) || text.contains("verify-engine")
}

/// What prompts for its input is a game for people.
pub fn reads_lines(text: &str) -> bool {
    regex!(
        r"(?i)stdin|System\.(in|`in`)|\bcin\b|scanf|\breadl(ine|n)|fileinput|\binput\(\s*\)|(open|readFileSync)\(0"
    )
    .is_match(text)
}

/// Whether it opens a window, is a page, or takes over its terminal.
pub fn has_a_screen(text: &str) -> bool {
    regex!(
        r"\.mainloop\(|pygame\.display|\bJFrame\b|\bdocument\.(get|query|add)|<script\b|\binitscr\(|curses\.wrapper|SDL_Init|tcsetattr"
    )
    .is_match(text)
}

/// Whether it is plainly for a player: it has a screen, or it draws tiles by chance and tells of their end.
pub fn like_a_game(text: &str) -> bool {
    let draws = regex!(r"\b(s?rand|randint|randrange|choice|[rR]andom)\s*\(|\brand::");
    let tells = regex!(
        r#"(?i)["'][^"'\n]*(game over|you (win|won|lose|lost)|score ?:|w/?a/?s/?d)[^"'\n]*["']"#
    );
    has_a_screen(text) || draws.is_match(text) && tells.is_match(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_model_looks_like_a_solution_without_its_heading() {
        for (name, text) in [
            ("kattis", include_str!("../../reference/problems/kattis.py")),
            ("codetree", include_str!("../../reference/problems/codetree.cpp")),
            ("codejam", include_str!("../../reference/problems/codejam.rs")),
        ] {
            let (problem, (_, code)) =
                (Problem::named(name).unwrap(), text.split_once('\n').unwrap());
            assert!(like_a_solution(problem, "a", code), "{name}");
            assert!(!like_a_solution(problem, "a", "print(2 * int(input()))"));
        }
    }

    #[test]
    fn a_game_that_prompts_is_no_adapter() {
        let reading = |call| like_an_adapter("a.py", &format!("if {call}.split()[0] == 'left':"));
        assert_eq!(["input()", "input('Move? ')"].map(reading), [true, false]);
    }
}
