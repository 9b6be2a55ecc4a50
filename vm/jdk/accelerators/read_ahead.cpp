#include "vm/jdk/accelerators/read_ahead.hpp"

#include <atomic>
#include <deque>
#include <new>
#include <unordered_map>

#include "vm/base/os/os_thread.hpp"
#include "vm/base/sync/parker.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/classfile/loading/class_registry.hpp"
#include "vm/classfile/loading/modules.hpp"
#include "vm/classfile/parser/class_parser.hpp"
#include "vm/jdk/accelerators/boot_image/stream.hpp"
#include "vm/jdk/accelerators/cached_file.hpp"
#include "vm/jdk/threads/threads.hpp"
#include "vm/runtime/boot_options.hpp"
#include "vm/runtime/engine.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

// For each class of the JDK, in the order of loading: its module, its name, a letter for each of
// its methods and one for each of its constants. This letter is for a method that was called, and
// for a text that became a Symbol.
constexpr char was_used = 'x';

std::string list_of_this_run() {
  boot_image::Writer list;
  for_each_class([&](const Klass* klass) {
    if (!klass->is_from_image) return;
    std::string methods;
    for (const Method& method : klass->methods)
      methods += method.decoded != nullptr ? was_used : '-';
    const ConstantPool& pool = klass->pool;
    std::string symbols;
    for (int i = 0; i < pool.size(); i++)
      symbols += pool.tag(i) == ConstantTag::Utf8 && pool.resolved[i] != 0 ? was_used : '-';
    list.text(klass->package->module->name->view());
    list.text(klass->name->view());
    list.text(methods);
    list.text(symbols);
  });
  return list.bytes;
}

class ReadAhead {
 public:
  explicit ReadAhead(CachedFile& file) : file_(file), list_(file.read().value_or("")) {
    for (boot_image::Reader list{list_}; !list.rest.empty();) {
      Entry& entry = entries_.emplace_back();
      entry.module = list.text();
      entry.name = list.text();
      entry.methods = list.text();
      entry.symbols = list.text();
      by_name_[entry.name] = &entry;
    }
  }

  void start() {
    constexpr size_t stack_size = 256 * kilobyte;
    if (entries_.empty()) return;
    is_reading_ = true;
    if (!os_thread::start(stack_size, [this] { read_all(); })) is_reading_ = false;
  }

  // Any thread may call it.
  std::optional<BootClassFile> take(const Symbol* module, std::string_view name) {
    const auto found = by_name_.find(name);
    if (found == by_name_.end() || found->second->module != module->view()) return std::nullopt;
    Entry& entry = *found->second;
    taken_++;
    return entry.state.exchange(State::Taken) == State::Ready ? entry.file : std::nullopt;
  }

  void finish() {
    // The reader runs code of libjimage, which is about to be torn down.
    should_stop_ = true;
    while (is_reading_) Parker::yield();

    size_t loaded = 0;
    for_each_class([&](const Klass* klass) { loaded += klass->is_from_image ? 1 : 0; });
    // Threads make each run a little different, and that is not worth writing a file for.
    const size_t slack = loaded / 32;
    if (loaded > taken_ + slack || entries_.size() > taken_ + slack)
      file_.write(list_of_this_run());
  }

 private:
  enum class State : uint8_t { Waiting, Ready, Taken };

  struct Entry {
    std::string_view module;
    std::string_view name;
    std::string_view methods;
    std::string_view symbols;
    std::atomic<State> state = State::Waiting;
    std::optional<BootClassFile> file;
    ParsedClass parsed;
  };

  void read_all() {
    os_thread::set_current_name("Read-ahead");
    const MemoryTagScope tag(MemoryTag::Class);
    try {
      for (Entry& entry : entries_) {
        if (entry.state == State::Waiting && !should_stop_) prepare(entry);
      }
    } catch (const std::bad_alloc&) {
      // The thread that needs the class will run into this too, and can report it.
    }
    is_reading_ = false;
  }

  void prepare(Entry& entry) {
    entry.file = vm().classes->boot_path->read_from_image(entry.module, entry.name, arena_);
    if (!entry.file) return;
    entry.parsed = parse_class(entry.file->bytes, arena_, image_class_options);
    entry.file->parsed = &entry.parsed;
    Klass& klass = *entry.parsed.klass;
    // The decoder asks whose class it is, and has to do without its package.
    klass.loader = LoaderData::boot();  // until it is defined
    klass.is_from_image = true;
    for (size_t i = 0; i < klass.methods.size(); i++) {
      if (entry.methods[i] == was_used) vm().engine->decode_ahead(klass.methods[i]);
    }
    for (int i = 0; i < klass.pool.size(); i++) {
      if (entry.symbols[i] == was_used) klass.pool.symbol(i);
    }
    State waiting = State::Waiting;
    entry.state.compare_exchange_strong(waiting, State::Ready);
  }

  CachedFile& file_;
  const std::string list_;
  std::deque<Entry> entries_;
  std::unordered_map<std::string_view, Entry*> by_name_;
  MetadataArena arena_{*vm().metaspace};
  std::atomic<size_t> taken_ = 0;
  std::atomic<bool> is_reading_ = false;
  std::atomic<bool> should_stop_ = false;
};

}  // namespace

void start_reading_ahead() {
  if (vm().options->reading_list == nullptr) return;
  static ReadAhead reader(*vm().options->reading_list);
  vm().classes->boot_path->take_prepared = [](const Symbol* module, std::string_view name) {
    return reader.take(module, name);
  };
  at_vm_exit([] { reader.finish(); });
  reader.start();
}

}  // namespace cortado
