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

#include "codecache/code/debug_info.hpp"
#include "vm/base/function_ref.hpp"

namespace cortado {

class Cohort;
struct Object;

// Most virtual calls meet only one class of receiver. So a call site remembers the first class that
// it saw whose method was compiled, and that code. The cache is data: the site's instructions never
// change.
//
//   if the receiver's class is `klass`, call `entry`; otherwise call `miss`
//
// codecache/inline_cache.cpp fills it in. Classes and methods are held as 32-bit addresses.
struct InlineCache {
  uint32_t klass;     // 0, and then one class until that is unloaded
  uint32_t resolved;  // the Method that the call names
  const void* entry;  // into an nmethod or, while the cache is clean, the stub that binds it
  const void* miss;   // the stub that binds it, and then a lookup in the vtable or the itable

  // The entry of the nmethod that it calls, or null.
  const std::byte* target() const;
  // Forgets the target. Call it through a writable address (CodeCache::writable). Other threads may
  // be using the cache meanwhile.
  void clean();
  // Forgets the class too. Only while the world is stopped.
  void forget_class();
};

// Code has built in the target that a java.lang.invoke.CallSite had. Both are roots of that code.
struct CallSiteTarget {
  Object** site;
  Object** target;
  uint32_t offset;  // of the site's field
};

struct CompiledCode {
  static constexpr size_t alignment = 16;
  static constexpr size_t entry_offset = 16;

  std::vector<std::byte> bytes;
  uint32_t inline_caches_offset = 0;  // they fill the rest
  DebugInfo debug_info;
  // The code is valid only as long as no class overrides any of these.
  std::vector<Method*> dependencies;
  std::vector<CallSiteTarget> call_sites;  // and as long as each of these keeps its target
  // The objects that the code embeds: slots of the strong RootTable, which the code's owner
  // removes.
  std::vector<Object**> references;
  // Those of the classes that the code mentions, its own included, which can be unloaded.
  std::vector<Cohort*> cohorts;
  uint32_t inlined_bytes = 0;
};

// Makes the entry jump to the bounce, with one atomic store through a writable address. Take the
// code away from its method first, or callers would bounce for ever.
void redirect_entry(std::byte* writable_entry);

}  // namespace cortado
