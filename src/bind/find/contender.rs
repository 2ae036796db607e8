//! Gathers calls that together make the moves of a board.

use itertools::Itertools;

use super::arguments::Invocation;
use super::holders::BoardHolder;
use super::orientation::{Outlook, orient};
use super::probe::{Bench, Movement};
use crate::bind::binding::Entry;
use crate::bind::engines::Slides;
use crate::bind::host::Act;
use crate::bind::read::{Held, Lay, Lens};
use crate::bind::seat::Controls;
use crate::bind::vocabulary::last_name;
use crate::board::{Board, Direction};
use crate::run::LaunchResult;
use crate::text::regex;

/// The most times that a merge is tried.
const MERGES: usize = 4;

/// Some calls that together make moves.
pub struct Contender {
    pub entry: Entry,
    pub functions: Vec<String>,
    pub holder: BoardHolder,
    /// There is none where no board can be written, and the game is only played.
    pub board: Option<Held>,
    /// By the directions that they are named for, or else that they move.
    pub moves: [Option<(Vec<Act>, Option<Movement>)>; 4],
    pub outs: Vec<String>,
    pub are_named: bool,
    pub has_tiles: bool,
    pub is_whole: bool,
    /// One that could not be probed is bound only if it does.
    pub adds_tile: bool,
}

pub type Member<'a> = (&'a Invocation<'a>, Option<Movement>);

/// The calls that belong together; and each plain function alone, and with the others beside it.
pub fn families(seen: Vec<Member>) -> Vec<Vec<Member>> {
    let names = seen.iter().map(|(call, _)| &call.family).unique();
    let mut all = names
        .map(|name| seen.iter().filter(|it| it.0.family == *name).cloned().collect_vec())
        .collect_vec();
    let unnamed = seen.iter().filter(|(call, seen)| call.family.ends_with('?') && seen.is_some());
    all.extend(unnamed.map(|it| vec![it.clone()]));
    all
}

impl Contender {
    fn new(
        holder: &BoardHolder,
        members: &[&Member],
        place: impl Fn(&Member) -> Option<Direction>,
    ) -> Option<Self> {
        let at = |way| members.iter().copied().find(|it| place(it) == Some(way));
        let chosen = Direction::ALL.map(at);
        let calls = || chosen.iter().flatten().map(|(call, _)| call);
        Some(Self {
            entry: calls().next()?.function.origin.clone()?,
            functions: calls().map(|it| it.function.id.clone()).dedup().collect(),
            holder: holder.clone(),
            board: None,
            moves: chosen.map(|it| it.map(|(call, seen)| (call.acts.clone(), seen.clone()))),
            outs: calls().next()?.outs.clone(),
            are_named: calls().all(|it| it.named.is_some()),
            has_tiles: true,
            is_whole: true,
            adds_tile: true,
        })
    }

    pub fn probed(
        bench: &mut Bench,
        members: Vec<Member>,
        has_tiles: bool,
    ) -> LaunchResult<Option<Self>> {
        let Some((call, Some(seen))) = members.iter().find(|(_, seen)| seen.is_some()) else {
            return Ok(None);
        };
        let ways = members.iter().filter_map(|it| Some(it.1.as_ref()?.way)).unique().count();
        let has_all_names = members.iter().filter_map(|it| it.0.named).unique().count() == 4;
        let all = members.iter().collect_vec();
        // Letters that a function does not know may all fall to its last branch.
        let is_word = !call.family.contains(" 'adws") && !call.family.contains(" 'lrud");
        let contender = match has_all_names && ways >= if is_word { 2 } else { 3 } {
            true => Self::new(bench.holder, &all, |it| it.0.named),
            false => Self::new(bench.holder, &all, |it| Some(it.1.as_ref()?.way))
                .map(|it| Self { are_named: false, ..it }),
        };
        let Some(mut contender) = contender else { return Ok(None) };
        // Of four numbers, the one that moves no new way is meant for the way that is left.
        let is_taken =
            |it: &Member| contender.moves.iter().flatten().any(|(acts, _)| *acts == it.0.acts);
        let spare =
            members.iter().take(5).enumerate().filter(|(_, it)| !is_taken(it)).collect_vec();
        let spare =
            spare.iter().find(|(nth, _)| (1..4).contains(nth)).or(spare.first()).map(|it| it.1);
        if let (3, Some((call, seen)), Some(gap)) =
            (ways, spare, contender.moves.iter_mut().find(|it| it.is_none()))
        {
            *gap = Some((call.acts.clone(), seen.clone()));
        }

        // A faulty game may add its tile only after a merge, and by chance where it is not seen.
        let (mut merged, mut adds_tile) =
            (Vec::new(), contender.movements().any(|it| it.adds_tile));
        for _ in 0..MERGES {
            let (line, has_new_tile) = bench.line_after(call, seen, &[4, 4, 16])?;
            (merged, adds_tile) = (line, adds_tile || has_new_tile);
            if adds_tile {
                break;
            }
        }
        let are_exponents = merged.first() == Some(&5) && bench.board.lay != Lay::Nibbles;
        let is_whole = contender.movements().any(|it| it.is_whole)
            && merged.first() != Some(&4)
            && merged.get(1) != Some(&0);
        let board =
            Some(if are_exponents { bench.board.as_exponents() } else { bench.board.clone() });
        Ok(Some(Self { board, has_tiles, is_whole, adds_tile, ..contender }))
    }

    /// Only names, or the numbers from 0 to 3, say that these may be moves.
    pub fn unprobed(holder: &BoardHolder, members: &[Member]) -> Option<Self> {
        let all = members.iter().collect_vec();
        let named = Self::new(holder, &all, |it| it.0.named)
            .filter(|it| it.moves.iter().all(Option::is_some));
        let is_move =
            regex!("(?i)move|slide|shift|play|step").is_match(last_name(&members[0].0.function.id));
        let in_turn = |it: &Member| {
            Direction::ALL.get(members.iter().position(|other| std::ptr::eq(other, it))?).copied()
        };
        named.or_else(|| Self::new(holder, &all, in_turn).filter(|_| is_move && members.len() >= 4))
    }

    pub fn movements(&self) -> impl Iterator<Item = &Movement> {
        self.moves.iter().flatten().filter_map(|(_, seen)| seen.as_ref())
    }

    /// Those in which it has taken the tiles all the way. They are fewer where its table is larger
    /// than its board.
    pub fn whole_ways(&self) -> usize {
        self.movements().filter(|it| it.is_whole).count()
    }

    pub fn ways(&self) -> usize {
        self.moves.iter().flatten().count()
    }

    pub fn is_of_a_line(&self) -> bool {
        self.board.as_ref().is_some_and(|board| board.size.0 == 1)
    }

    /// Where a board is written, and the place in which it is found after a move.
    fn ends(&self) -> Option<(&Held, &str)> {
        self.board.as_ref().zip(self.movements().next().map(|it| &*it.target))
    }

    /// From nothing, to where a move can be made.
    pub fn launch(&self, imports: &[Act]) -> Vec<Act> {
        [imports, &self.holder.setup, &self.holder.making].concat()
    }

    /// How to call it, if it only slides.
    pub fn as_slides(&self, imports: &[Act], queries: &[Act]) -> Option<Slides> {
        let (board, target) = self.ends().filter(|_| !self.adds_tile)?;
        let stored = self.moves.each_ref().map(|it| Some(it.as_ref()?.1.as_ref()?.way));
        let outlook = if board.lay == Lay::Nibbles { Outlook::Unknown } else { Outlook::Listed };
        let turn = if self.are_named && self.ways() > 1 {
            orient(stored, outlook)
        } else {
            <_>::default()
        };
        Some(Slides {
            launch: [imports, &self.holder.setup].concat(),
            making: self.holder.making.clone(),
            source: Lens::from(board.clone()).turned(turn),
            target: Lens::from(board.at(target)).turned(turn),
            moves: self.moves.clone().map(|it| it.map(|(acts, _)| acts)),
            outs: self.outs.clone(),
            queries: queries.to_vec(),
        })
    }

    /// How to play it. One that begins with no tile is given two, as its opening.
    pub fn as_controls(&self, imports: &[Act], queries: Vec<Act>) -> Controls {
        // What a function returns is the board from then on.
        let keep = self.ends().filter(|(board, target)| board.place != *target);
        let keep = keep.map(|(board, target)| Act::set(&board.place, &format!("@{target}")));
        let moves = self
            .moves
            .each_ref()
            .map(|it| it.iter().flat_map(|(acts, _)| acts).chain(&keep).cloned().collect());
        let blank = self.board.iter().filter(|_| !self.has_tiles);
        let opening =
            blank.filter_map(|it| it.put(&Board::empty(it.size).with(1, 2).with(it.size.1 + 2, 2)));
        Controls { launch: self.launch(imports), opening: opening.collect(), moves, queries }
    }
}
