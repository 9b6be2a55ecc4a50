// The native half of JniPending.java.
#include <jni.h>

JNIEXPORT void Java_JniPending_goOnAfterFailure(JNIEnv* env, jclass cls, jint way) {
  (*env)->GetStaticFieldID(env, cls, "missing", "I");
  switch (way) {
    case 0:
      (*env)->ThrowNew(env, (*env)->FindClass(env, "java/lang/IllegalStateException"), "mine");
      break;
    case 1: (*env)->FindClass(env, "JniPending$Late"); break;
    case 2: (*env)->FindClass(env, "Absent"); break;
    case 3:
      (*env)->CallStaticVoidMethod(env, cls, (*env)->GetStaticMethodID(env, cls, "recover", "()V"));
      break;
  }
}
