//! Finds the score among a game's numbers, and the rule that it follows.

use indexmap::IndexMap;
use itertools::Itertools;

use crate::bind::binding::Scoring;
use crate::bind::read::Gauge;
use crate::bind::vocabulary::Meaning;
use crate::board::{Board, Direction, Outcome, origins};

/// One move that was made rightly.
pub struct Scored {
    /// What a rule of scoring may go by. The first is the usual score.
    facts: [f64; 7],
    largest_merge: f64,
    /// Each number before it, and after.
    pub numbers: IndexMap<Gauge, (i64, i64)>,
}

pub enum ScoreFound {
    /// These are to be compared with the usual score. So far they have all been alike.
    Compared(Vec<Gauge>),
    /// It follows a steady rule of its own.
    OfTheHouse(Scoring),
    Nothing,
}

impl Scored {
    pub fn new(
        before: &Board,
        way: Direction,
        due: &Outcome,
        after: &Board,
        numbers: IndexMap<Gauge, (i64, i64)>,
    ) -> Self {
        let merged = origins::merged_cells(before, way, &due.board);
        let facts = [
            due.score,
            after.total().saturating_sub(before.total()),
            after.largest().saturating_sub(before.largest()),
            merged.len() as u64,
            merged.iter().map(|&at| u64::from(Board::exponent(due.board.cells()[at]))).sum(),
            due.moved.into(),
            1,
        ];
        let largest_merge =
            merged.iter().map(|&at| due.board.cells()[at]).max().unwrap_or(0) as f64;
        Self { facts: facts.map(|it| it as f64), largest_merge, numbers }
    }

    /// Whether it merges, and this number is then less than it was, and no more than the move scores.
    pub fn has_lowered(&self, gauge: &Gauge) -> bool {
        self.numbers.get(gauge).is_some_and(|&(before, after)| {
            (1..before).contains(&after) && after as f64 <= self.facts[0]
        })
    }

    fn growth(&self, gauge: &Gauge) -> Option<f64> {
        self.numbers.get(gauge).map(|(before, after)| (after - before) as f64)
    }
}

/// What the player is shown counts for more than what the game holds.
pub fn learn(moves: &[Scored]) -> ScoreFound {
    let share = |gauge: &Gauge, fits: &dyn Fn(&Scored, f64) -> bool, merges: bool| {
        let moves = moves.iter().filter(|it| (it.facts[0] > 0.0) == merges);
        let fitting =
            moves.clone().filter(|it| it.growth(gauge).is_some_and(|growth| fits(it, growth)));
        fitting.count() as f64 / moves.count().max(1) as f64
    };
    let usual = |gauge: &Gauge| {
        [true, false].map(|merges| share(gauge, &|it, growth| growth == it.facts[0], merges))
    };
    let is_named = |it: &Gauge| it.is_called(Meaning::Score) && !it.is_called(Meaning::Best);
    // A number that is shown a move late, or that is only the last move's, is not the score.
    let is_late = |gauge: &Gauge| {
        let pairs = moves.windows(2).filter(|it| it[0].facts[0] > 0.0);
        5 * pairs.clone().filter(|it| it[1].growth(gauge) == Some(it[0].facts[0])).count()
            > 3 * pairs.count()
    };
    let is_of_one_move = |gauge: &Gauge| {
        let mut merging = moves.iter().filter(|it| it.facts[0] > 0.0);
        (gauge.place().is_some() || gauge.is_called(Meaning::Gain))
            && merging.all(|it| {
                it.numbers.get(gauge).is_none_or(|(_, after)| *after as f64 == it.facts[0])
            })
            && moves.iter().any(|it| it.numbers.get(gauge).is_some_and(|(before, _)| *before != 0))
    };
    let all = moves.iter().flat_map(|it| it.numbers.keys()).unique();
    let all = all.filter(|it| !is_late(it) && !is_of_one_move(it)).collect_vec();

    // It may go wrong only where several pairs merge. But a move may well tell its largest new tile.
    let counts_single_merges = |gauge: &Gauge| {
        share(gauge, &|it, growth| it.facts[3] > 1.0 || growth == it.facts[0], true) == 1.0
            && share(gauge, &|it, growth| growth == it.largest_merge, true) < 1.0
    };
    let mark = |gauge: &Gauge| {
        let [of_merges, of_others] = usual(gauge);
        let fits = of_merges >= if is_named(gauge) { 0.3 } else { 0.7 };
        let is_likely =
            (fits || of_merges > 0.0 && counts_single_merges(gauge)) && of_others >= 0.5;
        let is_shown = gauge.place().is_none() && !gauge.is_called(Meaning::Best);
        is_likely.then_some((is_shown, (1000.0 * (of_merges + of_others)) as u32))
    };
    let changes = |gauge: &Gauge| share(gauge, &|_, growth| growth != 0.0, true) >= 0.3;
    let named = all.iter().copied().filter(|it| is_named(it) && changes(it)).collect_vec();
    let best = all.iter().filter_map(|it| mark(it)).max();
    let likely = all
        .iter()
        .copied()
        .filter(|it| best.is_some() && mark(it) == best)
        .sorted_by_key(|it| !is_named(it));
    let likely = likely
        .filter(|it| !it.is_called(Meaning::Best) || it.is_called(Meaning::Score))
        .collect_vec();
    let shown = named.iter().find(|it| it.place().is_none());
    let Some(&gauge) = likely
        .first()
        .filter(|it| it.place().is_none())
        .or(shown)
        .or(likely.first())
        .or(named.first())
    else {
        return ScoreFound::Nothing;
    };

    let rows = moves.iter().filter_map(|it| Some((it.facts, it.growth(gauge)?))).collect_vec();
    let is =
        |nth: usize, factor: f64| rows.iter().all(|(facts, growth)| facts[nth] * factor == *growth);
    match [(1, 1.0, Scoring::SumOfTiles), (2, 1.0, Scoring::LargestTile), (0, 0.5, Scoring::Half)]
        .into_iter()
        .find(|it| is(it.0, it.1))
    {
        _ if is(0, 1.0) => (),
        Some((.., scoring)) => return ScoreFound::OfTheHouse(scoring),
        None if is_steady(&rows) => return ScoreFound::OfTheHouse(Scoring::Other),
        None => (),
    }
    match likely.contains(&gauge) {
        true => ScoreFound::Compared(likely.into_iter().cloned().collect()),
        // What is only held may be a heuristic's.
        false if gauge.place().is_some() => ScoreFound::Nothing,
        false => ScoreFound::Compared(vec![gauge.clone()]),
    }
}

/// Whether some weights of the facts give every growth. It is Gaussian elimination.
fn is_steady(rows: &[([f64; 7], f64)]) -> bool {
    let mut basis: Vec<(usize, Vec<f64>)> = Vec::new();
    rows.iter().all(|(facts, growth)| {
        let mut row: Vec<f64> = facts.iter().chain([growth]).copied().collect();
        for (pivot, known) in &basis {
            let times = row[*pivot] / known[*pivot];
            row.iter_mut().zip(known).for_each(|(own, known)| *own -= times * known);
        }
        let pivot = row.iter().position(|it| it.abs() > 1e-6);
        basis.extend(pivot.map(|pivot| (pivot, row)));
        pivot != Some(facts.len())
    })
}
