#include "gc/support/filler.hpp"

#include "gc/support/heap_memory.hpp"
#include "vm/oops/metaspace.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

Klass* one_word_klass;  // for a gap too small for an array's header
Klass* array_klass;

}  // namespace

void make_filler_classes() {
  MetadataArena arena(*vm().metaspace);
  one_word_klass = arena.make<Klass>();
  one_word_klass->layout = LayoutHelper::of_instance(object_alignment);
  array_klass = arena.make<Klass>();
  array_klass->layout = LayoutHelper::of_array(object_alignment);
  array_klass->kind = KlassKind::PrimitiveArray;
}

void fill(std::byte* start, size_t size) {
  // An array's length is an int, so the very largest gaps take more than one.
  constexpr size_t largest = 8 * gigabyte;
  for (; size > largest; start += largest, size -= largest) fill(start, largest);
  if (size == 0) return;
  object_at(start)->mark_bits = 0;
  if (size < filler_header_size) {
    install_header(start, one_word_klass);
  } else {
    const auto length = static_cast<int32_t>((size - filler_header_size) / object_alignment);
    install_array_header(start, array_klass, length);
  }
}

bool is_filler(const Object* object) {
  return object->klass() == one_word_klass || object->klass() == array_klass;
}

}  // namespace cortado
