// The native half of JniLocks.java.
#include <jni.h>

JNIEXPORT void Java_JniLocks_enter(JNIEnv* env, jclass cls, jobject lock) {
  (*env)->MonitorEnter(env, lock);
}

JNIEXPORT void Java_JniLocks_exit(JNIEnv* env, jclass cls, jobject lock) {
  (*env)->MonitorExit(env, lock);
}

JNIEXPORT void Java_JniLocks_enterInNativeMethod(JNIEnv* env, jobject self, jobject lock) {
  (*env)->MonitorEnter(env, lock);
}
