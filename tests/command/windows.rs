//! Windows, as its users have it. `.ci/windows` runs these under Wine.

use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use serde_json::Value;

use crate::engines::reference;
use crate::sandbox::{
    ORACLE, SEGFAULT, Sandbox, TMP, assert_ended, assert_passed, edited, eventually, ids, line_of,
    model,
};
use crate::steering::assert_unreached;
use crate::styles::assert_told_apart;

/// Whether any process has the file open.
pub fn is_held_open(path: &Path) -> bool {
    std::fs::File::options().read(true).share_mode(0).open(path).is_err()
}

fn verify(name: &str, text: String, flags: &[&str]) -> Value {
    Sandbox::new().write(name, text).verify(&[flags, &["--cases", "8", name]].concat())
}

/// The model passes, and a merge that quadruples is shown on its line. The file is saved in CP949
/// with CRLF and named by its whole path, and its user's folders have Hangul and spaces in them.
fn right_and_wrong(name: &str, comment: &str, (right, wrong): (&str, &str)) {
    let sandbox = Sandbox::new();
    let (file, home) = (format!("내 풀이\\2048 {name}"), sandbox.path("..\\홍 길동"));
    std::fs::create_dir_all(home.join("Temp")).unwrap();
    let verify = |text: String| {
        let text = format!("{text}{comment} 똠방각하 풀이\n").replace('\n', "\r\n");
        sandbox.write(&file, encoding_rs::EUC_KR.encode(&text).0);
        let mut command = sandbox.command(&["verify", "--json", "--cases", "20"]);
        command.arg(sandbox.path(&file)).env(TMP, home.join("Temp"));
        sandbox.report(command.env_remove("XDG_CACHE_HOME").env("LOCALAPPDATA", &home))
    };
    assert_passed(&verify(model(name, &[])), &[]);

    let report = verify(model(name, &[(right, wrong)]));
    let (finding, line) =
        (&report["findings"][0], line_of(&format!("reference/solutions/{name}"), right));
    assert!(
        finding["id"] == "wrong-move"
            && finding["lines"].as_array().unwrap().contains(&line.into()),
        "{report}"
    );

    let report = verify(model(name, &[]) + ")\n");
    assert_ended(&report, "compile_error", &format!("2048 {name}"));
    assert!(!report["detail"].to_string().contains("oracle2048-"), "{report}");
    assert_eq!(
        (sandbox.list(&home), sandbox.list(home.join("Temp")).len()),
        (vec!["Temp".into(), "oracle2048".into()], 0)
    );
}

#[test]
#[ignore = "needs python"]
fn python() {
    right_and_wrong("solution.py", "#", ("*= 2", "*= 4"));
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    right_and_wrong("Main.java", "//", ("tile * 2", "tile * 4"));
}

#[test]
#[ignore = "needs MinGW"]
fn cpp() {
    right_and_wrong("solution.cpp", "//", ("*= 2", "*= 4"));
}

#[test]
#[ignore = "needs python, a JDK and MinGW"]
fn a_rare_line_is_reached_by_steering_and_a_dead_one_is_listed() {
    let python = "if sum(row) == 1554: len(row)\n        if tile < 0: continue  # never";
    let java =
        "if (n == 13 && board[0][0] == 256) tile += 0;\n        if (tile < 0) return; // never";
    let cpp =
        "if (board[0] == 256 && tile == 64) block += 0;\n        if (tile < 0) return; // never";
    for (problem, extension, before, added) in [
        ("kattis", "py", "tilted.append(tile)", python),
        ("swea-6109", "java", "board[row][col] = 0;", java),
        ("codetree", "cpp", "if (tile == block)", cpp),
    ] {
        let path = format!("reference/problems/{problem}.{extension}");
        let source = edited(&path, &[(before, &format!("{added}\n        {before}"))]);
        assert_unreached(&format!("Solution.{extension}"), &source, &["--problem", problem]);
    }
}

#[test]
#[ignore = "needs MinGW"]
fn cpp_is_followed_past_a_variable_that_cannot_be_shown() {
    let changes = [
        ("#include <array>", "#include <array>\n#include <queue>"),
        ("Board board{};", "std::queue<int> waiting; Board board{};"),
    ];
    let report = verify("a.cpp", model("solution.cpp", &changes), &["--trace"]);
    assert!(report["trace"]["moves"].as_u64() > Some(100), "{report}");
}

#[test]
#[ignore = "needs node"]
fn javascript() {
    right_and_wrong("solution.js", "//", ("*= 2", "*= 4"));
}

#[test]
#[ignore = "needs node"]
fn node_reads_as_on_the_judge_and_knows_where_its_stack_ends() {
    let choosing = [
        ("\"/dev/stdin\"", "process.platform === 'linux' ? '/dev/stdin' : 'in.txt'"),
        ("split(\"\\n\")", "split(require('os').EOL)"),
    ];
    assert_passed(&verify("a.js", model("solution.js", &choosing), &[]), &[]);
    let endless = "const f = (n) => f(n + 1) + 1;\nf(0);".to_owned();
    assert_ended(&verify("a.js", endless, &["--no-trace"]), "runtime_error", "RangeError");
}

#[test]
#[ignore = "needs MinGW"]
fn cpp_has_a_judges_stack_and_functions() {
    let main = "volatile char deep[64 << 20]; deep[0] = getchar_unlocked(); ungetc(deep[0], stdin);
        Board board{};";
    let changes = [
        ("#include <array>", "#include <array>\n#include <cstdio>"),
        ("Board board{};", main),
        ("'\\n';", "'\\n'; system(\"pause\");"),
    ];
    assert_passed(&verify("a.cpp", model("solution.cpp", &changes), &[]), &[]);
}

#[test]
#[ignore = "needs MinGW"]
fn what_mingw_takes_and_the_judge_does_not_draws_a_warning() {
    let with = |headers: &str, reading| {
        let headers = format!("#include <cstdio>\n{headers}\n#include <array>");
        let text =
            model("solution.cpp", &[("#include <array>", &headers), ("std::cin >> n", reading)]);
        verify("a.cpp", text, &[])
    };
    assert_passed(&with("", "scanf_s(\"%d\", &n)"), &["visual-studio"]);
    assert_passed(&with("#include <conio.h>", "_getch(); std::cin >> n"), &["visual-studio"]);
    assert_passed(
        &with("#ifdef _WIN32\n#include <conio.h>\n#endif // scanf_s", "std::cin >> n"),
        &[],
    );
}

#[test]
#[ignore = "needs MinGW"]
fn a_source_from_visual_studio_has_its_line_found_too() {
    let changes = [("std::cin >> n", "scanf_s(\"%d\", &n)"), ("*= 2", "*= 4")];
    let report = verify("a.cpp", model("solution.cpp", &changes), &[]);
    assert_eq!(
        [ids(&report, "warnings"), ids(&report, "findings")],
        [["visual-studio"], ["wrong-move"]]
    );
}

#[test]
fn a_temporary_folder_that_has_no_name_in_ascii_gives_way_to_a_shared_one() {
    let sandbox = Sandbox::new();
    let mut command = sandbox
        .write("a.bat", "@dir /b shared > seen\r\n")
        .write("shared/a", "")
        .command(&["verify", "a.bat"]);
    // A folder that is not there has no short name.
    command.env(TMP, sandbox.path("홍길동")).env("ProgramData", sandbox.path("shared"));
    assert_eq!(sandbox.finish(command.args(["--jobs", "1"]), b"").code, 1);
    assert!(sandbox.read("seen").contains("oracle2048-") && sandbox.list("shared") == ["a"]);
}

#[test]
#[ignore = "needs Python"]
fn no_other_user_can_enter_the_scratch_folder() {
    let looks = r#"
import ctypes, os
security, text = ctypes.create_string_buffer(4096), ctypes.c_wchar_p()
system, size = ctypes.windll.advapi32, ctypes.c_ulong()
assert system.GetFileSecurityW(os.environ["TMP"], 4, security, 4096, ctypes.byref(size))
system.ConvertSecurityDescriptorToStringSecurityDescriptorW(security, 1, 4, ctypes.byref(text), None)
assert not any(f";{others})" in text.value for others in ("WD", "BU", "AU")), text.value
main()"#;
    assert_passed(&verify("a.py", model("solution.py", &[("\nmain()", looks)]), &[]), &[]);
}

#[test]
#[ignore = "needs Python"]
fn a_game_saves_to_copies_and_finds_what_is_linked() {
    let saves = "import os, random\nassert open('node_modules/a.txt').read() == 'kept'\n\
        for folder in ['.', os.path.dirname(__file__)]: open(os.path.join(folder, 'best.txt'), 'w')";
    let sandbox = reference("engine.py", "import random", saves);
    sandbox.write("best.txt", "2048").write("node_modules/a.txt", "kept");
    assert_passed(&sandbox.json("verify-engine", &["--cases", "50", "adapter.py"]), &[]);
    assert_eq!([sandbox.read("best.txt"), sandbox.read("node_modules/a.txt")], ["2048", "kept"]);
}

#[test]
#[ignore = "needs MinGW"]
fn without_sanitizers_there_is_still_a_verdict() {
    assert_passed(
        &verify("a.cpp", model("solution.cpp", &[]), &["--sanitize"]),
        &["no-sanitizers"],
    );
    let lucky = ("    printf(", "    volatile int idle = start[n][0]; printf(");
    assert_ended(
        &verify("a.c", model("solution.c", &[lucky]), &[]),
        "runtime_error",
        "out of bounds",
    );
    let crashing = model("solution.cpp", &[("std::cin >> n", "*(volatile int *)8 = 0")]);
    assert_ended(&verify("a.cpp", crashing, &[]), "runtime_error", SEGFAULT);
    let failing = model("solution.cpp", &[("std::cin >> n", "return -1")]);
    assert_ended(&verify("a.cpp", failing, &[]), "runtime_error", "code -1");
}

/// A program that starts a second, detached. Each notes its start in `runs`, and holds that open.
const BREEDS: &str = "import subprocess, sys
print('started', file=(runs := open('runs', 'a')), flush=True)
if len(sys.argv) == 1:
    subprocess.Popen([sys.executable, sys.argv[0], 'second'], creationflags=subprocess.DETACHED_PROCESS)
while True: pass";

const HANGS: [&str; 8] =
    ["verify", "--jobs", "1", "--time-limit", "100", "--", "python", "breeds.py"];

#[test]
#[ignore = "needs python"]
fn a_hang_is_ended_with_all_that_it_has_started() {
    let sandbox = Sandbox::new();
    let report = sandbox.write("breeds.py", BREEDS).verify(&[
        "--time-limit",
        "0.6",
        "--",
        "python",
        "breeds.py",
    ]);
    assert_eq!(report["verdict"], "time_limit");
    assert!(sandbox.read("runs").lines().count() >= 2 && !is_held_open(&sandbox.path("runs")));
}

#[test]
#[ignore = "needs python"]
fn nothing_outlives_a_command_that_is_killed() {
    let sandbox = Sandbox::new();
    let mut child =
        sandbox.write("breeds.py", BREEDS).command(&HANGS).stdout(Stdio::null()).spawn().unwrap();
    eventually(|| sandbox.read("runs").lines().count() == 2);
    assert!(is_held_open(&sandbox.path("runs")) && sandbox.list("../tmp").len() == 1);
    child.kill().and_then(|()| child.wait()).unwrap();
    eventually(|| !is_held_open(&sandbox.path("runs")) && sandbox.list("../tmp").is_empty());
}

#[test]
#[ignore = "needs python"]
fn nor_one_that_gets_ctrl_c() {
    use std::os::windows::process::CommandExt;
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    // It presses the keys in a console of its own, which the command shares.
    let user = "import ctypes, os, signal, subprocess, sys, time
ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
signal.signal(signal.SIGINT, lambda *_: None)
command = subprocess.Popen(sys.argv[1:])
while not os.path.exists('runs') or len(open('runs').readlines()) < 2: time.sleep(0.1)
os.kill(0, signal.CTRL_C_EVENT)
sys.exit(command.wait())";
    let sandbox = Sandbox::new();
    sandbox.write("breeds.py", BREEDS).write("user.py", user);
    let mut command = sandbox.program("python", &["user.py", ORACLE]);
    let ran = sandbox.finish(command.args(HANGS).creation_flags(CREATE_NO_WINDOW), b"");
    assert!(
        ran.code == 130 && ran.stdout.is_empty() && !is_held_open(&sandbox.path("runs")),
        "{ran:?}"
    );
}

#[test]
#[ignore = "needs python"]
fn memory_and_output_are_limited() {
    let hoards = "kept = []\nwhile True: kept.append(b'2' * 10**6)".to_owned();
    assert_ended(
        &verify("a.py", hoards, &["--no-trace", "--memory-limit", "100"]),
        "memory_limit",
        "100 MB",
    );
    let floods = "while True: print('2' * 10**5)".to_owned();
    assert_eq!(verify("a.py", floods, &["--no-trace"])["verdict"], "output_limit");
}

#[test]
#[ignore = "needs python"]
fn an_engine_is_verified_in_batches_and_as_it_plays() {
    let engine = |from, to, args: &[&str]| {
        reference("engine.py", from, to)
            .json("verify-engine", &[&["--cases", "2500"], args].concat())
    };
    assert_passed(&engine("", "", &["adapter.py"]), &[]);
    assert_passed(&engine("", "", &["--play", "play_adapter.py"]), &[]);
    let wrong = engine("if tiles and tiles[0] ==", "if False and tiles[0] ==", &["adapter.py"]);
    assert_eq!(ids(&wrong, "causes"), ["never-merges"]);
}

/// The command, on a machine where nothing is installed but what the sandbox holds.
fn on_a_new_machine(sandbox: &Sandbox, path: &[PathBuf], file: &str) -> std::process::Command {
    let mut command = sandbox.command(&["verify", "--json", "--cases", "2", file]);
    for name in [
        "JAVA_HOME",
        "LOCALAPPDATA",
        "SystemDrive",
        "ProgramFiles",
        "ProgramW6432",
        "ProgramData",
        "USERPROFILE",
    ] {
        command.env(name, sandbox.path(name));
    }
    command.env("PATH", std::env::join_paths(path).unwrap());
    command
}

#[test]
#[ignore = "needs python"]
fn python_is_found_behind_the_stores_shortcut() {
    let sandbox = Sandbox::new();
    let real = format!("@\"{}\" %*\r\n", which::which("python").unwrap().display());
    let verify = || on_a_new_machine(&sandbox, &[sandbox.path("WindowsApps")], "a.py");
    sandbox
        .write("a.py", model("solution.py", &[]))
        .write("WindowsApps/python.bat", "@exit /b 9009\r\n");
    sandbox.finish(&mut verify(), b"").refused(2, "only a shortcut to the Microsoft Store");

    sandbox.write("LOCALAPPDATA/Programs/Python/Launcher/py.bat", real);
    assert_passed(&sandbox.report(&mut verify()), &[]);
}

#[test]
#[ignore = "needs a JDK"]
fn a_jdk_that_is_not_on_the_path_is_found() {
    let sandbox = Sandbox::new();
    let mut verify =
        on_a_new_machine(sandbox.write("Main.java", model("Main.java", &[])), &[], "Main.java");
    sandbox.finish(&mut verify, b"").refused(2, "winget install");
    let javac = which::which("javac").unwrap();
    assert_passed(&sandbox.report(verify.env("JAVA_HOME", javac.ancestors().nth(2).unwrap())), &[]);
}

#[test]
#[ignore = "needs MinGW"]
fn mingw_that_is_not_on_the_path_finds_its_libraries_and_the_users_headers() {
    let sandbox = Sandbox::new();
    let text = model("solution.cpp", &[("constexpr int MOVES = 5;", "#include <moves.h>")]);
    sandbox.write("a.cpp", text).write("내 헤더/more/moves.h", "#define MOVES 5");
    let mut verify = on_a_new_machine(&sandbox, &[], "a.cpp");
    verify
        .args(["--flags", r#"-std=c++14 -I "내 헤더\more""#, "--compiler"])
        .arg(which::which("g++").unwrap());
    assert_passed(&sandbox.report(&mut verify), &[]);
}

#[test]
fn the_command_to_run_again_is_quoted_for_windows() {
    let sandbox = Sandbox::new();
    let page =
        sandbox.write("내 풀이/a.bat", "@echo 3\r\n").run(&["verify", r"내 풀이\a.bat"]).stdout;
    assert!(page.contains(r#"oracle2048 verify "내 풀이\a.bat""#), "{page}");
}

#[test]
#[ignore = "needs python"]
fn games_in_python_are_bound() {
    assert_told_apart("helpers", "내 게임", &[]);
    assert_told_apart("tkinter", "내 게임", &[]);
}

#[test]
#[ignore = "needs node and jsdom"]
fn games_in_javascript_are_bound() {
    assert_told_apart("node", "내 게임", &[]);
    assert_told_apart("page", "내 게임", &[]);
}

#[test]
#[ignore = "needs a JDK"]
fn games_in_java_are_bound() {
    assert_told_apart("swing", "내 게임", &[]);
}

#[test]
#[ignore = "needs MinGW"]
fn games_in_c_and_cpp_are_bound() {
    assert_told_apart("columns", "내 게임", &[]);
    assert_told_apart("conio", "내 게임", &[]);
}
