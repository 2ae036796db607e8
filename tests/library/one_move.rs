//! The one-move problems: what their cases reach, and that each model of a fault is named by them.

use std::collections::BTreeSet;

use oracle2048::internals::cases::one_move::MoveSuite;
use oracle2048::internals::cases::{Scope, Suite};
use oracle2048::internals::faults::{EngineModel, Variant, one_move_variants};
use oracle2048::internals::problem::{Case, Format, Move, Output, PROBLEMS, Task};
use oracle2048::internals::protocol::Request;
use oracle2048::internals::verify::Diagnosis;
use oracle2048::internals::verify::judged::{JudgedPlan, Run, verify};
use oracle2048::{Board, Direction};

use crate::board;

thread_local! {
    /// A model cannot be shared between threads, and a solution must be.
    static VARIANTS: Vec<Variant<EngineModel>> = one_move_variants();
}

fn formats() -> impl Iterator<Item = &'static Format> {
    PROBLEMS.iter().filter_map(|problem| problem.task.format())
}

fn inputs(format: &'static Format) -> Vec<Vec<Move>> {
    let suite = MoveSuite::new(format, 0);
    (0..suite.default_count()).map(|nth| suite.case(nth)).collect()
}

/// The lines of a 4×4 board, each read from the wall.
fn lines(Move { board, direction }: &Move) -> [[u64; 4]; 4] {
    let cell = |line: usize, step: usize| match direction {
        Direction::Left => 4 * line + step,
        Direction::Right => 4 * line + 3 - step,
        Direction::Up => 4 * step + line,
        Direction::Down => 4 * (3 - step) + line,
    };
    [0, 1, 2, 3].map(|line| [0, 1, 2, 3].map(|step| board.cells()[cell(line, step)]))
}

#[test]
fn every_pattern_is_in_every_direction_and_position_within_300_runs() {
    for format in formats() {
        let (inputs, mut seen) = (inputs(format), BTreeSet::new());
        for asked in inputs.iter().flatten().filter(|it| it.board.rows() == 4) {
            for (position, line) in lines(asked).into_iter().enumerate() {
                let pattern = line.map(|cell| line.map(|other| cell != 0 && cell == other));
                seen.insert((asked.direction, position, pattern));
            }
        }
        // Four cells and "empty" can be parted into groups in 52 ways, which is Bell's number for 5.
        assert_eq!(seen.len(), 4 * 4 * 52);
        assert!(inputs.len() <= 300);
    }
}

#[test]
fn the_cases_reach_each_limit_and_pass_none() {
    for format in formats() {
        let inputs = inputs(format);
        let moves = || inputs.iter().flatten();
        let sides: BTreeSet<_> = moves().map(|it| (it.board.rows(), it.direction)).collect();
        assert_eq!(sides.len(), 4 * (format.sides.1 + 1 - format.sides.0));
        let made = moves().map(|it| it.answer().unwrap().largest());
        assert_eq!(made.max(), Some(2 * format.max_tile));
        assert_eq!(inputs.iter().map(Vec::len).max(), Some(format.most_boards));
        assert!(moves().any(|it| it.answer().unwrap() == it.board));
        // Reading holds each input to the limits.
        inputs.iter().for_each(|it| assert_eq!(format.read(&format.input(it)).as_ref(), Ok(it)));
    }
}

#[test]
fn an_answer_is_found_only_where_it_stands_first_or_last() {
    let (format, due) = (formats().find(|it| it.label == "#{t}").unwrap(), [board("4 0 / 2 0")]);
    let is_right = |output| {
        let answers = format.answers(output, &due);
        answers.wrong_label.is_none() && answers.first_wrong(&due).is_none()
    };
    for (output, is_noisy) in [
        ("#1 4 0 2 0", false),
        ("#1\n2 2\n0 2\n4 0\n2 0\n", true),
        ("n = 2\n#1\n4 0\n2 0\n0.02 s\n", true),
    ] {
        assert!(
            is_right(output) && format.answers(output, &due).is_noisy == is_noisy,
            "{output:?}"
        );
    }
    for output in ["#1 04 0 2 0", "#1 +4 0 2 0", "#1 1 4 0 2 0 1", "#14 0 2 0", "#2 4 0 2 0", ""] {
        assert!(!is_right(output), "{output:?}");
    }
}

/// Each model in each set of directions, through the text of each format.
#[test]
#[ignore = "takes long"]
fn every_variant_of_every_fault_of_the_slide_is_named() {
    let count = VARIANTS.with(Vec::len);
    for (format, nth) in formats().flat_map(|it| (0..count).map(move |nth| (it, nth))) {
        let slide = |Move { board, direction }: &Move| {
            let turns = Request::Move(board.clone(), *direction).turns(Scope::default().bounds());
            let turn = &turns.unwrap()[0];
            let reply = VARIANTS.with(|all| all[nth].model.reply(turn, &turn.expected));
            let cells: Vec<u64> = reply.cells().iter().map(|&cell| cell as u64).collect();
            Board::new(board.rows(), board.cols(), cells).unwrap()
        };
        let solution = |case: &Case, _, _| {
            let boards: Vec<_> = case.asked().iter().map(slide).collect();
            Ok(Run::unmeasured(Output::Printed(format.output(&boards)), None))
        };
        let suite = &Suite::new(Task::OneMove(format), 0);
        let (cases, progress) = (suite.default_count(), &|_| ());
        let plan = JudgedPlan { suite, own: &[], cases, jobs: 1, is_interpreted: false, progress };
        let causes = Diagnosis::merged(&verify(&solution, &plan).unwrap().faults()).causes;
        let named: Vec<_> =
            causes.into_iter().map(|cause| (cause.kind.id(), cause.detail)).collect();
        assert_eq!(
            named,
            [VARIANTS.with(|all| (all[nth].fault.kind.id(), all[nth].detail.clone()))],
            "{format:?}"
        );
    }
}
