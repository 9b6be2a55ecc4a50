// Makes the parts of the VM. It must know all of them, so it stands above every folder of vm/.
#include "vm/runtime/vm.hpp"

#include "vm/base/check.hpp"
#include "vm/base/flags.hpp"
#include "vm/classfile/loading/class_registry.hpp"
#include "vm/classfile/loading/modules.hpp"
#include "vm/oops/symbol_table.hpp"
#include "vm/runtime/engine.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/monitors/monitors.hpp"
#include "vm/runtime/roots/pending_references.hpp"
#include "vm/runtime/roots/roots.hpp"
#include "vm/runtime/string_table.hpp"
#include "vm/runtime/threads/thread_list.hpp"
#include "vm/runtime/vm_thread.hpp"

namespace cortado {

Vm::Vm() : Vm(Flags()) {}

Vm::Vm(const Flags& initial_flags) : flags(*new Flags(initial_flags)) {
  check(current_ == nullptr, "a second Vm");
  current_ = this;
  metaspace = std::make_unique<Metaspace>();
  symbols = std::make_unique<SymbolTable>(*metaspace);
  SymbolTable::of_vm = symbols.get();
  strong_roots = std::make_unique<RootTable>();
  weak_roots = std::make_unique<RootTable>();
  strings = std::make_unique<StringTable>(*weak_roots);
  pending_references = std::make_unique<PendingReferences>();
  classes = std::make_unique<ClassRegistry>(*metaspace);
  modules = std::make_unique<Modules>();
  monitors = std::make_unique<Monitors>();
  threads = std::make_unique<ThreadList>();
  vm_thread = std::make_unique<VmThread>();
}

Vm::~Vm() {
  // These may use the others while they shut down.
  vm_thread.reset();
  heap.reset();
  engine.reset();
  delete &flags;
  current_ = nullptr;
}

}  // namespace cortado
