import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Properties;
import java.util.jar.JarFile;

/**
 * Runs a program again and again in one JVM. A fresh class loader gives each run fresh statics.
 *
 * <p>Arguments: {@code -cp FOLDER CLASS} or {@code -jar FILE}, then the file that holds the input.
 */
public class Server {
    public static void main(String[] args) throws Exception {
        String mainClass = args[2];
        if (args[0].equals("-jar")) {
            try (JarFile jar = new JarFile(args[1])) {
                mainClass = jar.getManifest().getMainAttributes().getValue("Main-Class");
            }
        }
        URL[] classes = {new File(args[1]).toURI().toURL()};
        ClassLoader platform = ClassLoader.getSystemClassLoader().getParent();
        InputStream requests = System.in;
        PrintStream out = System.out;
        PrintStream reports = System.err;
        Properties properties = System.getProperties();

        while (requests.read() >= 0) {
            long start = System.nanoTime();
            try (URLClassLoader loader = new URLClassLoader(classes, platform);
                    InputStream input = new FileInputStream(args[args.length - 1])) {
                System.setProperties((Properties) properties.clone());
                System.setIn(new BufferedInputStream(input));
                System.setOut(new PrintStream(new BufferedOutputStream(new Borrowed(out)), true, "UTF-8"));
                System.setErr(new PrintStream(new Borrowed(null)));
                run(loader, mainClass);
            }
            long kilobytes = Runtime.getRuntime().totalMemory() / 1024;
            reports.println("oracle2048-done " + (System.nanoTime() - start) / 1000 + " " + kilobytes);
        }
    }

    /** Runs {@code main} and waits for its threads. Halts if it throws, or leaves one running. */
    private static void run(ClassLoader loader, String mainClass) throws InterruptedException {
        Runnable body = () -> {
            try {
                Method main = Class.forName(mainClass, true, loader).getMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) new String[0]);
            } catch (ReflectiveOperationException | RuntimeException | Error e) {
                Runtime.getRuntime().halt(1);
            }
        };
        Thread first = new Thread(body, "main");
        first.setContextClassLoader(loader);
        first.start();
        first.join();

        Thread[] threads = new Thread[2];
        while (Thread.enumerate(threads) > 1) {
            Thread other = threads[threads[0] == Thread.currentThread() ? 1 : 0];
            if (other.isDaemon()) {
                Runtime.getRuntime().halt(1);
            }
            other.join();
        }
    }

    /** A stream that a run may close without closing it for the next. */
    private static final class Borrowed extends FilterOutputStream {
        Borrowed(OutputStream target) {
            super(target);
        }

        @Override
        public void write(int b) throws IOException {
            write(new byte[] {(byte) b}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int count) throws IOException {
            if (out != null) {
                out.write(bytes, from, count);
                out.flush();
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {
            out = null;
        }
    }
}
