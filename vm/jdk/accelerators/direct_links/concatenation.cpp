// String concatenation, with the library's own StringConcatHelper.
//
// One long holds a length and, in its upper half, whether any character needs two bytes. `mix` adds
// a part to it. Then the array is allocated at its exact size, and `prepend` fills it from the end,
// counting the same long down to zero.
#include "vm/jdk/accelerators/direct_links/concatenation.hpp"

#include "vm/base/format.hpp"
#include "vm/jdk/accelerators/direct_links/call_site.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/library/release.hpp"
#include "vm/runtime/strings.hpp"

namespace cortado::direct_links {
namespace {

constexpr std::string_view helper_name = "java/lang/StringConcatHelper";
const JdkClass helper{helper_name};
const JdkMethod initial_coder{helper_name, "initialCoder", "()J"};
const JdkMethod mix_string{helper_name, "mix", "(JLjava/lang/String;)J"};

// In a recipe, these stand for an argument and for a constant that is kept apart.
constexpr char argument_tag = '\1';
constexpr char constant_tag = '\2';

void call_helper(MethodWriter& method, std::string_view name, std::string_view descriptor) {
  method.invoke(Opcode::invokestatic, helper.get(), name, descriptor);
}

// The helper writes the other types straight into the array.
bool needs_to_string(BasicType type) {
  return type == BasicType::Reference || type == BasicType::Float || type == BasicType::Double;
}

// Which overload of a method takes this type.
std::string_view overload_for(BasicType type) {
  switch (type) {
    case BasicType::Reference: return "Ljava/lang/String;";
    case BasicType::Byte:
    case BasicType::Short: return "I";
    default: return {&info(type).letter, 1};
  }
}

void push_as_string(MethodWriter& method, Local value) {
  method.load(value);
  if (value.type == BasicType::Reference) {
    return call_helper(method, "stringOf", "(Ljava/lang/Object;)Ljava/lang/String;");
  }
  method.invoke(Opcode::invokestatic, jdk::string.get(), "valueOf",
                format("({})Ljava/lang/String;", overload_for(value.type)));
}

// What the constants add is known now. The suffix's length is left out: it is written first.
int64_t measure_constants(const Concatenation& concatenation) {
  std::string text = concatenation.suffix;
  for (const Concatenation::Part& part : concatenation.parts) text += part.prefix;
  const Handle all = new_string(text);
  return mix_string.call<int64_t>(initial_coder.call<int64_t>(), all) -
         string_length(new_string(concatenation.suffix));
}

Local measure(MethodWriter& method, const Concatenation& concatenation) {
  method.emit(Opcode::ldc2_w, method.holder.long_integer(measure_constants(concatenation)));
  for (const Concatenation::Part& part : concatenation.parts) {
    method.load(part.value);
    call_helper(method, "mix", format("(J{})J", overload_for(part.value.type)));
  }
  return method.store(BasicType::Long);
}

Local allocate(MethodWriter& method, Local length, const std::string& suffix) {
  if (!suffix.empty()) method.push_string(suffix);
  method.load(length);
  if (suffix.empty()) {
    call_helper(method, "newArray", "(J)[B");
  } else {
    call_helper(method, "newArrayWithSuffix", "(Ljava/lang/String;J)[B");
  }
  return method.store(BasicType::Reference);
}

// Expects the place to write at on the stack, and leaves the next one there.
void prepend(MethodWriter& method, Local array, const Concatenation::Part& part) {
  method.load(array);
  method.load(part.value);
  if (part.prefix.empty() && release::concatenation_takes_null_prefix()) {
    method.emit(Opcode::aconst_null);
  } else {
    method.push_string(part.prefix);
  }
  call_helper(method, "prepend",
              format("(J[B{}Ljava/lang/String;)J", overload_for(part.value.type)));
}

Concatenation read_recipe(CallSite& site, const std::vector<Local>& arguments) {
  Concatenation concatenation;
  for (const char letter : site.take_string()) {
    if (letter == argument_tag) {
      expect(concatenation.parts.size() < arguments.size());
      concatenation.parts.push_back(
          {std::exchange(concatenation.suffix, ""), arguments[concatenation.parts.size()]});
    } else if (letter == constant_tag) {
      concatenation.suffix += site.take_string();
    } else {
      concatenation.suffix += letter;
    }
  }
  expect(concatenation.parts.size() == arguments.size() && !site.has_arguments());
  return concatenation;
}

// "" + flag is String.valueOf(flag), and so the very same string as "true".
bool is_lone_primitive(const Concatenation& concatenation) {
  const std::vector<Concatenation::Part>& parts = concatenation.parts;
  return parts.size() == 1 && parts[0].value.type != BasicType::Reference &&
         parts[0].prefix.empty() && concatenation.suffix.empty();
}

// Two strings, or one, need no measuring, and if one is empty the result shares the other's array.
bool is_simple(const Concatenation& concatenation) {
  size_t pieces = concatenation.suffix.empty() ? 0 : 1;
  for (const Concatenation::Part& part : concatenation.parts) {
    if (part.value.type != BasicType::Reference) return false;
    pieces += part.prefix.empty() ? 1 : 2;
  }
  return pieces <= 2 && !concatenation.parts.empty();
}

void concatenate_simply(MethodWriter& method, const Concatenation& concatenation) {
  const Concatenation::Part& first = concatenation.parts.front();
  if (!first.prefix.empty()) method.push_string(first.prefix);
  for (const Concatenation::Part& part : concatenation.parts) method.load(part.value);
  if (first.prefix.empty() && concatenation.parts.size() == 1) {
    method.push_string(concatenation.suffix);
  }
  call_helper(method, "simpleConcat", "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/String;");
}

void concatenate(MethodWriter& method, Concatenation& concatenation) {
  for (Concatenation::Part& part : concatenation.parts) {
    if (!needs_to_string(part.value.type)) continue;
    push_as_string(method, part.value);
    part.value = method.store(BasicType::Reference);
  }
  const Local length = measure(method, concatenation);
  const Local array = allocate(method, length, concatenation.suffix);
  method.load(array);
  method.load(length);
  for (auto part = concatenation.parts.rbegin(); part != concatenation.parts.rend(); ++part) {
    prepend(method, array, *part);
  }
  call_helper(method, "newString", "([BJ)Ljava/lang/String;");
}

}  // namespace

void finish_with(MethodWriter& method, Concatenation concatenation) {
  if (is_lone_primitive(concatenation)) {
    push_as_string(method, concatenation.parts[0].value);
  } else if (is_simple(concatenation)) {
    concatenate_simply(method, concatenation);
  } else {
    concatenate(method, concatenation);
  }
  method.return_a(BasicType::Reference);
  constexpr int array_and_arguments_of_prepend = 7;
  method.finish(array_and_arguments_of_prepend);
}

LinkedCall link_concatenation(CallSite& site) {
  constexpr int most_argument_slots = 200;  // StringConcatFactory's limit
  expect(site.signature.result == jdk::string.get() &&
         parameter_slots(site.signature.descriptor()) <= most_argument_slots);
  ClassWriter writer(site.caller, "$$Concat");
  MethodWriter method(writer, adapter_access, "concat", site.signature);
  finish_with(method, read_recipe(site, method.parameters));
  return {adapter_of(writer.define()), nullptr};
}

}  // namespace cortado::direct_links
