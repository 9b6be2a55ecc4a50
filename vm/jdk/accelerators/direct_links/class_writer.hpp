// Writes the class file of a small hidden class, and defines it beside the class that needs it.
//
// Nothing verifies the result, so it needs no stack maps, and it may use any member. Its Class
// constants are born resolved: the writer was handed the Klass itself.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "vm/classfile/bytecode/bytecode.hpp"
#include "vm/classfile/linking/signature.hpp"

namespace cortado::direct_links {

// Big-endian, as in a class file.
struct ByteWriter {
  std::vector<uint8_t> bytes;

  void u1(unsigned value) { bytes.push_back(value); }
  void u2(size_t value);
  void u4(size_t value);
  void append(const ByteWriter& other);
};

class ClassWriter {
 public:
  // The class will be named after `host`, with the suffix.
  ClassWriter(Klass* host, std::string_view suffix);

  // These add an entry to the constant pool, and return its index.
  int utf8(std::string_view text);
  int string(std::string_view text);
  int integer(int32_t value);
  int long_integer(int64_t value);
  int klass(Klass* type);
  int self() const { return self_; }
  int member(ConstantTag tag, int holder, std::string_view name, std::string_view descriptor);

  void add_interface(Klass* interface);
  // Private and final. Returns the index of a reference to it.
  int add_field(std::string_view name, const Klass* type);

  // Loads, links and initializes the class.
  Klass* define();

 private:
  friend class MethodWriter;

  // A count, then that many entries.
  struct Table : ByteWriter {
    int count = 0;
  };

  int start_constant(ConstantTag tag);
  int link_constant(ConstantTag tag, int target);

  Klass* host_;
  std::string name_;
  Table pool_{.count = 1};
  Table interfaces_;
  Table fields_;
  Table methods_;
  std::vector<std::pair<int, Klass*>> resolved_classes_;
  int self_;
  int super_;
};

// A local variable or a parameter.
struct Local {
  BasicType type;
  int index;
};

// Emits one method's bytecode. `finish` adds the method to its class.
class MethodWriter {
 public:
  MethodWriter(ClassWriter& owner, unsigned access, std::string_view name,
               const Signature& signature);

  ClassWriter& holder;
  std::vector<Local> parameters;  // without the receiver

  void emit(Opcode opcode) { code_.u1(static_cast<unsigned>(opcode)); }
  void emit(Opcode opcode, int pool_index);
  void load(Local local) { access_local(Opcode::iload, local); }
  // Pops a value into a new local.
  Local store(BasicType type);
  void push_int(int32_t value) { emit(Opcode::ldc_w, holder.integer(value)); }
  void push_string(std::string_view text) { emit(Opcode::ldc_w, holder.string(text)); }
  void invoke(Opcode opcode, Klass* named, std::string_view name, std::string_view descriptor);
  void return_a(BasicType type);

  // A forward branch, which `land` points to the instruction that comes next.
  int branch(Opcode opcode);
  void land(int branch_bci);

  // `max_stack` is in slots. Throws Unusual if the method has grown too long.
  void finish(int max_stack);

 private:
  Local new_local(BasicType type);
  void access_local(Opcode for_int, Local local);

  ByteWriter header_;
  ByteWriter code_;
  int local_slots_ = 0;
};

// The static method that a call site is linked to, which each class gets as its last.
inline constexpr unsigned adapter_access = AccessFlags::Private | AccessFlags::Static;
inline Method* adapter_of(const Klass* klass) { return &klass->methods.back(); }

}  // namespace cortado::direct_links
