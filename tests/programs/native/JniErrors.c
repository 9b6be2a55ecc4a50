// The native half of JniErrors.java.
#include <jni.h>

static void run(JNIEnv* env, jobject action) {
  jclass runnable = (*env)->FindClass(env, "java/lang/Runnable");
  (*env)->CallVoidMethod(env, action, (*env)->GetMethodID(env, runnable, "run", "()V"));
}

// Releasing is allowed while an exception is pending, and must leave it pending.
JNIEXPORT void Java_JniErrors_throwNew(JNIEnv* env, jclass cls, jstring message) {
  const char* text = (*env)->GetStringUTFChars(env, message, NULL);
  (*env)->ThrowNew(env, (*env)->FindClass(env, "java/lang/IllegalStateException"), text);
  (*env)->ReleaseStringUTFChars(env, message, text);
}

JNIEXPORT jthrowable Java_JniErrors_catchFrom(JNIEnv* env, jclass cls, jobject action) {
  run(env, action);
  if (!(*env)->ExceptionCheck(env)) return NULL;
  jthrowable thrown = (*env)->ExceptionOccurred(env);
  (*env)->ExceptionClear(env);
  return thrown;
}

JNIEXPORT jlong Java_JniErrors_passOn(JNIEnv* env, jclass cls, jobject action) {
  (*env)->Throw(env, Java_JniErrors_catchFrom(env, cls, action));
  return -1;
}

JNIEXPORT void Java_JniErrors_describe(JNIEnv* env, jclass cls, jobject action) {
  run(env, action);
  (*env)->ExceptionDescribe(env);
}

JNIEXPORT void Java_JniErrors_makeMistake(JNIEnv* env, jclass cls, jint which) {
  jstring text = (*env)->NewStringUTF(env, "abc");
  jobjectArray strings = (*env)->NewObjectArray(env, 1, (*env)->GetObjectClass(env, text), NULL);
  JNINativeMethod not_native = {"fail", "()V", run};
  jint ints[4];
  jchar chars[4];
  switch (which) {
    case 0: (*env)->FindClass(env, "no/such/Class"); break;
    case 1: (*env)->GetMethodID(env, cls, "fail", "()V"); break;  // It is static.
    case 2: (*env)->GetFieldID(env, cls, "absent", "I"); break;
    case 3: (*env)->GetIntArrayRegion(env, (*env)->NewIntArray(env, 2), 1, 2, ints); break;
    case 4: (*env)->GetStringRegion(env, text, 2, 2, chars); break;
    case 5: (*env)->SetObjectArrayElement(env, strings, 0, cls); break;
    case 6: (*env)->GetObjectArrayElement(env, strings, -1); break;
    case 7: (*env)->AllocObject(env, (*env)->FindClass(env, "java/lang/Number")); break;
    case 8: (*env)->MonitorExit(env, text); break;
    case 9: (*env)->RegisterNatives(env, cls, &not_native, 1); break;
  }
}
