//! The fields that only an engine's report has.

use serde::Serialize;

use super::{CounterexampleJson, Name, NoteJson, Rows, names, notes, of_engine};
use crate::bind::{Binding, BoundBy, Entry, EntryKind};
use crate::pipeline::Report;
use crate::report::words::{Describe, Identify};
use crate::text::Locale;
use crate::verify::Body;
use crate::verify::engine::play::NewTiles;
use crate::verify::engine::play::gym::{Conventions, Encoding};
use crate::verify::engine::{Defect, EngineCoverage};

#[derive(Serialize)]
pub struct EngineJson {
    failures: Vec<FailureJson>,
    coverage: Option<CoverageJson>,
    gym: Option<GymJson>,
    binding: Option<BindingJson>,
    differences: Vec<NoteJson>,
}

#[derive(Serialize)]
struct BindingJson {
    kind: EntryKind,
    entry: String,
    file: String,
    line: usize,
    message: String,
    rows: usize,
    cols: usize,
    /// Whether chosen boards were written into it.
    loads: bool,
    unreached: Vec<Name>,
}

#[derive(Serialize)]
struct FailureJson {
    /// The first part of the reply that is wrong.
    field: Option<Name>,
    counterexample: Option<CounterexampleJson>,
    causes: Vec<NoteJson>,
    observations: Vec<NoteJson>,
}

#[derive(Serialize)]
struct CoverageJson {
    moves: usize,
    idle_keys: usize,
    games_ended: usize,
    wins: usize,
    largest_tile: u64,
    compared: Vec<Name>,
    unchecked: Vec<Name>,
    new_tiles: Option<NewTilesJson>,
}

#[derive(Serialize)]
struct NewTilesJson {
    count: usize,
    fours: usize,
    /// For each size, how many fell in each cell, and how many were due.
    seen: Vec<Rows<usize>>,
    due: Vec<Rows<f64>>,
}

#[derive(Serialize)]
struct GymJson {
    rows: usize,
    cols: usize,
    encoding: Encoding,
    actions: Vec<Name>,
    orientation: Name,
    reward: Name,
}

pub fn of(
    Report { verification, binding: bound, .. }: &Report,
    locale: Locale,
) -> Option<EngineJson> {
    let Body::Engine { coverage: met, defects } = &verification.body else { return None };
    Some(EngineJson {
        failures: defects.iter().map(|defect| failure(defect, locale)).collect(),
        coverage: met.as_deref().map(coverage),
        gym: met.as_ref().and_then(|met| met.gym.as_ref()).map(gym),
        binding: bound
            .iter()
            .find(|it| !matches!(it.source, BoundBy::Adapter))
            .map(|it| binding(it, locale)),
        differences: notes(bound.iter().flat_map(|it| &it.differences), locale),
    })
}

fn binding(binding: &Binding, locale: Locale) -> BindingJson {
    let Entry { name, file, line } = binding.entry.clone();
    BindingJson {
        kind: binding.kind,
        entry: name,
        file,
        line,
        message: binding.describe().get(locale).to_owned(),
        rows: binding.size.0,
        cols: binding.size.1,
        loads: binding.can_load,
        unreached: binding.unreached.iter().map(Identify::id).collect(),
    }
}

fn failure(defect: &Defect, locale: Locale) -> FailureJson {
    let Defect { example, diagnosis, .. } = defect;
    FailureJson {
        field: defect.wrong_part().map(|part| part.id()),
        counterexample: example.as_ref().map(of_engine),
        causes: notes(&diagnosis.causes, locale),
        observations: notes(&diagnosis.observations, locale),
    }
}

fn coverage(EngineCoverage { tally, new_tiles: tiles, .. }: &EngineCoverage) -> CoverageJson {
    CoverageJson {
        moves: tally.moves,
        idle_keys: tally.idle,
        games_ended: tally.endings,
        wins: tally.wins,
        largest_tile: tally.largest,
        compared: tally.compared().map(|part| part.id()).collect(),
        unchecked: tally.unchecked().map(|part| part.id()).collect(),
        new_tiles: tiles.as_ref().filter(|tiles| tiles.is_judged()).map(new_tiles),
    }
}

fn new_tiles(NewTiles { count, fours, boards, .. }: &NewTiles) -> NewTilesJson {
    let (mut seen, mut due) = (Vec::new(), Vec::new());
    for board in boards {
        let rows = || board.cells.chunks(board.cols);
        seen.push(rows().map(|row| row.iter().map(|cell| cell.seen).collect()).collect());
        due.push(rows().map(|row| row.iter().map(|cell| cell.due.round()).collect()).collect());
    }
    NewTilesJson { count: *count, fours: *fours, seen, due }
}

fn gym(Conventions { reading, actions, orientation, reward, .. }: &Conventions) -> GymJson {
    GymJson {
        rows: reading.rows,
        cols: reading.cols,
        encoding: reading.encoding,
        actions: names(actions),
        orientation: orientation.id(),
        reward: reward.id(),
    }
}
