// Plain C services that the JDK's libraries import from the VM. Any thread may call them, even one
// that is not attached, and none touches the Java heap.
#include <cstdarg>
#include <cstdio>
#include <new>

#include "vm/base/sync/mutex.hpp"
#include "vm/jdk/entry.hpp"

namespace cortado {

// Unlike vsnprintf, it gives -1 if the text does not fit.
CORTADO_ENTRY int jio_vsnprintf(char* buffer, size_t size, const char* pattern, va_list arguments) {
  if (static_cast<ptrdiff_t>(size) <= 0) return -1;
  const int length = std::vsnprintf(buffer, size, pattern, arguments);
  return static_cast<size_t>(length) < size ? length : -1;
}

CORTADO_ENTRY int jio_snprintf(char* buffer, size_t size, const char* pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  const int length = jio_vsnprintf(buffer, size, pattern, arguments);
  va_end(arguments);
  return length;
}

CORTADO_ENTRY int jio_vfprintf(std::FILE* stream, const char* pattern, va_list arguments) {
  return std::vfprintf(stream, pattern, arguments);
}

CORTADO_ENTRY int jio_fprintf(std::FILE* stream, const char* pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  const int length = jio_vfprintf(stream, pattern, arguments);
  va_end(arguments);
  return length;
}

// A thread that waits for one of these is in native code, so it does not delay a safepoint.
CORTADO_ENTRY Mutex* JVM_RawMonitorCreate() { return new (std::nothrow) Mutex; }
CORTADO_ENTRY void JVM_RawMonitorDestroy(Mutex* mutex) { delete mutex; }
CORTADO_ENTRY void JVM_RawMonitorExit(Mutex* mutex) { mutex->unlock(); }

CORTADO_ENTRY jint JVM_RawMonitorEnter(Mutex* mutex) {
  mutex->lock();
  return JNI_OK;
}

// Only Windows has separators to change.
CORTADO_ENTRY char* JVM_NativePath(char* path) { return path; }

}  // namespace cortado
