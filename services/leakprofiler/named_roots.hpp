// The collector's roots, each with what it takes to name it.
//
// An object is often held in several ways at once, and the nearest root is seldom the one to blame:
// while a map grows, its table is also a local variable of HashMap.resize. So roots come in ranks,
// and a lower rank is asked only about the objects that the higher ones do not reach.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "vm/runtime/engine.hpp"

namespace cortado::leaks {

enum class RootKind : uint8_t {
  Class,  // a mirror, whose fields include the statics
  JniGlobal,
  VmGlobal,
  ThreadObject,
  Frame,
  JniLocal,
  VmLocal,
  SoftReference,
  Finalizer,
};

struct Root {
  static constexpr int64_t no_index = -1;

  Object* object;
  RootKind kind;
  const JavaThread* thread = nullptr;
  JavaFrame frame{};
  int64_t index = no_index;  // of a local variable, or of a JNI global reference
};

struct RankedRoots {
  std::vector<Root> lasting;         // classes, JNI global references and Thread objects
  std::vector<Root> program_frames;  // the oldest frame first
  std::vector<Root> passing;         // the JDK's frames, and whatever the VM itself holds
};

// No thread may be running.
RankedRoots gather_roots();
// What compiled code and the classes that can be unloaded hold. It is better to blame what holds
// them.
std::vector<Root> gather_conditional_roots();

// `system` and `type` are in the words of a flight recording.
struct RootName {
  std::string description;  // "local variable list of Main.main(Main.java:7) in thread "main""
  std::string holder;       // shorter, and the same at any line and in any thread
  std::string_view system;
  std::string_view type;
};

RootName name_of(const Root& root);
// "local variable list" or "an operand", for a root in a frame. It reads no object.
std::string place_in_frame(const Root& root);

}  // namespace cortado::leaks
