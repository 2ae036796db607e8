//! Steers the cases of an engine, on a copy that has switches.

use std::collections::HashSet;

use itertools::Itertools;

use super::constants::{GuardConstant, guards};
use super::hints::{BoardLimits, HintSet};
use super::reach::FileReach;
use crate::bind;
use crate::board::{Board, random};
use crate::build::switches::{Switch, SwitchId};
use crate::cases::engine::{all_series, in_turn};
use crate::protocol::{Mode, Request};
use crate::run::LaunchError;
use crate::source::Span;
use crate::source::grammar::{
    Grammar, function_around, is_assignment, is_condition, is_function, is_subscript,
};
use crate::source::syntax::{Node, descendants};
use crate::text::regex;
use crate::trace::engine::{Channel, EngineCopy, Order};
use crate::verify::VerifyError;
use crate::verify::engine::{self, EnginePlan};

/// The copy is given this share of the cases that the engine has passed, but no more than so many.
const SHARE: usize = 12;
const MOST_CASES: usize = 2000;

/// The requests that are drawn for the constants of one test, and in all.
const FOR_A_TEST: usize = 64;
const MOST_HINTED: usize = 256;

/// The boards of the fixed cases that a game is given beside those.
const CHOSEN: usize = 100;

pub struct SteeredEngine {
    pub reaches: Vec<FileReach>,
    pub cases: usize,
    /// A request that the copy has got wrong.
    pub suspect: Option<Request>,
}

/// The engine has `passed` so many cases, and made a `largest` tile. There is none if the copy has not run.
pub fn steer(
    copy: EngineCopy,
    passed: usize,
    largest: u64,
) -> Result<Option<SteeredEngine>, VerifyError> {
    let EngineCopy { engine, plan, switches, folder, .. } = copy;
    let mut channel = Channel::open(&folder, switches.len()).map_err(LaunchError::from)?;
    channel
        .give(&[Order { is_bounded: false, ..Order::COVERAGE }], None)
        .map_err(LaunchError::from)?;
    let mut has_run = HashSet::new();
    let mut reaches = || -> Result<_, LaunchError> {
        has_run.extend(channel.trails()?.values().flat_map(|it| &it.steps).map(|it| it.switch));
        Ok((!has_run.is_empty()).then(|| of_each_file(switches, &has_run)))
    };

    let cases = MOST_CASES.min(passed / SHARE);
    let quiet = &EnginePlan { own: &[], cases: Some(cases), progress: &|_| (), ..*plan };
    let Some(rehearsal) = engine::rehearse(engine, quiet)? else { return Ok(None) };
    let Some(first) = reaches()? else { return Ok(None) };
    let hinted = if rehearsal.takes_boards { hinted(&first, plan) } else { Vec::new() };
    let suspect = engine::first_wrong(engine, quiet, &hinted)?;

    // Where no board can be chosen, a large tile is made only in a long run.
    let mut reaches = if hinted.is_empty() { first } else { reaches()?.unwrap_or(first) };
    let was_made = |&GuardConstant { value: tile, .. }: &GuardConstant| {
        tile.is_power_of_two() && (rehearsal.largest + 1..=largest).contains(&tile)
    };
    for reach in reaches.iter_mut().filter(|_| !rehearsal.takes_boards) {
        reach.gaps.retain(|gap| !gap.constants.iter().any(was_made));
    }
    Ok(Some(SteeredEngine { reaches, cases: cases + hinted.len(), suspect }))
}

fn of_each_file(switches: &[Switch], has_run: &HashSet<SwitchId>) -> Vec<FileReach> {
    let probes = switches.iter().enumerate().map(|(id, it)| (&it.span, has_run.contains(&id)));
    let files = probes.chunk_by(|it| &it.0.file.path);
    let reach = |(_, probes)| {
        let probes = Vec::<(&Span, bool)>::from_iter(probes);
        let file = &probes[0].0.file;
        FileReach::of(file, bind::dialect_of(&file.path), &probes, &is_of_the_move)
    };
    files.into_iter().map(reach).collect()
}

/// Whether it lies in a function that works on tiles, and not behind a test of what a player has asked for.
fn is_of_the_move(grammar: Grammar, statement: Node) -> bool {
    let other_job = regex!(
        r"(?i)load|save|stor(e|age)|undo|init|setup|parse|render|str(ing)?$|text|display|anim|menu|test|\bai\b|hint"
    );
    let of_a_player =
        regex!(r#"(?i)key|event|input|click|command|cmd|choice|argv|argc|file|undo|["'`]"#);
    let works_on_tiles = |it: Node| {
        is_condition(it) && grammar.compares_cells(it)
            || is_assignment(it) && it.child_by_field_name("left").is_some_and(is_subscript)
    };
    let function = function_around(statement);
    let whole = function.unwrap_or(grammar.syntax.root());
    descendants(whole, |it| it != whole && is_function(it) && function.is_none())
        .any(works_on_tiles)
        && !function
            .and_then(|it| grammar.function_name(it))
            .is_some_and(|it| other_job.is_match(it))
        && !guards(statement).first().is_some_and(|&it| of_a_player.is_match(grammar.text(it)))
}

fn hinted(
    reaches: &[FileReach],
    &EnginePlan { scope, mode, seed, .. }: &EnginePlan,
) -> Vec<Request> {
    let tests = reaches.iter().flat_map(FileReach::tests).unique().collect_vec();
    let max_tile = scope.before_the_win().max_tile;
    let draw = |nth: usize| {
        let (rng, size) = (&mut random::stream(seed, nth), scope.sizes[nth % scope.sizes.len()]);
        let limits = BoardLimits { sides: (size.0, size.0), max_tile, moves: 1 };
        let (board, direction) = scope.random_move(rng, size, Board::exponent(max_tile));
        let constants = tests[random::below(rng, tests.len())];
        let board = HintSet::guess(rng, constants, limits).apply(rng, board, limits);
        mode.request(scope.fit(board, direction), direction)
    };
    // A short run of play loads few boards, so it may not have met a win or an end.
    let is_short = mode == Mode::Play && reaches.iter().any(|it| !it.gaps.is_empty());
    let chosen = in_turn(all_series(scope, mode, Some(if is_short { CHOSEN } else { 0 }), seed));
    chosen.chain((0..MOST_HINTED.min(FOR_A_TEST * tests.len())).map(draw)).collect()
}
