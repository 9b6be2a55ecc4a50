// Where log lines end up: a standard stream, or a file that is rotated as it grows.
//
//   gc.log  --full, or left by an earlier run-->  gc.log.0, gc.log.1 ... and round again
//
// Nothing is buffered, so a crash loses no line and the log keeps its order with the program's own
// output. One thread at a time may use a LogFile.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "vm/base/units.hpp"

namespace cortado {

struct Rotation {
  size_t file_count = 5;             // of old files; 0 overwrites the file and never rotates
  size_t file_size = 20 * megabyte;  // 0 rotates only at the start

  // `options` is "filecount=3,filesize=1m". Throws StartupError.
  static Rotation parse(std::string_view options);
};

class LogFile {
 public:
  // `name` is "stdout", "stderr", or "file=" and a path. Throws StartupError.
  LogFile(const std::string& name, Rotation rotation, std::string_view option = "-Xlog");
  ~LogFile();
  LogFile(const LogFile&) = delete;
  LogFile& operator=(const LogFile&) = delete;

  // The first failure is reported on stderr. The program goes on, and so do later writes.
  void write(std::string_view lines);

 private:
  bool open_new_file();
  std::string archive_path(size_t number) const;
  size_t oldest_archive() const;
  void report_failure();

  std::string name_;
  bool is_standard_stream_ = false;
  int descriptor_ = -1;
  Rotation rotation_;
  size_t size_ = 0;
  size_t next_archive_ = 0;
  bool has_failed_ = false;
};

// Replaces %p with the process id, and %t with the date and time at which this was first called.
std::string expand_file_name(std::string_view pattern);

}  // namespace cortado
