#include "services/stepper/breakpoints.hpp"

#include <algorithm>
#include <utility>

#include "codecache/broker/compile_broker.hpp"
#include "codecache/code/stop_points.hpp"
#include "gc/collector.hpp"
#include "gc/heap/java_heap.hpp"
#include "interpreter/dispatch.hpp"
#include "services/common/text.hpp"
#include "services/stepper/stacks.hpp"
#include "vm/base/format.hpp"
#include "vm/classfile/bytecode/bytecode.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/oops/klass.hpp"
#include "vm/runtime/roots/cohort.hpp"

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
    {"monitor", "the program never had to queue for a monitor, and did not wait or notify."},
    {"class", "no such class was loaded, linked or initialized after you set it."},
    {"nmethod", "nothing happened to that nmethod after you set it. codecache has their numbers."},
    {"watch", "the value did not change after you set it."},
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

int number_in(std::string_view word) { return static_cast<int>(parse_number(word).value_or(0)); }

bool starts_instruction(const Method& method, int bci) {
  bool starts = false;
  for_each_bytecode(method.code, [&](const Bytecode& bytecode) { starts |= bytecode.bci == bci; });
  return starts;
}

// The user may give more of the path than the package, or less.
bool is_in_file(const Klass* klass, const std::string& path) {
  const Symbol* file = klass->source_file();
  if (file == nullptr || !path.ends_with(file->view())) return false;
  const std::string own = "/" + *source_of(klass);
  return own.ends_with("/" + path) || ("/" + path).ends_with(own);
}

}  // namespace

std::vector<int> Breakpoints::Breakpoint::bcis_in(const Method& method) const {
  if (kind == "method" && has_name(method, name) && starts_instruction(method, number)) {
    return {number};
  }
  if (kind == "line" && is_in_file(method.holder, name)) return starts_of_line(method, number);
  return {};
}

bool Breakpoints::Breakpoint::matches(const Moment& moment) const {
  if (kind == "nmethod") return moment.compile_id == number;
  if (kind != moment.breakpoint_kind()) return false;
  if (name.empty()) return !moment.is_routine;
  return name == "all" || ends_with_name(moment.class_name, name);
}

Breakpoints::Breakpoint Breakpoints::parse(const std::string& text) {
  const size_t kind_start = text.find(' ') + 1;
  const size_t kind_end = std::min(text.find(' ', kind_start), text.size());
  const std::vector<std::string> head = split_text(text.substr(0, kind_start - 1), '*');
  Breakpoint breakpoint{.id = head.empty() ? 0 : number_in(head[0]),
                        .stops_at = head.size() > 1 ? parse_number(head[1]).value_or(1) : 1,
                        .kind = text.substr(kind_start, kind_end - kind_start),
                        .name = text.substr(std::min(kind_end + 1, text.size()))};
  if (breakpoint.kind == "nmethod") breakpoint.number = number_in(breakpoint.name);
  const size_t mark = breakpoint.name.rfind(breakpoint.kind == "line" ? ':' : '@');
  if (breakpoint.is_place() && mark != std::string::npos) {
    breakpoint.number = number_in(breakpoint.name.substr(mark + 1));
    breakpoint.name.resize(mark);
  }
  return breakpoint;
}

void Breakpoints::replace(std::span<const std::string> texts) {
  present_probe_ = passed_probe_ = std::nullopt;
  for (Breakpoint& breakpoint : breakpoints_) breakpoint.hits = 0;
  if (std::ranges::equal(texts, texts_)) return;

  for (const auto& entry : places_) plant(*entry.first, false);
  places_.clear();
  texts_.assign(texts.begin(), texts.end());
  breakpoints_.clear();
  for (const std::string& text : texts) breakpoints_.push_back(parse(text));
  for_each_class([&](const Klass* klass) { note_loaded(*klass); });
  flag_lines();
}

std::vector<std::string> Breakpoints::watched() const {
  std::vector<std::string> wheres;
  for (const Breakpoint& breakpoint : breakpoints_) {
    if (breakpoint.kind == "watch") wheres.push_back(breakpoint.name);
  }
  return wheres;
}

void Breakpoints::note_loaded(const Klass& klass) {
  for (const Breakpoint& breakpoint : breakpoints_) {
    if (breakpoint.kind == "line" ? !is_in_file(&klass, breakpoint.name) : !breakpoint.is_place())
      continue;
    for (const Method& method : klass.methods) {
      for (const int bci : breakpoint.bcis_in(method)) {
        places_[&method].push_back({bci, &breakpoint});
        wanted_stops.line(method, method.line_at(bci)) = true;
        plant(method, true);
      }
    }
  }
}

void Breakpoints::note_decoded(const Method& method) const {
  if (places_.contains(&method)) plant(method, true);
}

void Breakpoints::forget_dying_classes() {
  std::erase_if(places_, [](const auto& entry) { return is_dying(entry.first->holder); });
}

void Breakpoints::plant(const Method& method, bool is_set) const {
  if (method.decoded == nullptr) return;
  for (const Place& place : places_.at(&method)) set_breakpoint(method, place.bci, is_set);
}

void Breakpoints::want_every_line(bool is_wanted) {
  if (std::exchange(wants_every_line_, is_wanted) != is_wanted) flag_lines();
}

void Breakpoints::flag_lines() const {
  wanted_stops.lines.fill(wants_every_line_);
  for (const auto& [method, places] : places_) {
    for (const Place& place : places) wanted_stops.line(*method, method->line_at(place.bci)) = true;
  }
}

std::optional<int> Breakpoints::hit_those(FunctionRef<bool(const Breakpoint&)> is_hit) {
  std::optional<int> first;
  for (Breakpoint& breakpoint : breakpoints_) {
    if (!is_hit(breakpoint)) continue;
    breakpoint.hits++;
    if (breakpoint.stops_at == 0) {
      present_probe_ = {breakpoint.id, breakpoint.hits};
    } else if (breakpoint.hits >= breakpoint.stops_at) {
      hit_.insert(breakpoint.id);
      if (!first) first = breakpoint.id;
    }
  }
  return first;
}

std::optional<int> Breakpoints::hit_event(const Moment& moment) {
  (moment.is_routine ? routine_kinds_seen_ : kinds_seen_).emplace(moment.breakpoint_kind());
  return hit_those([&](const Breakpoint& breakpoint) { return breakpoint.matches(moment); });
}

std::optional<int> Breakpoints::hit_watch(std::string_view where) {
  return hit_those([&](const Breakpoint& breakpoint) {
    return breakpoint.kind == "watch" && breakpoint.name == where;
  });
}

std::optional<int> Breakpoints::hit_where(const Method& method, FunctionRef<bool(int)> is_passed) {
  const auto found = places_.find(&method);
  if (found == places_.end()) return std::nullopt;
  return hit_those([&](const Breakpoint& breakpoint) {
    return std::ranges::any_of(found->second, [&](const Place& place) {
      return place.breakpoint == &breakpoint && is_passed(place.bci);
    });
  });
}

std::optional<int> Breakpoints::hit_place(const Method& method, int bci) {
  return hit_where(method, [&](int place) { return place == bci; });
}

std::optional<int> Breakpoints::hit_line(const Method& method, int bci) {
  return hit_where(method, [&](int place) { return is_on_line_from(method, bci, place); });
}

bool Breakpoints::has_place_on_line(const Method& method, int bci) const {
  const auto found = places_.find(&method);
  return found != places_.end() && std::ranges::any_of(found->second, [&](const Place& place) {
           return is_on_line_from(method, bci, place.bci);
         });
}

void Breakpoints::pass() {
  if (present_probe_) passed_probe_ = std::exchange(present_probe_, std::nullopt);
}

void Breakpoints::write_probes(JsonWriter& json) const {
  if (present_probe_) json.field("is_probe_hit", true);
  if (!passed_probe_) return;
  json.object("passed_probe", [&] {
    json.field("id", passed_probe_->id);
    json.field("hits", passed_probe_->count);
  });
}

std::string Breakpoints::explain_unhit() const {
  std::string text;
  for (const Breakpoint& breakpoint : breakpoints_) {
    if (hit_.contains(breakpoint.id) || breakpoint.stops_at != 1) continue;
    text += format(
        "\nBreakpoint {} was never hit: {}", breakpoint.id,
        breakpoint.is_place() ? explain_unhit_place(breakpoint) : explain_unhit_event(breakpoint));
  }
  return text;
}

std::string Breakpoints::explain_unhit_place(const Breakpoint& breakpoint) const {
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
  const bool is_of_one = !breakpoint.name.empty() && breakpoint.name != "all";
  if (!is_of_one && kinds_seen_.contains(kind))
    return "it was set too late. Try goto 0, then continue.";
  if (!is_of_one && routine_kinds_seen_.contains(kind)) {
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
