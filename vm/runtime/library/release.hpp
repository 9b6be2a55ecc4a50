// What differs between the class libraries of JDK 17, 21 and 25.
//
// The border between a VM and its class library is no standard. HotSpot is built and shipped with
// one library, so the two change together: a field moves, a native method keeps its name and gets
// another meaning. One cortado runs on three libraries, and this header is the table of those
// changes. A row has a value for each release, and calling it gives the one for this run:
//
//   if (release::has_security_manager()) ask_security_manager();
//
// Nothing else in the VM compares release numbers. Where a difference takes code, it is beside this
// file:
//
//   upcalls.hpp          calls into the library whose arguments changed
//   changed_natives.cpp  native methods whose arguments changed
//   newer_natives.cpp    native methods that 17 lacks, but for those of threads
//   newer_threads.cpp    virtual threads and scoped values
//
// The release is chosen once, before the first class is loaded. Any thread may read a row.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace cortado::release {

inline constexpr std::array numbers = {17, 21, 25};

bool is_supported(int number);
// "17, 21 or 25".
std::string list_supported();
// `number` is a supported one.
void choose(int number);

inline size_t chosen_column = 0;

template <typename T>
struct Row {
  T values[numbers.size()];
  const T& operator()() const { return values[chosen_column]; }
};

// A row as a function, for a BuiltinTable that applies only to some releases.
template <const Row<bool>& Fact, bool Wanted = true>
bool when() {
  return Fact() == Wanted;
}

// Where the launcher notes whether `main` is static and whether it has a parameter.
enum class MainNote : uint8_t { None, InBits, InBooleans };

// The parameter lists of StackWalker's natives.
enum class Walker : uint8_t { Plain, WithContinuations, WithBufferSizes };

// clang-format off
//                                                          17          21          25
// Fields that moved
// A Thread's priority, daemon flag, stack size and status are in its `holder`.
inline constexpr Row<bool> threads_have_holders            {false,      true,       true};
// Class has fields for its modifiers, its protection domain and whether it is primitive.
inline constexpr Row<bool> mirrors_describe_themselves     {false,      false,      true};
// A StackWalker's frame names its method with a ResolvedMethodName, not with a MemberName.
inline constexpr Row<bool> frames_are_class_frames         {false,      false,      true};

// Natives that kept their name and changed their meaning
// The nanoseconds in one unit of JVM_Sleep's argument.
inline constexpr Row<int64_t> sleep_unit                   {1'000'000,  1,          1};
// JVM_InitStackTraceElementArray gets a throwable's backtrace, not the throwable.
inline constexpr Row<bool> traces_come_from_backtraces     {false,      true,       true};
inline constexpr Row<Walker> stack_walker {Walker::Plain, Walker::WithContinuations,
                                                                        Walker::WithBufferSizes};

// Features that came or went
inline constexpr Row<bool> has_thread_stop                 {true,       false,      false};
inline constexpr Row<bool> has_security_manager            {true,       true,       false};
inline constexpr Row<bool> has_virtual_threads             {false,      true,       true};
inline constexpr Row<int32_t> newest_jni_version           {0x0a0000,   0x150000,   0x180000};

// Boot and the life of a thread
// The constructor of the group "main" starts with a Void, which skips the permission check.
inline constexpr Row<bool> main_group_takes_void           {true,       true,       false};
// A ThreadGroup keeps a list of its threads. Later ones ask the VM for all, and pick their own.
inline constexpr Row<bool> groups_list_their_threads       {true,       false,      false};
// The id after the main thread's. In 17 the library does the counting.
inline constexpr Row<int64_t> second_thread_id             {0,          2,          4};
// Reflection runs on method handles, once the VM has initialized their classes.
inline constexpr Row<bool> reflects_with_method_handles    {false,      true,       true};

// Calls into the library
// A loader that is not parallel capable is asked for a name by one thread at a time, even if it
// gives up its lock meanwhile.
inline constexpr Row<bool> loaders_are_asked_in_turn       {true,       false,      false};
inline constexpr Row<bool> bootstraps_take_pool_index      {true,       false,      false};
// ClassLoader.findNative is told whose method it links, to warn about native access.
inline constexpr Row<bool> checks_native_access            {false,      false,      true};
// StringConcatHelper.prepend takes null for "no prefix", which spares it a copy of nothing.
inline constexpr Row<bool> concatenation_takes_null_prefix {true,       true,       false};
// Main$$Lambda$14, where later releases say Main$$Lambda.
inline constexpr Row<bool> numbers_its_lambdas             {true,       false,      false};
// The constructor behind NewDirectByteBuffer takes a long, and refuses one that no int can hold.
inline constexpr Row<bool> direct_buffers_check_capacity   {false,      true,       true};
inline constexpr Row<bool> launcher_takes_open_jar         {false,      false,      true};
inline constexpr Row<MainNote> main_note {MainNote::None, MainNote::InBits, MainNote::InBooleans};

// The table of JVM_GetManagement. Later versions put the slot for the bytes that all threads have
// allocated in the middle, and so move the slots behind it.
inline constexpr Row<int32_t> management_version           {0x20030000, 0x20040000, 0x20040000};
inline constexpr Row<bool> management_inserts_total_bytes  {false,      true,       true};
// clang-format on

// Methods that came, went or changed only in spelling. A JdkMethod or a builtin gives the first
// name and descriptor that its method had, and gets those of the running release.
struct Spelling {
  std::string_view name;
  std::string_view descriptor;
};

struct Respelling {
  std::string_view holder;
  std::string_view name;
  Row<Spelling> spelling;  // an empty descriptor stays as it was
};

inline constexpr Spelling absent{};

inline constexpr Respelling respellings[] = {
    {"java/lang/Object", "wait", {{{"wait"}, {"wait0"}, {"wait0"}}}},
    {"java/lang/invoke/MethodHandleNatives",
     "clearCallSiteContext",
     {{{"clearCallSiteContext"}, absent, absent}}},
    {"java/nio/DirectByteBuffer",
     "<init>",
     {{{"<init>"}, {"<init>", "(JJ)V"}, {"<init>", "(JJ)V"}}}},
    {"java/security/AccessController",
     "executePrivileged",
     {{{"executePrivileged"}, {"executePrivileged"}, absent}}},
    {"jdk/internal/misc/ScopedMemoryAccess",
     "closeScope0",
     {{{"closeScope0"},
       {"closeScope0", "(Ljdk/internal/foreign/MemorySessionImpl;)Z"},
       {"closeScope0",
        "(Ljdk/internal/foreign/MemorySessionImpl;"
        "Ljdk/internal/misc/ScopedMemoryAccess$ScopedAccessError;)V"}}}},
    {"jdk/internal/perf/Perf",
     "attach",
     {{{"attach"},
       {"attach0", "(I)Ljava/nio/ByteBuffer;"},
       {"attach0", "(I)Ljava/nio/ByteBuffer;"}}}},
    {"jdk/internal/vm/vector/VectorSupport",
     "getCPUFeatures",
     {{absent, absent, {"getCPUFeatures"}}}},
};

Spelling respell(std::string_view holder, Spelling first);

}  // namespace cortado::release
