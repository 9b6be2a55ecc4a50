// A bounded set of allocation samples that follows its objects without keeping them alive.
//
// Most samples die young, so there are two parts of the same capacity, and garbage that no
// collection has seen yet cannot crowd out what has proved to last:
//
//   add -->  [ new ]  -- alive after a collection -->  [ old ]
//
// When a part is full, its two lightest samples become one. A coin that is loaded by their weights
// picks which stays, and that one takes over both weights. So every site and every holder can
// expect to keep exactly the weight that it had, and their sums remain fair estimates.
//
// HotSpot drops the lightest sample instead, and estimates nothing. Callers need a lock.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "services/leakprofiler/captured_stack.hpp"
#include "services/leakprofiler/thread_identity.hpp"
#include "vm/base/function_ref.hpp"
#include "vm/base/random_stream.hpp"
#include "vm/runtime/roots/roots.hpp"

namespace cortado::leaks {

struct Sample {
  uint64_t weight = 0;
  std::string site;
  CapturedStack stack;
  ThreadIdentity thread;
  int64_t time = 0;        // on clock::now
  uint64_t heap_used = 0;  // after the collection before that, or else at that time
};

class SampleSet {
 public:
  explicit SampleSet(size_t capacity) : capacity_(capacity) {}

  // The caller of these is in the VM or at a safepoint.
  void add(Object* object, Sample sample);
  // Samples that were taken after `judged_up_to` have proved nothing yet, and stay new.
  void after_collection(int64_t judged_up_to = INT64_MAX);
  // A sample does not keep the classes of its stack trace alive. It keeps its site.
  void forget_dying_frames();
  // Leaves out the objects that a collection has found dead.
  void for_each_old(FunctionRef<void(Object*, const Sample&)> action) const;
  void for_each_new(FunctionRef<void(Object*, const Sample&)> action) const;

 private:
  struct ReleaseRoot {
    void operator()(Object** root) const;
  };
  struct Entry {
    std::unique_ptr<Object*, ReleaseRoot> weak_root;
    Sample sample;

    Object* object() const { return *weak_root; }
  };
  using Part = std::vector<std::unique_ptr<Entry>>;  // a heap, with the lightest on top

  void insert(Part& part, std::unique_ptr<Entry> entry);
  static void for_each(const Part& part, FunctionRef<void(Object*, const Sample&)> action);

  size_t capacity_;
  Part new_;
  Part old_;
  RandomStream coin_;
};

}  // namespace cortado::leaks
