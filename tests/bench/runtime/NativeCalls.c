#include <jni.h>

JNIEXPORT jint JNICALL Java_NativeCalls_add(JNIEnv* env, jclass type, jint left, jint right) {
  return left + right;
}

JNIEXPORT jdouble JNICALL Java_NativeCalls_half(JNIEnv* env, jclass type, jdouble value) {
  return value / 2;
}

JNIEXPORT jint JNICALL Java_NativeCalls_sumOfFirstEight(JNIEnv* env, jclass type, jintArray array) {
  jint numbers[8];
  (*env)->GetIntArrayRegion(env, array, 0, 8, numbers);
  jint sum = 0;
  for (int i = 0; i < 8; i++) sum += numbers[i];
  return sum;
}

JNIEXPORT jint JNICALL Java_NativeCalls_callBack(JNIEnv* env, jobject self, jint value) {
  static jmethodID triple;
  if (triple == NULL)
    triple = (*env)->GetMethodID(env, (*env)->GetObjectClass(env, self), "triple", "(I)I");
  return (*env)->CallIntMethod(env, self, triple, value);
}
