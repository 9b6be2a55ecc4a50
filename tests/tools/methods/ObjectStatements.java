package methods;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import methods.Scope.Role;

/**
 * Statements for escape analysis: small objects that are merged, linked in cycles, compared and locked, and that
 * escape on some paths. Holes such as $Cell are filled here, and those such as #int by {@link Expressions}.
 */
final class ObjectStatements {
    private static final Pattern HOLE = Pattern.compile("\\$(\\w+)");
    private static final List<String> TYPES = List.of("Cell", "Cell", "Cell", "Pair", "Pair", "Integer", "Maybe", "Cells");

    private static final List<String> USES = List.of("$Cell.number += #int;", "$Cell.tiny = #byte;",
            "$Cell.weight = #double;", "$Cell.next = $Cell;", "$Cell.next = $Cell;", "$Cell.item = $Pair;",
            "$Cell.item = $Integer;", "$Cell.add(#int);", "$Cell.addTo($Cell, small);", "$Cells[1] = $Cell;",
            "if (#rare) $Cells[small & 1] = $Cell;", "if (#rare) keep($Cell);", "if (#rare) kept = $Cell;",
            "if (small == 3) keep($Cell);", "if (#rare) sum += opaque($Pair);", "if (small == 2) sum += opaque($Integer);",
            "if (#rare) sum += bits(Thread.holdsLock($Cell));", "if (small == 4) sum += bits(Thread.holdsLock($Cell));",
            "sum = sum * 3 + bits($Cell == $Cell);", "sum = sum * 3 + bits($Pair == $Pair);",
            "sum = sum * 3 + bits($Integer == $Integer);", "sum = sum * 3 + bits($Pair == ORIGIN);",
            "sum = sum * 3 + bits($Cell.item instanceof Pair);", "sum += bits($Cell.next);", "sum += bits($Pair);",
            "sum += $Maybe.orElse((int) #int);", "sum += $Integer;", "keep(null);", "sharedPair.y += #int;",
            "if (kept != null) kept.number++;", "for (Cell each : java.util.Arrays.asList($Cell, $Cell)) sum += bits(each);",
            "sum += new byte[] {#byte, 2}[0] + new long[] {#long, 1}[#rare ? 0 : 1];");

    private final Dice dice;
    private final Scope scope;

    ObjectStatements(Dice dice, Scope scope) {
        this.dice = dice;
        this.scope = scope;
    }

    String declaration() {
        String type = dice.pick(TYPES);
        String name = dice.freshName("o");
        String text = declared(type) + " " + name + " = " + fresh(type, 2) + ";";
        scope.add(declared(type), name, Role.VARIABLE);
        return text;
    }

    String statement() {
        String type = dice.pick(TYPES);
        List<String> names = scope.names(declared(type), Role.VARIABLE);
        if (names.isEmpty() || dice.percent(60)) {
            return dice.percent(15) ? declaration() : fill(dice.pick(USES), 1);
        }
        String name = dice.pick(names);
        return dice.pick("", "", "if (#boolean) ", "if (#rare) ") + name + " = " + fresh(type, 1) + ";";
    }

    String lock() {
        return fill("synchronized ($Cell)", 0);
    }

    private static String declared(String type) {
        return type.equals("Maybe") ? "java.util.Optional<Integer>" : type.equals("Cells") ? "Cell[]" : type;
    }

    private String fill(String template, int depth) {
        return HOLE.matcher(template).replaceAll(hole -> Matcher.quoteReplacement(value(hole.group(1), depth)));
    }

    private String value(String type, int depth) {
        List<String> names = scope.names(declared(type));
        return names.isEmpty() || depth > 0 && dice.percent(20) ? fresh(type, depth - 1) : dice.pick(names);
    }

    /** The first template of each type has no hole for an object. */
    private String fresh(String type, int depth) {
        List<String> templates = switch (type) {
            case "Cell" -> List.of("new Cell(#int)", "new Cell(#int)", "(#boolean ? $Cell : $Cell)", "$Cell.next",
                    "(#boolean ? new Cell(1) : new Cell(#int))", "(#rare ? null : $Cell)", "$Cells[0]", "$Cell");
            case "Pair" -> List.of("new Pair(#double, #long)", "$Pair.plus($Pair)", "$Pair.plus($Pair)", "ORIGIN",
                    "(#boolean ? $Pair : $Pair)", "(#boolean ? ORIGIN : new Pair(1, #long))",
                    "(#boolean && sharedPair != null ? sharedPair : new Pair(2, #long))", "(#rare ? null : $Pair)");
            case "Integer" -> List.of("Integer.valueOf(#int)", "Integer.valueOf(small * 40)",
                    "Integer.valueOf($Integer + 50)", "(#rare ? null : $Integer)", "$Maybe.orElse($Integer)");
            case "Maybe" -> List.of("java.util.Optional.of(small * 40)", "java.util.Optional.ofNullable($Integer)",
                    "$Maybe.map(n -> n + limit * 30)", "$Maybe.filter(n -> n > small * 20)");
            default -> List.of("(new Cell[] {new Cell(1), new Cell(small)})", "(new Cell[] {$Cell, $Cell})");
        };
        return fill(depth < 0 ? templates.get(0) : dice.pick(templates), depth);
    }
}
