// The native half of JniForeignLock.java.
#include <jni.h>

JNIEXPORT void Java_JniForeignLock_exit(JNIEnv* env, jclass cls, jobject lock) {
  (*env)->MonitorExit(env, lock);
}
