#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <tuple>

#include "services/recorder/chunk_file.hpp"
#include "vm/base/format.hpp"

namespace cortado::jfr {
namespace {

FileError failure(const std::string& path, std::string_view cause = std::strerror(errno)) {
  return {format("Cannot write the recording to '{}': {}.", path, cause)};
}

// Without O_NONBLOCK, a named pipe could keep us waiting.
FileDescriptor create(const std::string& path) {
  constexpr mode_t mode = 0666;
  FileDescriptor file(
      open(path.c_str(), O_RDWR | O_CREAT | O_TRUNC | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, mode));
  struct stat status {};
  if (file.get() < 0 || fstat(file.get(), &status) != 0) throw failure(path);
  if (!S_ISREG(status.st_mode)) throw failure(path, "It is not an ordinary file");
  return file;
}

}  // namespace

ChunkFile::ChunkFile(const std::string& path, size_t max_size)
    : file_(create(path)), max_size_(max_size) {
  std::error_code error;
  path_ = std::filesystem::canonical(path, error);
  if (error) throw failure(path, error.message());
}

void ChunkFile::append(std::string_view chunk) {
  // Dropping means copying the rest, so it makes room for many chunks at once.
  if (max_size_ != 0 && size_ + chunk.size() > max_size_) {
    drop_oldest(chunk.size() > max_size_ / 2 ? 0 : max_size_ / 2);
  }
  for (size_t done = 0; done < chunk.size();) {
    const ssize_t count = pwrite(file_.get(), chunk.data() + done, chunk.size() - done,
                                 static_cast<off_t>(size_ + done));
    if (count < 0) {
      const FileError error = failure(path_);
      std::ignore = ftruncate(file_.get(), static_cast<off_t>(size_));
      throw FileError(error);
    }
    done += count;
  }
  size_ += chunk.size();
  chunk_sizes_.push_back(chunk.size());
}

// The copy takes the file's place in one step, so a reader finds either the old file or the new.
void ChunkFile::drop_oldest(size_t size_to_keep) {
  size_t dropped_size = 0;
  auto first_kept = chunk_sizes_.begin();
  while (size_ - dropped_size > size_to_keep) dropped_size += *first_kept++;

  const std::string temporary = format("{}.{}.part", path_, getpid());
  FileDescriptor copy = copy_from(dropped_size, temporary);
  if (std::rename(temporary.c_str(), path_.c_str()) != 0) throw failure(path_);
  file_ = std::move(copy);
  size_ -= dropped_size;
  chunk_sizes_.erase(chunk_sizes_.begin(), first_kept);
}

void ChunkFile::copy_to(const std::string& path) const {
  std::error_code no_such_file;
  if (!std::filesystem::equivalent(path, path_, no_such_file)) copy_from(0, path);
}

FileDescriptor ChunkFile::copy_from(size_t offset, const std::string& path) const {
  FileDescriptor copy = create(path);
  for (auto position = static_cast<off_t>(offset); position < static_cast<off_t>(size_);) {
    const ssize_t count = sendfile(copy.get(), file_.get(), &position, size_ - position);
    if (count > 0) continue;
    const FileError error = count < 0 ? failure(path) : failure(path_, "Something shortened it");
    unlink(path.c_str());
    throw FileError(error);
  }
  return copy;
}

}  // namespace cortado::jfr
