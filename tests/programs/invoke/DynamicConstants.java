// Dynamic constants and invokedynamic with bootstraps of our own. javac emits neither, so the JDK's ASM does.
// javac: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// flags: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// jdk: 17 21 (later libraries have no copy of ASM)
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.*;

public class DynamicConstants {
    static final String OBJECT = "Ljava/lang/Object;";
    static int bootstraps;

    static Object constant(Lookup caller, String name, Class<?> type, Object... args) {
        bootstraps++;
        return switch (name) {
            case "first" -> args[0];
            case "nothing" -> null;
            case "fail" -> throw new IllegalStateException("bootstrap failed");
            default -> Arrays.toString(args);
        };
    }

    static CallSite site(Lookup caller, String name, MethodType type, Object... args) {
        return new ConstantCallSite(MethodHandles.constant(Object.class, constant(caller, name, null, args)));
    }

    static Handle bootstrap(String name, Class<?> typeParameter) throws NoSuchMethodException {
        Method method = DynamicConstants.class.getDeclaredMethod(name, Lookup.class, String.class, typeParameter, Object[].class);
        return new Handle(H_INVOKESTATIC, "DynamicConstants", name, Type.getMethodDescriptor(method), false);
    }

    /** Runs a generated method twice and shows both outcomes and how many bootstraps ran. */
    static void runTwice(String resultType, Consumer<MethodVisitor> body) throws Exception {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V11, ACC_PUBLIC, "Generated", null, "java/lang/Object", null);
        MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "get", "()" + resultType, null, null);
        body.accept(code);
        code.visitInsn(Type.getType(resultType).getOpcode(IRETURN));
        code.visitMaxs(0, 0);
        Method get = MethodHandles.lookup().defineHiddenClass(writer.toByteArray(), true).lookupClass().getMethod("get");
        bootstraps = 0;
        System.out.println(outcome(get) + " | " + outcome(get) + " | " + bootstraps);
    }

    static Object outcome(Method method) throws IllegalAccessException {
        try {
            return method.invoke(null);
        } catch (InvocationTargetException e) {
            return e.getCause().getClass().getSimpleName();
        }
    }

    static void load(ConstantDynamic constant) throws Exception {
        runTwice(constant.getDescriptor(), code -> code.visitLdcInsn(constant));
    }

    public static void main(String[] args) throws Exception {
        Handle constant = bootstrap("constant", Class.class);
        load(new ConstantDynamic("first", "J", constant, 1L << 40)); // expect: 1099511627776 | 1099511627776 | 1
        load(new ConstantDynamic("first", "D", constant, 3)); // expect: 3.0 | 3.0 | 1
        load(new ConstantDynamic("first", "F", constant, 1.5f)); // expect: 1.5 | 1.5 | 1
        load(new ConstantDynamic("nothing", OBJECT, constant)); // expect: null | null | 1
        load(new ConstantDynamic("fail", OBJECT, constant)); // expect: BootstrapMethodError | BootstrapMethodError | 1
        load(new ConstantDynamic("first", "Ljava/lang/String;", constant, 3));
        // expect: BootstrapMethodError | BootstrapMethodError | 1
        load(new ConstantDynamic("all", OBJECT, constant, 2.5, Type.getType("[I"), Type.getMethodType("(J)V")));
        // expect: [2.5, class [I, (long)void] | [2.5, class [I, (long)void] | 1
        load(new ConstantDynamic("all", OBJECT, constant, new ConstantDynamic("first", "I", constant, 9), "nested"));
        // expect: [9, nested] | [9, nested] | 2

        Handle site = bootstrap("site", MethodType.class);
        runTwice(OBJECT, code -> code.visitInvokeDynamicInsn("first", "()" + OBJECT, site, "linked"));
        // expect: linked | linked | 1
        runTwice(OBJECT, code -> code.visitInvokeDynamicInsn("fail", "()" + OBJECT, site));
        // expect: BootstrapMethodError | BootstrapMethodError | 1
        runTwice("I", code -> code.visitInvokeDynamicInsn("wrongType", "()I", site));
        // expect: BootstrapMethodError | BootstrapMethodError | 1

        // Two instructions share one constant-pool entry, yet each is a call site of its own.
        runTwice(OBJECT, code -> {
            code.visitInvokeDynamicInsn("first", "()" + OBJECT, site, "shared");
            code.visitInvokeDynamicInsn("first", "()" + OBJECT, site, "shared");
        }); // expect: shared | shared | 2

        runTwice(OBJECT, code -> code.visitLdcInsn(new Handle(H_GETSTATIC, "DynamicConstants", "bootstraps", "I", false)));
        // expect: MethodHandle()int | MethodHandle()int | 0
        runTwice(OBJECT, code -> code.visitLdcInsn(new Handle(H_INVOKESTATIC, "DynamicConstants", "absent", "()V", false)));
        // expect: NoSuchMethodError | NoSuchMethodError | 0
    }
}
