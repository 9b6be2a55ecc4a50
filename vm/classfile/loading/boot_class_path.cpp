#include "vm/classfile/loading/boot_class_path.hpp"

#include <dlfcn.h>

#include <filesystem>
#include <fstream>

#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/installation.hpp"
#include "vm/base/os/machine.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/base/units.hpp"
#include "vm/base/words.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

// When a mapping fails, dlopen blames the library, and libjimage does not notice.
void require_address_space(size_t size) {
  const size_t needed = size + megabyte;
  const size_t room = machine::free_address_space();
  if (needed <= room) return;
  const bool is_heap_to_blame = needed < room + vm().flags.MaxHeapSize;
  throw StartupError{format("Could not reserve {} MB for the class library. {}{}",
                            needed / megabyte, machine::explain_address_space(),
                            is_heap_to_blame ? " Or lower -Xmx." : "")};
}

// The JDK ships no headers for these two libraries.
template <typename Function>
Function* jdk_function(const std::string& library, const char* name) {
  constexpr size_t room_for_libraries = 8 * megabyte;
  require_address_space(room_for_libraries);
  void* handle = dlopen(library.c_str(), RTLD_NOW);
  void* function = handle == nullptr ? nullptr : dlsym(handle, name);
  if (function == nullptr) {
    throw StartupError{
        format("The JDK is damaged: {}. Reinstall it, or set JAVA_HOME.", dlerror())};
  }
  return reinterpret_cast<Function*>(function);
}

}  // namespace

class BootClassPath::Image {
 public:
  explicit Image(const std::string& java_home)
      : library_(java_home + "/lib/libjimage.so"),
        find_(jdk_function<Find>(library_, "JIMAGE_FindResource")),
        get_(jdk_function<Get>(library_, "JIMAGE_GetResource")) {
    const std::string path = java_home + "/lib/modules";
    std::error_code missing;
    const uintmax_t size = std::filesystem::file_size(path, missing);
    if (!missing) require_address_space(size);
    int error = 0;
    handle_ = jdk_function<void*(const char*, int*)>(library_, "JIMAGE_Open")(path.c_str(), &error);
    if (handle_ == nullptr) {
      throw StartupError{format("Cannot read {}. Reinstall the JDK, or set JAVA_HOME.", path)};
    }
  }

  std::optional<Bytes> read(const char* module, const std::string& file,
                            MetadataArena& arena) const {
    int64_t size = 0;
    const int64_t location = find_(handle_, module, "9.0", file.c_str(), &size);
    if (location == 0) return std::nullopt;
    const std::span<uint8_t> bytes = arena.make_array<uint8_t>(size);
    get_(handle_, location, bytes.data(), size);
    return bytes;
  }

 private:
  using Find = int64_t(void*, const char*, const char*, const char*, int64_t*);
  using Get = int64_t(void*, int64_t, void*, int64_t);

  std::string library_;
  Find* find_;
  Get* get_;
  void* handle_;
};

class BootClassPath::AppendedEntry {
 public:
  AppendedEntry(const std::string& java_home, std::string_view path) : path_(path) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path_, error)) return;
    const std::string library = java_home + "/lib/libzip.so";
    find_ = jdk_function<Find>(library, "ZIP_FindEntry");
    read_ = jdk_function<Read>(library, "ZIP_ReadEntry");
    char* message = nullptr;
    jar_ = jdk_function<void*(const char*, char**)>(library, "ZIP_Open")(path_.c_str(), &message);
  }

  const std::string& path() const { return path_; }

  std::optional<Bytes> read(const std::string& file, MetadataArena& arena) const {
    return jar_ != nullptr ? read_from_jar(file, arena) : read_from_folder(file, arena);
  }

 private:
  using Find = void*(void*, const char*, int32_t*, int32_t*);
  using Read = uint8_t(void*, void*, uint8_t*, char*);

  std::optional<Bytes> read_from_jar(const std::string& file, MetadataArena& arena) const {
    int32_t size = 0;
    int32_t name_length = 0;
    void* entry = find_(jar_, file.c_str(), &size, &name_length);
    if (entry == nullptr) return std::nullopt;
    const std::span<uint8_t> bytes = arena.make_array<uint8_t>(size);
    std::string name(name_length + 1, '\0');
    if (read_(jar_, entry, bytes.data(), name.data()) == 0) return std::nullopt;
    return bytes;
  }

  std::optional<Bytes> read_from_folder(const std::string& file, MetadataArena& arena) const {
    const std::string path = path_ + '/' + file;
    std::error_code error;
    const size_t size = std::filesystem::file_size(path, error);
    if (error) return std::nullopt;
    const std::span<uint8_t> bytes = arena.make_array<uint8_t>(size);
    std::ifstream in(path, std::ios::binary);
    if (!in.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) return std::nullopt;
    return bytes;
  }

  std::string path_;
  void* jar_ = nullptr;
  Find* find_ = nullptr;
  Read* read_ = nullptr;
};

BootClassPath::BootClassPath(const std::string& java_home, std::string_view appended)
    : java_home_(java_home), image_(std::make_unique<Image>(java_home)) {
  for (const std::string& path : split_text(appended, ':')) {
    if (!path.empty()) appended_.emplace_back(java_home, path);
  }
}

BootClassPath::~BootClassPath() = default;

std::optional<BootClassFile> BootClassPath::read(const Symbol* module, std::string_view class_name,
                                                 MetadataArena& arena) const {
  if (module != nullptr) {
    const auto prepared =
        take_prepared != nullptr ? take_prepared(module, class_name) : std::nullopt;
    return prepared ? prepared : read_from_image(module->view(), class_name, arena);
  }
  const std::string file = std::string(class_name) + ".class";
  if (class_name == "cortado/VM") {
    // The source leaves out the path, so that a run does not depend on where cortado is installed.
    const std::optional<Bytes> bytes = read_from(cortado_jar(), file, arena);
    if (bytes) return BootClassFile{*bytes, "cortado.jar", false};
  }
  for (const AppendedEntry& entry : appended_) {
    if (const auto bytes = entry.read(file, arena))
      return BootClassFile{*bytes, entry.path(), false};
  }
  return std::nullopt;
}

std::optional<BootClassFile> BootClassPath::read_from_image(std::string_view module,
                                                            std::string_view class_name,
                                                            MetadataArena& arena) const {
  const std::string module_name(module);
  const auto bytes = image_->read(module_name.c_str(), std::string(class_name) + ".class", arena);
  if (!bytes) return std::nullopt;
  return BootClassFile{*bytes, "jrt:/" + module_name, true};
}

std::optional<Bytes> BootClassPath::read_from(std::string_view jar, const std::string& file,
                                              MetadataArena& arena) const {
  return AppendedEntry(java_home_, jar).read(file, arena);
}

}  // namespace cortado
