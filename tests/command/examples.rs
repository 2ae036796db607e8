//! The manual's `console` examples print what it says, and its pictures are of real output.

use std::path::Path;

use crate::sandbox::{ORACLE, Sandbox, repo};
use crate::styles::holding;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink(repo("reference"), sandbox.path("reference")).unwrap();
    sandbox
}

/// Each command in a `console` block, with the lines below it. `...` stands for any text.
fn examples() -> Vec<(String, String)> {
    let pages = Sandbox::new().list(repo("docs")).into_iter().filter(|name| name.ends_with(".md"));
    let mut examples = Vec::new();
    for page in pages.map(|name| format!("docs/{name}")).chain(["README.md".into()]) {
        for block in std::fs::read_to_string(repo(&page)).unwrap().split("```console").skip(1) {
            for example in block.split("\n```").next().unwrap().split("\n$ ").skip(1) {
                let (command, output) = example.split_once('\n').unwrap_or((example, ""));
                examples.push((command.to_owned(), output.to_owned()));
            }
        }
    }
    examples
}

/// Runs the examples whose command `is_chosen`.
fn run(is_chosen: fn(&str) -> bool) {
    let path = format!(
        "{}:{}",
        Path::new(ORACLE).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let (sandbox, mut examples) = (sandbox(), examples());
    examples.retain(|(command, _)| is_chosen(command));
    assert!(!examples.is_empty());
    for (command, output) in examples {
        let ran = sandbox.finish(sandbox.program("sh", &["-c", &command]).env("PATH", &path), b"");
        let printed = ran.stdout + &ran.stderr;
        let printed: Vec<_> = printed.lines().map(str::trim_end).collect();
        let pattern = regex_lite::escape(&output).replace(r"\.\.\.", "(?s:.*)");
        let matches =
            regex_lite::Regex::new(&format!("^{pattern}$")).unwrap().is_match(&printed.join("\n"));
        assert!(matches, "$ {command}\n{}", printed.join("\n"));
    }
}

#[test]
fn the_examples_print_what_the_manual_says() {
    run(|command| !command.contains(".py") && !command.contains("cross-check"));
}

#[test]
#[ignore = "takes long, and needs python3"]
fn the_python_examples_do_too() {
    run(|command| command.contains(".py"));
}

#[test]
#[ignore = "takes long"]
fn the_cross_check_example_does_too() {
    run(|command| command.contains("cross-check"));
}

#[test]
#[ignore = "takes long, and needs python3"]
fn the_pictures_are_of_real_output() {
    assert_drawn("report.svg", &sandbox().mending(), &["verify", "reference/wrong/overwrites.py"]);
    let inner = ("window.py", "in range(4) for c in range(3)", "in range(3) for c in range(3)");
    assert_drawn(
        "game.svg",
        &holding("tkinter", &[inner]).mending(),
        &["verify-engine", "game", "--cases", "2000"],
    );
}

fn assert_drawn(name: &str, sandbox: &Sandbox, args: &[&str]) {
    let report = sandbox.finish(sandbox.command(args).env("CLICOLOR_FORCE", "1"), b"").stdout;
    let picture = anstyle_svg::Term::new()
        .palette(anstyle_svg::WIN10_CONSOLE)
        .render_svg(&format!("$ oracle2048 {}\n{}", args.join(" "), report.trim_end()));
    let path = repo(&format!("docs/{name}"));
    if std::env::var_os("REDRAW").is_some() {
        std::fs::write(&path, &picture).unwrap();
    }
    // A game is played for some seconds, so the length of its run goes by the machine.
    let length = regex_lite::Regex::new(r"whole run of \d+").unwrap();
    let [saved, drawn] = [std::fs::read_to_string(path).unwrap(), picture]
        .map(|it| length.replace(&it, "").into_owned());
    assert!(saved == drawn, "run this test with REDRAW=1");
}
