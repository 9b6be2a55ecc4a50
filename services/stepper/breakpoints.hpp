// The breakpoints of one request.
//
// None is written into the code, which would change the run. While there is one at a place, the
// scheduler tells the stepper of every interpreted bytecode, and this says whether it is the one.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace cortado {
struct Method;
}

namespace cortado::stepper {

class Breakpoints {
 public:
  // Each reads "ID KIND [WHERE]", as in "1 gc", "2 safepoint all", "3 line Race.java:21" and
  // "4 method Race.count@5".
  void replace(std::span<const std::string> texts);

  bool has_places() const;
  // These give the id of the breakpoint, and count it as hit.
  std::optional<int> hit_event(std::string_view kind, bool is_routine);
  std::optional<int> hit_place(const Method& method, int bci);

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
  static std::string explain_unhit_place(const Breakpoint& breakpoint);
  std::string explain_unhit_event(const Breakpoint& breakpoint) const;

  std::vector<Breakpoint> breakpoints_;
  std::unordered_map<const Method*, std::vector<Place>> places_;
  std::set<int> hit_;
  std::set<std::string, std::less<>> kinds_seen_;
  std::set<std::string, std::less<>> routine_kinds_seen_;
};

}  // namespace cortado::stepper
