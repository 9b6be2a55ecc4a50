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

// Which local holds each parameter. A long or a double takes two locals, and its value is in the
// second: for (Object*, int64_t, int32_t) the answer is {0, 2, 3}.
template <typename... Parameters>
constexpr std::array<int, sizeof...(Parameters)> locals_of() {
  std::array<int, sizeof...(Parameters)> locals{slots_of<Parameters>...};
  int used = 0;
  for (int& local : locals) {
    used += local;
    local = used - 1;
  }
  return locals;
}

// Calls Function(argument 0, argument 1, ...). `Index` stands for 0, 1, ..., one for each
// parameter, and `...` repeats the expression before it for each. Locals go downward in memory.
template <auto Function, typename Result, typename... Parameters, size_t... Index>
Slot call_unpacked([[maybe_unused]] Slot* locals, std::index_sequence<Index...> /*indexes*/) {
  [[maybe_unused]] constexpr auto place = locals_of<Parameters...>();
  if constexpr (std::is_void_v<Result>) {
    Function(unpack_argument<Parameters>(locals[-place[Index]])...);
    return 0;
  } else {
    return to_slot(Function(unpack_argument<Parameters>(locals[-place[Index]])...));
  }
}

// The first argument is there only so that C++ works out the function's types for us.
template <auto Function, typename Result, typename... Parameters>
Slot call_with_locals(Result (* /*signature*/)(Parameters...), Slot* locals) {
  return call_unpacked<Function, Result, std::remove_cvref_t<Parameters>...>(
      locals, std::index_sequence_for<Parameters...>());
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
