package methods;

import java.util.ArrayList;
import java.util.List;

/** The variables and loops that a statement can see. An inner block works on a copy. */
final class Scope {
    /** Loop counters are read-only, so that loops end; lambdas may capture only constants. */
    enum Role { VARIABLE, COUNTER, CONSTANT }

    record Variable(String type, String name, Role role) {}

    final List<Variable> variables = new ArrayList<>();
    final List<String> loopLabels = new ArrayList<>();
    /** How often a statement here may run in one call. */
    int rounds = 1;

    Scope inner() {
        Scope inner = new Scope();
        inner.variables.addAll(variables);
        inner.loopLabels.addAll(loopLabels);
        inner.rounds = rounds;
        return inner;
    }

    Scope insideLambda() {
        Scope inner = inner();
        inner.variables.removeIf(variable -> variable.role() != Role.CONSTANT);
        return inner;
    }

    void add(Object type, String name, Role role) {
        variables.add(new Variable(type.toString(), name, role));
    }

    List<String> names(Object type, Role... roles) {
        return variables.stream()
                .filter(variable -> variable.type().equals(type.toString()))
                .filter(variable -> roles.length == 0 || List.of(roles).contains(variable.role()))
                .map(Variable::name)
                .toList();
    }
}
