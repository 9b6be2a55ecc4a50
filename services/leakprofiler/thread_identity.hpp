// What is remembered of a thread, in records that may outlive it.
#pragma once

#include <cstdint>
#include <string>
#include <utility>

namespace cortado {

class JavaThread;

struct ThreadIdentity {
  ThreadIdentity() = default;
  ThreadIdentity(std::string thread_name, int64_t id, int64_t id_in_os)
      : name(std::move(thread_name)), java_id(id), os_id(id_in_os) {}

  bool is_nobody() const { return name.empty() && os_id == 0 && java_id == 0; }

  std::string name;
  int64_t java_id = 0;  // 0 without a java.lang.Thread
  int64_t os_id = 0;
};

// Nobody for null. It reads the heap, so no object may be on the move.
ThreadIdentity identity_of(const JavaThread* thread);
// For any thread, in any state.
ThreadIdentity current_identity();

// The calling thread, if it is a JavaThread that may look at the heap and at its frames.
const JavaThread* running_java_thread();

}  // namespace cortado
