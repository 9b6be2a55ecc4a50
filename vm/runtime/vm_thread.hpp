// The VM thread, which runs operations while the world is stopped.
#pragma once

#include <string_view>

#include "vm/base/function_ref.hpp"

namespace cortado {

class VmThread {
 public:
  // Runs `operation` at a safepoint and waits for it. `name` is HotSpot's name for the operation.
  // The caller is a JavaThread in the VM, or a thread that is not attached. The operation may read
  // and write objects through plain pointers, but cannot allocate them, make Handles or throw.
  void execute(std::string_view name, FunctionRef<void()> operation);

  bool is_at_safepoint() const;
};

}  // namespace cortado
