// The fields of java.lang.Thread that the VM uses.
#pragma once

#include "vm/runtime/library/jdk_members.hpp"
#include "vm/runtime/library/release.hpp"

namespace cortado::jdk {

inline constexpr std::string_view thread_holder_class = "java/lang/Thread$FieldHolder";
inline const JdkField<Object*> thread_holder{"java/lang/Thread", "holder"};

// A field that some releases keep in the Thread and others in its holder. Until the constructor has
// made the holder, such a field reads as zero and cannot be set.
template <typename T>
class HeldThreadField {
 public:
  constexpr explicit HeldThreadField(std::string_view name)
      : in_thread_("java/lang/Thread", name), in_holder_(thread_holder_class, name) {}

  T get(const Object* thread) const {
    if (!release::threads_have_holders()) return in_thread_.get(thread);
    const Object* holder = thread_holder.get(thread);
    return holder == nullptr ? T() : in_holder_.get(holder);
  }

  void set(Object* thread, T value) const {
    if (!release::threads_have_holders()) return in_thread_.set(thread, value);
    if (Object* holder = thread_holder.get(thread)) in_holder_.set(holder, value);
  }

  T get(const Handle& thread) const { return get(thread.get()); }
  void set(const Handle& thread, T value) const { set(thread.get(), value); }

 private:
  JdkField<T> in_thread_;
  JdkField<T> in_holder_;
};

inline const JdkField<Object*> thread_name{"java/lang/Thread", "name"};
inline const JdkField<int64_t> thread_id{"java/lang/Thread", "tid"};
inline const HeldThreadField<int32_t> thread_priority{"priority"};
inline const HeldThreadField<bool> thread_is_daemon{"daemon"};
inline const HeldThreadField<int64_t> thread_stack_size{"stackSize"};
inline const HeldThreadField<int32_t> thread_status{"threadStatus"};
inline const JdkField<bool> thread_is_interrupted{"java/lang/Thread", "interrupted"};
inline const JdkField<Object*> thread_park_blocker{"java/lang/Thread", "parkBlocker"};
// Set by a Thread.stop that comes before the thread has started.
inline const JdkField<bool> thread_is_stillborn{"java/lang/Thread", "stillborn"};
// The address of the JavaThread while the thread is alive, and 0 before and after.
inline const JdkField<int64_t> thread_address{"java/lang/Thread", "eetop"};

}  // namespace cortado::jdk
