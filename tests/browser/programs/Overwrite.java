// Overwrites a reference again and again, while a concurrent marker has a long list to get through.
public class Overwrite {
    record Link(Link next) {}

    static class Item {}

    static Link list;
    Item item;

    public static void main(String[] args) {
        for (int i = 0; i < 20_000; i++) list = new Link(list);
        Overwrite holder = new Overwrite();
        for (int i = 0; i < 100_000; i++) {
            holder.item = new Item();
        }
    }
}
