// The native half of JniBigBuffer.java.
#include <jni.h>

JNIEXPORT jobject Java_JniBigBuffer_wrap(JNIEnv* env, jclass cls, jlong capacity) {
  static char memory[8];
  return (*env)->NewDirectByteBuffer(env, memory, capacity);
}
