#include "gc/collectors/generational/generations.hpp"

namespace cortado {

size_t Generations::address_space_for(const HeapSizes& sizes) {
  const auto span_of = [](size_t max_capacity) { return align_up(max_capacity, space_alignment); };
  const YoungSplit young = sizes.split(sizes.young.max);
  return span_of(sizes.old.max) + span_of(young.eden) + 2 * span_of(young.survivor);
}

Generations::Generations(const HeapSizes& heap_sizes, HeapMemory& memory)
    : sizes(heap_sizes),
      card_table(memory),
      bitmap(memory),
      boot(memory.boot()),
      old(memory, sizes.old.max),
      eden(memory, sizes.split(sizes.young.max).eden),
      recorded_boot_top(boot.start()),
      survivors_{Space(memory, sizes.split(sizes.young.max).survivor),
                 Space(memory, sizes.split(sizes.young.max).survivor)},
      young_size_(sizes.young.initial) {
  const YoungSplit young = sizes.split(young_size_);
  old.set_initial_capacity(sizes.old.initial);
  eden.set_initial_capacity(young.eden);
  for (Space& survivor : survivors_) survivor.set_initial_capacity(young.survivor);
}

bool Generations::resize_young(size_t size) {
  const YoungSplit split = sizes.split(size);
  young_size_ = size;
  return eden.resize(split.eden) && from().resize(split.survivor) && to().resize(split.survivor);
}

void Generations::record_new_boot_objects() {
  for_each_object_between(recorded_boot_top, boot.top(), [&](const Object* object) {
    card_table.record_object(address_of(object), object->size());
  });
  recorded_boot_top = boot.top();
}

}  // namespace cortado
