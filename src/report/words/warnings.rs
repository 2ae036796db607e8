//! What a build has to say, what to mend before submitting, and what is amiss with the command.

use super::describe::{Describe, Identify};
use crate::build::{CompileError, Unlike, Warning};
use crate::pipeline::Sanitized;
use crate::report::{Notice, Unreplayable};
use crate::text::{Text, counted, escape_path, excerpt, text};

impl Identify for Warning {
    fn id(&self) -> &'static str {
        match self {
            Self::ClassName { .. } => "class-name",
            Self::JavaPackage | Self::GoPackage => "package",
            Self::InputFile(_) => "input-file",
            Self::OutputFile(_) => "output-file",
            Self::AbsolutePath(_) => "absolute-path",
            Self::CppInCFile => "cpp-in-c-file",
            Self::VisualStudio => "visual-studio",
            Self::OddSpaces => "odd-spaces",
            Self::NoCode => "no-code",
            Self::SystemAccess(_) => "forbidden-call",
            Self::NewerJava(_) => "newer-java",
            Self::NoSanitizers { .. } => "no-sanitizers",
        }
    }
}

impl Describe for Warning {
    fn describe(&self) -> Text {
        match self {
            Self::ClassName { name, due } => text!(
                "The class is named {}. A judge needs `public class {due}`, with `main` in it.",
                "클래스 이름이 {}입니다. 제출할 때는 `public class {due}` 안에 `main`이 있어야 합니다.",
                excerpt(name, 40)
            ),
            Self::JavaPackage => text!(
                "Remove the `package` line: a judge rejects it.",
                "제출할 때는 `package` 줄을 지우세요."
            ),
            Self::GoPackage => {
                text!("A judge needs `package main`.", "제출할 때는 `package main`이어야 합니다.")
            }
            Self::InputFile(name) => text!(
                "It reads the file {}, which was supplied here. A judge has none: read standard input.",
                "{} 파일을 읽습니다. 여기서는 만들어 주었지만 채점기에는 없습니다. 표준 입력을 읽으세요.",
                excerpt(name, 60)
            ),
            Self::OutputFile(name) => text!(
                "It writes its answer to the file {}. A judge reads standard output.",
                "답을 {} 파일에 씁니다. 채점기는 표준 출력만 읽습니다.",
                excerpt(name, 60)
            ),
            Self::AbsolutePath(path) => text!(
                "It names the absolute path {}, which no judge has. A scratch file stood in for it: \
                 use standard input and output.",
                "채점기에 없는 절대 경로({})를 씁니다. 임시 파일로 대신했습니다. 표준 입출력을 쓰세요.",
                excerpt(path, 60)
            ),
            Self::CppInCFile => text!(
                "This is C++ in a .c file: submit it as C++.",
                ".c 파일이지만 C++ 코드입니다. C++로 제출하세요."
            ),
            Self::VisualStudio => text!(
                "It uses what only Visual Studio has (such as scanf_s, stdafx.h or void main), which \
                 a judge's GCC rejects.",
                "Visual Studio 전용 문법(scanf_s, stdafx.h, void main 등)이 있어 채점기의 GCC에서는 실패합니다."
            ),
            Self::NoCode => text!(
                "The file holds no code: it is empty, or all of it is commented out.",
                "파일에 코드가 없습니다. 비어 있거나 전체가 주석입니다."
            ),
            Self::SystemAccess(words) => text!(
                "It has `{words}`. This judge rejects Python with `import sys`, `open` or `eval`: \
                 read with `input()`.",
                "`{words}`이(가) 있습니다. 이 채점기는 `import sys`, `open`, `eval`이 있는 Python을 받지 않으니 \
                 `input()`으로 읽으세요."
            ),
            Self::NewerJava(None) => text!(
                "The judge's Java 11 starts only at `public static void main(String[] args)`.",
                "채점기의 Java 11에는 `public static void main(String[] args)`가 있어야 합니다."
            ),
            Self::NewerJava(Some(complaint)) => text!(
                "It needs a newer Java than the judge's 11, which says: {}",
                "채점기의 Java 11보다 새로운 기능을 씁니다. Java 11의 오류: {}",
                excerpt(complaint, 150)
            ),
            Self::NoSanitizers { has_few: true } => text!(
                "This compiler lacks the sanitizers' library, so --sanitize checked only the indexes \
                 of arrays, and arithmetic.",
                "이 컴파일러에는 새니타이저 라이브러리가 없어 --sanitize로 배열 인덱스와 산술 연산만 확인했습니다."
            ),
            Self::NoSanitizers { .. } => text!(
                "This compiler has no sanitizers, so it ran without: --sanitize checked nothing.",
                "이 컴파일러에는 새니타이저가 없어 --sanitize 없이 검증했습니다."
            ),
            Self::OddSpaces => text!(
                "The code holds non-breaking or invisible spaces, which a judge's compiler rejects.",
                "코드에 특수한 공백 문자(NBSP 등)가 있어 채점기에서는 컴파일되지 않습니다."
            ),
        }
    }
}

impl Identify for Notice {
    fn id(&self) -> &'static str {
        match self {
            Self::UnusedFlag(_) => "unused-flag",
            Self::NotReplayable(..) => "not-replayable",
            Self::DisputedAnswer { .. } => "disputed-answer",
        }
    }
}

impl Describe for Notice {
    fn describe(&self) -> Text {
        match self {
            Self::UnusedFlag(flag) => text!(
                "{flag} has no effect on what is being verified",
                "{flag} 옵션은 지금 검증하는 대상에 아무 영향이 없습니다"
            ),
            Self::NotReplayable(path, reason) => {
                Text::verbatim(escape_path(path)).join(": ", &reason.describe())
            }
            Self::DisputedAnswer { path, line, given, right, moves } => text!(
                "{}: line {line}: the answer is given as {given}, but within {moves} moves it is {right}",
                "{}: {line}행: 답이 {given}(으)로 적혀 있지만, 이동 {moves}번의 정답은 {right}입니다",
                escape_path(path)
            ),
        }
    }
}

impl Describe for Unlike {
    fn describe(&self) -> Text {
        let (here, judges) = (excerpt(&self.here, 80), self.judges);
        text!(
            "The judge's compiler or runtime differs, and may take this: it has {judges}, and here \
             is {here}. --compiler names another.",
            "채점기({judges})와 이곳({here})의 컴파일러·실행 환경이 달라, 채점기에서는 될 수도 있습니다. \
             --compiler로 바꿀 수 있습니다."
        )
    }
}

impl Identify for Sanitized {
    fn id(&self) -> &'static str {
        match self {
            Self::Clean { .. } => "nothing-undefined",
            Self::Caught { .. } => "answers-were-right",
            Self::Unbuilt => "not-checked",
        }
    }
}

impl Describe for Sanitized {
    fn describe(&self) -> Text {
        match *self {
            Self::Clean { cases, has_few: false } => Text {
                en: format!(
                    "no undefined behaviour in {}, under the sanitizers",
                    counted(cases, "case")
                ),
                ko: format!("새니타이저로 실행한 케이스 {cases}개에서 정의되지 않은 동작 없음"),
            },
            Self::Clean { cases, has_few: true } => Text {
                en: format!(
                    "no index out of range and no overflow in {}; this compiler cannot check pointers",
                    counted(cases, "case")
                ),
                ko: format!(
                    "케이스 {cases}개에서 범위 밖 인덱스와 오버플로 없음(이 컴파일러로는 포인터 검사 불가)"
                ),
            },
            Self::Unbuilt => text!(
                "not checked for undefined behaviour: it does not build with the sanitizers here",
                "새니타이저를 켜면 빌드되지 않아 정의되지 않은 동작은 확인하지 못함"
            ),
            Self::Caught { right } => text!(
                "Its answers were right ({right} of {right}). It fails under the sanitizers, and so may \
                 with another compiler. --no-sanitize leaves this check out.",
                "답은 {right}개 모두 맞았습니다. 하지만 새니타이저 검사에서 실패했고, 다른 컴파일러에서는 틀릴 수 \
                 있습니다. 이 검사는 --no-sanitize로 끕니다."
            ),
        }
    }
}

impl CompileError {
    /// Lines to quote. Unlike a description, they are not yet escaped.
    pub fn message(&self) -> Text {
        match self {
            Self::Rejected(message) => Text::verbatim(message),
            Self::NoMain(declaration) => {
                text!("there is no `{declaration}`", "`{declaration}`이(가) 없습니다")
            }
            Self::CompilerDied => text!(
                "the compiler crashed, or passed its limit of time or memory",
                "컴파일러가 비정상 종료했거나, 시간 또는 메모리 제한을 넘었습니다"
            ),
        }
    }
}

impl Describe for Unreplayable {
    fn describe(&self) -> Text {
        match self {
            Self::NoLoad => text!(
                "--inputs can run this only under --play, and once the engine has `load`: without \
                 it, the engine's own new tiles lead to other boards",
                "--inputs로 다시 실행하려면 --play와 엔진의 `load`가 필요합니다. `load`가 없으면 엔진이 놓는 \
                 새 타일 때문에 같은 보드에 이를 수 없습니다"
            ),
            Self::NewGame => text!(
                "--inputs cannot run this, since the engine itself chooses how a game begins. Every \
                 run checks new games",
                "새 게임은 엔진이 정하므로 --inputs로 다시 실행할 수 없습니다. 새 게임은 실행할 때마다 확인합니다"
            ),
            Self::OnlyInPlay => text!(
                "this step was seen to fail only in the course of a game, and may pass under --inputs",
                "이 단계는 게임 도중에만 실패가 관찰되어, --inputs로는 통과할 수도 있습니다"
            ),
        }
    }
}
