// How far a request is to run, breakpoints aside.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "services/stepper/moment.hpp"
#include "services/stepper/stacks.hpp"

namespace cortado::stepper {

// Where the running thread can come by.
enum class Point : uint8_t { Bytecode, CompiledLine, CompiledBackEdge };

class Goal {
 public:
  enum class Verb : uint8_t {
    Main,     // the first bytecode of `main`
    Step,     // the program's next bytecode, in whichever thread runs
    StepAll,  // the same, with the JDK's bytecodes too
    Run,      // the next one in a chosen thread
    Line,
    Next,
    Finish,
    Continue,
    Phase,
    Record,  // anything worth showing
    Until,   // a tick: where a pause stopped, in the run that is being repeated
  };

  Goal() = default;
  // `number` is a thread's id or, for "until", a tick. Line, Next and Finish are about that
  // thread's frame with the index `frame`, or the next older one of the program's.
  Goal(std::string_view verb, int64_t number, size_t frame, bool is_in_safepoint);

  Verb verb() const { return verb_; }
  // Whether the scheduler has to tell of every bytecode from this tick on.
  bool needs_bytecodes(int64_t tick) const;
  bool is_met_at(const JavaFrame& top, Point point, int64_t tick);
  bool is_met_by(const Moment& moment, bool is_in_safepoint);
  bool is_met_while_idle(int64_t tick) const { return verb_ == Verb::Until && tick >= number_; }

 private:
  bool follows_a_thread() const { return verb_ >= Verb::Run && verb_ <= Verb::Finish; }
  void start_from(const JavaThread& thread, size_t frame);
  bool has_left_line(const JavaFrame& top);
  bool is_worth_recording(const Moment& moment);

  Verb verb_ = Verb::Main;
  int64_t number_ = 0;
  bool began_in_safepoint_ = false;

  // Where the thread was, and how many of the program's frames it had.
  JavaFrame start_{};
  size_t start_depth_ = 0;
  JavaFrame latest_{};
  size_t latest_depth_ = 0;

  static inline int tlab_stops_since_collection_ = 0;
  static inline int trace_stops_ = 0;
};

}  // namespace cortado::stepper
