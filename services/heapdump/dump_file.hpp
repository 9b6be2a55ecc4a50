// The file that a heap dump goes to.
//
// A dump holds every password that the program has seen, and may be the only trace of a failure
// that took days to come. So only its owner can read it, it takes the place of another file only
// when asked to, and if it cannot be written whole, nothing is left of it.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "vm/base/os/file_descriptor.hpp"

namespace cortado::hprof {

struct DumpError {
  std::string message;  // names the cause and the remedy
};

// Each function may throw DumpError.
class DumpFile {
 public:
  // The file that is replaced stays as it is until `finish`.
  DumpFile(std::string path, bool may_replace);
  // Removes the file, unless it was finished.
  ~DumpFile();
  DumpFile(const DumpFile&) = delete;
  DumpFile& operator=(const DumpFile&) = delete;

  void append(std::span<const std::byte> bytes);
  void finish();

  uint64_t size() const { return size_; }

 private:
  [[noreturn]] void fail(int error) const;

  std::string path_;
  std::string unfinished_path_;  // empty once there is nothing to remove
  FileDescriptor file_;
  uint64_t size_ = 0;
};

}  // namespace cortado::hprof
