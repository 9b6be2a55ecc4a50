// A class's constant pool: the names, numbers and symbolic references that its bytecode mentions.
//
// Entries are read in place, from the class file. Beside each is one word for what it resolved to:
//
//   offsets    [ - | 10 | 15 | 18 ... ]   where each entry starts in the class file
//   resolved   [ - | Method* | 0 | Symbol* ... ]   0 until first use
//
// The accessors here expect an index whose tag the caller knows; the parser has checked the links
// between entries. Resolution, which loads classes, is in vm/classfile/linking/resolution.hpp.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "vm/oops/symbol.hpp"

namespace cortado {

class Cohort;
struct HeldSymbols;

using Bytes = std::span<const uint8_t>;

// Class files are big-endian.
inline uint16_t read_u2(const uint8_t* at) { return at[0] << 8 | at[1]; }
inline uint32_t read_u4(const uint8_t* at) { return uint32_t{read_u2(at)} << 16 | read_u2(at + 2); }

enum class ConstantTag : uint8_t {
  Invalid = 0,  // index 0, the slot after a long or a double, and anything out of range
  Utf8 = 1,
  Integer = 3,
  Float = 4,
  Long = 5,
  Double = 6,
  Class = 7,
  String = 8,
  Fieldref = 9,
  Methodref = 10,
  InterfaceMethodref = 11,
  NameAndType = 12,
  MethodHandle = 15,
  MethodType = 16,
  Dynamic = 17,
  InvokeDynamic = 18,
};

// What a method handle does with its member.
enum class HandleKind : uint8_t {
  GetField = 1,
  GetStatic,
  PutField,
  PutStatic,
  InvokeVirtual,
  InvokeStatic,
  InvokeSpecial,
  NewInvokeSpecial,
  InvokeInterface,
};

struct NameAndType {
  const Symbol* name;
  const Symbol* descriptor;
};

struct ConstantPool {
  const uint8_t* class_file = nullptr;
  std::span<uint32_t> offsets;  // 0 for an invalid index
  std::span<std::atomic<uint32_t>> resolved;
  HeldSymbols* held_symbols = nullptr;  // null unless its class can be unloaded

  int size() const { return static_cast<int>(offsets.size()); }
  ConstantTag tag(int index) const {
    const bool valid = index > 0 && index < size() && offsets[index] != 0;
    return valid ? static_cast<ConstantTag>(class_file[offsets[index]]) : ConstantTag::Invalid;
  }
  // The bytes after the tag.
  const uint8_t* body(int index) const { return class_file + offsets[index] + 1; }

  // Utf8
  std::string_view text(int index) const {
    return {reinterpret_cast<const char*>(body(index)) + 2, read_u2(body(index))};
  }
  const Symbol* symbol(int index) const;

  // Integer, Float, Long and Double, as a Slot holds them.
  uint64_t number(int index) const;

  // Class, String and MethodType: the Utf8 entry. Member references: the Class entry.
  // Dynamic and InvokeDynamic: the index among the BootstrapMethods. NameAndType: the name.
  int first_link(int index) const { return read_u2(body(index)); }
  // Member references, Dynamic and InvokeDynamic: the NameAndType. NameAndType: the descriptor.
  int second_link(int index) const { return read_u2(body(index) + 2); }

  const Symbol* class_name(int index) const { return symbol(first_link(index)); }
  // Of a member reference, Dynamic or InvokeDynamic.
  NameAndType name_and_type(int index) const {
    const int pair = second_link(index);
    return {symbol(first_link(pair)), symbol(second_link(pair))};
  }

  // MethodHandle
  HandleKind handle_kind(int index) const { return static_cast<HandleKind>(*body(index)); }
  int handle_member(int index) const { return read_u2(body(index) + 1); }
};

// A table of attributes in a class file. The parser has checked its names and lengths, and that
// the attributes which the VM reads are well formed.
struct Attributes {
  const uint8_t* table = nullptr;  // at its count; null for none

  // Calls `action(name, content)` for each.
  template <typename Action>
  void for_each(const ConstantPool& pool, Action&& action) const {
    if (table == nullptr) return;
    const uint8_t* next = table + 2;
    for (int left = read_u2(table); left > 0; left--) {
      const Bytes content(next + 6, read_u4(next + 2));
      action(pool.text(read_u2(next)), content);
      next = content.data() + content.size();
    }
  }

  std::optional<Bytes> find(const ConstantPool& pool, std::string_view name) const;
};

}  // namespace cortado
