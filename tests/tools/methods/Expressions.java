package methods;

import static methods.Type.BOOLEAN;
import static methods.Type.INT;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import methods.Scope.Role;

/**
 * Random expressions, made by filling the holes of a template: #int is any expression of that type,
 * #T one of the type being made, #K a constant of it, and so on (see {@link #hole}).
 *
 * <p>With tame inputs an expression rarely throws. None depends on the bits of a NaN or on an
 * identity hash, which Java leaves open.
 */
final class Expressions {
    private static final Pattern HOLE = Pattern.compile("#(\\w+)");

    private static final List<String> ARITHMETIC = List.of("(#T + #T)", "(#T - #T)", "(#T * #T)", "(#T + #K)",
            "(#K - #T)", "(#T * #K)", "(- #T)", "Math.min(#T, #T)", "Math.max(#T, #T)", "Math.abs(#T)");
    private static final List<String> INTEGRAL = List.of("(#T & #T)", "(#T | #T)", "(#T ^ #T)", "(#T & #K)", "(~#T)",
            "(#T << #int)", "(#T >> #int)", "(#T >>> #long)", "(#T << #shift)", "(#T >> #shift)", "(#T >>> #shift)",
            "((#T << #shift) >> #shift)", "(#T / #divisor)", "(#T % #divisor)", "(#T / #divisor)", "(#T % #divisor)",
            "Math.floorMod(#T, #divisor)", "Math.floorDiv(#T, #divisor)", "#Box.rotateLeft(#T, #int)",
            "#Box.rotateRight(#T, #shift)", "#Box.reverseBytes(#T)", "#Box.highestOneBit(#T)",
            "((#type) #Box.valueOf(#T))");
    private static final List<String> FLOATING = List.of("(#T / #T)", "(#T / #K)", "(#T % #T)", "(#T * #T + #T)",
            "Math.signum(#T)");
    private static final List<String> INTS = List.of("#array.length", "#shape.area(#int)", "#sized.size()",
            "#shape.area(small)", "Integer.bitCount(#int)", "Long.bitCount(#long)",
            "Integer.numberOfLeadingZeros(#int)", "Long.numberOfLeadingZeros(#long)",
            "Integer.numberOfTrailingZeros(#int)", "Long.numberOfTrailingZeros(#long)", "Integer.compare(#int, #int)",
            "Long.compare(#long, #long)", "Integer.compareUnsigned(#int, #int)", "Double.compare(#double, #double)",
            "Float.floatToIntBits(#float)", "Math.round(#float)", "Math.addExact(small, #int)", "(#byte + #char)",
            "(#short * #byte)", "#shape.volatileInt", "\"espresso\".charAt(#index)", "checked(#int, small)",
            "recurse(#int & 3, #int)", "(#boolean ? 1 : 0)", "grid[#index & 3][#index]",
            "(new int[3][small % 16])[#index & 3].length", "((int) Character.reverseBytes(#char))",
            "Thread.State.values()[#index].ordinal()");
    private static final List<String> LONGS = List.of("Double.doubleToLongBits(#double)", "Math.round(#double)",
            "Math.multiplyHigh(#long, #long)", "Math.multiplyExact((long) small, #long >> 4)", "(#int & 0xffffffffL)",
            "((long) #int * #int)", "#shape.weigh(#long, #double)", "volatileLong",
            "manyIntegers(#int, #long, #byte, #int, #char, #long, #short, #int, #boolean)");
    private static final List<String> FLOATS = List.of("Float.intBitsToFloat(#int)", "((float) Math.sqrt(#float))");
    private static final List<String> DOUBLES = List.of("Math.sqrt(#double)", "Math.floor(#double)",
            "Math.ceil(#double)", "Math.rint(#double)", "Double.longBitsToDouble(#long)", "#sized.scale(#float)",
            "manyFloats(#double, #float, #int, #double, #double, #float, #double, #float, #double, #double, #float)");
    private static final List<String> BOOLEANS = List.of("(#int #compare #int)", "(#int #compare #int)",
            "(#long #compare #long)", "(#float #compare #float)", "(#double #compare #double)",
            "(!(#double #compare #double))", "(#number #compare #number)", "(small #compare #shift)", "(#T && #T)",
            "(#T || #T)", "(#T ^ #T)", "(#T & #T)", "(!#T)", "(#object == null)", "((Object) #shape != #shape)",
            "(#object instanceof #class)", "(#object instanceof int[])", "(#object instanceof Sized[])",
            "(#shape.getClass() == (Object) #class.class)", "(#object.getClass() != #object.getClass())",
            "(Integer.compare(#int, #int) #compare 0)", "Double.isNaN(#double)", "#rare", "((#int & 1) == 0)");
    private static final List<String> SHAPES = List.of("new Square(#int)", "new Circle(#double)", "new Cube(#int)",
            "new Shape()", "#shape.next", "#shape.next", "shapes[#index]", "staticShape", "((Shape) #object)",
            "(#boolean ? #shape : #shape)", "(#rare ? null : #shape)", "#shape.larger(#shape)",
            "((Shape) (Square) staticObject)");

    private final Dice dice;
    private final Scope scope;

    Expressions(Dice dice, Scope scope) {
        this.dice = dice;
        this.scope = scope;
    }

    String fill(String template, Type type, int depth) {
        return HOLE.matcher(template).replaceAll(hole -> Matcher.quoteReplacement(hole(hole.group(1), type, depth)));
    }

    private String hole(String name, Type type, int depth) {
        return switch (name) {
            case "T" -> value(type, depth);
            case "K" -> dice.pick(type.constants);
            case "type" -> type.toString();
            case "Box" -> type == INT ? "Integer" : "Long";
            case "place" -> place(type, depth);
            case "number" -> value(dice.numericType(), depth);
            case "shift" -> dice.pick("0", "1", "2", "3", "5", "8", "16", "24", "31", "32", "33", "63", "64", "-1");
            case "compare" -> dice.pick("<", "<=", ">", ">=", "==", "!=");
            case "rare" -> dice.pick("(small > 7)", "(small < 0)", "(small == 0)", "(limit > 8)", "(limit < small - 7)");
            case "divisor" -> divisor(type, depth);
            case "index" -> index(depth);
            case "array" -> array(dice.type());
            case "Ts" -> array(type);
            case "shape" -> shape(depth);
            case "sized" -> "((Sized) " + shape(depth) + ")";
            case "object" -> object(depth);
            case "class" -> dice.pick("Shape", "Square", "Cube", "Circle", "Sized", "Round", "String");
            default -> value(Type.valueOf(name.toUpperCase(Locale.ROOT)), depth);
        };
    }

    String value(Type type, int depth) {
        if (depth <= 0 || dice.percent(15)) {
            return leaf(type);
        }
        return fill(template(type), type, depth - 1);
    }

    private String leaf(Type type) {
        List<String> names = scope.names(type);
        if (dice.percent(15)) {
            return "(" + dice.pick(type.constants) + ")";
        }
        return names.isEmpty() ? "static" + type.capitalized() : dice.pick(names);
    }

    private String template(Type type) {
        int kind = dice.below(100);
        if (kind < 18) {
            return "#place";
        }
        if (kind < 23) {
            return dice.pick("(#boolean ? #T : #T)", "(#rare ? #T : #T)", "(#place = #T)");
        }
        if (kind < 33 && type != BOOLEAN) {
            return dice.percent(85) ? "((#type) #number)" : dice.pick("(#place++)", "(--#place)");
        }
        return dice.pick(switch (type) {
            case BOOLEAN -> BOOLEANS;
            case BYTE, SHORT, CHAR -> List.of("((#type) #int)", "((#type) #number)");
            case INT -> dice.pick(List.of(ARITHMETIC, INTEGRAL, INTS));
            case LONG -> dice.pick(List.of(ARITHMETIC, INTEGRAL, INTEGRAL, LONGS));
            case FLOAT -> dice.pick(List.of(ARITHMETIC, ARITHMETIC, FLOATING, FLOATS));
            case DOUBLE -> dice.pick(List.of(ARITHMETIC, FLOATING, DOUBLES));
        });
    }

    /** Something that can be assigned. */
    private String place(Type type, int depth) {
        List<String> locals = scope.names(type, Role.VARIABLE);
        int kind = dice.below(100);
        if (kind < 40 && !locals.isEmpty()) {
            return dice.pick(locals);
        }
        if (kind < 70) {
            return array(type) + "[" + index(depth) + "]";
        }
        return kind < 90 ? shape(depth) + "." + type + "Field" : "static" + type.capitalized();
    }

    private String divisor(Type type, int depth) {
        String constant = dice.pick(type.constants);
        if (dice.percent(50) && !constant.matches("0L?")) {
            return constant;
        }
        return fill(dice.pick("small", "limit", "(#T | 1)", "(#T | 1)", "-1"), type, depth);
    }

    /** Tame arrays have at least 10 elements, and tame values of small and limit are 1 to 7. */
    private String index(int depth) {
        List<String> counters = scope.names(INT, Role.COUNTER);
        if (!counters.isEmpty() && dice.percent(70)) {
            return dice.pick(counters) + dice.pick("", "", "", "", " + 1", " + 2", " - 1", " + small - 1", " >> 1");
        }
        return fill(dice.pick("small", "limit", "(#int & 7)", "(#int >>> 29)", "0", "3", "7", "small - 1"), INT, depth);
    }

    private String array(Type element) {
        List<String> names = scope.names(element + "[]");
        return names.isEmpty() || dice.percent(10) ? element + "s" : dice.pick(names);
    }

    private String shape(int depth) {
        if (depth > 0 && dice.percent(35)) {
            return fill(dice.pick(SHAPES), INT, depth - 1);
        }
        List<String> names = scope.names("Shape");
        return names.isEmpty() ? "staticShape" : dice.pick(names);
    }

    private String object(int depth) {
        return dice.percent(50) ? "((Object) " + shape(depth) + ")" : fill(dice.pick("staticObject", "objects[#index]"),
                INT, depth - 1);
    }
}
