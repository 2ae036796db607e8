//! Plays a whole program as a newcomer would: through its menus, then with one set of keys after another.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::board::{Discovery, discover};
use super::keys::{self, KeySet};
use super::menus::{answers, usual_number};
use crate::bind::binding::Miss;
use crate::bind::host::{Act, Host, View};
use crate::bind::read::{held, signs};
use crate::bind::recipe::GameRecipe;
use crate::bind::seat::Controls;
use crate::bind::vocabulary::Meaning;
use crate::run::LaunchResult;
use crate::text::regex;

/// The most answers that lead to a game, and the most screens that are looked at on the way.
const DEEPEST: usize = 6;
const MOST_SCREENS: usize = 40;
const MOST_TIME: Duration = Duration::from_secs(30);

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
        match self.explore(recipe.opening())? {
            None if matches!(self.miss, Miss::NoKeyMoves) => self.play_blind(recipe.opening()),
            found => Ok(found),
        }
    }

    /// A game may show its tiles as pictures. Its board is then sought in its memory.
    fn play_blind(&mut self, opening: Vec<Act>) -> LaunchResult<Option<Discovery>> {
        for answer in [None, Some("Enter"), Some("Space"), Some("1")] {
            let opening = opening.iter().cloned().chain(answer.map(Act::press)).collect();
            let begun = Controls { launch: self.launch.clone(), opening, ..Controls::default() };
            for set in self.stated_keys().unwrap_or_else(|| keys::usual().collect()) {
                let controls = pressing(&begun, &set);
                if self.host.divine(&controls.beginning(Act::look()), &controls.moves)? {
                    return Ok(discover(self.host, &controls, true, true)?.ok());
                }
            }
        }
        Ok(None)
    }

    fn stated_keys(&self) -> Option<Vec<KeySet>> {
        Some(vec![KeySet { keys: self.keys.clone()?, are_named: true }])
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
        let holds_a_table = view.values.values().any(|it| held::items(it).0.len() == 2);
        let state = format!("{has_tiles} {holds_a_table} {:?}", signs(&view));
        if view.has_ended || !self.visited.insert(state) {
            return Ok(None);
        }
        // A window may paint its tiles in a way that is not seen. If it has a button to start, that
        // goes first, for a careless game takes keys before it has begun.
        let may_have_tiles = controls.opening.is_empty() && !is_console(&view);
        let is_ready = has_tiles
            || may_have_tiles && !view.buttons.iter().any(|it| Meaning::Start.is_named_by(it));
        let early = if is_ready { self.try_keys(&controls, &view)? } else { None };
        if early.as_ref().is_some_and(Discovery::has_begun) {
            return Ok(early);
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
        let is_worth_it = may_have_tiles || holds_a_table && self.began.elapsed() < MOST_TIME / 3;
        if is_worth_it && !is_ready { self.try_keys(&controls, &view) } else { Ok(early) }
    }

    /// A set of which some keys do nothing is taken only if no other is better, and the game has them all.
    fn try_keys(&mut self, controls: &Controls, view: &View) -> LaunchResult<Option<Discovery>> {
        let (is_console, mut partial) = (is_console(view), None);
        let guessed = || {
            if is_console {
                keys::of_a_console(view, self.source)
            } else {
                keys::of_a_window(view, self.source)
            }
        };
        let is_known = |key: &String| self.keys.is_some() || keys::is_known(key, self.source);
        for set in self.stated_keys().unwrap_or_else(guessed) {
            match discover(self.host, &pressing(controls, &set), set.are_named, true)? {
                Ok(found) if found.ways == 4 => return Ok(Some(found)),
                Ok(found) if set.keys.iter().all(is_known) => {
                    _ = partial.get_or_insert(found);
                }
                Err(miss @ (Miss::Fails(_) | Miss::PlaysItself))
                    if matches!(self.miss, Miss::NoKeyMoves) =>
                {
                    self.miss = miss;
                }
                _ => (),
            }
        }
        if partial.is_some() || is_console || self.keys.is_some() {
            return Ok(partial);
        }
        // A window may stand still for a while in the middle of a move.
        let moves = ["Left", "Right", "Up", "Down"].map(|key| vec![Act::press(key), Act::wait()]);
        Ok(discover(self.host, &Controls { moves, ..controls.clone() }, true, true)?.ok())
    }
}

fn pressing(controls: &Controls, set: &KeySet) -> Controls {
    Controls { moves: set.keys.each_ref().map(|key| vec![Act::press(key)]), ..controls.clone() }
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
            regex!(r"(^|\W)0*[24]($|\W)").is_match(text)
                && !regex!(r"[24]\W{0,4}[[:alpha:]]{2}").is_match(text)
        })
}
