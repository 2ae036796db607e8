//! Guesses what leads through a game's menus and questions.

use itertools::Itertools;

use crate::bind::host::{Act, View};
use crate::bind::vocabulary::Meaning;
use crate::text::regex;

/// The number that a question is after, if it asks how the game is to be.
pub fn usual_number(asked: &str) -> Option<&'static str> {
    let is_open = asked.trim_end().ends_with([':', '?', '>']);
    match () {
        _ if is_open
            && (asked.contains("2048") || Meaning::Goal.is_named_by(asked))
            && !Meaning::Size.is_named_by(asked) =>
        {
            Some("2048")
        }
        _ if Meaning::Size.is_named_by(asked) && asked.contains("pixel") => Some("100"),
        _ => (Meaning::Size.is_named_by(asked)
            || regex!(r"\b[2-4] ?(-|~|to|and) ?([5-9]|1\d)\b").is_match(asked))
        .then_some("4"),
    }
}

/// What may lead from a screen to the game, the likeliest first.
pub fn answers(view: &View) -> Vec<Vec<Act>> {
    let is = |meaning: Meaning, text: &str| meaning.is_named_by(text);
    let is_usual = |text: &str| regex!(r"\b4 ?[x×*X] ?4\b").is_match(text);
    let buttons = view.buttons.iter().filter(|it| !is(Meaning::Leave, it));
    let (starts, others): (Vec<_>, Vec<_>) =
        buttons.partition(|it| is(Meaning::Start, it) || is(Meaning::Restart, it) || is_usual(it));
    let starts =
        starts.into_iter().sorted_by_key(|it| (!is_usual(it), !it.contains("2048"), it.len()));
    let others = others.into_iter().sorted_by_key(|it| !it.contains("2048")).collect_vec();
    let mut answers: Vec<_> = starts.take(3).map(|it| vec![Act::click(it)]).collect();
    // Some menus want a choice of everything first. The first in each row is the usual one.
    if let Some(start) = answers.first().filter(|_| (1..12).contains(&others.len())) {
        let choices =
            others.iter().sorted_by_key(|it| it.trim() == "2048").map(|it| Act::click(it));
        answers.push(choices.chain(start.clone()).collect());
    }

    let lines = view.texts().filter(|text| !text.trim().is_empty()).collect_vec();
    let key_in = |text: &str| {
        let found = regex!(r"[\[(<'](\S)[\])>']|\b(\d)\b|\b(\w) ?[-:.)=]|[Pp]ress (\w)\b")
            .captures(text)?;
        Some(found.iter().skip(1).flatten().next()?.as_str().to_owned())
    };
    let offers =
        lines.iter().filter(|it| is_usual(it) || is(Meaning::Start, it) && !is(Meaning::Leave, it));
    let mut keys: Vec<String> = offers.filter_map(|it| key_in(it)).take(2).collect();
    if let Some(asked) = lines.last() {
        let refusal =
            regex!(r"(?i)\b(\w) ?[-:=.)] ?no\b").captures(asked).map(|it| it[1].to_owned());
        keys.splice(..0, usual_number(asked).map(String::from).into_iter().chain(refusal));
    }
    answers.extend(
        others.iter().filter(|it| it.contains("2048")).take(1).map(|it| vec![Act::click(it)]),
    );
    keys.extend(keys.clone().iter().map(|it| it.to_lowercase()));
    keys.extend(["Enter", "Space", "1", "y", "4", "n", "s", "p"].map(String::from));
    answers.extend(keys.into_iter().unique().map(|key| vec![Act::press(&key)]));
    answers.extend(others.into_iter().take(4).map(|it| vec![Act::click(it)]));
    answers
}
