//! Finds cases for a game into which no board can be loaded, or whose failure needs a past: by playing.

use itertools::Itertools;

use super::aspect::Aspect;
use super::bench::{EngineCase, TestBench, Try};
use super::cases::{self, Baseline, Contrast, MOST_RIGHT, Quarry};
use super::orders::Order;
use crate::board::random;
use crate::cases::engine::steer::Style;
use crate::protocol::{Input, TurnKind};
use crate::verify::VerifyError;
use crate::verify::engine::play::UNDER_WAY;

/// A failure is sought in so many games, of so many keys in all.
const GAMES: u64 = 40;
const KEYS: usize = 2500;

/// So many are enough, or half as many where they take long games.
const FAILURES: usize = 4;

/// A streak is so many times as long as it takes to meet a failure, and no shorter than so many keys.
const STREAK: (usize, usize) = (7, 60);

/// Every turn of some seeded games, each of which ends at its first failure.
pub struct GameHunt<'a> {
    quarry: Quarry<'a>,
    /// The case of each is its game up to there, and the shortest are first.
    turns: Vec<Baseline>,
}

impl<'a> GameHunt<'a> {
    pub fn play(bench: &mut TestBench, quarry: Quarry<'a>) -> Result<Self, VerifyError> {
        let (rows, cols) = quarry.example.turn.before.size();
        let (reset, is_of_a_restart) =
            (Input::Reset { rows, cols }, quarry.example.turn.kind == TurnKind::Reset);
        let (mut turns, mut failures) = (Vec::new(), 0);
        for seed in 0..GAMES {
            let (mut referee, rng, style) = (
                bench.new_game(Some(seed)),
                &mut random::stream(seed, 0),
                quarry.aspect.style(seed),
            );
            let (mut inputs, mut next) = (Vec::new(), Some(reset.clone()));
            while let Some(input) = next.take().filter(|_| turns.len() < KEYS && !bench.is_spent())
            {
                let Try { seen: Some(seen), trail } =
                    bench.tell(&mut referee, &input, Order::COVERAGE)?
                else {
                    break;
                };
                inputs.push(input);
                failures += usize::from(quarry.is_seen_in(&seen));
                let is_last =
                    quarry.is_seen_in(&seen) || inputs.len() > 1 && seen.turn.direction.is_none();
                turns.push((
                    inputs.len(),
                    Baseline {
                        case: EngineCase::Played { seed: Some(seed), inputs: inputs.clone() },
                        seen,
                        trail,
                    },
                ));
                let restarts_now =
                    is_of_a_restart && style == Style::Wander && inputs.len() > UNDER_WAY / 2;
                let key = referee
                    .board()
                    .filter(|_| !restarts_now)
                    .map(|it| Input::Key(style.key(it, rng)));
                next = key.or(is_of_a_restart.then(|| reset.clone())).filter(|_| !is_last);
            }
            if failures >= if inputs.len() > UNDER_WAY { FAILURES / 2 } else { FAILURES } {
                break;
            }
        }
        Ok(Self {
            quarry,
            turns: turns.into_iter().sorted_by_key(|it| it.0).map(|it| it.1).collect(),
        })
    }

    /// Those games again. They are short, and so test a cure little: a streak comes after them.
    pub fn replayed(&self, bench: &mut TestBench) -> Result<Option<Contrast>, VerifyError> {
        let (mut known, right): (Vec<_>, Vec<_>) =
            self.turns.iter().cloned().partition(|it| self.quarry.is_seen_in(&it.seen));
        let is_an_end =
            |it: &Baseline| it.seen.turn.after.is_full() && self.quarry.aspect.is_of_the_end();
        let (ends, others): (Vec<_>, Vec<_>) = right.into_iter().partition(is_an_end);
        known.extend(
            ends.into_iter().take(MOST_RIGHT / 2).chain(others.into_iter().take(2 * MOST_RIGHT)),
        );
        let mut contrast = cases::sorted(bench, known, self.quarry)?;
        if let Some((contrast, case)) = contrast.as_mut().zip(self.streak()) {
            contrast.wrong.push(Baseline { case, ..contrast.wrong[0].clone() });
        }
        Ok(contrast)
    }

    /// For a game whose chance cannot be fixed, or that fails for what an earlier turn has done.
    pub fn streaks(&self) -> Option<Contrast> {
        let (case, aspect) = (self.streak()?, self.quarry.aspect);
        let (wrong, mut right): (Vec<_>, Vec<_>) =
            self.turns.iter().cloned().partition(|it| self.quarry.is_seen_in(&it.seen));
        right.retain(|it| aspect.is_right_in(&it.seen));
        let wrong = wrong.into_iter().map(|it| Baseline { case: case.clone(), ..it }).collect_vec();
        (wrong.len() > 1).then_some(self.quarry.contrast(wrong, right))
    }

    fn streak(&self) -> Option<EngineCase> {
        let Quarry { example, aspect, faults } = self.quarry;
        let failures = self.turns.iter().filter(|it| self.quarry.is_seen_in(&it.seen)).count();
        let keys = (STREAK.0 * self.turns.len().checked_div(failures)?).max(STREAK.1);
        let others = faults.iter().copied().chain([Aspect::Score]);
        let excused = others.filter(|&it| it != aspect).sorted().dedup().collect();
        example.turn.direction.map(|_| EngineCase::Streak {
            size: example.turn.before.size(),
            keys,
            aspect,
            excused,
        })
    }
}
