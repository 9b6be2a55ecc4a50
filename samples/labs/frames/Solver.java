import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import lab.Event;
import lab.Events;
import lab.Solution;
import lab.Words;

public class Solver {
    static Solution solution;

    /** The newest frame is that of inspect. */
    static Events frame(String run) throws IOException {
        return solution.run(run).events("FrameWord").where("depth", 1);
    }

    static long offset(String place) {
        return Long.parseLong(place.substring("fp".length()));
    }

    static void answerWithSlot(String question, Events frame, String variable) {
        Events locals = frame.where("role", "local");
        solution.number(question, locals.where("name", variable).first().number("index"),
                "From slot 0 on, the slots belong to " + Words.list(locals.texts("name")) + ".");
    }

    static void answerWithReferences(String question, Events frame) {
        List<Long> offsets = new ArrayList<>();
        Events references = frame.where("type", "ref");
        for (String place : references.texts("place")) {
            offsets.add(offset(place));
        }
        solution.set(question, offsets,
                "These are the words of " + Words.list(references.texts("name"))
                        + ". Arrays and boxed numbers are objects too.");
    }

    public static void main(String[] args) throws IOException {
        solution = new Solution(args);
        Generator chosen = new Generator(solution.seed());
        Events frame = frame("base");
        int slots = frame.where("role", "local").count();

        answerWithSlot("slot", frame, chosen.parameters.get(0));
        Event value = frame.where("name", chosen.parameters.get(1)).last();
        solution.number("offset", offset(value.text("place")),
                "Its value is in slot " + value.number("index") + ". The last slot, number " + (slots - 1)
                        + ", is at fp+16, and each earlier one is 8 bytes higher.");
        Event word = frame.where("place", "fp+" + chosen.wordOffset).first();
        solution.name(
                "word", word.text("name"), "Of " + slots + " slots, that word is number " + word.number("index") + ".");
        answerWithReferences("references", frame);
        solution.number("caller", offset(frame.where("name", "saved fp").first().text("value")),
                "Slot 0, at " + frame.first().text("place")
                        + ", was the caller's expr 0, which is 16 bytes below the caller's fp.");

        Events instanceFrame = frame("instance");
        answerWithSlot("instance-slot", instanceFrame, chosen.parameters.get(2));
        answerWithReferences("instance-references", instanceFrame);
        solution.print();
    }
}
