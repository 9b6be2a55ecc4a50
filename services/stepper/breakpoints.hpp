// The breakpoints of one request.
//
// None is written into the code, which would change the run. While there is one at a place, the
// scheduler tells the stepper of every interpreted bytecode, and this says whether it is the one.
//
// Compiled code comes by at the start of each line (codecache/code/stop_points.hpp). Without
// those stop points it comes by only at its back edges. A place that every round of a loop passes
// is then hit there, and for any other place that gets compiled, the user has to be told that it
// may be missed.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "vm/base/function_ref.hpp"

namespace cortado {
class Nmethod;
struct Method;
}  // namespace cortado

namespace cortado::stepper {

class Breakpoints {
 public:
  // Each reads "ID KIND [WHERE]", as in "1 gc", "2 safepoint all", "3 line Race.java:21" and
  // "4 method Race.count@5".
  void replace(std::span<const std::string> texts);

  // When classes are unloaded, since other methods may get their addresses.
  void forget_methods() { places_.clear(); }

  bool has_places() const;
  // These give the id of the breakpoint, and count it as hit.
  std::optional<int> hit_event(std::string_view kind, bool is_routine);
  std::optional<int> hit_place(const Method& method, int bci);
  // Compiled code is at the line that starts at `bci`, and will not come by again within it.
  std::optional<int> hit_line(const Method& method, int bci);
  // Compiled code has come round the loop that starts at `bci`.
  std::optional<int> hit_loop(const Method& method, int bci);

  void note_inlining(int compile_id, const Method& method) {
    inlined_[compile_id].push_back(&method);
  }
  // A line for each place that is in compiled code, unless that has been said before.
  std::string announce_compiled_places();

  // At the end of the run: a line for each one that was never hit, with the reason and a remedy.
  std::string explain_unhit() const;

 private:
  struct Breakpoint {
    int id;
    std::string kind;
    std::string name;  // of the file or the method; or "all"
    int number = 0;    // the line or the bci

    bool is_place() const { return kind == "line" || kind == "method"; }
    std::vector<int> bcis_in(const Method& method) const;
  };
  struct Place {
    int bci;
    int id;
  };

  static Breakpoint parse(const std::string& text);
  const std::vector<Place>& places_in(const Method& method);
  std::optional<int> hit_where(const Method& method, FunctionRef<bool(int bci)> is_passed);
  std::string announce_places_in(const Nmethod& code);
  std::string explain_unhit_place(const Breakpoint& breakpoint) const;
  std::string explain_unhit_event(const Breakpoint& breakpoint) const;

  std::vector<Breakpoint> breakpoints_;
  std::unordered_map<const Method*, std::vector<Place>> places_;
  // By compile id. An entry is good while its nmethod is in the cache, which outlives no class.
  std::map<int, std::vector<const Method*>> inlined_;
  std::set<int> hit_;
  std::set<int> compiled_;   // those that have been announced
  int newest_examined_ = 0;  // compile id
  std::set<std::string, std::less<>> kinds_seen_;
  std::set<std::string, std::less<>> routine_kinds_seen_;
};

}  // namespace cortado::stepper
