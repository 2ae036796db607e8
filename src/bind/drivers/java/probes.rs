//! The copy of a Java source that is run: with no screen, on the harness's clock, and with its objects noted.

use crate::source::syntax::{Node, Syntax, ancestors, descendants, fields};
use crate::source::{Dialect, Edit, edited};
use crate::text::regex;

/// What is replaced wherever it stands, and by what.
const STAND_INS: [(&str, &str); 14] = [
    (r"\bprocessing\.(core|data|event)\.", "oracle2048.Processing."),
    (r"\bnew\s+((java\.awt\.)?FileDialog)\s*\([\w.]+", "new $1((java.awt.Frame) null"),
    (r"import\s+javax\.swing\.(JFrame|JDialog)\s*;", ""),
    (
        r"\b(javax\.swing\.)?(JFrame|JDialog)\b(\s*[^\s.]|\.[A-Za-z]+_|\.setDefault)",
        "oracle2048.JFrame$3",
    ),
    (
        r"\b(javax\.swing\.)?JOptionPane\s*\.\s*show(Message|Confirm|Option)Dialog\b",
        "oracle2048.Screen.dialog",
    ),
    (r"\b(javax\.swing\.)?JOptionPane\s*\.\s*showInputDialog\b", "oracle2048.Screen.input"),
    (r"[\w.]+(\(\s*\))?\s*\.addKeyEventDispatcher\b", "oracle2048.Screen.addKeyEventDispatcher"),
    (
        r"\b(java\.awt\.)?Toolkit\.getDefaultToolkit\(\)\.getScreenSize\(\)",
        "new java.awt.Dimension(1920, 1080)",
    ),
    (r"\bThread\s*\.\s*sleep\b", "oracle2048.Stage.sleep"),
    (r"\bTimeUnit\.\w+\.sleep\b", "oracle2048.Stage.sleep"),
    (r"\bSystem\s*\.\s*(exit|nanoTime|currentTimeMillis)\b", "oracle2048.Stage.$1"),
    (r"\bMath\s*\.\s*random\b", "oracle2048.Stage.random"),
    (r"\bnew\s+((java\.util\.)?Random)\s*\(\s*\)", "new $1(oracle2048.Stage.seed())"),
    (r"\bSystem\.console\(\)\.readLine\(\)", "new java.util.Scanner(System.in).nextLine()"),
];

/// The same, unless the project has a class of this name.
const UNLESS_OWN: [(&str, (&str, &str)); 2] = [
    ("Timer", (r"\bnew\s+(javax\.swing\.)?Timer\s*\((\s*[^\s\x22)t])", "new oracle2048.Timer($2")),
    ("Frame", (r"([^\w.\x22])Frame(\s*[({]|\s+implements|\s+\w+\s*[=;,)])", "${1}JFrame$2")),
];

/// `own` are the classes of the project, for which nothing stands in.
pub fn probed(text: &str, own: &[&str]) -> String {
    let mut text = Syntax::parse(text, Dialect::Java)
        .map_or(text.to_owned(), |syntax| edited(text, edits(&syntax)));
    let foreign = UNLESS_OWN.iter().filter(|(class, _)| !own.contains(class)).map(|it| &it.1);
    for (pattern, stand_in) in foreign.chain(&STAND_INS) {
        let pattern = regex_lite::Regex::new(pattern).expect("it is a constant");
        text = pattern.replace_all(&text, *stand_in).into_owned();
    }
    text
}

fn edits(syntax: &Syntax) -> Vec<Edit> {
    let note = |at, name: String, value: &str| {
        Edit::insert(at, format!("{{ oracle2048.Places.note({name:?}, {value}); }}"))
    };
    let mut edits = Vec::new();
    for node in descendants(syntax.root(), |_| false) {
        match node.kind() {
            "class_declaration" => {
                let name = format!("{}()", syntax.field(node, "name"));
                edits.extend(
                    node.child_by_field_name("body")
                        .map(|body| note(body.start_byte() + 1, name, "this")),
                );
            }
            // The board of a game that is all in one method.
            "local_variable_declaration"
                if node.parent().is_some_and(|it| it.kind() == "block")
                    && is_in_main(syntax, node) =>
            {
                let tables = fields(node, "declarator")
                    .into_iter()
                    .filter(|it| it.child_by_field_name("value").is_some());
                let names = tables
                    .filter(|_| regex!(r"\[\s*\]\s*\[").is_match(syntax.text_of(node)))
                    .map(|it| syntax.field(it, "name"));
                edits.extend(
                    names.map(|name| note(node.end_byte(), format!("main():{name}"), name)),
                );
            }
            "method_invocation" if syntax.field(node, "name") == "drawString" => {
                if let Some((on, arguments)) = node
                    .child_by_field_name("object")
                    .zip(node.child_by_field_name("arguments"))
                    .filter(|it| it.1.named_child_count() == 3)
                {
                    edits.push(Edit::insert(on.start_byte(), "oracle2048.Screen.drawString("));
                    edits.push(Edit::replace(on.end_byte()..arguments.start_byte() + 1, ", "));
                }
            }
            _ => (),
        }
    }
    edits
}

fn is_in_main(syntax: &Syntax, node: Node) -> bool {
    ancestors(node).nth(1).is_some_and(|it| {
        it.kind() == "method_declaration"
            && regex!("(?i)main|play|run|loop").is_match(syntax.field(it, "name"))
    })
}
