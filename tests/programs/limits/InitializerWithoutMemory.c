// The native half of InitializerWithoutMemory.java.
#include <jni.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

// Leaves a few megabytes, for whatever else the VM is doing.
static rlim_t tight_limit(void) {
  long pages = 0;
  FILE* statm = fopen("/proc/self/statm", "r");
  if (statm == NULL || fscanf(statm, "%ld", &pages) != 1) _exit(2);
  fclose(statm);
  return pages * sysconf(_SC_PAGESIZE) + (16 << 20);
}

JNIEXPORT void Java_InitializerWithoutMemory_allowLargeMappings(JNIEnv* env, jclass cls,
                                                                jboolean allowed) {
  struct rlimit limit;
  getrlimit(RLIMIT_AS, &limit);
  limit.rlim_cur = allowed ? limit.rlim_max : tight_limit();
  setrlimit(RLIMIT_AS, &limit);
}
