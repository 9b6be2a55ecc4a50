#include "services/stepper/pictures/thread_picture.hpp"

#include <algorithm>

#include "codecache/nmethod.hpp"
#include "services/stepper/pictures/lock_picture.hpp"
#include "vm/classfile/bytecode/bytecode.hpp"
#include "vm/runtime/library/thread_fields.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/seeded/scheduler.hpp"
#include "vm/seeded/ticks.hpp"

namespace cortado::stepper {
namespace {

std::string_view status_name(ThreadStatus status) {
  switch (status) {
    case ThreadStatus::New: return "NEW";
    case ThreadStatus::Terminated: return "TERMINATED";
    case ThreadStatus::Runnable: return "RUNNABLE";
    case ThreadStatus::BlockedOnMonitor: return "BLOCKED";
    case ThreadStatus::InObjectWait:
    case ThreadStatus::Parked: return "WAITING";
    default: return "TIMED_WAITING";
  }
}

std::string_view kind_of(const JavaThread* thread, bool has_program_frame) {
  if (thread == nullptr || thread->thread_object == nullptr) return "vm";
  const bool is_daemon = jdk::thread_is_daemon.get(thread->thread_object);
  return has_program_frame || !is_daemon ? "program" : "jdk";
}

std::optional<std::string_view> file_of(const Method& method) {
  const Symbol* file = method.holder->source_file();
  return file != nullptr ? std::optional(file->view()) : std::nullopt;
}

bool is_poll(const Bytecode& bytecode) {
  bool goes_back = false;
  bytecode.for_each_target([&](int target) { goes_back |= target <= bytecode.bci; });
  return goes_back || bytecode.is_return();
}

void write_code(JsonWriter& json, const Method& method) {
  json.array("code", [&] {
    for_each_bytecode(method.code, [&](const Bytecode& bytecode) {
      json.object("", [&] {
        json.field("bci", bytecode.bci);
        json.field("line", line_of(method, bytecode.bci));
        json.field("text", bytecode.to_string(method.holder->pool));
        if (is_poll(bytecode)) json.field("is_poll", true);
      });
    });
  });
}

std::string describe_word(const Word& word) {
  if (!word.name.empty()) return format("{} {}", word.role, word.name);
  return word.index ? format("{} {}", word.role, *word.index) : std::string(word.role);
}

}  // namespace

std::optional<int> line_of(const Method& method, int bci) {
  const int line = method.line_at(bci);
  return line >= 0 ? std::optional(line) : std::nullopt;
}

void write_method(JsonWriter& json, const Method& method, bool with_code) {
  json.field("name", short_name(method));
  json.field("class", method.holder->name->view());
  json.field("descriptor", method.descriptor->view());
  json.field("file", file_of(method));
  json.field("source", source_of(method.holder));
  json.field("is_jdk", !is_program_method(method));
  if (with_code) write_code(json, method);
}

void write_word_name(JsonWriter& json, const Word& word) {
  json.field("place", word.place);
  json.field("role", word.role);
  if (word.index) json.field("index", word.index);
  json.field("name", word.name);
}

std::string MethodCatalog::id_of(const Method& method, bool needs_code) {
  Entry& entry = entries_[{&method, short_name(method)}];
  const bool is_new = entry.id.empty();
  if (is_new) entry.id = format("m{}", entries_.size());
  if (is_new || (needs_code && !entry.has_code)) {
    entry.has_code = needs_code;
    news_[entry.id] = {&method, needs_code};
  }
  return entry.id;
}

void MethodCatalog::write_news(JsonWriter& json) {
  json.object("methods", [&] {
    for (const auto& news : news_) {
      json.object(news.first, [&] { write_method(json, *news.second.first, news.second.second); });
    }
  });
  news_.clear();
}

ThreadPicture::ThreadPicture(const PictureLimits& limits, const ScheduledThread* focus) {
  for (const ScheduledThread* thread : Scheduler::get().threads()) {
    if (threads_.size() + 1 < limits.threads || thread == focus) {
      threads_.push_back(read(*thread, limits));
    } else {
      threads_omitted_++;
    }
  }
}

ThreadPicture::ShownThread ThreadPicture::read(const ScheduledThread& thread,
                                               const PictureLimits& limits) {
  ShownThread shown{&thread};
  if (thread.java == nullptr) return shown;
  size_t detailed = 0;
  for_each_frame(*thread.java, [&](const Frame& frame) {
    const bool is_own = is_program_method(*frame.method);
    // However deep the JDK has gone, the program's newest frame is worth showing.
    if (shown.frames.size() >= limits.frames && (shown.has_program_frame || !is_own)) {
      shown.frames_omitted++;
      return true;
    }
    shown.has_program_frame |= is_own;
    const bool is_detailed = (is_own || shown.frames.empty() || limits.has_jdk_detail) &&
                             detailed++ < limits.frames_with_words;
    shown.frames.push_back({frame, is_detailed});
    if (is_detailed) shown.frames.back().words = words_of(*thread.java, frame);
    return true;
  });
  return shown;
}

std::vector<ObjectRoot> ThreadPicture::roots() const {
  std::vector<ObjectRoot> roots;
  for (const ShownThread& shown : threads_) {
    if (shown.thread->java == nullptr) continue;
    const std::string name = thread_name(*shown.thread);
    // Not just the frames that are shown, or what a deeper one holds would pass for garbage.
    for_each_frame(*shown.thread->java, [&](const Frame& frame) {
      constexpr size_t plenty = 2000;
      if (!is_program_method(*frame.method)) return true;
      for (const Word& word : words_of(*shown.thread->java, frame)) {
        if (word.value.object == nullptr) continue;
        roots.push_back(
            {word.value.object,
             format("{} of {} in {}", describe_word(word), short_name(*frame.method), name),
             word.name.empty() ? ObjectRoot::Kind::UnnamedWord : ObjectRoot::Kind::NamedLocal});
      }
      return roots.size() < plenty;
    });
  }
  for (const Word& field : static_fields()) {
    if (field.value.object != nullptr)
      roots.push_back({field.value.object, describe_word(field), ObjectRoot::Kind::Static});
  }
  return roots;
}

std::map<std::string, int> ThreadPicture::changed_words(const ObjectCatalog& objects) const {
  std::map<std::string, int> counts;
  for (const ShownThread& shown : threads_) {
    for (const ShownFrame& frame : shown.frames) {
      if (!is_program_method(*frame.frame.method)) continue;
      for (const Word& word : frame.words) {
        if (objects.has_moved(word.value.object)) counts[thread_name(*shown.thread)]++;
      }
    }
  }
  return counts;
}

void ThreadPicture::write(JsonWriter& json, const SafepointProgress* safepoint,
                          ObjectCatalog& objects, MethodCatalog& methods) const {
  const auto write_frames = [&](const ShownThread& shown) {
    for (const ShownFrame& frame : shown.frames) {
      json.object("", [&] {
        const Method& method = *frame.frame.method;
        json.field("method", methods.id_of(method, frame.is_detailed || is_program_method(method)));
        write_frame(json, frame, objects);
      });
    }
  };
  json.array("threads", [&] {
    for (const ShownThread& shown : threads_) {
      json.object("", [&] {
        write_state(json, shown, safepoint);
        json.array("frames", [&] { write_frames(shown); });
        json.field("frames_omitted", shown.frames_omitted);
      });
    }
  });
  json.field("threads_omitted", threads_omitted_);
}

void ThreadPicture::write_state(JsonWriter& json, const ShownThread& shown,
                                const SafepointProgress* safepoint) {
  const ScheduledThread& thread = *shown.thread;
  const JavaThread* java = thread.java;
  const bool can_run = thread.state == RunState::Ready || thread.state == RunState::Running;
  const ThreadState own_state = can_run ? ThreadState::InVm : ThreadState::Blocked;
  json.field("id", thread.id);
  json.field("name", thread_name(thread));
  json.field("kind", is_marker(thread) ? "collector" : kind_of(java, shown.has_program_frame));
  json.field("state", describe(java != nullptr ? java->state.load() : own_state));
  json.field("status", java != nullptr ? status_name(java->status.current) : "");
  json.field("has_turn", &thread == &Scheduler::get().running());
  json.field("can_run", can_run && (safepoint == nullptr || safepoint->ended_at ||
                                    !safepoint->arrivals.contains(thread.id)));
  json.field("ticks", Scheduler::get().ticks_used_by(thread));
  json.field("is_safe", java == nullptr || is_safe(java->state));
  json.field("is_awaited", safepoint != nullptr && safepoint->awaited.contains(thread.id));
  json.field("why", explain_attendance(thread, safepoint));
  json.field("waits", describe_blocker(thread));
}

void ThreadPicture::write_frame(JsonWriter& json, const ShownFrame& shown, ObjectCatalog& objects) {
  const Frame& frame = shown.frame;
  json.field("name", short_name(*frame.method));
  json.field("tier", frame.is_native()     ? "native"
                     : frame.is_compiled() ? "compiled"
                                           : "interpreted");
  json.field("is_jdk", !is_program_method(*frame.method));
  json.field("bci", frame.bci);
  json.field("file", file_of(*frame.method));
  json.field("source", source_of(frame.method->holder));
  json.field("line", line_of(*frame.method, frame.bci));
  if (frame.compiled) json.field("compile_id", frame.compiled->code().compile_id());
  if (!shown.is_detailed) return;
  json.array("words", [&] {
    for (const Word& word : shown.words) {
      json.object("", [&] {
        write_word_name(json, word);
        objects.write_value(json, word.value);
      });
    }
  });
}

}  // namespace cortado::stepper
