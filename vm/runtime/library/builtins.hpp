// Methods of the class library that are written in C++ inside the VM.
//
// Some have to be: no library provides Object.clone or Unsafe. Others are too hot for a trip
// through JNI. A builtin is a plain function, which reads its arguments straight from the frame:
//
//   int32_t hash_code(Object* self) { return identity_hash(self); }
//
//   const BuiltinTable object_builtins{"java/lang/Object",
//                                      {builtin<hash_code>("hashCode", "()I")}};
//
// Parameters are bool, int8_t, uint16_t (char), int16_t, int32_t, int64_t, float, double, Object*,
// Array* or Handle (by value or reference), the receiver first. It runs in the VM, under a frame of
// its own, and may collect and throw. It wins over RegisterNatives, and over a method's bytecode.
#pragma once

#include <array>
#include <initializer_list>
#include <string_view>
#include <utility>
#include <vector>

#include "vm/runtime/roots/handles.hpp"

namespace cortado {

struct BuiltinMethod {
  std::string_view name;
  std::string_view descriptor;
  Builtin function;
  bool is_shortcut = false;  // see shortcuts/shortcut.hpp
};

// Declare one at namespace scope. A class may have several, in different files.
class BuiltinTable {
 public:
  // With `applies`, only in the runs for which that is true.
  BuiltinTable(std::string_view holder, std::initializer_list<BuiltinMethod> methods,
               bool (*applies)() = nullptr);

  // Sets Method::builtin and Method::shortcut throughout a class of the boot loader.
  static void bind(Klass& klass);

 private:
  static inline const BuiltinTable* first_ = nullptr;
  const BuiltinTable* next_;
  std::string_view holder_;
  std::vector<BuiltinMethod> methods_;
  bool (*applies_)();
};

namespace detail {

template <typename T>
constexpr int slots_of = std::is_same_v<T, int64_t> || std::is_same_v<T, double> ? 2 : 1;

template <typename T>
T unpack_argument(Slot slot) {
  if constexpr (std::is_base_of_v<Handle, T>) {
    return T(from_slot<Object*>(slot));
  } else {
    return from_slot<T>(slot);
  }
}

// Locals go downward, and a value of two slots is in the lower one.
template <auto Function, typename Result, typename... Parameters>
Slot call_with_locals(Result (* /*signature*/)(Parameters...), [[maybe_unused]] Slot* locals) {
  return [&]<size_t... Index>(std::index_sequence<Index...>) {
    [[maybe_unused]] int used = 0;
    [[maybe_unused]] const std::array<int, sizeof...(Index)> last_slot{
        (used += slots_of<Parameters>)-1 ...};
    const auto call = [&] {
      return Function(
          unpack_argument<std::remove_cvref_t<Parameters>>(locals[-last_slot[Index]])...);
    };
    if constexpr (std::is_void_v<Result>) {
      call();
      return Slot{0};
    } else {
      return to_slot(call());
    }
  }
  (std::index_sequence_for<Parameters...>{});
}

}  // namespace detail

template <auto Function>
constexpr BuiltinMethod builtin(std::string_view name, std::string_view descriptor) {
  return {name, descriptor,
          [](Slot* locals) { return detail::call_with_locals<Function>(Function, locals); }};
}

// For the registerNatives of a class whose natives are all builtins.
inline void do_nothing() {}

}  // namespace cortado
