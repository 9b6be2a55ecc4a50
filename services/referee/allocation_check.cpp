#include "services/referee/allocation_check.hpp"

#include <algorithm>

#include "gc/heap/java_heap.hpp"
#include "services/referee/paths.hpp"
#include "services/referee/verdict.hpp"
#include "vm/base/format.hpp"

namespace cortado::referee {
namespace {

constexpr size_t bits = 64;  // in each element of in_use_

size_t word_number(const std::byte* address) {
  return (address - heap_memory().range().start()) / object_alignment;
}

bool lies_in_a_space(const Block& block) {
  return std::ranges::any_of(heap_collector().spaces(), [&](const SpaceReport& space) {
    return space.contains(block.start) &&
           block.size <= static_cast<size_t>(space.top - block.start);
  });
}

std::string block_text(const AllocationRequest& request, const Block& block) {
  return format("asked for {} to {} bytes, it gave {} at {}", request.least, request.wanted,
                block.size, address_text(block.start));
}

}  // namespace

void AllocationCheck::start_from(const Snapshot& survivors) {
  survivors_ = &survivors;
  std::ranges::fill(in_use_, 0);
  for (NodeId id = 1; id < survivors.end(); id++) {
    if (const Object* object = survivors[id].after) {
      take(address_of(object), survivors.image(id)->size());
    }
  }
}

void AllocationCheck::check(const AllocationRequest& request, const Block& block) {
  if (!block) return;
  const auto fail = [&](Kind kind, const char* advice) {
    report({kind, {{"allocate", block_text(request, block)}}, advice});
  };
  if ((reinterpret_cast<uintptr_t>(block.start) | block.size) % object_alignment != 0) {
    fail(Kind::Misaligned, "A block's address and its size must both be multiples of 8.");
  }
  if (block.size < request.least || block.size > request.wanted) {
    fail(Kind::WrongSize,
         "A block has from request.least to request.wanted bytes. A hole that is too small must be "
         "passed over, and one that is too large must be split.");
  }
  if (!heap_memory().range().contains(block.start) || !lies_in_a_space(block)) {
    fail(Kind::OutsideHeap,
         "A block must lie between the bottom and the top of one of the spaces that the collector "
         "reports. Is a hole still listed after the top has come down below it?");
  }
  if (!take(block.start, block.size)) report_overlap(block_text(request, block), block);
}

bool AllocationCheck::is_in_use(const std::byte* address) const {
  const size_t word = word_number(address);
  return word / bits < in_use_.size() && (in_use_[word / bits] >> word % bits & 1) != 0;
}

bool AllocationCheck::take(const std::byte* start, size_t size) {
  size_t word = word_number(start);
  const size_t end = word + size / object_alignment;
  in_use_.resize(std::max(in_use_.size(), end / bits + 1));
  bool was_free = true;
  while (word < end) {
    const size_t count = std::min(end - word, bits - word % bits);
    const uint64_t mask = ~uint64_t{0} >> (bits - count) << word % bits;
    was_free &= (in_use_[word / bits] & mask) == 0;
    in_use_[word / bits] |= mask;
    word += count;
  }
  return was_free;
}

void AllocationCheck::report_overlap(const std::string& request, const Block& block) const {
  for (NodeId id = 1; survivors_ != nullptr && id < survivors_->end(); id++) {
    const std::byte* start = address_of((*survivors_)[id].after);
    if (start == nullptr || start >= block.start + block.size ||
        start + survivors_->image(id)->size() <= block.start) {
      continue;
    }
    note(Kind::InUse, is_programs(*survivors_, id), [&] {
      return Fault{
          Kind::InUse,
          {{"allocate", request},
           {"in use", format("{} -> {} at {}", path_through(*survivors_, (*survivors_)[id].edge),
                             object_text(*survivors_, id), address_text(start))}},
          "That object survived the last collection. Does a hole, or the free end of the "
          "space, reach into it?"};
    });
  }
  report_noted();
  report({Kind::InUse,
          {{"allocate", request}, {"in use", "by an earlier block, with no collection between"}},
          "Is a hole taken off its list when it is used? Are the old lists emptied before a sweep "
          "finds the same holes again?"});
}

}  // namespace cortado::referee
