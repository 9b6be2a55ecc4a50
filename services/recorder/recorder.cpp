#include "services/recorder/recorder.hpp"

#include <filesystem>
#include <new>
#include <optional>

#include "services/leakprofiler/leak_profiler.hpp"
#include "services/logging/log_file.hpp"
#include "services/recorder/event_stream.hpp"
#include "services/recorder/periodic_events.hpp"
#include "vm/base/flags.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/os_thread.hpp"
#include "vm/base/startup_error.hpp"
#include "vm/jdk/threads/threads.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/threads/thread_list.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/seeded/scheduler.hpp"

namespace cortado::jfr {
namespace {

using attach::CommandError;

constexpr const char* timer_name = "JFR Periodic Tasks";
constexpr size_t timer_stack_size = 256 * kilobyte;

int64_t sample_period(Settings settings) {
  const int64_t period = (settings == Settings::Profile ? 10 : 20) * nanos_per_milli;
  // A tick counts as a nanosecond, and the programs of seeded runs are short.
  return is_seeded_run() ? period / 100 : period;
}

// A thread that has blocked since it was last asked must not answer when it wakes.
void ask_running_threads_for_samples() {
  vm().threads->for_each([](JavaThread& thread) {
    if (thread.thread_object != nullptr && !is_safe(thread.state)) {
      thread.poll_word |= poll_bits::sample;
    } else {
      thread.poll_word &= ~poll_bits::sample;
    }
  });
}

class Recorder {
 public:
  // Never destroyed: daemon threads post until the process ends.
  static Recorder& get() {
    static Recorder& recorder = *new Recorder;
    return recorder;
  }

  // The right to call the functions below. Unlike a Mutex, it may be held across a safepoint.
  class Control {
   public:
    Control() {
      const BlockedScope blocked;
      const MutexLock lock(recorder_.mutex_);
      while (recorder_.is_busy_) recorder_.became_idle_.wait(recorder_.mutex_);
      recorder_.is_busy_ = true;
    }
    ~Control() {
      const MutexLock lock(recorder_.mutex_);
      recorder_.is_busy_ = false;
      recorder_.became_idle_.notify_all();
    }
    Control(const Control&) = delete;
    Control& operator=(const Control&) = delete;

    Recorder* operator->() const { return &recorder_; }

   private:
    Recorder& recorder_ = get();
  };

  // Null if there is none, or its file has failed.
  const Recording* current() {
    if (recording_ && !stream_.is_open()) stop();
    return recording_ ? &*recording_ : nullptr;
  }

  Recording start(RecordingOptions options) {
    const std::string path = stream_.open(options);
    if (++last_number_ == 1) at_vm_exit([] { Control()->finish_at_exit(); });
    if (options.name.empty()) options.name = std::to_string(last_number_);
    const int64_t deadline =
        options.duration == 0 ? clock::forever : clock::deadline_in(options.duration);
    const Recording recording{std::move(options), last_number_, path, clock::now(), deadline};
    recording_ = recording;
    running_number_ = recording.number;
    stream_.set_deadline(deadline);
    leaks::add_user();
    add_facts(Occasion::Once);
    start_sampling(recording);
    return recording;
  }

  void write_all(bool finds_paths) {
    report_old_objects(finds_paths);
    add_facts(Occasion::Once);
    write_totals();
  }

  void copy_to(const std::string& path) { stream_.copy_to(path); }

  void finish(const std::optional<std::string>& copy = std::nullopt) {
    const Recording* recording = current();
    if (recording == nullptr) return;
    stream_.set_deadline(clock::forever);
    write_all(recording->options.finds_paths);
    stream_.set_deadline(recording->deadline);
    if (copy) copy_to(*copy);
    stop();
  }

  void finish_at_exit() {
    if (current() != nullptr) add_facts(Occasion::AtExit);
    finish();
  }

 private:
  void add_facts(Occasion occasion) {
    const MemoryTagScope tag(MemoryTag::Tracing);
    Batch batch;
    if (recording_) write_facts(occasion, *recording_, batch);
    stream_.add(std::move(batch));
  }

  void stop() {
    running_number_ = 0;
    recording_.reset();
    stream_.close();
    leaks::remove_user();
    if (is_seeded_run()) Scheduler::get().sample_every(0);
  }

  static void report_old_objects(bool finds_paths) {
    try {
      if (finds_paths) return void(leaks::report_with_paths());
    } catch (const std::bad_alloc&) {
      write_text(stderr, "cortado: There is not enough native memory for path-to-gc-roots.\n");
    }
    leaks::report_without_paths();
  }

  void write_totals() {
    post_periodic_events();
    add_facts(Occasion::EverySecond);
    const BlockedScope blocked;
    stream_.flush();
  }

  void start_sampling(const Recording& recording) {
    if (is_seeded_run()) {
      return Scheduler::get().sample_every(sample_period(recording.options.settings));
    }
    const auto name = [](JavaThread& thread) { thread.name_without_object = timer_name; };
    const auto body = [this, recording] {
      os_thread::set_current_name(timer_name);
      run_timer(recording);
      JavaThread::current().detach();
    };
    if (JavaThread::start(
            timer_stack_size, name, [] {}, body))
      return;
    stop();
    throw CommandError{"Cannot start the recorder's thread. Raise `ulimit`."};
  }

  void run_timer(const Recording& recording) {
    const int64_t period = sample_period(recording.options.settings);
    int64_t next_flush = clock::deadline_in(Recording::flush_period);
    while (running_number_ == recording.number) {
      JavaThread::current().block_until([] { return false; }, clock::deadline_in(period));
      ask_running_threads_for_samples();
      if (clock::now() < std::min(next_flush, recording.deadline)) continue;
      const Control control;
      if (current() == nullptr || running_number_ != recording.number) return;
      clock::now() >= recording.deadline ? finish() : write_totals();
      next_flush = clock::deadline_in(Recording::flush_period);
    }
  }

  EventStream stream_;
  std::optional<Recording> recording_;
  std::atomic<int> running_number_ = 0;
  int last_number_ = 0;

  Mutex mutex_;
  Condition became_idle_;
  bool is_busy_ = false;
};

// Runs a command, and gives its FileError the remedy.
std::string with_control(FunctionRef<std::string(const Recorder::Control&)> command) {
  try {
    return command(Recorder::Control());
  } catch (const FileError& error) {
    throw CommandError{error.message + " Give another filename."};
  }
}

Recording named_recording(const Recorder::Control& control, const attach::Arguments& arguments) {
  const Recording* recording = control->current();
  if (recording == nullptr) throw CommandError{"No recording is running. JFR.start starts one."};
  const std::string name = arguments.value_of("name").value_or(recording->options.name);
  if (name != recording->options.name && name != std::to_string(recording->number)) {
    throw CommandError{
        format("No recording is named '{}'. JFR.check shows the one that runs.", name)};
  }
  return *recording;
}

std::optional<std::string> file_to_write(const attach::Arguments& arguments) {
  const std::optional<std::string> name = arguments.value_of("filename");
  if (!name) return std::nullopt;
  std::error_code ignored;
  return std::filesystem::absolute(expand_file_name(*name), ignored);
}

std::string start(const RecordingOptions& options) {
  return with_control([&](const Recorder::Control& control) {
    if (const Recording* running = control->current()) {
      throw CommandError{
          format("Recording {} is running, and there can be only one. Use JFR.dump, "
                 "or JFR.stop first.",
                 running->options.name)};
    }
    const Recording recording = control->start(options);
    return format("Started recording {}. The result will be written to:\n\n{}\n", recording.number,
                  recording.path);
  });
}

}  // namespace

void join_vm() {
  const std::string& text = vm().flags.StartFlightRecording;
  if (text.empty()) return;
  try {
    start(RecordingOptions::from_flag(text));
  } catch (const CommandError& error) {
    throw StartupError{"-XX:StartFlightRecording: " + error.message};
  }
}

std::string start_command(const attach::Arguments& arguments) {
  return start(RecordingOptions::from_command(arguments));
}

std::string dump_command(const attach::Arguments& arguments) {
  return with_control([&](const Recorder::Control& control) {
    const Recording recording = named_recording(control, arguments);
    const std::string path = file_to_write(arguments).value_or(recording.path);
    const std::optional<std::string> paths = arguments.value_of("path-to-gc-roots");
    control->write_all(paths ? parse_switch("path-to-gc-roots", *paths)
                             : recording.options.finds_paths);
    control->copy_to(path);
    return format("Dumped recording \"{}\", written to:\n\n{}\n", recording.options.name, path);
  });
}

std::string stop_command(const attach::Arguments& arguments) {
  return with_control([&](const Recorder::Control& control) {
    const Recording recording = named_recording(control, arguments);
    const std::optional<std::string> copy = file_to_write(arguments);
    control->finish(copy);
    return format("Stopped recording \"{}\", written to:\n\n{}\n", recording.options.name,
                  copy.value_or(recording.path));
  });
}

std::string check_command(const attach::Arguments& /*arguments*/) {
  return with_control([](const Recorder::Control& control) -> std::string {
    const Recording* recording = control->current();
    if (recording == nullptr) return "No available recordings. JFR.start starts one.\n";
    const RecordingOptions& options = recording->options;
    return format("Recording {}: name={} settings={} filename={} (running)\n", recording->number,
                  options.name, options.settings == Settings::Profile ? "profile" : "default",
                  recording->path);
  });
}

}  // namespace cortado::jfr
