package methods;

import static methods.Type.BOOLEAN;
import static methods.Type.INT;
import static methods.Type.LONG;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import methods.Scope.Role;
import methods.Scope.Variable;

/**
 * Writes the Java source for one seed N: the method mN, a callee hN for it to inline, and runN,
 * which calls mN with a {@link Trial}'s inputs. They belong in a subclass of {@link World}.
 */
final class Generator {
    private static final int MAX_ROUNDS = 1500;
    private static final int SHORT_LOOP_ROUNDS = 12;

    /** Loop headers. @ is the counter. Each ends after a few rounds, whatever the inputs. */
    private static final List<String> COUNTED_LOOPS = List.of("int @ = 0; @ < #array.length; @++",
            "int @ = 1; @ < #Ts.length - 2; @++", "int @ = #Ts.length - 1; @ >= 0; @--", "int @ = 0; @ < limit; @++",
            "int @ = 1; @ <= limit; @++", "int @ = limit; @ > 0; @--", "int @ = limit; @ < 8; @ += 2",
            "int @ = 1; @ < 8; @++", "int @ = 7; @ >= 1; @ -= 3", "int @ = 1; @ != 5; @++", "int @ = 1; @ < 8; @ *= 2",
            "int @ = 1; @ < (#int & 7); @++", "int @ = limit; @ < limit + 1; @++", "int @ = 1; limit > @; @ += 3",
            "int @ = small & 7; @-- > 0; ");
    /** The same, for counters that make no sense as an index. */
    private static final List<String> ODD_LOOPS = List.of("int @ = Integer.MAX_VALUE - 5; @ > 0; @ += 2",
            "int @ = Integer.MAX_VALUE - 4; @ < Integer.MAX_VALUE; @++", "int @ = Integer.MIN_VALUE + 4; @ < 0; @--",
            "int @ = small; @ < small + 3; @++", "long @ = 0; @ < limit; @++", "byte @ = 120; @ > 0; @ += 3",
            "long @ = 0x7ffffffeL; @ < 0x80000003L; @++", "char @ = 3; @ < 9; @--", "double @ = 0; @ < limit; @ += 1.5");
    private static final List<String> EFFECTS = List.of("staticShape = #shape;", "#shape.next = #shape;",
            "shapes[#index] = #shape;", "objects[#index] = #object;", "#shape.volatileInt += #int;",
            "volatileLong ^= #long;", "#shape.grow(#int);", "#shape.lockedAdd(#long);", "#Ts = #Ts;",
            "System.arraycopy(#Ts, #index, #Ts, small - 1, limit >> 1);", "java.util.Arrays.fill(#Ts, #T);",
            "System.arraycopy(objects, 1, shapes, small, 2);", "grid[#index & 3][#index] += #int;",
            "if (#rare) throw new IllegalStateException();", "sum += new StringBuilder().append(#int).length();",
            "for (#type each : #Ts) sum = sum * 3 + bits(each);");

    private final int seed;
    private final Dice dice;
    /** Whether half of the statements are {@link ObjectStatements}. */
    private final boolean isAboutObjects;
    private final StringBuilder source = new StringBuilder();
    private int indentation = 1;
    private int statementsLeft;
    private String calleeCall;

    private Generator(int seed) {
        this.seed = seed;
        dice = new Dice(seed);
        isAboutObjects = seed % 3 == 0;
    }

    static String source(int seed) {
        if (ArrayLoops.hasSeed(seed)) {
            return ArrayLoops.source(seed);
        }
        Generator generator = new Generator(seed);
        generator.writeAll();
        return generator.source.toString();
    }

    private void writeAll() {
        List<Variable> calleeParameters = method("h", dice.between(0, 4), dice.between(1, 3));
        calleeCall = call("h", calleeParameters.stream().map(Generator::argumentHole).toList());
        List<Variable> parameters = method("m", dice.between(2, 12), dice.between(3, 18));
        open("static void run" + seed + "()");
        line("forgetObjects();");
        open("for (Trial trial = new Trial(" + seed + "); trial.next(); )");
        open("try");
        line("trial.returned(" + call("m", parameters.stream().map(Generator::input).toList()) + ");");
        reopen("catch (RuntimeException e)");
        line("trial.threw(e);");
        close();
        close();
        close();
    }

    private String call(String prefix, List<String> arguments) {
        return prefix + seed + "(" + String.join(", ", arguments) + ")";
    }

    private static String argumentHole(Variable parameter) {
        if (parameter.role() == Role.CONSTANT) {
            return parameter.name();
        }
        return parameter.type().equals("Shape") ? "#shape" : parameter.type().endsWith("[]")
                ? parameter.type().replace("[]", "s") : "#" + parameter.type();
    }

    private static String input(Variable parameter) {
        String type = parameter.type();
        if (parameter.role() == Role.CONSTANT) {
            return "trial." + parameter.name() + "()";
        }
        if (type.endsWith("[]")) {
            return "trial.vary(" + type.replace("[]", "s") + ")";
        }
        return "trial.next" + Character.toUpperCase(type.charAt(0)) + type.substring(1) + "()";
    }

    private List<Variable> method(String prefix, int parameterCount, int statements) {
        Scope scope = new Scope();
        scope.add(INT, "small", Role.CONSTANT);
        scope.add(INT, "limit", Role.CONSTANT);
        for (int i = 0; i < parameterCount; i++) {
            String type = dice.percent(20) ? "Shape" : dice.type() + (dice.percent(30) ? "[]" : "");
            scope.add(type, dice.freshName("p"), Role.VARIABLE);
        }
        List<Variable> parameters = List.copyOf(scope.variables);
        open("static " + (dice.percent(5) ? "synchronized " : "") + "long "
                + call(prefix, parameters.stream().map(p -> p.type() + " " + p.name()).toList()));
        line("long sum = 0;");
        int locals = statements > 3 && dice.percent(20) ? dice.between(20, 30) : dice.between(0, 4);
        for (int i = 0; i < locals; i++) {
            declare(scope, 1);
        }
        for (int i = isAboutObjects ? dice.between(1, 5) : 0; i > 0; i--) {
            line(fill(scope, new ObjectStatements(dice, scope).declaration(), 0));
        }
        statementsLeft = statements;
        while (statementsLeft > 0) {
            statement(scope);
        }
        line("return " + digest(scope.variables) + ";");
        close();
        return parameters;
    }

    /** Uses the variables, which keeps them all live up to here. Most objects do not escape by it. */
    private String digest(List<Variable> variables) {
        return "sum" + variables.stream()
                .filter(variable -> variable.role() == Role.VARIABLE)
                .map(variable -> " + " + (2 * dice.below(50) + 1) + " * bits(" + variable.name() + ")")
                .collect(Collectors.joining());
    }

    private void statement(Scope scope) {
        statementsLeft--;
        if (isAboutObjects && dice.percent(45)) {
            useObjects(scope);
            return;
        }
        int kind = dice.below(statementsLeft > 0 && indentation < 7 ? 100 : 60);
        if (kind < 24) {
            assign(scope);
        } else if (kind < 32) {
            declare(scope, 3);
        } else if (kind < 40) {
            line(fill(scope, "sum = sum * 31 + bits(#T);"));
        } else if (kind < 48) {
            line(fill(scope, dice.pick(EFFECTS)));
        } else if (kind < 53) {
            callSomething(scope);
        } else if (kind < 60) {
            jump(scope);
        } else if (kind < 78) {
            loop(scope);
        } else if (kind < 86) {
            branch(scope);
        } else if (kind < 90) {
            select(scope);
        } else if (kind < 97) {
            guard(scope);
        } else {
            open(fill(scope, "synchronized (#shape)"));
            block(scope.inner());
            close();
        }
    }

    private void useObjects(Scope scope) {
        ObjectStatements objects = new ObjectStatements(dice, scope);
        if (statementsLeft > 0 && indentation < 7 && dice.percent(20)) {
            open(fill(scope, objects.lock(), 0));
            block(scope.inner());
            close();
        } else {
            line(fill(scope, objects.statement(), dice.below(2)));
        }
    }

    private void block(Scope scope) {
        int outerVariables = scope.variables.size();
        int count = dice.between(1, 4);
        do {
            statement(scope);
        } while (--count > 0 && statementsLeft > 0);
        if (scope.variables.size() > outerVariables) {
            line("sum = " + digest(scope.variables.subList(outerVariables, scope.variables.size())) + ";");
        }
    }

    private void declare(Scope scope, int depth) {
        Type type = dice.type();
        String name = dice.freshName("v");
        int kind = dice.below(100);
        String declared = kind < 72 ? type.toString() : kind < 86 ? "Shape" : type + "[]";
        String value = kind < 72 ? "#T"
                : kind < 86 ? dice.pick("#shape", "new Square(#int)", "new Circle(#double)")
                : dice.pick("#Ts", "new #type[limit + 9]", "new #type[10]", "#Ts.clone()",
                        "java.util.Arrays.copyOf(#Ts, 11)");
        line(declared + " " + name + " = " + new Expressions(dice, scope).fill(value, type, depth) + ";");
        scope.add(declared, name, Role.VARIABLE);
    }

    private void assign(Scope scope) {
        Type type = dice.type();
        List<String> shapes = scope.names("Shape", Role.VARIABLE);
        if (!shapes.isEmpty() && dice.percent(12)) {
            line(dice.pick(shapes) + fill(scope, " = #shape;"));
            return;
        }
        String operator = type == BOOLEAN ? dice.pick("=", "^=", "|=")
                : type.isIntegral() ? dice.pick("=", "=", "+=", "+=", "-=", "*=", "^=", "|=", "<<=", ">>>=")
                : dice.pick("=", "+=", "-=", "*=", "/=");
        Expressions expressions = new Expressions(dice, scope);
        line(expressions.fill("#place ", type, 1) + operator + " " + expressions.value(type, dice.between(1, 3)) + ";");
    }

    private void callSomething(Scope scope) {
        if (calleeCall != null && scope.rounds <= SHORT_LOOP_ROUNDS * SHORT_LOOP_ROUNDS && dice.percent(85)) {
            line("sum += " + new Expressions(dice, scope).fill(calleeCall, INT, 1) + ";");
            return;
        }
        Scope body = scope.insideLambda();
        String parameter = dice.freshName("x");
        body.add(LONG, parameter, Role.VARIABLE);
        line("sum += twice(" + parameter + " -> " + fill(body, "#long") + ", sum);");
    }

    private void jump(Scope scope) {
        String condition = fill(scope, dice.pick("if (#boolean) ", "if (#rare) "));
        if (scope.loopLabels.isEmpty() || dice.percent(10)) {
            line(fill(scope, "if (#rare && #boolean) return sum + #long;"));
        } else {
            line(condition + dice.pick("break ", "continue ") + dice.pick(scope.loopLabels) + ";");
        }
    }

    private void loop(Scope scope) {
        if (scope.rounds * SHORT_LOOP_ROUNDS > (calleeCall == null ? SHORT_LOOP_ROUNDS : MAX_ROUNDS / 2)) {
            assign(scope);
            return;
        }
        String counter = dice.freshName("i");
        String label = dice.freshName("loop");
        Scope body = scope.inner();
        body.loopLabels.add(label);
        body.rounds *= SHORT_LOOP_ROUNDS;
        int kind = dice.below(100);
        if (kind < 10) {
            line("int " + counter + " = 0;");
            body.add(INT, counter, Role.COUNTER);
            open(label + ": do");
            block(body);
            indentation--;
            line("} while (++" + counter + " < limit);");
            return;
        }
        String header;
        if (kind < 30 && scope.rounds == 1 && calleeCall != null) {
            // Long in a few calls only: enough to enter compiled code in mid-loop, early and late.
            header = "int @ = 0; @ < longLoopRounds; @++";
            body.rounds = MAX_ROUNDS / 2 / SHORT_LOOP_ROUNDS;
        } else {
            header = dice.pick(kind < 42 ? ODD_LOOPS : COUNTED_LOOPS);
        }
        open(label + ": for (" + fill(scope, header).replace("@", counter) + ")");
        if (COUNTED_LOOPS.contains(header)) {
            body.add(INT, counter, Role.COUNTER);
        } else {
            String type = header.substring(0, header.indexOf(' '));
            String copy = dice.freshName("v");
            line(type + " " + copy + " = " + counter + ";");
            body.add(type, copy, Role.VARIABLE);
        }
        block(body);
        close();
    }

    private void branch(Scope scope) {
        open(fill(scope, dice.percent(25) ? "if (#rare)" : "if (#boolean)"));
        block(scope.inner());
        if (dice.percent(50)) {
            reopen("else");
            block(scope.inner());
        }
        close();
    }

    private void select(Scope scope) {
        open(fill(scope, dice.pick("switch (small)", "switch (#int & 7)", "switch (#int % 5)", "switch ((int) (#int))")));
        List<String> labels = new ArrayList<>(dice.percent(60) ? List.of("-1", "0", "1", "2", "3", "4")
                : List.of("Integer.MIN_VALUE", "-129", "1", "4", "7", "65536", "Integer.MAX_VALUE"));
        labels.replaceAll(label -> "case " + label);
        labels.add("default");
        for (int cases = dice.between(2, 6); cases > 0; cases--) {
            open(labels.remove(dice.below(labels.size())) + ":");
            block(scope.inner());
            if (dice.percent(70)) {
                line("break;");
            }
            close();
        }
        close();
    }

    private void guard(Scope scope) {
        open("try");
        block(scope.inner());
        boolean catches = dice.percent(80);
        if (catches) {
            reopen("catch (" + dice.pick("RuntimeException", "RuntimeException", "IndexOutOfBoundsException",
                    "NullPointerException", "ArithmeticException | ClassCastException") + " " + dice.freshName("e")
                    + ")");
            line("sum += " + dice.between(1, 999) + ";");
            block(scope.inner());
        }
        if (!catches || dice.percent(25)) {
            reopen("finally");
            assign(scope); // javac copies this block to every exit, so it stays small.
        }
        close();
    }

    private String fill(Scope scope, String template) {
        return new Expressions(dice, scope).fill(template, dice.type(), dice.between(1, 2));
    }

    private String fill(Scope scope, String template, int depth) {
        return new Expressions(dice, scope).fill(template, INT, depth);
    }

    private void line(String text) {
        source.append("    ".repeat(indentation)).append(text).append('\n');
    }

    private void open(String header) {
        line(header + " {");
        indentation++;
    }

    private void reopen(String header) {
        indentation--;
        open("} " + header);
    }

    private void close() {
        indentation--;
        line("}");
    }
}
