// Writes a class file with one method, byte by byte, so that a test can get any part of it wrong.
#pragma once

#include <string_view>
#include <vector>

#include "vm/classfile/bytecode/bytecode.hpp"
#include "vm/oops/access_flags.hpp"

namespace cortado {

// One byte of code or of an attribute, or two for a constant's index.
struct Piece {
  Piece(int byte) : bytes{static_cast<uint8_t>(byte)} {}
  Piece(Opcode opcode) : bytes{static_cast<uint8_t>(opcode)} {}
  explicit Piece(std::vector<uint8_t> several) : bytes(std::move(several)) {}

  std::vector<uint8_t> bytes;
};

inline Piece join(const std::vector<Piece>& pieces) {
  std::vector<uint8_t> bytes;
  for (const Piece& piece : pieces)
    bytes.insert(bytes.end(), piece.bytes.begin(), piece.bytes.end());
  return Piece(std::move(bytes));
}

inline Piece u2(int value) { return join({value >> 8, value}); }
inline Piece u4(int value) { return join({u2(value >> 16), u2(value)}); }
inline Piece counted(const std::vector<Piece>& rows) {
  return join({u2(static_cast<int>(rows.size())), join(rows)});
}
inline Piece sized(const Piece& content) {
  return join({u4(static_cast<int>(content.bytes.size())), content});
}

class ClassBuilder {
 public:
  int version = 61;
  int class_access = AccessFlags::Public;
  std::string_view super_name = "Base";
  std::vector<Piece> class_attributes;

  int access = AccessFlags::Static;
  std::string_view name = "f";
  std::string_view descriptor = "()V";
  int max_stack = 4;
  int max_locals = 4;
  std::vector<Piece> code{Opcode::return_};
  std::vector<Piece> handlers;
  std::vector<Piece> frames;
  std::vector<Piece> code_attributes;

  Piece constant(ConstantTag tag, const std::vector<Piece>& body) {
    constants_.push_back(join({static_cast<int>(tag), join(body)}));
    return u2(static_cast<int>(constants_.size()));
  }

  Piece text(std::string_view content) {
    return constant(ConstantTag::Utf8, {counted({content.begin(), content.end()})});
  }

  Piece type(std::string_view class_name) {
    return constant(ConstantTag::Class, {text(class_name)});
  }

  Piece member(ConstantTag tag, std::string_view holder, std::string_view member_name,
               std::string_view signature) {
    return constant(tag, {type(holder), constant(ConstantTag::NameAndType,
                                                 {text(member_name), text(signature)})});
  }

  Piece method(std::string_view holder, std::string_view method_name, std::string_view signature) {
    return member(ConstantTag::Methodref, holder, method_name, signature);
  }

  Piece attribute(std::string_view attribute_name, const std::vector<Piece>& content) {
    return join({text(attribute_name), sized(join(content))});
  }

  std::vector<uint8_t> build() {
    std::vector<Piece> inner = code_attributes;
    if (!frames.empty()) inner.push_back(attribute("StackMapTable", {counted(frames)}));
    const Piece body = attribute("Code", {u2(max_stack), u2(max_locals), sized(join(code)),
                                          counted(handlers), counted(inner)});
    const Piece only_method = join({u2(access), text(name), text(descriptor), counted({body})});
    const Piece rest = join({u2(class_access), type("Test"), type(super_name), counted({}),
                             counted({}), counted({only_method}), counted(class_attributes)});
    return join({0xca, 0xfe, 0xba, 0xbe, u2(0), u2(version),
                 u2(static_cast<int>(constants_.size()) + 1), join(constants_), rest})
        .bytes;
  }

 private:
  std::vector<Piece> constants_;
};

}  // namespace cortado
