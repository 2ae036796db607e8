//! The commands and their flags. Their spellings are a contract with users' scripts.

mod engine;
mod parse;
mod values;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{CommandFactory, Parser, Subcommand, ValueHint};

use crate::board::Direction;
use crate::build::Options;
use crate::cases::Suite;
use crate::pipeline::{Exam, Pipeline, When};
use crate::problem::{PROBLEMS, Problem, Task};
use crate::report::errors::CommandError;
use crate::text::Locale;

pub use engine::VerifyEngineArgs;
pub use parse::{chosen_locale, parse};

/// Finds the smallest board on which a 2048 solution or engine is wrong, and says why.
#[derive(Parser)]
#[command(
    name = "oracle2048",
    version,
    after_help = "Example:\n  oracle2048 verify Main.java\n\n\
    Exit codes: 0 passed, 1 failed, 2 wrong usage, 3 internal error, 130 interrupted."
)]
pub struct Args {
    #[command(subcommand)]
    pub command: CommandArgs,
    /// The language of all messages [default: by the locale]
    #[arg(long, global = true, display_order = 900)]
    lang: Option<Locale>,
}

#[derive(Subcommand)]
pub enum CommandArgs {
    /// Verify solutions of Baekjoon 12100 or 12094, or of a one-move problem
    #[command(after_help = "Examples:\n  oracle2048 verify Main.java\n  \
        oracle2048 verify --moves 10 hard.cpp\n  oracle2048 verify --problem kattis a.py\n  \
        oracle2048 verify -- ruby solution.rb")]
    Verify(VerifyArgs),
    /// Verify a game or an engine: as it is, through an adapter, as a Gym environment, or by its log
    #[command(after_help = engine::PROTOCOL)]
    VerifyEngine(VerifyEngineArgs),
    /// Print the largest tile that some number of moves can make, or a problem's answer
    #[command(
        after_help = "Example:\n  echo \"3 / 2 2 2 / 4 4 4 / 8 8 8\" | oracle2048 solve --explain"
    )]
    Solve(SolveArgs),
    /// Print the rows of a board after one move
    #[command(after_help = "Example:\n  echo \"2 2 4 0\" | oracle2048 slide left")]
    Slide(SlideArgs),
    /// Write the cases of `verify` as 0001.in, 0001.out, ...
    #[command(after_help = "Example:\n  oracle2048 generate --out test --cases 100")]
    Generate(GenerateArgs),
    /// Check the built-in implementations against each other
    #[command(after_help = "Example:\n  oracle2048 cross-check --cases 1000000")]
    CrossCheck(CrossCheckArgs),
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Example:\n  source <(oracle2048 completions bash)")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

#[derive(clap::Args)]
pub struct VerifyArgs {
    #[command(flatten)]
    pub candidates: CandidateArgs,
    #[command(flatten)]
    pub cases: CaseArgs,
    /// Your own boards, to run first: a file of one or many, or a folder
    #[arg(long, value_name = "PATH")]
    pub inputs: Vec<PathBuf>,
    /// Write a counterexample to this folder, as NAME.in and NAME.out
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub save: Option<PathBuf>,
    /// Start a fresh process for every case, in Python, JavaScript, Java and Kotlin too
    #[arg(long)]
    pub no_warm: bool,
    /// Follow the program's own boards even if it passes
    #[arg(long, overrides_with = "no_trace")]
    pub trace: bool,
    /// Do not follow its boards, or look for the faulty line
    #[arg(long)]
    pub no_trace: bool,
}

#[derive(clap::Args)]
pub struct SolveArgs {
    /// The board [default: standard input]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub problem: ProblemArgs,
    /// Draw a shortest winning sequence
    #[arg(long, conflicts_with = "json")]
    pub explain: bool,
    #[command(flatten)]
    pub jobs: JobsArg,
    /// Print the answer and its moves as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct SlideArgs {
    /// left, right, up or down
    #[arg(value_parser = values::direction)]
    pub direction: Direction,
    /// The board [default: standard input]
    pub file: Option<PathBuf>,
    /// Print the board, the score and whether it moved as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct GenerateArgs {
    /// The folder to write to. A file that differs is never overwritten
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub out: PathBuf,
    #[command(flatten)]
    pub cases: CaseArgs,
}

#[derive(clap::Args)]
pub struct CrossCheckArgs {
    /// The random boards that follow the exhaustive lines
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = values::cases)]
    pub cases: usize,
    #[command(flatten)]
    pub seed: SeedArg,
    #[command(flatten)]
    pub jobs: JobsArg,
    /// Print what was covered as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct CandidateArgs {
    /// Source files, executables, or folders of sources
    #[arg(value_name = "PATH", required_unless_present = "command", conflicts_with = "command")]
    pub paths: Vec<PathBuf>,
    /// A command that is ready to run
    #[arg(last = true)]
    pub command: Vec<OsString>,
    /// Print one JSON object for each candidate
    #[arg(long)]
    pub json: bool,
    /// Verify again whenever a file is saved
    #[arg(long, conflicts_with = "command")]
    pub watch: bool,
    /// Do not look for the edit that mends it: show the line, and not the answer
    #[arg(long)]
    pub no_mend: bool,
    /// CPU time for one run [default: by language; 5 for a command]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, help_heading = RUNNING)]
    time_limit: Option<Duration>,
    /// Memory for one run [default: by language; 1056 for a command]
    #[arg(long, value_name = "MB", value_parser = values::megabytes, help_heading = RUNNING)]
    memory_limit: Option<u64>,
    /// Run every case of C and C++ under ASan and UBSan, and not just a few
    #[arg(long, overrides_with = "no_sanitize", help_heading = RUNNING)]
    sanitize: bool,
    /// Run no case under them
    #[arg(long, help_heading = RUNNING)]
    pub no_sanitize: bool,
    /// Let it work on your own files, write anywhere and use the network
    #[arg(long, help_heading = RUNNING)]
    unconfined: bool,
    /// Run Python with PyPy
    #[arg(long, help_heading = RUNNING)]
    pub pypy: bool,
    /// Use this compiler or interpreter
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::CommandName, help_heading = RUNNING)]
    compiler: Option<OsString>,
    /// Give it these flags in place of the judge-like ones
    #[arg(long, allow_hyphen_values = true, value_parser = values::flags, help_heading = RUNNING)]
    flags: Option<values::Flags>,
}

const RUNNING: &str = "Building and running";

#[derive(clap::Args)]
#[group(skip)]
pub struct CaseArgs {
    #[command(flatten)]
    pub problem: ProblemArgs,
    /// The number of cases. Those beyond the default ones are fresh boards
    #[arg(long, value_name = "N", value_parser = values::cases)]
    cases: Option<usize>,
    #[command(flatten)]
    pub seed: SeedArg,
    #[command(flatten)]
    pub jobs: JobsArg,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct ProblemArgs {
    /// The judge's problem [default: boj-12100]
    #[arg(long, value_name = "NAME", value_parser = values::problem())]
    problem: Option<&'static Problem>,
    /// The most moves: 5 for Baekjoon 12100, 10 for 12094 [default: 5]
    #[arg(long, value_name = "K", value_parser = values::moves)]
    moves: Option<usize>,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct SeedArg {
    /// Varies the random cases
    #[arg(id = "seed", long, value_name = "S", default_value_t = 0)]
    pub value: u64,
}

#[derive(clap::Args)]
#[group(skip)]
pub struct JobsArg {
    /// The most cores to use [default: all]
    #[arg(long, value_name = "J", value_parser = values::jobs)]
    jobs: Option<usize>,
}

impl JobsArg {
    pub fn count(&self) -> usize {
        self.jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }
}

impl ProblemArgs {
    pub fn chosen(&self) -> &'static Problem {
        self.problem.unwrap_or(&PROBLEMS[0])
    }

    /// # Errors
    /// If a one-move problem is given another number of moves.
    pub fn task(&self) -> Result<Task, CommandError> {
        let Problem { name, task, .. } = *self.chosen();
        match (task, self.moves) {
            (Task::Largest { .. }, Some(moves)) => Ok(Task::Largest { moves }),
            (Task::OneMove(_), Some(0 | 2..)) => Err(CommandError::OnlyOneMove(name)),
            _ => Ok(task),
        }
    }
}

impl CaseArgs {
    /// The suite, and how many of its cases are wanted.
    pub fn suite(&self) -> Result<(Suite, usize), CommandError> {
        let suite = Suite::new(self.problem.task()?, self.seed.value);
        let count = self.cases.unwrap_or(suite.default_count());
        Ok((suite, count))
    }
}

impl VerifyArgs {
    pub fn tracing(&self) -> When {
        match (self.trace, self.no_trace) {
            (true, _) => When::Always,
            (_, true) => When::Never,
            _ => When::Failed,
        }
    }
}

impl CandidateArgs {
    pub fn pipeline<'a>(&self, exam: Exam<'a>, seed: u64) -> Pipeline<'a> {
        Pipeline {
            exam,
            options: self.options(),
            sanitizes: !self.no_sanitize,
            seed,
            wishes: <_>::default(),
            traces_engines: false,
        }
    }

    pub fn options(&self) -> Options {
        Options {
            compiler: self.compiler.clone(),
            flags: self.flags.clone().map(|flags| flags.0),
            pypy: self.pypy,
            sanitize: self.sanitize,
            is_unconfined: self.unconfined,
            time: self.time_limit,
            megabytes: self.memory_limit,
            ..Options::default()
        }
    }
}

pub fn completions(shell: clap_complete::Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "oracle2048", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}
