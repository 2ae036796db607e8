package oracle2048;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.swing.JLabel;

/** Reads and writes what a game holds. A place is named as `Game.score` or `Board().tiles`. */
public final class Places {
    private static final int MOST_PLACES = 3000;
    private static final int MOST_ITEMS = 300;
    private static final Object NOT_PLAIN = new Object();

    /** What the harness has made or been returned; the game's classes; the newest object of each; and its local tables. */
    static final Map<String, Object> SLOTS = Collections.synchronizedMap(new LinkedHashMap<>());

    /** For a board that holds no object where it has no tile: one to copy, by its place. */
    private static final Map<String, Object> SPECIMENS = new HashMap<>();

    private static final Map<String, Boolean> USERS = new java.util.concurrent.ConcurrentHashMap<>();
    private static final ClassValue<Map<String, Field>> FIELDS = new ClassValue<Map<String, Field>>() {
        @Override
        protected Map<String, Field> computeValue(Class<?> kind) {
            Map<String, Field> fields = new LinkedHashMap<>();
            for (; kind != null && isUsers(kind.getName()); kind = kind.getSuperclass()) {
                for (Field field : kind.getDeclaredFields()) {
                    field.setAccessible(true);
                    if (!field.isSynthetic()) fields.putIfAbsent(field.getName(), field);
                }
            }
            return fields;
        }
    };

    private Places() {}

    /** A probed copy calls this as an object is made, and as a table is declared. */
    public static void note(String name, Object value) {
        SLOTS.put(name, value);
    }

    static void addClass(Class<?> kind) {
        SLOTS.put(nameOf(kind), kind);
    }

    static String nameOf(Class<?> kind) {
        return kind.getName().replace('.', '/');
    }

    static void forget() {
        SLOTS.clear();
        SPECIMENS.clear();
    }

    static boolean isUsers(String className) {
        return USERS.computeIfAbsent(className, name -> !name.matches("(javax?|jdk|sun|com\\.sun|oracle2048)\\..*|\\[.*"));
    }

    /** The harness finds its file and its line by its name. */
    static Object origin(String className, String method, int line) {
        return Json.object("name", className.replaceAll("\\$\\d+", "").replaceAll(".*[.$]", "") + "." + method, "file", "", "line", line);
    }

    static Object originOf(Class<?> kind, String method) {
        return origin(kind.getName(), method, 0);
    }

    /** The static fields of a class, or the others of an object. */
    private static Map<String, Object> fields(Object value) {
        Map<String, Object> found = new LinkedHashMap<>();
        if (value instanceof JLabel) found.put("text", ((JLabel) value).getText());
        for (Field field : FIELDS.get(value instanceof Class ? (Class<?>) value : value.getClass()).values()) {
            try {
                if (Modifier.isStatic(field.getModifiers()) == value instanceof Class) found.put(field.getName(), field.get(value));
            } catch (IllegalAccessException | LinkageError error) {
                // Its class cannot be set up here.
            }
        }
        return found;
    }

    private static Object plain(Object value) {
        if (value instanceof Enum || value instanceof Character) return value instanceof Enum ? ((Enum<?>) value).name() : value.toString();
        if (value instanceof String) return ((String) value).substring(0, Math.min(40, ((String) value).length()));
        if (value instanceof Double || value instanceof Float) return Double.isFinite(((Number) value).doubleValue()) ? value : null;
        return value == null || value instanceof Number || value instanceof Boolean ? value : NOT_PLAIN;
    }

    /** An array or a collection as a list, through which it can be written. Anything else is null. */
    @SuppressWarnings("unchecked")
    private static List<Object> listed(Object value) {
        if (value instanceof Map) return new ArrayList<>(((Map<?, ?>) value).values());
        if (value instanceof Collection) return value instanceof List ? (List<Object>) value : new ArrayList<>((Collection<?>) value);
        if (value == null || !value.getClass().isArray()) return null;
        return new AbstractList<Object>() {
            @Override
            public Object get(int at) {
                return Array.get(value, at);
            }

            @Override
            public Object set(int at, Object item) {
                Array.set(value, at, item);
                return item;
            }

            @Override
            public int size() {
                return Array.getLength(value);
            }
        };
    }

    /** Nested lists of plain values, or of objects with their plain fields. */
    private static Object dump(Object value, int depth) {
        List<Object> items = listed(value);
        if (items != null) {
            List<Object> dumped = new ArrayList<>();
            for (int at = 0; at < items.size() && items.size() <= MOST_ITEMS && depth < 3; at++) dumped.add(dump(items.get(at), depth + 1));
            return dumped;
        } else if (plain(value) != NOT_PLAIN) {
            return plain(value);
        }
        Map<String, Object> fields = fields(value);
        fields.replaceAll((name, it) -> plain(it));
        fields.values().removeIf(it -> it == NOT_PLAIN);
        return fields;
    }

    static Map<String, Object> roots() {
        Map<String, Object> roots = new LinkedHashMap<>(SLOTS);
        for (Object it : new ArrayList<>(roots.values())) {
            if (it != null && isUsers(it.getClass().getName())) addClass(it.getClass());
        }
        return new LinkedHashMap<>(SLOTS);
    }

    /** All that can be reached from some places, the nearest first. The newest object of a class is
     * given under its owner too, since a newer one may be only a copy. */
    static Map<String, Object> below(Map<String, Object> starts) {
        Map<String, Object> found = new LinkedHashMap<>();
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Map.Entry<String, Object>> waiting = new ArrayDeque<>(starts.entrySet());
        while (!waiting.isEmpty() && found.size() < MOST_PLACES) {
            Map.Entry<String, Object> next = waiting.poll();
            Object value = next.getValue();
            if (plain(value) != NOT_PLAIN || listed(value) != null) {
                found.put(next.getKey(), dump(value, 0));
            } else if (next.getKey().split("\\.").length < 5 && (starts.containsKey(next.getKey()) || seen.add(value) || next.getKey().matches("(it|result)\\b.*"))) {
                fields(value).forEach((name, it) -> waiting.add(new java.util.AbstractMap.SimpleEntry<>(next.getKey() + "." + name, it)));
            }
        }
        return found;
    }

    private static Field field(Object holder, String name) {
        return FIELDS.get(holder instanceof Class ? (Class<?>) holder : holder.getClass()).get(name);
    }

    static Object find(String place) throws IllegalAccessException {
        int dot = place.lastIndexOf('.');
        if (dot < 0 && !SLOTS.containsKey(place)) roots();
        if (dot < 0) return SLOTS.get(place);
        Object holder = find(place.substring(0, dot));
        Field field = field(holder, place.substring(dot + 1));
        return field == null ? fields(holder).get(place.substring(dot + 1)) : field.get(holder);
    }

    /** One that ends in `.*` stands for all below it. */
    static Map<String, Object> some(List<String> watched) {
        Map<String, Object> found = new LinkedHashMap<>();
        for (String place : watched) {
            try {
                String root = place.replace(".*", "");
                if (root.equals(place)) found.put(place, dump(find(place), 0));
                else found.putAll(below(Collections.singletonMap(root, find(root))));
            } catch (IllegalAccessException | RuntimeException error) {
                // It is not there now.
            }
        }
        return found;
    }

    /** What a word stands for, as a value of some type. */
    static Object value(String word, Class<?> kind) throws IllegalAccessException {
        if (word.startsWith("@") || word.equals("null")) return word.equals("null") ? null : find(word.substring(1));
        String text = word.startsWith("'") ? word.substring(1) : word;
        for (Object member : kind.isEnum() ? kind.getEnumConstants() : new Object[0]) {
            if (((Enum<?>) member).name().equals(text)) return member;
        }
        if (kind == char.class || kind == Character.class) return word.startsWith("'") ? text.charAt(0) : (char) Integer.parseInt(text);
        if (word.startsWith("'")) return kind == int.class ? (Object) (int) text.charAt(0) : text;
        if (word.equals("true") || word.equals("false")) return Boolean.valueOf(word);
        java.math.BigDecimal number = new java.math.BigDecimal(word);
        String name = kind.getSimpleName().toLowerCase();
        if (name.equals("long")) return number.longValue();
        if (name.equals("short")) return number.shortValue();
        if (name.equals("byte")) return number.byteValue();
        if (name.equals("float")) return number.floatValue();
        return name.equals("double") ? (Object) number.doubleValue() : (Object) number.intValue();
    }

    private static void set(Object holder, String name, String word) throws IllegalAccessException {
        Field field = field(holder, name);
        if (field == null) ((JLabel) holder).setText((String) value(word, String.class));
        else field.set(holder, value(word, field.getType()));
    }

    static void assign(String place, String word) throws IllegalAccessException {
        int dot = place.lastIndexOf('.');
        if (dot < 0) SLOTS.put(place, value(word, long.class));
        else set(find(place.substring(0, dot)), place.substring(dot + 1), word);
    }

    /** `field` is that of a tile object, or a dash where the cells are plain. */
    static void put(String place, String field, List<String> cells) throws ReflectiveOperationException {
        Object table = find(place);
        List<Object> rows = listed(listed(table).get(0)) == null ? Collections.singletonList(table) : listed(table);
        if (cells.stream().anyMatch(it -> it.contains("="))) {
            rows.forEach(row -> listed(row).forEach(it -> SPECIMENS.putIfAbsent(place, it)));
        }
        int cols = cells.size() / rows.size();
        for (int nth = 0; nth < cells.size(); nth++) {
            Object holder = rows.get(nth / cols);
            List<Object> row = listed(holder);
            Object old = row.get(nth % cols);
            if (cells.get(nth).contains("=")) {
                Object tile = copy(SPECIMENS.get(place));
                for (String pair : cells.get(nth).split(",")) set(tile, pair.split("=")[0], pair.split("=")[1]);
                row.set(nth % cols, tile);
            } else if (field.equals("-") || SPECIMENS.containsKey(place)) {
                Class<?> kind = holder.getClass().isArray() ? holder.getClass().getComponentType() : old == null ? int.class : old.getClass();
                row.set(nth % cols, value(cells.get(nth), kind));
            } else {
                // Empty cells may all be one object.
                if (!(old instanceof java.awt.Component)) row.set(nth % cols, copy(old));
                set(row.get(nth % cols), field, cells.get(nth));
            }
        }
    }

    /** No constructor runs, as none does for an object that is read back from a file. */
    private static Object copy(Object tile) throws ReflectiveOperationException {
        Field only = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        only.setAccessible(true);
        Object copy = only.getType().getMethod("allocateInstance", Class.class).invoke(only.get(null), tile.getClass());
        for (Class<?> kind = tile.getClass(); isUsers(kind.getName()); kind = kind.getSuperclass()) {
            for (Field field : kind.getDeclaredFields()) {
                field.setAccessible(true);
                if (!Modifier.isStatic(field.getModifiers())) field.set(copy, field.get(tile));
            }
        }
        return copy;
    }
}
