package oracle2048;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Hosts a game for `verify-engine`. `src/bind/host/act.rs` lists what it is told to do. */
public final class Host {
    private final URL[] classPath;
    private final Functions functions = new Functions();
    private Map<String, Object> reply;
    private List<String> watched;
    private ClassLoader loader;
    private boolean isPlayed;
    private long seed;

    private Host(List<String> folders, long seed) throws Exception {
        List<URL> urls = new ArrayList<>();
        for (String folder : folders) urls.add(new File(folder).toURI().toURL());
        this.classPath = urls.toArray(new URL[0]);
        this.seed = seed;
    }

    /** Its arguments are where the game's classes and pictures are, and then a seed. */
    public static void main(String[] arguments) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(new FileInputStream(FileDescriptor.in), StandardCharsets.UTF_8));
        PrintStream replies = new PrintStream(new java.io.BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
        int last = arguments.length - 1;
        Host host = new Host(Arrays.asList(arguments).subList(0, last), Long.parseLong(arguments[last]));
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            replies.print(Json.of(host.answer(line)) + "\n");
            if (!requests.ready()) replies.flush();
        }
        Runtime.getRuntime().halt(0);
    }

    private Map<String, Object> answer(String line) throws Exception {
        reply = new LinkedHashMap<>();
        for (String act : line.split(" ; ")) {
            List<String> words = new ArrayList<>();
            for (String word : act.split(" ")) words.add(word.contains("%") ? URLDecoder.decode(word.replace("+", "%2B"), "UTF-8") : word);
            try {
                act(words.get(0), words.subList(1, words.size()));
            } catch (InvocationTargetException error) {
                Stage.fail(error.getCause());
            } catch (Exception | LinkageError error) {
                Stage.fail(error);
            }
        }
        if (isPlayed) Screen.show(reply, watched == null);
        if (isPlayed) reply.put("ended", Stage.hasEnded());
        Stage.show(reply, watched == null);
        reply.put("values", watched == null ? Places.below(Places.roots()) : Places.some(watched));
        return reply;
    }

    private void act(String verb, List<String> words) throws Exception {
        switch (verb) {
            case "forget":
                loader = new URLClassLoader(classPath, Host.class.getClassLoader());
                Stage.clear(++seed, loader);
                Screen.clear();
                Places.forget();
                isPlayed = false;
                break;
            case "seed":
                seed = Long.parseLong(words.get(0));
                break;
            case "run":
                isPlayed = true;
                Stage.run(loader.loadClass(words.get(0)));
                break;
            case "import":
                Places.addClass(Class.forName(words.get(0), false, loader));
                break;
            case "press":
                Stage.press(words.get(0));
                break;
            case "click":
                Stage.act(() -> Screen.click(words.get(0)));
                break;
            case "wait":
                Stage.prolong();
                break;
            case "list":
                functions.list(reply);
                break;
            case "look":
            case "watch":
                watched = verb.equals("look") ? null : words;
                break;
            case "put":
                Places.put(words.get(0), words.get(1), words.subList(2, words.size()));
                break;
            case "set":
                Places.assign(words.get(0), words.get(1));
                break;
            case "make":
                Places.SLOTS.put(words.get(0), functions.blank(words.get(1), Integer.parseInt(words.get(2)), Integer.parseInt(words.get(3))));
                break;
            default:
                Places.SLOTS.remove(words.get(0));
                Places.SLOTS.put(words.get(0), functions.call(words.get(1), words.subList(2, words.size())));
        }
    }
}
