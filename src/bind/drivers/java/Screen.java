package oracle2048;

import java.awt.Component;
import java.awt.Container;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.KeyEventDispatcher;
import java.awt.event.KeyEvent;
import java.awt.event.KeyListener;
import java.awt.geom.Point2D;
import java.awt.image.BufferedImage;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import javax.swing.AbstractButton;
import javax.swing.Action;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JMenu;
import javax.swing.KeyStroke;
import javax.swing.SwingUtilities;
import javax.swing.text.JTextComponent;

/** A game's windows: their keys, their buttons and their texts. Its probed copy calls what is public here. */
public final class Screen {
    static final List<JFrame> FRAMES = new CopyOnWriteArrayList<>();
    /** The texts of a sketch's last frame. */
    static final List<Object> SKETCHED = new CopyOnWriteArrayList<>();
    private static final List<KeyEventDispatcher> DISPATCHERS = new CopyOnWriteArrayList<>();
    private static final List<Object> PASSING = new CopyOnWriteArrayList<>();
    /** A digest of the numbers that a game has drawn on a picture of its own. */
    private static final AtomicInteger OFF_SCREEN = new AtomicInteger();
    private static List<Object> labels = new ArrayList<>();
    private static Thread painter;
    static Object entry;

    private Screen() {}

    static void clear() {
        FRAMES.clear();
        SKETCHED.clear();
        DISPATCHERS.clear();
        PASSING.clear();
        Timer.RUNNING.clear();
    }

    static boolean isOpen() {
        return !FRAMES.isEmpty();
    }

    /** All that is visible within a component, each before its parts. */
    private static List<Component> within(Component component, List<Component> all) {
        if (!component.isVisible()) return all;
        all.add(component);
        Component[] parts = component instanceof JMenu ? ((JMenu) component).getMenuComponents() : component instanceof Container ? ((Container) component).getComponents() : new Component[0];
        for (Component part : parts) within(part, all);
        return all;
    }

    private static List<Component> components() {
        List<Component> all = new ArrayList<>();
        FRAMES.forEach(frame -> within(frame, all));
        return all;
    }

    static void press(String key, boolean isDown) {
        int code = key.length() == 1 ? KeyEvent.getExtendedKeyCodeForChar(key.charAt(0)) : Arrays.asList(10, 32, 37, 38, 39, 40, 0).get(Math.floorMod(Arrays.asList("Enter", "Space", "Left", "Up", "Right", "Down").indexOf(key), 7));
        char letter = key.length() == 1 ? key.charAt(0) : code <= 32 ? (char) code : KeyEvent.CHAR_UNDEFINED;
        deliver(isDown ? KeyEvent.KEY_PRESSED : KeyEvent.KEY_RELEASED, code, letter);
        if (isDown && letter != KeyEvent.CHAR_UNDEFINED) deliver(KeyEvent.KEY_TYPED, KeyEvent.VK_UNDEFINED, letter);
    }

    /** One component has the focus: in the newest window that listens, the first that does. */
    private static void deliver(int kind, int code, char letter) {
        List<JFrame> frames = new ArrayList<>(FRAMES);
        Collections.reverse(frames);
        for (JFrame frame : frames) {
            List<Component> all = within(frame, new ArrayList<>());
            Component focus = all.stream().filter(it -> it.getKeyListeners().length > 0).findFirst().orElse(frame);
            KeyEvent event = new KeyEvent(focus, kind, 0, 0, code, letter);
            for (KeyEventDispatcher dispatcher : DISPATCHERS) dispatcher.dispatchKeyEvent(event);
            for (KeyListener listener : focus.getKeyListeners()) {
                if (entry == null) entry = Places.originOf(listener.getClass(), "keyPressed");
                if (kind == KeyEvent.KEY_PRESSED) listener.keyPressed(event);
                else if (kind == KeyEvent.KEY_TYPED) listener.keyTyped(event);
                else listener.keyReleased(event);
            }
            if (all.stream().anyMatch(it -> isBound(it, event)) || focus.getKeyListeners().length > 0 || !DISPATCHERS.isEmpty()) return;
        }
    }

    private static boolean isBound(Component component, KeyEvent event) {
        KeyStroke stroke = KeyStroke.getKeyStrokeForEvent(event);
        for (int condition = 0; component instanceof JComponent && condition < 3; condition++) {
            Object name = ((JComponent) component).getInputMap(condition).get(stroke);
            Action action = name == null ? null : ((JComponent) component).getActionMap().get(name);
            if (action != null && Places.isUsers(action.getClass().getName())) {
                if (entry == null) entry = Places.originOf(action.getClass(), "actionPerformed");
                SwingUtilities.notifyAction(action, stroke, event, component, 0);
                return true;
            }
        }
        return false;
    }

    private static Map<String, AbstractButton> buttons() {
        Map<String, AbstractButton> buttons = new LinkedHashMap<>();
        for (Component it : components()) {
            boolean isOne = it instanceof AbstractButton && ((AbstractButton) it).getActionListeners().length > 0;
            if (isOne && it.isEnabled()) buttons.put(caption((AbstractButton) it), (AbstractButton) it);
        }
        return buttons;
    }

    /** A picture's name is the best account of what it says. */
    private static String caption(AbstractButton button) {
        boolean isPicture = button.getIcon() != null && (button.getText() == null || button.getText().isEmpty());
        return isPicture ? button.getIcon().toString().replaceAll(".*[/\\\\]|\\.\\w+$|@\\w+$", "") : String.valueOf(button.getText());
    }

    static void click(String text) {
        if (buttons().containsKey(text)) buttons().get(text).doClick(0);
    }

    /** Lays the windows out, and has what is the game's own paint itself on nothing. */
    private static List<Object> paint() throws InterruptedException {
        labels = new ArrayList<>(SKETCHED);
        Stage.handle(() -> {
            painter = Thread.currentThread();
            for (Component it : components()) {
                try {
                    paint(it);
                } catch (ReflectiveOperationException | RuntimeException | LinkageError error) {
                    // There may be no font, and a real screen has more. Its texts so far still count.
                }
            }
            painter = null;
        });
        return labels;
    }

    private static void paint(Component it) throws ReflectiveOperationException {
        java.awt.Point at = new java.awt.Point();
        for (Component outer = it; outer.getParent() != null; outer = outer.getParent()) at.translate(outer.getX(), outer.getY());
        String text = it instanceof JLabel ? ((JLabel) it).getText() : it instanceof AbstractButton ? ((AbstractButton) it).getText() : it instanceof JTextComponent ? ((JTextComponent) it).getText() : null;
        if (text != null) labels.add(Json.object("text", text.replaceAll("<[^>]*>", " "), "at", Arrays.asList(at.x + it.getWidth() / 2, at.y + it.getHeight() / 2)));
        if (it instanceof Container && ((Container) it).getComponentCount() > 0) it.doLayout();
        for (Class<?> kind = it.getClass(); Places.isUsers(kind.getName()); kind = kind.getSuperclass()) {
            for (Method method : kind.getDeclaredMethods()) {
                if (!method.getName().matches("paint(Component)?") || !Arrays.equals(method.getParameterTypes(), new Class<?>[] {Graphics.class})) continue;
                Graphics2D nothing = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB).createGraphics();
                nothing.setClip(0, 0, 0, 0);
                nothing.translate(at.x, at.y);
                nothing.setFont(it.getFont());
                method.setAccessible(true);
                method.invoke(it, nothing);
                return;
            }
        }
    }

    static String picture() throws InterruptedException {
        return (isOpen() ? paint().toString() : "") + OFF_SCREEN.getAndSet(0);
    }

    static void show(Map<String, Object> reply, boolean isWhole) throws InterruptedException {
        List<Object> all = isOpen() ? paint() : new ArrayList<>();
        all.addAll(PASSING);
        PASSING.clear();
        reply.put("labels", all);
        if (isWhole && isOpen()) reply.put("buttons", buttons().keySet());
        if (isWhole && entry != null) reply.put("entry", entry);
    }

    /** The game's own code that has called, but for a helper that only fetches a key. */
    static Object caller() {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (Places.isUsers(frame.getClassName()) && !frame.getMethodName().matches("(?i)(get|read|ask|prompt|input).*")) {
                return Places.origin(frame.getClassName(), frame.getMethodName(), frame.getLineNumber());
            }
        }
        return null;
    }

    public static void drawString(Object on, Object text, double x, double y) {
        if (Thread.currentThread() == painter && on instanceof Graphics2D) {
            Point2D at = ((Graphics2D) on).getTransform().transform(new Point2D.Double(x, y), null);
            labels.add(Json.object("text", String.valueOf(text), "at", Arrays.asList((int) at.getX(), (int) at.getY())));
        } else if (!String.valueOf(text).matches(".*\\p{L}.*")) {
            OFF_SCREEN.addAndGet((text + " " + x + " " + y).hashCode());
        } else if (PASSING.size() < 50) {
            say(text);
        }
    }

    /** Every question is answered with no. */
    public static int dialog(Object owner, Object message, Object... rest) {
        say(message + " " + (rest.length > 0 && rest[0] instanceof String ? rest[0] : ""));
        return javax.swing.JOptionPane.NO_OPTION;
    }

    public static String input(Object... all) {
        dialog(null, all[Math.min(1, all.length - 1)]);
        return "4";
    }

    private static void say(Object text) {
        PASSING.add(Json.object("text", String.valueOf(text), "gone", true));
    }

    public static void addKeyEventDispatcher(KeyEventDispatcher dispatcher) {
        DISPATCHERS.add(dispatcher);
    }
}
