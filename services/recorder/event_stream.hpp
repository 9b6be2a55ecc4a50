// The way of an event from the thread that posts it to the file.
//
//   thread --> its buffer --+
//   thread --> its buffer --+-- full, or flushed --> the open chunk -- full, or flushed --> file
//   thread --> its buffer --+
//
// A buffer's lock is almost never contended, so threads do not slow each other. Whoever fills a
// buffer or the chunk passes it on, which bounds the memory without dropping an event, and needs no
// writer thread, whose turns would change a seeded run. There is a fixed number of buffers; threads
// beyond that share.
//
// If the file cannot be written, the stream says so on stderr and closes, and the program goes on.
// Any thread may call anything here, in any state.
#pragma once

#include <array>
#include <atomic>
#include <optional>

#include "services/recorder/batch.hpp"
#include "services/recorder/chunk_file.hpp"
#include "services/recorder/options.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/base/sync/mutex.hpp"

namespace cortado::jfr {

class EventStream final : public EventSink {
 public:
  // The file is a valid recording from here on. Returns its absolute path. Throws FileError.
  std::string open(const RecordingOptions& options);
  // For events that come from no post.
  void add(Batch batch);
  // Writes all that has been posted, as a chunk.
  void flush();
  // Throws FileError.
  void copy_to(const std::string& path);
  void close();

  bool is_open() const { return is_open_; }
  // Later events are ignored.
  void set_deadline(int64_t deadline) { deadline_ = deadline; }

  void receive(const PostedEvent& event) override;

 private:
  static constexpr size_t buffer_count = 64;
  static constexpr size_t buffer_size = 32 * kilobyte;

  struct alignas(64) Buffer {
    Mutex mutex;
    Batch batch;

    Batch take();
  };

  Buffer& own_buffer();
  // These need `mutex_` held.
  void add_to_chunk(Batch batch);
  void write_chunk();
  void stop_listening();

  std::array<Buffer, buffer_count> buffers_;
  std::atomic<size_t> threads_seen_ = 0;
  std::atomic<bool> is_open_ = false;
  std::atomic<Settings> settings_ = Settings::Default;
  std::atomic<int64_t> deadline_ = clock::forever;

  Mutex mutex_;  // taken before a buffer's
  std::optional<ChunkFile> file_;
  Batch chunk_;
  int64_t chunk_start_ = 0;
  size_t max_chunk_size_ = 0;
};

}  // namespace cortado::jfr
