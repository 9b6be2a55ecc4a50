#include "vm/classfile/parser/code_checks.hpp"

#include <algorithm>

#include "vm/classfile/bytecode/stack_effect.hpp"
#include "vm/oops/class_versions.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/oops/klass.hpp"

namespace cortado {
namespace {

using Tag = ConstantTag;

class OperandCheck {
 public:
  OperandCheck(const Method& method, const Bytecode& bytecode)
      : method_(method),
        pool_(method.holder->pool),
        version_(method.holder->major_version),
        bytecode_(bytecode) {}

  void run() const {
    using enum Opcode;
    if (bytecode_.is_load() || bytecode_.is_store()) return check_local();
    if (bytecode_.is_field_access()) return check_field();
    if (bytecode_.is_invoke()) return check_call();
    switch (bytecode_.opcode) {
      case iinc:
      case ret: return check_local();
      case ldc: return check_constant();
      case tableswitch:
      case lookupswitch: return check_switch();
      case checkcast:
      case instanceof_: return require_tag(Tag::Class, "a class");
      case new_: return require(dimensions() == 0, "cannot make an array; use newarray");
      case anewarray:
        return require(dimensions() < max_array_dimensions, "would make over 255 dimensions");
      case multianewarray:
        return require(bytecode_.value > 0 && static_cast<size_t>(bytecode_.value) <= dimensions(),
                       "needs a count from 1 to the dimensions of its array type");
      case newarray:
        return require(BasicType(bytecode_.value) >= BasicType::Boolean &&
                           BasicType(bytecode_.value) <= BasicType::Long,
                       "needs the number of a primitive type, from 4 to 11");
      default: return;
    }
  }

 private:
  void require(bool condition, std::string_view problem) const {
    if (!condition) reject(bytecode_.bci, "{} {}", info(bytecode_.spelling).name, problem);
  }

  void require_tag(Tag tag, std::string_view what) const {
    if (pool_.tag(bytecode_.index) == tag) return;
    require(false, format("needs {}, and constant #{} is not one", what, bytecode_.index));
  }

  uint8_t byte_at(int offset) const { return method_.code[bytecode_.bci + offset]; }

  size_t dimensions() const {
    require_tag(Tag::Class, "a class");
    return pool_.text(pool_.first_link(bytecode_.index)).find_first_not_of('[');
  }

  void check_local() const {
    const int last = bytecode_.index + (is_wide(local_kind(bytecode_)) ? 1 : 0);
    if (last < method_.max_locals) return;
    require(false, format("uses local {}, but max_locals (.limit locals) is {}", last,
                          method_.max_locals));
  }

  void check_constant() const {
    const Tag tag = pool_.tag(bytecode_.index);
    require(is_loadable(tag), "needs a number, a string, a class or a method handle or type");
    require(tag != Tag::Class || version_ >= class_version::java_5,
            "can load a class only from class file version 49 on");
    const bool takes_two_slots = is_wide(constant_type(pool_, bytecode_.index).kind);
    require(takes_two_slots == (bytecode_.spelling == Opcode::ldc2_w),
            takes_two_slots ? "cannot load a long or a double; use ldc2_w"
                            : "loads only a long or a double; use ldc");
  }

  void check_field() const {
    require_tag(Tag::Fieldref, "a field");
    const std::string_view holder = pool_.text(pool_.first_link(pool_.first_link(bytecode_.index)));
    require(!bytecode_.has_receiver() || !holder.starts_with('['),
            "cannot be used on an array, which has no fields; use arraylength");
  }

  void check_call() const {
    check_call_tag();
    const std::string_view name = member_name(pool_, bytecode_.index);
    require(
        !name.starts_with('<') || (name == "<init>" && bytecode_.opcode == Opcode::invokespecial),
        "cannot call an initializer; only invokespecial can, and only <init>");
    if (info(bytecode_.opcode).format != OperandFormat::PaddedPool) return;
    const int count = bytecode_.opcode == Opcode::invokeinterface
                          ? 1 + parameter_slots(member_descriptor(pool_, bytecode_.index))
                          : 0;
    if (byte_at(3) == count && byte_at(4) == 0) return;
    require(false, format("must end in the count {} and a zero, not in {} and {}", count,
                          byte_at(3), byte_at(4)));
  }

  void check_call_tag() const {
    switch (bytecode_.opcode) {
      case Opcode::invokedynamic: return require_tag(Tag::InvokeDynamic, "a call site");
      case Opcode::invokeinterface:
        return require_tag(Tag::InterfaceMethodref, "an interface's method");
      case Opcode::invokespecial:
      case Opcode::invokestatic:
        if (version_ >= class_version::java_8 &&
            pool_.tag(bytecode_.index) == Tag::InterfaceMethodref) {
          return;
        }
        [[fallthrough]];
      default: return require_tag(Tag::Methodref, "a class's method");
    }
  }

  void check_switch() const {
    for (int offset = 1; (bytecode_.bci + offset) % 4 != 0; offset++) {
      require(version_ >= class_version::java_7 || byte_at(offset) == 0,
              "must be padded with zeros");
    }
    if (bytecode_.opcode == Opcode::tableswitch) {
      return require(bytecode_.case_count > 0, "has a highest key below its lowest");
    }
    for (int i = 1; i < bytecode_.case_count; i++) {
      require(bytecode_.switch_case(i - 1).key < bytecode_.switch_case(i).key,
              "needs its keys in ascending order, each once");
    }
  }

  const Method& method_;
  const ConstantPool& pool_;
  const int version_;
  const Bytecode& bytecode_;
};

void check_handlers(const Method& method, const InstructionStarts& starts) {
  for (int i = 0; i < method.handler_count(); i++) {
    const ExceptionHandler handler = method.handler(i);
    for (const int bci : {handler.start_bci, handler.end_bci, handler.handler_bci}) {
      if (!starts[bci])
        reject(bci, "the exception table names {}, where no instruction starts", bci);
    }
  }
}

}  // namespace

InstructionStarts check_code_structure(const Method& method) {
  const int end = static_cast<int>(method.code.size());
  InstructionStarts starts(end + 1);
  starts[end] = true;
  std::vector<std::pair<int, int>> branches;
  for_each_bytecode(method.code, [&](const Bytecode& bytecode) {
    starts[bytecode.bci] = true;
    OperandCheck(method, bytecode).run();
    bytecode.for_each_target([&](int target) { branches.emplace_back(bytecode.bci, target); });
  });
  for (const auto& [bci, target] : branches) {
    if (target >= end || !starts[target]) {
      reject(bci, "the branch goes to {}, where no instruction starts", target);
    }
  }
  check_handlers(method, starts);
  return starts;
}

}  // namespace cortado
