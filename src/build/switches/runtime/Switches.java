package oracle2048;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.StringJoiner;

/** Works the switches of a copy. `trace/engine/orders.rs` gives the formats. */
public final class Switches {
    private static final int TRUE = -2, TURNED = -3;
    private static final int SWITCHES = 16384, RUNAWAY = 500_000, LONGEST_LIST = 64, NESTING = 3;

    private static final ByteBuffer RECORD = ByteBuffer.allocate(32).order(ByteOrder.LITTLE_ENDIAN);
    private static final int[] HITS = new int[SWITCHES], OUTCOMES = new int[2 * SWITCHES];
    /** The switches at which an order has begun. */
    private static final boolean[] DOORS = new boolean[SWITCHES];

    public static boolean shows;
    private static boolean isBounded;
    private static int serial, target, how, nth, logs, gate = -1, cursor;
    private static RandomAccessFile orders;
    private static FileOutputStream log;

    private Switches() {}

    public static boolean at(int id) {
        return at(id, null);
    }

    public static synchronized boolean at(int id, Object[] variables) {
        if (HITS[id] == 0 || DOORS[id] || id == gate) {
            if (serial == 0) listen(id);
            if (id == gate) cursor++;
            listen(id);
        }
        int count = ++HITS[id];
        if (count <= logs) {
            StringJoiner texts = new StringJoiner("\t").add("=".concat(Integer.toString(id)));
            for (int at = 0; variables != null && at < variables.length; at++) texts.add(plain(variables[at], 0));
            if (variables != null) write(texts.toString());
            write(Integer.toString(id));
        } else if (count > RUNAWAY && isBounded) {
            write("!".concat(Integer.toString(id)));
            throw new IllegalStateException("it runs away");
        }
        return id == target && how > 0 && (nth == 0 || nth == count);
    }

    public static boolean picks(int change) {
        return how == change;
    }

    public static synchronized boolean test(int id, boolean value) {
        boolean isTurned = id == target && how < 0 && (nth == 0 || nth == HITS[id]);
        boolean outcome = !isTurned ? value : how == TURNED ? !value : how == TRUE;
        if (++OUTCOMES[2 * id + (outcome ? 1 : 0)] <= logs) write(Integer.toString(id).concat(outcome ? " 1" : " 0"));
        return outcome;
    }

    @SuppressWarnings("unchecked")
    public static <T> T copy(T value) {
        if (value == null || !value.getClass().isArray()) return value;
        Object copy = Array.newInstance(value.getClass().getComponentType(), Array.getLength(value));
        for (int at = 0; at < Array.getLength(value); at++) Array.set(copy, at, copy(Array.get(value, at)));
        return (T) copy;
    }

    private static void listen(int id) {
        try {
            if (orders == null) {
                String folder = System.getenv("ORACLE2048_SWITCHES");
                orders = new RandomAccessFile(new File(folder, "orders"), "r");
                log = new FileOutputStream(new File(folder, "log"), true);
            }
            orders.seek((long) cursor * RECORD.capacity());
            if (orders.read(RECORD.array()) < RECORD.capacity() || RECORD.getInt(0) == serial) return;
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        serial = RECORD.getInt(0);
        target = RECORD.getInt(4);
        how = RECORD.getInt(8);
        nth = RECORD.getInt(12);
        logs = RECORD.getInt(16);
        shows = RECORD.getInt(20) != 0;
        isBounded = RECORD.getInt(24) != 0;
        gate = RECORD.getInt(28);
        Arrays.fill(HITS, 0);
        Arrays.fill(OUTCOMES, 0);
        DOORS[id] = true;
        write("#".concat(Integer.toString(serial)));
    }

    private static void write(String line) {
        try {
            log.write(line.concat("\n").getBytes(StandardCharsets.UTF_8));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    /** Numbers and lists. An object in a list is the field that is named for its value. */
    private static String plain(Object value, int nesting) {
        if (value instanceof Number || value instanceof Boolean) return value.toString();
        if (value == null || nesting > NESTING) return "null";
        Object items = value instanceof Collection ? ((Collection<?>) value).toArray() : value;
        if (items.getClass().isArray()) {
            StringJoiner list = new StringJoiner(",", "[", "]");
            for (int at = 0; at < Math.min(Array.getLength(items), LONGEST_LIST); at++) {
                list.add(plain(Array.get(items, at), nesting + 1));
            }
            return list.toString();
        }
        for (Field field : value.getClass().getDeclaredFields()) {
            try {
                if (nesting == 0 || !field.getName().matches("(?i).*(val|num).*")) continue;
                field.setAccessible(true);
                return plain(field.get(value), nesting + 1);
            } catch (IllegalAccessException | RuntimeException closed) {
                break;
            }
        }
        return "null";
    }
}
