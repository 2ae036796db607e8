//! Finds the board by how it behaves. Each variable at each site gives a stream of grids, and at a
//! checkpoint most new grids are one move from an earlier one. Half-moved boards are not. Where
//! most moves are wrong, the shape of the search must speak for a place instead.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::checkpoint::{Checkpoint, Link, Place, Sighting};
use super::layout::Layout;
use super::positions::Positions;
use super::tree::{Birth, ROOT, SearchTree};
use super::{mirror, streams};
use crate::board::{Board, Direction};
use crate::run::LaunchResult;
use crate::source::{Outline, SiteId, SiteKind};
use crate::trace::Grid;
use crate::trace::record::{End, Log, Recorder, Watch};

/// How many steps a survey lasts.
const SURVEY_STEPS: u64 = 150_000;

/// With fewer right boards than this, a stream may be right by chance.
const FEWEST: usize = 3;

/// What makes a place a checkpoint.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    /// Most of its boards are right.
    Boards,
    /// It is where a recursion begins, or where sequences that begin with the input go on.
    Shape,
    /// It is where boards leave a queue, the input first.
    Queue,
}

struct Stream {
    place: Place,
    sightings: Vec<Sighting>,
    /// Its new grids that are one move from an earlier one, and the others.
    right: usize,
    wrong: usize,
    sees_input: bool,
    /// The sum of the steps at which the first few right boards came by.
    lateness: u64,
}

/// How a search is built around a place. The plainest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SearchShape {
    Recursion,
    Sequence,
    Linked,
    Loose,
}

/// One run in which every site has logged its arrays.
pub struct Locator<'a> {
    log: Log,
    has_died: bool,
    input: Grid,
    outline: &'a Outline,
    /// The moves that the problem allows.
    allowed: usize,
    layouts_of_input: Vec<Layout>,
    streams: Vec<Stream>,
}

impl<'a> Locator<'a> {
    /// Runs a search that may make so many moves, and has so many visits to each site logged.
    pub fn survey(
        recorder: &Recorder<'a>,
        board: &Board,
        (allowed, visits): (usize, u32),
        positions: &mut Positions,
    ) -> LaunchResult<Self> {
        let (stimulus, quotas) = (&board.into(), vec![visits; recorder.outline.sites.len()]);
        let survey =
            recorder.log(stimulus, &Watch { quotas, ..recorder.watch(stimulus, SURVEY_STEPS) })?;
        Ok(Self::new(survey, board.into(), recorder.outline, allowed, positions))
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    pub fn new(
        (log, end): (Log, End),
        input: Grid,
        outline: &'a Outline,
        allowed: usize,
        positions: &mut Positions,
    ) -> Self {
        let layouts_of_input = streams::layouts_of_input(&log, &input, positions);
        let is_wanted = |layout: &Layout| layout.is_usual() || layouts_of_input.contains(layout);
        let layouts: Vec<Layout> = Layout::all().filter(is_wanted).collect();
        let all = streams::all(&log, input.size(), &layouts).into_iter();
        let mut streams: Vec<Stream> = all
            .map(|(place, sightings)| Stream::new(place, sightings, &input, positions))
            .collect();
        // Where the whole of a variable moves, what lies in it in another layout is only a part.
        let whole = streams.iter().filter(|it| layouts_of_input.contains(&it.place.layout));
        let whole = whole.filter(|it| it.moves_the_top_of(&input));
        let whole: FxHashSet<_> = whole.map(|it| it.place.variable.clone()).collect();
        streams.retain(|Stream { place, .. }| {
            layouts_of_input.contains(&place.layout) || !whole.contains(&place.variable)
        });
        streams.retain(|stream| {
            let is_entry = || starts_recursion(&stream.place, outline);
            // Right moves keep to one line too, on a board that is never put back.
            let is_at_rest = stream.wrong == 0 || !stream.goes_line_by_line() || is_entry();
            stream.right + stream.wrong > 0 && is_at_rest
        });
        // Beside the board that a recursion is given, a backup shows the board of the call before.
        let given =
            streams.iter().filter(|it| it.sees_input && starts_recursion(&it.place, outline));
        let given: FxHashSet<SiteId> = given.map(|it| it.place.site).collect();
        streams.retain(|it| it.sees_input || !given.contains(&it.place.site));
        let has_died = matches!(end, End::Died);
        Self { log, has_died, input, outline, allowed, layouts_of_input, streams }
    }

    pub fn checkpoint(&self, ground: Ground, positions: &mut Positions) -> Option<Checkpoint> {
        let (candidates, mut ranked) = (self.candidates(ground), Vec::new());
        let best_share = best_share(&candidates);
        for stream in candidates {
            for link in stream.links(self.outline) {
                let (place, sees_input) = (stream.place.clone(), stream.sees_input);
                let mut checkpoint = Checkpoint {
                    place,
                    link,
                    sees_input,
                    holds_input: self.holds_input(stream),
                    is_upright: false,
                };
                let tree = SearchTree::grow(
                    &self.input,
                    &stream.sightings,
                    &self.log,
                    &checkpoint,
                    positions,
                );
                let shape = self.shape(&checkpoint);
                let is_plausible = match ground {
                    Ground::Boards if link == Link::Loose => stream.share() >= 0.9 * best_share,
                    Ground::Boards => keeps_to_link(stream, &tree, link),
                    Ground::Shape => self.has_shape(&checkpoint, &tree, positions),
                    Ground::Queue => link == Link::Loose && tree.first_four().count() > 1,
                };
                // A recursion may only list sequences, and then their loop sees the moves.
                let is_outdone = [shape != SearchShape::Sequence, !sees_input]
                    .map(|it| it && ground == Ground::Shape);
                if is_plausible {
                    checkpoint.is_upright = mirror::is_in_place_of_a_move(&tree, positions);
                    ranked.push(((is_outdone, rank(stream, shape, &tree)), checkpoint));
                }
            }
        }
        ranked.into_iter().min_by_key(|&(rank, _)| rank).map(|(_, checkpoint)| checkpoint)
    }

    fn holds_input(&self, stream: &Stream) -> bool {
        self.layouts_of_input.contains(&stream.place.layout)
    }

    fn candidates(&self, ground: Ground) -> Vec<&Stream> {
        let mut streams: Vec<&Stream> = self.streams.iter().collect();
        if ground == Ground::Queue {
            streams.retain(|it| it.sees_input && leaves_a_queue(&it.place, self.outline));
            return streams;
        } else if ground == Ground::Shape {
            let is_misread = |stream: &Stream| {
                let differences = stream.sightings[0].grid.differences(&self.input).count();
                self.layouts_of_input.is_empty() && differences * 2 < self.input.cells.len()
            };
            streams.retain(|stream| self.holds_input(stream) || is_misread(stream));
            return streams;
        }
        // A stream that sees only the first few boards is right too easily. But one sequence is all that
        // there is to see, if the program dies at its end.
        let most = streams.iter().map(|stream| stream.right).max().unwrap_or(0);
        let sees_all = |it: &Stream| {
            self.has_died && it.sees_input && it.wrong == 0 && it.sightings.len() >= self.allowed
        };
        streams.retain(|it| {
            (it.right * 3 >= most || sees_all(it)) && it.right >= FEWEST.min(most).max(1)
        });
        streams.retain(|stream| self.holds_input(stream) || stream.right >= 3 * FEWEST);
        let best = best_share(&streams);
        // If the input was misread, the first board is the one wrong one.
        let is_spotless = |stream: &&Stream| stream.wrong <= usize::from(!self.holds_input(stream));
        if streams.iter().any(is_spotless) {
            // A cut may stop a wrong board between the entry of a call and a later place in it.
            let home = |it: &Stream| {
                (self.outline.sites[it.place.site].function, it.place.variable.clone())
            };
            let homes: FxHashSet<_> =
                streams.iter().copied().filter(is_spotless).map(home).collect();
            streams.retain(|stream| {
                let is_entry = stream.sees_input && starts_recursion(&stream.place, self.outline);
                is_spotless(stream)
                    || is_entry && homes.contains(&home(stream)) && stream.share() >= 0.6 * best
            });
        } else {
            streams.retain(|stream| best >= 0.5 && stream.share() >= 0.6 * best);
        }
        streams
    }

    fn shape(&self, Checkpoint { place, link, .. }: &Checkpoint) -> SearchShape {
        match link {
            Link::Nested if starts_recursion(place, self.outline) => SearchShape::Recursion,
            Link::Chained(_) if self.outline.kind(place.site) == SiteKind::End => {
                SearchShape::Sequence
            }
            Link::Nested | Link::Chained(_) => SearchShape::Linked,
            Link::Loose => SearchShape::Loose,
        }
    }

    /// Whether the search is built around this place, whatever its moves make.
    fn has_shape(
        &self,
        checkpoint: &Checkpoint,
        tree: &SearchTree,
        positions: &mut Positions,
    ) -> bool {
        let (place, start) = (&checkpoint.place, tree.nodes[ROOT].position);
        match (self.shape(checkpoint), checkpoint.link) {
            (SearchShape::Recursion, _) => tree.nodes[ROOT + 1].grid.largest() > 0,
            (SearchShape::Sequence, Link::Chained(head)) => {
                let starts =
                    Place { site: head, ..place.clone() }.sightings(&self.log, self.input.size());
                starts.iter().filter(|it| positions.of(&it.grid) == start).count() * 2
                    > starts.len()
            }
            // A sequence that is written out, as one call for each move.
            (SearchShape::Loose, _) if self.outline.kind(place.site) == SiteKind::Entry => {
                let mut sequences = tree.nodes[ROOT + 1..].chunks(self.allowed.max(2));
                sequences.len() > FEWEST
                    && sequences.clone().all(|boards| boards[0].position == start)
                    && sequences.any(|boards| boards[1..].iter().all(|it| it.position != start))
            }
            _ => false,
        }
    }
}

fn best_share(streams: &[&Stream]) -> f64 {
    streams.iter().map(|stream| stream.share()).fold(0.0, f64::max)
}

/// Whether the link explains the boards that anything explains. Wrong moves leave room for chance,
/// but then a sequence must be seen to begin with the input: the four moves from one board in a
/// queue often look like a sequence too.
fn keeps_to_link(stream: &Stream, tree: &SearchTree, link: Link) -> bool {
    let strays = tree.born(|birth| birth == Birth::Stray).count();
    if stream.wrong == 0 {
        return strays * 50 < tree.nodes.len();
    }
    let firsts = || tree.children(ROOT).map(|id| tree.nodes[id].birth);
    let is_fresh = |birth: &Birth| [Birth::Input, Birth::Right, Birth::Wrong].contains(birth);
    let begins_well =
        link == Link::Nested || firsts().filter(is_fresh).count() * 4 > firsts().count() * 3;
    strays * 4 < tree.nodes.len() && begins_well
}

fn starts_recursion(place: &Place, outline: &Outline) -> bool {
    outline.kind(place.site) == SiteKind::Entry && outline.is_recursive(place.site)
}

/// Whether it comes just after something is taken from a queue, in the loop that empties that.
fn leaves_a_queue(&Place { site, .. }: &Place, outline: &Outline) -> bool {
    let loops: Vec<SiteId> = outline.loops_around(site).collect();
    let is_emptied = loops.last().is_some_and(|&it| outline.span(it).text().starts_with("while"));
    is_emptied
        && loops.len() <= 2
        && (loops[0]..site).rev().take(2).any(|it| outline.takes_from_a_queue(it))
}

/// Lower is better.
fn rank(stream: &Stream, shape: SearchShape, tree: &SearchTree) -> impl Ord + Copy + use<> {
    let tenths = |count: usize| count * 10 / tree.nodes.len();
    let is_idle = tenths(tree.born(|birth| birth == Birth::Unmoved).count()) > 3;
    let deepest = (shape != SearchShape::Loose).then(|| tree.deepest());
    let fit = if shape == SearchShape::Loose { 0 } else { (stream.share() * 5.0) as usize };
    (
        is_idle,
        shape,
        Reverse(fit),
        tenths(tree.leftovers().count()),
        Reverse(deepest),
        stream.place.path.len(),
        stream.lateness,
    )
}

impl Stream {
    fn new(
        place: Place,
        sightings: Vec<Sighting>,
        input: &Grid,
        positions: &mut Positions,
    ) -> Self {
        let start = positions.of(input);
        let sees_input = sightings.first().is_some_and(|first| positions.of(&first.grid) == start);
        let (mut right, mut wrong, mut lateness) = (0, 0, 0);
        let mut seen = FxHashSet::from_iter([start]);
        let mut reachable: FxHashSet<_> = positions.successors(start).iter().copied().collect();
        for Sighting { step, grid, .. } in &sightings {
            let position = positions.of(grid);
            if !seen.insert(position) {
                continue;
            }
            if reachable.contains(&position) {
                right += 1;
                lateness += if right <= FEWEST { *step } else { 0 };
            } else {
                wrong += 1;
            }
            reachable.extend(positions.successors(position));
        }
        Self { place, sightings, right, wrong, sees_input, lateness }
    }

    fn share(&self) -> f64 {
        self.right as f64 / (self.right + self.wrong + 1) as f64
    }

    /// Whether some cell of the first row ever holds a tile that it did not in the input.
    fn moves_the_top_of(&self, input: &Grid) -> bool {
        self.sightings.iter().any(|Sighting { grid, .. }| {
            grid.differences(input).any(|at| at < grid.cols && grid.cells[at] != 0)
        })
    }

    /// Whether most changes keep to one row or column, as they do inside a move or a copy.
    fn goes_line_by_line(&self) -> bool {
        let (mut changes, mut in_one_line) = (0, 0);
        for [before, after] in self.sightings.array_windows().filter(|[a, b]| a.grid != b.grid) {
            let cells: Vec<usize> = before.grid.differences(&after.grid).collect();
            let line = |direction, at| after.grid.line_of(direction, at);
            let keeps_to = |direction| {
                cells.iter().all(|&at| line(direction, at) == line(direction, cells[0]))
            };
            changes += 1;
            in_one_line += usize::from(keeps_to(Direction::Left) || keeps_to(Direction::Up));
        }
        in_one_line * 2 > changes
    }

    fn links(&self, outline: &Outline) -> Vec<Link> {
        let depths: FxHashSet<usize> = self.sightings.iter().map(|it| it.depth).collect();
        // A draft may search only one move deep.
        let fewest = if starts_recursion(&self.place, outline) { 2 } else { 3 };
        let nested = (depths.len() >= fewest).then_some(Link::Nested);
        if self.place.stacked.is_some() {
            return nested.into_iter().collect();
        }
        let chained = outline.loops_around(self.place.site).next().map(Link::Chained);
        [nested, chained, Some(Link::Loose)].into_iter().flatten().collect()
    }
}
