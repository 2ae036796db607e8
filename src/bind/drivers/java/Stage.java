package oracle2048;

import java.awt.EventQueue;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UnsupportedEncodingException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** A game's threads, its console, its clock and its chance. Its probed copy calls what is public here. */
public final class Stage {
    /** A picture that still changes after so many frames always will. */
    private static final int MOST_FRAMES = 120;

    /** A thread that neither waits nor sleeps for so long is a loop that only watches the clock. */
    private static final long SPIN_NANOS = 3_000_000;

    /** One that has slept before will again, and is given so long to draw its frame. */
    private static final long LONGEST_FRAME = 900_000_000;

    private static final Object LOCK = new Object();
    private static final ByteArrayOutputStream PRINTED = new ByteArrayOutputStream();
    private static final Deque<Integer> TYPED = new ArrayDeque<>();
    private static final Set<Thread> READING = new HashSet<>();
    private static final Set<Thread> SLEEPING = new HashSet<>();
    private static final Set<Thread> PARKED = new HashSet<>();
    private static final Set<Thread> SLEEPERS = new HashSet<>();
    /** A thread inherits its context loader. So those of a game have its loader, wherever they were started. */
    private static volatile ClassLoader game;
    private static Thread dispatcher;
    private static Thread host;
    private static Thread main;
    private static Random chance;
    private static String raised;
    private static Object entry;
    private static boolean hasExited;
    private static boolean hasWindow;
    private static volatile long nanos;

    private Stage() {}

    /** Ends a game, or a thread of one that is over. */
    static final class Unwind extends Error {
        private static final long serialVersionUID = 1;
    }

    static void clear(long seed, ClassLoader loader) throws UnsupportedEncodingException {
        synchronized (LOCK) {
            host = Thread.currentThread();
            game = loader;
            TYPED.clear();
            READING.clear();
            SLEEPING.clear();
            SLEEPERS.clear();
            LOCK.notifyAll();
        }
        chance = new Random(seed * 0x9e3779b97f4a7c15L);
        raised = null;
        hasExited = hasWindow = false;
        PRINTED.reset();
        System.setOut(new PrintStream(PRINTED, true, "UTF-8"));
        System.setIn(new Keyboard());
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> fail(error));
    }

    private static final class Keyboard extends InputStream {
        @Override
        public int read() {
            synchronized (LOCK) {
                while (TYPED.isEmpty()) {
                    if (entry == null) entry = Screen.caller();
                    park(READING);
                }
                return TYPED.poll();
            }
        }

        @Override
        public int read(byte[] bytes, int from, int most) {
            int count = 0;
            while (count < most && (count == 0 || available() > 0)) bytes[from + count++] = (byte) read();
            return count;
        }

        @Override
        public int available() {
            return TYPED.size();
        }
    }

    /** Waits until the host has taken this thread out of a set. */
    private static void park(Set<Thread> set) {
        Thread thread = Thread.currentThread();
        if (!isOwn(thread)) throw new Unwind();
        set.add(thread);
        PARKED.add(thread);
        LOCK.notifyAll();
        while (set.contains(thread)) await(0);
        PARKED.remove(thread);
        if (!isOwn(thread)) throw new Unwind();
    }

    private static boolean isOwn(Thread thread) {
        return thread.getContextClassLoader() == game && thread != dispatcher;
    }

    private static void await(long milliseconds) {
        try {
            LOCK.wait(milliseconds);
        } catch (InterruptedException error) {
            // A game may interrupt its own threads. They wait on.
        }
    }

    static void fail(Throwable error) {
        if (error instanceof Unwind || raised != null) return;
        raised = error.toString();
        int frames = 0;
        for (StackTraceElement frame : error.getStackTrace()) {
            if (Places.isUsers(frame.getClassName()) && frames++ < 2) raised += "\n    at " + frame;
        }
    }

    static void run(Class<?> program) throws Exception {
        Method method = program.getMethod("main", String[].class);
        method.setAccessible(true);
        Places.addClass(program);
        handle(() -> {});
        main = new Thread(() -> {
            try {
                method.invoke(null, (Object) new String[0]);
            } catch (InvocationTargetException | IllegalAccessException error) {
                if (isOwn(Thread.currentThread())) fail(error.getCause());
            }
        });
        main.setContextClassLoader(game);
        main.start();
        settle(0);
    }

    static void press(String key) throws Exception {
        if (READING.isEmpty() || Screen.isOpen()) {
            // A loop that looks whether a key is down would move again in each further frame.
            handle(() -> Screen.press(key, true));
            awaitThreads();
            if (!SLEEPING.isEmpty() || Timer.isAnyRunning()) giveFrame();
            awaitThreads();
            act(() -> Screen.press(key, false));
            return;
        }
        synchronized (LOCK) {
            int arrow = "Up   Down RightLeft ".indexOf(String.format("%-5s", key));
            String line = arrow % 5 == 0 ? "\033[" + (char) ('A' + arrow / 5) : key.equals("Enter") ? "" : key.equals("Space") ? " " : key;
            for (byte each : (line + "\n").getBytes(StandardCharsets.UTF_8)) TYPED.add(each & 0xff);
            System.out.println();
            READING.clear();
            LOCK.notifyAll();
        }
        settle(0);
    }

    /** Does what a player does in a window, on the thread on which Swing would. */
    static void act(Runnable action) throws Exception {
        nanos += 250_000_000;
        handle(action);
        settle(0);
    }

    static void handle(Runnable action) throws InterruptedException {
        try {
            EventQueue.invokeAndWait(() -> {
                dispatcher = Thread.currentThread();
                dispatcher.setContextClassLoader(game);
                action.run();
            });
        } catch (InvocationTargetException error) {
            fail(error.getCause());
        }
    }

    static void prolong() throws Exception {
        settle(MOST_FRAMES / 4);
    }

    /** Gives timers and sleeping threads one frame after another, until more than `pause` in a row bring no change. */
    private static void settle(int pause) throws Exception {
        String last = null;
        int still = 0;
        long began = System.nanoTime();
        for (int frame = 0; frame < MOST_FRAMES && (pause == 0 || System.nanoTime() - began < LONGEST_FRAME); frame++) {
            awaitThreads();
            hasWindow |= Screen.isOpen();
            if (hasWindow || frame == 0 && READING.isEmpty()) handle(() -> {});
            boolean isAwaited = Timer.tick(false) || !SLEEPING.isEmpty() && !hasWindow && READING.isEmpty();
            if (!isAwaited && SLEEPING.isEmpty() && !Timer.isAnyRunning()) break;
            String picture = Screen.picture();
            still = picture.equals(last) ? still + 1 : 0;
            if (!isAwaited && frame > 2 && still > pause) break;
            last = picture;
            giveFrame();
        }
        Timer.leaveStanding();
    }

    private static void giveFrame() throws Exception {
        nanos += 40_000_000;
        Timer.tick(true);
        synchronized (LOCK) {
            SLEEPING.clear();
            LOCK.notifyAll();
        }
    }

    private static void awaitThreads() {
        for (long began = System.nanoTime(); ; ) {
            Thread[] all = new Thread[Thread.activeCount() + 8];
            long spent = System.nanoTime() - began;
            synchronized (LOCK) {
                // On its way to its first window or question, it may wait for a lock.
                boolean isBusy = main != null && main.isAlive() && hasEnded() && !hasExited && spent < LONGEST_FRAME;
                for (int nth = Thread.enumerate(all) - 1; nth >= 0; nth--) {
                    isBusy |= isOwn(all[nth]) && isAtWork(all[nth]) && !(hasWindow && spent > (SLEEPERS.contains(all[nth]) ? LONGEST_FRAME : SPIN_NANOS));
                }
                if (!isBusy) return;
                await(1);
            }
            hasWindow |= Screen.isOpen() && spent > LONGEST_FRAME;
        }
    }

    /** One that has been woken here may not have begun to run. */
    private static boolean isAtWork(Thread thread) {
        if (READING.contains(thread) || SLEEPING.contains(thread)) return false;
        Thread.State state = thread.getState();
        return state == Thread.State.RUNNABLE || state == Thread.State.BLOCKED || PARKED.contains(thread);
    }

    static boolean hasEnded() {
        return hasExited || READING.isEmpty() && SLEEPING.isEmpty() && !Screen.isOpen();
    }

    static void show(Map<String, Object> reply, boolean isWhole) throws UnsupportedEncodingException {
        if (PRINTED.size() > 0) reply.put("printed", PRINTED.toString("UTF-8").replace("\r", "").replace("\n", "\r\n"));
        if (raised != null) reply.put("raised", raised);
        if (isWhole && entry != null) reply.putIfAbsent("entry", entry);
        PRINTED.reset();
        raised = null;
    }

    public static void sleep(long milliseconds) throws InterruptedException {
        nanos += milliseconds * 1_000_000;
        if (Thread.currentThread() == host || EventQueue.isDispatchThread()) return;
        synchronized (LOCK) {
            SLEEPERS.add(Thread.currentThread());
            park(SLEEPING);
        }
    }

    public static void sleep(long milliseconds, int ignored) throws InterruptedException {
        sleep(milliseconds);
    }

    /** It never stands still, since a loop may be waiting for it. */
    public static long nanoTime() {
        Thread thread = Thread.currentThread();
        if (thread != host && !isOwn(thread) && !EventQueue.isDispatchThread() && !thread.isDaemon()) throw new Unwind();
        return nanos += 2_000_000;
    }

    public static long currentTimeMillis() {
        return 1_700_000_000_000L + nanoTime() / 1_000_000;
    }

    public static void exit(int code) {
        hasExited = true;
        throw new Unwind();
    }

    public static double random() {
        return chance.nextDouble();
    }

    public static long seed() {
        return chance.nextLong();
    }
}
