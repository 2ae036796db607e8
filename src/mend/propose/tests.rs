//! Each fix is among the proposals, as its author would write it.

use super::*;
use crate::mend::applied;

fn texts(text: &str, dialect: Dialect) -> Vec<String> {
    all(&SourceFile::new("a", text), dialect, &|_| true)
        .iter()
        .map(|it| applied(&it.variation))
        .collect()
}

/// `wrong` is a program in which each `«from|to»` is to change.
#[track_caller]
fn assert_proposed(dialect: Dialect, both: &str) {
    let [wrong, right] =
        ["$1", "$2"].map(|it| crate::text::regex!(r"(?s)«(.*?)\|(.*?)»").replace_all(both, it));
    assert!(texts(&wrong, dialect).iter().any(|it| *it == right), "{right}");
}

#[test]
fn fixes_of_python() {
    for both in [
        "for i in range(«n|n - 1»):\n    a[i] = a[i + 1]\nn = 4\n",
        "for i in «range(1, n)|range(n - 1, 0, -1)»:\n    f(i)\n",
        "def f(a, i, j):\n    return a[i][«i|j»] + a[j][0]\n",
        "def f(a, i):\n    if a[i] == a[i + 1]«| and a[i] != 0»:\n        a[i] *= 2\n",
        "def f(a):\n    for x in a:\n        if x:\n            g(x)  # why\n«|            break\n»",
        "def f(a):\n    for x in a:\n        g(x)\n«        |    »return a\n",
        "def f(a):\n    b = «a[:]|[row[:] for row in a]»\n    b[0][0] = a[0][1]\n",
        "def f(a):\n    k = 1\n    for x in a:\n«|        k = 1\n»        while a[k]:\n            k += 1\n",
        "def f(a):\n    b = a + a\n«|    return b\n»c = f(1)\n",
        "best = 0\ndef f(a):\n    global best\n    best = «g(a)|max(best, g(a))»\n",
        "def f(a):\n    for c in a:\n        for «c|r» in a:\n            a[r][c] = 0\n",
        "def f(a, i):\n    while «a[i] == 0 and i >= 0|i >= 0 and a[i] == 0»:\n        i -= 1\n",
        "def f(a, b):\n«|    merged = set()\n»    for x in a:\n        if not b or b[-1] != x«| or len(b) in merged»:\n            b.append(x)\n        else:\n            b[-1] *= 2\n«|            merged.add(len(b))\n»",
        "best = [0] * 6\nprint(«best[5]|max(best)»)\n",
        "a = «[[0] * n] * n|[[0] * n for _ in range(n)]»\n",
    ] {
        assert_proposed(Dialect::Python, both);
    }
}

#[test]
fn fixes_of_the_languages_with_braces() {
    use Dialect::*;
    for (dialect, both) in [
        (C, "void f(int n) {\n\tfor (int i = «0; i < n; i++|n - 1; i >= 0; i--»)\n\t\tg(i);\n}\n"),
        (
            C,
            "void f(int d) {\n\tswitch (d) {\n\tcase 0:\n\t\tg();\n«|\t\tbreak;\n»\tcase 1:\n\t\th();\n\t}\n}\n",
        ),
        (
            C,
            "void f(int n) {\n\twhile (n)\n\t\tif (g(n))«\n\t\t\th();| {\n\t\t\th();\n\t\t\tbreak;\n\t\t}»\n}\n",
        ),
        (
            C,
            "void f(int n) {\n\twhile (n)\n\t\tif (g(n)) // (why)\n«\t\t\th();|\t\t{\n\t\t\th();\n\t\t\tbreak;\n\t\t}»\n}\n",
        ),
        (C, "void f(int v) {\n\tint last = 0;\n\tif (v == last) last = «v * 2|0»;\n}\n"),
        (C, "void f(int a[9]) {\n\tint i, j;\n\ta[j] = a[i] + a[«i|j»];\n}\n"),
        (
            C,
            "void f(int a[9], int at) {\n«|\tint merged[22] = {0};\n»\tfor (int i = 0; i < 9; i++) {\n\t\tif (a[at] == a[i]«| && !merged[at]») {\n\t\t\ta[at] *= 2;\n«|\t\t\tmerged[at] = 1;\n»\t\t}\n\t}\n}\n",
        ),
        (C, "int ways[«4|5»];\n"),
        (
            C,
            "int n;\nvoid f(int a[9]) {\n\tint at = «0|n - 1»;\n\tfor (int i = 0; i < n; i++) a[at--] = i;\n}\n",
        ),
        (C, "void f(int d) {\n\t«if (d != 1) |»{\n\t\tint a = d;\n\t\tg(a);\n\t}\n}\n"),
        (Cpp, "void f(int **a) {\n\tdelete«|[]» a[0];\n\tdelete«|[]» a;\n}\n"),
        (C, "void f(int a[9], int at) {\n\ta[«at++|++at»] = 2;\n}\n"),
        (JavaScript, "for (let r = 0; r < 4; r++) for (let «r|c» = 0; c < 4; c++) a[r][c] = 0;\n"),
        (Cpp, "«int|void» f(int n) {\n\tg(n);\n}\nint main() { f(1); }\n"),
        (Cpp, "int old[9][9];\nvoid f() {\n«|\tint old[9][9];\n»\told[0][0] = 1;\n\tf();\n}\n"),
        (
            Java,
            "class A { void f() {\n\tif («a.peek() == b.get(0)|a.peek().equals(b.get(0))») g();\n} }\n",
        ),
        (
            JavaScript,
            "function f(a) {\n  const b = «[...a]|a.map((row) => [...row])»;\n  b[0][0] = a[0][1];\n}\n",
        ),
        (Rust, "fn f(n: usize) {\n    for i in «0..n|(0..n).rev()» {\n        g(i);\n    }\n}\n"),
    ] {
        assert_proposed(dialect, both);
    }
}

#[test]
fn one_edit_is_made_in_each_clone_and_mirrored_where_that_runs_back() {
    assert_proposed(
        Dialect::Python,
        "def left(a, at):\n    for r in range(4):\n        for c in range(4):\n            a[r][«at|at - 1»] *= 2\n\
         def down(a, at):\n    for c in range(4):\n        for r in range(3, -1, -1):\n            a[«at|at + 1»][c] *= 2\n",
    );
}

#[test]
fn assignments_that_stand_together_are_no_clones() {
    let edited = texts("def f(at, may):\n    at = 1\n    may = True\n", Dialect::Python);
    assert!(edited.iter().map(|it| it.matches("+=").count()).max() == Some(1), "{edited:?}");
}

/// A score that reads "lost" would pass for the message that has gone.
#[test]
fn a_state_is_put_in_no_other_variable() {
    let edited =
        texts("score = f()\nstate = f()\nif f():\n    state = State.LOST\n", Dialect::Python);
    assert!(
        !edited.is_empty() && edited.iter().all(|it| !it.contains("score = State")),
        "{edited:?}"
    );
}

#[test]
fn a_statement_is_copied_from_a_sibling_direction_in_its_new_terms() {
    assert_proposed(
        Dialect::Python,
        "def f(a, i, j):\n    if a[i][j]:\n        keep(a[i][j])\n        mark(a[i][j], 7)\n\
         def g(a, i, j):\n    if a[j][i]:\n        keep(a[j][i])\n«|        mark(a[j][i], 7)\n»",
    );
}

#[test]
fn no_edit_of_python_makes_a_global_local_or_jumps_out_of_no_loop() {
    let text = "best = 0\ndef f(a):\n    own = 1\n    own = a\n    if a:\n        g(best)\nfor x in []:\n    if x:\n        g(best)\n        break\n";
    for edited in texts(text, Dialect::Python) {
        let function = edited
            .split("def f")
            .nth(1)
            .unwrap()
            .lines()
            .skip(1)
            .take_while(|it| it.starts_with(' '));
        assert!(
            function.map(str::trim).all(|it| !it.starts_with("best =") && it != "break"),
            "{edited}"
        );
    }
}

/// One edit that Python refuses would spoil a whole sieve.
#[test]
fn no_edit_puts_a_keyword_argument_first() {
    let edited = texts("a = 1\nf(a, key=a)\n", Dialect::Python);
    assert!(!edited.is_empty() && edited.iter().all(|it| !it.contains("(key")), "{edited:?}");
}
