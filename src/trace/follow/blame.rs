//! The lines of a wrong move: what wrote the wrong cells, and what runs when moves go wrong.

use serde_json::Value;

use super::checkpoint::Link;
use super::control::Control;
use super::layout;
use super::likeness::Attempt;
use super::scene::{Change, Scene};
use super::spectrum::{self, Spectrum};
use super::tree::Node;
use crate::oracle;
use crate::trace::{Call, Grid, Line, Outline, Role, SiteId, SiteKind, WrongMove};

/// Lines this near to one that is already quoted are read with it.
const NEAR: usize = 2;

pub struct Blame<'a> {
    pub outline: &'a Outline,
    pub link: Link,
    pub spectrum: Spectrum,
    pub control: Control<'a>,
}

impl Blame<'_> {
    /// The move as the scene shows it, if it shows `node` being made while `source` is at hand.
    pub fn wrong_move(
        &self,
        scene: &Scene,
        (source, node): (&Node, &Node),
        guess: &Attempt,
    ) -> Option<(WrongMove, Vec<Line>)> {
        let made = scene.making(node.position)?;
        let (earlier, last) = (&scene.changes[..made], &scene.changes[made]);
        let is_as_guessed =
            |start: &Change| (&start.grid, &last.grid) == (&guess.before, &guess.got);
        let sources = earlier.iter().filter(|change| change.position == source.position);
        let start =
            sources.max_by_key(|change| (change.holder == last.holder, is_as_guessed(change)))?;
        // A program that turns its board moves it in a frame of its own.
        let is_other =
            |grid: &Grid| guess.is_certain && grid.least_image() != guess.expected.least_image();
        let attempt = match is_as_guessed(start) {
            true => guess.clone(),
            false => {
                Attempt::nearest(&start.grid, &last.grid, start.holder != last.holder, is_other)?
            }
        };
        let right = oracle::slide(&attempt.before.to_board()?, attempt.direction).ok()?;
        let expected =
            Some(Grid::from(&right.board)).filter(|expected| *expected != attempt.got)?;

        let is_write = |change: &&Change| change.holder == last.holder && change.at > start.at;
        let writes: Vec<&Change> = scene.changes[..=made].iter().filter(is_write).collect();
        let from = scene.back_at(source.depth, self.link).min(start.at);
        let lines = self.lines(scene, from, &attempt, &writes);
        let Attempt { before, direction, got, is_certain, .. } = attempt;
        let (call, directions) = (self.call(scene, last.at), Vec::new());
        Some((WrongMove { before, direction, expected, got, is_certain, call, directions }, lines))
    }

    /// The writer of a wrong cell, and then the suspects that do not stand beside a quoted line.
    fn lines(
        &self,
        scene: &Scene,
        from: usize,
        attempt: &Attempt,
        writes: &[&Change],
    ) -> Vec<Line> {
        let suspects = self.suspects(scene, from, attempt, writes);
        let line = |site: SiteId, role| Line { number: self.outline.sites[site].line, role };
        // What clears every cell in every move has not lost a tile.
        let top = suspects.first().map_or(0.0, |&(score, _)| score);
        let is_telling = |&(site, tile): &(SiteId, i64)| {
            self.outline.is_statement(site)
                && (tile != 0 || self.spectrum.suspicion((site, None)) > 0.7 * top)
        };
        let writer = writer(attempt, writes).filter(is_telling);
        let mut lines: Vec<Line> =
            writer.map(|(site, _)| line(site, Role::Wrote)).into_iter().collect();
        for suspect in suspects.into_iter().map(|(_, site)| line(site, Role::Suspect)) {
            if lines.iter().all(|each| each.number.abs_diff(suspect.number) > NEAR) {
                lines.push(suspect);
            }
        }
        lines
    }

    /// The statements that ran from step `from` on, the most suspicious first. The spectrum ranks
    /// them, and since it cannot part those that always run together, small signs tip the scale.
    fn suspects(
        &self,
        scene: &Scene,
        from: usize,
        attempt: &Attempt,
        writes: &[&Change],
    ) -> Vec<(f64, SiteId)> {
        let outline = self.outline;
        let last_write = writes.last().and_then(|change| change.by);
        let hints = [turning_point(attempt, writes), first_wrong_list(scene, attempt), last_write];
        let [too_short, short] = scene.short_loops(attempt.before.side, outline);
        let mut scored = Vec::new();
        for turn @ (site, next) in spectrum::turns(&scene.steps[from..]) {
            let decides = matches!(outline.kind(site), SiteKind::Branch | SiteKind::Loop);
            if !outline.is_statement(site) || next.is_some() && !decides {
                continue;
            }
            let is_looped =
                outline.kind(site) == SiteKind::Loop || outline.loops_around(site).next().is_some();
            let signs = [
                (too_short.contains(&site), 0.2),
                (short.contains(&site), 0.1),
                (hints.contains(&Some(site)), 0.05),
                (is_looped, 0.04),
                (
                    last_write.is_some_and(|it| {
                        outline.sites[it].function == outline.sites[site].function
                    }),
                    0.02,
                ),
                (self.control.is_of_search(site), -0.3),
            ];
            let weight: f64 =
                signs.iter().filter(|(is_shown, _)| *is_shown).map(|(_, it)| it).sum();
            scored.push((self.spectrum.suspicion(turn) * (1.0 + weight), site));
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored
    }

    /// The outermost call, below the search itself, in which the change seen at `at` was made.
    fn call(&self, scene: &Scene, at: usize) -> Option<Call> {
        let outline = self.outline;
        let mut calls = scene.calls(at.saturating_sub(1), outline).into_iter();
        let (entry, caller) = calls.find(|(entry, _)| {
            !outline.is_recursive(entry.site) && outline.function_name(entry.site) != Some("")
        })?;
        let parameters = &outline.sites[entry.site].mentions;
        let arguments = entry.variables.iter().filter(|variable| {
            !variable.is_array() && parameters.iter().any(|name| **name == *variable.name)
        });
        Some(Call {
            function: outline.function_name(entry.site)?.to_owned(),
            line: outline.sites[caller].line,
            arguments: arguments.map(|it| (it.name.to_string(), it.value.to_string())).collect(),
        })
    }
}

/// The statement that last wrote a wrong cell, and what it wrote. A wrong tile says more than a missing one.
fn writer(attempt: &Attempt, writes: &[&Change]) -> Option<(SiteId, i64)> {
    let Attempt { got, expected, .. } = attempt;
    writes.last().filter(|last| last.grid == *got)?;
    let mut wrong: Vec<usize> = got.differences(expected).collect();
    wrong.sort_by_key(|&at| got.cells[at] == 0);
    let wrote = |at: usize| {
        let alters = |change: &&&Change| {
            change.old.as_ref().map_or(0, |old| old.cells[at]) != change.grid.cells[at]
        };
        Some((writes.iter().rfind(alters)?.by?, got.cells[at]))
    };
    wrong.into_iter().find_map(wrote)
}

/// The write after which the tiles were never again in their order, merged or not.
fn turning_point(attempt: &Attempt, writes: &[&Change]) -> Option<SiteId> {
    let Attempt { before, direction, expected, .. } = attempt;
    let is_sound = |grid: &Grid| {
        (0..grid.side).all(|nth| {
            [before, expected]
                .map(|each| each.tiles(*direction, nth))
                .contains(&grid.tiles(*direction, nth))
        })
    };
    writes.iter().rev().take_while(|change| !is_sound(&change.grid)).last()?.by
}

/// The statement that first put the wrong line's tiles in a list of their own.
fn first_wrong_list(scene: &Scene, attempt: &Attempt) -> Option<SiteId> {
    let Attempt { before, direction, expected, got, .. } = attempt;
    let nth = *attempt.wrong_lines().first()?;
    let wrong = got.tiles(*direction, nth);
    let is_telling = !wrong.is_empty()
        && [before, expected].iter().all(|grid| !grid.tiles(*direction, nth).starts_with(&wrong));
    let holds = |value: Value| {
        let cells = value.as_array().into_iter().flatten().take(got.side + 1);
        let tiles: Vec<i64> =
            cells.filter(|it| !it.is_array()).map(layout::number).filter(|&it| it != 0).collect();
        tiles == wrong || tiles.iter().rev().eq(&wrong)
    };
    scene
        .updates
        .iter()
        .filter(|_| is_telling)
        .find(|it| it.by.is_some() && holds(it.variable.parsed()))?
        .by
}
