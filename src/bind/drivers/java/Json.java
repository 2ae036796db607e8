package oracle2048;

import java.util.LinkedHashMap;
import java.util.Map;

/** Writes maps, lists and plain values, in ASCII. */
final class Json {
    private Json() {}

    /** Names and values in turn. */
    static Map<String, Object> object(Object... parts) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int at = 0; at < parts.length; at += 2) object.put((String) parts[at], parts[at + 1]);
        return object;
    }

    static String of(Object value) {
        return write(value, new StringBuilder()).toString();
    }

    private static StringBuilder write(Object value, StringBuilder json) {
        String comma = "";
        if (value instanceof Map) {
            json.append('{');
            for (Map.Entry<?, ?> member : ((Map<?, ?>) value).entrySet()) {
                write(member.getValue(), write(member.getKey(), json.append(comma)).append(':'));
                comma = ",";
            }
            return json.append('}');
        } else if (value instanceof Iterable) {
            json.append('[');
            for (Object item : (Iterable<?>) value) {
                write(item, json.append(comma));
                comma = ",";
            }
            return json.append(']');
        } else if (value instanceof String) {
            json.append('"');
            for (char unit : ((String) value).toCharArray()) {
                boolean isPlain = unit >= ' ' && unit < 127 && unit != '"' && unit != '\\';
                if (isPlain) json.append(unit);
                else json.append("\\u").append(Integer.toHexString(0x10000 | (Character.isSurrogate(unit) ? '?' : unit)), 1, 5);
            }
            return json.append('"');
        }
        return json.append(value);
    }
}
