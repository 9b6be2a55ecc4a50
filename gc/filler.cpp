#include "gc/filler.hpp"

#include "gc/side_table.hpp"
#include "vm/oops/metaspace.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {

Filler::Filler() {
  MetadataArena arena(*vm().metaspace);
  one_word_ = arena.make<Klass>();
  one_word_->layout = LayoutHelper::of_instance(object_alignment);
  array_ = arena.make<Klass>();
  array_->layout = LayoutHelper::of_array(object_alignment);
  array_->kind = KlassKind::PrimitiveArray;
}

void Filler::fill(std::byte* start, size_t size) const {
  if (size == 0) return;
  object_at(start)->mark_bits = 0;
  if (size < header_size) {
    install_header(start, one_word_);
  } else {
    const auto length = static_cast<int32_t>((size - header_size) / object_alignment);
    install_array_header(start, array_, length);
  }
}

}  // namespace cortado
