//! Wrong ways to search. These are the faults that survive testing.

use crate::board::Direction::{Down, Left, Right, Up};
use crate::faults::Fault;
use crate::faults::Models::Solutions;
use crate::faults::graph::ROOT;
use crate::faults::rule::moving;
use crate::faults::solution::{Branch, SolutionModel};
use crate::search::fast::MAX_MOVES;
use crate::text::text;

pub const FAULTS: &[Fault] = &[
    Fault {
        id: "too-few-moves",
        en: "The search makes too few moves, or does not look at the board after its last one. \
             Check where the depth starts and stops, and that a bound counts every move left.",
        ko: "이동 횟수가 모자라거나, 마지막 이동 뒤의 보드를 보지 않습니다. \
             깊이의 시작값과 종료 조건, 상한 가지치기가 남은 이동을 모두 세는지 확인하세요.",
        models: Solutions(|right| {
            making(&right, [1, 2].map(|less| right.moves.saturating_sub(less)))
        }),
    },
    Fault {
        id: "too-many-moves",
        en: "The search makes too many moves. Check where the depth starts and stops: \
             `>` for `==`, or a move made before the depth is tested.",
        ko: "이동을 너무 많이 합니다. 깊이의 시작값과 종료 조건을 확인하세요. \
             `==` 대신 `>`를 썼거나, 깊이를 검사하기 전에 이동하지 않았나요?",
        models: Solutions(|right| making(&right, [1, 2].map(|more| right.moves + more))),
    },
    Fault {
        id: "ten-moves",
        en: "It answers for ten moves, as BOJ 12094 asks. \
             If that is the problem that it solves, verify it with `--moves 10`.",
        ko: "BOJ 12094처럼 10번 이동한 답을 냅니다. 그 문제의 풀이라면 `--moves 10`으로 검증하세요.",
        models: Solutions(|right| making(&right, [10])),
    },
    Fault {
        id: "five-moves",
        en: "It answers for five moves, as BOJ 12100 asks. \
             If that is the problem that it solves, verify it with `--moves 5`.",
        ko: "BOJ 12100처럼 5번 이동한 답을 냅니다. 그 문제의 풀이라면 `--moves 5`로 검증하세요.",
        models: Solutions(|right| making(&right, [5])),
    },
    Fault {
        id: "move-not-passed-on",
        en: "Moves do not build on each other. \
             Pass the moved board to the next call, not the one that it was copied from.",
        ko: "이동이 이어지지 않습니다. 재귀 호출에 원본이 아니라 이동한 보드를 넘기세요.",
        models: Solutions(|right| making(&right, [0, 1])),
    },
    Fault {
        id: "missing-first-move",
        en: "One direction is never tried as the first move. Check the calls that start the search.",
        ko: "첫 이동에서 한 방향을 시도하지 않습니다. 탐색을 시작하는 호출을 확인하세요.",
        models: Solutions(|right| {
            let model =
                right.pruning(|branch| branch.depth == 0 && branch.direction == branch.order[0]);
            [Left, Right, Up, Down]
                .map(|first| {
                    let mut order = [Left, Right, Up, Down];
                    order.swap(0, first as usize);
                    model.ordered(order).described(moving(&[first]))
                })
                .into()
        }),
    },
    Fault {
        id: "never-repeats-direction",
        en: "The search never moves the same way twice running, but a second move can merge what \
             the first one made. Remove the check against the previous direction.",
        ko: "같은 방향으로 연달아 움직이지 않습니다. 첫 이동으로 생긴 타일이 두 번째 이동에서 합쳐질 수 있습니다. \
             직전 방향과 비교하는 가지치기를 없애세요.",
        models: Solutions(|right| {
            vec![right.pruning(|branch| branch.previous == Some(branch.direction))]
        }),
    },
    Fault {
        id: "never-reverses",
        en: "The search never follows a move with its opposite, but that does not undo the move. \
             Remove the check against the previous direction.",
        ko: "직전 이동의 반대 방향을 건너뜁니다. 반대로 밀어도 원래대로 돌아가지 않습니다. \
             직전 방향과 비교하는 가지치기를 없애세요.",
        models: Solutions(|right| {
            vec![right.pruning(|branch| branch.previous == Some(branch.direction.opposite()))]
        }),
    },
    Fault {
        id: "alternates-axes",
        en: "The search always alternates horizontal and vertical moves. \
             Try all four directions at every depth.",
        ko: "가로 이동과 세로 이동을 항상 번갈아 합니다. 모든 깊이에서 네 방향을 다 시도하세요.",
        models: Solutions(|right| {
            vec![right.pruning(|Branch { previous, direction, .. }| {
                previous
                    .is_some_and(|previous| previous.is_horizontal() == direction.is_horizontal())
            })]
        }),
    },
    Fault {
        id: "combinations-not-sequences",
        en: "Directions are tried in one order only, as combinations, but the order of moves \
             matters. Start the loop at the first direction at every depth.",
        ko: "방향을 조합처럼 한 가지 순서로만 시도합니다. 이동은 순서가 중요합니다. \
             모든 깊이에서 첫 방향부터 다시 도세요(중복 순열).",
        models: Solutions(|right| {
            SolutionModel::in_every_order(&[right.pruning(|branch| {
                let rank =
                    |direction| branch.order.iter().position(|&each| Some(each) == direction);
                rank(Some(branch.direction)) < rank(branch.previous)
            })])
        }),
    },
    Fault {
        id: "stops-without-merge",
        en: "The search gives up after moves that merge nothing, but such moves line tiles up for \
             later merges. Skip a move only when the whole board is unchanged.",
        ko: "합쳐지는 타일이 없으면 탐색을 그만둡니다. 그런 이동도 다음 합치기를 위해 타일을 정렬해 줍니다. \
             보드 전체가 그대로일 때만 건너뛰세요.",
        models: Solutions(|right| {
            let cuts: [fn(&Branch) -> bool; 3] = [
                |branch| branch.quiet >= 1,
                |branch| branch.quiet >= 2,
                |branch| branch.quiet >= 3,
            ];
            cuts.map(|cut| right.pruning(cut)).into()
        }),
    },
    Fault {
        id: "stops-without-growth",
        en: "The search gives up when a move does not raise the largest tile. \
             Skip a move only when the whole board is unchanged.",
        ko: "최댓값이 커지지 않으면 탐색을 그만둡니다. 보드 전체가 그대로일 때만 건너뛰세요.",
        models: Solutions(|right| vec![right.pruning(|branch| !branch.grew)]),
    },
    Fault {
        id: "returns-at-idle-move",
        en: "A move that changes nothing ends the loop, so the later directions are not tried. \
             Use `continue` there, not `return` or `break`.",
        ko: "보드가 그대로인 이동을 만나면 반복문을 끝내서 남은 방향을 시도하지 않습니다. \
             `return`이나 `break` 대신 `continue`를 쓰세요.",
        models: Solutions(|right| {
            SolutionModel::in_every_order(
                &[right.walking(|walk| walk.return_at_idle_move(ROOT, 0))],
            )
        }),
    },
    Fault {
        id: "rotation-not-undone",
        en: "A move that changes nothing is skipped with the board still rotated, so another \
             direction is missed. Rotate back before `continue`.",
        ko: "보드가 그대로인 이동을 건너뛸 때 회전을 되돌리지 않아 다른 방향을 놓칩니다. \
             `continue` 전에 회전을 되돌리세요.",
        models: Solutions(|right| {
            SolutionModel::in_every_order(&[
                right.walking(|walk| walk.stay_turned(ROOT, 0, false)),
                right.walking(|walk| walk.stay_turned(ROOT, 0, true)),
            ])
        }),
    },
    Fault {
        id: "visited-ignores-depth",
        en: "A board that was seen once is never searched again, even with more moves left. \
             Put the depth in the key of the visited set, or drop the set.",
        ko: "한 번 본 보드는 남은 이동이 더 많아도 다시 탐색하지 않습니다. \
             방문 체크에 깊이를 함께 넣거나, 방문 체크를 없애세요.",
        models: Solutions(|right| {
            SolutionModel::in_every_order(&[
                right.walking(|walk| walk.skip_every_visited()),
                right.walking(|walk| walk.skip_visited_with_moves_left()),
            ])
        }),
    },
    Fault {
        id: "prunes-below-best",
        en: "A branch is dropped because its largest tile is below the best seen so far, but it \
             can still overtake. Cut only when doubling on every move left cannot beat the best.",
        ko: "최댓값이 지금까지의 기록보다 작은 가지를 버립니다. 그런 가지도 나중에 역전할 수 있습니다. \
             남은 이동마다 두 배가 되어도 기록을 넘지 못할 때만 버리세요.",
        models: Solutions(|right| {
            SolutionModel::in_every_order(&[
                right.walking(|walk| walk.skip_below_best_at_depth()),
                right.walking(|walk| walk.skip_below_best()),
            ])
        }),
    },
    Fault {
        id: "shared-backup",
        en: "All depths save the board in one backup, so deeper calls overwrite it. \
             Make the backup a local variable, or keep one for each depth.",
        ko: "모든 깊이가 백업 배열 하나를 같이 써서, 더 깊은 호출이 백업을 덮어씁니다. \
             백업을 지역 변수로 두거나 깊이마다 따로 두세요.",
        models: Solutions(|right| {
            SolutionModel::in_every_order(&[
                right.walking(|walk| walk.share_backup(0, false)),
                right.walking(|walk| walk.share_backup(0, true)),
            ])
        }),
    },
    Fault {
        id: "board-not-restored",
        en: "The board is not restored before the next direction is tried. \
             Copy every row for each move: `board[:]` and `clone()` share their rows.",
        ko: "다음 방향을 시도하기 전에 보드를 되돌리지 않습니다. \
             이동마다 모든 행을 복사하세요. `board[:]`나 `clone()`은 얕은 복사입니다.",
        models: Solutions(|right| {
            SolutionModel::in_every_order(&[
                right.walking(|walk| walk.never_restore(0)),
                right.walking(|walk| walk.copy_once_for_four_moves(ROOT, 0)),
            ])
        }),
    },
];

/// Solutions that make each of these numbers of moves, the right number aside.
fn making<const N: usize>(right: &SolutionModel, counts: [usize; N]) -> Vec<SolutionModel> {
    let wrong = counts.into_iter().filter(|&count| count != right.moves && count <= MAX_MOVES);
    let model = |count| {
        let detail = text!("it makes {count}, not {}", "{}번이 아니라 {count}번", right.moves);
        right.with(|model| model.moves = count).described(detail)
    };
    wrong.map(model).collect()
}
