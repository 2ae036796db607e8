//! A known mistake, and the runnable forms that it takes.

use super::detail::Detail;
use super::engine::EngineModel;
use super::kind::FaultKind;
use super::rule::{self, LineModel, LineSlide, Rule};
use super::solution::SolutionModel;
use crate::board::{Board, Direction};

pub struct Fault {
    pub kind: FaultKind,
    pub(super) models: Models,
}

pub(super) enum Models {
    /// Wrong ways to slide a line, which engines and solutions both have.
    Lines(&'static [LineSlide]),
    /// The same, where only an engine shows enough to tell them from others.
    EngineLines(&'static [LineSlide]),
    /// The same, where only a solution of a one-move problem is likely to have them.
    OneMoveLines(&'static [LineSlide]),
    /// Variants of the correct solution, which is the argument.
    Solutions(fn(SolutionModel) -> Vec<SolutionModel>),
    Engines(fn() -> Vec<EngineModel>),
    /// It has no model. It is found by counting, or by another test of its own.
    Tested,
}

/// One runnable form of a fault.
pub struct Variant<M> {
    pub fault: &'static Fault,
    pub detail: Option<Detail>,
    pub model: M,
}

impl Fault {
    pub(super) fn in_solutions(&'static self, moves: usize) -> Vec<Variant<SolutionModel>> {
        let correct = SolutionModel::correct(moves);
        let models = match self.models {
            Models::Lines(slides) => {
                rule::in_each_direction(slides).map(|rule| correct.moving_by(rule)).collect()
            }
            Models::Solutions(vary) => vary(correct),
            _ => Vec::new(),
        };
        self.variants(models, SolutionModel::detail)
    }

    pub(super) fn in_engines(&'static self) -> Vec<Variant<EngineModel>> {
        let models = match self.models {
            Models::Lines(slides) | Models::EngineLines(slides) => {
                rule::in_each_direction(slides).map(EngineModel::moving_by).collect()
            }
            Models::Engines(list) => list(),
            _ => Vec::new(),
        };
        self.variants(models, EngineModel::detail)
    }

    /// A solution of a one-move problem is an engine that has nothing but its slide.
    pub(super) fn in_one_move(&'static self) -> Vec<Variant<EngineModel>> {
        let slides = match self.models {
            Models::Lines(slides) | Models::EngineLines(slides) | Models::OneMoveLines(slides) => {
                slides
            }
            _ => &[],
        };
        let models = rule::in_each_direction(slides).map(EngineModel::moving_by);
        self.variants(models.collect(), EngineModel::detail)
    }

    pub(super) fn in_lines(&'static self) -> Vec<Variant<LineModel>> {
        let slides = match self.models {
            Models::Lines(slides) | Models::EngineLines(slides) => slides,
            _ => &[],
        };
        self.variants(slides.iter().copied().map(LineModel).collect(), |_| None)
    }

    /// Whether this is a fault of the move by which `before` becomes `got`.
    pub fn slides(&self, before: &Board, direction: Direction, got: &[i64]) -> bool {
        let Models::Lines(slides) = self.models else { return false };
        slides.iter().any(|&slide| {
            let (cells, _) =
                Rule::everywhere(slide).slide(&before.to_exponents(), before.cols(), direction);
            cells.into_iter().map(|cell| Board::tile(cell) as i64).eq(got.iter().copied())
        })
    }

    pub fn is_of_the_move(&self) -> bool {
        matches!(self.models, Models::Lines(_))
    }

    fn variants<M>(
        &'static self,
        models: Vec<M>,
        detail: fn(&M) -> Option<Detail>,
    ) -> Vec<Variant<M>> {
        models
            .into_iter()
            .map(|model| Variant { fault: self, detail: detail(&model), model })
            .collect()
    }
}
