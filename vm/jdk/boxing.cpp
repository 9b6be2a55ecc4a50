#include "vm/jdk/boxing.hpp"

#include "vm/classfile/loading/class_loading.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/library/jdk_members.hpp"

namespace cortado {
namespace {

struct Wrapper {
  BasicType type;
  JdkClass klass{info(type).box_class};
  JdkField<Slot> value{info(type).box_class, "value"};  // used only for its offset
};

// In the order of BasicType.
const Wrapper wrappers[] = {{BasicType::Boolean}, {BasicType::Char}, {BasicType::Float},
                            {BasicType::Double},  {BasicType::Byte}, {BasicType::Short},
                            {BasicType::Int},     {BasicType::Long}};

}  // namespace

Object* box(BasicType type, Slot value) {
  if (type == BasicType::Reference) return from_slot<Object*>(value);
  if (type == BasicType::Void) return nullptr;
  const Wrapper& wrapper = wrappers[&info(type) - basic_type_table];
  Object* object = new_instance(wrapper.klass.initialized());
  object->set(wrapper.value.offset(object), type, value);
  return object;
}

std::optional<Unboxed> unbox(const Object* object) {
  if (object == nullptr) return std::nullopt;
  for (const Wrapper& wrapper : wrappers) {
    if (wrapper.klass.is_exactly(object->klass())) {
      return Unboxed{wrapper.type, object->get(wrapper.value.offset(object), wrapper.type)};
    }
  }
  return std::nullopt;
}

}  // namespace cortado
