// Which method a call reaches in hierarchies that javac cannot produce in one go.
// jdk: 17 21 (later libraries have no ASM)
// javac: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// flags: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Handle;
import jdk.internal.org.objectweb.asm.MethodVisitor;

public class Selection extends ClassLoader {
    static final String OBJECT = "java/lang/Object";
    static final String M = "()Ljava/lang/Object;";
    static final int INTERFACE = ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT;
    static final int NO_METHOD = -1;

    static void method(ClassWriter type, int access, String name, String descriptor, Consumer<MethodVisitor> body) {
        MethodVisitor code = type.visitMethod(access, name, descriptor, null, null);
        body.accept(code);
        code.visitInsn(descriptor.endsWith("V") ? RETURN : ARETURN);
        code.visitMaxs(0, 0);
    }

    /** Its m() returns its name. Its static run() takes a {@code receiver}, and makes the {@code call}. */
    Class<?> type(int kind, String name, String parent, String implemented, int access, String receiver,
            Consumer<MethodVisitor> call) {
        ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.visit(V17, kind, name, null, parent, implemented == null ? null : implemented.split(" "));
        if (kind != INTERFACE) {
            method(type, ACC_PUBLIC, "<init>", "()V", code -> {
                code.visitVarInsn(ALOAD, 0);
                code.visitMethodInsn(INVOKESPECIAL, parent, "<init>", "()V", false);
            });
        }
        if (access != NO_METHOD) method(type, access, "m", M, code -> code.visitLdcInsn(name));
        if (call != null) method(type, ACC_PUBLIC | ACC_STATIC, "run", "(L" + receiver + ";)L" + OBJECT + ";", call);
        byte[] bytes = type.toByteArray();
        return defineClass(null, bytes, 0, bytes.length);
    }

    Class<?> type(int kind, String name, String parent, String implemented, int access) {
        return type(kind, name, parent, implemented, access, null, null);
    }

    static Consumer<MethodVisitor> call(int opcode, String owner) {
        return code -> {
            code.visitVarInsn(ALOAD, 0);
            code.visitMethodInsn(opcode, owner, "m", M, owner.equals("I"));
        };
    }

    static Consumer<MethodVisitor> callThroughHandle(int kind, String owner) {
        return code -> {
            code.visitLdcInsn(new Handle(kind, owner, "m", M, owner.equals("I")));
            code.visitVarInsn(ALOAD, 0);
            code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/invoke/MethodHandle", "invoke",
                    "(L" + OBJECT + ";)L" + OBJECT + ";", false);
        };
    }

    /** Calls often enough to be compiled, and prints each different outcome. */
    static void show(Class<?> caller, Class<?>... receivers) throws ReflectiveOperationException {
        Method run = null;
        for (Method method : caller.getDeclaredMethods()) run = method.getName().equals("run") ? method : run;
        Set<Object> outcomes = new LinkedHashSet<>();
        for (Class<?> type : receivers) {
            Object receiver = type.getConstructor().newInstance();
            for (int i = 0; i < 120; i++) {
                try {
                    outcomes.add(run.invoke(null, receiver));
                } catch (InvocationTargetException e) {
                    outcomes.add(e.getCause().getClass().getSimpleName());
                }
            }
        }
        System.out.println(outcomes);
    }

    static void overrideDefault(String named, Consumer<MethodVisitor> call) throws ReflectiveOperationException {
        Selection loader = new Selection();
        loader.type(INTERFACE, "I", OBJECT, null, ACC_PUBLIC);
        show(loader.type(ACC_PUBLIC, "Caller", OBJECT, null, NO_METHOD, named, call),
                loader.type(ACC_PUBLIC, "X", OBJECT, "I", NO_METHOD),
                loader.type(ACC_PUBLIC, "Public", "X", null, ACC_PUBLIC),
                loader.type(ACC_PUBLIC, "Protected", "X", null, ACC_PROTECTED),
                loader.type(ACC_PUBLIC, "Package", "X", null, 0));
    }

    static void callSuperPast(int access) throws ReflectiveOperationException {
        Selection loader = new Selection();
        loader.type(ACC_PUBLIC, "X", OBJECT, null, ACC_PUBLIC);
        loader.type(ACC_PUBLIC, "Y", "X", null, access);
        Class<?> caller = loader.type(ACC_PUBLIC, "Z", "Y", null, NO_METHOD, "Z", call(INVOKESPECIAL, "X"));
        show(caller, caller);
    }

    static void callSpecialIn(String caller, int access) throws ReflectiveOperationException {
        Selection loader = new Selection();
        loader.type(INTERFACE, "I", OBJECT, null, access, "I", call(INVOKESPECIAL, "I"));
        loader.type(INTERFACE, "J", OBJECT, "I", NO_METHOD, "J", call(INVOKESPECIAL, "I"));
        // The verifier lets any object through as an interface. Reflection would not.
        Class<?> smuggler = loader.type(ACC_PUBLIC, "Smuggler", OBJECT, null, NO_METHOD, OBJECT, code -> {
            code.visitVarInsn(ALOAD, 0);
            code.visitMethodInsn(INVOKESTATIC, caller, "run", "(L" + caller + ";)L" + OBJECT + ";", true);
        });
        show(smuggler, loader.type(ACC_PUBLIC, "X", OBJECT, "J", ACC_PUBLIC), Object.class);
    }

    static void callPastNarrowed(int widest) throws ReflectiveOperationException {
        Selection loader = new Selection();
        loader.type(ACC_PUBLIC, "p/Wide", OBJECT, null, widest);
        Class<?> narrow = loader.type(ACC_PUBLIC, "p/Narrow", "p/Wide", null, 0, "p/Narrow", call(INVOKEVIRTUAL, "p/Narrow"));
        Class<?> narrowToo = loader.type(ACC_PUBLIC, "p/NarrowToo", "p/Narrow", null, 0, "p/NarrowToo", call(INVOKEVIRTUAL, "p/NarrowToo"));
        Class<?> stranger = loader.type(ACC_PUBLIC, "q/Stranger", "p/NarrowToo", null, ACC_PUBLIC);
        Class<?> neighbour = loader.type(ACC_PUBLIC, "p/Neighbour", "q/Stranger", null, ACC_PUBLIC);
        for (Class<?> caller : new Class<?>[] {narrow, narrowToo}) show(caller, stranger, neighbour);
    }

    static void callConflicting(String named, Consumer<MethodVisitor> call) throws ReflectiveOperationException {
        Selection loader = new Selection();
        loader.type(INTERFACE, "I", OBJECT, null, ACC_PUBLIC);
        loader.type(INTERFACE, "J", OBJECT, null, ACC_PUBLIC);
        show(loader.type(ACC_PUBLIC, "Caller", OBJECT, null, NO_METHOD, named, call),
                loader.type(ACC_PUBLIC, "X", OBJECT, "I J", NO_METHOD));
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        // Only invokeinterface insists that the selected method be public.
        overrideDefault("X", call(INVOKEVIRTUAL, "X")); // expect: [I, Public, Protected, Package]
        overrideDefault("I", call(INVOKEINTERFACE, "I")); // expect: [I, Public, IllegalAccessError]
        overrideDefault("X", callThroughHandle(H_INVOKEVIRTUAL, "X")); // expect: [I, Public, Protected, Package]
        overrideDefault("I", callThroughHandle(H_INVOKEINTERFACE, "I")); // expect: [I, Public, IllegalAccessError]

        callConflicting("X", call(INVOKEVIRTUAL, "X")); // expect: [IncompatibleClassChangeError]
        callConflicting("I", call(INVOKEINTERFACE, "I")); // expect: [AbstractMethodError]
        callConflicting("X", callThroughHandle(H_INVOKEVIRTUAL, "X")); // expect: [IncompatibleClassChangeError]
        callConflicting("I", callThroughHandle(H_INVOKEINTERFACE, "I")); // expect: [AbstractMethodError]

        // Stranger overrides Wide's method, but neither of the package-private ones in between.
        for (int widest : new int[] {ACC_PUBLIC, ACC_PROTECTED}) callPastNarrowed(widest);
        // expect: [p/NarrowToo, p/Neighbour]
        // expect: [p/NarrowToo, p/Neighbour]
        // expect: [p/NarrowToo, p/Neighbour]
        // expect: [p/NarrowToo, p/Neighbour]

        callSuperPast(ACC_PUBLIC); // expect: [Y]
        callSuperPast(ACC_PRIVATE); // expect: [Y]
        callSuperPast(ACC_PUBLIC | ACC_STATIC); // expect: [X]

        callSpecialIn("I", ACC_PRIVATE); // expect: [I, IllegalAccessError]
        callSpecialIn("I", ACC_PUBLIC); // expect: [I, IllegalAccessError]
        callSpecialIn("J", ACC_PUBLIC); // expect: [I, IllegalAccessError]
    }
}
