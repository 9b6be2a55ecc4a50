#include "vm/jdk/builtins.hpp"

#include <utility>

#include "vm/base/check.hpp"
#include "vm/base/format.hpp"
#include "vm/jdk/release/release.hpp"

namespace cortado {

BuiltinTable::BuiltinTable(std::string_view holder, std::initializer_list<BuiltinMethod> methods,
                           bool (*applies)())
    : next_(std::exchange(first_, this)), holder_(holder), methods_(methods), applies_(applies) {}

void BuiltinTable::bind(Klass& klass) {
  for (const BuiltinTable* table = first_; table != nullptr; table = table->next_) {
    if (table->holder_ != klass.name->view()) continue;
    if (table->applies_ != nullptr && !table->applies_()) continue;
    for (const BuiltinMethod& entry : table->methods_) {
      const auto [name, descriptor] =
          release::respell(table->holder_, {entry.name, entry.descriptor});
      if (name.empty()) continue;
      Method* method = klass.declared_method(intern(name), intern(descriptor));
      if (method == nullptr) {
        fatal(format("this JDK has no method {}.{}{}", table->holder_, name, descriptor));
      }
      method->builtin = entry.function;
    }
  }
}

}  // namespace cortado
