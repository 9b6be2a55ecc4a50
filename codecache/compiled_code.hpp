// What the compiler hands to the code cache: machine code that runs at any address, and the tables
// that go with it.
//
//   0          entry_offset                   inline_caches_offset
//   [ bounce  | prologue, body, slow paths   | inline caches ]
//
// The bounce sends a caller on to whatever the method's entry is now. It is unreachable until
// `redirect_entry` makes the code not entrant.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "codecache/frames/debug_info.hpp"
#include "vm/base/function_ref.hpp"

namespace cortado {

class Cohort;
struct Object;

// A call site's memory of the first receiver class that it saw. It is data: the code never changes.
//
//   receiver's class == klass ?  call entry  :  call miss
struct InlineCache {
  uint32_t klass;     // 0, and then one class until that is unloaded
  uint32_t resolved;  // the Method that the call names
  const void* entry;  // into an nmethod or, while the cache is clean, the stub that binds it
  const void* miss;   // the stub that binds it, and then a lookup in the vtable or the itable

  // The entry of the nmethod that it calls, or null.
  const std::byte* target() const;
  // Call it through a writable address. Other threads may be using the cache meanwhile.
  void clean();
  // Makes it as good as new. Only while the world is stopped.
  void forget_class();
};

struct CompiledCode {
  static constexpr size_t alignment = 16;
  static constexpr size_t entry_offset = 16;

  std::vector<std::byte> bytes;
  uint32_t inline_caches_offset = 0;  // they fill the rest
  DebugInfo debug_info;
  // The code is valid only as long as no class overrides any of these.
  std::vector<Method*> dependencies;
  // The objects that the code embeds: slots of the strong RootTable, which the code's owner
  // removes.
  std::vector<Object**> references;
  // Those of the classes that the code mentions, its own included, which can be unloaded.
  std::vector<Cohort*> cohorts;
  uint32_t inlined_bytes = 0;
};

// Makes the entry jump to the bounce, with one atomic store through a writable address. Take the
// code away from its method first (`use_interpreter`), or callers would bounce for ever.
void redirect_entry(std::byte* writable_entry);

// Where calls of the method go from now on, from the interpreter and from compiled code alike.
void use_compiled_code(Method& method, const std::byte* entry);
void use_interpreter(Method& method);

}  // namespace cortado
