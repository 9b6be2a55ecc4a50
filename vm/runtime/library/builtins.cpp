#include "vm/runtime/library/builtins.hpp"

#include <utility>

#include "vm/base/check.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/runtime/library/release.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

void bind_method(Klass& klass, const BuiltinMethod& row) {
  if (row.is_shortcut && !vm().flags.UseShortcuts) return;
  const auto [name, descriptor] = release::respell(klass.name->view(), {row.name, row.descriptor});
  if (name.empty()) return;
  Method* method = klass.declared_method(intern(name), intern(descriptor));
  if (method != nullptr) {
    (row.is_shortcut ? method->shortcut : method->builtin) = row.function;
  } else if (!row.is_shortcut) {
    fatal(format("this JDK has no method {}.{}{}", klass.name->view(), name, descriptor));
  }
}

}  // namespace

BuiltinTable::BuiltinTable(std::string_view holder, std::initializer_list<BuiltinMethod> methods,
                           bool (*applies)())
    : next_(std::exchange(first_, this)), holder_(holder), methods_(methods), applies_(applies) {}

void BuiltinTable::bind(Klass& klass) {
  for (const BuiltinTable* table = first_; table != nullptr; table = table->next_) {
    if (table->holder_ != klass.name->view()) continue;
    if (table->applies_ != nullptr && !table->applies_()) continue;
    for (const BuiltinMethod& row : table->methods_) bind_method(klass, row);
  }
}

}  // namespace cortado
