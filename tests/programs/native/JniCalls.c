// The native half of JniCalls.java.
#include <jni.h>
#include <stdarg.h>
#include <stdio.h>

static const char receive_descriptor[] = "(ZBCSIJFDLjava/lang/String;)Ljava/lang/String;";
static const char gives_string[] = "()Ljava/lang/String;";

JNIEXPORT jstring Java_JniCalls_mixed(JNIEnv* env, jclass cls, jboolean z, jbyte b, jchar c,
                                      jshort s, jint i, jlong j, jfloat f, jdouble d, jstring text,
                                      jfloat f2, jdouble d2, jfloat f3, jdouble d3, jfloat f4,
                                      jdouble d4, jfloat f5, jbyte b2, jdouble d5, jlong j2) {
  char line[200];
  snprintf(line, sizeof line, "%d %d %d %d %d %ld %g %g %d %g %g %g %g %g %g %g %d %g %ld", z, b, c,
           s, i, j, f, d, (*env)->GetStringLength(env, text), f2, d2, f3, d3, f4, d4, f5, b2, d5,
           j2);
  return (*env)->NewStringUTF(env, line);
}

static jobject call_with_va_list(JNIEnv* env, jclass cls, jmethodID method, ...) {
  va_list args;
  va_start(args, method);
  jobject result = (*env)->CallStaticObjectMethodV(env, cls, method, args);
  va_end(args);
  return result;
}

JNIEXPORT jstring Java_JniCalls_callBack(JNIEnv* env, jclass cls, jint style) {
  jmethodID receive = (*env)->GetStaticMethodID(env, cls, "receive", receive_descriptor);
  if (style == 0) {
    return (*env)->CallStaticObjectMethod(env, cls, receive, JNI_TRUE, -1, 0xffff, -2, -3, 1L << 40,
                                          0.5f, 1.5, (*env)->NewStringUTF(env, "varargs"));
  }
  if (style == 1) {
    return call_with_va_list(env, cls, receive, JNI_TRUE, -1, 0xffff, -2, -3, 1L << 40, 0.5f, 1.5,
                             (*env)->NewStringUTF(env, "va_list"));
  }
  jvalue args[] = {{.z = JNI_TRUE}, {.b = -1},  {.c = 0xffff},
                   {.s = -2},       {.i = -3},  {.j = 1L << 40},
                   {.f = 0.5f},     {.d = 1.5}, {.l = (*env)->NewStringUTF(env, "array")}};
  return (*env)->CallStaticObjectMethodA(env, cls, receive, args);
}

#define CALL(Type, descriptor)               \
  (*env)->CallStatic##Type##Method(env, cls, \
                                   (*env)->GetStaticMethodID(env, cls, "a" #Type, descriptor))

JNIEXPORT jstring Java_JniCalls_callForEachResultType(JNIEnv* env, jclass cls) {
  char line[100];
  snprintf(line, sizeof line, "%d %d %d %d %ld %g %g", CALL(Boolean, "()Z"), CALL(Byte, "()B"),
           CALL(Char, "()C"), CALL(Short, "()S"), CALL(Long, "()J"), CALL(Float, "()F"),
           CALL(Double, "()D"));
  return (*env)->NewStringUTF(env, line);
}

static void append(JNIEnv* env, jobject list, jobject item) {
  jmethodID add = (*env)->GetMethodID(env, (*env)->FindClass(env, "java/util/List"), "add",
                                      "(Ljava/lang/Object;)Z");
  (*env)->CallBooleanMethod(env, list, add, item);
}

JNIEXPORT jstring Java_JniCalls_dispatch(JNIEnv* env, jclass cls) {
  jclass list_class = (*env)->FindClass(env, "java/util/ArrayList");
  jobject list =
      (*env)->NewObject(env, list_class, (*env)->GetMethodID(env, list_class, "<init>", "()V"));
  jclass dog_class = (*env)->FindClass(env, "JniCalls$Dog");
  jclass animal_class = (*env)->GetSuperclass(env, dog_class);
  jmethodID constructor = (*env)->GetMethodID(env, dog_class, "<init>", "(J)V");
  jmethodID sound = (*env)->GetMethodID(env, animal_class, "sound", gives_string);
  jmethodID inherited_default = (*env)->GetMethodID(env, dog_class, "name", gives_string);

  jobject dog = (*env)->NewObject(env, dog_class, constructor, 4L);
  append(env, list, (*env)->CallObjectMethod(env, dog, sound));
  append(env, list, (*env)->CallNonvirtualObjectMethod(env, dog, animal_class, sound));
  append(env, list, (*env)->CallObjectMethod(env, dog, inherited_default));

  jobject blank = (*env)->AllocObject(env, dog_class);
  append(env, list, (*env)->CallObjectMethod(env, blank, sound));
  (*env)->CallNonvirtualVoidMethod(env, blank, dog_class, constructor, 3L);
  append(env, list, (*env)->CallObjectMethod(env, blank, sound));
  return (*env)->CallObjectMethod(env, list,
                                  (*env)->GetMethodID(env, list_class, "toString", gives_string));
}

// The class argument is used after the collection that the innermost call makes.
JNIEXPORT jint Java_JniCalls_countDown(JNIEnv* env, jclass cls, jint n) {
  jint depth =
      (*env)->CallStaticIntMethod(env, cls, (*env)->GetStaticMethodID(env, cls, "step", "(I)I"), n);
  return CALL(Boolean, "()Z") ? depth : -1;
}

// These leave junk in the upper bits of the result register.
JNIEXPORT jbyte Java_JniCalls_toByte(JNIEnv* env, jclass cls, jint n) { return (jbyte)n; }
JNIEXPORT jchar Java_JniCalls_toChar(JNIEnv* env, jclass cls, jint n) { return (jchar)n; }
JNIEXPORT jshort Java_JniCalls_toShort(JNIEnv* env, jclass cls, jint n) { return (jshort)n; }

JNIEXPORT jfloat Java_JniCalls_half(JNIEnv* env, jclass cls, jfloat f) { return f / 2; }

JNIEXPORT jint Java_JniCalls_overloaded___3I(JNIEnv* env, jclass cls, jintArray numbers) {
  return (*env)->GetArrayLength(env, numbers);
}

JNIEXPORT jint Java_JniCalls_overloaded__Ljava_lang_String_2J(JNIEnv* env, jclass cls, jstring text,
                                                              jlong n) {
  return (*env)->GetStringLength(env, text) + (jint)n;
}

JNIEXPORT jint Java_JniCalls_snake_1caf_000e9(JNIEnv* env, jclass cls) { return 233; }

JNIEXPORT jboolean Java_JniCalls_00024Animal_holdsOwnLock(JNIEnv* env, jobject self) {
  jclass thread = (*env)->FindClass(env, "java/lang/Thread");
  jmethodID holds_lock =
      (*env)->GetStaticMethodID(env, thread, "holdsLock", "(Ljava/lang/Object;)Z");
  return (*env)->CallStaticBooleanMethod(env, thread, holds_lock, self);
}

JNIEXPORT jobject Java_JniCalls_viaReflection(JNIEnv* env, jclass cls, jobject method) {
  return (*env)->ToReflectedMethod(env, cls, (*env)->FromReflectedMethod(env, method), JNI_TRUE);
}

static jint twice(JNIEnv* env, jclass cls, jint n) { return 2 * n; }
static jint negated(JNIEnv* env, jclass cls, jint n) { return -n; }

static void bind_registered(JNIEnv* env, void* function) {
  JNINativeMethod method = {"registered", "(I)I", function};
  (*env)->RegisterNatives(env, (*env)->FindClass(env, "JniCalls"), &method, 1);
}

JNIEXPORT void Java_JniCalls_rebind(JNIEnv* env, jclass cls) { bind_registered(env, negated); }

// FindClass here must use the loader of the class that is loading the library.
JNIEXPORT jint JNI_OnLoad(JavaVM* vm, void* reserved) {
  JNIEnv* env;
  if ((*vm)->GetEnv(vm, (void**)&env, JNI_VERSION_10) != JNI_OK) return JNI_ERR;
  bind_registered(env, twice);
  return JNI_VERSION_10;
}
