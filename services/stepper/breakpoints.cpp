#include "services/stepper/breakpoints.hpp"

#include <algorithm>
#include <climits>
#include <cstdlib>

#include "codecache/broker/compile_broker.hpp"
#include "gc/collector.hpp"
#include "gc/heap/java_heap.hpp"
#include "services/common/text.hpp"
#include "services/stepper/stacks.hpp"
#include "vm/base/format.hpp"
#include "vm/classfile/bytecode/bytecode.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/oops/klass.hpp"

namespace cortado::stepper {
namespace {

struct Advice {
  std::string_view kind;
  std::string_view text;
};

constexpr Advice advice_for_unhit[] = {
    {"compile", "no method got hot enough. Try -XX:CompileThreshold=100."},
    {"deopt", "no compiled code lost a bet. Try a call that changes its ways after warming up."},
    {"sweep", "the sweeper had no work. Try -XX:ReservedCodeCacheSize=64k, or request sweep."},
    {"exception", "the program threw none."},
    {"thread", "the program started no thread."},
    {"mark", "the program never marked a start."},
};

// For a breakpoint on "safepoint", "gc" or "tlab". Only a collector with generations takes -Xmn.
std::string advice_on_heap(std::string_view kind) {
  const bool has_eden = heap_has_generations();
  if (kind == "tlab") {
    return format("every object fitted in its thread's TLAB. Try smaller ones ({}).",
                  has_eden ? "-Xmn64k" : "-XX:TLABSize=1k");
  }
  if (!heap_collector_type().collects) {
    return format("the collector {} never collects. Choose another with -XX:Collector=.",
                  heap_collector_type().name);
  }
  const std::string_view flag = has_eden ? "-Xmn64k" : "-Xmx128k";
  if (kind == "gc") {
    return format("{} never filled up. Try a smaller one ({}), or request gc.",
                  name_of_allocation_space(), flag);
  }
  return format("nothing needed the world stopped. Try a smaller {} ({}), or request gc.",
                has_eden ? name_of_allocation_space() : "heap", flag);
}

// A bare name means one of the program's methods. With its class, it may be the JDK's.
bool has_name(const Method& method, std::string_view name) {
  const std::string_view own = method.name->view();
  if (!name.ends_with(own)) return false;
  if (name == own) return is_program_method(method);
  std::string qualified = "." + method.qualified_name();
  const std::string suffix = format(".{}", name);
  if (qualified.ends_with(suffix)) return true;
  std::ranges::replace(qualified, '$', '.');
  return qualified.ends_with(suffix);
}

std::vector<int> starts_of_line(const Method& method, int line) {
  std::vector<int> starts;
  int previous = -1;
  for_each_bytecode(method.code, [&](const Bytecode& bytecode) {
    const int own = method.line_at(bytecode.bci);
    if (own == line && previous != line) starts.push_back(bytecode.bci);
    previous = own;
  });
  return starts;
}

// Whether all the code from `start` to `place` belongs to one line.
bool is_on_line_from(const Method& method, int start, int place) {
  const int line = method.line_at(start);
  while (place > start && method.line_at(place) == line) place--;
  return place == start;
}

int number_in(std::string_view word) { return static_cast<int>(parse_number(word).value_or(0)); }

bool starts_instruction(const Method& method, int bci) {
  bool starts = false;
  for_each_bytecode(method.code, [&](const Bytecode& bytecode) { starts |= bytecode.bci == bci; });
  return starts;
}

// Whether each way round the loop that starts at `start` leads through `place`.
bool is_in_every_round(const Method& method, int start, int place) {
  int end = -1;
  int nearest_skip = INT_MAX;  // where a jump over the place lands; `start` for a `continue`
  for_each_bytecode(method.code, [&](const Bytecode& bytecode) {
    bytecode.for_each_target([&](int target) {
      if (bytecode.bci < start) return;
      if (target == start) end = bytecode.bci;
      if (bytecode.bci < place && (target > place || target == start)) {
        nearest_skip = std::min(nearest_skip, target);
      }
    });
  });
  return place == start || (start < place && place <= end && nearest_skip > end);
}

std::string remedy_for_compiled(const Method& method) {
  return format("start with -Xint, or with {}",
                shell_word(format("-XX:CompileCommand=exclude,{}", method.qualified_name())));
}

}  // namespace

std::vector<int> Breakpoints::Breakpoint::bcis_in(const Method& method) const {
  if (kind == "method" && has_name(method, name) && starts_instruction(method, number)) {
    return {number};
  }
  const Symbol* file = kind == "line" ? method.holder->source_file() : nullptr;
  if (file != nullptr && file->view() == name) return starts_of_line(method, number);
  return {};
}

Breakpoints::Breakpoint Breakpoints::parse(const std::string& text) {
  const size_t kind_start = text.find(' ') + 1;
  const size_t kind_end = std::min(text.find(' ', kind_start), text.size());
  Breakpoint breakpoint{number_in(text.substr(0, kind_start - 1)),
                        text.substr(kind_start, kind_end - kind_start),
                        text.substr(std::min(kind_end + 1, text.size()))};
  const size_t mark = breakpoint.name.rfind(breakpoint.kind == "line" ? ':' : '@');
  if (mark != std::string::npos) {
    breakpoint.number = number_in(breakpoint.name.substr(mark + 1));
    breakpoint.name.resize(mark);
  }
  return breakpoint;
}

void Breakpoints::replace(std::span<const std::string> texts) {
  breakpoints_.clear();
  places_.clear();
  newest_examined_ = 0;
  for (const std::string& text : texts) breakpoints_.push_back(parse(text));
}

bool Breakpoints::has_places() const {
  return std::ranges::any_of(breakpoints_, &Breakpoint::is_place);
}

std::optional<int> Breakpoints::hit_event(std::string_view kind, bool is_routine) {
  (is_routine ? routine_kinds_seen_ : kinds_seen_).emplace(kind);
  for (const Breakpoint& breakpoint : breakpoints_) {
    if (breakpoint.kind != kind || (is_routine && breakpoint.name != "all")) continue;
    hit_.insert(breakpoint.id);
    return breakpoint.id;
  }
  return std::nullopt;
}

const std::vector<Breakpoints::Place>& Breakpoints::places_in(const Method& method) {
  const auto [entry, is_new] = places_.try_emplace(&method);
  if (!is_new) return entry->second;
  for (const Breakpoint& breakpoint : breakpoints_) {
    for (const int bci : breakpoint.bcis_in(method)) entry->second.push_back({bci, breakpoint.id});
  }
  return entry->second;
}

std::optional<int> Breakpoints::hit_where(const Method& method, FunctionRef<bool(int)> is_passed) {
  std::optional<int> first;
  for (const Place& place : places_in(method)) {
    if (!is_passed(place.bci)) continue;
    hit_.insert(place.id);
    if (!first) first = place.id;
  }
  return first;
}

std::optional<int> Breakpoints::hit_place(const Method& method, int bci) {
  return hit_where(method, [&](int place) { return place == bci; });
}

std::optional<int> Breakpoints::hit_line(const Method& method, int bci) {
  return hit_where(method, [&](int place) { return is_on_line_from(method, bci, place); });
}

std::optional<int> Breakpoints::hit_loop(const Method& method, int bci) {
  return hit_where(method, [&](int place) { return is_in_every_round(method, bci, place); });
}

std::string Breakpoints::announce_compiled_places() {
  CompileBroker* broker = CompileBroker::current();
  if (broker == nullptr || !has_places()) return "";
  const int examined = newest_examined_;
  std::string text;
  broker->code_cache().for_each([&](const Nmethod& code) {
    newest_examined_ = std::max(newest_examined_, code.compile_id());
    if (code.compile_id() > examined && code.is_entrant()) text += announce_places_in(code);
  });
  return text;
}

std::string Breakpoints::announce_places_in(const Nmethod& code) {
  std::vector<const Method*> methods = inlined_[code.compile_id()];
  methods.push_back(&code.method());
  std::string text;
  for (const Method* method : methods) {
    for (const Place& place : places_in(*method)) {
      if (!compiled_.insert(place.id).second) continue;
      text += format(
          "\nBreakpoint {} is in compiled code (nmethod {}, {}), which can pass it without a stop. "
          "To stop every time, {}.",
          place.id, code.compile_id(), short_name(code.method()), remedy_for_compiled(*method));
    }
  }
  return text;
}

std::string Breakpoints::explain_unhit() const {
  std::string text;
  for (const Breakpoint& breakpoint : breakpoints_) {
    if (hit_.contains(breakpoint.id)) continue;
    text += format(
        "\nBreakpoint {} was never hit: {}", breakpoint.id,
        breakpoint.is_place() ? explain_unhit_place(breakpoint) : explain_unhit_event(breakpoint));
  }
  return text;
}

std::string Breakpoints::explain_unhit_place(const Breakpoint& breakpoint) const {
  if (compiled_.contains(breakpoint.id))
    return "it was in compiled code, which may have passed it.";
  const Method* match = nullptr;
  for_each_class([&](Klass* klass) {
    for (const Method& method : klass->methods) {
      if (!breakpoint.bcis_in(method).empty()) match = &method;
    }
  });
  if (match == nullptr && breakpoint.kind == "line") {
    return format(
        "no class that was loaded has code on line {} of {}. The command code shows the "
        "lines that have.",
        breakpoint.number, breakpoint.name);
  }
  if (match == nullptr) {
    return format(
        "no class that was loaded has a method {} with a bytecode at index {}. Check the "
        "spelling.",
        breakpoint.name, breakpoint.number);
  }
  if (match->decoded == nullptr) return format("{} was never called.", short_name(*match));
  return format("{} ran, but did not get there after you set it. Try goto 0, then continue.",
                short_name(*match));
}

std::string Breakpoints::explain_unhit_event(const Breakpoint& breakpoint) const {
  const std::string& kind = breakpoint.kind;
  if (kinds_seen_.contains(kind)) return "it was set too late. Try goto 0, then continue.";
  if (routine_kinds_seen_.contains(kind)) {
    return format("there was only the VM's and the JDK's own business. Try break {} all.", kind);
  }
  const bool needs_compiler = kind == "compile" || kind == "deopt" || kind == "sweep";
  if (needs_compiler && CompileBroker::current() == nullptr) {
    return "the compiler is off. Start without -Xint.";
  }
  if (kind == "safepoint" || kind == "gc" || kind == "tlab") return advice_on_heap(kind);
  const auto* advice = std::ranges::find(advice_for_unhit, kind, &Advice::kind);
  return advice != std::end(advice_for_unhit) ? std::string(advice->text) : "it never happened.";
}

}  // namespace cortado::stepper
