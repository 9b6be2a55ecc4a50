// Unsafe's reads, writes and atomic updates, on which VarHandles, java.util.concurrent and buffers
// are built.
//
// On x86 every load is an acquire, every store a release and every compare-and-set a full fence. So
// the many memory orders come down to two stores, one load and one of each update. The library
// writes most variants in Java, on top of the volatile ones; as builtins they save a call or two.
#include <atomic>

#include "vm/jdk/natives/unsafe.hpp"
#include "vm/runtime/library/builtins.hpp"

namespace cortado {
namespace {

template <typename T>
constexpr bool is_reference = std::is_same_v<T, Object*>;

template <typename T>
T get(Object* /*unsafe*/, Object* base, int64_t offset) {
  using Unaligned [[gnu::aligned(1), gnu::may_alias]] = T;
  if constexpr (is_reference<T>) {
    return after_read_from(base, load_reference(unsafe_address<NarrowRef>(base, offset)));
  } else if constexpr (std::is_same_v<T, bool>) {
    return *unsafe_address<volatile uint8_t>(base, offset) != 0;
  } else {
    return *static_cast<volatile Unaligned*>(unsafe_address<void>(base, offset));
  }
}

template <typename T>
void put(Object* /*unsafe*/, Object* base, int64_t offset, T value) {
  using Unaligned [[gnu::aligned(1), gnu::may_alias]] = T;
  if constexpr (is_reference<T>) {
    store_reference(unsafe_address<NarrowRef>(base, offset), value);
  } else {
    *static_cast<volatile Unaligned*>(unsafe_address<void>(base, offset)) = value;
  }
}

void full_fence() { std::atomic_thread_fence(std::memory_order_seq_cst); }

template <typename T>
void put_volatile(Object* unsafe, Object* base, int64_t offset, T value) {
  put(unsafe, base, offset, value);
  full_fence();
}

template <typename T>
T compare_and_exchange(Object* /*unsafe*/, Object* base, int64_t offset, T expected, T value) {
  if constexpr (is_reference<T>) {
    return compare_and_exchange_reference(unsafe_address<NarrowRef>(base, offset), expected, value);
  } else {
    std::atomic_ref(*unsafe_address<T>(base, offset)).compare_exchange_strong(expected, value);
    return expected;
  }
}

template <typename T>
bool compare_and_set(Object* unsafe, Object* base, int64_t offset, T expected, T value) {
  return compare_and_exchange(unsafe, base, offset, expected, value) == expected;
}

template <typename T>
T get_and_set(Object* unsafe, Object* base, int64_t offset, T value) {
  while (true) {
    T old = get<T>(unsafe, base, offset);
    if (compare_and_set(unsafe, base, offset, old, value)) return old;
  }
}

template <typename T>
T get_and_add(Object* /*unsafe*/, Object* base, int64_t offset, T amount) {
  return std::atomic_ref(*unsafe_address<T>(base, offset)).fetch_add(amount);
}

// In each family, `Name` is the type as method names spell it, and `D` is its descriptor.
#define OBJECT "Ljava/lang/Object;"
#define PLACE "(" OBJECT "J"

#define ACCESSORS(Name, T, D, Order, store)                                                   \
  builtin<get<T>>("get" Name Order, PLACE ")" D), builtin<store<T>>("put" Name Order, PLACE D \
                                                                    ")"                       \
                                                                    "V")

#define ORDERED_ACCESSORS(Name, T, D)                                   \
  ACCESSORS(Name, T, D, "", put), ACCESSORS(Name, T, D, "Opaque", put), \
      ACCESSORS(Name, T, D, "Volatile", put_volatile),                  \
      builtin<get<T>>("get" Name "Acquire", PLACE ")" D),               \
      builtin<put<T>>("put" Name "Release", PLACE D ")V")

#define UPDATES(Name, T, D, Order)                                                    \
  builtin<compare_and_exchange<T>>("compareAndExchange" Name Order, PLACE D D ")" D), \
      builtin<compare_and_set<T>>("weakCompareAndSet" Name Order, PLACE D D ")Z"),    \
      builtin<get_and_set<T>>("getAndSet" Name Order, PLACE D ")" D)

#define ORDERED_UPDATES(Name, T, D)                                                        \
  UPDATES(Name, T, D, ""), UPDATES(Name, T, D, "Acquire"), UPDATES(Name, T, D, "Release"), \
      builtin<compare_and_set<T>>("compareAndSet" Name, PLACE D D ")Z"),                   \
      builtin<compare_and_set<T>>("weakCompareAndSet" Name "Plain", PLACE D D ")Z")

const BuiltinTable access_builtins{unsafe_class,
                                   {
                                       ORDERED_ACCESSORS("Boolean", bool, "Z"),
                                       ORDERED_ACCESSORS("Byte", int8_t, "B"),
                                       ORDERED_ACCESSORS("Char", uint16_t, "C"),
                                       ORDERED_ACCESSORS("Short", int16_t, "S"),
                                       ORDERED_ACCESSORS("Int", int32_t, "I"),
                                       ORDERED_ACCESSORS("Long", int64_t, "J"),
                                       ORDERED_ACCESSORS("Float", float, "F"),
                                       ORDERED_ACCESSORS("Double", double, "D"),
                                       ORDERED_ACCESSORS("Reference", Object*, OBJECT),

                                       ACCESSORS("Char", uint16_t, "C", "Unaligned", put),
                                       ACCESSORS("Short", int16_t, "S", "Unaligned", put),
                                       ACCESSORS("Int", int32_t, "I", "Unaligned", put),
                                       ACCESSORS("Long", int64_t, "J", "Unaligned", put),

                                       ORDERED_UPDATES("Int", int32_t, "I"),
                                       ORDERED_UPDATES("Long", int64_t, "J"),
                                       ORDERED_UPDATES("Reference", Object*, OBJECT),
                                       builtin<get_and_add<int32_t>>("getAndAddInt", PLACE "I)I"),
                                       builtin<get_and_add<int64_t>>("getAndAddLong", PLACE "J)J"),

                                       builtin<do_nothing>("loadFence", "()V"),
                                       builtin<do_nothing>("storeFence", "()V"),
                                       builtin<do_nothing>("storeStoreFence", "()V"),
                                       builtin<full_fence>("fullFence", "()V"),
                                   }};

}  // namespace
}  // namespace cortado
