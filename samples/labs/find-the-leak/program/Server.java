// The shop's server. This is the file that you may change.
import java.util.Map;
import java.util.TreeMap;

class Server {
    final Map<Integer, byte[]> sessions = new TreeMap<>();
    final Map<Integer, byte[]> uploads = new TreeMap<>();
    final Map<Integer, byte[]> baskets = new TreeMap<>();
    final Map<Integer, byte[]> queries = new TreeMap<>();
    final TreeMap<Integer, byte[]> pages = new TreeMap<>();
    final TreeMap<Integer, byte[]> thumbnails = new TreeMap<>();
    final TreeMap<Integer, byte[]> reviews = new TreeMap<>();

    String logIn(int id, int size, boolean knowsPassword) {
        sessions.put(id, new byte[size]);
        if (!knowsPassword) {
            return "wrong password";
        }
        return close(sessions, id, "welcome");
    }

    String upload(int id, int size, boolean isComplete) {
        uploads.put(id, new byte[size]);
        if (!isComplete) {
            return "connection lost";
        }
        return close(uploads, id, "stored");
    }

    String order(int id, int size, boolean isPaid) {
        baskets.put(id, new byte[size]);
        if (!isPaid) {
            return "card declined";
        }
        return close(baskets, id, "on its way");
    }

    String search(int id, int size, boolean isInTime) {
        queries.put(id, new byte[size]);
        if (!isInTime) {
            return "timed out";
        }
        return close(queries, id, "found");
    }

    static String close(Map<Integer, byte[]> open, int id, String reply) {
        return open.remove(id) == null ? "unknown request" : reply;
    }

    String page(int item) {
        return fetch(pages, item, 1500);
    }

    String thumbnail(int item) {
        return fetch(thumbnails, item, 1800);
    }

    String review(int item) {
        return fetch(reviews, item, 1200);
    }

    static String fetch(TreeMap<Integer, byte[]> shelf, int item, int size) {
        if (shelf.containsKey(item)) {
            return "at once";
        }
        shelf.put(item, new byte[size]);
        if (shelf.size() > 100) {
            shelf.pollFirstEntry();
        }
        return "from disk";
    }
}
