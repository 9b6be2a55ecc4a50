#include "vm/oops/members.hpp"

#include "vm/base/format.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/oops/klass.hpp"

namespace cortado {
namespace {

// In the class file, the exception table and then the code's attributes follow the bytecode.
const uint8_t* exception_table(const Method& method) {
  return method.code.data() + method.code.size();
}

constexpr size_t handler_size = 8;

// Calls `action` with each row of the code's debug tables of this name; there may be several.
template <typename Action>
void for_each_row(const Method& method, std::string_view table, size_t row_size, Action action) {
  method.code_attributes().for_each(method.holder->pool, [&](std::string_view name, Bytes content) {
    if (name != table) return;
    for (size_t row = 2; row < content.size(); row += row_size) action(&content[row]);
  });
}

}  // namespace

std::optional<Bytes> Member::attribute(std::string_view attribute_name) const {
  return attributes.find(holder->pool, attribute_name);
}

bool Field::is_trusted_final() const {
  return access.is_final() && (is_static() || holder->is_hidden || holder->attribute("Record"));
}

int Method::handler_count() const { return code.empty() ? 0 : read_u2(exception_table(*this)); }

ExceptionHandler Method::handler(int index) const {
  const uint8_t* row = exception_table(*this) + 2 + index * handler_size;
  return {read_u2(row), read_u2(row + 2), read_u2(row + 4), read_u2(row + 6)};
}

Attributes Method::code_attributes() const {
  if (code.empty()) return {};
  return {exception_table(*this) + 2 + handler_count() * handler_size};
}

int Method::line_at(int bci) const {
  if (access.is_native()) return -2;
  int line = -1;
  int nearest_start = -1;
  for_each_row(*this, "LineNumberTable", 4, [&](const uint8_t* row) {
    const int start = read_u2(row);
    if (start <= bci && start >= nearest_start && nearest_start != bci) {
      nearest_start = start;
      line = read_u2(row + 2);
    }
  });
  return line;
}

void Method::for_each_named_local(FunctionRef<void(const NamedLocal&)> action) const {
  for_each_row(*this, "LocalVariableTable", 10, [&](const uint8_t* row) {
    const int start = read_u2(row);
    action({start, start + read_u2(row + 2), read_u2(row + 8),
            holder->pool.symbol(read_u2(row + 4)), holder->pool.symbol(read_u2(row + 6))});
  });
}

const Symbol* Method::local_name(int slot, int bci) const {
  const Symbol* found = nullptr;
  for_each_named_local([&](const NamedLocal& local) {
    if (local.slot == slot && local.covers(bci)) found = local.name;
  });
  return found;
}

std::string Method::qualified_name() const {
  return format("{}.{}", holder->external_name(), name->view());
}

std::string Method::declaration() const { return method_declaration(holder, name, descriptor); }

std::string method_declaration(const Klass* holder, const Symbol* name, const Symbol* descriptor) {
  return format("{} {}.{}({})", source_type(result_descriptor(descriptor->view())),
                holder->external_name(), name->view(), source_parameters(descriptor->view()));
}

}  // namespace cortado
