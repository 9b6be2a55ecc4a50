// Encoded events, together with every constant that they refer to.
//
// A thousand samples may share one stack trace, so an event holds only a *key*, and the trace is
// written once, in a pool. A trace refers to methods in the same way, and a method to its class:
//
//   events   [ ExecutionSample  thread #a  stack #b ] [ ExecutionSample  thread #a  stack #b ] ...
//   pools    Stack #b: method #c line 12, ...    Method #c: class #d "run"    Class #d: "Main"
//
// A key is a hash of what it stands for, or its address. So threads agree on keys,
// any two batches can be merged, and no key has two meanings in one file, which readers
// require. A batch holds no pointer into the VM. HotSpot tags the classes and methods themselves.
//
// Some readers keep only 32 bits of the keys in an event. Hashes that short would collide, so the
// keys of threads, classes, stacks and words are serial numbers, from one table of recent hashes.
#pragma once

#include <map>
#include <string>
#include <unordered_map>

#include "services/leakprofiler/captured_stack.hpp"
#include "services/leakprofiler/path.hpp"
#include "services/leakprofiler/thread_identity.hpp"
#include "services/recorder/encoder.hpp"
#include "services/recorder/value_types.hpp"

namespace cortado {
struct Module;
}

namespace cortado::jfr {

using Key = uint64_t;  // 0 stands for null

class Batch {
 public:
  using Pool = std::unordered_map<Key, std::string>;

  // Each adds the constant, unless the batch has it already.
  Key key_of(const ThreadIdentity& thread);
  Key key_of(const Klass* klass);
  Key key_of(const LoaderData* loader);
  Key key_of(const Module* module);
  Key key_of(const Method* method);
  Key key_of(const CapturedStack& stack);
  Key key_of_word(TypeId type, std::string_view word);
  Key key_of_target(const leaks::Path& path);
  Key key_of_root(const leaks::Path& path);

  // Moves in all that `other` has.
  void merge(Batch other);

  size_t size() const { return events.size() + pool_bytes_; }
  const std::map<TypeId, Pool>& pools() const { return pools_; }

  Encoder events;

 private:
  Key add(TypeId type, Key key, FunctionRef<void(Encoder&)> write);
  Key add(TypeId type, FunctionRef<void(Encoder&)> write);
  void insert(TypeId type, Key key, std::string bytes);
  Key key_of(const Package* package);
  Key key_of_name(const Symbol* name);
  Key key_of(const leaks::ObjectView& object, Key referrer);
  Key key_of(const leaks::Hop& hop, Key from, int64_t skipped);

  std::map<TypeId, Pool> pools_;
  size_t pool_bytes_ = 0;
};

}  // namespace cortado::jfr
