package mutants;

import java.lang.annotation.Annotation;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * Asks a class, its members, their parameters and its record components every question that reflection has: each
 * public method that takes no arguments. Much of a class file is not read until then.
 */
final class Interview {
    /** These run the class's code, or have answers that differ from run to run. */
    private static final Set<String> NOT_ASKED = Set.of("newInstance", "getEnumConstants", "hashCode",
            "getClassLoader", "getModule", "getProtectionDomain");
    /** The answers to these are asked in their turn. */
    private static final Set<String> FOLLOWED = Set.of("getDeclaredFields", "getDeclaredMethods",
            "getDeclaredConstructors", "getRecordComponents", "getParameters");
    private static final ClassValue<List<Method>> QUESTIONS = new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> kind) {
            return Arrays.stream(kind.getMethods()).filter(Interview::isQuestion).toList();
        }
    };

    private final List<String> answers = new ArrayList<>();

    /** One line for each question. They are sorted, since VMs list members in different orders. */
    static List<String> of(Class<?> type) {
        Interview interview = new Interview();
        interview.ask(type, "");
        Collections.sort(interview.answers);
        return interview.answers;
    }

    private static boolean isQuestion(Method method) {
        return method.getParameterCount() == 0 && !Modifier.isStatic(method.getModifiers())
                && method.getDeclaringClass() != Object.class && !NOT_ASKED.contains(method.getName());
    }

    private void ask(Object subject, String path) {
        for (Method question : QUESTIONS.get(subject.getClass())) {
            String asked = path + question.getName();
            try {
                Object answer = question.invoke(subject);
                answers.add(asked + ": " + describe(answer));
                if (FOLLOWED.contains(question.getName()) && answer != null) {
                    for (Object part : (Object[]) answer) {
                        ask(part, path + part + " > ");
                    }
                }
            } catch (InvocationTargetException e) {
                answers.add(asked + " throws " + e.getCause().getClass().getName());
            } catch (IllegalAccessException | RuntimeException | Error e) {
                answers.add(asked + " has an answer that throws " + e.getClass().getName());
            }
        }
    }

    private static String describe(Object answer) {
        if (answer instanceof Object[] parts) {
            return Arrays.stream(parts).map(Interview::describe).sorted().toList().toString();
        }
        if (answer instanceof Annotation annotation) {
            // Its text lists the elements in no fixed order.
            return annotation.annotationType().getName() + " " + annotation.toString().chars().sum();
        }
        return Arrays.deepToString(new Object[] {answer});
    }
}
