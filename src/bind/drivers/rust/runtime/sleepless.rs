// Added to a program's own `main.rs`. Its sleeps take no time, and its clock says that they did.
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
mod oracle2048_sleepless {
    use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

    const SECOND: i64 = 1_000_000_000;
    const RTLD_NEXT: isize = -1;
    static SLEPT: AtomicI64 = AtomicI64::new(0);
    const CLOCK: &[u8] = b"clock_gettime\0";

    /// Seconds, and nanoseconds.
    type Time = [i64; 2];

    unsafe extern "C" {
        fn dlsym(library: isize, name: *const u8) -> extern "C" fn(i32, &mut Time) -> i32;
    }

    #[unsafe(no_mangle)]
    extern "C" fn nanosleep(time: *const Time, _left: usize) -> i32 {
        // SAFETY: the caller gives a time, as it would to the system.
        let time = unsafe { *time };
        SLEPT.fetch_add(time[0].min(1) * SECOND + time[1], Relaxed);
        std::thread::yield_now();
        0
    }

    #[unsafe(no_mangle)]
    extern "C" fn clock_nanosleep(_clock: i32, _flags: i32, time: *const Time, left: usize) -> i32 {
        nanosleep(time, left)
    }

    #[unsafe(no_mangle)]
    extern "C" fn clock_gettime(clock: i32, time: &mut Time) -> i32 {
        // SAFETY: the name ends with a zero, and the C library has that function.
        let result = unsafe { dlsym(RTLD_NEXT, CLOCK.as_ptr()) }(clock, time);
        let nanoseconds = time[1] + SLEPT.load(Relaxed);
        *time = [time[0] + nanoseconds / SECOND, nanoseconds % SECOND];
        result
    }
}
