#include "vm/classfile/parser/source_attributes.hpp"

#include "vm/classfile/parser/format_checks.hpp"

namespace cortado {
namespace {

// Most of these attributes are a count of two bytes, and then that many rows.
template <typename ReadRow>
auto read_table(std::optional<Bytes> attribute, ReadRow read_row) {
  ClassFileReader in(attribute.value_or(Bytes()));
  std::vector<decltype(read_row(in))> rows;
  for (int left = attribute ? in.u2() : 0; left > 0; left--) rows.push_back(read_row(in));
  return rows;
}

}  // namespace

std::vector<InnerClass> inner_classes(const Klass& klass) {
  return read_table(klass.attribute("InnerClasses"), [](ClassFileReader& in) {
    return InnerClass{in.u2(), in.u2(), in.u2(), in.u2()};
  });
}

std::vector<int> listed_classes(std::optional<Bytes> attribute) {
  return read_table(attribute, [](ClassFileReader& in) -> int { return in.u2(); });
}

std::optional<EnclosingMethod> enclosing_method(const Klass& klass) {
  const auto attribute = klass.attribute("EnclosingMethod");
  // As on HotSpot, a class without InnerClasses is a top-level one, whatever else it says.
  if (!attribute || !klass.attribute("InnerClasses")) return std::nullopt;
  ClassFileReader in(*attribute);
  return EnclosingMethod{in.u2(), in.u2()};
}

std::optional<std::vector<Member>> record_components(Klass& klass) {
  const auto attribute = klass.attribute("Record");
  if (!attribute) return std::nullopt;
  return read_table(attribute, [&](ClassFileReader& in) {
    return Member{.holder = &klass,
                  .name = klass.pool.symbol(in.u2()),
                  .descriptor = klass.pool.symbol(in.u2()),
                  .attributes = in.attributes()};
  });
}

std::optional<int> generic_signature(const ConstantPool& pool, const Attributes& attributes) {
  const auto attribute = attributes.find(pool, "Signature");
  if (!attribute) return std::nullopt;
  return ClassFileReader(*attribute).u2();
}

std::optional<std::vector<MethodParameter>> method_parameters(const Method& method) {
  const auto attribute = method.attribute("MethodParameters");
  if (!attribute) return std::nullopt;
  ClassFileReader in(*attribute);
  std::vector<MethodParameter> parameters(in.u1());
  for (MethodParameter& parameter : parameters) {
    parameter = {in.u2(), in.u2()};
    if (parameter.name != 0) check_tag(method.holder->pool, parameter.name, ConstantTag::Utf8);
  }
  return parameters;
}

}  // namespace cortado
