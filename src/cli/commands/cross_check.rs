//! `cross-check`: the three implementations against each other.

use std::ops::RangeInclusive;

use serde_json::json;

use crate::board::Direction;
use crate::cases::{lines, random};
use crate::cli::args::CrossCheck;
use crate::cli::console::Console;
use crate::cli::report::json;
use crate::cli::{Error, Status};
use crate::implementations::IMPLEMENTATIONS;
use crate::oracle::{self, OracleError, cross_check};
use crate::text::{Text, text};
use crate::verify::in_order::try_in_order;

/// The cases that a thread takes at a time.
const CHUNK: usize = 256;

/// One random board in this many is searched too.
const SEARCHED: usize = 100;

struct Part {
    id: &'static str,
    claim: Text,
    count: usize,
    check: Box<dyn Fn(usize) -> Result<(), OracleError> + Sync>,
}

pub fn run(args: &CrossCheck, console: &Console) -> Result<Status, Error> {
    let parts = parts(args.cases, args.seed.value);
    let bar = console.progress(&text!("cross-checking", "교차 검증 중"));
    bar.set_length(parts.iter().map(|part| part.count as u64).sum());
    for Part { count, check, .. } in &parts {
        let chunk = |nth: usize| {
            (nth * CHUNK..*count)
                .take(CHUNK)
                .try_fold(0, |done, case| check(case).map(|()| done + 1))
        };
        try_in_order(0..count.div_ceil(CHUNK), args.jobs.count(), chunk, |done| {
            bar.inc(done);
            Ok(())
        })?;
    }
    drop(bar);

    if args.json {
        let covered: serde_json::Map<_, _> =
            parts.iter().map(|part| (part.id.into(), part.count.into())).collect();
        console.print(&json::line(
            &json!({"verdict": "passed", "seed": args.seed.value, "covered": covered}),
        ))?;
    } else {
        console.print(&console.wrap(
            "",
            &text!(
                "rotate, walker and iterator agree on:",
                "rotate, walker, iterator의 결과가 모두 같습니다:"
            ),
        ))?;
        parts.iter().try_for_each(|part| {
            console.print(&console.wrap(&format!("{:>9} ", part.count), &part.claim))
        })?;
    }
    Ok(Status::Passed)
}

fn parts(boards: usize, seed: u64) -> [Part; 4] {
    let random = move |nth, largest_side| {
        let rng = &mut random::stream(seed, nth);
        let size = (random::within(rng, 1..=largest_side), random::within(rng, 1..=largest_side));
        random::merge_rich(rng, size, random::MAX_EXPONENT)
    };
    [
        every_line(
            "lines_of_four",
            text!(
                "lines: every one of four cells up to 131072",
                "줄: 131072 이하 타일로 된 네 칸짜리 전부"
            ),
            lines::values_up_to(131072),
            4..=4,
        ),
        every_line(
            "lines_up_to_ten",
            text!(
                "lines: every one of up to ten cells over 0, 2, 4 and 8",
                "줄: 0·2·4·8로 된 열 칸 이하 전부"
            ),
            lines::values_up_to(8),
            1..=10,
        ),
        Part {
            id: "random_boards",
            claim: text!(
                "random boards up to 64x64, in all four directions, obeying the laws",
                "무작위 보드(64x64까지, 네 방향, 법칙 포함)"
            ),
            count: boards,
            check: Box::new(move |nth| {
                let board = random(nth, if nth % 100 == 99 { 64 } else { 8 });
                Direction::ALL.into_iter().try_for_each(|direction| {
                    cross_check::one_move(IMPLEMENTATIONS, &board, direction)
                })
            }),
        },
        Part {
            id: "searches",
            claim: text!(
                "searches of five moves, with the fast solver",
                "다섯 수 탐색(고속 솔버 포함)"
            ),
            count: boards.div_ceil(SEARCHED),
            check: Box::new(move |nth| {
                oracle::solve_every_way(IMPLEMENTATIONS, &random(nth, 6), 5).map(drop)
            }),
        },
    ]
}

/// Every line over `values` of each of these lengths.
fn every_line(
    id: &'static str,
    claim: Text,
    values: Vec<u64>,
    lengths: RangeInclusive<u32>,
) -> Part {
    let counts: Vec<_> =
        lengths.map(|length| (length as usize, values.len().pow(length))).collect();
    let count = counts.iter().map(|(_, count)| count).sum();
    let check = move |mut nth: usize| {
        for &(length, count) in &counts {
            if nth < count {
                let line = lines::nth(&values, length, nth);
                let agree = |way| oracle::slide(&lines::alone(&line, way), way).map(drop);
                return Direction::ALL.into_iter().try_for_each(agree);
            }
            nth -= count;
        }
        unreachable!("every case was counted")
    };
    Part {
        id,
        claim: claim.join(", ", &text!("in all four directions", "네 방향")),
        count,
        check: Box::new(check),
    }
}
