//! Makes functions that only slide answer as an engine that makes single moves does.

use std::time::{Duration, Instant};

use indexmap::IndexMap;
use itertools::Itertools;

use crate::bind::binding::Scoring;
use crate::bind::find::RESULT;
use crate::bind::host::{Act, Host, View};
use crate::bind::read::{Gauge, Lens, Sign, signs};
use crate::bind::study::ladder;
use crate::bind::study::score::{self, ScoreFound, Scored};
use crate::board::{Board, Direction, random};
use crate::cases::engine::Scope;
use crate::implementations::board_after;
use crate::oracle;
use crate::protocol::{Reply, Request};
use crate::verify::VerifyError;
use crate::verify::engine::{Engine, Replies};

/// The random moves from which it is learned what the functions return.
const SAMPLES: usize = 200;

/// How to call them.
pub struct Slides {
    pub launch: Vec<Act>,
    /// What makes a value to write each board into.
    pub making: Vec<Act>,
    /// Where a board is written, and where it is found after the move.
    pub source: Lens,
    pub target: Lens,
    pub moves: [Option<Vec<Act>>; 4],
    /// The slots into which a call may write a number.
    pub outs: Vec<String>,
    pub queries: Vec<Act>,
}

pub struct Slider {
    pub host: Box<dyn Host>,
    pub slides: Slides,
    /// The place of a move's score, and whether the functions add to what is there.
    pub score: Option<(String, bool)>,
    pub scoring: Option<Scoring>,
    moved: Option<String>,
    /// What a query gives on a board with no move left.
    pub over: Option<Sign>,
    pub max_tile: u64,
    /// What one move takes.
    pub pace: Duration,
    is_running: bool,
}

impl Slides {
    /// Four, the two of one axis, or one.
    pub fn directions(&self) -> &'static [Direction] {
        let ranges = [0..4, 0..2, 2..4, 0..1, 1..2, 2..3, 3..4];
        let whole = ranges
            .into_iter()
            .skip(usize::from(self.source.size().0 == 1))
            .find(|it| self.moves[it.clone()].iter().all(Option::is_some));
        &Direction::ALL[whole.unwrap_or(0..0)]
    }

    fn request(&self, board: &Board, way: Direction) -> Vec<Act> {
        let call = self.moves[way as usize].iter().flatten().cloned();
        self.making.iter().cloned().chain(self.source.put(board)).chain(call).collect()
    }

    /// A function may return nothing where nothing moves.
    fn cells(&self, before: &Board, view: &View) -> Vec<i64> {
        let misshapen = || {
            let items =
                view.values.get(self.target.place()?)?.as_array().filter(|it| !it.is_empty())?;
            items
                .iter()
                .flat_map(|it| crate::bind::read::held::items(it).1)
                .map(|it| it.as_i64())
                .collect()
        };
        self.target.cells(view).or_else(misshapen).unwrap_or_else(|| before.signed_cells())
    }
}

impl Slider {
    pub fn study(host: Box<dyn Host>, slides: Slides) -> Result<Self, VerifyError> {
        let (score, scoring, moved, over, max_tile, pace, is_running) = <_>::default();
        let mut slider =
            Self { host, slides, score, scoring, moved, over, max_tile, pace, is_running };
        slider.learn_results()?;
        slider.learn_over()?;

        let (size, way) = (slider.slides.source.size(), slider.slides.directions()[0]);
        let mut are_made = Vec::new();
        for tile in (2..=Scope::default().top()).map(Board::tile) {
            let replies =
                slider.answer(&[&Request::Move(ladder::rung(size, way, tile), way)])?.replies;
            are_made.push(replies.first().is_some_and(|it| it.cells.contains(&(tile as i64))));
        }
        slider.max_tile = ladder::largest(&are_made);
        let (requests, began) = (
            slider
                .samples()
                .into_iter()
                .map(|(board, way)| Request::Move(board, way))
                .collect_vec(),
            Instant::now(),
        );
        slider.answer(&requests.iter().collect_vec())?;
        slider.pace = began.elapsed() / SAMPLES as u32;
        Ok(slider)
    }

    pub fn start_afresh(&mut self, seed: u64) {
        self.host.start_over(seed);
        self.is_running = false;
    }

    fn samples(&self) -> Vec<(Board, Direction)> {
        let scope = Scope { directions: self.slides.directions(), ..Scope::default() };
        (0..SAMPLES)
            .map(|nth| scope.random_move(&mut random::stream(0, nth), self.slides.source.size(), 5))
            .collect()
    }

    /// The score, and the flag that says whether anything moved.
    fn learn_results(&mut self) -> Result<(), VerifyError> {
        let slides = &self.slides;
        let mut last = self.host.run(&[&slides.launch[..], &[Act::look()]].concat())?;
        let samples = self.samples();
        let views = self.host.run_all(
            &samples.iter().map(|(board, way)| slides.request(board, *way)).collect_vec(),
        )?;
        let is_returned = |place: &str| {
            place
                .split('.')
                .next()
                .is_some_and(|it| it == RESULT || slides.outs.iter().contains(&it.to_owned()))
        };
        let (mut scored, mut flags) =
            (Vec::new(), IndexMap::<String, Vec<(bool, bool, bool)>>::new());
        for ((before, way), view) in samples.iter().zip(views) {
            let due = oracle::slide(before, *way)?;
            if slides.cells(before, &view) == due.board.signed_cells() && view.error().is_none() {
                let earlier = |gauge: &Gauge| {
                    if gauge.place().is_some_and(is_returned) { Some(0) } else { gauge.read(&last) }
                };
                let numbers = Gauge::all(&view)
                    .into_iter()
                    .filter(|(it, _)| it.place().is_some() && it.place() != slides.target.place());
                let numbers = numbers
                    .filter_map(|(gauge, now)| Some((gauge.clone(), (earlier(&gauge)?, now))));
                scored.push(Scored::new(before, *way, &due, &due.board, numbers.collect()));
                for (place, value) in view.values.iter().filter(|(place, _)| is_returned(place)) {
                    let said = value.as_bool().map(|said| (said, due.moved, due.score > 0));
                    said.into_iter()
                        .for_each(|it| flags.entry(place.clone()).or_default().push(it));
                }
            }
            last = view;
        }
        match score::learn(&scored) {
            ScoreFound::Compared(gauges) => {
                self.score = gauges[0].place().map(|it| (it.to_owned(), !is_returned(it)));
            }
            ScoreFound::OfTheHouse(scoring) => self.scoring = Some(scoring),
            ScoreFound::Nothing => (),
        }
        // Of several flags, one may be for slides alone and another for merges.
        let is_only = flags.len() == 1;
        let is_moved = |seen: &Vec<(bool, bool, bool)>| {
            seen.iter().filter(|it| !is_only || !it.2).all(|it| it.0 == it.1)
                && seen.iter().any(|it| it.1 && !it.2)
        };
        self.moved = flags.into_iter().find(|(_, seen)| is_moved(seen)).map(|(place, _)| place);
        Ok(())
    }

    /// A query that is named for the end, and tells a board with no move left from one full of pairs.
    fn learn_over(&mut self) -> Result<(), VerifyError> {
        let slides = &self.slides;
        let (rows, cols) = slides.source.size();
        let boards = [
            Board::from_fn(rows, cols, |row, col| 2 << ((row + col) % 2)),
            Board::from_fn(rows, cols, |_, _| 2),
        ];
        let mut seen = Vec::new();
        for board in boards.iter().filter(|_| !slides.queries.is_empty() && rows > 1) {
            let put = Vec::from_iter(slides.source.put(board));
            let view = self.host.run(
                &[&slides.launch[..], &slides.making, &put, &slides.queries, &[Act::look()]]
                    .concat(),
            )?;
            seen.push(signs(&view));
        }
        if let [stuck, open] = &seen[..] {
            let is_query =
                |it: &&Sign| it.place().is_some_and(|it| it.ends_with("()")) && it.means_lost();
            self.over = stuck
                .difference(open)
                .filter(is_query)
                .min_by_key(|it| matches!(it, Sign::Flag { is_set: false, .. }))
                .cloned();
        }
        Ok(())
    }

    fn ask(&mut self, requests: &[&Request]) -> Result<Replies, VerifyError> {
        let (slides, score, moved, over) = (&self.slides, &self.score, &self.moved, &self.over);
        if !self.is_running {
            let places = [
                slides.target.place(),
                score.as_ref().map(|it| &*it.0),
                moved.as_deref(),
                over.as_ref().and_then(Sign::place),
            ];
            self.host
                .run(&[&slides.launch[..], &[Act::watch(places.into_iter().flatten())]].concat())?;
        }
        let moves = requests
            .iter()
            .filter_map(
                |it| if let Request::Move(board, way) = it { Some((board, *way)) } else { None },
            )
            .collect_vec();
        // Only a board that has not moved can be full, and only of a full one may the query be meant.
        let is_asked = |board: &Board, way| {
            over.is_some() && board.is_full() && board_after(board, way) == *board
        };
        let request = |&(board, way): &(&Board, Direction)| {
            let zero = score.iter().filter(|it| it.1).map(|(place, _)| Act::set(place, "0"));
            let mut acts = zero.chain(slides.request(board, way)).collect_vec();
            if is_asked(board, way) {
                acts.extend(slides.source.put(board).into_iter().chain(slides.queries.clone()));
            }
            acts
        };
        let views = self.host.run_all(&moves.iter().map(request).collect_vec())?;
        self.is_running = !views.last().is_some_and(|view| view.has_ended);

        let mut replies = Vec::with_capacity(views.len());
        for (&(board, way), view) in moves.iter().zip(&views) {
            if view.has_ended || view.raised.is_some() {
                return Ok(Replies { replies, error: view.error() });
            }
            replies.push(Reply {
                score: score
                    .as_ref()
                    .and_then(|(place, _)| view.values.get(place)?.as_f64())
                    .map(|it| it as i64),
                moved: moved.as_ref().and_then(|place| view.values.get(place)?.as_bool()),
                over: over
                    .as_ref()
                    .filter(|_| is_asked(board, way))
                    .map(|sign| signs(view).contains(sign)),
                ..Reply::new(slides.cells(board, view))
            });
        }
        Ok(Replies { replies, error: None })
    }
}

impl Engine for Slider {
    /// A driver that dies loses the replies that it has not yet sent, so the rest are asked singly.
    fn answer(&mut self, requests: &[&Request]) -> Result<Replies, VerifyError> {
        let mut all = self.ask(requests)?;
        if !self.is_running && all.replies.len() + 1 < requests.len() {
            for &request in &requests[all.replies.len()..] {
                let Replies { replies, error } = self.ask(&[request])?;
                all.replies.extend(replies);
                all.error = error;
                if all.error.is_some() || !self.is_running {
                    break;
                }
            }
        }
        Ok(all)
    }

    fn start_over(&mut self, seed: u64) {
        self.host.rewind(seed);
        self.is_running = false;
    }

    fn largest_batch(&self) -> usize {
        1 << 12
    }
}
