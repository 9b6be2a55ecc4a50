// With LD_PRELOAD, the files about control groups are read from the folder `root` instead.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

FILE* fopen(const char* path, const char* mode) {
  char moved[PATH_MAX];
  snprintf(moved, sizeof moved, "%s%s", strstr(path, "/cgroup") != NULL ? "root" : "", path);
  FILE* (*real_fopen)(const char*, const char*) = dlsym(RTLD_NEXT, "fopen");
  return real_fopen(moved, mode);
}
