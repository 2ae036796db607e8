//! The calls of a function that may each be one move.

use itertools::Itertools;

use super::holders::{BoardHolder, IT, OUT, filler, is_direction};
use crate::bind::host::{Act, Constant, Function, Parameter};
use crate::bind::vocabulary::{Meaning, direction_in, last_name};
use crate::board::{Direction, Size};
use crate::text::regex;

/// The slot of what a move returns.
pub const RESULT: &str = "result";

#[derive(Clone)]
pub struct Invocation<'a> {
    pub function: &'a Function,
    pub acts: Vec<Act>,
    /// The slots into which it may write a number.
    pub outs: Vec<String>,
    /// Four calls that belong together have the same.
    pub family: String,
    /// The direction that it is named for.
    pub named: Option<Direction>,
}

/// Arguments that may stand for a direction: their family, that direction, and their words.
type Choice = (String, Option<Direction>, Vec<String>);

/// `text` is the function's own, and `source` all of the game's.
pub fn invocations<'a>(
    function: &'a Function,
    holder: &BoardHolder,
    constants: &[Constant],
    (text, source): (&str, &str),
    size: Size,
) -> Vec<Invocation<'a>> {
    let parameters = &function.parameters;
    let mut boards = parameters.iter().positions(|it| holder.is_taken_by(it, function));
    let (own, out) = (boards.next(), boards.next().filter(|_| !holder.making.is_empty()));
    let is_its_method = function.id.starts_with(&format!("{IT}."));
    if function.makes.is_some() || (own.is_some() || is_its_method) != holder.sort.is_some() {
        return Vec::new();
    }
    let is_open = |&nth: &usize| {
        let it = &parameters[nth];
        let is_other = filler(it, size).is_some_and(|it| it != "0" && it != "false" && it != "'a");
        ![own, out].contains(&Some(nth)) && !is_other && !Meaning::Score.is_named_by(&it.name)
    };
    let mut open = (0..parameters.len()).filter(is_open).collect_vec();
    if let Some(&plain) = open.iter().find(|&&nth| is_direction(&parameters[nth])) {
        open.retain(|&nth| nth == plain || parameters[nth].name.to_lowercase().contains("dir"));
    }
    let choices = match open[..] {
        [] => {
            let (named, rest) = direction_in(last_name(&function.id)).unzip();
            let owner = function.id.rsplit_once(['.', ':']).map_or("", |(owner, _)| owner);
            vec![(format!("{owner} {}", rest.unwrap_or("?".into())), named, Vec::new())]
        }
        [one] => singles(&parameters[one], constants, text, source),
        [a, b] => pairs([&parameters[a], &parameters[b]]),
        _ => Vec::new(),
    };

    let outs =
        parameters.iter().filter(|it| it.sort == "out").map(|it| it.name.clone()).collect_vec();
    let invocation = |(family, named, words): Choice| {
        let argument = |(nth, parameter)| match open.iter().position(|&it| it == nth) {
            Some(at) => Some(words[at].clone()),
            None if own == Some(nth) => Some(format!("@{IT}")),
            None if out == Some(nth) => Some(format!("@{OUT}")),
            None => filler(parameter, size),
        };
        let arguments: Vec<_> =
            parameters.iter().enumerate().map(argument).collect::<Option<_>>()?;
        let second = out
            .map(|nth| Act::make(OUT, holder.sort.as_ref().unwrap_or(&parameters[nth].sort), size));
        let numbers = outs.iter().map(|slot| Act::make(slot, "out", size));
        let acts =
            second.into_iter().chain(numbers).chain([Act::call(RESULT, &function.id, &arguments)]);
        let family = if open.is_empty() { family } else { format!("{} {family}", function.id) };
        Some(Invocation { function, acts: acts.collect(), outs: outs.clone(), family, named })
    };
    choices.into_iter().filter_map(invocation).collect()
}

fn singles(parameter: &Parameter, constants: &[Constant], text: &str, source: &str) -> Vec<Choice> {
    let takes = |sorts: &[&str]| parameter.sort.is_empty() || sorts.contains(&&*parameter.sort);
    let mut choices: Vec<Choice> = Vec::new();
    for Constant { id, sort } in constants.iter().filter(|it| takes(&[&it.sort])) {
        let (name, is_of_its_type) = (last_name(id), !["", "number"].contains(&&**sort));
        let (named, rest) =
            direction_in(name).or_else(|| Some((initial(name, "lrud")?, String::new()))).unzip();
        let family = format!("{} {}", &id[..id.len() - name.len()], rest.unwrap_or_default());
        choices.extend(
            (named.is_some() || is_of_its_type).then(|| (family, named, vec![format!("@{id}")])),
        );
    }
    if takes(&["text", "char", "number"]) {
        let literals =
            |text| regex!(r#"["'](\w{1,12})["']"#).captures_iter(text).map(|it| it[1].to_owned());
        let fits = |word: &String| word.len() == 1 || takes(&["text"]);
        for word in literals(source).filter(fits).chain(unwritten_way(text)).unique() {
            let case = word.chars().take(2).map(char::is_uppercase).join(" ");
            let sets = ["adws", "lrud"]
                .into_iter()
                .filter_map(|set| Some((initial(&word, set)?, set.to_owned())));
            for (named, rest) in direction_in(&word).into_iter().chain(sets) {
                choices.push((format!("'{rest} {case}"), Some(named), vec![format!("'{word}")]));
            }
        }
        let own = literals(text).filter(fits).unique().take(12);
        choices.extend(own.map(|word| ("'".into(), None, vec![format!("'{word}")])));
    }
    if takes(&["number", "char"]) {
        let written =
            regex!(r"\b\d{1,3}\b").find_iter(text).filter_map(|it| it.as_str().parse().ok());
        let numbers = (0..=4).chain(written).unique().take(16);
        choices.extend(numbers.map(|number: u32| ("0".into(), None, vec![number.to_string()])));
    }
    if parameter.sort.is_empty() {
        let steps = ["[0,-1]", "[0,1]", "[-1,0]", "[1,0]"];
        choices.extend(steps.map(|step| ("[]".into(), None, vec![step.to_owned()])));
    }
    choices.extend(
        ["true", "false"]
            .into_iter()
            .filter(|_| parameter.sort == "flag")
            .map(|it| ("flag".into(), None, vec![it.into()])),
    );
    choices
}

/// The word for the one way that a function leaves to its `else`.
fn unwritten_way(text: &str) -> Option<String> {
    let is_unwritten = |word: &&str| {
        !text.contains(&format!("'{word}'")) && !text.contains(&format!("\"{word}\""))
    };
    let sets = ["left right up down", "LEFT RIGHT UP DOWN", "Left Right Up Down"];
    sets.into_iter()
        .find_map(|set| set.split(' ').filter(is_unwritten).exactly_one().ok())
        .map(String::from)
}

/// The direction of a single letter, which `set` has for left, right, up and down.
fn initial(word: &str, set: &str) -> Option<Direction> {
    let at = set.find(&word.to_lowercase()).filter(|_| word.len() == 1)?;
    Some(Direction::ALL[at])
}

/// A step across and down, or an axis and a sense.
fn pairs(parameters: [&Parameter; 2]) -> Vec<Choice> {
    let values = |it: &Parameter| match &*it.sort {
        "flag" => &["false", "true"][..],
        "number" | "" => &["0", "1", "-1"],
        _ => &[],
    };
    let all = values(parameters[0]).iter().cartesian_product(values(parameters[1])).collect_vec();
    let choice = |family: &str, (a, b): (&&str, &&str)| {
        (family.to_owned(), None, vec![a.to_string(), b.to_string()])
    };
    type Keeps = fn(&str, &str) -> bool;
    let families: [(&str, Keeps); 3] = [
        ("step", |a, b| (a == "0") != (b == "0")),
        ("flags", |a, b| a != "-1" && b != "-1"),
        ("axis", |a, b| a != "-1" && b != "0"),
    ];
    let of = |(family, keeps): (&'static str, Keeps)| {
        all.iter().filter(move |(a, b)| keeps(a, b)).map(move |&pair| choice(family, pair))
    };
    families.into_iter().flat_map(of).collect()
}
