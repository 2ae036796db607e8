//! Every message of the command's own is in Korean too.

use crate::sandbox::{Sandbox, fixture};

#[test]
fn each_kind_of_error_is_in_korean() {
    let sandbox = Sandbox::new();
    sandbox
        .write("bad", "2\n2 2\n2 3")
        .write("wide", "2 2")
        .write("a.kt", "")
        .write("empty/a.txt", "");
    let errors = [
        ("solve bad", "bad: 3행 3열: 3은(는) 타일이 아닙니다"),
        ("solve", "표준 입력: 1행 1열: 보드가 없습니다"),
        ("solve gone", "gone을(를) 읽을 수 없습니다: 그런 파일이나 폴더가 없습니다"),
        ("verify --inputs wide a.kt", "정사각형"),
        ("verify empty", "소스 파일"),
        ("verify --compiler gone a.kt", "`gone`을(를) 찾지 못했습니다"),
        ("verify -- gone", "그런 실행 파일이 없습니다"),
        ("verify-engine --max-tile 3 a.kt", "거듭제곱"),
        ("solve --moves 21", "0부터 20까지"),
        ("solve --move 2", "알 수 없는 인자입니다: --move\n비슷한 이름: --moves"),
        ("slide north", "중 하나여야 합니다"),
        ("verify", "필요한 인자가 없습니다"),
    ];
    for (line, words) in errors {
        let ran = sandbox.run(&[vec!["--lang", "ko"], line.split(' ').collect()].concat());
        ran.refused(2, words);
        assert!(ran.stderr.starts_with("오류: "), "{ran:?}");
    }
    assert!(sandbox.run(&["verify", "--help", "--lang=ko"]).stdout.contains("최대 이동 횟수"));
}

#[test]
fn the_language_variable_goes_before_the_locale() {
    let (sandbox, faulty) = (Sandbox::new(), fixture("faulty"));
    for (language, locale, word) in
        [("ko", "", "통과"), ("fr:ko_KR", "en_US.UTF-8", "통과"), ("en:ko", "ko_KR", "passed")]
    {
        let mut command = sandbox.command(&["verify", "--cases", "1", &faulty]);
        let ran = sandbox.finish(command.env("LANGUAGE", language).env("LANG", locale), b"");
        assert!(ran.stdout.starts_with(&format!("✓ {word}")), "{ran:?}");
    }
}
