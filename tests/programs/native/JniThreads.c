// The native half of JniThreads.java.
#include <jni.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

struct Visit {
  JavaVM* vm;
  jboolean as_daemon;
  char report[80];
};

static void* visit_java(void* argument) {
  struct Visit* visit = argument;
  JavaVM* vm = visit->vm;
  JNIEnv* env;
  jint before = (*vm)->GetEnv(vm, (void**)&env, JNI_VERSION_1_8);
  JavaVMAttachArgs args = {JNI_VERSION_1_8, "visitor", NULL};
  jint attach = visit->as_daemon ? (*vm)->AttachCurrentThreadAsDaemon(vm, (void**)&env, &args)
                                 : (*vm)->AttachCurrentThread(vm, (void**)&env, &args);

  // With no Java frame on the stack, FindClass uses the system class loader.
  jclass cls = (*env)->FindClass(env, "JniThreads");
  (*env)->CallStaticVoidMethod(env, cls, (*env)->GetStaticMethodID(env, cls, "visit", "()V"));

  // Detaching releases this, or the next visitor would wait for ever.
  (*env)->MonitorEnter(env, cls);
  jint detach = (*vm)->DetachCurrentThread(vm);
  jint after = (*vm)->GetEnv(vm, (void**)&env, JNI_VERSION_1_8);
  snprintf(visit->report, sizeof visit->report, "before %d, attach %d, detach %d, after %d", before,
           attach, detach, after);
  return NULL;
}

JNIEXPORT jstring Java_JniThreads_runOnNativeThread(JNIEnv* env, jclass cls, jboolean as_daemon) {
  struct Visit visit = {.as_daemon = as_daemon};
  (*env)->GetJavaVM(env, &visit.vm);
  pthread_t thread;
  pthread_create(&thread, NULL, visit_java, &visit);
  pthread_join(thread, NULL);
  return (*env)->NewStringUTF(env, visit.report);
}

JNIEXPORT void Java_JniThreads_enter(JNIEnv* env, jclass cls, jobject lock) {
  (*env)->MonitorEnter(env, lock);
}

JNIEXPORT void Java_JniThreads_exit(JNIEnv* env, jclass cls, jobject lock) {
  (*env)->MonitorExit(env, lock);
}

static atomic_bool waiting;

JNIEXPORT jobject Java_JniThreads_waitInC(JNIEnv* env, jclass cls, jobject held) {
  waiting = 1;
  while (waiting) usleep(1000);
  return held;
}

JNIEXPORT jboolean Java_JniThreads_isWaitingInC(JNIEnv* env, jclass cls) { return waiting; }

JNIEXPORT void Java_JniThreads_release(JNIEnv* env, jclass cls) { waiting = 0; }
