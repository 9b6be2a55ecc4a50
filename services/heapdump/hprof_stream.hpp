// The bytes of an HPROF file, on their way through one buffer of a fixed size.
//
// The file is a row of records. Those about objects are called entries here. They have no length of
// their own, and come in segments:
//
//   header   [ tag | time | length | body ]   [ Segment | time | length | entry | entry | ... ] ...
//
// A segment ends when the buffer is full, so its length is known before it is written, and the file
// is never revisited. An entry that is larger than the buffer, such as a long array, is a segment
// by itself. Numbers are big-endian.
#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <span>

#include "services/heapdump/dump_file.hpp"
#include "vm/base/units.hpp"

namespace cortado::hprof {

enum class RecordTag : uint8_t {
  Text = 0x01,
  LoadedClass = 0x02,
  Frame = 0x04,
  StackTrace = 0x05,
  Segment = 0x1c,
  End = 0x2c,
};

enum class EntryTag : uint8_t {
  JniGlobalRoot = 0x01,
  JniLocalRoot = 0x02,
  FrameRoot = 0x03,
  ClassRoot = 0x05,
  MonitorRoot = 0x07,
  ThreadRoot = 0x08,
  Class = 0x20,
  Instance = 0x21,
  ReferenceArray = 0x22,
  PrimitiveArray = 0x23,
  OtherRoot = 0xff,
};

class Stream {
 public:
  // A length has 32 bits, and some readers take it to be signed.
  static constexpr size_t largest_entry = INT32_MAX;

  explicit Stream(DumpFile& file) : file_(file) {}

  // After either, the caller puts exactly `size` bytes.
  void begin(RecordTag tag, size_t size) {
    end_segment();
    if (room() < record_header_size + size) flush();
    put(tag, uint32_t{0}, static_cast<uint32_t>(size));
  }
  void begin(EntryTag tag, size_t size) {
    if (segment_ == nullptr || room() < sizeof tag + size) [[unlikely]] {
      begin_segment(sizeof tag + size);
    }
    put(tag);
  }

  // For a record or an entry that is nothing but these numbers.
  template <typename Tag, typename... Numbers>
  void write(Tag tag, Numbers... numbers) {
    begin(tag, (0 + ... + sizeof numbers));
    put(numbers...);
  }

  template <typename... Numbers>
  void put(Numbers... numbers) {
    if (room() < (0 + ... + sizeof numbers)) [[unlikely]] {
      flush();
    }
    ((top_ = store(top_, numbers)), ...);
  }

  template <typename Number>
  void put_all(std::span<const Number> numbers) {
    while (!numbers.empty()) {
      if (room() < sizeof(Number)) flush();
      const size_t count = std::min(numbers.size(), room() / sizeof(Number));
      if constexpr (sizeof(Number) == 1) {
        std::memcpy(top_, numbers.data(), count);
      } else {
        std::byte* place = top_;
        for (const Number number : numbers.first(count)) place = store(place, number);
      }
      top_ += count * sizeof(Number);
      numbers = numbers.subspan(count);
    }
  }

  void finish() {
    begin(RecordTag::End, 0);
    flush();
  }

 private:
  // Small enough to stay in the processor's cache until the kernel copies it.
  static constexpr size_t buffer_size = 256 * kilobyte;
  static constexpr size_t record_header_size = 9;

  template <typename Number>
  static std::byte* store(std::byte* place, Number number) {
    if constexpr (sizeof number == 2) number = __builtin_bswap16(number);
    if constexpr (sizeof number == 4) number = __builtin_bswap32(number);
    if constexpr (sizeof number == 8) number = __builtin_bswap64(number);
    std::memcpy(place, &number, sizeof number);
    return place + sizeof number;
  }

  size_t room() const { return buffer_.get() + buffer_size - top_; }

  // The length starts as that of the first entry, which is right if that one fills the buffer.
  void begin_segment(size_t first_size) {
    begin(RecordTag::Segment, first_size);
    if (first_size <= room()) segment_ = top_;
  }

  void end_segment() {
    if (segment_ == nullptr) return;
    store(segment_ - sizeof(uint32_t), static_cast<uint32_t>(top_ - segment_));
    segment_ = nullptr;
  }

  void flush() {
    file_.append({buffer_.get(), top_});
    top_ = buffer_.get();
  }

  DumpFile& file_;
  std::unique_ptr<std::byte[]> buffer_ = std::make_unique_for_overwrite<std::byte[]>(buffer_size);
  std::byte* top_ = buffer_.get();
  std::byte* segment_ = nullptr;  // the first entry of a segment that may still grow
};

}  // namespace cortado::hprof
