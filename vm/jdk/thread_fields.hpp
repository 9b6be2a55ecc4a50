// The fields of java.lang.Thread that the VM uses.
#pragma once

#include "vm/jdk/jdk_members.hpp"

namespace cortado::jdk {

inline const JdkField<Object*> thread_name{"java/lang/Thread", "name"};
inline const JdkField<int64_t> thread_id{"java/lang/Thread", "tid"};
inline const JdkField<int32_t> thread_priority{"java/lang/Thread", "priority"};
inline const JdkField<bool> thread_is_daemon{"java/lang/Thread", "daemon"};
inline const JdkField<int64_t> thread_stack_size{"java/lang/Thread", "stackSize"};
inline const JdkField<int32_t> thread_status{"java/lang/Thread", "threadStatus"};
inline const JdkField<bool> thread_is_interrupted{"java/lang/Thread", "interrupted"};
inline const JdkField<Object*> thread_park_blocker{"java/lang/Thread", "parkBlocker"};
// Set by a Thread.stop that comes before the thread has started.
inline const JdkField<bool> thread_is_stillborn{"java/lang/Thread", "stillborn"};
// The address of the JavaThread while the thread is alive, and 0 before and after.
inline const JdkField<int64_t> thread_address{"java/lang/Thread", "eetop"};

}  // namespace cortado::jdk
