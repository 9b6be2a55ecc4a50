// Makes six young objects, a to f, and puts each where its argument says. Then it fills eden four times.
import cortado.VM;
import java.util.List;

public class Stores {
    static final int CARD = 512;
    static final int ARRAY_HEADER = 12;
    /** With its header and 4 bytes for each element, a table covers exactly 8 cards. */
    static final int TABLE_LENGTH = 1021;
    static final int HAND = 0, TABLE = 1, BOTH = 2, ABANDONED = 3, ERASED = 4;

    static Object[] run(int[] places, int[] indexes) {
        padToNextCard();
        Object[] table = new Object[TABLE_LENGTH]; // Both are so large that they begin in the old generation.
        Object[] abandoned = new Object[TABLE_LENGTH];
        Object[] hand = new Object[6]; // This one is young.
        for (int i = 0; i < 6; i++) {
            Object young = new byte[(64 << i) - ARRAY_HEADER]; // a has 64 bytes, b has 128, and so on.
            int index = indexes[i];
            switch (places[i]) {
                case HAND -> hand[i] = young;
                case TABLE -> table[index] = young;
                case BOTH -> hand[i] = table[index] = young;
                case ABANDONED -> abandoned[index] = young;
                case ERASED -> {
                    table[index] = young;
                    table[index] = null;
                }
                default -> {}
            }
        }
        abandoned = null;
        VM.postFrames();
        for (int round = 1; round <= 4; round++) {
            fillEden();
        }
        return table;
    }

    /** Allocates until a young collection has run, which moves the witness. */
    static void fillEden() {
        Object witness = new Object();
        long address = VM.addressOf(witness);
        for (int i = 0; i < 200 && VM.addressOf(witness) == address; i++) {
            int length = new byte[2000].length;
        }
    }

    static void padToNextCard() {
        int large = 8 * CARD - ARRAY_HEADER;
        long address = VM.addressOf(new byte[large]);
        int length = new byte[large + (int) (-address & (CARD - 1))].length;
    }

    public static void main(String[] args) {
        int[] places = new int[6];
        int[] indexes = new int[6];
        for (int i = 0; i < 6; i++) {
            String[] words = args[i].split(":");
            places[i] = List.of("hand", "table", "both", "abandoned", "erased").indexOf(words[0]);
            indexes[i] = words.length > 1 ? Integer.parseInt(words[1]) : 0;
        }
        VM.addressOf(new Object[0]); // Linking allocates too, so it must not come after the mark.
        VM.markStart();
        run(places, indexes);
        System.out.println("done");
    }
}
