//! Plays a whole program as a newcomer would: through its menus, then with one set of keys after another.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use itertools::Itertools;
use serde_json::Value;

use super::board::{Discovery, discover};
use crate::bind::binding::Miss;
use crate::bind::host::{Act, Host, View};
use crate::bind::read::{held, signs};
use crate::bind::recipe::GameRecipe;
use crate::bind::seat::Controls;
use crate::bind::vocabulary::{Meaning, direction_in, phrase};
use crate::run::LaunchResult;
use crate::text::regex;

/// The most answers that lead to a game, and the most screens that are looked at on the way.
const DEEPEST: usize = 6;
const MOST_SCREENS: usize = 40;
const MOST_TIME: Duration = Duration::from_secs(30);

/// For left, right, up and down. These say by their names which way they go.
const NAMED_KEYS: [&str; 7] = [
    "Left Right Up Down",
    "a d w s",
    "A D W S",
    "left right up down",
    "l r u d",
    "L R U D",
    "LEFT RIGHT UP DOWN",
];
const OTHER_KEYS: [&str; 8] =
    ["h l k j", "j l i k", "q d z s", "Q D Z S", "a d w x", "4 6 8 2", "1 2 3 4", "0 1 2 3"];

pub struct Newcomer<'a> {
    host: &'a mut dyn Host,
    launch: Vec<Act>,
    /// All of the game's own text.
    source: &'a str,
    /// The only ones to try, if they have been stated.
    keys: Option<[String; 4]>,
    screens: usize,
    began: Instant,
    visited: HashSet<String>,
    /// Why it has got nowhere so far.
    pub miss: Miss,
    /// A package for want of which the program has died.
    pub missing: Option<String>,
}

impl<'a> Newcomer<'a> {
    pub fn new(host: &'a mut dyn Host, launch: Vec<Act>, source: &'a str) -> Self {
        let (keys, screens, visited, missing) = <_>::default();
        Self {
            host,
            launch,
            source,
            keys,
            screens,
            began: Instant::now(),
            visited,
            miss: Miss::NoKeyMoves,
            missing,
        }
    }

    /// Plays as a recipe says, and finds out what it leaves open.
    pub fn follow(&mut self, recipe: &GameRecipe) -> LaunchResult<Option<Discovery>> {
        self.keys.clone_from(&recipe.keys);
        self.explore(recipe.opening())
    }

    /// Looks for a game after these answers, and then after more.
    fn explore(&mut self, opening: Vec<Act>) -> LaunchResult<Option<Discovery>> {
        let controls = Controls { launch: self.launch.clone(), opening, ..Controls::default() };
        let view = self.host.run(&controls.beginning(Act::look()))?;
        self.screens += 1;
        self.missing = self.missing.take().or(view.missing.clone());
        if controls.opening.is_empty() && (view.has_ended || view.error().is_some()) {
            self.miss = view.error().map_or(Miss::NeverWaits, Miss::Fails);
        }
        // An answer that is echoed looks like a tile.
        let is_asking = is_console(&view) && view.screen.len() < 4;
        let has_tiles = has_tiles(&view)
            && !(is_asking && view.texts().last().and_then(usual_number).is_some());
        let state = format!("{has_tiles} {:?}", signs(&view));
        if view.has_ended || !self.visited.insert(state) {
            return Ok(None);
        }
        // A window may paint its tiles in a way that is not seen. If it has a button to start, that
        // goes first, for a careless game takes keys before it has begun.
        let may_have_tiles = controls.opening.is_empty() && !is_console(&view);
        let is_ready = has_tiles
            || may_have_tiles && !view.buttons.iter().any(|it| Meaning::Start.is_named_by(it));
        if is_ready && let Some(found) = self.try_keys(&controls, &view)? {
            return Ok(Some(found));
        }
        for answer in answers(&view).into_iter().filter(|_| controls.opening.len() < DEEPEST) {
            if self.screens < MOST_SCREENS
                && self.began.elapsed() < MOST_TIME
                && let Some(found) = self.explore([&controls.opening[..], &answer].concat())?
            {
                return Ok(Some(found));
            }
        }
        // Some games deal their first tile only at the first key.
        let holds_a_table = view.values.values().any(|it| held::items(it).0.len() == 2);
        let is_worth_it = may_have_tiles || holds_a_table && self.began.elapsed() < MOST_TIME / 3;
        if is_worth_it && !is_ready { self.try_keys(&controls, &view) } else { Ok(None) }
    }

    /// A set of which some keys do nothing is taken only if no other is better, and the game has them all.
    fn try_keys(&mut self, controls: &Controls, view: &View) -> LaunchResult<Option<Discovery>> {
        let pressing = |keys: [&str; 4]| Controls {
            moves: keys.map(|key| vec![Act::press(key)]),
            ..controls.clone()
        };
        if let Some(keys) = &self.keys {
            let controls = pressing(keys.each_ref().map(String::as_str));
            return Ok(discover(self.host, &controls, true, true)?.ok());
        }
        let is_console = is_console(view);
        let named = NAMED_KEYS.into_iter().take(if is_console { usize::MAX } else { 2 });
        let others = OTHER_KEYS.map(String::from).into_iter().chain(hinted_keys(view));
        let others = others.filter(|_| is_console).map(|keys| (keys, false));
        let named = named.map(String::from).chain(explained_keys(view)).map(|keys| (keys, true));
        let mut partial = None;
        for (keys, are_named) in named.chain(others) {
            let Some(keys) = keys.split(' ').collect_array::<4>() else { continue };
            match discover(self.host, &pressing(keys), are_named, true)? {
                Ok(found) if found.ways == 4 => return Ok(Some(found)),
                Ok(found) if keys.iter().all(|key| self.knows(key)) => {
                    _ = partial.get_or_insert(found);
                }
                Err(miss @ Miss::Fails(_)) if matches!(self.miss, Miss::NoKeyMoves) => {
                    self.miss = miss;
                }
                _ => (),
            }
        }
        if partial.is_some() || is_console {
            return Ok(partial);
        }
        // A window may stand still for a while in the middle of a move.
        let moves = ["Left", "Right", "Up", "Down"].map(|key| vec![Act::press(key), Act::wait()]);
        Ok(discover(self.host, &Controls { moves, ..controls.clone() }, true, true)?.ok())
    }

    fn knows(&self, key: &str) -> bool {
        let key = key.to_lowercase();
        let spellings =
            [format!("'{key}'"), format!("\"{key}\""), format!("_{key}"), format!("<{key}>")];
        key.len() > 1 || spellings.iter().any(|it| self.source.contains(it))
    }
}

fn is_console(view: &View) -> bool {
    view.labels.is_empty() && view.buttons.is_empty() && !view.screen.is_empty()
}

/// Whether it shows a small tile, or holds a table with a few.
fn has_tiles(view: &View) -> bool {
    let is_sparse = |table: &Value| {
        let items = held::items(table).1;
        let is_small = |item: &Value| {
            let number = item.as_f64().or_else(|| item.as_str()?.trim().parse().ok());
            number.is_some_and(|it| [1.0, 2.0, 4.0].contains(&it))
        };
        let has_tile =
            |item: &Value| item.as_object().map_or(is_small(item), |it| it.values().any(is_small));
        let tiles = items.iter().filter(|item| has_tile(item)).count();
        table.is_array()
            && tiles > 0
            && (items.len() >= 9 && tiles <= 4 || items.iter().any(|it| it.is_object()))
    };
    view.values.values().any(is_sparse)
        || view.texts().any(|text| {
            regex!(r"(^|\W)[24]($|\W)").is_match(text)
                && !regex!(r"[24]\W{0,4}[[:alpha:]]{2}").is_match(text)
        })
}

/// The keys for left, right, up and down, if a screen gives each beside its way, as in `3. Left`.
fn explained_keys(view: &View) -> Option<String> {
    let lines = view.texts().filter(|text| {
        text.split(|c: char| !c.is_alphabetic()).any(|it| direction_in(it).is_some())
    });
    let words = lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric()));
    let is_key = |word: &str| word.len() == 1;
    let words = words.filter(|it| is_key(it) || direction_in(it).is_some()).collect_vec();
    let mut keys = [None; 4];
    for (a, b) in words.into_iter().take(8).tuples() {
        let (key, way) = if is_key(a) { (a, b) } else { (b, a) };
        keys[direction_in(way)?.0 as usize] = Some(key).filter(|it| is_key(it));
    }
    keys.into_iter().collect::<Option<Vec<_>>>().map(|keys| keys.join(" "))
}

/// The four single characters that a screen speaks of, if it has just about so many.
fn hinted_keys(view: &View) -> Option<String> {
    let lines = view.texts().filter(|text| regex!(r"\w{2}").is_match(&phrase(text)));
    let singles = lines.flat_map(|line| regex!(r"\b\w\b").find_iter(line)).map(|it| it.as_str());
    let singles = singles.unique().collect_vec();
    (4..=6).contains(&singles.len()).then(|| singles[..4].join(" "))
}

/// The number that a question is after, if it asks how the game is to be.
fn usual_number(asked: &str) -> Option<&'static str> {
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
fn answers(view: &View) -> Vec<Vec<Act>> {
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
        let found = regex!(r"[\[(<'](\w)[\])>']|\b(\d)\b|\b(\w) ?[-:.)=]|[Pp]ress (\w)\b")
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
