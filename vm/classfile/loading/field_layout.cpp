#include "vm/classfile/loading/field_layout.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "vm/base/memory/scratch.hpp"
#include "vm/oops/object.hpp"

namespace cortado {
namespace {

uint32_t size_of(const Field* field) { return info(field->type).size; }

// Always takes the largest field that is aligned where the last one ended. Returns the end.
uint32_t pack(std::pmr::vector<Field*> fields, uint32_t offset) {
  // Largest last, and of those the one declared first, so that most are taken off the end.
  std::ranges::sort(fields, [](const Field* a, const Field* b) {
    return std::pair(size_of(a), b) < std::pair(size_of(b), a);
  });
  while (!fields.empty()) {
    const auto next = std::find_if(fields.rbegin(), fields.rend(), [&](const Field* field) {
      return offset % size_of(field) == 0;
    });
    if (next == fields.rend()) {
      offset++;
      continue;
    }
    (*next)->offset = offset;
    offset += size_of(*next);
    fields.erase(std::next(next).base());
  }
  return offset;
}

bool is_referent(const Field& field) {
  return field.name->view() == "referent" &&
         field.holder->name->view() == "java/lang/ref/Reference";
}

}  // namespace

void lay_out_instance_fields(Klass& klass, MetadataArena& arena) {
  Scratch scratch;
  std::pmr::vector<Field*> fields(&scratch);
  fields.reserve(klass.fields.size());
  for (Field& field : klass.fields) {
    if (!field.is_static()) fields.push_back(&field);
  }
  const bool is_mirror = klass.name->view() == "java/lang/Class";
  uint32_t start = klass.super == nullptr ? object_offsets::header_size : klass.super->fields_end;
  if (is_mirror) start = object_offsets::mirror_fields;
  klass.fields_end = pack({fields, &scratch}, start);
  if (!is_mirror)
    klass.layout = LayoutHelper::of_instance(align_up(klass.fields_end, object_alignment));

  std::pmr::vector<uint32_t> references(&scratch);
  if (klass.super != nullptr) {
    references.assign(klass.super->reference_offsets.begin(), klass.super->reference_offsets.end());
  }
  for (const Field* field : fields) {
    if (field->type == BasicType::Reference && !is_referent(*field))
      references.push_back(field->offset);
  }
  std::ranges::sort(references);
  klass.reference_offsets = arena.copy(references);
}

void lay_out_static_fields(Klass& klass, uint32_t start) {
  Scratch scratch;
  std::pmr::vector<Field*> references(&scratch);
  std::pmr::vector<Field*> primitives(&scratch);
  references.reserve(klass.fields.size());
  primitives.reserve(klass.fields.size());
  for (Field& field : klass.fields) {
    if (field.is_static())
      (field.type == BasicType::Reference ? references : primitives).push_back(&field);
  }
  klass.static_reference_count = references.size();
  klass.static_fields_size =
      pack(std::move(primitives), pack(std::move(references), start)) - start;
}

}  // namespace cortado
