#include <jni.h>

JNIEXPORT jdouble Java_JniFromCompiled_mix(JNIEnv* env, jclass cls, jint a, jfloat b, jlong c,
                                           jdouble d, jbyte e, jstring f) {
  return (double)a + b + c + d + e + (f == NULL ? 0 : (*env)->GetStringLength(env, f));
}

JNIEXPORT jboolean Java_JniFromCompiled_areLocal(JNIEnv* env, jclass cls, jobject argument) {
  return (*env)->GetObjectRefType(env, cls) == JNILocalRefType &&
         (*env)->GetObjectRefType(env, argument) == JNILocalRefType;
}

JNIEXPORT jobject Java_JniFromCompiled_choose(JNIEnv* env, jobject self, jint which, jobject first,
                                              jobject second) {
  (*env)->PushLocalFrame(env, 1);  // and never popped
  jclass cls = (*env)->GetObjectClass(env, self);
  (*env)->CallVoidMethod(env, self, (*env)->GetMethodID(env, cls, "inside", "()V"));
  return which == 0 ? self : which == 1 ? first : second;
}

JNIEXPORT jint Java_JniFromCompiled_fail(JNIEnv* env, jclass cls, jint code) {
  if (code != 0)
    (*env)->ThrowNew(env, (*env)->FindClass(env, "java/lang/IllegalStateException"), "failed");
  return code;
}

JNIEXPORT jint Java_JniFromCompiled_version(JNIEnv* env, jclass cls) { return 1; }

static jint second_version(JNIEnv* env, jclass cls) { return 2; }

JNIEXPORT void Java_JniFromCompiled_rebind(JNIEnv* env, jclass cls, jboolean is_registered) {
  const JNINativeMethod method = {"version", "()I", second_version};
  if (is_registered) {
    (*env)->RegisterNatives(env, cls, &method, 1);
  } else {
    (*env)->UnregisterNatives(env, cls);
  }
}
