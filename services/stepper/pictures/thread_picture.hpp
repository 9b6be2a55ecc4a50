// The part of a stop that shows threads: their states, their stacks, and the code in those.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "services/stepper/pictures/object_catalog.hpp"
#include "services/stepper/safepoint_progress.hpp"

namespace cortado::stepper {

struct PictureLimits {
  size_t threads;
  size_t frames;
  size_t frames_with_words;
  size_t code_blocks;
  bool has_jdk_detail;
};
inline constexpr PictureLimits limits_of_a_stop{64, 40, 8, 400, false};
inline constexpr PictureLimits limits_on_request{1024, 1024, 1024, 100'000, true};

// Gives methods their ids, and writes each one's code into the first stop that needs it.
class MethodCatalog {
 public:
  std::string id_of(const Method& method, bool needs_code);
  void write_news(JsonWriter& json);

 private:
  struct Entry {
    std::string id;
    bool has_code = false;
  };

  // By name as well, since an unloaded method's address may be used again.
  std::map<std::pair<const Method*, std::string>, Entry> entries_;
  std::map<std::string, std::pair<const Method*, bool>> news_;
};

// Made and used while nobody runs.
class ThreadPicture {
 public:
  // `focus` is shown, however many threads come before it.
  ThreadPicture(const PictureLimits& limits, const ScheduledThread* focus);

  // The references in the frames that are shown, and then in the program's static fields.
  std::vector<ObjectRoot> roots() const;
  // How many words of the program's frames a collection has rewritten, by thread.
  std::map<std::string, int> changed_words(const ObjectCatalog& objects) const;
  void write(JsonWriter& json, const SafepointProgress* safepoint, ObjectCatalog& objects,
             MethodCatalog& methods) const;

 private:
  struct ShownFrame {
    Frame frame;
    bool is_detailed;
    std::vector<Word> words;
  };
  struct ShownThread {
    const ScheduledThread* thread;
    std::vector<ShownFrame> frames;
    size_t frames_omitted = 0;
    bool has_program_frame = false;
  };

  static ShownThread read(const ScheduledThread& thread, const PictureLimits& limits);
  static void write_state(JsonWriter& json, const ShownThread& shown,
                          const SafepointProgress* safepoint);
  static void write_frame(JsonWriter& json, const ShownFrame& shown, ObjectCatalog& objects);

  std::vector<ShownThread> threads_;
  size_t threads_omitted_ = 0;
};

// Members that describe a method and, if that is wanted, its bytecode.
void write_method(JsonWriter& json, const Method& method, bool with_code);
// The members of a word, except for its value.
void write_word_name(JsonWriter& json, const Word& word);
std::optional<int> line_of(const Method& method, int bci);

}  // namespace cortado::stepper
