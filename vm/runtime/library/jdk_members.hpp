// The class library's fields and methods, as the VM uses them. Each is found by name on first use.
//
//   const JdkField<int32_t> priority{"java/lang/Thread", "priority"};
//   const JdkMethod exit{"java/lang/Thread", "exit", "()V"};
//
//   priority.set(thread, 5);
//   exit.call(thread);
//
// Those that several files share are in known_members.hpp. One that is missing means that the JDK
// is not the release that the VM takes it for, which is fatal.
#pragma once

#include <array>
#include <atomic>
#include <span>
#include <string_view>

#include "vm/runtime/roots/handles.hpp"

namespace cortado {

// A class of the boot loader. Getting it may load it, and so collect.
class JdkClass {
 public:
  constexpr explicit JdkClass(std::string_view name) : name_(name) {}

  Klass* get() const;
  Klass* initialized() const;
  // Loads nothing and never collects.
  bool is_exactly(const Klass* klass) const;
  bool is_superclass_of(const Klass* klass) const;

 private:
  std::string_view name_;
  mutable std::atomic<Klass*> klass_ = nullptr;
};

// The offset of an instance field, looked up in the class of `object` and its superclasses.
uint32_t find_jdk_field(const Object* object, std::string_view holder, std::string_view name);
// A field of either kind, for when there is no object to ask.
Field& jdk_field(const Klass* holder, std::string_view name);

// An instance field. T is a primitive's C++ type (bool for boolean), Object* or Array*. Using it
// never collects, so it works at a safepoint too.
template <typename T>
class JdkField {
 public:
  constexpr JdkField(std::string_view holder, std::string_view name)
      : holder_(holder), name_(name) {}

  uint32_t offset(const Object* object) const {
    uint32_t known = offset_.load(std::memory_order_relaxed);
    if (known == 0) [[unlikely]] {
      offset_ = known = find_jdk_field(object, holder_, name_);
    }
    return known;
  }

  T get(const Object* object) const { return object->get<T>(offset(object)); }
  T get(const Handle& object) const { return get(object.get()); }
  void set(Object* object, T value) const { object->set<T>(offset(object), value); }
  void set(const Handle& object, T value) const { set(object.get(), value); }

 private:
  std::string_view holder_;
  std::string_view name_;
  mutable std::atomic<uint32_t> offset_ = 0;
};

// Calling one initializes its class first. Arguments are Handles, nullptr and primitives of the
// exact width (int32_t for an int, int64_t for a long), the receiver first.
class JdkMethod {
 public:
  constexpr JdkMethod(std::string_view holder, std::string_view name, std::string_view descriptor)
      : holder_(holder), name_(name), descriptor_(descriptor) {}

  Method* get() const;

  // An instance method is selected by its receiver, as invokevirtual would.
  template <typename Result = void, typename... Arguments>
  Result call(const Arguments&... arguments) const {
    Method* method = get();
    const std::array<Slot, sizeof...(Arguments)> slots{argument_slot(arguments)...};
    return from_slot<Result>(dispatch(method, slots));
  }

  // For a constructor: `new Holder(arguments...)`.
  template <typename... Arguments>
  Object* construct(const Arguments&... arguments) const {
    const Handle object = allocate();
    call(object, arguments...);
    return object.get();
  }

 private:
  template <typename T>
  static Slot argument_slot(const T& argument) {
    static_assert(!std::is_pointer_v<T>, "pass a Handle: finding the method may collect");
    if constexpr (std::is_base_of_v<Handle, T>) {
      return to_slot(argument.get());
    } else {
      return to_slot(argument);
    }
  }

  Object* allocate() const;
  static Slot dispatch(Method* method, std::span<const Slot> arguments);

  JdkClass holder_;
  std::string_view name_;
  std::string_view descriptor_;
  mutable std::atomic<Method*> method_ = nullptr;
};

}  // namespace cortado
