// Every attached JavaThread. The list does not change during a safepoint.
#pragma once

#include "vm/base/function_ref.hpp"

namespace cortado {

class JavaThread;

class ThreadList {
 public:
  // At a safepoint, or from a thread in the VM. No thread joins or leaves meanwhile, so `action`
  // must not allocate in the Java heap or block.
  void for_each(FunctionRef<void(JavaThread&)> action);
};

}  // namespace cortado
