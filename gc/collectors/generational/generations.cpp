#include "gc/collectors/generational/generations.hpp"

#include "vm/base/startup_error.hpp"

namespace cortado {
namespace {

// Boot needs a megabyte or two. Should it ever fill this, it goes on in the generations.
constexpr size_t max_boot_size = 32 * megabyte;

size_t span_of(size_t max_capacity) { return align_up(max_capacity, space_alignment); }

std::byte* after(const Space& space) { return space.start() + span_of(space.max_capacity()); }

std::array<Space, 2> two_spaces_after(const Space& space, HeapMemory& memory, size_t max_capacity) {
  const Space first(memory, after(space), max_capacity);
  return {first, Space(memory, after(first), max_capacity)};
}

}  // namespace

std::unique_ptr<Generations> Generations::reserve(const HeapSizes& sizes) {
  const YoungSplit young = sizes.split(sizes.young.max);
  auto memory = std::make_unique<HeapMemory>(max_boot_size + span_of(sizes.old.max) +
                                             span_of(young.eden) + 2 * span_of(young.survivor));
  if (!memory->is_reserved()) return nullptr;
  return std::make_unique<Generations>(sizes, std::move(memory));
}

Generations::Generations(const HeapSizes& heap_sizes, std::unique_ptr<HeapMemory> heap_memory)
    : sizes(heap_sizes),
      memory(std::move(heap_memory)),
      boot(*memory, memory->range.start(), max_boot_size),
      old(*memory, after(boot), sizes.old.max),
      eden(*memory, after(old), sizes.split(sizes.young.max).eden),
      survivors_(two_spaces_after(eden, *memory, sizes.split(sizes.young.max).survivor)) {
  if (!old.resize(sizes.old.initial) || !resize_young(sizes.young.initial)) {
    throw StartupError{"There is not enough memory for the initial heap. Lower -Xms and -Xmn."};
  }
}

bool Generations::resize_young(size_t size) {
  const YoungSplit split = sizes.split(size);
  young_size_ = size;
  return eden.resize(split.eden) && from().resize(split.survivor) && to().resize(split.survivor);
}

void Generations::clear_marks() {
  for (const Space* space : spaces()) memory->bitmap.clear(space->start(), space->top());
}

}  // namespace cortado
