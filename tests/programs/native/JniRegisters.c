#include <jni.h>

// Each argument is one digit of the result.
#define NUMBER(...) \
  number((double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

static double number(const double* digits, int count) {
  double result = 0;
  for (int i = 0; i < count; i++) result = 10 * result + digits[i];
  return result;
}

JNIEXPORT jdouble Java_JniRegisters_fillAll(JNIEnv* env, jclass cls, jfloat a, jint b, jdouble c,
                                            jlong d, jfloat e, jdouble f, jbyte g, jfloat h,
                                            jdouble i, jchar j, jfloat k, jdouble l) {
  return NUMBER(a, b, c, d, e, f, g, h, i, j, k, l);
}

JNIEXPORT jfloat Java_JniRegisters_oneMoreFloat(JNIEnv* env, jclass cls, jfloat a, jfloat b,
                                                jfloat c, jfloat d, jfloat e, jfloat f, jfloat g,
                                                jfloat h, jfloat i) {
  return NUMBER(a, b, c, d, e, f, g, h, i);
}

JNIEXPORT jlong Java_JniRegisters_oneMoreInteger(JNIEnv* env, jclass cls, jint a, jdouble b, jint c,
                                                 jint d, jint e, jlong f) {
  return NUMBER(a, b, c, d, e, f);
}
