#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "services/heapdump/dump_file.hpp"
#include "vm/base/format.hpp"

namespace cortado::hprof {

DumpFile::DumpFile(std::string path, bool may_replace)
    : path_(std::move(path)), unfinished_path_(path_) {
  struct stat existing {};
  if (may_replace && lstat(path_.c_str(), &existing) == 0 && S_ISREG(existing.st_mode)) {
    // A new file, because others may be able to read the old one. mkostemp gives it the mode 0600.
    unfinished_path_ += ".XXXXXX";
    file_ = FileDescriptor(mkostemp(unfinished_path_.data(), O_CLOEXEC));
  } else {
    // With O_EXCL, a symbolic link is not followed either.
    constexpr int create_anew = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    file_ = FileDescriptor(open(path_.c_str(), create_anew, S_IRUSR | S_IWUSR));
  }
  if (!file_) fail(errno);
}

DumpFile::~DumpFile() {
  if (!unfinished_path_.empty()) unlink(unfinished_path_.c_str());
}

void DumpFile::append(std::span<const std::byte> bytes) {
  size_ += bytes.size();
  while (!bytes.empty()) {
    const ssize_t count = write(file_.get(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail(errno);
    if (count > 0) bytes = bytes.subspan(count);
  }
}

void DumpFile::finish() {
  if (unfinished_path_ != path_ && std::rename(unfinished_path_.c_str(), path_.c_str()) != 0) {
    fail(errno);
  }
  unfinished_path_.clear();
}

void DumpFile::fail(int error) const {
  const bool lacks_room = error == ENOSPC || error == EDQUOT || error == EFBIG;
  const char* remedy = lacks_room        ? "Make room for a file as large as the heap, or give"
                       : error == EEXIST ? "Remove it, or give"
                                         : "Give";
  throw DumpError{
      format("Unable to create {}: {}. {} another path.", path_, std::strerror(error), remedy)};
}

}  // namespace cortado::hprof
