// The cache that makes the second `cortado Foo.java` as quick as running a class file.
//
// Which files a program needs is known only after compiling it. So a look-up takes two steps, as
// in ccache: the request leads to the list of inputs from last time, and the present state of
// those inputs leads to the classes.
//
//   ~/.cache/cortado/classes/
//     REQUEST.inputs    REQUEST is a hash of the JDK, the options, the folder and the file's path
//     STATE/            STATE is a hash of the request and of what its inputs hold
//       classes/
//       main-class      the name of the class to run
//       started         made just before the first input was read
//       entry.seal      the size and a hash of all the rest, by which a damaged entry is known
//
// The compiler leaves the list beside those, as `inputs`. Its items are separated by NULs. Each is
// S and a source that was read, or P and a place that was searched, where a new file could hide a
// class that was used.
//
// Invariant: an entry appears by one rename, is never changed, and is not removed while a process
// holds its lock, which a running program does because it loads classes lazily. Nothing is ever
// invalidated: after an edit, the look-up leads to another name.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace cortado {

// A folder that receives, or holds, a compiled program. It stays locked while this object lives.
class ProgramFolder {
 public:
  // Gives nothing if the folder is not there, or is being removed.
  static std::optional<ProgramFolder> open(const std::filesystem::path& path);
  // A new, empty and temporary one. Gives nothing if `parent` cannot be written.
  static std::optional<ProgramFolder> create_in(const std::filesystem::path& parent);

  ProgramFolder(ProgramFolder&& other) noexcept;
  ProgramFolder& operator=(ProgramFolder&& other) noexcept;
  ~ProgramFolder();

  const std::filesystem::path& path() const { return path_; }
  // Renames it, unless the name is taken. It is then no longer temporary.
  void try_to_keep_as(const std::filesystem::path& path);
  void remove_if_temporary() const;

 private:
  ProgramFolder(std::filesystem::path path, int lock) : path_(std::move(path)), lock_(lock) {}

  std::filesystem::path path_;
  int lock_ = -1;
  bool is_temporary_ = false;
};

// Removes a file or a folder, unless some process has it as a ProgramFolder.
void remove_unless_in_use(const std::filesystem::path& path);

class CompileCache {
 public:
  struct Limits {
    size_t files = 400;  // a program takes two: its entry and its list of inputs
    size_t bytes = size_t{64} << 20;
  };

  // Makes the folder if need be. Gives nothing unless it is private (user_cache.hpp).
  static std::optional<CompileCache> open(const std::filesystem::path& folder, Limits limits);
  // Under XDG_CACHE_HOME, or else under ~/.cache.
  static std::optional<CompileCache> open_default();

  const std::filesystem::path& folder() const { return folder_; }

  std::optional<ProgramFolder> find(const std::string& request) const;
  // Makes `compiled`, a folder created in this cache, an entry, and drops those longest unused.
  // It stays temporary if an input changed while it was being compiled.
  void store(const std::string& request, ProgramFolder& compiled) const;

 private:
  CompileCache(std::filesystem::path folder, Limits limits)
      : folder_(std::move(folder)), limits_(limits) {}

  std::filesystem::path inputs_file(const std::string& request) const;
  void trim() const;

  std::filesystem::path folder_;
  Limits limits_;
};

}  // namespace cortado
