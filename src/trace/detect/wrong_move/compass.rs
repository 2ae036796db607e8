//! Tells which way a move went on a board of any size.
//!
//! A tiny board does not show that, since a wrong move can make anything of it. A full one does.
//! So moves of full boards are watched for what the program itself does differently for each way:
//! a variable's value, a branch, a function. A tiny move is then known by those signs.

use std::cmp::Reverse;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::moment::{Fact, Moment};
use super::seen_moves::SeenMove;
use super::way::Way;
use super::wrong_boards::WrongBoards;
use crate::board::Direction;
use crate::run::LaunchResult;
use crate::trace::locate::Tracer;

/// The moves of each way that are watched, on each board.
const WATCHED: usize = 3;

#[derive(Default)]
pub struct Compass {
    signs: FxHashMap<(Fact, Rc<str>), Way>,
    /// The directions in which a move of a full board was watched going wrong.
    pub wrong: Vec<Direction>,
}

impl Compass {
    /// Learns from the plain `moves` of two `runs`, whose boards differ in size so that no bound of a loop
    /// passes for a sign. It learns nothing unless both show the same four ways.
    pub fn learn(
        tracer: &mut Tracer,
        wrong_boards: &WrongBoards,
        runs: [usize; 2],
        moves: &[Vec<(SeenMove, Way)>; 2],
    ) -> LaunchResult<Self> {
        let Some(ways) = four_ways(moves) else { return Ok(Self::default()) };
        let mut watched: [Vec<Vec<Moment>>; 4] = <_>::default();
        let mut wrong = Vec::new();
        for (run, moves) in runs.into_iter().zip(moves) {
            let chosen: Vec<(usize, SeenMove)> = (0..ways.len())
                .flat_map(|nth| choose(moves, ways[nth], wrong_boards).map(move |edge| (nth, edge)))
                .collect();
            let edges = Vec::from_iter(chosen.iter().map(|&(_, edge)| edge));
            let replays = wrong_boards.watch(tracer, run, &edges)?;
            for ((nth, edge), replays) in chosen.into_iter().zip(replays) {
                let seen = wrong_boards.moments(edge, &replays, tracer.outline);
                if !seen.is_empty() {
                    watched[nth].push(seen);
                    wrong.extend(ways[nth].if_upright().filter(|_| !wrong_boards.is_right(edge)));
                }
            }
        }
        let are_enough = watched.iter().all(|moves| moves.len() >= runs.len());
        Ok(if are_enough { Self { signs: signs(ways, &watched), wrong } } else { Self::default() })
    }

    /// The way of a move, if all the moments at which its board was made agree on it. A direction is
    /// chosen from the outside in, so the outermost call with a sign speaks for each.
    pub fn read(&self, moments: &[Moment]) -> Option<Way> {
        let signs_in = |facts: &Vec<_>| -> Option<Vec<Way>> {
            let ways = facts.iter().filter_map(|fact| self.signs.get(fact).copied());
            Some(Vec::from_iter(ways)).filter(|ways| !ways.is_empty())
        };
        let mut ways = moments.iter().filter_map(|calls| calls.iter().find_map(signs_in)).flatten();
        ways.all_equal_value().ok()
    }

    pub fn is_lost(&self) -> bool {
        self.signs.is_empty()
    }

    pub fn knows_of_turns(&self) -> bool {
        self.signs.values().any(|way| way.if_upright().is_none())
    }
}

/// The four ways that nearly all of the moves go.
fn four_ways(moves: &[Vec<(SeenMove, Way)>; 2]) -> Option<[Way; 4]> {
    let all = || moves.iter().flatten().map(|&(_, way)| way);
    let count = |way: Way| all().filter(|&other| other == way).count();
    let four: [Way; 4] = all().unique().sorted_by_key(|&way| Reverse(count(way))).next_array()?;
    let is_on_both = |way: &Way| moves.iter().all(|it| it.iter().any(|(_, other)| other == way));
    let are_usual = four.into_iter().map(count).sum::<usize>() * 10 >= all().count() * 9;
    (four.iter().all(is_on_both) && are_usual).then_some(four)
}

/// The first few moves of a way, with a wrong one among them if there is any.
fn choose(
    moves: &[(SeenMove, Way)],
    way: Way,
    wrong_boards: &WrongBoards,
) -> impl Iterator<Item = SeenMove> + use<> {
    let mut own: Vec<SeenMove> = moves.iter().filter(|it| it.1 == way).map(|it| it.0).collect();
    if let Some(wrong) = own.iter().position(|&edge| !wrong_boards.is_right(edge)) {
        own.swap(wrong.min(WATCHED - 1), wrong);
    }
    own.into_iter().take(WATCHED)
}

/// What holds in all the moves of one way and in none of another. A variable that varies within
/// any way is of the board or of the search, and none of its values counts.
fn signs(ways: [Way; 4], watched: &[Vec<Vec<Moment>>; 4]) -> FxHashMap<(Fact, Rc<str>), Way> {
    /// A fact's values in one way, and the moves that had it.
    type Values<'a> = (Vec<&'a Rc<str>>, Vec<usize>);
    let mut seen: FxHashMap<&Fact, [Values; 4]> = <_>::default();
    for (way, moves) in watched.iter().enumerate() {
        for (nth, moments) in moves.iter().enumerate() {
            for (fact, value) in moments.iter().flatten().flatten() {
                let (values, moves) = &mut seen.entry(fact).or_default()[way];
                values.extend((!values.contains(&value)).then_some(value));
                moves.extend((!moves.contains(&nth)).then_some(nth));
            }
        }
    }
    seen.retain(|_, of_ways| of_ways.iter().all(|(values, _)| values.len() <= 1));
    let mut signs = FxHashMap::default();
    for (fact, of_ways) in seen {
        for (way, (values, moves)) in of_ways.iter().enumerate() {
            let is_its_own = of_ways.iter().filter(|(others, _)| others == values).count() == 1;
            if is_its_own && moves.len() == watched[way].len() {
                signs.insert((fact.clone(), values[0].clone()), ways[way]);
            }
        }
    }
    signs
}
