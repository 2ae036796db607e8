//! What the user sees before the report is ready: on a terminal, and after Ctrl-C.

use std::fs::File;
use std::io::Read;
use std::process::{Child, Stdio};
use std::sync::{Arc, Mutex};

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};

use crate::sandbox::{Sandbox, eventually, fixture};
use crate::snapshot::snapshot;

/// Starts the command on a candidate that runs `program` this many times, and then stands still.
/// Returns when it does.
fn stalled(sandbox: &Sandbox, args: &str, program: &str, runs: usize, stderr: Stdio) -> Child {
    let stall = format!("[ $(wc -l < runs) -gt {runs} ] && exec sleep 600");
    sandbox.script("a.sh", &format!("echo >> runs\n{stall}\nexec {program}"));
    let mut command = sandbox.command(&args.split(' ').collect::<Vec<_>>());
    command.args(["--time-limit", "100", "./a.sh"]).env("TERM", "xterm").env("NO_COLOR", "1");
    let child = command.stdout(Stdio::piped()).stderr(stderr).spawn().unwrap();
    eventually(|| sandbox.read("runs").len() > runs);
    child
}

/// Gives what it said on standard error, if that is a pipe.
fn interrupt(child: Child) -> String {
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stdout), (Some(130), vec![]));
    String::from_utf8(output.stderr).unwrap()
}

fn interrupted(args: &str, program: &str, runs: usize) -> String {
    interrupt(stalled(&Sandbox::new(), args, program, runs, Stdio::piped()))
}

/// A terminal, and all that has been written to it.
fn terminal() -> (File, Arc<Mutex<Vec<u8>>>) {
    let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
    let name = pty::ptsname(&master, []).unwrap().into_string().unwrap();
    let terminal = File::options().write(true).open(name).unwrap();
    let (mut master, shown) = (File::from(master), Arc::<Mutex<Vec<u8>>>::default());
    let written = Arc::clone(&shown);
    std::thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(count @ 1..) = master.read(&mut buffer) {
            written.lock().unwrap().extend(&buffer[..count]);
        }
    });
    (terminal, shown)
}

#[test]
fn a_terminal_shows_the_first_failure_and_the_stage_while_the_work_goes_on() {
    // The first case is run once, and confirmed twice.
    let expected = [(1, "confirming (runs: 0)"), (2, "confirming (runs: 1)"), (3, "shrinking")];
    for (runs, stage) in expected {
        let (sandbox, (terminal, shown)) = (Sandbox::new(), terminal());
        let child = stalled(&sandbox, "verify --jobs 1", "echo 3", runs, terminal.into());
        let shows = |words: &str| String::from_utf8_lossy(&shown.lock().unwrap()).contains(words);
        eventually(|| shows(stage) && shows("wrong answer") && shows("got 3"));
        interrupt(child);
    }
}

#[test]
fn ctrl_c_gives_the_failure_that_is_known() {
    snapshot("interrupted_solution", &interrupted("verify --jobs 1", "echo 3", 3));

    // An engine is started once with no request. This one then fails its first batch.
    let said = interrupted("verify-engine", "sed 's/.*/0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0/'", 2);
    snapshot("interrupted_engine", &said);
}

#[test]
fn ctrl_c_says_how_far_a_pass_has_come_and_gives_no_verdict() {
    let said = interrupted("verify --jobs 1 --cases 12", &fixture("faulty"), 5);
    assert_eq!(
        said,
        "Interrupted, with no verdict. ./a.sh answered the first 5 of 12 cases rightly.\n"
    );
    let said = interrupted("verify --jobs 1 --cases 12 --lang ko", &fixture("faulty"), 5);
    assert!(said.contains("케이스 12개 중 처음 5개"), "{said}");

    let said = interrupted("verify-engine", &fixture("piped_engine"), 2);
    assert!(said.contains("answered the first 256 of"), "{said}");
    assert_eq!(interrupted("verify", "true", 0), "");
}
