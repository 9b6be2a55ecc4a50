// Each window is closed and forgotten, but the event bus still knows it.
//   ./dev run -XX:+PrintLeakReport samples/leaks/ForgottenListener.java
import java.util.ArrayList;
import java.util.List;

public class ForgottenListener {
    static final EventBus bus = new EventBus();

    public static void main(String[] args) {
        for (int i = 0; i < 2000; i++) {
            Window window = new Window(bus);
            window.close();
        }
        System.out.println(bus.listeners.size()); // expect: 2000
    }
}

class EventBus {
    final List<Runnable> listeners = new ArrayList<>();
}

class Window {
    private final int[] pixels = new int[1000];
    private boolean isOpen = true;

    Window(EventBus bus) {
        // The method reference holds on to `this`.
        bus.listeners.add(this::repaint);
    }

    void repaint() {
        if (isOpen) pixels[0]++;
    }

    // The leak: it does not remove the listener.
    void close() {
        isOpen = false;
    }
}
