//! Finds the functions that make a move, where there is no program to play. Of those that behave, it
//! takes the outermost: a right helper under a wrong caller is a wrong game.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::BoundMoves;
use super::arguments::{Invocation, invocations};
use super::board::discover;
use super::call_graph::CallGraph;
use super::contender::{Contender, families};
use super::holders::BoardHolder;
use super::probe::Bench;
use super::queries::{queries, restarts};
use crate::bind::binding::{Entry, Miss};
use crate::bind::host::{Act, Function, Host, View};
use crate::bind::project::Project;
use crate::bind::read::Lens;
use crate::bind::study::Hints;
use crate::bind::vocabulary::{Meaning, direction_in, last_name};
use crate::board::{Board, Size};
use crate::run::LaunchResult;
use crate::text::regex;

/// After this, no more holders of a board are tried.
const MOST_TIME: Duration = Duration::from_secs(30);
const MOST_CONTENDERS: usize = 12;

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

impl Library<'_> {
    pub fn search(&mut self, listing: &View) -> LaunchResult<Result<(Entry, BoundMoves), Miss>> {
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
                        found.iter().any(|it| it.ways() == 4 && (it.has_tiles || !it.adds_tile));
                    all.extend(found);
                    if is_enough && !holder.making.is_empty() {
                        break;
                    }
                }
            }
            for contender in ranked(&all, &reach) {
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
            if found.iter().any(|it| it.whole_ways() == 4 || it.is_of_a_line()) {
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
    ) -> LaunchResult<Option<BoundMoves>> {
        let Contender { holder, board, are_named, .. } = contender;
        // On a board of nothing but pairs, whatever moves anything shows that it does.
        let pairs =
            board.iter().filter_map(|it| it.put(&Board::from_fn(it.size.0, it.size.1, |_, _| 2)));
        let launch = contender.launch(&self.imports).into_iter().chain(pairs).collect_vec();
        let others = listing.functions.iter().filter(|it| !contender.functions.contains(&it.id));
        let queries = queries(self.host, &launch, holder, others)?;
        if let Some(slides) = contender.as_slides(&self.imports, &queries) {
            return Ok(Some(BoundMoves::Slides(slides.into())));
        } else if contender.ways() < 2 {
            return Ok(None);
        }

        let controls = contender.as_controls(&self.imports, queries);
        let Ok(found) = discover(self.host, &controls, *are_named, false)? else { return Ok(None) };
        let total = |view| found.lenses[0].board(view).map(|it| it.total());
        let grows = board.is_some() || found.views.iter().filter_map(total).unique().count() > 4;
        let is_guard = |it: &Function| {
            let takes_a_way = direction_in(last_name(&it.id)).is_some()
                || it.parameters.iter().any(super::holders::is_direction);
            Meaning::Allowed.is_named_by(last_name(&it.id))
                && takes_a_way
                && !reach.calls(&contender.functions, std::slice::from_ref(&it.id))
        };
        let hints = Hints {
            is_called: true,
            restarts: restarts(holder, &listing.functions),
            is_seeded: !controls.opening.is_empty(),
            is_guarded: listing.functions.iter().any(is_guard),
            ..Hints::default()
        };
        Ok(grows.then_some(BoundMoves::Game(found.into(), hints)))
    }
}

/// Those that are worth a try, the outermost first.
fn ranked<'a>(all: &'a [Contender], reach: &CallGraph) -> Vec<&'a Contender> {
    let is_inner = |it: &Contender| {
        all.iter()
            .any(|other| other.ways() >= it.ways() && reach.calls(&other.functions, &it.functions))
    };
    // What could not be probed is slow to try, and is likely only where it leads to what could.
    let probed = all.iter().filter(|it| it.board.is_some() && it.ways() > 1).collect_vec();
    let is_likely = |it: &&Contender| {
        it.board.is_some()
            || probed.is_empty()
            || probed.iter().any(|inner| reach.calls(&it.functions, &inner.functions))
    };
    let merits = |it: &&Contender| {
        let is_move = regex!("(?i)move|slide|play|step").is_match(&it.entry.name);
        let reach = (!it.is_of_a_line(), it.ways(), it.adds_tile, !is_inner(it));
        Reverse((reach, it.is_whole, it.whole_ways(), it.has_tiles, it.are_named, is_move))
    };
    all.iter().filter(is_likely).sorted_by_key(merits).take(MOST_CONTENDERS).collect()
}
