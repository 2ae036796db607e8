package oracle2048;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;

/** Logs the steps and the arrays of a probed program. `trace/record/log.rs` gives the format. */
public final class Probe extends Thread {
    private static final int CLOSE_UP = 2, LOTS = 97, SLICES = 12, NESTING = 4, SHORT_TEXT = 12;

    /** The calls that are under way. */
    public static int depth;

    private static final StringTokenizer WATCH;
    private static final FileOutputStream LOG;

    static {
        try {
            byte[] watch = Files.readAllBytes(Paths.get("oracle2048-watch"));
            WATCH = new StringTokenizer(new String(watch, StandardCharsets.UTF_8));
            LOG = new FileOutputStream("oracle2048-log");
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private static final String WANTED = WATCH.nextToken();
    private static final long WIDTH = next(), FLAT = next(), POISONED = next(), BYTES = next();
    private static final long THINNED = next(), SPARED = next(), ODDS = next();
    private static final long[] QUOTAS = new long[(int) next()];
    private static final StringBuilder TEXT = new StringBuilder();
    private static final Map<Class<?>, List<Field>> FIELDS = new HashMap<>();
    private static long step, level, phaseEnd, phasesLeft, written;

    static {
        for (int site = 0; site < QUOTAS.length; site++) QUOTAS[site] = next();
        phasesLeft = next();
        Runtime.getRuntime().addShutdownHook(new Probe());
    }

    private Probe() {}

    /** The program has ended by itself. */
    @Override
    public void run() {
        TEXT.append("end\n");
        flush();
    }

    /** Counts a step, and gives whether its variables are wanted. */
    public static boolean at(int site) {
        step++;
        while (step >= phaseEnd) {
            if (phasesLeft-- == 0) halt();
            phaseEnd = next();
            level = next();
        }
        if (level == 0 && QUOTAS[site] == 0) return false;
        if (TEXT.length() > 1 << 14) flush();
        if (written > BYTES) halt();
        TEXT.append(step).append(' ').append(site).append(' ').append(depth).append('\n');
        if (QUOTAS[site] == 0) return level == CLOSE_UP;
        QUOTAS[site]--;
        return true;
    }

    /** Whether the call that has just begun at this site is to return at once. */
    public static boolean givesUp(int site) {
        return site == THINNED && depth > SPARED && step % LOTS < ODDS;
    }

    /** Shows names and values, which come in turns. A class stands for its static fields. */
    public static void show(Object[] variables) {
        for (int nth = 0; nth < variables.length; nth += 2) {
            String name = (String) variables[nth];
            Object value = variables[nth + 1];
            if (!(value instanceof Class)) {
                variable(name, value);
                continue;
            }
            for (Field field : fields((Class<?>) value)) {
                if (!Modifier.isStatic(field.getModifiers())) continue;
                variable(name.concat(field.getName()), read(field, null));
            }
        }
    }

    private static void variable(String name, Object value) {
        if (level != CLOSE_UP && !WANTED.equals("*") && !WANTED.equals(name)) return;
        int line = TEXT.length();
        int start = TEXT.append('=').append(name).append(' ').length();
        value(value, 0, 0);
        char first = TEXT.charAt(start);
        TEXT.append('\n');
        if (first == 'n' || first != '[' && level != CLOSE_UP) TEXT.setLength(line);
    }

    /** The value as numbers, short texts and lists. An object is the list of its fields. */
    private static void value(Object value, int rank, int nesting) {
        if (value instanceof Number || value instanceof Boolean) {
            TEXT.append(value);
        } else if (value instanceof String || value instanceof Character || value instanceof Enum) {
            String text = value instanceof Enum ? ((Enum<?>) value).name() : value.toString();
            boolean isShort = text.length() <= SHORT_TEXT && text.matches("\\w*");
            TEXT.append(isShort ? "\"".concat(text).concat("\"") : "null");
        } else if (value == null || nesting > NESTING) {
            TEXT.append("null");
        } else if (value.getClass().isArray() || value instanceof Collection && !isUsers(value)) {
            list(items(value, rank), rank + 1, nesting);
        } else if (isUsers(value)) {
            List<Object> values = new ArrayList<>();
            for (Field field : fields(value.getClass())) {
                if (!Modifier.isStatic(field.getModifiers())) values.add(read(field, value));
            }
            list(values, 0, nesting);
        } else {
            TEXT.append("null");
        }
    }

    private static void list(List<Object> items, int rank, int nesting) {
        TEXT.append('[');
        for (int nth = 0; nth < items.size(); nth++) {
            if (nth > 0) TEXT.append(',');
            value(items.get(nth), rank, nesting + 1);
        }
        TEXT.append(']');
    }

    /** As many items of an array or a collection as a board may reach. */
    private static List<Object> items(Object value, int rank) {
        List<Object> items = new ArrayList<>();
        Iterator<?> rest = value instanceof Collection ? ((Collection<?>) value).iterator() : null;
        long limit = rank > 0 ? WIDTH : FLAT;
        while (items.size() < limit
                && (rest == null ? items.size() < Array.getLength(value) : rest.hasNext())) {
            Object item = rest == null ? Array.get(value, items.size()) : rest.next();
            if (rank == 0 && !(item instanceof Number)) limit = Math.max(WIDTH, SLICES);
            items.add(item);
        }
        return items;
    }

    private static boolean isUsers(Object value) {
        return value.getClass().getClassLoader() == Probe.class.getClassLoader();
    }

    private static List<Field> fields(Class<?> type) {
        List<Field> fields = FIELDS.get(type);
        if (fields == null) {
            fields = new ArrayList<>();
            for (Field field : type.getDeclaredFields()) {
                field.setAccessible(true);
                if (!field.isSynthetic()) fields.add(field);
            }
            FIELDS.put(type, fields);
        }
        return fields;
    }

    private static Object read(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException error) {
            return null;
        }
    }

    private static long next() {
        return Long.parseLong(WATCH.nextToken());
    }

    private static void flush() {
        try {
            LOG.write(TEXT.toString().getBytes(StandardCharsets.UTF_8));
        } catch (IOException error) {
            Runtime.getRuntime().halt(1);
        }
        written += TEXT.length();
        TEXT.setLength(0);
    }

    private static void halt() {
        flush();
        Runtime.getRuntime().halt(0);
    }
}
