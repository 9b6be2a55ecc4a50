#include <jni.h>

JNIEXPORT jint JNI_OnLoad(JavaVM* vm, void* reserved) { return JNI_VERSION_24; }

JNIEXPORT jint Java_NewerJni_version(JNIEnv* env, jclass self) { return (*env)->GetVersion(env); }

JNIEXPORT jboolean Java_NewerJni_isVirtual(JNIEnv* env, jclass self, jobject thread) {
  return (*env)->IsVirtualThread(env, thread);
}

JNIEXPORT jlong Java_NewerJni_utfLength(JNIEnv* env, jclass self, jstring text) {
  return (*env)->GetStringUTFLengthAsLong(env, text);
}
