//! `generate`: the cases of `verify`, as files for other tools.

use crate::cli::args::Generate;
use crate::cli::console::Console;
use crate::cli::{Error, Status, files};
use crate::oracle;
use crate::text::text;
use crate::verify::in_order::try_in_order;

pub fn run(args: &Generate, console: &Console) -> Result<Status, Error> {
    let (suite, count) = args.cases.suite();
    let bar = console.progress(&text!("generating", "생성 중"));
    bar.set_length(count as u64);
    let make = |nth| {
        let board = suite.case(nth);
        Ok((nth, oracle::answer(&board, suite.moves())?, board))
    };
    try_in_order(0..count, args.cases.jobs.count(), make, |(nth, answer, board)| {
        bar.inc(1);
        files::write_case(&args.out, &format!("{:04}", nth + 1), &board, answer)?.map(drop).map_err(
            |path| {
                Error::Usage(format!(
                    "{} is there and differs, so it was kept. Choose another --out",
                    files::shown(&path)
                ))
            },
        )
    })?;
    drop(bar);
    let folder = files::shown(&args.out);
    console.print(&console.wrap(
        "",
        &text!("{count} cases are in {folder}", "{folder}에 케이스 {count}개를 만들었습니다"),
    ))?;
    Ok(Status::Passed)
}
