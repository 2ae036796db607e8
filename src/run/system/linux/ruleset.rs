//! Landlock's rules for a program: it reads anything, writes in a few folders, and has no network.

use std::io;
use std::path::PathBuf;
use std::sync::LazyLock;

use landlock::{
    ABI, Access, AccessFs, AccessNet, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetError, RulesetStatus, path_beneath_rules,
};

/// Where a runtime opens files that hold nothing of the user's: `/dev/null`, a GPU, its own settings.
const DEVICES: [&str; 2] = ["/dev", "/proc"];

/// Semaphores are files here, and Python's `multiprocessing` makes some.
const SHARED_MEMORY: &str = "/dev/shm";

/// An older kernel enforces as many of the rules as it knows.
pub struct Ruleset(RulesetCreated);

impl Ruleset {
    /// # Errors
    /// If the kernel has Landlock, and refuses the rules.
    pub fn new(writable: &[PathBuf]) -> io::Result<Self> {
        let create = || -> Result<_, RulesetError> {
            // Later versions would also keep it from its screen, and from driving a device.
            let writing = AccessFs::from_write(ABI::V4);
            landlock::Ruleset::default()
                .handle_access(writing)?
                .handle_access(AccessNet::from_all(ABI::V10))?
                .create()?
                .add_rules(path_beneath_rules(writable, writing))?
                .add_rules(path_beneath_rules([SHARED_MEMORY], writing))?
                .add_rules(path_beneath_rules(DEVICES, AccessFs::WriteFile | AccessFs::Truncate))
        };
        create().map(Self).map_err(io::Error::other)
    }

    /// Whether this kernel enforces any.
    pub fn is_enforced() -> bool {
        static ANSWER: LazyLock<bool> = LazyLock::new(|| {
            let status = Ruleset::new(&[]).and_then(|rules| rules.in_thread(Ok));
            status.is_ok_and(|status| status != RulesetStatus::NotEnforced)
        });
        *ANSWER
    }

    /// Any process that `start` starts is bound by the rules for good, with all its descendants.
    pub fn bind<T: Send>(&self, start: impl FnOnce() -> io::Result<T> + Send) -> io::Result<T> {
        if Self::is_enforced() { self.in_thread(|_| start()) } else { start() }
    }

    /// A thread binds itself alone. So no code need run between `fork` and `exec`.
    fn in_thread<T: Send>(
        &self,
        work: impl FnOnce(RulesetStatus) -> io::Result<T> + Send,
    ) -> io::Result<T> {
        let rules = self.0.try_clone()?;
        let bound = || work(rules.restrict_self().map_err(io::Error::other)?.ruleset);
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().spawn_scoped(scope, bound)?;
            thread.join().expect("starting a process does not panic")
        })
    }
}
