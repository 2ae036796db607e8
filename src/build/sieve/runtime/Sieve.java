package oracle2048;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Paths;

/** Reads what a sieve is to be for this run, and runs it. {@code build/sieve/mod.rs} gives the format. */
public final class Sieve {
    public static final int[] cuts = new int[32];
    public static final boolean[] hot = new boolean[16384];
    public static int pick;
    private static long fuel;

    private Sieve() {}

    public static void tick() {
        if (--fuel < 0) throw new StackOverflowError("it runs away");
    }

    /** A run that fails ends cleanly, so that a warm runtime stays up. */
    public static void main(String[] args) throws IOException {
        String[] words = new String(Files.readAllBytes(Paths.get("oracle2048-setting")), "UTF-8").split(" ");
        pick = Integer.parseInt(words[0]);
        fuel = Long.parseLong(words[1]);
        for (int nth = 0; nth < cuts.length; nth++) {
            cuts[nth] = (Integer.parseInt(words[3]) >> nth & 1) * Integer.parseInt(words[2]);
        }
        for (int nth = 4; nth < words.length - 1; nth++) hot[Integer.parseInt(words[nth])] = true;
        try {
            Method main = Class.forName(words[words.length - 1]).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) args);
        } catch (ReflectiveOperationException | RuntimeException | Error e) {
            System.out.println("oracle2048-fails");
        }
    }
}
