#include <unistd.h>

#include <cstdlib>
#include <optional>

#include "services/nmt/report/malloc_walk.hpp"
#include "vm/base/units.hpp"

namespace cortado::nmt {
namespace {

constexpr size_t word = sizeof(uintptr_t);
constexpr size_t header_size = 2 * word;  // the size is its second word
constexpr uintptr_t previous_in_use = 1;
constexpr uintptr_t own_mapping = 2;
constexpr uintptr_t all_flags = 7;
constexpr size_t thread_heap_alignment = 64 * megabyte;

class MallocWalk {
 public:
  MallocWalk(const ResidentPages& pages, const Snapshot& snapshot)
      : pages_(pages), snapshot_(snapshot), cache_mark_(learn_cache_mark()) {}

  MallocResidency run() {
    for (const Mapping& mapping : pages_.mappings()) {
      if (mapping.name == "[heap]") {
        add_heap(mapping.start, [] { return reinterpret_cast<uintptr_t>(sbrk(0)); });
      } else if (mapping.name.empty()) {
        search(mapping);
      }
    }
    return found_;
  }

 private:
  // A small free chunk in a thread's cache looks used, but for a mark in its second word.
  uintptr_t learn_cache_mark() {
    void* block = allocate_native(kilobyte, MemoryTag::NMT);
    const auto address = reinterpret_cast<uintptr_t>(block);
    free_native(block);
    return memory_.word_at(address + word);
  }

  // The kernel joins neighbouring mappings, so one of malloc's may start at any page.
  void search(const Mapping& mapping) {
    for (uintptr_t page = mapping.start; page < mapping.end;) {
      if (const Segment* tracked = snapshot_.address_map().find(page)) {
        page = align_up(tracked->end, page_size);
      } else if (pages_.bytes_in({page, page + 1}) == 0) {
        page += page_size;
      } else {
        page += add_if_mallocs({page, mapping.end});
      }
    }
  }

  // Returns how many bytes that deals with.
  size_t add_if_mallocs(AddressRange range) {
    const auto fits = [](size_t size, size_t limit) {
      return size != 0 && size % page_size == 0 && size <= limit;
    };
    const size_t block_size = memory_.word_at(range.start + word) ^ own_mapping;
    if (memory_.word_at(range.start) == 0 && fits(block_size, range.end - range.start)) {
      add_used({range.start, range.start + block_size}, range.start + header_size, found_);
      return block_size;
    }
    // A thread's heap starts with its arena, the previous heap, and its size. It may have grown
    // past the end of `range` since the mappings were read.
    const auto heap_size = [&] { return memory_.word_at(range.start + 2 * word); };
    if (range.start % thread_heap_alignment == 0 && fits(heap_size(), thread_heap_alignment)) {
      const size_t size = heap_size();
      add_heap(range.start, [&] { return range.start + heap_size(); });
      return size;
    }
    if (const size_t size = size_of_piece(range)) {
      add_heap(range.start, [&] { return range.start + size; });
      return size;
    }
    return page_size;
  }

  // A further piece of the [heap] has no header. It is a row of chunks that fills whole pages, and
  // the next piece may follow at once. 0 if none starts here.
  size_t size_of_piece(AddressRange range) {
    if (!may_start_piece(range.start)) return 0;
    uintptr_t end = range.start;
    while (const size_t size = size_of_chunk({end, range.end})) {
      end += size;
      if (may_start_piece(end)) break;
    }
    return end % page_size == 0 ? end - range.start : 0;
  }

  bool may_start_piece(uintptr_t address) {
    return address % page_size == 0 && memory_.word_at(address) == 0 &&
           (memory_.word_at(address + word) & all_flags) == previous_in_use;
  }

  // 0 unless `range` starts with what could be a whole chunk of a heap.
  size_t size_of_chunk(AddressRange range) {
    const uintptr_t header = memory_.word_at(range.start + word);
    const size_t size = header & ~all_flags;
    const bool fits = size % header_size == 0 && size <= range.end - range.start;
    return fits && (header & own_mapping) == 0 ? size : 0;
  }

  // The heap's header differs in size between releases, so this tries each start in its first page.
  template <typename CurrentEnd>
  void add_heap(uintptr_t start, CurrentEnd current_end) {
    constexpr int attempts = 3;
    for (int attempt = 0; attempt < attempts; attempt++) {
      const uintptr_t end = current_end();
      for (uintptr_t first = start; first < start + page_size; first += header_size) {
        if (const std::optional<MallocResidency> sum = with_chunks({first, end}, found_)) {
          found_ = *sum;
          found_.overhead += pages_.bytes_in({start, first + word});
          return;
        }
      }
    }
  }

  // Nothing, unless `heap` is exactly a row of chunks.
  std::optional<MallocResidency> with_chunks(AddressRange heap, MallocResidency sum) {
    if ((memory_.word_at(heap.start + word) & previous_in_use) == 0) return std::nullopt;
    // A heap that filled up ends with an empty header instead of a top chunk.
    for (uintptr_t chunk = heap.start; chunk + header_size < heap.end;) {
      const size_t size = size_of_chunk({chunk, heap.end});
      if (size == 0) return std::nullopt;
      const uintptr_t next = chunk + size;
      // A block may use the first word of the next header.
      const AddressRange bytes{chunk + word, std::min(next + word, heap.end)};
      if (next < heap.end && is_in_use(chunk + header_size, next)) {
        add_used(bytes, chunk + header_size, sum);
      } else {
        add_unused(bytes, chunk + header_size, sum);
      }
      chunk = next;
    }
    return sum;
  }

  bool is_in_use(uintptr_t block, uintptr_t next_chunk) {
    const bool is_cached = cache_mark_ != 0 && memory_.word_at(block + word) == cache_mark_;
    return !is_cached && (memory_.word_at(next_chunk + word) & previous_in_use) != 0;
  }

  void add_used(AddressRange chunk, uintptr_t block, MallocResidency& sum) const {
    const bool is_tracked = snapshot_.blocks().find(block) != nullptr;
    (is_tracked ? sum.overhead : sum.libraries) += bytes_around(block, chunk);
  }

  void add_unused(AddressRange chunk, uintptr_t block, MallocResidency& sum) const {
    sum.unused += bytes_around(block, chunk);
  }

  // The chunk's resident bytes, but for those that a category has already counted.
  size_t bytes_around(uintptr_t block, AddressRange chunk) const {
    const Block* tracked = snapshot_.blocks().find(block);
    if (tracked == nullptr) return pages_.bytes_in(chunk);
    return pages_.bytes_in({chunk.start, block}) +
           pages_.bytes_in({block + tracked->size, chunk.end});
  }

  const ResidentPages& pages_;
  const Snapshot& snapshot_;
  CautiousReader memory_;
  uintptr_t cache_mark_;
  MallocResidency found_;
};

}  // namespace

MallocResidency walk_malloc(const ResidentPages& pages, const Snapshot& snapshot) {
  return MallocWalk(pages, snapshot).run();
}

}  // namespace cortado::nmt
