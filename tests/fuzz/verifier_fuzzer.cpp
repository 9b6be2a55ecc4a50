// The verifier must judge any method, and the collector's analysis must cope with all that it
// accepts.
//
// Instrument: vm/classfile/verifier/*.cpp vm/classfile/bytecode/*.cpp
// Instrument: vm/classfile/parser/code_checks.cpp
// Instrument: vm/oops/constant_pool.cpp vm/oops/descriptor.cpp vm/oops/members.cpp
// Seeds: classes
#include "tests/fuzz/class_input.hpp"
#include "tests/fuzz/fuzz_target.hpp"

void cortado::fuzz(std::string_view input) {
  MadeUpClasses& classes = current_classes();
  const Klass* klass = parse_input(classes, input);
  if (klass == nullptr) return;
  for (const Method& method : klass->methods) {
    if (method.code.empty() || classes.fault_of(method)) continue;
    const TypeFlow flow(method);  // An InvalidBytecode from here is a finding.
    int last = 0;
    for_each_bytecode(method.code, [&](const Bytecode& bytecode) { last = bytecode.bci; });
    flow.states_at(last);
  }
}
