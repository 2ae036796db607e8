//! Finds the functions that make a move, where there is no program to play. Of those that behave, it
//! takes the outermost: a right helper under a wrong caller is a wrong game.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::arguments::{Invocation, invocations};
use super::board::{Discovery, discover};
use super::call_graph::CallGraph;
use super::holders::BoardHolder;
use super::orientation::{Outlook, orient};
use super::probe::{Bench, Movement};
use super::queries::{queries, restarts};
use crate::bind::binding::{Entry, Miss};
use crate::bind::engines::Slides;
use crate::bind::host::{Act, Function, Host, View};
use crate::bind::project::Project;
use crate::bind::read::{Held, Lay, Lens};
use crate::bind::seat::Controls;
use crate::bind::vocabulary::{Meaning, direction_in, last_name};
use crate::board::{Board, Direction, Size};
use crate::run::LaunchResult;
use crate::text::regex;

/// After this, no more holders of a board are tried.
const MOST_TIME: Duration = Duration::from_secs(30);

pub struct Library<'a> {
    pub host: &'a mut dyn Host,
    pub imports: Vec<Act>,
    pub forms: &'a [&'a str],
    pub project: &'a Project,
    pub source: &'a str,
    /// What the user has said of the entry's name, and of the board's size.
    pub entry: Option<&'a str>,
    pub size: Option<Size>,
    /// Whether a program calls these functions, in a way that could not be watched.
    pub has_unplayed_caller: bool,
    /// The functions that have hung, and are called no more.
    pub hanging: Vec<String>,
    pub began: Instant,
}

pub enum Callable {
    Game { found: Box<Discovery>, is_seeded: bool, is_guarded: bool, restarts: Vec<Act> },
    Slides(Box<Slides>),
}

/// Some calls that together make moves.
struct Contender {
    entry: Entry,
    functions: Vec<String>,
    holder: BoardHolder,
    /// There is none where no board can be written, and the game is only played.
    board: Option<Held>,
    /// By the directions that they are named for, or else that they move.
    moves: [Option<(Vec<Act>, Option<Movement>)>; 4],
    outs: Vec<String>,
    are_named: bool,
    has_tiles: bool,
    is_whole: bool,
}

impl Library<'_> {
    pub fn search(&mut self, listing: &View) -> LaunchResult<Result<(Entry, Callable), Miss>> {
        let reach = CallGraph::new(self.project, &listing.functions);
        if let Some(name) =
            self.entry.filter(|_| !listing.functions.iter().any(|it| self.is_wanted(it)))
        {
            return Ok(Err(Miss::NoSuchEntry(name.to_owned())));
        }
        let mut miss = Miss::NoFunctionMoves(listing.functions.len());
        // A function may take for granted a size that is not the usual one.
        for size in self.size.map_or(vec![(4, 4), (5, 5), (3, 3)], |size| vec![size]) {
            if size != (4, 4) && self.size.is_none() && !self.source.contains(&size.0.to_string()) {
                continue;
            }
            let mut all = Vec::new();
            for variants in BoardHolder::all(&listing.functions, self.forms, size) {
                for holder in &variants {
                    let found = self.contenders(holder, listing, &reach, size)?;
                    let is_enough =
                        found.iter().any(|it| it.ways() == 4 && (it.has_tiles || !it.adds_tile()));
                    all.extend(found);
                    if is_enough && !holder.making.is_empty() {
                        break;
                    }
                }
            }
            let is_inner = |it: &Contender| {
                all.iter().any(|other| {
                    other.ways() >= it.ways() && reach.calls(&other.functions, &it.functions)
                })
            };
            // What could not be probed is slow to try, and is likely only where it leads to what could.
            let probed = all.iter().filter(|it| it.board.is_some() && it.ways() > 1).collect_vec();
            let is_likely = |it: &&Contender| {
                it.board.is_some()
                    || probed.is_empty()
                    || probed.iter().any(|inner| reach.calls(&it.functions, &inner.functions))
            };
            let ranked = all.iter().filter(is_likely).sorted_by_key(|it| {
                let is_line = it.board.as_ref().is_some_and(|board| board.size.0 == 1);
                let is_move = regex!("(?i)move|slide|play|step").is_match(&it.entry.name);
                (
                    is_line,
                    Reverse((
                        it.ways(),
                        it.adds_tile(),
                        !is_inner(it),
                        it.is_whole,
                        it.has_tiles,
                        it.are_named,
                        is_move,
                    )),
                )
            });
            for contender in ranked.take(12) {
                // Another function, or the caller itself, may finish what this one begins.
                let is_helper =
                    self.has_unplayed_caller || reach.is_one_step_of_many(&contender.functions);
                if !contender.is_whole && is_helper && self.entry.is_none() {
                    miss = Miss::OnlyHelper(contender.entry.name.clone());
                } else if let Some(callable) = self.take(contender, listing, &reach)? {
                    return Ok(Ok((contender.entry.clone(), callable)));
                }
            }
        }
        Ok(Err(miss))
    }

    fn is_wanted(&self, function: &Function) -> bool {
        let name = function.origin.as_ref().map_or(&function.id, |origin| &origin.name);
        let Some(wanted) = self.entry else {
            let is_other =
                regex!(r"(?i)^_*(main|print|draw|render|display|show|paint|save|load|train|test)");
            return !is_other.is_match(last_name(name));
        };
        // One of four functions stands for them all.
        let family = |name| direction_in(last_name(name)).map(|(_, rest)| rest);
        let is_named = name
            .strip_suffix(wanted)
            .is_some_and(|rest| rest.is_empty() || rest.ends_with(['.', ':']));
        is_named || family(wanted).is_some() && family(wanted) == family(name)
    }

    fn contenders(
        &mut self,
        holder: &BoardHolder,
        listing: &View,
        reach: &CallGraph,
        size: Size,
    ) -> LaunchResult<Vec<Contender>> {
        let is_factory = holder.sort.as_deref() == Some("");
        let list = Vec::from_iter(is_factory.then(Act::list));
        let calls_in = |listing| self.calls(holder, listing, reach, size);
        if !is_factory && calls_in(listing).is_empty() || self.began.elapsed() > MOST_TIME {
            return Ok(Vec::new());
        }
        let view = self.host.run(
            &[&self.imports[..], &holder.setup, &holder.making, &list, &[Act::look()]].concat(),
        )?;
        let calls = self.calls(holder, if is_factory { &view } else { listing }, reach, size);
        let (boards, mut found) = (holder.boards(&view, size), Vec::new());
        for board in boards.iter().filter(|_| view.death.is_none()) {
            let mut bench = Bench {
                host: self.host,
                imports: &self.imports,
                holder,
                board,
                is_ready: true,
                has_hung: false,
            };
            let mut seen = Vec::new();
            for (id, calls) in &calls.iter().chunk_by(|it| &it.function.id) {
                let calls = calls.collect_vec();
                if self.hanging.contains(id) {
                    continue;
                }
                seen.extend(calls.iter().copied().zip(bench.movements(&calls)?));
                // A crash is soon over, and may be for want of what this holder has not set up.
                self.hanging.extend(bench.has_hung.then(|| id.clone()));
            }
            let has_tiles = Lens::from(board.clone())
                .cells(&view)
                .is_some_and(|it| it.iter().any(|&it| it != 0));
            for members in families(seen) {
                found.extend(Contender::probed(&mut bench, members, has_tiles)?);
            }
            if !found.is_empty() {
                break;
            }
        }
        if found.is_empty()
            && holder.making.is_empty()
            && view.values.values().any(|it| it.is_array())
        {
            let unseen = families(calls.iter().map(|call| (call, None)).collect());
            found.extend(unseen.iter().filter_map(|members| Contender::unprobed(holder, members)));
        }
        Ok(found)
    }

    fn calls<'b>(
        &self,
        holder: &BoardHolder,
        listing: &'b View,
        reach: &CallGraph,
        size: Size,
    ) -> Vec<Invocation<'b>> {
        let wanted = listing.functions.iter().filter(|it| self.is_wanted(it));
        let texts = |function| (reach.text_of(function), self.source);
        wanted.flat_map(|it| invocations(it, holder, &listing.constants, texts(it), size)).collect()
    }

    fn take(
        &mut self,
        contender: &Contender,
        listing: &View,
        reach: &CallGraph,
    ) -> LaunchResult<Option<Callable>> {
        let Contender { holder, board, are_named, has_tiles, .. } = contender;
        let launch = [&self.imports[..], &holder.setup, &holder.making].concat();
        // On a board of nothing but pairs, whatever moves anything shows that it does.
        let pairs =
            board.as_ref().and_then(|it| it.put(&Board::from_fn(it.size.0, it.size.1, |_, _| 2)));
        let others = listing.functions.iter().filter(|it| !contender.functions.contains(&it.id));
        let queries = queries(self.host, &[&launch, pairs.as_slice()].concat(), holder, others)?;
        let target = contender.movements().next().map(|it| &it.target);
        if let Some((board, target)) =
            board.as_ref().zip(target).filter(|_| !contender.adds_tile() || contender.ways() < 2)
        {
            let stored = contender.moves.each_ref().map(|it| Some(it.as_ref()?.1.as_ref()?.way));
            let outlook =
                if board.lay == Lay::Nibbles { Outlook::Unknown } else { Outlook::Listed };
            let turn = if *are_named && contender.ways() > 1 {
                orient(stored, outlook)
            } else {
                <_>::default()
            };
            let slides = Slides {
                launch: [&self.imports[..], &holder.setup].concat(),
                making: holder.making.clone(),
                source: Lens::from(board.clone()).turned(turn),
                target: Lens::from(board.at(target)).turned(turn),
                moves: contender.moves.clone().map(|it| it.map(|(acts, _)| acts)),
                outs: contender.outs.clone(),
                queries,
            };
            return Ok((!contender.adds_tile()).then_some(Callable::Slides(slides.into())));
        }

        // What a function returns is the board from then on.
        let keep = board.as_ref().zip(target).filter(|(board, target)| board.place != **target);
        let keep = keep.map(|(board, target)| Act::set(&board.place, &format!("@{target}")));
        let acts = |nth: usize| {
            contender.moves[nth].iter().flat_map(|(acts, _)| acts).chain(&keep).cloned().collect()
        };
        let seed = board
            .as_ref()
            .filter(|_| !has_tiles)
            .and_then(|it| it.put(&Board::empty(it.size).with(1, 2).with(it.size.1 + 2, 2)));
        let (is_seeded, opening) = (seed.is_some(), Vec::from_iter(seed));
        let controls = Controls { launch, opening, moves: [0, 1, 2, 3].map(acts), queries };
        let Ok(found) = discover(self.host, &controls, *are_named, false)? else { return Ok(None) };
        let total = |view| found.lenses[0].board(view).map(|it| it.total());
        let grows = found.views.iter().filter_map(total).unique().count() > 4;
        let is_guard = |it: &Function| {
            let takes_a_way = direction_in(last_name(&it.id)).is_some()
                || it.parameters.iter().any(super::holders::is_direction);
            Meaning::Allowed.is_named_by(last_name(&it.id))
                && takes_a_way
                && !reach.calls(&contender.functions, std::slice::from_ref(&it.id))
        };
        let (is_guarded, restarts) =
            (listing.functions.iter().any(is_guard), restarts(holder, &listing.functions));
        Ok(grows.then_some(Callable::Game { found: found.into(), is_seeded, is_guarded, restarts }))
    }
}

type Member<'a> = (&'a Invocation<'a>, Option<Movement>);

/// The calls that belong together; and each plain function alone, and with the others beside it.
fn families(seen: Vec<Member>) -> Vec<Vec<Member>> {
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
        })
    }

    fn probed(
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

        let merged = bench.line_after(call, seen, &[4, 4, 16])?;
        let are_exponents = merged.first() == Some(&5) && bench.board.lay != Lay::Nibbles;
        let is_whole = contender.movements().any(|it| it.is_whole)
            && merged.first() != Some(&4)
            && merged.get(1) != Some(&0);
        let board =
            Some(if are_exponents { bench.board.as_exponents() } else { bench.board.clone() });
        Ok(Some(Self { board, has_tiles, is_whole, ..contender }))
    }

    /// Only names, or the numbers from 0 to 3, say that these may be moves.
    fn unprobed(holder: &BoardHolder, members: &[Member]) -> Option<Self> {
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

    fn movements(&self) -> impl Iterator<Item = &Movement> {
        self.moves.iter().flatten().filter_map(|(_, seen)| seen.as_ref())
    }

    fn ways(&self) -> usize {
        self.moves.iter().flatten().count()
    }

    /// One that could not be probed is bound only if it does.
    fn adds_tile(&self) -> bool {
        self.board.is_none() || self.movements().any(|it| it.adds_tile)
    }
}
