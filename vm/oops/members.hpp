// Fields and methods.
//
// A class keeps its class file, and its members point into it. Only what every call or field
// access needs is copied out; line numbers, annotations and the like are looked up when asked for.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "vm/base/function_ref.hpp"
#include "vm/oops/access_flags.hpp"
#include "vm/oops/basic_type.hpp"
#include "vm/oops/constant_pool.hpp"
#include "vm/oops/symbol.hpp"

namespace cortado {

struct Klass;

struct Member {
  Klass* holder = nullptr;
  const Symbol* name = nullptr;
  const Symbol* descriptor = nullptr;
  Attributes attributes;
  AccessFlags access;

  bool is_static() const { return access.is_static(); }
  std::optional<Bytes> attribute(std::string_view attribute_name) const;
};

// Which methods store to a static final field. The compiler finds out when it needs to know.
enum class Writers : uint8_t { Unknown, OnlyInitializer, Others };

struct Field : Member {
  BasicType type = BasicType::Void;
  bool is_injected = false;  // added by the VM for its own use; Java never sees it
  mutable Writers writers = Writers::Unknown;
  uint32_t offset = 0;  // in an instance or, for a static field, in the holder's mirror

  // Final, and not to be changed even through reflection.
  bool is_trusted_final() const;
};

struct ExceptionHandler {
  uint16_t start_bci;
  uint16_t end_bci;  // exclusive
  uint16_t handler_bci;
  uint16_t catch_type;  // a class in the constant pool, or 0 for `finally`

  bool covers(int bci) const { return bci >= start_bci && bci < end_bci; }
};

// A row of a LocalVariableTable.
struct NamedLocal {
  int start_bci;
  int end_bci;  // exclusive
  int slot;     // of a long's two, the first
  const Symbol* name;
  const Symbol* descriptor;

  bool covers(int bci) const { return bci >= start_bci && bci < end_bci; }
};

// A method written in C++ (vm/runtime/library/builtins.hpp). `locals` is the address of local 0.
using Builtin = Slot (*)(Slot* locals);

// The signature-polymorphic methods that have no body: each passes its arguments on to a method
// that it finds among them (vm/jdk/invoke/method_handles.hpp).
enum class Linker : uint8_t { None, InvokeBasic, ToStatic, ToSpecial, ToVirtual, ToInterface };

struct Instruction;        // interpreter/instruction.hpp
struct DecodedMethod;      // interpreter/instruction.hpp
struct NativeCall;         // vm/jdk/jni/native_signature.hpp
struct CompilationRecord;  // what codecache/ knows about a method

struct Method : Member {
  static constexpr int32_t no_vtable_index = -1;

  uint16_t argument_slots = 0;  // with the receiver
  uint16_t max_locals = 0;      // at least argument_slots, even for a native method
  uint16_t max_stack = 0;
  // Where a call starts. Until the first call it is a stub that decodes or binds the method.
  std::atomic<Instruction*> entry = nullptr;
  // Where a call from compiled code starts: an nmethod, or the adapter to the interpreter.
  std::atomic<const void*> compiled_entry = nullptr;
  // In the vtable or, for an interface's method, in its itable. Set when the holder is linked, and
  // only if a call has to choose by the receiver.
  int32_t vtable_index = no_vtable_index;
  BasicType result_type = BasicType::Void;
  Linker linker = Linker::None;

  // From the JDK's internal annotations, which only the JDK's own classes may use.
  bool is_caller_sensitive : 1 = false;
  bool is_hidden : 1 = false;  // left out of stack traces, as is every method of a hidden class
  bool is_lambda_form : 1 = false;
  bool is_force_inline : 1 = false;
  bool is_dont_inline : 1 = false;

  // Compiled code may assume that a method is not overridden, for as long as that is true.
  std::atomic<bool> is_overridden = false;
  std::atomic<bool> has_dependents = false;
  std::atomic<CompilationRecord*> compilation = nullptr;

  Bytes code;  // empty if the method is abstract or native
  std::atomic<DecodedMethod*> decoded = nullptr;
  Builtin builtin = nullptr;
  Builtin shortcut =
      nullptr;  // tried before the method is called: vm/jdk/accelerators/shortcuts/shortcut.hpp
  std::atomic<void*> native_function = nullptr;  // from RegisterNatives, or found by name
  std::atomic<NativeCall*> native_call = nullptr;

  bool is_constructor() const { return name->view() == "<init>"; }
  bool is_class_initializer() const { return name->view() == "<clinit>"; }

  int handler_count() const;
  ExceptionHandler handler(int index) const;
  Attributes code_attributes() const;

  // As in StackTraceElement: -1 if unknown, -2 for a native method.
  int line_at(int bci) const;
  void for_each_named_local(FunctionRef<void(const NamedLocal&)> action) const;
  // Null without a LocalVariableTable entry.
  const Symbol* local_name(int slot, int bci) const;

  // "java.lang.String.charAt"
  std::string qualified_name() const;
  // "char java.lang.String.charAt(int)", as linkage errors put it.
  std::string declaration() const;
};

std::string method_declaration(const Klass* holder, const Symbol* name, const Symbol* descriptor);

}  // namespace cortado
