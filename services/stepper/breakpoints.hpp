// The breakpoints of one request.
//
// One at a place is *planted* in each method that has the place: in the interpreter's instruction
// (interpreter/dispatch.hpp), and in the flag that compiled code tests at the start of the line
// (codecache/code/stop_points.hpp). Neither costs a tick or changes what is compiled, and code that
// has no breakpoint runs at full speed.
//
// To go backwards, cortado-lab repeats the run with *probes*: breakpoints that only count their
// hits. It then knows that the last hit was, say, the 17th, and repeats the run up to that one.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "services/logging/json_writer.hpp"
#include "services/stepper/moment.hpp"
#include "vm/base/function_ref.hpp"

namespace cortado {
struct Klass;
struct Method;
}  // namespace cortado

namespace cortado::stepper {

class Breakpoints {
 public:
  // Each reads "ID KIND [WHERE]", as in "1 gc", "2 safepoint all", "3 line Race.java:21" and
  // "4 method Race.count@5". "ID*17" stops only at its 17th hit, and "ID*0" is a probe.
  void replace(std::span<const std::string> texts);
  // The WHERE of each watchpoint (following/watchpoints.hpp).
  std::vector<std::string> watched() const;

  void note_loaded(const Klass& klass);
  void note_decoded(const Method& method) const;
  void forget_dying_classes();
  // Makes compiled code come by at each line, and not only at those that have a breakpoint.
  void want_every_line(bool is_wanted);

  // These give the id of the breakpoint that stops the run, if one does.
  std::optional<int> hit_event(const Moment& moment);
  std::optional<int> hit_watch(std::string_view where);
  std::optional<int> hit_place(const Method& method, int bci);
  // Compiled code is at the line that starts at `bci`, and will not come by again within it.
  std::optional<int> hit_line(const Method& method, int bci);
  bool has_place_on_line(const Method& method, int bci) const;

  // The run goes on from the moment at which one of those was last called.
  void pass();
  // Members of a stop, if there are probes: the last hit before it, and whether it is one itself.
  void write_probes(JsonWriter& json) const;

  // At the end of the run: a line for each one that was never hit, with the reason and a remedy.
  std::string explain_unhit() const;

 private:
  struct Breakpoint {
    int id;
    int64_t stops_at = 1;  // which hit
    int64_t hits = 0;
    std::string kind;
    std::string name;  // of the file, the method or the class; or "all"
    int number = 0;    // the line, the bci or the compile id

    bool is_place() const { return kind == "line" || kind == "method"; }
    bool matches(const Moment& moment) const;
    std::vector<int> bcis_in(const Method& method) const;
  };
  struct Place {
    int bci;
    const Breakpoint* breakpoint;
  };
  struct ProbeHit {
    int id;
    int64_t count;
  };

  static Breakpoint parse(const std::string& text);
  void plant(const Method& method, bool is_set) const;
  void flag_lines() const;
  std::optional<int> hit_those(FunctionRef<bool(const Breakpoint&)> is_hit);
  std::optional<int> hit_where(const Method& method, FunctionRef<bool(int bci)> is_passed);
  std::string explain_unhit_place(const Breakpoint& breakpoint) const;
  std::string explain_unhit_event(const Breakpoint& breakpoint) const;

  std::vector<std::string> texts_;
  std::vector<Breakpoint> breakpoints_;
  std::unordered_map<const Method*, std::vector<Place>> places_;
  bool wants_every_line_ = false;
  std::optional<ProbeHit> present_probe_;
  std::optional<ProbeHit> passed_probe_;

  std::set<int> hit_;
  std::set<std::string, std::less<>> kinds_seen_;
  std::set<std::string, std::less<>> routine_kinds_seen_;
};

}  // namespace cortado::stepper
