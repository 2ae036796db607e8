//! Gathers the turns that experiments are made on: the failure, others like it, and right ones near it.

use itertools::Itertools;

use super::aspect::Aspect;
use super::bench::{Bench, EngineCase, Try};
use super::orders::{Order, Trail};
use crate::board::random;
use crate::build::switches::SwitchId;
use crate::cases::engine::neighbours;
use crate::cases::engine::steer::Style;
use crate::protocol::{Input, Mode, Request, TurnKind};
use crate::verify::VerifyError;
use crate::verify::engine::WrongTurn;
use crate::verify::engine::play::UNDER_WAY;

/// So many of each are kept.
const MOST_WRONG: usize = 8;
const MOST_RIGHT: usize = 32;

/// A failure must come so many times more, on the same board or on any that chance gives.
const RERUNS: usize = 2;
const RERUNS_BY_CHANCE: usize = 8;

/// Where no board can be loaded, a failure is sought in so many games, of so many keys in all.
const GAMES: u64 = 12;
const KEYS: usize = 2500;

/// Logs each switch that is passed, and each way that a test goes.
pub const COVERAGE: Order =
    Order { tweak: None, logs: 1, shows_variables: false, is_bounded: true };

/// A case, and what the copy makes of it as it is.
#[derive(Clone)]
pub struct Baseline {
    pub case: EngineCase,
    pub seen: WrongTurn,
    pub trail: Trail,
}

pub struct Contrast {
    pub aspect: Aspect,
    /// There is at least one. The first is the plainest.
    pub wrong: Vec<Baseline>,
    pub right: Vec<Baseline>,
    /// Whether a game that is played again comes to other boards, on all of which it has failed alike.
    pub is_by_chance: bool,
}

impl Baseline {
    pub fn passes(&self, switch: SwitchId) -> bool {
        self.trail.steps.iter().any(|it| it.switch == switch)
    }
}

/// There are none if the copy cannot be made to fail in the same way each time.
pub fn gather(
    bench: &mut Bench,
    example: &WrongTurn,
    aspect: Aspect,
) -> Result<Option<Contrast>, VerifyError> {
    let (scope, mode) = (bench.plan.scope, bench.plan.mode);
    let size = example.turn.before.size();
    let failure = example.replay().filter(|it| it.mode() == mode);
    let mut requests = failure.iter().flat_map(|it| neighbours::of(it, scope)).collect_vec();
    if mode != Mode::Games {
        requests.extend(neighbours::usual(size, scope, mode));
    }
    if mode != Mode::Games && (aspect.is_of_the_end() || aspect == Aspect::NewTile) {
        requests.extend(neighbours::crowded(size, scope, mode, aspect.is_of_the_end()));
    }
    let mut survived = requests
        .iter()
        .filter(|it| aspect != Aspect::Run || Some(*it) != failure.as_ref())
        .take(12);
    while let Some(request) = survived.next()
        && !bench.find_gate(request)?
    {}

    let mut cases = requests.iter().unique().cloned().map(EngineCase::Asked).collect_vec();
    if example.turn.direction.is_none() && mode == Mode::Play {
        let begins = example.turn.input();
        let after = |(board, way)| vec![Input::Load(board), Input::Key(way), begins.clone()];
        let restarts = requests.into_iter().filter_map(Request::into_move).step_by(3).map(after);
        cases.truncate(8);
        cases.extend(restarts.map(|inputs| EngineCase::Played { seed: None, inputs }));
    }
    // What is done only once, such as filling a table, is not to count for the first case.
    bench.run_all(
        &cases.iter().take(1).map(|it| (it, Order { logs: 0, ..COVERAGE })).collect_vec(),
    )?;
    let known = baselines(bench, cases)?;
    if std::env::var_os("OKNOWN").is_some() {
        for it in &known {
            eprintln!(
                "K {:?} {:?} {:?} -> {:?} {:?}",
                it.seen.turn.direction,
                it.seen.turn.before.cells(),
                Aspect::of(&it.seen),
                it.seen.got.as_ref().map(|g| (g.cells(), g.get_over())),
                it.trail.steps.len()
            );
        }
    }
    let asked = sorted(bench, known, example, aspect)?;
    // Where loading is in doubt, only right turns show that the boards have gone in.
    let is_loaded = |it: &Contrast| {
        example.request.is_some()
            || it.right.iter().filter(|it| it.seen.turn.has_moved()).count() > 2
    };
    if mode != Mode::Play || asked.as_ref().is_some_and(is_loaded) {
        return Ok(asked);
    }
    let played = hunt(bench, example, aspect)?;
    sorted(bench, played, example, aspect)
}

fn baselines(bench: &mut Bench, cases: Vec<EngineCase>) -> Result<Vec<Baseline>, VerifyError> {
    let tries = bench.run_all(&cases.iter().map(|it| (it, COVERAGE)).collect_vec())?;
    let baseline = |(case, Try { seen, trail })| Some(Baseline { case, seen: seen?, trail });
    Ok(cases.into_iter().zip(tries).filter_map(baseline).collect())
}

/// Two defects of one aspect are kept apart: a win that is missed, say, and one that is claimed.
fn is_alike(seen: &WrongTurn, example: &WrongTurn, aspect: Aspect) -> bool {
    let begins = |it: &WrongTurn| it.turn.direction.is_none();
    let is_same_law =
        [Aspect::Tiles, Aspect::Score].contains(&aspect) || seen.law() == example.law();
    Aspect::of(seen) == Some(aspect) && is_same_law && begins(seen) == begins(example)
}

/// A failure counts only if it comes every time: one that hangs on chance would be cured by anything.
fn sorted(
    bench: &mut Bench,
    known: Vec<Baseline>,
    example: &WrongTurn,
    aspect: Aspect,
) -> Result<Option<Contrast>, VerifyError> {
    let (wrong, mut right): (Vec<_>, Vec<_>) =
        known.into_iter().partition(|it| is_alike(&it.seen, example, aspect));
    let mut wrong = spread(wrong, MOST_WRONG + 2);
    let (mut reruns, mut is_by_chance) = (0, false);
    while reruns < if is_by_chance { RERUNS_BY_CHANCE } else { RERUNS } {
        let again = bench.run_all(
            &wrong.iter().map(|it| (&it.case, Order { logs: 0, ..COVERAGE })).collect_vec(),
        )?;
        let mut again = again.into_iter().map(|it| it.seen);
        wrong.retain(|first| {
            let seen = again.next().flatten().filter(|it| is_alike(it, example, aspect));
            is_by_chance |=
                seen.as_ref().is_some_and(|it| it.turn.before != first.seen.turn.before);
            seen.is_some()
        });
        reruns += 1;
    }
    wrong.truncate(MOST_WRONG);
    right.retain(|it| aspect.is_right_in(&it.seen));
    // Of each sort one comes early, since a cure is first tried on a few.
    let sort = |it: &Baseline| {
        let turn = &it.seen.turn;
        (
            turn.has_moved(),
            turn.gain > 0,
            turn.expected.get_over() == Some(true),
            turn.expected.get_won() == Some(true),
        )
    };
    right.sort_by_key(|it| std::cmp::Reverse(it.seen.turn.before.tiles().count().min(6)));
    let mut counts = std::collections::HashMap::new();
    let places = right
        .iter()
        .map(|it| *counts.entry(sort(it)).and_modify(|it| *it += 1).or_insert(0))
        .collect_vec();
    let right =
        places.into_iter().zip(right).sorted_by_key(|it| it.0).map(|it| it.1).take(MOST_RIGHT);
    Ok((!wrong.is_empty()).then(|| Contrast {
        aspect,
        wrong,
        right: right.collect(),
        is_by_chance,
    }))
}

/// The first, the last, and some evenly between, in an order in which any few are far apart.
fn spread<T>(all: Vec<T>, most: usize) -> Vec<T> {
    let count = all.len();
    let place =
        |nth: usize| if nth + 1 == count && nth > 0 { 1 } else { (nth as u32).reverse_bits() };
    all.into_iter().enumerate().sorted_by_key(|it| place(it.0)).map(|it| it.1).take(most).collect()
}

/// Plays seeded games until they fail in the same way. Each turn is a case: the game up to there.
fn hunt(
    bench: &mut Bench,
    example: &WrongTurn,
    aspect: Aspect,
) -> Result<Vec<Baseline>, VerifyError> {
    let (rows, cols) = example.turn.before.size();
    let is_of_a_restart = example.turn.kind == TurnKind::Reset;
    let (mut known, mut keys) = (Vec::<Baseline>::new(), 0..KEYS);
    for seed in 0..GAMES {
        let style = match aspect {
            Aspect::Won => Style::Climb,
            _ if aspect.is_of_the_end() || seed % 2 == 1 => Style::Crowd { presses_idle: true },
            _ => Style::Wander,
        };
        let (mut referee, rng) = (bench.new_game(Some(seed)), &mut random::stream(seed, 0));
        let (mut inputs, mut next) = (Vec::new(), Some(Input::Reset { rows, cols }));
        while let Some(input) = next.take().filter(|_| keys.next().is_some() && !bench.is_spent()) {
            inputs.push(input.clone());
            let Try { seen: Some(seen), trail } = bench.tell(&mut referee, &input, COVERAGE)?
            else {
                break;
            };
            let is_last = is_alike(&seen, example, aspect)
                || inputs.len() > 1 && seen.turn.direction.is_none();
            known.push(Baseline {
                case: EngineCase::Played { seed: Some(seed), inputs: inputs.clone() },
                seen,
                trail,
            });
            let is_due = is_of_a_restart && style == Style::Wander && inputs.len() > UNDER_WAY / 2;
            let key =
                referee.board().filter(|_| !is_due).map(|board| Input::Key(style.key(board, rng)));
            next =
                key.or(is_of_a_restart.then_some(Input::Reset { rows, cols })).filter(|_| !is_last);
        }
        if known.iter().filter(|it| is_alike(&it.seen, example, aspect)).count()
            >= 4 - 2 * usize::from(inputs.len() > UNDER_WAY)
        {
            break;
        }
    }
    // A short game is soon played again.
    known.sort_by_key(|it| {
        if let EngineCase::Played { inputs, .. } = &it.case { inputs.len() } else { 0 }
    });
    let (mut wrong, right): (Vec<_>, Vec<_>) =
        known.into_iter().partition(|it| is_alike(&it.seen, example, aspect));
    let is_an_end = |it: &Baseline| it.seen.turn.after.is_full() && aspect.is_of_the_end();
    let (ends, others): (Vec<_>, Vec<_>) = right.into_iter().partition(is_an_end);
    wrong.extend(
        ends.into_iter().take(MOST_RIGHT / 2).chain(others.into_iter().take(2 * MOST_RIGHT)),
    );
    Ok(wrong)
}
