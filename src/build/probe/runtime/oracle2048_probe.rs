//! Logs the steps and the arrays of a probed program. `trace/record/log.rs` gives the format.

use std::collections::VecDeque;
use std::fmt::Write as _;
use std::fs::File;
use std::io::Write as _;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::Mutex;

const CLOSE_UP: i64 = 2;
const LOTS: i64 = 97;
const SLICES: usize = 12;
const NESTING: usize = 5;

unsafe extern "C" {
    fn atexit(function: extern "C" fn()) -> i32;
    fn _exit(code: i32) -> !;
}

struct Probe {
    wanted: String,
    quotas: Vec<i64>,
    /// The step that ends each, and its level.
    phases: VecDeque<i64>,
    step: i64,
    phase_end: i64,
    level: i64,
    room: i64,
    /// The site, the calls that are spared, and the odds.
    thinning: [i64; 3],
    text: Text,
    log: File,
}

/// What has been logged and not yet written, and the list that is being added to it.
#[derive(Default)]
pub struct Text {
    lines: String,
    width: usize,
    flat: usize,
    rank: usize,
    nesting: usize,
}

static PROBE: Mutex<Option<Probe>> = Mutex::new(None);
static DEPTH: AtomicUsize = AtomicUsize::new(0);

/// Makes a function of the statements that show the statics.
#[allow(unused_macros)]
macro_rules! globals {
    ($($shows:tt)*) => {
        fn o2048_globals() {
            // SAFETY: a `static mut` is read between two statements, where nothing is writing to it.
            unsafe { $($shows)* }
        }
    };
}
#[allow(unused_imports)]
pub(crate) use globals;

/// A call that is under way.
pub struct Frame;

pub fn enter() -> Frame {
    DEPTH.store(DEPTH.load(Relaxed) + 1, Relaxed);
    Frame
}

impl Drop for Frame {
    fn drop(&mut self) {
        DEPTH.store(DEPTH.load(Relaxed).saturating_sub(1), Relaxed);
    }
}

fn with<T>(work: impl FnOnce(&mut Probe) -> T) -> T {
    work(PROBE.lock().unwrap_or_else(|it| it.into_inner()).get_or_insert_with(Probe::start))
}

extern "C" fn end() {
    with(|probe| {
        probe.text.lines += "end\n";
        probe.flush();
    });
}

impl Probe {
    fn start() -> Self {
        let watch = std::fs::read_to_string("oracle2048-watch").unwrap();
        let mut words = watch.split_whitespace();
        let wanted = words.next().unwrap().to_owned();
        let mut numbers = words.map(|word| word.parse::<i64>().unwrap());
        let [width, flat, _, room, thinning @ .., sites] =
            [(); 8].map(|()| numbers.next().unwrap());
        let quotas = numbers.by_ref().take(sites as usize).collect();
        let text = Text { width: width as usize, flat: flat as usize, ..Text::default() };
        let (phases, log) = (numbers.skip(1).collect(), File::create("oracle2048-log").unwrap());
        // SAFETY: the function takes nothing, and does not unwind.
        unsafe { atexit(end) };
        Self { wanted, quotas, phases, step: 0, phase_end: 0, level: 0, room, thinning, text, log }
    }

    fn flush(&mut self) {
        self.room -= self.text.lines.len() as i64;
        _ = self.log.write_all(std::mem::take(&mut self.text.lines).as_bytes());
    }

    fn stop(&mut self) -> ! {
        self.flush();
        // SAFETY: it only ends the process.
        unsafe { _exit(0) }
    }
}

/// Whether the call that has just begun at this site is to return at once.
pub fn gives_up(site: i64) -> bool {
    with(|&mut Probe { thinning: [thinned, spared, odds], step, .. }| {
        site == thinned && DEPTH.load(Relaxed) as i64 > spared && step % LOTS < odds
    })
}

/// Counts a step, and gives whether its variables are wanted.
#[inline(never)]
pub fn at(site: usize) -> bool {
    with(|probe| {
        probe.step += 1;
        while probe.step >= probe.phase_end {
            match probe.phases.pop_front().zip(probe.phases.pop_front()) {
                Some(phase) => (probe.phase_end, probe.level) = phase,
                None => probe.stop(),
            }
        }
        let has_quota = probe.quotas[site] > 0;
        if probe.level == 0 && !has_quota {
            return false;
        }
        if probe.text.lines.len() > 1 << 14 {
            probe.flush();
        }
        if probe.room < 0 {
            probe.stop();
        }
        _ = writeln!(probe.text.lines, "{} {} {}", probe.step, site, DEPTH.load(Relaxed));
        probe.quotas[site] -= i64::from(has_quota);
        has_quota || probe.level == CLOSE_UP
    })
}

#[inline(never)]
fn show(name: &str, write: &dyn Fn(&mut Text)) {
    with(|Probe { wanted, level, text, .. }| {
        if *level == CLOSE_UP || wanted == "*" || wanted == name {
            let line = text.lines.len();
            _ = write!(text.lines, "={} ", name);
            write(text);
            let is_wanted = *level == CLOSE_UP || text.lines.ends_with("],");
            text.lines.pop();
            text.lines.push('\n');
            text.lines.truncate(if is_wanted { usize::MAX } else { line });
        }
    });
}

/// Each value is followed by a comma, which the end of its list or of its line takes back.
impl Text {
    fn nest(&mut self, rank: usize, write: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.rank, rank);
        self.nesting += 1;
        self.lines.push('[');
        if self.nesting <= NESTING {
            write(self);
        }
        self.lines.truncate(self.lines.trim_end_matches(',').len());
        self.lines.push_str("],");
        (self.rank, self.nesting) = (outer, self.nesting - 1);
    }

    pub fn object(&mut self, fields: impl FnOnce(&mut Self)) {
        self.nest(0, fields);
    }

    fn list<'a, T: Plain + 'a>(&mut self, items: impl Iterator<Item = &'a T>) {
        let outermost = if T::IS_NUMBER { self.flat } else { self.width.max(SLICES) };
        let items = items.take(if self.rank > 0 { self.width } else { outermost });
        self.nest(self.rank + 1, |text| items.for_each(|it| it.o2048_plain(text)));
    }
}

/// What can be written as numbers and lists.
pub trait Plain {
    const IS_NUMBER: bool = false;

    fn o2048_plain(&self, text: &mut Text);
}

macro_rules! plain {
    ($(impl[$($generics:tt)*] for $kind:ty: |$it:ident, $text:ident| $write:expr;)*) => {$(
        impl<$($generics)*> Plain for $kind {
            fn o2048_plain(&self, $text: &mut Text) {
                let $it = self;
                $write
            }
        }
    )*};
    (numbers: $($kind:ty)*) => {$(
        impl Plain for $kind {
            const IS_NUMBER: bool = true;

            fn o2048_plain(&self, text: &mut Text) {
                _ = write!(text.lines, "{},", self);
            }
        }
    )*};
}

plain!(numbers: u8 u16 u32 u64 usize i8 i16 i32 i64 isize bool);

plain! {
    impl[T: Plain] for [T]: |it, text| text.list(it.iter());
    impl[T: Plain, const N: usize] for [T; N]: |it, text| text.list(it.iter());
    impl[T: Plain] for Vec<T>: |it, text| text.list(it.iter());
    impl[T: Plain] for VecDeque<T>: |it, text| text.list(it.iter());
    impl[T: Plain + ?Sized] for &T: |it, text| T::o2048_plain(it, text);
    impl[T: Plain + ?Sized] for &mut T: |it, text| T::o2048_plain(it, text);
    impl[T: Plain + ?Sized] for Box<T>: |it, text| T::o2048_plain(it, text);
    impl[T: Plain] for Option<T>: |it, text| match it {
        Some(it) => it.o2048_plain(text),
        None => text.lines.push_str("null,"),
    };
    impl[A: Plain, B: Plain] for (A, B): |it, text| text.object(|text| {
        it.0.o2048_plain(text);
        it.1.o2048_plain(text);
    });
}

/// A method call finds `Known` first, and `Unknown` only where that does not apply.
pub struct Shown<'a, T: ?Sized>(pub &'a T);

pub trait Known {
    fn o2048_write(&self, text: &mut Text);

    fn o2048_show(&self, name: &str) {
        show(name, &|text| self.o2048_write(text));
    }
}

impl<T: Plain + ?Sized> Known for Shown<'_, T> {
    fn o2048_write(&self, text: &mut Text) {
        self.0.o2048_plain(text);
    }
}

pub trait Unknown {
    fn o2048_write(&self, text: &mut Text) {
        text.lines.push_str("null,");
    }

    fn o2048_show(&self, _name: &str) {}
}

impl<T: ?Sized> Unknown for &Shown<'_, T> {}
