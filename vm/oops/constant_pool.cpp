#include "vm/oops/constant_pool.hpp"

#include "vm/oops/class_versions.hpp"
#include "vm/oops/metaspace.hpp"
#include "vm/oops/symbol_table.hpp"

namespace cortado {

const Symbol* ConstantPool::symbol(int index) const {
  if (const uint32_t known = resolved[index]) return widen_pointer<Symbol>(known);
  const Symbol* interned = held_symbols != nullptr
                               ? SymbolTable::of_vm->intern(text(index), *held_symbols)
                               : intern(text(index));
  resolved[index].store(narrow_pointer(interned), std::memory_order_release);
  return interned;
}

uint64_t ConstantPool::number(int index) const {
  const uint64_t first_word = read_u4(body(index));
  const bool is_wide = tag(index) == ConstantTag::Long || tag(index) == ConstantTag::Double;
  return is_wide ? first_word << 32 | read_u4(body(index) + 4) : first_word;
}

std::optional<Bytes> Attributes::find(const ConstantPool& pool, std::string_view name) const {
  std::optional<Bytes> found;
  for_each(pool, [&](std::string_view candidate, Bytes content) {
    if (candidate == name) found = content;
  });
  constexpr size_t major_version_offset = 6;
  const bool is_too_old = found && read_u2(pool.class_file + major_version_offset) <
                                       class_version::first_with_attribute(name);
  return is_too_old ? std::nullopt : found;
}

}  // namespace cortado
