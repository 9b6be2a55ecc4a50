#include "services/stepper/pictures/compiler_picture.hpp"

#include <algorithm>

#include "codecache/broker/compile_broker.hpp"
#include "interpreter/profile.hpp"
#include "services/common/text.hpp"
#include "services/stepper/pictures/thread_picture.hpp"
#include "vm/base/flags.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::stepper {
namespace {

struct BetWords {
  Bet bet;
  std::string_view word;
  std::string_view help;
};

constexpr BetWords bet_words[] = {
#define BET(name, word, help) {Bet::name, word, help},
#include "interpreter/bets.def"
#undef BET
};

struct Refusal {
  std::string text;
};

const Method& method_of_nmethod(int64_t compile_id, const CompilationLog& log) {
  const Method* method = log.method_of(compile_id);
  CompileBroker::current()->code_cache().for_each([&](const Nmethod& code) {
    if (code.compile_id() == compile_id) method = &code.method();
  });
  if (method == nullptr)
    throw Refusal{format("There is no nmethod {}. Type codecache.", compile_id)};
  return *method;
}

// Of several that fit, those that have run come first, and the program's before the JDK's.
const Method& find_method(const std::string& subject, const CompilationLog& log) {
  if (CompileBroker::current() == nullptr)
    throw Refusal{"The compiler is off, so nothing is profiled. Start without -Xint."};
  if (const std::optional<int64_t> compile_id = parse_number(subject))
    return method_of_nmethod(*compile_id, log);
  const size_t bracket = std::min(subject.find('('), subject.size());
  const std::string name = replaced(subject.substr(0, bracket), "::", ".");
  std::map<int, std::vector<const Method*>> by_rank;
  for_each_class([&](const Klass* klass) {
    for (const Method& method : klass->methods) {
      if (has_name(method, name) && method.descriptor->view().starts_with(subject.substr(bracket)))
        by_rank[(is_program_method(method) ? 0 : 2) + (method.decoded != nullptr ? 0 : 1)]
            .push_back(&method);
    }
  });
  if (by_rank.empty()) throw Refusal{format("No class that is loaded has a method {}.", subject)};
  const std::vector<const Method*>& best = by_rank.begin()->second;
  if (best.size() == 1) return *best[0];
  std::string choices;
  for (const Method* method : best)
    choices += format("\n  {}{}", method->qualified_name(), method->descriptor->view());
  throw Refusal{format("{} could be any of these. Name one in full:{}", subject, choices)};
}

void answer_or_refuse(JsonWriter& json, FunctionRef<void()> answer) {
  try {
    answer();
  } catch (const Refusal& refusal) {
    json.field("error", refusal.text);
  }
}

std::string_view state_of(const Method& method) {
  const CompilationRecord* record = method.compilation;
  if (method.decoded == nullptr) return "not run yet";
  if (record == nullptr) return "interpreted";
  if (record->whole.code != nullptr) return "compiled";
  if (record->loops.code != nullptr) return "compiled from a loop on";
  if (record->whole.is_queued || record->loops.is_queued) return "queued for the compiler";
  if (record->whole.is_hopeless) return "not to be compiled";
  return method.decoded.load()->is_profiling ? "interpreted, and profiled" : "interpreted";
}

void write_site(JsonWriter& json, const Method& method, const Bytecode& bytecode,
                const SiteProfile& site) {
  json.field("bci", bytecode.bci);
  json.field("line", line_of(method, bytecode.bci));
  json.field("text", bytecode.to_string(method.holder->pool));
  json.field("count", site.count);
  if (bytecode.target >= 0) json.field("taken", site.taken);
  json.array("lost_bets", [&] {
    for (const BetWords& words : bet_words) {
      if (site.has_lost(words.bet)) json.field("", words.word);
    }
  });
  if (site.receivers[0].klass == 0) return;
  json.array("receivers", [&] {
    for (const SiteProfile::Receiver& row : site.receivers) {
      if (row.klass == 0) continue;
      json.object("", [&] {
        json.field("class", short_name(widen_pointer<Klass>(row.klass)));
        json.field("count", row.count);
      });
    }
  });
}

// profile_of would make the rows if there were none, and that takes metaspace.
void write_sites(JsonWriter& json, const Method& method) {
  const DecodedMethod* decoded = method.decoded;
  if (decoded == nullptr || decoded->profile == nullptr) return;
  for_each_bytecode(method.code, [&](const Bytecode& bytecode) {
    const SiteProfile& site = profile_of(method, decoded->at(bytecode.bci));
    if (site.count > 0 || site.lost_bets != 0)
      json.object("", [&] { write_site(json, method, bytecode, site); });
  });
}

// The objects may move before the stop, so a reference is written as it is now, with no id.
void write_scope(JsonWriter& json, const JavaThread& thread, const Frame& frame) {
  json.field("name", short_name(*frame.method));
  json.field("bci", frame.bci);
  json.field("line", line_of(*frame.method, frame.bci));
  json.array("words", [&] {
    for (const Word& word : words_of(thread, frame)) {
      json.object("", [&] {
        write_word_name(json, word);
        ObjectCatalog().write_value(json, word.value);
      });
    }
  });
}

}  // namespace

void write_profile(JsonWriter& json, const std::string& subject, const CompilationLog& log) {
  answer_or_refuse(json, [&] {
    const Method& method = find_method(subject, log);
    const CompilationRecord* record = method.compilation;
    const CompilationPolicy policy(vm().flags);
    write_method(json, method, false);
    json.field("state", state_of(method));
    json.field("heat", record != nullptr ? record->whole.heat.load() : 0);
    json.field("loop_heat", record != nullptr ? record->loops.heat.load() : 0);
    json.field("threshold", policy.threshold());
    json.field("calls_per_report", policy.calls_per_report());
    json.field("invalidations",
               record != nullptr ? record->whole.invalidations + record->loops.invalidations : 0);
    json.field("is_profiling", method.decoded != nullptr && method.decoded.load()->is_profiling);
    json.array("sites", [&] { write_sites(json, method); });
    json.array("compilations", [&] { log.write_summaries(json, method); });
  });
}

void write_listing(JsonWriter& json, const std::string& subject, const CompilationLog& log) {
  answer_or_refuse(json, [&] {
    const Method& method = find_method(subject, log);
    const std::optional<int64_t> compile_id =
        parse_number(subject) ? parse_number(subject) : log.newest_of(method);
    if (!compile_id || log.method_of(*compile_id) == nullptr) {
      throw Refusal{format("{} has not been compiled by itself. Try break compile, and continue.",
                           short_name(method))};
    }
    log.write_listing(json, *compile_id);
  });
}

std::string describe_deoptimization(const event::Deoptimization& event) {
  const JavaThread& thread = JavaThread::current();
  const std::optional<Frame> top = top_frame(thread);
  if (!top || !top->compiled) return "";
  const Nmethod& code = top->compiled->code();
  JsonWriter json;
  json.object("", [&] {
    json.field("compile_id", event.compile_id);
    json.field("name", short_name(code.method()));
    json.field("frame_size", code.debug_info().frame_size);
    json.field("reason", event.reason);
    json.field("why", explain_lost_bet(event.reason));
    json.array("scopes", [&] {
      for_each_frame(thread, [&](const Frame& frame) {
        note_dropped_locals(frame);
        json.object("", [&] { write_scope(json, thread, frame); });
        return frame.scope->depth > 0;
      });
    });
  });
  return json.text();
}

std::string_view explain_lost_bet(std::string_view word) {
  const auto* found = std::ranges::find(bet_words, word, &BetWords::word);
  return found != std::end(bet_words) ? found->help
                                      : "its code was thrown away while the frame was on the stack";
}

}  // namespace cortado::stepper
