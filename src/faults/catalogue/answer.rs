//! Wrong ways to hold the board, and to take the answer from it.

use crate::faults::Fault;
use crate::faults::Models::Solutions;
use crate::faults::rule::Rule;
use crate::faults::solution::{Record, Scan, SolutionModel};
use crate::text::text;

pub const FAULTS: &[Fault] = &[
    Fault {
        id: "records-only-at-last-depth",
        en: "Moves that change nothing are skipped, but the answer is recorded only after the last \
             move, which a stuck board never reaches. Record it at every depth.",
        ko: "보드가 그대로인 이동은 건너뛰면서 답은 마지막 깊이에서만 갱신합니다. \
             더 움직일 수 없는 보드는 거기까지 가지 못합니다. 모든 깊이에서 답을 갱신하세요.",
        models: Solutions(|right| {
            let skipping = right.pruning(|branch| !branch.moved);
            vec![skipping.recording(Record::LastBoards(|rows| largest(rows.iter().copied())))]
        }),
    },
    Fault {
        id: "ignores-starting-tiles",
        en: "The answer is updated only when tiles merge, so a tile that was there from the start \
             is missed. Begin with the largest tile of the input.",
        ko: "타일이 합쳐질 때만 답을 갱신해서 처음부터 있던 타일을 놓칩니다. \
             입력의 최댓값으로 답을 초기화하세요.",
        models: Solutions(|right| vec![right.recording(Record::Merges { start: false })]),
    },
    Fault {
        id: "answer-overwritten",
        en: "The answer is that of the last sequence tried. Keep the maximum instead of assigning.",
        ko: "마지막으로 시도한 경우의 값이 답이 됩니다. 대입하지 말고 max로 갱신하세요.",
        models: Solutions(|right| {
            SolutionModel::in_every_order(&[right.walking(|walk| walk.overwrite_answer())])
        }),
    },
    Fault {
        id: "scan-misses-cells",
        en: "The scan for the largest tile leaves cells out. Check its bounds. In Python, \
             `max(max(board))` looks in one row only: use `max(map(max, board))`.",
        ko: "최댓값을 찾을 때 일부 칸을 빠뜨립니다. 반복 범위를 확인하세요. \
             파이썬의 `max(max(board))`는 한 행만 봅니다. `max(map(max, board))`를 쓰세요.",
        models: Solutions(|right| {
            let scans: [Scan; 7] = [
                |rows| largest(rows.iter().copied().max()),
                |rows| largest(rows[1..].iter().copied()),
                |rows| largest(rows[..rows.len() - 1].iter().copied()),
                |rows| largest(rows.iter().map(|row| &row[1..])),
                |rows| largest(rows.iter().map(|row| &row[..row.len() - 1])),
                |rows| largest(rows[1..].iter().map(|row| &row[1..])),
                |rows| largest(rows[..rows.len() - 1].iter().map(|row| &row[..row.len() - 1])),
            ];
            scans.map(|scan| right.recording(Record::LastBoards(scan))).into()
        }),
    },
    Fault {
        id: "matches-itself-and-vanishes",
        en: "A tile at the wall is matched with itself: it doubles, is counted, and is cleared. \
             Check that the two indices of a merge can never be equal.",
        ko: "벽에 붙은 타일이 자기 자신과 합쳐져, 두 배로 기록된 뒤 지워집니다. \
             합치는 두 칸의 인덱스가 같아질 수 있는지 확인하세요.",
        models: Solutions(|right| {
            let rule = Rule::everywhere(|line| {
                if let tile @ 1.. = std::mem::take(&mut line.cells[0]) {
                    line.double(tile);
                }
                line.tilt();
            });
            vec![right.tilting(rule).recording(Record::Merges { start: true })]
        }),
    },
    Fault {
        id: "narrow-integer",
        en: "Large tiles do not fit the type or the table that holds them. Five moves can make \
             32768, and ten 262144. Use a 32-bit integer, and do not stop at 2048.",
        ko: "큰 타일이 자료형이나 표의 범위를 넘습니다. 5번 이동하면 32768, 10번이면 262144까지 나옵니다. \
             32비트 정수를 쓰고, 2048에서 멈추지 마세요.",
        models: Solutions(|right| {
            let ceilings = [64, 128, 1024, 2048, 16384, 32768].into_iter();
            let model = |ceiling| {
                let detail = text!("nothing above {ceiling}", "{ceiling} 초과");
                right.with(|model| model.ceiling = ceiling).described(detail)
            };
            ceilings.filter(|&ceiling| ceiling < 1024 << right.moves).map(model).collect()
        }),
    },
    Fault {
        id: "small-array",
        en: "The last rows and columns of a large board are lost. \
             N can be 20: size the arrays for that, and for 21 if indices start at 1.",
        ko: "큰 보드의 마지막 행과 열이 사라집니다. \
             N은 20까지입니다. 배열을 20칸으로, 인덱스를 1부터 쓴다면 21칸으로 잡으세요.",
        models: Solutions(|right| {
            let model = |capacity| {
                let detail = text!("beyond N={capacity}", "N={capacity} 초과");
                right.with(|model| model.capacity = capacity).described(detail)
            };
            [4, 8, 10, 15, 16, 18, 19].map(model).into()
        }),
    },
];

fn largest<'a>(rows: impl IntoIterator<Item = &'a [u8]>) -> u8 {
    rows.into_iter().flatten().copied().max().unwrap_or(0)
}
