#include "vm/runtime/library/jdk_members.hpp"

#include "vm/base/check.hpp"
#include "vm/base/words.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/engine.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/from_above.hpp"
#include "vm/runtime/library/release.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {

Klass* JdkClass::get() const {
  if (klass_ == nullptr) klass_ = boot_class(name_);
  return klass_;
}

Klass* JdkClass::initialized() const {
  initialize_class(get());
  return get();
}

bool JdkClass::is_exactly(const Klass* klass) const {
  if (klass_ != nullptr) return klass == klass_;
  return klass->name->view() == name_ && is_boot_class(klass);
}

bool JdkClass::is_superclass_of(const Klass* klass) const {
  for (; klass != nullptr; klass = klass->super) {
    if (is_exactly(klass)) return true;
  }
  return false;
}

Field& jdk_field(const Klass* holder, std::string_view name) {
  for (Field& field : holder->fields) {
    if (field.name->view() == name) return field;
  }
  fatal(format("this JDK has no field {}.{}", holder->external_name(), name));
}

uint32_t find_jdk_field(const Object* object, std::string_view holder, std::string_view name) {
  for (const Klass* klass = object->klass(); klass != nullptr; klass = klass->super) {
    if (klass->name->view() == holder) return jdk_field(klass, name).offset;
  }
  fatal(format("{} was taken for {}", with_article(object->klass()->external_name()),
               with_article(holder)));
}

Method* JdkMethod::get() const {
  const Klass* holder = holder_.initialized();
  if (method_ == nullptr) {
    const auto [name, descriptor] = release::respell(holder->name->view(), {name_, descriptor_});
    method_ = lookup_method(holder_.get(), intern(name), intern(descriptor));
    if (method_ == nullptr) {
      fatal(format("this JDK has no method {}.{}{}", holder->external_name(), name, descriptor));
    }
  }
  return method_;
}

Object* JdkMethod::allocate() const { return new_instance(holder_.initialized()); }

Slot JdkMethod::dispatch(Method* method, std::span<const Slot> arguments) {
  if (!method->is_static()) {
    method = select_method(require_non_null(from_slot<Object*>(arguments[0]))->klass(), method);
  }
  return vm().engine->call(method, arguments);
}

}  // namespace cortado
