#include "services/attach/heap_commands.hpp"

#include <algorithm>
#include <filesystem>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "services/leakprofiler/leak_profiler.hpp"
#include "services/logging/log_file.hpp"
#include "vm/base/format.hpp"
#include "vm/classfile/loading/modules.hpp"
#include "vm/oops/object.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/runtime/vm_thread.hpp"

namespace cortado::attach {
namespace {

struct ClassTally {
  std::string name;
  size_t instances = 0;
  size_t bytes = 0;
};

std::string name_with_module(const Klass& klass) {
  const Module* module = klass.package != nullptr ? klass.package->module : nullptr;
  if (module == nullptr || !module->is_named()) return klass.external_name();
  const std::string version =
      module->version != nullptr ? format("@{}", module->version->view()) : "";
  return format("{} ({}{})", klass.external_name(), module->name->view(), version);
}

// At a safepoint. The names are taken here too, while no class can be unloaded.
std::vector<ClassTally> tally_objects() {
  std::unordered_map<const Klass*, ClassTally> by_class;
  vm().heap->for_each_object([&](const Object* object) {
    ClassTally& tally = by_class[object->klass()];
    tally.instances++;
    tally.bytes += object->size();
  });
  std::vector<ClassTally> tallies;
  tallies.reserve(by_class.size());
  for (const auto& [klass, tally] : by_class) {
    tallies.push_back({name_with_module(*klass), tally.instances, tally.bytes});
  }
  return tallies;
}

std::string histogram_text(std::vector<ClassTally> tallies) {
  std::ranges::sort(tallies, [](const ClassTally& a, const ClassTally& b) {
    return std::tie(b.bytes, a.name) < std::tie(a.bytes, b.name);
  });
  constexpr std::string_view heading = " num     #instances         #bytes  class name (module)";
  std::string text = format("{}\n{}\n", heading, std::string(heading.size(), '-'));
  ClassTally total;
  int rank = 0;
  for (const ClassTally& tally : tallies) {
    text += format("{:>4}: {:>13} {:>14}  {}\n", ++rank, tally.instances, tally.bytes, tally.name);
    total.instances += tally.instances;
    total.bytes += tally.bytes;
  }
  return text + format("Total {:>13} {:>14}\n", total.instances, total.bytes);
}

std::string usage_line(std::string_view name, const MemoryUsage& usage) {
  return format("{:<17} total {}K, used {}K, max {}K\n", name, usage.committed / kilobyte,
                usage.used / kilobyte, usage.max / kilobyte);
}

}  // namespace

std::string class_histogram(const Arguments& arguments) {
  if (!arguments.is_on("-all")) vm().heap->collect(GcCause::HeapInspection);
  std::vector<ClassTally> tallies;
  vm().vm_thread->execute("GC_HeapInspection", [&] { tallies = tally_objects(); });
  return histogram_text(std::move(tallies));
}

std::string dump_heap(const hprof::DumpRequest& request) {
  // In full, since the VM's working folder need not be the tool's.
  std::error_code ignored;
  const std::string path = std::filesystem::absolute(request.path, ignored);
  try {
    return format("Dumping heap to {} ...\n{}", path, hprof::dump_heap(request));
  } catch (const hprof::DumpError& error) {
    throw CommandError{error.message};
  }
}

std::string heap_dump(const Arguments& arguments) {
  const std::optional<std::string> named = arguments.value_of("filename");
  const std::optional<std::string> plain = arguments.value_of("FILE");
  if (named.has_value() == plain.has_value()) {
    throw CommandError{"Name one file, as in GC.heap_dump /tmp/heap.hprof."};
  }
  return attach::dump_heap({.path = expand_file_name(named.value_or(plain.value_or(""))),
                            .collects_first = !arguments.is_on("-all"),
                            .may_replace = arguments.is_on("-overwrite")});
}

std::string heap_info(const Arguments& /*arguments*/) {
  std::string text = usage_line("Heap", vm().heap->usage());
  for (const MemoryPoolReport& pool : vm().heap->pools()) {
    text += usage_line(format("  {}", pool.name), pool.now);
  }
  return text;
}

std::string print_leaks(const Arguments& /*arguments*/) {
  if (leaks::is_sampling()) return leaks::report_text();
  throw CommandError{
      "Allocations are not being sampled. Run JFR.start, let the program leak for a while and ask "
      "again; or start it with -XX:+PrintLeakReport."};
}

std::string run_collection(const Arguments& /*arguments*/) {
  vm().heap->collect(GcCause::DiagnosticCommand);
  return "";
}

}  // namespace cortado::attach
