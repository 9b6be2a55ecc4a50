// A request from cortado-lab: its fields, its breakpoints, and their search through a method.
//
// Instrument: services/stepper/channel_linux.cpp services/stepper/breakpoints.cpp
// Instrument: gc/collectors/semispace.cpp
#include <unistd.h>

#include <cstdlib>

#include "gc/heap/java_heap.hpp"
#include "services/common/wire.hpp"
#include "services/stepper/breakpoints.hpp"
#include "services/stepper/channel.hpp"
#include "tests/fuzz/class_input.hpp"
#include "tests/fuzz/fuzz_target.hpp"
#include "tests/vm/classfile/class_builder.hpp"
#include "vm/base/check.hpp"
#include "vm/base/flags.hpp"
#include "vm/classfile/loading/loader_data.hpp"

namespace cortado {
namespace {

// Through a pipe of its own, which must hold the whole line.
std::vector<std::string> receive(std::string_view input) {
  constexpr size_t longest_line = 4000;
  const std::string line = std::string(input.substr(0, longest_line)) + '\n';
  int ends[2];
  check(pipe(ends) == 0 && write(ends[1], line.data(), line.size()) > 0, "the pipe failed");
  setenv(stepper::descriptor_variable, std::to_string(ends[0]).c_str(), 1);
  std::vector<std::string> fields = stepper::Channel::inherit()->receive();
  close(ends[0]);
  close(ends[1]);
  return fields;
}

std::vector<uint8_t> class_with_lines() {
  ClassBuilder builder;
  builder.code = {Opcode::bipush, 1, Opcode::pop, Opcode::return_};
  builder.code_attributes = {
      builder.attribute("LineNumberTable", {counted({join({u2(0), u2(21)})})})};
  builder.class_attributes = {builder.attribute("SourceFile", {builder.text("Test.java")})};
  return builder.build();
}

// The advice on a breakpoint that was never hit depends on the collector.
void require_heap() {
  if (vm().heap != nullptr) return;
  vm().flags.Collector = "semispace";
  vm().flags.MaxHeapSize = megabyte;
  vm().heap = make_heap();
}

}  // namespace

void fuzz(std::string_view input) {
  static const std::vector<uint8_t> class_file = class_with_lines();
  Klass& klass = current_classes().parse(class_file);
  klass.loader = LoaderData::boot();
  require_heap();

  const std::vector<std::string> fields = receive(input);
  stepper::Breakpoints breakpoints;
  breakpoints.replace(std::span(fields).subspan(2));
  breakpoints.note_loaded(klass);
  breakpoints.hit_event({.kind = fields[1], .class_name = fields[0]});
  breakpoints.hit_place(klass.methods[0], 0);
  breakpoints.explain_unhit();
}

}  // namespace cortado
