package oracle2048;

import java.awt.event.ActionEvent;
import java.awt.event.ActionListener;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Stands in for Swing's timer. It fires once a frame, whatever its delay. */
@SuppressWarnings("serial")
public class Timer extends javax.swing.Timer {
    /** A timer that was there before the key, and is slower than this, counts the player's time. */
    private static final int SLOW = 500;

    static final List<Timer> RUNNING = new CopyOnWriteArrayList<>();
    private boolean isStanding;

    public Timer(int delay, ActionListener listener) {
        super(delay, listener);
    }

    @Override
    public void start() {
        if (!isRunning()) RUNNING.add(this);
        isStanding = false;
    }

    @Override
    public void stop() {
        RUNNING.remove(this);
    }

    @Override
    public boolean isRunning() {
        return RUNNING.contains(this);
    }

    static boolean isAnyRunning() {
        return RUNNING.stream().anyMatch(timer -> timer.getDelay() < SLOW);
    }

    /** Gives whether one that the last key has started is still running. */
    static boolean tick(boolean fires) throws InterruptedException {
        boolean isAwaited = false;
        for (Timer timer : RUNNING) {
            boolean isSlow = timer.isRepeats() && timer.getDelay() >= SLOW;
            isAwaited |= !timer.isStanding && !isSlow;
            if (!fires || isSlow) continue;
            if (!timer.isRepeats()) timer.stop();
            Stage.handle(() -> timer.fireActionPerformed(new ActionEvent(timer, 0, null)));
        }
        return isAwaited;
    }

    static void leaveStanding() {
        RUNNING.forEach(timer -> timer.isStanding = true);
    }
}
