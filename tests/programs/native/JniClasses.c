// The native half of JniClasses.java.
#include <jni.h>

JNIEXPORT jclass Java_JniClasses_find(JNIEnv* env, jclass cls, jstring name) {
  const char* text = (*env)->GetStringUTFChars(env, name, NULL);
  jclass found = (*env)->FindClass(env, text);
  (*env)->ReleaseStringUTFChars(env, name, text);
  return found;
}

JNIEXPORT jclass Java_JniClasses_define(JNIEnv* env, jclass cls, jobject loader, jbyteArray file) {
  jbyte* bytes = (*env)->GetByteArrayElements(env, file, NULL);
  jclass defined = (*env)->DefineClass(env, NULL, loader, bytes, (*env)->GetArrayLength(env, file));
  (*env)->ReleaseByteArrayElements(env, file, bytes, JNI_ABORT);
  return defined;
}

JNIEXPORT jobject Java_JniClasses_moduleOf(JNIEnv* env, jclass cls, jclass type) {
  return (*env)->GetModule(env, type);
}

JNIEXPORT jboolean Java_JniClasses_assignable(JNIEnv* env, jclass cls, jclass from, jclass to) {
  return (*env)->IsAssignableFrom(env, from, to);
}

static jint answer(JNIEnv* env, jclass cls) { return 42; }

JNIEXPORT void Java_JniClasses_bind(JNIEnv* env, jclass cls, jboolean bound) {
  JNINativeMethod method = {"answer", "()I", answer};
  if (bound) {
    (*env)->RegisterNatives(env, cls, &method, 1);
  } else {
    (*env)->UnregisterNatives(env, cls);
  }
}

JNIEXPORT void Java_JniClasses_store(JNIEnv* env, jclass cls, jobjectArray array, jobject value) {
  (*env)->SetObjectArrayElement(env, array, 1, value);
}
