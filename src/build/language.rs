//! The languages, each a row of data. Flags and allowances are like the judge's.

use std::path::Path;

use crate::run::system::System;
use crate::source::Dialect;
use crate::text::list;

/// How to build and run one language.
///
/// In `build` and `run`, `{tool}` is the compiler or interpreter, `{flags}` its flags, `{source}`
/// the source file, `{out}` the folder of build products, `{program}` the executable there,
/// `{main}` the main class, `{java}` the JVM, `{mb}` the memory limit and `{warnings}` the flags for
/// those. In `flags`, `{stack}` is the kilobytes of stack that the tool may use. A template is split
/// into words before these are filled in.
pub struct Language {
    pub name: &'static str,
    /// In lower case. The first is that of the copy which is built.
    pub(super) extensions: &'static [&'static str],
    /// The tool's usual names, and what to install if none is there.
    pub(super) tools: &'static [&'static str],
    pub(super) install: (&'static str, &'static str),
    /// The judge's tool, and the numbers of its version.
    pub(super) judges: Option<(&'static str, (u32, u32))>,
    /// A program that does nothing, which shows whether the toolchain works.
    pub(super) empty: &'static str,
    pub(super) identity: Identity,
    pub(super) flags: &'static str,
    pub(super) build: &'static str,
    pub(super) run: &'static str,
    /// The variables that say where the tool keeps its own caches.
    pub(super) caches: &'static [&'static str],
    pub(super) seconds: u64,
    pub(super) megabytes: u64,
    pub dialect: Dialect,
    pub(super) warm: Option<ServerKind>,
}

/// How to learn which tool is behind a name, which may be a version manager's shim.
#[derive(Clone, Copy)]
pub(super) enum Identity {
    /// From the JVM that goes with it, because asking the tool itself takes a second.
    Jvm,
    /// These arguments print its version.
    Version(&'static [&'static str]),
    /// These arguments print its version, then the real interpreter, which starts faster than the shim,
    /// and then where it keeps the user's own packages, if it does.
    Executable(&'static [&'static str]),
}

/// What a language may keep up between runs.
#[derive(Clone, Copy)]
pub(super) enum ServerKind {
    Python,
    Node,
    Jvm,
}

impl ServerKind {
    /// Words that may reach state which the server cannot renew, or the server's own streams.
    pub fn unfit_words(self) -> &'static [&'static str] {
        match self {
            Self::Python => &["multiprocessing", "resource", "os.fork", "__del__"],
            Self::Node => &[
                "setTimeout",
                "setInterval",
                "child_process",
                "worker_threads",
                "import(",
                "beforeExit",
                "uncaughtException",
                "unhandledRejection",
            ],
            Self::Jvm => &[
                "FileDescriptor",
                "/dev/",
                "ShutdownHook",
                "setDefault",
                "setSecurityManager",
                "SystemClassLoader",
                "java.util.logging",
                "java.util.prefs",
                "loadLibrary",
            ],
        }
    }
}

/// The one of these that is for this system.
const fn here<T: Copy>(linux: T, macos: T, windows: T) -> T {
    match System::HERE {
        System::Linux => linux,
        System::MacOs => macos,
        System::Windows => windows,
    }
}

const XCODE: &str = "xcode-select --install";
const WINLIBS: &str = "winget install BrechtSanders.WinLibs.POSIX.UCRT";

pub const C: Language = Language {
    name: "C",
    extensions: &["c"],
    tools: &["gcc", "cc", "clang"],
    install: ("GCC", here("apt install gcc", XCODE, WINLIBS)),
    empty: "#include <stdio.h>\nint main(void) { return 0; }",
    flags: "-O2 -std=gnu99 -DONLINE_JUDGE -DBOJ",
    build: "{tool} {flags} {warnings} -MD -MF included -x c {source} -o {program} -lm",
    dialect: Dialect::C,
    ..CPP
};

pub const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++"],
    tools: &["g++", "c++", "clang++"],
    install: ("G++", here("apt install g++", XCODE, WINLIBS)),
    judges: Some(("GCC 10", (10, 0))),
    empty: "#include <new>\nint main() { delete new int; }",
    identity: Identity::Version(&["--version"]),
    flags: "-O2 -std=gnu++17 -DONLINE_JUDGE -DBOJ",
    build: "{tool} {flags} {warnings} -MD -MF included -x c++ {source} -o {program} -lm",
    run: "{program}",
    caches: &[],
    seconds: 1,
    megabytes: 512,
    dialect: Dialect::Cpp,
    warm: None,
};

pub const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    tools: &["javac"],
    install: (
        "JDK",
        here(
            "apt install default-jdk-headless",
            "brew install --cask temurin",
            "winget install Microsoft.OpenJDK.21",
        ),
    ),
    judges: Some(("Java 11", (11, 0))),
    empty: "public class Main { public static void main(String[] args) {} }",
    identity: Identity::Jvm,
    flags: "-nowarn",
    build: "{tool} -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC \
        -encoding UTF-8 -proc:none -cp {out} {flags} -d {out} {source}",
    run: "{java} -cp {out} {main}",
    caches: &[],
    seconds: 3,
    megabytes: 1040,
    dialect: Dialect::Java,
    warm: Some(ServerKind::Jvm),
};

const KOTLIN: Language = Language {
    name: "Kotlin",
    extensions: &["kt"],
    tools: &["kotlinc", "kotlinc-jvm"],
    install: ("Kotlin", "conda install -c conda-forge kotlin"),
    judges: None,
    empty: "fun main() {}",
    build: "{tool} -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC \
        -J-Djava.io.tmpdir=. {flags} {source} -include-runtime -d {out}/main.jar",
    run: "{java} -jar {out}/main.jar",
    dialect: Dialect::Kotlin,
    ..JAVA
};

/// What `{java}` is started with.
pub(super) const JVM_FLAGS: &str = "-Dfile.encoding=UTF-8 -DONLINE_JUDGE=1 -DBOJ=1 -XX:+UseSerialGC \
    -XX:-UsePerfData -Xss64m -Xms8m -Xmx{mb}m";

/// What `{check}` stands for: Python that compiles a file, and runs none of it.
pub(super) const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

pub const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py"],
    // A virtual environment on Windows has no `python3`.
    tools: here(&["python3", "python"], &["python3", "python"], &["python", "py", "python3"]),
    install: (
        "Python 3",
        here("apt install python3", "brew install python", "winget install Python.Python.3.13"),
    ),
    judges: Some(("Python 3.11+", (3, 11))),
    empty: "pass",
    identity: Identity::Executable(&[
        "-c",
        "import site, sys; print('Python ' + sys.version.split()[0], sys.executable, site.getuserbase(), sep=chr(10))",
    ]),
    flags: "-W ignore",
    build: "{tool} {flags} -c {check} {source}",
    run: "{tool} {flags} {source}",
    caches: &[],
    seconds: 5,
    megabytes: 1056,
    dialect: Dialect::Python,
    // Windows has no `fork`.
    warm: here(Some(ServerKind::Python), Some(ServerKind::Python), None),
};

const PYPY: Language = Language {
    name: "PyPy",
    tools: &["pypy3", "pypy"],
    install: ("PyPy", here("apt install pypy3", "brew install pypy3", "uv python install pypy")),
    judges: None,
    megabytes: 1152,
    ..PYTHON
};

pub const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "cjs", "mjs"],
    tools: &["node", "nodejs"],
    install: (
        "Node.js",
        here("apt install nodejs", "brew install node", "winget install OpenJS.NodeJS.LTS"),
    ),
    judges: Some(("Node.js 16", (16, 0))),
    empty: ";",
    identity: Identity::Executable(&["-p", "`Node.js ${process.version}\\n${process.execPath}`"]),
    flags: "--stack-size={stack}",
    build: "{tool} --check {source}",
    run: "{tool} {flags} --max-old-space-size={mb} {source}",
    caches: &[],
    seconds: 5,
    megabytes: 1024,
    dialect: Dialect::JavaScript,
    // On Windows, Node cannot open another file as its standard input.
    warm: here(Some(ServerKind::Node), Some(ServerKind::Node), None),
};

const GO: Language = Language {
    name: "Go",
    extensions: &["go"],
    tools: &["go"],
    install: ("Go", here("apt install golang-go", "brew install go", "winget install GoLang.Go")),
    judges: None,
    empty: "package main\nfunc main() {}",
    identity: Identity::Version(&["version"]),
    flags: "-trimpath",
    build: "{tool} build {flags} -o {program} {source}",
    caches: &["GOCACHE", "GOPATH", "XDG_CONFIG_HOME"],
    seconds: 3,
    megabytes: 1024,
    dialect: Dialect::Go,
    ..CPP
};

pub const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    tools: &["rustc"],
    install: ("Rust", "rustup default stable"),
    judges: None,
    empty: "fn main() {}",
    flags: "--edition 2021 -O",
    build: "{tool} {flags} -Awarnings --crate-name=main --emit=link,dep-info=included \
        {source} -o {program}",
    megabytes: 528,
    dialect: Dialect::Rust,
    ..CPP
};

const SWIFT: Language = Language {
    name: "Swift",
    extensions: &["swift"],
    tools: &["swiftc"],
    install: (
        "Swift",
        here("apt install swiftlang swiftlang-dev", XCODE, "winget install Swift.Toolchain"),
    ),
    judges: None,
    empty: "_ = 0",
    flags: "-O",
    build: "{tool} {flags} -suppress-warnings -module-name main {source} -o {program}",
    caches: &["CLANG_MODULE_CACHE_PATH"],
    megabytes: 1024,
    dialect: Dialect::Plain,
    ..CPP
};

const LANGUAGES: [&Language; 8] = [&C, &CPP, &JAVA, &KOTLIN, &JAVASCRIPT, &GO, &RUST, &SWIFT];

impl Language {
    /// The language of a file, by its extension in either case.
    pub fn of(path: &Path, pypy: bool) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        Self::all(pypy).find(|language| language.extensions.contains(&&*extension))
    }

    /// Whether a file holds code that a program in some language may take in.
    pub fn is_source(path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        Self::of(path, false).is_some()
            || ["h", "hpp", "ts", "html"].iter().any(|it| extension == *it)
    }

    pub fn takes_sanitizers(&self) -> bool {
        self.dialect.is_c_or_cpp()
    }

    pub fn is_interpreted(&self) -> bool {
        self.run.contains("{source}")
    }

    pub fn can_be_warm(&self) -> bool {
        self.warm.is_some()
    }

    pub fn is_pypy(&self) -> bool {
        self.name == PYPY.name
    }

    pub fn is_cpython(&self) -> bool {
        self.name == PYTHON.name
    }

    /// The usual extension of each language.
    pub fn extensions() -> String {
        list(Self::all(false).map(|language| format!(".{}", language.extensions[0])), " ")
    }

    fn all(pypy: bool) -> impl Iterator<Item = &'static Self> {
        LANGUAGES.into_iter().chain([if pypy { &PYPY } else { &PYTHON }])
    }
}
