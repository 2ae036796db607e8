package oracle2048;

import java.awt.Component;
import java.awt.Container;
import java.awt.Image;
import java.awt.event.WindowListener;
import javax.swing.JLayeredPane;
import javax.swing.JMenuBar;
import javax.swing.JRootPane;
import javax.swing.WindowConstants;

/** Stands in for a frame or a dialog, which cannot be made without a screen. All within it is real. */
@SuppressWarnings({"serial", "this-escape"})
public class JFrame extends Container implements WindowConstants {
    public static final int MAXIMIZED_BOTH = 6;

    private final JRootPane root = new JRootPane();
    private String title = "";

    public JFrame() {
        super.setVisible(false);
        super.setLayout(new java.awt.BorderLayout());
        super.addImpl(root, null, -1);
    }

    public JFrame(String title) {
        this();
        this.title = title;
    }

    /** A dialog's owner, its title, and whether it is modal. */
    public JFrame(Component owner, Object... rest) {
        this();
    }

    @Override
    protected void addImpl(Component child, Object constraints, int index) {
        getContentPane().add(child, constraints, index);
    }

    @Override
    public void remove(Component child) {
        getContentPane().remove(child);
    }

    @Override
    public void setLayout(java.awt.LayoutManager layout) {
        getContentPane().setLayout(layout);
    }

    @Override
    public void setVisible(boolean isVisible) {
        super.setVisible(isVisible);
        Screen.FRAMES.remove(this);
        if (isVisible) Screen.FRAMES.add(this);
    }

    public void dispose() { setVisible(false); }
    public void pack() { setSize(root.getPreferredSize()); }
    public Container getContentPane() { return root.getContentPane(); }
    public void setContentPane(Container pane) { root.setContentPane(pane); }
    public JRootPane getRootPane() { return root; }
    public JLayeredPane getLayeredPane() { return root.getLayeredPane(); }
    public Component getGlassPane() { return root.getGlassPane(); }
    public void setGlassPane(Component pane) { root.setGlassPane(pane); }
    public void setJMenuBar(JMenuBar menus) { root.setJMenuBar(menus); }
    public String getTitle() { return title; }
    public void setTitle(String title) { this.title = title; }
    public void setDefaultCloseOperation(int operation) {}
    public void setResizable(boolean isResizable) {}
    public void setUndecorated(boolean isUndecorated) {}
    public void setAlwaysOnTop(boolean isOnTop) {}
    public void setModal(boolean isModal) {}
    public void setExtendedState(int state) {}
    public void setLocationRelativeTo(Component other) {}
    public void setLocationByPlatform(boolean isByPlatform) {}
    public void setIconImage(Image icon) {}
    public void addWindowListener(WindowListener listener) {}
    public void toFront() {}
    public static void setDefaultLookAndFeelDecorated(boolean isDecorated) {}
}
