//! The `oracle2048` command.

fn main() -> std::process::ExitCode {
    oracle2048::__main()
}
