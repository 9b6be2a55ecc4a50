#include "services/common/java/compile_cache.hpp"

#include <fcntl.h>
#include <langinfo.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <clocale>
#include <cstdlib>
#include <functional>
#include <utility>
#include <vector>

#include "services/common/text.hpp"
#include "services/common/user_cache.hpp"
#include "vm/base/format.hpp"
#include "vm/base/units.hpp"

namespace cortado {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view seal_file = "entry.seal";

bool is_compiled(const fs::path& file) {
  return file.extension() == ".class" || file.extension() == ".jar" || file.extension() == ".jmod";
}

// The things that a list of inputs stands for, as they are now.
class InputState {
 public:
  explicit InputState(const std::string& inputs) {
    for (const std::string& input : split_text(inputs, '\0')) {
      if (input.starts_with('S')) add_source(input.substr(1));
      if (input.starts_with('P')) add_place(input.substr(1));
    }
  }

  const std::string& description() const { return description_; }
  int64_t latest_change() const { return latest_change_; }

 private:
  void add(const fs::path& path, std::string_view state) {
    description_ += format("{}:{} {}\n", path.native().size(), path.native(), state);
    latest_change_ = std::max(latest_change_, change_time(path));
  }

  void add_source(const fs::path& file) {
    const std::optional<std::string> content = read_whole_file(file);
    add(file, content ? digest(*content) : "unreadable");
  }

  // Jars can be large, so compiled files are known by their time and not by their content.
  void add_compiled(const fs::path& file) { add(file, std::to_string(change_time(file))); }

  // Of a source that javac did not read, only the name can matter.
  void add_place(const fs::path& place) {
    std::error_code ignored;
    if (!fs::is_directory(place, ignored)) return add_compiled(place);
    add(place, "folder");
    for (const fs::path& file : sorted_files_in(place)) {
      if (file.extension() == ".java") add(file, "present");
      if (is_compiled(file)) add_compiled(file);
    }
  }

  std::string description_;
  int64_t latest_change_ = 0;
};

// Returns a descriptor that holds the lock, or -1.
int try_lock(const fs::path& path, int kind) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return -1;
  // Whoever held it a moment ago may have moved it away.
  struct stat locked {};
  struct stat named {};
  if (flock(descriptor, kind | LOCK_NB) == 0 && fstat(descriptor, &locked) == 0 &&
      stat(path.c_str(), &named) == 0 && locked.st_ino == named.st_ino) {
    return descriptor;
  }
  close(descriptor);
  return -1;
}

// Java can open only those paths that the locale can spell, which in the C locale means ASCII.
bool fits_on_class_path(const std::string& path) {
  if (path.find(':') != std::string::npos) return false;
  if (std::ranges::all_of(path, isascii)) return true;
  const locale_t locale = newlocale(LC_ALL_MASK, "", nullptr);
  if (locale == nullptr) return false;
  const bool is_utf8 = std::string_view(nl_langinfo_l(CODESET, locale)) == "UTF-8";
  freelocale(locale);
  return is_utf8;
}

void mark_as_used(const fs::path& path) { utimensat(AT_FDCWD, path.c_str(), nullptr, 0); }

size_t size_of_tree(const fs::path& root) {
  std::error_code error;
  if (!fs::is_directory(fs::symlink_status(root, error))) {
    const size_t size = fs::file_size(root, error);
    return error ? 0 : size;
  }
  size_t total = 0;
  for (const fs::path& child : sorted_files_in(root)) total += size_of_tree(child);
  return total;
}

// The names and contents of the files under `folder`, other than the seal. Adds up their sizes.
std::string describe_tree(const fs::path& folder, size_t& bytes) {
  std::string description;
  for (const fs::path& path : sorted_files_in(folder)) {
    if (path.filename() == seal_file) continue;
    std::error_code ignored;
    std::string content;
    if (is_file(path)) content = read_whole_file(path).value_or("");
    bytes += content.size();
    if (fs::is_directory(fs::symlink_status(path, ignored))) content = describe_tree(path, bytes);
    description += format("{}/{}\n", path.filename().native(), digest(content));
  }
  return description;
}

std::string seal_for(const fs::path& entry) {
  size_t bytes = 0;
  const std::string description = describe_tree(entry, bytes);
  return format("{} {}", bytes, digest(description));
}

// Each compilation asks this of every entry, which would take thousands of calls without the seal.
size_t size_in_cache(const fs::path& path) {
  const std::optional<std::string> seal = read_whole_file(path / seal_file);
  return seal ? std::strtoull(seal->c_str(), nullptr, 10) : size_of_tree(path);
}

}  // namespace

// The rename comes first, so that an interrupted removal leaves no half of an entry to be found.
void remove_unless_in_use(const fs::path& path) {
  const int lock = try_lock(path, LOCK_EX);
  if (lock < 0) return;
  const fs::path doomed = fs::path(path).replace_extension("old");
  std::error_code ignored;
  fs::rename(path, doomed, ignored);
  fs::remove_all(doomed, ignored);
  close(lock);
}

std::optional<ProgramFolder> ProgramFolder::open(const fs::path& path) {
  const int lock = try_lock(path, LOCK_SH);
  if (lock < 0) return std::nullopt;
  return ProgramFolder(path, lock);
}

std::optional<ProgramFolder> ProgramFolder::create_in(const fs::path& parent) {
  // As long as an entry's name, so that a seeded run allocates the same from either.
  std::string path = parent / "cortado-00XXXXXX";
  if (mkdtemp(path.data()) == nullptr) return std::nullopt;
  ProgramFolder folder(path, try_lock(path, LOCK_SH));
  folder.is_temporary_ = true;
  return folder;
}

ProgramFolder::ProgramFolder(ProgramFolder&& other) noexcept { *this = std::move(other); }

ProgramFolder& ProgramFolder::operator=(ProgramFolder&& other) noexcept {
  std::swap(path_, other.path_);
  std::swap(lock_, other.lock_);
  std::swap(is_temporary_, other.is_temporary_);
  return *this;
}

ProgramFolder::~ProgramFolder() {
  remove_if_temporary();
  if (lock_ >= 0) close(lock_);
}

void ProgramFolder::try_to_keep_as(const fs::path& path) {
  std::error_code error;
  fs::rename(path_, path, error);
  if (error) return;
  path_ = path;
  is_temporary_ = false;
}

void ProgramFolder::remove_if_temporary() const {
  std::error_code ignored;
  if (is_temporary_) fs::remove_all(path_, ignored);
}

std::optional<CompileCache> CompileCache::open(const fs::path& folder, Limits limits) {
  if (!make_private_folder(folder) || !fits_on_class_path(folder)) return std::nullopt;
  return CompileCache(folder, limits);
}

std::optional<CompileCache> CompileCache::open_default() {
  // A folder of its own, since trimming removes whatever it finds there.
  const std::optional<fs::path> folder = user_cache_folder("classes");
  return folder ? open(*folder, {}) : std::nullopt;
}

std::optional<ProgramFolder> CompileCache::find(const std::string& request) const {
  const std::optional<std::string> inputs = read_whole_file(inputs_file(request));
  if (!inputs) return std::nullopt;
  const fs::path path = folder_ / digest(request + InputState(*inputs).description());
  std::optional<ProgramFolder> entry = ProgramFolder::open(path);
  if (!entry) return std::nullopt;
  if (read_whole_file(path / seal_file) != seal_for(path)) {
    entry.reset();  // our own lock would count as a use
    remove_unless_in_use(path);
    return std::nullopt;
  }
  mark_as_used(inputs_file(request));
  mark_as_used(path);
  return entry;
}

void CompileCache::store(const std::string& request, ProgramFolder& compiled) const {
  const std::optional<std::string> inputs = read_whole_file(compiled.path() / "inputs");
  if (!inputs) return;
  const InputState state(*inputs);
  if (state.latest_change() >= change_time(compiled.path() / "started")) return;

  std::error_code ignored;
  fs::rename(compiled.path() / "inputs", inputs_file(request), ignored);
  if (write_whole_file(compiled.path() / seal_file, seal_for(compiled.path()))) {
    compiled.try_to_keep_as(folder_ / digest(request + state.description()));
  }
  trim();
}

fs::path CompileCache::inputs_file(const std::string& request) const {
  return folder_ / (digest(request) + ".inputs");
}

void CompileCache::trim() const {
  size_t files = 0;
  size_t bytes = 0;
  for (const fs::path& path : newest_first(folder_)) {
    files++;
    bytes += size_in_cache(path);
    if (files > limits_.files || bytes > limits_.bytes) remove_unless_in_use(path);
  }
}

}  // namespace cortado
