#include "codecache/nmethod.hpp"

#include <algorithm>
#include <utility>

#include "codecache/code_heap.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/units.hpp"
#include "vm/oops/object.hpp"
#include "vm/runtime/roots/roots.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

// A copy, so that the tables count as Code and no longer as Compiler, and have no spare capacity.
CompiledCode copy_as_code(const CompiledCode& code) {
  const MemoryTagScope tag(MemoryTag::Code);
  return code;
}

}  // namespace

std::string_view name_of(NmethodState state) {
  constexpr std::string_view names[] = {"new",         "in use", "disconnected",
                                        "not entrant", "zombie", "marked for reclamation",
                                        "flushed"};
  static_assert(std::size(names) == nmethod_state_count);
  return names[static_cast<size_t>(state)];
}

std::string compiled_name(const Method& method) {
  return format("{}::{}", method.holder->external_name(), method.name->view());
}

std::string compile_attributes(const Method& method, int osr_bci) {
  return {osr_bci == Nmethod::no_osr ? ' ' : '%', method.access.is_synchronized() ? 's' : ' ',
          method.handler_count() > 0 ? '!' : ' ', vm().flags.BackgroundCompilation ? ' ' : 'b',
          ' '};
}

Nmethod::Nmethod(Method& method, int compile_id, int osr_bci, const CompiledCode& code)
    : method_(method),
      compile_id_(compile_id),
      osr_bci_(osr_bci),
      size_(align_up(code.bytes.size(), CodeHeap::segment_size)),
      inline_cache_count_((code.bytes.size() - code.inline_caches_offset) / sizeof(InlineCache)),
      code_(copy_as_code(code)) {}

Nmethod::~Nmethod() {
  for (Object** reference : code_.references) vm().strong_roots->remove(reference);
}

std::span<const InlineCache> Nmethod::inline_caches() const {
  return {reinterpret_cast<const InlineCache*>(start_ + code_.inline_caches_offset),
          inline_cache_count_};
}

bool Nmethod::has_outdated_call_site() const {
  return std::ranges::any_of(code_.call_sites, [](const CallSiteTarget& call) {
    return (*call.site)->get<Object*>(call.offset) != *call.target;
  });
}

bool Nmethod::depends_on(const Method& method) const {
  return std::ranges::find(code_.dependencies, &method) != code_.dependencies.end();
}

}  // namespace cortado
