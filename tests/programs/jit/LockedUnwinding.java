// An exception that passes through compiled synchronized methods, inlined or not, unlocks exactly their objects.
// compiled: LockedUnwinding::descend
public class LockedUnwinding {
    static final RuntimeException FAILURE = new RuntimeException();

    final LockedUnwinding next;

    LockedUnwinding(LockedUnwinding next) {
        this.next = next;
    }

    synchronized int descend() {
        if (next == null) {
            throw FAILURE;
        }
        return unlocked() + 1;
    }

    int unlocked() {
        return next.descend();
    }

    public static void main(String[] args) {
        LockedUnwinding first = null;
        for (int i = 0; i < 50; i++) {
            first = new LockedUnwinding(first);
        }
        int held = 0;
        for (int round = 0; round < 400; round++) {
            synchronized (first.next) {
                try {
                    first.descend();
                } catch (RuntimeException e) {
                    for (LockedUnwinding link = first; link != null; link = link.next) {
                        held += Thread.holdsLock(link) ? 1 : 0;
                    }
                }
            }
        }
        System.out.println(held); // expect: 400
    }
}
