// An interpreter with no JDK and no heap, for a class Test whose one method, f, a test writes.
#pragma once

#include <gmock/gmock.h>

#include "interpreter/compiled_tier.hpp"
#include "interpreter/dispatch.hpp"
#include "interpreter/interpreter.hpp"
#include "tests/vm/classfile/class_builder.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/classfile/parser/class_parser.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {

class OneMethod : public testing::Test, protected ClassBuilder {
 protected:
  OneMethod() { vm_.engine = make_interpreter(nullptr); }
  ~OneMethod() override { thread_.detach(); }

  void define(std::string_view signature, const std::vector<Piece>& bytecode) {
    descriptor = signature;
    code = bytecode;
    klass_ = parse_class(arena_.copy(build()), arena_, {}).klass;
    klass_->loader = LoaderData::boot();
    klass_->is_synthesized = true;  // so it needs no package or module
    klass_->state = ClassState::Initialized;
    // There is nothing to load classes from, so each mention of Test is resolved beforehand.
    ConstantPool& pool = klass_->pool;
    for (int i = 1; i < pool.size(); i++) {
      if (pool.tag(i) == ConstantTag::Class && pool.class_name(i) == klass_->name)
        pool.resolved[i] = narrow_pointer(klass_);
    }
    vm_.engine->prepare(f());
  }

  Method& f() const { return klass_->methods[0]; }
  // After f's first call.
  Instruction& at(int bci) const { return *f().decoded.load()->at(bci); }

  template <typename... Arguments>
  Slot call(Arguments... arguments) {
    const std::vector<Slot> slots{to_slot(arguments)...};
    return vm_.engine->call(&f(), slots);
  }

  // Nothing is ever collected, so an object may lie anywhere.
  Object* object_of(const Klass* klass) {
    auto* object = arena_.make<Object>();
    object->narrow_klass = narrow_pointer(klass);
    return object;
  }
  Object* unrelated_object() { return object_of(arena_.make<Klass>()); }

  Vm vm_;
  MetadataArena arena_{*vm_.metaspace};
  JavaThread& thread_ = JavaThread::attach();
  Klass* klass_ = nullptr;
};

}  // namespace cortado
