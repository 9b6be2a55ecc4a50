#include "vm/classfile/verifier/stack_map.hpp"

#include <algorithm>

#include "vm/classfile/bytecode/frame_step.hpp"
#include "vm/classfile/parser/class_file_reader.hpp"
#include "vm/oops/klass.hpp"

namespace cortado {
namespace {

// The first byte of a frame. The short forms hold their distance from the last frame in it.
enum FrameType : uint8_t {
  FirstWithOneOnStack = 64,  // below it: the same locals and an empty stack
  FirstReserved = 128,
  OneOnStack = 247,
  Same = 251,  // the three below it chop locals, and the three above append some
  Full = 255,
};

enum class Item : uint8_t {
  Top,
  Integer,
  Float,
  Double,
  Long,
  Null,
  UninitializedThis,
  Object,
  Uninitialized,
};

class StackMapReader {
 public:
  StackMapReader(const Method& method, const InstructionStarts& starts, Bytes table)
      : method_(method), starts_(starts), in_(table), frame_(TypedFrame::of_arguments(method)) {}

  std::map<int, std::vector<TypedFrame>> read(size_t max_slots) {
    const size_t count = in_.u2();
    if (count * method_.max_locals > max_slots) fail("has too many frames and locals to verify");
    std::map<int, std::vector<TypedFrame>> frames;
    for (size_t i = 0; i < count; i++) {
      read_frame();
      check_frame();
      frames[bci_].push_back(completed_frame());
    }
    if (!in_.at_end()) fail("goes on after its last frame");
    return frames;
  }

 private:
  [[noreturn]] void fail(std::string_view problem) const {
    reject(std::max(bci_, 0), "the StackMapTable {}", problem);
  }

  bool is_instruction(int bci) const { return bci < std::ssize(method_.code) && starts_[bci]; }

  void read_frame() {
    const int type = in_.u1();
    if (type >= FirstReserved && type < OneOnStack) fail("has a frame of an unknown type");
    bci_ += 1 + (type < FirstReserved ? type % FirstWithOneOnStack : in_.u2());
    frame_.stack.clear();
    if (type == Full) {
      frame_.locals.clear();
      read_types(frame_.locals, in_.u2());
      read_types(frame_.stack, in_.u2());
    } else if (type >= Same) {
      read_types(frame_.locals, type - Same);
    } else if (type > OneOnStack) {
      chop(Same - type);
    } else if (type >= FirstWithOneOnStack) {
      read_types(frame_.stack, 1);
    }
  }

  void chop(int count) {
    for (; count > 0; count--) {
      if (frame_.locals.empty()) fail("removes more locals than there are");
      if (frame_.locals.back().kind == SlotKind::SecondHalf) frame_.locals.pop_back();
      frame_.locals.pop_back();
    }
  }

  void read_types(std::vector<VerificationType>& slots, int count) {
    for (; count > 0; count--) append_value(slots, read_type());
  }

  VerificationType read_type() {
    switch (static_cast<Item>(in_.u1())) {
      case Item::Top: return {};
      case Item::Integer: return {SlotKind::Int};
      case Item::Float: return {SlotKind::Float};
      case Item::Double: return {SlotKind::Double};
      case Item::Long: return {SlotKind::Long};
      case Item::Null: return VerificationType::null();
      case Item::UninitializedThis: return VerificationType::uninitialized_this();
      case Item::Object: return class_at(in_.u2());
      case Item::Uninitialized: return made_at(in_.u2());
    }
    fail("has a slot of an unknown type");
  }

  VerificationType class_at(int index) const {
    if (method_.holder->pool.tag(index) != ConstantTag::Class) {
      fail(format("names constant #{}, which is no class", index));
    }
    return VerificationType::named(class_name_at(*method_.holder, index));
  }

  VerificationType made_at(int bci) const {
    if (!is_instruction(bci) || static_cast<Opcode>(method_.code[bci]) != Opcode::new_) {
      fail(format("has an object from {}, where there is no `new`", bci));
    }
    return VerificationType::uninitialized(bci);
  }

  void check_frame() const {
    if (!is_instruction(bci_))
      fail(format("has a frame for {}, where no instruction starts", bci_));
    if (frame_.locals.size() > method_.max_locals) fail("has a frame with more than max_locals");
    if (frame_.stack.size() > method_.max_stack) fail("has a frame with more than max_stack");
  }

  TypedFrame completed_frame() const {
    TypedFrame frame = frame_;
    const VerificationType self = VerificationType::uninitialized_this();
    frame.is_this_uninitialized =
        std::ranges::count(frame.locals, self) + std::ranges::count(frame.stack, self) > 0;
    frame.locals.resize(method_.max_locals);
    return frame;
  }

  const Method& method_;
  const InstructionStarts& starts_;
  ClassFileReader in_;
  TypedFrame frame_;  // with only the locals that were declared
  int bci_ = -1;
};

}  // namespace

std::map<int, std::vector<TypedFrame>> read_stack_map(const Method& method,
                                                      const InstructionStarts& starts,
                                                      size_t max_slots) {
  const auto table = method.code_attributes().find(method.holder->pool, "StackMapTable");
  if (!table) return {};
  try {
    return StackMapReader(method, starts, *table).read(max_slots);
  } catch (const MalformedClass&) {
    reject(0, "the StackMapTable ends in the middle of a frame");
  }
}

}  // namespace cortado
