#include <pwd.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "vm/base/seeded.hpp"
#include "vm/base/units.hpp"
#include "vm/base/words.hpp"
#include "vm/classfile/linking/access.hpp"
#include "vm/jdk/jni/native_call.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/boot_options.hpp"
#include "vm/runtime/engine.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/library/builtins.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/roots/jni_environment.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/seeded/seeded_host.hpp"
#include "vm/seeded/stand_in_machine.hpp"

namespace cortado::stand_in_machine {
namespace {

constexpr std::string_view stand_in_folder = "/proc/self/cwd";
constexpr const char* encoding = "UTF-8";

// What libjava would otherwise read from the C library, the environment and the terminal.
constexpr std::pair<std::string_view, std::string_view> fixed_properties[] = {
    {"user.language", "en"},      {"user.country", "US"},
    {"user.timezone", "UTC"},     {"os.name", "Linux"},
    {"os.arch", "amd64"},         {"file.separator", "/"},
    {"path.separator", ":"},      {"line.separator", "\n"},
    {"java.io.tmpdir", "/tmp"},   {"sun.arch.data.model", "64"},
    {"sun.cpu.endian", "little"}, {"sun.io.unicode.encoding", "UnicodeLittle"},
};

// Each is a list of paths, from which the library goes on loading classes and files after main.
constexpr std::string_view path_properties[] = {
    "java.home",       "sun.boot.library.path",   "java.class.path",
    "jdk.module.path", "jdk.module.upgrade.path", "jdk.boot.class.path.append",
};

// The library has no use for these texts.
constexpr std::string_view unused_properties[] = {"sun.java.command", "jdk.launcher.sourcefile"};

const JdkMethod get_property{"java/lang/System", "getProperty",
                             "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;"};
const JdkMethod set_property{"java/lang/System", "setProperty",
                             "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;"};
const JdkMethod default_file_system{"sun/nio/fs/DefaultFileSystemProvider", "theFileSystem",
                                    "()Ljava/nio/file/FileSystem;"};
const JdkField<Array*> default_directory{"sun/nio/fs/UnixFileSystem", "defaultDirectory"};
const JdkClass library_paths{"jdk/internal/loader/NativeLibraries$LibraryPaths"};
const JdkClass raw_properties{"jdk/internal/util/SystemProps$Raw"};

struct HiddenProperty {
  std::string key;
  std::string real_value;
  // If not, each copy that the library has kept of the string becomes the real value too.
  bool library_keeps_stand_in = false;
};

std::vector<HiddenProperty> hidden;

// Hiding.

std::string paths_for(const std::string& list, std::string (*hide_entry)(const std::string&)) {
  if (list.empty()) return list;
  std::string stand_ins;
  for (const std::string& entry : split_text(list, ':'))
    stand_ins += (stand_ins.empty() ? "" : ":") + hide_entry(entry);
  return stand_ins;
}

std::string stand_in_for(const std::string& key, const std::string& value) {
  if (std::ranges::count(path_properties, key) != 0) {
    hidden.push_back({key, value, true});
    return paths_for(value, key == "java.class.path" ? class_path_entry_for : path_for);
  }
  if (key != "java.library.path" && std::ranges::count(unused_properties, key) == 0) return value;
  hidden.push_back({key, value});
  return "";
}

// The facts that only the machine can supply, each with its stand-in.
Properties hide_user_and_kernel(const Properties& given) {
  Properties stand_ins;
  const auto add = [&](const std::string& key, std::string_view stand_in, std::string real_value) {
    if (std::ranges::count(given, key, &Properties::value_type::first) != 0) return;
    stand_ins.emplace_back(key, stand_in);
    hidden.push_back({key, std::move(real_value)});
  };
  const passwd* user = getpwuid(getuid());
  add("user.name", "user", user != nullptr ? user->pw_name : "?");
  add("user.home", "/home/user", user != nullptr ? user->pw_dir : "?");
  std::error_code error;
  const std::filesystem::path folder = std::filesystem::current_path(error);
  add("user.dir", stand_in_folder, error ? stand_in_folder : folder);
  utsname kernel{};
  uname(&kernel);
  add("os.version", "0", kernel.release);
  return stand_ins;
}

// What the library asks its native code during the boot.

// The array has a place for each property, and a constant for each place. All but the encodings can
// stay null, since the VM's own properties come first.
Array* platform_properties() {
  const Klass* raw = raw_properties.initialized();
  const auto value_of = [&](const Field& field) {
    return raw->mirror()->get<int32_t>(field.offset);
  };
  const ArrayHandle values =
      new_array_of(jdk::string.get(), value_of(jdk_field(raw, "FIXED_LENGTH")));
  for (const Field& field : raw->fields) {
    const std::string_view name = field.name->view();
    if (name != "_sun_jnu_encoding_NDX" && name != "_native_encoding_NDX") continue;
    Object* text = new_string(encoding);
    values.put(value_of(field), text);
  }

  // libjava keeps its own note of how file names are encoded.
  using InitializeEncoding = void(JNIEnv*, const char*);
  auto* initialize =
      reinterpret_cast<InitializeEncoding*>(java_library_function("InitializeEncoding"));
  JniEnvironment* env = JavaThread::current().jni;
  const LocalReferences::CallScope scope(env->locals);
  {
    const NativeScope native;
    initialize(env, encoding);
  }
  return values.get();
}

Array* bytes_of(std::string_view text) {
  return new_byte_array({reinterpret_cast<const uint8_t*>(text.data()), text.size()});
}

Array* current_folder() { return bytes_of(stand_in_folder); }

// Some of the library, such as its logging, asks for java.home only when it is first used.
Object* property_for_caller(const Handle& key) {
  if (key.get() != nullptr && string_text(key.get()) == "java.home" && !is_program_asking())
    return new_string(path_for(vm().options->java_home));
  return get_property.call<Object*>(key, nullptr);
}

const BuiltinTable raw_builtins{
    "jdk/internal/util/SystemProps$Raw",
    {builtin<platform_properties>("platformProperties", "()[Ljava/lang/String;")},
    is_seeded_run};
const BuiltinTable dispatcher_builtins{
    "sun/nio/fs/UnixNativeDispatcher", {builtin<current_folder>("getcwd", "()[B")}, is_seeded_run};
const BuiltinTable system_builtins{
    "java/lang/System",
    {builtin<property_for_caller>("getProperty", "(Ljava/lang/String;)Ljava/lang/String;")},
    is_seeded_run};

// Revealing.

// The string that the program will get for this property. Null if the library has removed it.
Object* string_for_program(const HiddenProperty& property) {
  const Handle key = new_string(property.key);
  const Handle shared = get_property.call<Object*>(key, nullptr);
  if (shared.get() == nullptr || !property.library_keeps_stand_in) return shared.get();
  const Handle own = new_string("");
  set_property.call<Object*>(key, own);
  return own.get();
}

// How many there are depends on LD_LIBRARY_PATH, so the boot had none. The last one is repeated up
// to a round number.
std::vector<std::string> library_folders() {
  constexpr size_t step = 32;
  std::vector<std::string> folders{"."};
  for (const HiddenProperty& property : hidden) {
    if (property.key == "java.library.path") folders = split_text(property.real_value, ':');
  }
  std::ranges::transform(folders, folders.begin(), path_for);
  folders.resize(align_up(folders.size(), step), folders.back());
  return folders;
}

Array* new_strings(size_t count, FunctionRef<Object*(size_t)> make) {
  const ArrayHandle strings = new_array_of(jdk::string.get(), static_cast<int32_t>(count));
  for (size_t i = 0; i < count; i++) {
    Object* string = make(i);
    strings.put(i, string);
  }
  return strings.get();
}

size_t bytes_allocated() { return vm().heap->allocated_bytes(JavaThread::current()); }

// Longer names must not show in the size of the boot space, or in the main thread's count.
void pad_allocation_since(size_t start) {
  constexpr size_t step = 32 * kilobyte;
  const size_t used = bytes_allocated() - start + object_offsets::array_elements(1);
  Array* padding = new_array_of(BasicType::Byte, static_cast<int32_t>(step - used % step));
  vm().strong_roots->add(padding);  // or a full collection would take it out again
}

}  // namespace

Properties hide(const Properties& properties) {
  Properties seen = hide_user_and_kernel(properties);
  for (const auto& [key, value] : fixed_properties) seen.emplace_back(key, value);
  for (const auto& [key, value] : properties) seen.emplace_back(key, stand_in_for(key, value));
  return seen;
}

void reveal() {
  // First all that is the same on every machine. The library would set up these two classes later,
  // from the real values.
  const Handle file_system = default_file_system.call<Object*>();
  const Klass* holder = library_paths.initialized();
  const std::vector<std::string> folders = library_folders();
  const ArrayHandle paths = new_strings(folders.size(), [](size_t) { return new_string(""); });
  holder->mirror()->set<Object*>(jdk_field(holder, "USER_PATHS").offset, paths.get());
  const ArrayHandle strings =
      new_strings(hidden.size(), [](size_t i) { return string_for_program(hidden[i]); });

  // Then what differs: only arrays of bytes are made, and no Java code runs.
  const size_t start = bytes_allocated();
  for (size_t i = 0; i < folders.size(); i++) overwrite_string(paths->at(i), folders[i]);
  for (size_t i = 0; i < hidden.size(); i++) {
    if (strings->at(i) != nullptr) overwrite_string(strings->at(i), hidden[i].real_value);
    if (hidden[i].key != "user.dir") continue;
    Array* folder = bytes_of(hidden[i].real_value);
    default_directory.set(file_system, folder);
  }
  pad_allocation_since(start);
}

bool is_program_asking() {
  constexpr std::string_view passed_through[] = {"java/lang/System", "java/io/File",
                                                 "java/io/UnixFileSystem", "sun/nio/fs/UnixPath",
                                                 "sun/nio/fs/UnixNativeDispatcher"};
  bool is_program = false;
  vm().engine->walk_stack(JavaThread::current(), [&](const JavaFrame& frame) {
    is_program = !is_jdk_class(frame.method->holder);
    return std::ranges::count(passed_through, frame.method->holder->name->view()) != 0;
  });
  return is_program;
}

}  // namespace cortado::stand_in_machine
