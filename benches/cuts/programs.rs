//! Two families of unsound solutions for ten moves, as C.

use oracle2048::internals::faults::greedy::{self, Greed, GreedyCut};

const RIGHT: &str = include_str!("search.c");

pub struct Planted {
    pub name: String,
    pub source: String,
}

/// The half of the greedy cuts that had no part in choosing the cases.
pub fn greedy() -> Vec<Planted> {
    let plant = |GreedyCut { greed, depth, direction }| {
        let is_crowded = |percent| format!("100 * board->tiles >= {percent} * n * n");
        let poor = match greed {
            Greed::FewBesideMany { most, many } => {
                format!("after->merges <= {most} && most_merges >= {many}")
            }
            Greed::Behind(gap) => format!("most_merges >= after->merges + {gap}"),
            Greed::Outdone(times) => format!("most_merges > {times} * after->merges"),
            Greed::Crowded { percent, most } => {
                format!("after->merges <= {most} && {}", is_crowded(percent))
            }
            Greed::CrowdedAndBehind { percent } => {
                format!("most_merges > after->merges && {}", is_crowded(percent))
            }
            Greed::ManyTiles { tiles, most } => {
                format!("after->merges <= {most} && board->tiles >= {tiles}")
            }
            Greed::Outscored(times) => format!("best_score > {times} * after->score"),
            Greed::SmallerTop => "largest > after->top".into(),
        };
        let depth = depth.map(|it| format!("depth == {it} && ")).unwrap_or_default();
        let direction =
            direction.map(|it| format!("direction == {} && ", it as usize)).unwrap_or_default();
        let name = format!("{depth}{direction}{poor}");
        Planted {
            source: RIGHT.replace("/* BEFORE A MOVE */", &format!("if ({name}) continue;")),
            name,
        }
    };
    greedy::family(10).for_measuring.into_iter().map(plant).collect()
}

/// Cuts from other ideas. Not all of them are unsound.
pub fn others() -> Vec<Planted> {
    let all = [best_for_each_depth(), hashes(), budgets(), bounds()].into_iter().flatten();
    let plant = |(nth, [name, globals, code]): (usize, [String; 3])| {
        // What such a cut loses depends on the order of the moves.
        let order =
            ["LEFT, RIGHT, UP, DOWN", "UP, RIGHT, DOWN, LEFT", "DOWN, UP, RIGHT, LEFT"][nth % 3];
        let source = RIGHT.replace("/* GLOBALS */", &globals).replace("/* AT A BOARD */", &code);
        Planted {
            name,
            source: source.replace("[4] = {LEFT, RIGHT, UP, DOWN}", &format!("[4] = {{{order}}}")),
        }
    };
    all.enumerate().map(plant).collect()
}

/// A name, what is declared, and what is run at each board.
type Idea = Vec<[String; 3]>;

fn best_for_each_depth() -> Idea {
    let mut cuts = Idea::new();
    let depths = ["1", "depth >= 4", "depth <= 3"].map(String::from);
    for depths in depths.into_iter().chain((1..9).map(|it| format!("depth == {it}"))) {
        for (value, test) in [
            ("top", "top < record[depth]"),
            ("top", "2 * top < record[depth]"),
            ("400 - board->tiles", "400 - board->tiles + 3 < record[depth]"),
        ] {
            let code = format!(
                "if ({depths} && {test}) return;\n    if ({value} > record[depth]) record[depth] = {value};"
            );
            cuts.push([
                format!("depth: {depths} && {test}"),
                "static int record[MOVES];".into(),
                code,
            ]);
        }
    }
    cuts
}

/// A board is taken to have been searched if one with its hash has, in as few moves.
fn hashes() -> Idea {
    let mixed = "hash * 1000003 + tile";
    let of_all = [251, 1009, 4093, 16381, 65521, 262_139, 1_048_573].map(|slots| (mixed, slots));
    let weak = [
        "hash * 31 + tile",
        "hash * 2 + tile",
        "hash * 16 + __builtin_ffs(tile)",
        "hash + tile * (row * n + col + 1)",
        "hash + tile * (row + 1) * (col + 1)",
        "hash + tile * tile * (row + col + 1)",
        "hash ^ (unsigned long long)tile << (row * n + col) % 32",
        "tile ? hash * 1000003 + tile : hash",
        "row < 4 && col < 4 ? hash * 1000003 + tile : hash",
        "row < 8 && col < 8 ? hash * 1000003 + tile : hash",
        "row < n - 1 ? hash * 1000003 + tile : hash",
        "hash * 1000003 + tile % 256",
    ];
    let cut = |(step, slots): (&str, usize)| {
        let code = format!(
            "unsigned long long hash = 0;
    for (int row = 0; row < n; row++) {{
        for (int col = 0; col < n; col++) {{
            int tile = board->cell[row][col];
            hash = {step};
        }}
    }}
    if (searched[hash % {slots}] >= left) return;
    searched[hash % {slots}] = left;"
        );
        [format!("hash: {step}, {slots} slots"), format!("static char searched[{slots}];"), code]
    };
    of_all.into_iter().chain(weak.map(|step| (step, 16_777_213))).map(cut).collect()
}

fn budgets() -> Idea {
    let in_all =
        [1000, 3000, 10_000, 30_000, 60_000, 100_000].map(|it| format!("++visits[0] > {it}"));
    let of_cells = [300_000, 1_000_000, 3_000_000, 10_000_000]
        .map(|it| format!("(visits[0] += n * n) > {it}"));
    let at_a_depth = [100, 1000, 10_000, 30_000].map(|it| format!("++visits[depth] > {it}"));
    let below_a_move = [1000, 5000, 20_000]
        .map(|it| format!("(visits[0] = depth == 1 ? 0 : visits[0] + 1) > {it}"));
    let tests = in_all.into_iter().chain(of_cells).chain(at_a_depth).chain(below_a_move);
    tests
        .map(|it| {
            [
                format!("budget: {it}"),
                "static int visits[MOVES];".into(),
                format!("if ({it}) return;"),
            ]
        })
        .collect()
}

fn bounds() -> Idea {
    let halved = (1..=6).flat_map(|it| {
        ["==", ">="].map(|compared| format!("left {compared} {it} && top << (left - 1) <= best"))
    });
    let others = [
        "top * (left + 1) <= best",
        "top * 2 * left <= best",
        "top << (left + 1) / 2 <= best",
        "top << (left / 2 + 1) <= best",
        "top * 4 <= best",
        "top * 8 <= best",
        "2 * best >= total",
        "5 * best > 2 * total",
        "3 * best > total",
        "total / board->tiles << left <= best",
        "total / board->tiles << (left + 2) <= best",
        "top << board->tiles / 4 <= best",
        "top << (board->merges + 1) <= best && depth > 0",
    ];
    let tests = halved.chain(others.map(String::from));
    tests.map(|it| [format!("bound: {it}"), String::new(), format!("if ({it}) return;")]).collect()
}
