// A file of whole chunks.
//
// The invariant: between two calls the file ends where a chunk ends, even after a failure, because
// the JDK's tools refuse a file that has anything after its last chunk.
#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "vm/base/os/file_descriptor.hpp"

namespace cortado::jfr {

struct FileError {
  std::string message;  // "Cannot write the recording to 'a.jfr': No space left on device."
};

// Each function may throw FileError.
class ChunkFile {
 public:
  // Empties the file. A `max_size` of 0 means no limit.
  ChunkFile(const std::string& path, size_t max_size);

  // Drops the oldest chunks if the file would grow too large, but never this one.
  void append(std::string_view chunk);
  void copy_to(const std::string& path) const;

  const std::string& path() const { return path_; }
  size_t size() const { return size_; }

 private:
  void drop_oldest(size_t size_to_keep);
  FileDescriptor copy_from(size_t offset, const std::string& path) const;

  FileDescriptor file_;
  std::string path_;  // absolute
  size_t max_size_;
  size_t size_ = 0;
  std::deque<size_t> chunk_sizes_;
};

}  // namespace cortado::jfr
