//! What to mend before submitting.

use super::describe::{Describe, Identify};
use crate::report::model::Warning;
use crate::text::{Text, excerpt, text};

impl Identify for Warning {
    fn id(&self) -> &'static str {
        match self {
            Self::ClassName(_) => "class-name",
            Self::JavaPackage | Self::GoPackage => "package",
            Self::InputFile(_) => "input-file",
            Self::OutputFile(_) => "output-file",
            Self::AbsolutePath(_) => "absolute-path",
            Self::CppInCFile => "cpp-in-c-file",
            Self::VisualStudio => "visual-studio",
            Self::OddSpaces => "odd-spaces",
        }
    }
}

impl Describe for Warning {
    fn describe(&self) -> Text {
        match self {
            Self::ClassName(name) => text!(
                "The class is named {}. A judge needs `public class Main`, with `main` in it.",
                "클래스 이름이 {}입니다. 제출할 때는 `public class Main` 안에 `main`이 있어야 합니다.",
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
            Self::OddSpaces => text!(
                "The code holds non-breaking or invisible spaces, which a judge's compiler rejects.",
                "코드에 특수한 공백 문자(NBSP 등)가 있어 채점기에서는 컴파일되지 않습니다."
            ),
        }
    }
}
