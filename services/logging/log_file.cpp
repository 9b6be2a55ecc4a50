#include "services/logging/log_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <limits>
#include <utility>

#include "services/common/text.hpp"
#include "services/logging/log_decorators.hpp"
#include "services/logging/log_words.hpp"
#include "vm/base/flag_table.hpp"
#include "vm/base/format.hpp"
#include "vm/base/startup_error.hpp"

namespace cortado {
namespace {

constexpr size_t most_files = 1000;

size_t parse_number(std::string_view option, std::string_view text, int64_t maximum) {
  const int64_t number = parse_scaled_number(text).value_or(-1);
  if (number >= 0 && number <= maximum) return number;
  throw StartupError{format("'{}' is not valid. Write filecount=5 (at most {}) or filesize=20m.",
                            option, most_files)};
}

// Not a link, a pipe or a device such as /dev/stdout, none of which may be renamed.
bool is_plain_file_or_absent(const std::string& path) {
  struct stat status {};
  return lstat(path.c_str(), &status) != 0 || S_ISREG(status.st_mode);
}

}  // namespace

Rotation Rotation::parse(std::string_view options) {
  static constexpr std::string_view keys[] = {"filecount", "filesize"};
  Rotation rotation;
  if (options.empty()) return rotation;
  const std::string lower = lower_case(options);
  for (const std::string_view option : split_outside_quotes(lower, ',')) {
    const std::string_view key = option.substr(0, option.find('='));
    const std::string_view value = option.substr(std::min(key.size() + 1, option.size()));
    if (key == "filecount") {
      rotation.file_count = parse_number(option, value, most_files);
    } else if (key == "filesize") {
      rotation.file_size = parse_number(option, value, INT64_MAX);
    } else {
      reject_word("file option", key, keys);
    }
  }
  return rotation;
}

LogFile::LogFile(const std::string& name, Rotation rotation, std::string_view option)
    : name_(name), rotation_(rotation) {
  is_standard_stream_ = !name.starts_with("file=");
  if (is_standard_stream_) {
    descriptor_ = name == "stdout" ? STDOUT_FILENO : STDERR_FILENO;
    rotation_.file_count = 0;
    return;
  }
  name_ = expand_file_name(name.substr(name.find('=') + 1));
  if (!is_plain_file_or_absent(name_)) rotation_.file_count = 0;
  next_archive_ = oldest_archive();
  if (!open_new_file()) {
    throw StartupError{format("Cannot write the log file '{}': {}. Give {} another path.", name_,
                              std::strerror(errno), option)};
  }
}

LogFile::~LogFile() {
  if (!is_standard_stream_) close(descriptor_);
}

void LogFile::write(std::string_view lines) {
  size_ += lines.size();
  while (!lines.empty()) {
    const ssize_t written = ::write(descriptor_, lines.data(), lines.size());
    if (written >= 0) {
      lines.remove_prefix(written);
    } else if (errno != EINTR) {
      return report_failure();
    }
  }
  const bool is_full = rotation_.file_size != 0 && size_ >= rotation_.file_size;
  if (is_full && rotation_.file_count != 0 && !open_new_file()) report_failure();
}

bool LogFile::open_new_file() {
  size_ = 0;
  if (rotation_.file_count != 0 && access(name_.c_str(), W_OK) == 0) {
    if (rename(name_.c_str(), archive_path(next_archive_).c_str()) != 0) return false;
    next_archive_ = (next_archive_ + 1) % rotation_.file_count;
  }
  const int opened = open(name_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
  if (opened < 0) return false;
  if (descriptor_ >= 0) close(descriptor_);
  descriptor_ = opened;
  return true;
}

std::string LogFile::archive_path(size_t number) const {
  const size_t digits = std::to_string(rotation_.file_count - 1).size();
  return format("{}.{:0{}}", name_, number, digits);
}

// The first number that is unused, or else the one written longest ago.
size_t LogFile::oldest_archive() const {
  size_t oldest = 0;
  std::pair<time_t, long> oldest_time{std::numeric_limits<time_t>::max(), 0};
  for (size_t number = 0; number < rotation_.file_count; number++) {
    struct stat status {};
    if (stat(archive_path(number).c_str(), &status) != 0) return number;
    const std::pair time{status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
    if (time < oldest_time) {
      oldest = number;
      oldest_time = time;
    }
  }
  return oldest;
}

void LogFile::report_failure() {
  // A reader that has seen enough, such as `head`, is not a fault.
  if (errno == EPIPE || std::exchange(has_failed_, true)) return;
  print(stderr, "cortado: cannot write the log '{}': {}. Lines will be missing from it.\n", name_,
        std::strerror(errno));
}

std::string expand_file_name(std::string_view pattern) {
  std::string name;
  while (!pattern.empty()) {
    if (pattern.starts_with("%p")) {
      name += std::to_string(getpid());
    } else if (pattern.starts_with("%t")) {
      static const std::string start_time = local_time_text("%F_%H-%M-%S");
      name += start_time;
    } else {
      name += pattern.front();
      pattern.remove_prefix(1);
      continue;
    }
    pattern.remove_prefix(2);
  }
  return name;
}

}  // namespace cortado
