// The native half of Rewiring.java.
#include <jni.h>

JNIEXPORT void Java_Rewiring_swapItems(JNIEnv* env, jclass cls, jobject a, jobject b) {
  jfieldID item =
      (*env)->GetFieldID(env, (*env)->GetObjectClass(env, a), "item", "LRewiring$Item;");
  jobject held = (*env)->GetObjectField(env, a, item);
  (*env)->SetObjectField(env, a, item, (*env)->GetObjectField(env, b, item));
  (*env)->SetObjectField(env, b, item, held);
}

JNIEXPORT void Java_Rewiring_swapElements(JNIEnv* env, jclass cls, jobjectArray a, jobjectArray b) {
  jobject held = (*env)->GetObjectArrayElement(env, a, 0);
  (*env)->SetObjectArrayElement(env, a, 0, (*env)->GetObjectArrayElement(env, b, 0));
  (*env)->SetObjectArrayElement(env, b, 0, held);
}

JNIEXPORT jlong Java_Rewiring_newWeakGlobal(JNIEnv* env, jclass cls, jobject item) {
  return (jlong)(*env)->NewWeakGlobalRef(env, item);
}

JNIEXPORT jobject Java_Rewiring_takeWeakGlobal(JNIEnv* env, jclass cls, jlong weak) {
  jobject item = (*env)->NewLocalRef(env, (jweak)weak);
  (*env)->DeleteWeakGlobalRef(env, (jweak)weak);
  return item;
}
