#include "services/recorder/event_stream.hpp"

#include <algorithm>
#include <cerrno>
#include <utility>

#include "services/logging/log_file.hpp"
#include "services/recorder/chunk.hpp"
#include "vm/base/format.hpp"

namespace cortado::jfr {

Batch EventStream::Buffer::take() {
  const MutexLock lock(mutex);
  return std::exchange(batch, {});
}

std::string EventStream::open(const RecordingOptions& options) {
  const MemoryTagScope tag(MemoryTag::Tracing);
  const MutexLock lock(mutex_);
  chunk_start_ = clock::now();
  ChunkFile file(expand_file_name(options.filename), options.max_size);
  file.append(encode_chunk({}, chunk_start_));
  file_ = std::move(file);

  for (Buffer& buffer : buffers_) buffer.take();  // what came too late for the recording before
  max_chunk_size_ = options.max_chunk_size;
  if (options.max_size != 0) max_chunk_size_ = std::min(max_chunk_size_, options.max_size / 4);
  settings_ = options.settings;
  is_open_ = true;
  for (const EventType& type : event_types()) {
    if (type.source && type.threshold(options.settings) != EventType::never)
      subscribe(*type.source);
  }
  return file_->path();
}

EventStream::Buffer& EventStream::own_buffer() {
  static thread_local size_t number = 0;
  if (number == 0) number = ++threads_seen_;
  return buffers_[number % buffer_count];
}

void EventStream::receive(const PostedEvent& event) {
  if (deadline_ != clock::forever && clock::now() > deadline_) return;
  const MemoryTagScope tag(MemoryTag::Tracing);
  Buffer& buffer = own_buffer();
  {
    const MutexLock lock(buffer.mutex);
    write_event(event, settings_, buffer.batch);
    if (buffer.batch.size() < buffer_size) return;
  }
  const int posters_errno = errno;
  add(buffer.take());
  errno = posters_errno;
}

void EventStream::add(Batch batch) {
  const MutexLock lock(mutex_);
  add_to_chunk(std::move(batch));
}

void EventStream::add_to_chunk(Batch batch) {
  if (!is_open_) return;
  chunk_.merge(std::move(batch));
  if (chunk_.size() >= max_chunk_size_) write_chunk();
}

void EventStream::write_chunk() {
  if (!is_open_ || !file_ || chunk_.size() == 0) return;
  try {
    file_->append(encode_chunk(std::exchange(chunk_, {}), chunk_start_));
    chunk_start_ = clock::now();
  } catch (const FileError& error) {
    print(stderr, "cortado: {} The recording has stopped; its first {} KB can be read.\n",
          error.message, file_->size() / kilobyte);
    stop_listening();
  }
}

void EventStream::flush() {
  const MemoryTagScope tag(MemoryTag::Tracing);
  const MutexLock lock(mutex_);
  for (Buffer& buffer : buffers_) add_to_chunk(buffer.take());
  write_chunk();
}

void EventStream::copy_to(const std::string& path) {
  const MutexLock lock(mutex_);
  if (file_) file_->copy_to(path);
}

void EventStream::stop_listening() {
  is_open_ = false;
  for (const EventType& type : event_types()) {
    if (type.source) unsubscribe(*type.source);
  }
}

void EventStream::close() {
  const MutexLock lock(mutex_);
  stop_listening();
  file_.reset();
  chunk_ = {};
}

}  // namespace cortado::jfr
