//! A candidate meets its cases; a failure is shrunk and explained; the report is plain data.
//!
//! A candidate is a closure here, so a Rust function and another process get the same checks.

pub mod engine;
mod evidence;
pub mod in_order;
pub mod solution;

pub use evidence::Diagnosis;

use crate::oracle::OracleError;
use crate::text::{Text, text};

/// What a candidate is found to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    WrongAnswer,
    ExtraOutput,
    NoOutput,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    CompileError,
    Flaky,
}

impl Verdict {
    /// Its id in JSON, and its name for people.
    pub fn names(self) -> (&'static str, Text) {
        match self {
            Self::Passed => ("passed", text!("passed", "통과")),
            Self::WrongAnswer => ("wrong_answer", text!("wrong answer", "틀렸습니다")),
            Self::ExtraOutput => ("extra_output", text!("extra output", "불필요한 출력")),
            Self::NoOutput => ("no_output", text!("no output", "출력 없음")),
            Self::RuntimeError => ("runtime_error", text!("runtime error", "런타임 에러")),
            Self::TimeLimit => ("time_limit", text!("time limit exceeded", "시간 초과")),
            Self::MemoryLimit => ("memory_limit", text!("memory limit exceeded", "메모리 초과")),
            Self::OutputLimit => ("output_limit", text!("output limit exceeded", "출력 초과")),
            Self::CompileError => ("compile_error", text!("compile error", "컴파일 에러")),
            Self::Flaky => ("flaky", text!("flaky", "실행마다 결과가 다름")),
        }
    }
}

/// A way to fail without giving an answer.
#[derive(Clone, Debug)]
pub struct Mishap {
    pub verdict: Verdict,
    /// How it ended, in words that are the same for every failure of this kind.
    pub how: Text,
    /// The candidate's or the compiler's own words, not yet escaped.
    pub last_words: String,
}

impl Mishap {
    fn is_like(&self, other: &Self) -> bool {
        (self.verdict, &self.how) == (other.verdict, &other.how)
    }
}

/// Why there is no verdict. Neither is the candidate's fault.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Oracle(#[from] OracleError),
    #[error(transparent)]
    Harness(#[from] std::io::Error),
}

/// How far a verification has come.
#[derive(Clone, Copy)]
pub enum Progress {
    Cases { done: usize, total: usize },
    Shrinking,
}

/// Hears of progress.
pub type Listener<'a> = &'a (dyn Fn(Progress) + Sync);
