#include "vm/classfile/bytecode/null_pointer_message.hpp"

#include "vm/base/format.hpp"
#include "vm/classfile/bytecode/type_flow.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/oops/klass.hpp"

namespace cortado {
namespace {

constexpr int max_expression_depth = 5;

// Drops the package from the two commonest classes, wherever a name starts.
std::string abbreviated(std::string text) {
  constexpr std::string_view package = "java.lang.";
  for (size_t at = 0; (at = text.find(package, at)) != std::string::npos; at++) {
    const std::string_view rest = std::string_view(text).substr(at + package.size());
    const bool starts_name = at == 0 || text[at - 1] == ' ';
    if (starts_name && (rest.starts_with("Object") || rest.starts_with("String"))) {
      text.erase(at, package.size());
    }
  }
  return text;
}

class Explanation {
 public:
  explicit Explanation(const Method& method)
      : method_(method), pool_(method.holder->pool), flow_(method) {}

  std::optional<std::string> of(const Bytecode& failed) const {
    const std::string action = failed_action(failed);
    if (action.empty()) return std::nullopt;
    const std::optional<Bytecode> source = source_of(failed.bci, null_operand_depth(failed));
    const std::string what = source ? expression(*source, max_expression_depth) : "";
    if (what.empty()) return action;
    return format("{} because {}\"{}\" is null", action,
                  source->is_invoke() ? "the return value of " : "", what);
  }

 private:
  std::string failed_action(const Bytecode& failed) const {
    constexpr std::string_view elements[] = {"int",    "long",         "float", "double",
                                             "object", "byte/boolean", "char",  "short"};
    const auto element = [&](Opcode first) {
      return elements[static_cast<int>(failed.opcode) - static_cast<int>(first)];
    };
    if (failed.is_between(Opcode::iaload, Opcode::saload)) {
      return format("Cannot load from {} array", element(Opcode::iaload));
    }
    if (failed.is_between(Opcode::iastore, Opcode::sastore)) {
      return format("Cannot store to {} array", element(Opcode::iastore));
    }
    switch (failed.opcode) {
      case Opcode::arraylength: return "Cannot read the array length";
      case Opcode::athrow: return "Cannot throw exception";
      case Opcode::monitorenter: return "Cannot enter synchronized block";
      case Opcode::monitorexit: return "Cannot exit synchronized block";
      case Opcode::getfield: return format("Cannot read field \"{}\"", member_name(failed));
      case Opcode::putfield: return format("Cannot assign field \"{}\"", member_name(failed));
      default:
        // At a constructor call, the program made the exception itself.
        if (!failed.has_receiver() || member_name(failed) == "<init>") return "";
        return format("Cannot invoke \"{}\"", called_method(failed));
    }
  }

  // How many slots lie above the reference that was null.
  size_t null_operand_depth(const Bytecode& failed) const {
    if (failed.is_invoke()) return parameter_slots(descriptor(failed));
    if (failed.opcode == Opcode::putfield) return info(type_of(descriptor(failed))).slots;
    size_t depth = 0;
    for (const char letter : info(failed.opcode).pops.substr(1)) {
      depth += info(type_of_letter(letter)).slots;
    }
    return depth;
  }

  // The instruction that pushed an operand, if all paths agree on it.
  std::optional<Bytecode> source_of(int bci, size_t depth) const {
    const std::vector<FrameState> states = flow_.states_at(bci);
    if (states.empty()) return std::nullopt;
    const int origin = states[0].stack.rbegin()[static_cast<ptrdiff_t>(depth)].origin;
    if (origin < 0) return std::nullopt;
    return Bytecode(method_.code, origin);
  }

  // Empty if the instruction has no short form in Java.
  std::string expression(const Bytecode& source, int depth_left) const {
    const auto operand = [&](size_t depth, std::string_view otherwise) {
      const std::optional<Bytecode> inner = source_of(source.bci, depth);
      const std::string text = inner && depth_left > 1 ? expression(*inner, depth_left - 1) : "";
      return text.empty() ? std::string(otherwise) : text;
    };
    if (source.is_between(Opcode::iconst_m1, Opcode::iconst_5)) {
      return format("{}", static_cast<int>(source.opcode) - static_cast<int>(Opcode::iconst_0));
    }
    if (source.is_between(Opcode::invokevirtual, Opcode::invokeinterface)) {
      return called_method(source);
    }
    switch (source.opcode) {
      case Opcode::iload:
      case Opcode::aload: return local(source);
      case Opcode::aconst_null: return "null";
      case Opcode::bipush:
      case Opcode::sipush: return format("{}", source.value);
      case Opcode::iaload:
      case Opcode::aaload: {
        const std::optional<Bytecode> index = source_of(source.bci, 0);
        const std::string index_text = index ? expression(*index, depth_left) : "";
        return format("{}[{}]", operand(1, "..."), index_text.empty() ? "..." : index_text);
      }
      case Opcode::getstatic: return format("{}.{}", holder_name(source), member_name(source));
      case Opcode::getfield: {
        const std::string object = operand(0, "");
        return format("{}{}{}", object, object.empty() ? "" : ".", member_name(source));
      }
      default: return "";
    }
  }

  std::string local(const Bytecode& load) const {
    if (const Symbol* name = method_.local_name(load.index, load.bci)) return name->c_str();
    const std::vector<SlotState> locals = flow_.states_at(load.bci)[0].locals;
    if (locals[load.index].origin != SlotState::parameter) return format("<local{}>", load.index);
    int number = method_.is_static() ? 1 : 0;
    for (int slot = 0; slot < load.index; slot++) {
      if (locals[slot].kind != SlotKind::SecondHalf) number++;
    }
    return number == 0 ? "this" : format("<parameter{}>", number);
  }

  std::string_view member_name(const Bytecode& bytecode) const {
    return pool_.name_and_type(bytecode.index).name->view();
  }

  std::string_view descriptor(const Bytecode& bytecode) const {
    return pool_.name_and_type(bytecode.index).descriptor->view();
  }

  std::string holder_name(const Bytecode& bytecode) const {
    const std::string name = with_dots(pool_.class_name(pool_.first_link(bytecode.index))->view());
    return name == "java.lang.Object" || name == "java.lang.String" ? abbreviated(name) : name;
  }

  std::string called_method(const Bytecode& call) const {
    return format("{}.{}({})", holder_name(call), member_name(call),
                  abbreviated(source_parameters(descriptor(call))));
  }

  const Method& method_;
  const ConstantPool& pool_;
  TypeFlow flow_;
};

}  // namespace

std::optional<std::string> null_pointer_message(const Method& method, int bci) {
  if (method.code.empty() || method.builtin != nullptr) return std::nullopt;
  return Explanation(method).of(Bytecode(method.code, bci));
}

}  // namespace cortado
