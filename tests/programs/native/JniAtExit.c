// The native half of JniAtExit.java.
#include <jni.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static atomic_int calls;

// One call may have been under way when the VM stopped the threads.
static void at_exit(void) {
  int before = calls;
  usleep(20000);
  printf("atexit handler, daemon %s\n", calls - before <= 1 ? "stopped" : "still calling");
}

__attribute__((destructor)) static void at_unload(void) { puts("destructor"); }

JNIEXPORT void Java_JniAtExit_register(JNIEnv* env, jclass cls) { atexit(at_exit); }
JNIEXPORT jint Java_JniAtExit_count(JNIEnv* env, jclass cls) { return ++calls; }
