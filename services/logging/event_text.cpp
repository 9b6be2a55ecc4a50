#include "services/logging/event_text.hpp"

#include <algorithm>

#include "vm/base/check.hpp"
#include "vm/base/format.hpp"
#include "vm/base/units.hpp"
#include "vm/base/utf8.hpp"
#include "vm/base/words.hpp"

namespace cortado {
namespace {

// Removes the text up to the first colon, and returns it.
std::string_view take_part(std::string_view& text) {
  const std::string_view part = text.substr(0, text.find(':'));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

bool take_unit(std::string_view& specification, std::string_view unit) {
  std::string_view rest = specification;
  if (take_part(rest) != unit) return false;
  specification = rest;
  return true;
}

template <typename T>
std::string formatted(std::string_view specification, const T& value) {
  if (specification.empty()) return format("{}", value);
  return format(fmt::runtime(format("{{:{}}}", specification)), value);
}

std::string bytes_text(event::Bytes bytes, std::string_view specification) {
  size_t unit = 1;
  if (take_unit(specification, "K")) unit = kilobyte;
  if (take_unit(specification, "M")) unit = megabyte;
  if (!specification.ends_with('f')) return formatted(specification, bytes / unit);
  return formatted(specification, static_cast<double>(bytes) / static_cast<double>(unit));
}

std::string nanos_text(event::Nanos nanos, std::string_view specification) {
  const auto in_units_of = [&](int64_t unit, std::string_view usual) {
    return formatted(specification.empty() ? usual : specification,
                     static_cast<double>(nanos) / static_cast<double>(unit));
  };
  if (take_unit(specification, "ms")) return in_units_of(nanos_per_milli, ".3f");
  if (take_unit(specification, "s")) return in_units_of(nanos_per_second, ".7f");
  return formatted(specification, nanos);
}

std::string field_text(const PostedEvent& event, const FieldDescription& field,
                       std::string_view specification) {
  switch (field.type) {
    case FieldType::Bool: return formatted(specification, event.value<event::Bool>(field));
    case FieldType::Int: return formatted(specification, event.value<event::Int>(field));
    case FieldType::Real: return formatted(specification, event.value<event::Real>(field));
    case FieldType::Text: {
      const std::string text = to_standard_utf8(event.value<event::Text>(field));
      return specification == "article" ? with_article(text) : formatted(specification, text);
    }
    case FieldType::Bytes: return bytes_text(event.value<event::Bytes>(field), specification);
    case FieldType::Nanos: return nanos_text(event.value<event::Nanos>(field), specification);
  }
  fatal("a field of unknown type");
}

// `placeholder` is what stands between the braces.
void append_field(std::string& text, const PostedEvent& event, std::string_view placeholder) {
  const auto fields = event.description.fields;
  const auto field = std::ranges::find(fields, take_part(placeholder), &FieldDescription::name);
  check(field != fields.end(), "a log line names a field that its event lacks");
  text += field_text(event, *field, placeholder);
}

}  // namespace

void append_event_text(std::string& text, const PostedEvent& event) {
  std::string_view line = event.description.line;
  for (size_t open = line.find('{'); open != std::string_view::npos; open = line.find('{')) {
    const size_t close = line.find('}', open);
    check(close != std::string_view::npos, "a log line lacks a closing brace");
    text += line.substr(0, open);
    append_field(text, event, line.substr(open + 1, close - open - 1));
    line.remove_prefix(close + 1);
  }
  text += line;
}

}  // namespace cortado
