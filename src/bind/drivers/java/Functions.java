package oracle2048;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lists a game's methods and constants, and calls them. */
final class Functions {
    private final Map<Class<?>, List<Executable>> known = new HashMap<>();

    /** In an order that is the same in every run. */
    private List<Executable> of(Class<?> kind) {
        return known.computeIfAbsent(kind, same -> {
            List<Executable> all = new ArrayList<>(Arrays.asList(kind.getDeclaredConstructors()));
            all.removeIf(it -> kind.isEnum() || Modifier.isAbstract(kind.getModifiers()));
            for (Class<?> each = kind; each != null && Places.isUsers(each.getName()); each = each.getSuperclass()) {
                all.addAll(Arrays.asList(each.getDeclaredMethods()));
            }
            all.removeIf(Executable::isSynthetic);
            all.forEach(it -> it.setAccessible(true));
            all.sort(Comparator.comparing(Executable::getParameterCount).thenComparing(Executable::toString));
            return all;
        });
    }

    private static String sortOf(Class<?> kind, String written) {
        if (kind == int.class || kind == short.class || kind == byte.class || kind == Integer.class) return "number";
        if (kind == boolean.class || kind == char.class) return kind == char.class ? "char" : "flag";
        if (kind == String.class || kind == long.class) return kind == long.class ? "bits:long" : "text";
        int depth = written.split("\\[|List<", -1).length - 1;
        boolean isOfNumbers = written.matches(".*\\b(int|long|short|byte|Integer)\\b.*");
        if (depth == 0 || !isOfNumbers) return Places.nameOf(kind);
        return (depth == 1 ? "list:" : "grid:") + (kind.isArray() ? kind.getName().replace(";", "") : "List");
    }

    void list(Map<String, Object> reply) {
        List<Object> functions = new ArrayList<>();
        List<Object> constants = new ArrayList<>();
        for (Object slot : new ArrayList<>(Places.SLOTS.values())) {
            if (!(slot instanceof Class)) continue;
            Class<?> kind = (Class<?>) slot;
            String name = Places.nameOf(kind);
            for (Field field : kind.getDeclaredFields()) {
                boolean isConstant = Modifier.isStatic(field.getModifiers()) && Modifier.isFinal(field.getModifiers());
                if (isConstant) constants.add(Json.object("id", name + "." + field.getName(), "sort", sortOf(field.getType(), "")));
            }
            for (Executable function : of(kind)) {
                boolean isMaker = function instanceof Constructor;
                List<Object> parameters = new ArrayList<>();
                if (!isMaker && !Modifier.isStatic(function.getModifiers())) parameters.add(Json.object("name", "this", "sort", name));
                for (Parameter it : function.getParameters()) {
                    parameters.add(Json.object("name", it.getName(), "sort", sortOf(it.getType(), it.getParameterizedType().getTypeName())));
                }
                String own = isMaker ? kind.getSimpleName() : function.getName();
                String id = name + "." + own + "#" + of(kind).indexOf(function);
                Object origin = Places.originOf(function.getDeclaringClass(), own);
                functions.add(Json.object("id", id, "origin", origin, "parameters", parameters, "makes", isMaker ? name : null));
            }
        }
        reply.put("functions", functions);
        reply.put("constants", constants);
    }

    Object blank(String form, int rows, int cols) throws ClassNotFoundException {
        String type = form.substring(form.indexOf(':') + 1);
        if (form.startsWith("bits")) return 0L;
        if (type.equals("List")) {
            List<Object> all = new ArrayList<>(Collections.nCopies(form.startsWith("list") ? rows * cols : rows, 0));
            if (form.startsWith("grid")) all.replaceAll(row -> new ArrayList<>(Collections.nCopies(cols, 0)));
            return all;
        }
        Class<?> item = Class.forName(type + (type.contains("[L") ? ";" : "")).getComponentType();
        return item.isArray() ? Array.newInstance(item.getComponentType(), rows, cols) : Array.newInstance(item, rows * cols);
    }

    Object call(String id, List<String> words) throws ReflectiveOperationException {
        Class<?> kind = (Class<?>) Places.SLOTS.get(id.substring(0, id.indexOf('.')));
        Executable function = of(kind).get(Integer.parseInt(id.substring(id.indexOf('#') + 1)));
        int first = words.size() - function.getParameterCount();
        Object[] arguments = new Object[function.getParameterCount()];
        for (int nth = 0; nth < arguments.length; nth++) arguments[nth] = Places.value(words.get(first + nth), function.getParameterTypes()[nth]);
        if (function instanceof Constructor) return ((Constructor<?>) function).newInstance(arguments);
        return ((Method) function).invoke(first > 0 ? Places.value(words.get(0), kind) : null, arguments);
    }
}
