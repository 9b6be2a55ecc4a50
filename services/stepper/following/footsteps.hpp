// Who made that store?
//
// Interpreted code, compiled code, Unsafe and arraycopy each store in a way of their own, and a
// hook in all of them would cost every run. So the stepper looks at the memory itself, before each
// bytecode and each compiled line, and when something has changed it blames the step before.
//
// In compiled code that step may be in a method that has just returned, as in `total = next()`. So
// the last step of each frame is kept.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "services/stepper/stacks.hpp"
#include "vm/classfile/bytecode/bytecode.hpp"

namespace cortado::stepper {

struct Culprit {
  std::string instruction;  // "putfield Node.next"; empty if the VM itself made the store
  std::string place;        // "ArrayList.add (ArrayList.java:455), called from Main.java:9"
  std::optional<std::string> source;  // this and the line are the program's, if it has a frame
  std::optional<int> line;
  bool is_jdk = false;
};

// All of it is about the running thread.
class Footsteps {
 public:
  using IsStore = FunctionRef<bool(const Method&, const Bytecode&)>;

  void add(const Frame& top);
  // False if the last step was a bytecode that never writes to the heap.
  bool may_have_stored();
  Culprit blame(IsStore is_store);
  // When there has been a gap, or classes were unloaded.
  void clear();

 private:
  struct Step {
    JavaFrame frame;
    bool is_compiled;

    // The first of its bytecodes that matches.
    std::optional<Bytecode> find(IsStore matches) const;
  };

  std::vector<Step>& trail();

  std::unordered_map<int, std::vector<Step>> by_thread_;  // the oldest frame first
  int thread_ = 0;
  std::vector<Step>* trail_ = nullptr;  // that thread's
};

}  // namespace cortado::stepper
