//! The lines of a wrong move: what wrote the wrong cells, and what runs when moves go wrong.

use serde_json::Value;

use super::Suspect;
use super::spectrum::{self, Spectrum};
use crate::source::{Outline, SiteId, SiteKind};
use crate::text::regex;
use crate::trace::locate::{Attempt, Change, MoveWrites, Replay, layout};
use crate::trace::{Call, Grid, Role};

/// Lines this near to one that is already quoted are read with it.
const NEAR: usize = 2;

pub struct Blame<'a> {
    pub outline: &'a Outline,
    pub spectrum: Spectrum,
    /// Whether a statement belongs to the code around the moves.
    pub is_outside: &'a dyn Fn(SiteId) -> bool,
}

impl Blame<'_> {
    /// The writer of a wrong cell, and then the likeliest statements that do not stand beside a
    /// likelier one.
    pub fn suspects(&self, replay: &Replay, seen: &MoveWrites) -> Vec<Suspect> {
        let writes = &seen.writes_in(replay);
        let scored = self.scored(replay, seen, writes);
        let suspect =
            |site, role, score| Suspect { span: self.outline.span(site).clone(), role, score };
        // What clears every cell in every move has not lost a tile.
        let top = scored.first().map_or(0.0, |&(score, _)| score);
        let is_telling = |&(site, tile): &(SiteId, i64)| {
            self.outline.is_statement(site)
                && (tile != 0 || self.spectrum.suspicion((site, None)) > 0.7 * top)
        };
        // What has only copied the wrong line back is not where it was made.
        let is_a_copy = |&(site, _): &(SiteId, i64)| copies_a_line(self.outline.span(site).text());
        let (copier, maker) =
            (writer(&seen.attempt, writes), first_wrong_list(replay, &seen.attempt));
        let writer = match maker.filter(|_| copier.as_ref().is_some_and(is_a_copy)) {
            Some(maker) => Some((maker, 1)),
            None => copier.filter(|it| !only_hands_on(self.outline, it.0)),
        };
        let writer = writer.filter(is_telling);
        let mut suspects = Vec::from_iter(writer.map(|(site, _)| suspect(site, Role::Wrote, 1.0)));
        for (score, site) in scored.into_iter().filter(|it| it.0 > 0.0 && it.0 >= 0.6 * top) {
            let is_apart = |it: &Suspect| {
                it.span.distance(self.outline.span(site)).is_none_or(|lines| lines > NEAR)
            };
            if suspects.iter().all(is_apart) {
                suspects.push(suspect(site, Role::Implicated, score / top));
            }
        }
        suspects
    }

    /// The statements that ran in the move, the most suspicious first. The spectrum ranks
    /// them, and since it cannot part those that always run together, small signs tip the scale.
    fn scored(&self, replay: &Replay, seen: &MoveWrites, writes: &[&Change]) -> Vec<(f64, SiteId)> {
        let (outline, attempt) = (self.outline, &seen.attempt);
        let last_write = writes.last().and_then(|change| change.by);
        let hints = [turning_point(attempt, writes), first_wrong_list(replay, attempt), last_write];
        let [too_short, short] = replay.short_loops(attempt.before.size(), outline);
        let mut scored = Vec::new();
        for turn @ (site, next) in spectrum::turns(&replay.steps[seen.steps.clone()]) {
            let decides = matches!(outline.kind(site), SiteKind::Branch | SiteKind::Loop);
            if !outline.is_statement(site)
                || only_declares(outline, site)
                || next.is_some() && !decides
            {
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
                ((self.is_outside)(site), -0.3),
                (only_hands_on(outline, site), -0.35),
            ];
            let weight: f64 =
                signs.iter().filter(|(is_shown, _)| *is_shown).map(|(_, it)| it).sum();
            scored.push((self.spectrum.suspicion(turn) * (1.0 + weight), site));
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored
    }

    /// The outermost call, below the search itself, in which all the writes were made.
    pub fn call(&self, replay: &Replay, seen: &MoveWrites) -> Option<Call> {
        let writes = seen.writes_in(replay);
        let (outline, first, last) = (self.outline, writes.first()?, writes.last()?);
        let calls = replay.calls(last.at.saturating_sub(1), outline);
        let (entry, caller) = calls.into_iter().find(|(entry, _)| {
            // A function that only gives a cell to write to has ended before the write.
            let is_whole = entry.number <= replay.steps[first.at].number
                && (last.old.is_none() || entry.depth <= replay.steps[last.at].depth);
            is_whole
                && !outline.is_recursive(entry.site)
                && outline.function_name(entry.site) != Some("")
        })?;
        // A search that is one expression takes no step between its calls.
        let mut callers =
            outline.ids().filter(|&it| (self.is_outside)(it) && outline.is_statement(it));
        let caller = caller
            .or_else(|| callers.find(|&it| outline.callees(it).any(|it| it == entry.site)))?;
        let parameters = &outline.sites[entry.site].mentions;
        let arguments = entry.variables.iter().filter(|variable| {
            !variable.is_array() && parameters.iter().any(|name| **name == *variable.name)
        });
        Some(Call {
            function: outline.function_name(entry.site)?.to_owned(),
            line: outline.span(caller).line,
            arguments: arguments.map(|it| (it.name.to_string(), it.value.to_string())).collect(),
        })
    }
}

/// Whether a statement sets cells from a list or a queue, with no sum of its own.
fn copies_a_line(code: &str) -> bool {
    let sides =
        regex!(r"^([\w.]+)(?:\[[^=]*\])+\s*=\s*([\w.]+)(?:[^*+]|\+\+|\+ ?\w+\])*$").captures(code);
    sides.is_some_and(|it| it[1] != it[2] && it[2].starts_with(char::is_alphabetic))
}

/// Whether a statement names a variable, and gives it no value.
fn only_declares(outline: &Outline, site: SiteId) -> bool {
    let declaration = regex!(r"^(global |nonlocal |\w[\w:]*(<[\w:<>, ]+>)? +\w+(, *\w+)*;$)");
    outline.kind(site) == SiteKind::Plain && declaration.is_match(outline.span(site).text())
}

/// Whether a statement copies a board as it is, chooses a direction, or calls another function.
/// Each runs in just those moves that go wrong, and computes nothing.
fn only_hands_on(outline: &Outline, site: SiteId) -> bool {
    let code = outline.span(site).text().trim_end_matches([';', ':', '{', ' ']);
    let cells = regex!(r"^\w+((?:\[\w+\]){2})\s*=\s*\w+((?:\[\w+\]){2})$").captures(code);
    let copies = regex!(r"^(return \w+$|\w+ = \w+$)|(?i:copy|cpy|clone)\w*\(");
    let chooses = regex!(
        r#"^(switch\b|match\b|(\} *)?(else +)?(el)?if *\(? *\w+ *===? *(-?\d|["']\w+["']|[A-Z]+) *\)?$)"#
    );
    let is_outside_loops = outline.loops_around(site).all(|it| outline.is_recursive(it))
        || outline.loops_around(site).count() < 2;
    let calls = regex!(r"^([\w.\[\]]+ = )?[\w.]+\([^=]*\)$").is_match(code)
        && outline.kind(site) == SiteKind::Plain
        && outline.callees(site).next().is_some();
    cells.is_some_and(|it| it[1] == it[2])
        || copies.is_match(code)
        || chooses.is_match(code) && is_outside_loops
        || calls
}

/// The statement that last wrote a wrong cell, and what it wrote. A wrong tile says more than a
/// missing one.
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
        grid.lines(*direction).all(|nth| {
            [before, expected]
                .map(|each| each.tiles(*direction, nth))
                .contains(&grid.tiles(*direction, nth))
        })
    };
    writes.iter().rev().take_while(|change| !is_sound(&change.grid)).last()?.by
}

/// The statement that first put the wrong line's tiles in a list of their own.
fn first_wrong_list(replay: &Replay, attempt: &Attempt) -> Option<SiteId> {
    let Attempt { before, direction, expected, got, .. } = attempt;
    let nth = *attempt.wrong_lines().first()?;
    let wrong = got.tiles(*direction, nth);
    let is_telling = !wrong.is_empty()
        && [before, expected].iter().all(|grid| !grid.tiles(*direction, nth).starts_with(&wrong));
    let holds = |value: Value| {
        let cells =
            value.as_array().into_iter().flatten().take(got.line(*direction, nth).count() + 1);
        let tiles: Vec<i64> =
            cells.filter(|it| !it.is_array()).map(layout::number).filter(|&it| it != 0).collect();
        tiles == wrong || tiles.iter().rev().eq(&wrong)
    };
    replay
        .updates
        .iter()
        .filter(|_| is_telling)
        .find(|it| it.by.is_some() && holds(it.variable.parsed()))?
        .by
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Direction;
    use crate::trace::locate::Holder;

    #[test]
    fn the_writer_of_a_wrong_tile_is_named_before_that_of_a_missing_one() {
        let grid = |[a, b]: [i64; 2]| Grid { cols: 2, cells: vec![a, b, 0, 0] };
        let write = |by, old, new| Change {
            at: 0,
            by: Some(by),
            is_new: true,
            is_at_entry: false,
            is_among_many: false,
            holder: Holder { depth: 0, name: "board".into(), path: <_>::default() },
            old: Some(grid(old)),
            grid: grid(new),
            position: 0,
        };
        // Nothing may move here, but statement 1 doubles the 4, and statement 2 clears the 2.
        let (before, got, direction) = (grid([2, 4]), grid([0, 8]), Direction::Right);
        let expected = before.clone();
        let attempt = Attempt { before, direction, expected, got, distance: 2, is_certain: true };
        let writes = [&write(1, [2, 4], [2, 8]), &write(2, [2, 8], [0, 8])];
        assert_eq!(writer(&attempt, &writes), Some((1, 8)));
    }
}
