//! Wrong ways to slide and merge a line. Engines and solutions both have these.

use crate::faults::Fault;
use crate::faults::Models::Tilts;
use crate::faults::rule::Line;

pub const FAULTS: &[Fault] = &[
    Fault {
        id: "merges-again",
        en: "A tile made by a merge merges again in the same move: 2 2 4 gives 8, not 4 4. \
             Mark a merged tile, or step past it.",
        ko: "합쳐진 타일이 같은 이동에서 또 합쳐집니다. 2 2 4는 8이 아니라 4 4가 되어야 합니다. \
             합쳐진 칸을 표시해 두거나 그 칸을 건너뛰세요.",
        models: Tilts(&[|line| stack(line, |new, _| !new), |line| stack(line, |_, _| true)]),
    },
    Fault {
        id: "merges-backward",
        en: "A tile made by a merge merges with the tile before it: 4 2 2 gives 8, not 4 4. \
             After a merge, stop moving that tile.",
        ko: "합쳐진 타일이 바로 앞의 타일과 또 합쳐집니다. 4 2 2는 8이 아니라 4 4가 되어야 합니다. \
             한 번 합친 타일은 더 움직이지 마세요.",
        models: Tilts(&[
            |line| stack(line, |_, top| !top),
            |line| stack(line, |new, top| new || !top),
        ]),
    },
    Fault {
        id: "swallows-third-tile",
        en: "A third equal tile joins a pair that has merged: 2 2 2 gives one tile, not 4 2. \
             Clear the remembered value after a merge.",
        ko: "이미 합쳐진 쌍에 같은 값의 세 번째 타일까지 흡수됩니다. 2 2 2는 4 2가 되어야 합니다. \
             합친 뒤에는 기억해 둔 값을 지우세요.",
        models: Tilts(&[|line| swallow(line, false), |line| swallow(line, true)]),
    },
    Fault {
        id: "no-merge-across-gap",
        en: "Equal tiles with a gap between them do not merge: 2 0 2 gives 2 2, not 4. \
             Close the gaps before merging.",
        ko: "빈칸을 사이에 둔 같은 타일이 합쳐지지 않습니다. 2 0 2는 4가 되어야 합니다. \
             합치기 전에 빈칸부터 없애세요.",
        models: Tilts(&[|line| {
            line.merge_neighbours();
            line.close_gaps();
        }]),
    },
    Fault {
        id: "gap-after-merge",
        en: "The gap that a merge leaves is not closed: 2 2 4 gives 4 0 4, not 4 4 0. \
             Slide once more after merging.",
        ko: "합치고 생긴 빈칸을 메우지 않습니다. 2 2 4는 4 0 4가 아니라 4 4 0이 되어야 합니다. \
             합친 뒤에 한 번 더 미세요.",
        models: Tilts(&[|line| {
            line.close_gaps();
            line.merge_neighbours();
        }]),
    },
    Fault {
        id: "one-merge-per-line",
        en: "Only one pair in a line merges: 2 2 2 2 gives 4 2 2, not 4 4. \
             Look for a break, or a flag that is set for the whole line.",
        ko: "한 줄에서 한 쌍만 합쳐집니다. 2 2 2 2는 4 4가 되어야 합니다. \
             break나 줄 전체에 걸리는 플래그가 있는지 보세요.",
        models: Tilts(&[|line| {
            line.close_gaps();
            _ = (0..line.cells.len()).any(|at| line.merge_at(at));
            line.close_gaps();
        }]),
    },
    Fault {
        id: "wrong-pair",
        en: "Of three equal tiles, the pair far from the wall merges: 2 2 2 moved right gives \
             0 4 2, not 0 2 4. Scan each line from the wall that it moves toward.",
        ko: "같은 타일 셋 중 벽에서 먼 쌍이 합쳐집니다. 2 2 2를 오른쪽으로 밀면 0 2 4가 되어야 합니다. \
             이동하는 쪽 벽에서부터 훑으세요.",
        models: Tilts(&[|line| {
            line.cells.reverse();
            line.tilt();
            line.cells.reverse();
            line.close_gaps();
        }]),
    },
    Fault {
        id: "merges-through-tiles",
        en: "Equal tiles merge through a different tile between them: 2 4 2 gives 4 4. \
             Stop looking for a partner at the first tile.",
        ko: "사이에 다른 타일이 있어도 합쳐집니다. 2 4 2는 그대로여야 합니다. \
             짝을 찾다가 다른 타일을 만나면 멈추세요.",
        models: Tilts(&[|line| {
            for at in 0..line.cells.len() {
                let tile = line.cells[at];
                if let Some(far) =
                    line.cells[at + 1..].iter().position(|&cell| cell == tile && cell != 0)
                {
                    (line.cells[at], line.cells[at + 1 + far]) = (line.double(tile), 0);
                }
            }
            line.close_gaps();
        }]),
    },
    Fault {
        id: "stale-copy",
        en: "A tile that moves or merges leaves a copy of itself behind. \
             Clear the cell that it came from, and the rest of the line.",
        ko: "움직이거나 합쳐진 타일이 원래 자리에도 남습니다. \
             떠난 칸과 줄의 나머지 칸을 0으로 지우세요.",
        models: Tilts(&[
            |line| {
                let before = line.cells.clone();
                line.tilt();
                let tiles = line.lift();
                line.cells = before;
                line.lay(&tiles);
            },
            |line| {
                let far = line.cells.len() - 1;
                let tile = line.cells[far];
                line.tilt();
                line.cells[far] = line.cells[far].max(tile);
            },
            |line| {
                line.close_gaps();
                let before = line.cells.clone();
                line.merge_neighbours();
                line.cells.iter_mut().zip(before).for_each(|(cell, old)| *cell = old.max(*cell));
            },
        ]),
    },
    Fault {
        id: "merges-with-itself",
        en: "A tile is compared with itself, and doubles alone. \
             Check that the two indices of a merge can never be equal.",
        ko: "타일이 자기 자신과 비교되어 혼자 두 배가 됩니다. \
             합치는 두 칸의 인덱스가 같아질 수 있는지 확인하세요.",
        models: Tilts(&[|line| {
            if line.cells[0] != 0 {
                line.cells[0] = line.double(line.cells[0]);
            }
            line.tilt();
        }]),
    },
    Fault {
        id: "loses-last-tile",
        en: "The last tile of a line vanishes unless it merges. \
             After the loop, put down the tile that is still held.",
        ko: "줄의 마지막 타일이 합쳐지지 않으면 사라집니다. \
             반복문이 끝난 뒤, 들고 있던 타일을 내려놓으세요.",
        models: Tilts(&[|line| {
            let last = line.cells.iter().rfind(|&&cell| cell != 0).copied();
            line.tilt();
            if let Some(cell) = line.cells.iter_mut().rfind(|cell| **cell != 0) {
                *cell = if Some(*cell) == last { 0 } else { *cell };
            }
        }]),
    },
    Fault {
        id: "skips-end-cell",
        en: "The cell at one end of each line is left out of the move. \
             Check the loop's bounds: `> 0` for `>= 0`, or `n - 1` for `n`.",
        ko: "각 줄의 한쪽 끝 칸이 이동에서 빠집니다. \
             반복 범위를 확인하세요. `>= 0` 대신 `> 0`, `n` 대신 `n - 1`을 쓰지 않았나요?",
        models: Tilts(&[
            |line| without(line, line.cells.len() - 1, true),
            |line| without(line, line.cells.len() - 1, false),
            |line| without(line, 0, true),
        ]),
    },
    Fault {
        id: "skips-edge-line",
        en: "The first or the last row or column does not move. \
             Check the bounds of the loop over the lines.",
        ko: "첫 줄이나 마지막 줄이 움직이지 않습니다. 줄을 도는 반복문의 범위를 확인하세요.",
        models: Tilts(&[
            |line| _ = (line.index != 0).then(|| line.tilt()),
            |line| _ = (line.index + 1 != line.count).then(|| line.tilt()),
        ]),
    },
    Fault {
        id: "slides-one-cell",
        en: "Tiles move one cell instead of all the way to the wall. \
             Keep moving each tile until it is blocked.",
        ko: "타일이 벽까지 가지 않고 한 칸만 움직입니다. 막힐 때까지 계속 움직이세요.",
        models: Tilts(&[|line| {
            for at in 1..line.cells.len() {
                if !line.merge_at(at - 1) && line.cells[at - 1] == 0 {
                    line.cells.swap(at - 1, at);
                }
            }
        }]),
    },
    Fault {
        id: "never-merges",
        en: "Tiles slide but do not merge. Check the comparison of neighbouring tiles.",
        ko: "타일이 밀리기만 하고 합쳐지지 않습니다. 이웃한 타일을 비교하는 조건을 확인하세요.",
        models: Tilts(&[Line::close_gaps]),
    },
    Fault {
        id: "missing-direction",
        en: "A direction is never tried, or its move does nothing. \
             Check the loop over the four directions, and each one's code for a copied index.",
        ko: "어떤 방향을 시도하지 않거나, 그 방향의 이동이 아무 일도 하지 않습니다. \
             네 방향을 도는 반복문과, 방향별 코드에 복사해 붙인 인덱스를 확인하세요.",
        models: Tilts(&[|_| ()]),
    },
];

/// Stacks the tiles up. Two equal ones merge if `allows`, which is told whether a merge has made
/// the new tile, and whether one has made the top of the stack.
fn stack(line: &mut Line, allows: fn(bool, bool) -> bool) {
    let mut stack: Vec<(u8, bool)> = Vec::new();
    for mut tile in line.lift() {
        let mut merged = false;
        while stack
            .pop_if(|&mut (top, was_merged)| top == tile && allows(merged, was_merged))
            .is_some()
        {
            (tile, merged) = (line.double(tile), true);
        }
        stack.push((tile, merged));
    }
    line.lay(&stack.iter().map(|&(tile, _)| tile).collect::<Vec<_>>());
}

/// A whole run of equal tiles becomes one, doubled once or for `each` further tile.
fn swallow(line: &mut Line, each: bool) {
    let tiles = line.lift();
    let runs = tiles.chunk_by(PartialEq::eq).map(|run| {
        let doublings = if each { run.len() - 1 } else { usize::from(run.len() > 1) };
        (0..doublings).fold(run[0], |tile, _| line.double(tile))
    });
    let merged: Vec<u8> = runs.collect();
    line.lay(&merged);
}

/// Tilts all but the cell `at`, whose tile is `kept` in place or lost.
fn without(line: &mut Line, at: usize, kept: bool) {
    let cell = line.cells.remove(at);
    line.tilt();
    line.cells.insert(at, if kept { cell } else { 0 });
}
