package oracle2048;

import java.awt.event.KeyAdapter;
import java.util.Arrays;

/** Stands in for the packages of Processing. A sketch gets its frames and its keys, and its texts are seen. */
public final class Processing {
    private Processing() {}

    public interface PConstants {
        int CORNER = 0, CORNERS = 1, CLOSE = 2, CENTER = 3, BASELINE = 0, TOP = 101, BOTTOM = 102, RGB = 1, HSB = 3;
        int LEFT = 37, UP = 38, RIGHT = 39, DOWN = 40, CODED = 0xffff;
        char BACKSPACE = 8, TAB = 9, ENTER = 10, RETURN = 13, ESC = 27;
        float PI = (float) Math.PI, HALF_PI = PI / 2, TWO_PI = 2 * PI;
    }

    public static class PFont {}

    public static class JSONArray {}

    public static class JSONObject {}

    public static class PImage {
        public int width = 100, height = 100;

        public void resize(int width, int height) {}
    }

    public static class MouseEvent {
        public int getX() { return 0; }
        public int getY() { return 0; }
        public int getButton() { return 0; }
    }

    public static final class KeyEvent {
        private final java.awt.event.KeyEvent cause;

        private KeyEvent(java.awt.event.KeyEvent cause) { this.cause = cause; }
        public char getKey() { return cause.getKeyChar(); }
        public int getKeyCode() { return cause.getKeyCode(); }
    }

    public static class PApplet implements PConstants {
        public int width, height, frameCount, keyCode, mouseX, mouseY, mouseButton;
        public float frameRate = 60;
        public char key;
        public boolean keyPressed, mousePressed;
        public String[] args;
        private final long began = Stage.currentTimeMillis();
        private boolean isLooping = true, isDue = true;

        public static void main(Class<?> sketch, String... arguments) {
            main(sketch.getName());
        }

        public static void main(String[] arguments) {
            main(arguments[0]);
        }

        public static void main(String sketch, String... arguments) {
            try {
                Class<?> kind = Thread.currentThread().getContextClassLoader().loadClass(sketch);
                runSketch(arguments, (PApplet) kind.getDeclaredConstructor().newInstance());
            } catch (ReflectiveOperationException error) {
                Stage.fail(error.getCause() == null ? error : error.getCause());
            }
        }

        public static void runSketch(String[] arguments, PApplet sketch) {
            Screen.entry = Places.originOf(sketch.getClass(), "keyPressed");
            sketch.settings();
            sketch.setup();
            JFrame window = new JFrame();
            window.addKeyListener(new KeyAdapter() {
                @Override
                public void keyPressed(java.awt.event.KeyEvent event) { sketch.keyPressed(sketch.noted(event, true)); }

                @Override
                public void keyReleased(java.awt.event.KeyEvent event) { sketch.keyReleased(sketch.noted(event, false)); }
            });
            new Timer(16, event -> sketch.drawFrame()).start();
            window.setVisible(true);
        }

        private KeyEvent noted(java.awt.event.KeyEvent event, boolean isDown) {
            key = event.getKeyChar();
            keyCode = event.getKeyCode();
            keyPressed = isDown;
            return new KeyEvent(event);
        }

        private void drawFrame() {
            if (!isLooping && !isDue) return;
            isDue = false;
            frameCount++;
            Screen.SKETCHED.clear();
            draw();
        }

        public void text(Object text, float x, float y, float... box) {
            Screen.SKETCHED.add(Json.object("text", String.valueOf(text), "at", Arrays.asList((int) x, (int) y)));
        }

        /** A picture that slides tells that a move is not over. */
        public void image(PImage picture, float x, float y, float... size) {
            Screen.drawString(null, "", x, y);
        }

        public void size(int width, int height) {
            this.width = width;
            this.height = height;
        }

        public void settings() {}
        public void setup() {}
        public void draw() {}
        public void keyPressed() {}
        public void keyReleased() {}
        public void mousePressed() {}
        public void mouseReleased() {}
        public void mouseClicked() {}
        public void mouseMoved() {}
        public void keyPressed(KeyEvent event) { keyPressed(); }
        public void keyReleased(KeyEvent event) { keyReleased(); }
        public void mousePressed(MouseEvent event) {}
        public void mouseReleased(MouseEvent event) {}
        public void mouseClicked(MouseEvent event) {}
        public void mouseMoved(MouseEvent event) {}

        public void loop() { isLooping = true; }
        public void noLoop() { isLooping = false; }
        public void redraw() { isDue = true; }
        public void exit() { Stage.exit(0); }
        public int millis() { return (int) (Stage.currentTimeMillis() - began); }
        public float random(float high) { return random(0, high); }
        public float random(float low, float high) { return Math.min(lerp(low, high, (float) Stage.random()), Math.nextDown(high)); }
        public static float lerp(float from, float to, float part) { return from + (to - from) * part; }
        public static int abs(int number) { return Math.abs(number); }
        public static float abs(float number) { return Math.abs(number); }
        public static int min(int one, int other) { return Math.min(one, other); }
        public static float min(float one, float other) { return Math.min(one, other); }
        public static int max(int one, int other) { return Math.max(one, other); }
        public static float max(float one, float other) { return Math.max(one, other); }
        public static int floor(float number) { return (int) Math.floor(number); }
        public static String str(Object value) { return String.valueOf(value); }
        public static void println(Object... values) {}

        public PImage loadImage(String name) { return new PImage(); }
        public PFont createFont(String name, Object... rest) { return new PFont(); }
        public int color(float... parts) { return 0; }
        public float textWidth(String text) { return 0; }
        public void background(float... colour) {}
        public void colorMode(float... mode) {}
        public void ellipse(float... place) {}
        public void fill(float... colour) {}
        public void frameRate(float rate) {}
        public void imageMode(int mode) {}
        public void line(float... ends) {}
        public void noFill() {}
        public void noStroke() {}
        public void noTint() {}
        public void popStyle() {}
        public void pushStyle() {}
        public void rect(float... place) {}
        public void rectMode(int mode) {}
        public void smooth(int... level) {}
        public void stroke(float... colour) {}
        public void strokeWeight(float weight) {}
        public void textAlign(int... sides) {}
        public void textFont(PFont font, float... size) {}
        public void textSize(float size) {}
        public void tint(float... colour) {}
    }
}
