// Whatever passes the format checks must be safe to read in place.
//
// Instrument: vm/classfile/{class_parser,format_checks,attribute_checks}.cpp vm/base/utf8.cpp
// Instrument: vm/oops/{constant_pool,descriptor,members}.cpp
// Seeds: classes
#include "tests/fuzz/class_input.hpp"
#include "tests/fuzz/fuzz_target.hpp"

void cortado::fuzz(std::string_view input) {
  const Klass* klass = parse_input(current_classes(), input);
  if (klass == nullptr) return;
  klass->source_file();
  for (const Method& method : klass->methods) {
    method.declaration();
    method.line_at(1);
    method.local_name(0, 1);
    for (int i = 0; i < method.handler_count(); i++) method.handler(i);
  }
}
