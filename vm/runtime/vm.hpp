// The VM: the owner of every subsystem.
//
// Constructing one needs no JDK and starts no thread, so a unit test can have its own. The launcher
// then supplies the two parts that live above vm/, the heap and the engine, and boots the class
// library (vm/jdk/boot.hpp). One Vm exists at a time, and `vm()` finds it.
#pragma once

#include <memory>

namespace cortado {

class ClassRegistry;
class Engine;
class Heap;
class Metaspace;
class Modules;
class Monitors;
class PendingReferences;
class RootTable;
class StringTable;
class SymbolTable;
class ThreadList;
class VmThread;
struct BootOptions;
struct Flags;

class Vm {
 public:
  Vm();
  explicit Vm(const Flags& initial_flags);
  ~Vm();
  Vm(const Vm&) = delete;
  Vm& operator=(const Vm&) = delete;

  static Vm& current() { return *current_; }
  static bool exists() { return current_ != nullptr; }

  Flags& flags;                          // owned
  const BootOptions* options = nullptr;  // set by boot

  std::unique_ptr<Metaspace> metaspace;
  std::unique_ptr<SymbolTable> symbols;
  std::unique_ptr<RootTable> strong_roots;
  std::unique_ptr<RootTable> weak_roots;  // a collection clears those whose object is dead
  std::unique_ptr<StringTable> strings;
  std::unique_ptr<PendingReferences> pending_references;
  std::unique_ptr<ClassRegistry> classes;
  std::unique_ptr<Modules> modules;
  std::unique_ptr<Monitors> monitors;
  std::unique_ptr<ThreadList> threads;
  std::unique_ptr<Engine> engine;
  std::unique_ptr<Heap> heap;
  std::unique_ptr<VmThread> vm_thread;  // last, so that it stops first

 private:
  static inline Vm* current_ = nullptr;
};

inline Vm& vm() { return Vm::current(); }

}  // namespace cortado
