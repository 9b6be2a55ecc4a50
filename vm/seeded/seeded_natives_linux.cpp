#include <poll.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <optional>
#include <utility>

#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/seeded.hpp"
#include "vm/classfile/linking/access.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/library/builtins.hpp"
#include "vm/runtime/library/jdk_members.hpp"
#include "vm/runtime/roots/jni_environment.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/seeded/scheduler.hpp"
#include "vm/seeded/seeded_natives.hpp"
#include "vm/seeded/stand_in_machine.hpp"

namespace cortado {

namespace {

// What a seeded run knows about one native method.
struct SystemCall final : NativeCallWrapper {
  enum Kind : uint8_t {
    Ordinary,
    Unknown,  // the program's own
    Blocks,
    Checksums,   // its last argument is a count of bytes
    Compresses,  // it returns two counts of 31 bits: the bytes read and those written
    // These have a path in local 1. The first two have it as a String or a File.
    UsesPath,
    ResolvesPath,  // to a String
    // The next three have the address of a C string.
    UsesNativePath,
    ResolvesNativePath,  // to a byte[]
    LooksAtLink,         // lstat
    // These have a FileDescriptor, or a stream with one, as their first argument.
    Writes,
    ReadsByte,
    ReadsArray,
    ReadsMemory,
    ReadsVector,
  };

  constexpr SystemCall(std::string_view holder, std::string_view name, Kind kind)
      : holder(holder), name(name), kind(kind) {}

  uint64_t call(const Method& method, const Slot* locals,
                FunctionRef<uint64_t()> function) const override;

  std::string_view holder;
  std::string_view name;
  Kind kind;
};

// One call of a native method. The caller is in the VM, and `locals` is as for call_native_method.
class SeededCall {
 public:
  SeededCall(const Method& method, const SystemCall& call, const Slot* locals);

  // If this is not null, it is the result, and the call is not to be made. May collect.
  Object* answer_without_call() const;
  // Nothing if this call keeps the turn.
  std::optional<OutsideReason> outside_reason() const { return outside_reason_; }
  // Takes what the call returned, and gives what the program is to see.
  Slot finish(Slot result) const;

 private:
  int64_t bytes_worked_on(Slot result) const;
  int64_t bytes_in_array_arguments() const;

  const Method& method_;
  const SystemCall& call_;
  const Slot* locals_;
  std::optional<OutsideReason> outside_reason_;
  bool reads_random_device_ = false;
};

using enum SystemCall::Kind;

// While it lives, a call whose path is the stand-in name of a jar has the jar's own path instead.
class JarRedirection {
 public:
  JarRedirection(SystemCall::Kind kind, const Slot* locals) {
    if (kind == UsesPath || kind == ResolvesPath) redirect(const_cast<Slot&>(locals[-1]));
    if (kind == UsesNativePath || kind == ResolvesNativePath || kind == LooksAtLink)
      redirect(from_slot<char*>(locals[-1]));
  }
  // The library uses a buffer again, as it is, when the next call has the same path.
  ~JarRedirection() {
    if (buffer_ != nullptr) std::strcpy(buffer_, stand_in_.c_str());
  }

 private:
  static void redirect(Slot& argument) {
    static const JdkClass file_class{"java/io/File"};
    static const JdkField<Object*> file_path{"java/io/File", "path"};
    const auto* given = from_slot<Object*>(argument);
    if (given == nullptr) return;
    const bool is_file = file_class.is_superclass_of(given->klass());
    const auto jar =
        stand_in_machine::jar_behind(string_text(is_file ? file_path.get(given) : given));
    if (!jar) return;
    const Handle path = new_string(*jar);
    Object* replacement = is_file ? new_instance(file_class.get()) : path.get();
    if (is_file) file_path.set(replacement, path.get());
    argument = to_slot(replacement);
  }

  void redirect(char* buffer) {
    const auto jar = stand_in_machine::jar_behind(buffer);
    if (!jar) return;
    stand_in_ = buffer;
    buffer_ = std::strcpy(buffer, jar->c_str());
  }

  char* buffer_ = nullptr;
  std::string stand_in_;
};

// Of all releases together.
constexpr SystemCall system_calls[] = {
    {"java/io/FileInputStream", "open0", UsesPath},
    {"java/io/FileInputStream", "read0", ReadsByte},
    {"java/io/FileInputStream", "readBytes", ReadsArray},
    {"java/io/FileOutputStream", "write", Writes},
    {"java/io/FileOutputStream", "writeBytes", Writes},
    {"java/io/RandomAccessFile", "open0", UsesPath},
    {"java/io/RandomAccessFile", "read0", ReadsByte},
    {"java/io/RandomAccessFile", "readBytes", ReadsArray},
    {"java/io/RandomAccessFile", "readBytes0", ReadsArray},
    {"java/io/UnixFileSystem", "canonicalize0", ResolvesPath},
    {"java/io/UnixFileSystem", "checkAccess", UsesPath},
    {"java/io/UnixFileSystem", "checkAccess0", UsesPath},
    {"java/io/UnixFileSystem", "getBooleanAttributes0", UsesPath},
    {"java/io/UnixFileSystem", "getLastModifiedTime", UsesPath},
    {"java/io/UnixFileSystem", "getLastModifiedTime0", UsesPath},
    {"java/io/UnixFileSystem", "getLength", UsesPath},
    {"java/io/UnixFileSystem", "getLength0", UsesPath},
    {"java/lang/ProcessHandleImpl", "waitForProcessExit0", Blocks},
    {"java/net/Inet4AddressImpl", "isReachable0", Blocks},
    {"java/net/Inet4AddressImpl", "lookupAllHostAddr", Blocks},
    {"java/net/Inet6AddressImpl", "isReachable0", Blocks},
    {"java/net/Inet6AddressImpl", "lookupAllHostAddr", Blocks},
    {"java/net/PlainDatagramSocketImpl", "receive0", Blocks},
    {"java/net/PlainSocketImpl", "socketAccept", Blocks},
    {"java/net/PlainSocketImpl", "socketConnect", Blocks},
    {"java/net/SocketInputStream", "socketRead0", Blocks},
    {"java/net/SocketOutputStream", "socketWrite0", Blocks},
    {"java/util/zip/Adler32", "updateByteBuffer", Checksums},
    {"java/util/zip/Adler32", "updateBytes", Checksums},
    {"java/util/zip/CRC32", "updateByteBuffer0", Checksums},
    {"java/util/zip/CRC32", "updateBytes0", Checksums},
    {"java/util/zip/Deflater", "deflateBufferBuffer", Compresses},
    {"java/util/zip/Deflater", "deflateBufferBytes", Compresses},
    {"java/util/zip/Deflater", "deflateBytesBuffer", Compresses},
    {"java/util/zip/Deflater", "deflateBytesBytes", Compresses},
    {"java/util/zip/Inflater", "inflateBufferBuffer", Compresses},
    {"java/util/zip/Inflater", "inflateBufferBytes", Compresses},
    {"java/util/zip/Inflater", "inflateBytesBuffer", Compresses},
    {"java/util/zip/Inflater", "inflateBytesBytes", Compresses},
    {"sun/nio/ch/DatagramChannelImpl", "receive0", Blocks},
    {"sun/nio/ch/DatagramDispatcher", "read0", ReadsMemory},
    {"sun/nio/ch/DatagramDispatcher", "readv0", ReadsVector},
    {"sun/nio/ch/EPoll", "wait", Blocks},
    {"sun/nio/ch/FileChannelImpl", "transferTo0", Blocks},
    {"sun/nio/ch/FileDispatcherImpl", "lock0", Blocks},
    {"sun/nio/ch/FileDispatcherImpl", "pread0", ReadsMemory},
    {"sun/nio/ch/FileDispatcherImpl", "read0", ReadsMemory},
    {"sun/nio/ch/FileDispatcherImpl", "readv0", ReadsVector},
    {"sun/nio/ch/FileDispatcherImpl", "transferFrom0", Blocks},
    {"sun/nio/ch/FileDispatcherImpl", "transferTo0", Blocks},
    {"sun/nio/ch/FileDispatcherImpl", "write0", Writes},
    {"sun/nio/ch/FileDispatcherImpl", "writev0", Writes},
    {"sun/nio/ch/Net", "accept", Blocks},
    {"sun/nio/ch/Net", "connect0", Blocks},
    {"sun/nio/ch/Net", "poll", Blocks},
    {"sun/nio/ch/Net", "pollConnect", Blocks},
    {"sun/nio/ch/PollSelectorImpl", "poll", Blocks},
    {"sun/nio/ch/SocketDispatcher", "read0", ReadsMemory},
    {"sun/nio/ch/SocketDispatcher", "readv0", ReadsVector},
    {"sun/nio/ch/SocketDispatcher", "write0", Writes},
    {"sun/nio/ch/SocketDispatcher", "writev0", Writes},
    {"sun/nio/ch/UnixDomainSockets", "accept0", Blocks},
    {"sun/nio/ch/UnixDomainSockets", "connect0", Blocks},
    {"sun/nio/ch/UnixFileDispatcherImpl", "lock0", Blocks},
    {"sun/nio/ch/UnixFileDispatcherImpl", "pread0", ReadsMemory},
    {"sun/nio/ch/UnixFileDispatcherImpl", "read0", ReadsMemory},
    {"sun/nio/ch/UnixFileDispatcherImpl", "readv0", ReadsVector},
    {"sun/nio/ch/UnixFileDispatcherImpl", "write0", Writes},
    {"sun/nio/ch/UnixFileDispatcherImpl", "writev0", Writes},
    {"sun/nio/fs/LinuxWatchService", "poll", Blocks},
    {"sun/nio/fs/UnixNativeDispatcher", "access0", UsesNativePath},
    {"sun/nio/fs/UnixNativeDispatcher", "exists0", UsesNativePath},
    {"sun/nio/fs/UnixNativeDispatcher", "lstat0", LooksAtLink},
    {"sun/nio/fs/UnixNativeDispatcher", "open0", UsesNativePath},
    {"sun/nio/fs/UnixNativeDispatcher", "realpath0", ResolvesNativePath},
    {"sun/nio/fs/UnixNativeDispatcher", "stat0", UsesNativePath},
    {"sun/nio/fs/UnixNativeDispatcher", "stat1", UsesNativePath},
};

constexpr SystemCall ordinary_native{"", "", Ordinary};
constexpr SystemCall programs_own_native{"", "", Unknown};

// The virtual time of a native call: this, and a nanosecond for each byte.
constexpr int64_t least_call_nanos = 100;

bool has_descriptor(SystemCall::Kind kind) {
  return kind == Writes || kind == ReadsByte || kind == ReadsArray || kind == ReadsMemory ||
         kind == ReadsVector;
}

const JdkField<int32_t> descriptor_number{"java/io/FileDescriptor", "fd"};
const JdkClass descriptor_class{"java/io/FileDescriptor"};

int descriptor_of(const SystemCall& call, const Object* object) {
  if (object != nullptr && !descriptor_class.is_exactly(object->klass())) {
    object = object->get<Object*>(find_jdk_field(object, call.holder, "fd"));
  }
  return object == nullptr ? -1 : descriptor_number.get(object);
}

bool is_random_device(const struct stat& file) {
  return S_ISCHR(file.st_mode) && (file.st_rdev == makedev(1, 8) || file.st_rdev == makedev(1, 9));
}

bool has_input(int descriptor, int patience_millis) {
  pollfd wanted{descriptor, POLLIN};
  return poll(&wanted, 1, patience_millis) > 0;
}

// In `producer | cortado`, which of the two gets there first must not change the schedule.
std::optional<OutsideReason> reason_to_read_outside(int descriptor) {
  constexpr int patience_with_a_pipe = 250;
  const bool is_input = descriptor == STDIN_FILENO;
  if (has_input(descriptor, is_input && isatty(descriptor) == 0 ? patience_with_a_pipe : 0)) {
    return std::nullopt;
  }
  return is_input ? OutsideReason::Input : OutsideReason::Other;
}

void fill_from_seed(void* start, size_t size) {
  static bool has_warned = false;
  if (!std::exchange(has_warned, true)) {
    print(stderr,
          "cortado: warning: with -XX:Seed, SecureRandom and /dev/urandom are predictable. "
          "Keep no secret that this run makes.\n");
  }
  std::generate_n(static_cast<uint8_t*>(start), size, clock::entropy);
}

void fill_vector_from_seed(const iovec* part, size_t size) {
  for (; size > 0; part++) {
    const size_t length = std::min(part->iov_len, size);
    fill_from_seed(part->iov_base, length);
    size -= length;
  }
}

// The JDK's own version stirs in the names in /tmp and the network's addresses.
Array* system_entropy() {
  std::array<uint8_t, 20> digest{};
  fill_from_seed(digest.data(), digest.size());
  return new_byte_array(digest);
}

const BuiltinTable seed_generator_builtins{"sun/security/provider/SeedGenerator",
                                           {builtin<system_entropy>("getSystemEntropy", "()[B")},
                                           is_seeded_run};

// A spin in code that costs no ticks would never let the awaited thread run.
const BuiltinTable spin_builtins{"java/lang/Thread",
                                 {builtin<Parker::yield>("onSpinWait", "()V")},
                                 [] { return is_seeded_run() && vm().flags.FreeJdkCode; }};

SeededCall::SeededCall(const Method& method, const SystemCall& call, const Slot* locals)
    : method_(method), call_(call), locals_(locals) {
  if (call.kind == Blocks) outside_reason_ = OutsideReason::Other;
  if (call.kind == Unknown) outside_reason_ = OutsideReason::Unknown;
  if (call.kind == LooksAtLink) stand_in_machine::hide_link(from_slot<char*>(locals[-1]));
  if (!has_descriptor(call.kind)) return;
  const int descriptor = descriptor_of(call, from_slot<Object*>(*locals));
  const bool is_output = descriptor == STDOUT_FILENO || descriptor == STDERR_FILENO;
  struct stat file {};
  if (is_output || fstat(descriptor, &file) != 0 || S_ISREG(file.st_mode)) return;
  if (call.kind == Writes) {
    if (!S_ISCHR(file.st_mode)) outside_reason_ = OutsideReason::Other;
    return;
  }
  reads_random_device_ = is_random_device(file);
  if (!reads_random_device_) outside_reason_ = reason_to_read_outside(descriptor);
}

// In both kinds of call the path is in local 1.
Object* SeededCall::answer_without_call() const {
  if (call_.kind != ResolvesPath && call_.kind != ResolvesNativePath) return nullptr;
  const std::string path = call_.kind == ResolvesPath ? string_text(from_slot<Object*>(locals_[-1]))
                                                      : from_slot<const char*>(locals_[-1]);
  if (!stand_in_machine::must_stay_unresolved(path)) return nullptr;
  std::string normal = std::filesystem::path(path).lexically_normal();
  if (normal.ends_with('/')) normal.pop_back();
  if (call_.kind == ResolvesPath) return new_string(normal);
  return new_byte_array({reinterpret_cast<const uint8_t*>(normal.data()), normal.size()});
}

int64_t SeededCall::bytes_in_array_arguments() const {
  int64_t bytes = 0;
  int local = method_.is_static() ? 0 : 1;
  for_each_parameter(method_.descriptor->view(), [&](std::string_view type) {
    if (type.starts_with('[') && locals_[-local] != 0)
      bytes += static_cast<int64_t>(from_slot<Object*>(locals_[-local])->size());
    local += info(type_of(type)).slots;
  });
  return bytes;
}

// Where the library's code is not known, its arrays are the best guess that repeats in every run.
int64_t SeededCall::bytes_worked_on(Slot result) const {
  constexpr Slot count_mask = INT32_MAX;
  switch (call_.kind) {
    case Checksums: return from_slot<int32_t>(locals_[1 - method_.argument_slots]);
    case Compresses:
      return static_cast<int64_t>((result & count_mask) + (result >> 31 & count_mask));
    case ReadsByte: return 1;
    case ReadsArray:
    case ReadsMemory:
    case ReadsVector: return from_slot<int32_t>(result);
    case Writes:
      if (method_.result_type != BasicType::Void) return from_slot<int32_t>(result);
      return method_.name->view() == "writeBytes" ? from_slot<int32_t>(locals_[-3]) : 1;
    default: return bytes_in_array_arguments();
  }
}

Slot SeededCall::finish(Slot result) const {
  take_time_for_work(least_call_nanos + std::max<int64_t>(bytes_worked_on(result), 0));
  const auto count = from_slot<int32_t>(result);
  if (!reads_random_device_ || count < 0) return result;
  if (call_.kind == ReadsByte) {
    uint8_t byte = 0;
    fill_from_seed(&byte, 1);
    return byte;
  }
  // Both an array's offset and an address, which is a long, are in local 2.
  const Slot place = locals_[-2];
  if (call_.kind == ReadsArray) {
    fill_from_seed(from_slot<Array*>(locals_[-1])->data() + from_slot<int32_t>(place), count);
  } else if (call_.kind == ReadsMemory) {
    fill_from_seed(from_slot<std::byte*>(place), count);
  } else {
    fill_vector_from_seed(from_slot<iovec*>(place), count);
  }
  return result;
}

uint64_t SystemCall::call(const Method& method, const Slot* locals,
                          FunctionRef<uint64_t()> function) const {
  JavaThread& thread = JavaThread::current();
  const SeededCall seeded(method, *this, locals);
  if (Object* answer = seeded.answer_without_call()) return to_slot(thread.jni->make_local(answer));

  const JarRedirection redirection(kind, locals);
  uint64_t result = 0;
  {
    // The thread is in native before it gives up the turn, so no safepoint has to wait for it.
    const NativeScope native;
    const std::optional<OutsideReason> reason = seeded.outside_reason();
    if (reason) {
      thread.outside_reason = *reason;
      thread.go_outside();
    }
    result = function();
    if (reason) thread.come_back();
  }
  return thread.pending_exception == nullptr ? seeded.finish(result) : result;
}

}  // namespace

const NativeCallWrapper& seeded_wrapper_for(const Method& method) {
  if (!is_jdk_class(method.holder)) {
    Scheduler::get().expect_native_threads();
    return programs_own_native;
  }
  const auto* found = std::ranges::find_if(system_calls, [&](const SystemCall& call) {
    return call.holder == method.holder->name->view() && call.name == method.name->view();
  });
  return found == std::end(system_calls) ? ordinary_native : *found;
}

}  // namespace cortado
