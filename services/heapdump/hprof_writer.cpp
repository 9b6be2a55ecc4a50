#include "services/heapdump/hprof_writer.hpp"

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "services/heapdump/hprof_stream.hpp"
#include "services/leakprofiler/named_roots.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/clock.hpp"
#include "vm/base/utf8.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/oops/object.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/threads/thread_list.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::hprof {
namespace {

using Id = uint32_t;

constexpr Id no_id = 0;
constexpr uint32_t unknown = UINT32_MAX;
// Each object names the stack that allocated it. That is not known, so all name this empty one.
constexpr uint32_t empty_stack = 1;

// HPROF numbers the primitive types as `newarray` does.
uint8_t type_code(BasicType type) {
  return type == BasicType::Reference ? 2 : static_cast<uint8_t>(type);
}

Id id_of(const Klass* klass) { return klass == nullptr ? no_id : encode(klass->mirror()); }

// Where an instance has a field.
struct Value {
  uint32_t offset;
  uint8_t size;
};

struct NamedValue {
  Id name;
  BasicType type;
  Slot bits = 0;  // of a static
};

struct ClassRecord {
  uint32_t serial = 0;
  std::vector<NamedValue> statics;
  std::vector<NamedValue> own_fields;
  std::vector<Value> layout;  // its own fields first, and then those of each superclass
  uint32_t values_size = 0;
};

struct ThreadRecord {
  uint32_t serial = 0;
  std::unordered_map<const void*, uint32_t> depths;  // by JavaFrame::id

  uint32_t stack() const { return empty_stack + serial; }
};

class Writer {
 public:
  explicit Writer(DumpFile& file) : out_(file) {}

  void write_all() {
    constexpr char magic[] = "JAVA PROFILE 1.0.2";
    out_.put_all(std::span<const char>(magic));
    out_.put(uint32_t{sizeof(Id)}, static_cast<uint64_t>(clock::wall_time() / nanos_per_milli));
    out_.write(RecordTag::StackTrace, empty_stack, /*thread*/ uint32_t{0}, /*frames*/ uint32_t{0});

    std::vector<const Klass*> classes;
    for_each_class([&](const Klass* klass) {
      if (!klass->is_primitive()) classes.push_back(klass);
    });
    for (const Klass* klass : classes) declare_class(*klass);
    vm().threads->for_each([&](const JavaThread& thread) { declare_thread(thread); });

    for (const Klass* klass : classes) write_class(*klass);
    write_roots();
    vm().heap->for_each_object([&](const Object* object) { write_object(object); });
    out_.finish();
  }

 private:
  // The first use of a text writes it.
  Id text(std::string_view modified_utf8) {
    const auto [entry, is_new] =
        texts_.try_emplace(to_standard_utf8(modified_utf8), texts_.size() + 1);
    if (is_new) {
      out_.begin(RecordTag::Text, sizeof(Id) + entry->first.size());
      out_.put(entry->second);
      out_.put_all(std::span(entry->first));
    }
    return entry->second;
  }

  void declare_class(const Klass& klass) {
    ClassRecord& record = classes_[&klass];
    record.serial = classes_.size();
    out_.write(RecordTag::LoadedClass, record.serial, id_of(&klass), empty_stack,
               text(klass.name->view()));
    class_mirrors_.insert(klass.mirror());

    for (const Klass* holder = &klass; holder != nullptr; holder = holder->super) {
      for (const Field& field : holder->fields) {
        if (field.is_static()) continue;
        record.layout.push_back({field.offset, info(field.type).size});
        record.values_size += info(field.type).size;
        if (holder == &klass) record.own_fields.push_back({text(field.name->view()), field.type});
      }
    }
    record.statics = statics_of(klass);
  }

  std::vector<NamedValue> statics_of(const Klass& klass) {
    const Object* mirror = klass.mirror();
    std::vector<NamedValue> statics;
    const auto add_reference = [&](std::string_view name, const Object* object) {
      statics.push_back({text(name), BasicType::Reference, encode(object)});
      if (klass.mortal_cohort == nullptr) held_.insert(object);
    };
    for (const Field& field : klass.fields) {
      if (!field.is_static()) continue;
      if (field.type == BasicType::Reference) {
        add_reference(field.name->view(), mirror->get<Object*>(field.offset));
      } else {
        statics.push_back(
            {text(field.name->view()), field.type, mirror->get(field.offset, field.type)});
      }
    }

    const auto add_hidden = [&](std::string_view name, const Object* object) {
      // A count has 16 bits, and some readers take it to be signed.
      if (object == nullptr || object == mirror || statics.size() >= INT16_MAX) return;
      add_reference(format("<{}>", name), object);
    };
    for (const Field& field : mirror->klass()->fields) {
      if (field.is_static() || field.type != BasicType::Reference) continue;
      add_hidden(field.name->view(), mirror->get<Object*>(field.offset));
    }
    // A cohort's classes die together, so it does not matter which of them is shown as the holder.
    if (klass.mortal_cohort != nullptr && cohorts_.insert(klass.mortal_cohort).second) {
      for (Object* const* root : klass.mortal_cohort->roots()) add_hidden("constant", *root);
    }
    return statics;
  }

  // Readers look up a root's thread by its java.lang.Thread, so they can know of no other kind.
  void declare_thread(const JavaThread& thread) {
    if (thread.thread_object == nullptr) return;
    ThreadRecord& record = threads_[&thread];
    record.serial = threads_.size();
    std::vector<Id> frames;
    vm().engine->walk_stack(thread, [&](const JavaFrame& frame) {
      record.depths[frame.id] = frames.size();
      frames.push_back(declare_frame(frame));
      return true;
    });
    out_.begin(RecordTag::StackTrace, (3 + frames.size()) * sizeof(Id));
    out_.put(record.stack(), record.serial, static_cast<uint32_t>(frames.size()));
    out_.put_all(std::span<const Id>(frames));
  }

  Id declare_frame(const JavaFrame& frame) {
    constexpr int32_t native_line = -3;
    const Method& method = *frame.method;
    const Symbol* file = method.holder->source_file();
    out_.write(
        RecordTag::Frame, ++last_frame_, text(method.name->view()), text(method.descriptor->view()),
        text(file != nullptr ? file->view() : "Unknown Source"), classes_[method.holder].serial,
        method.access.is_native() ? native_line : method.line_at(frame.bci));
    return last_frame_;
  }

  void put_value(const void* value, size_t size) {
    const auto put_as = [&](auto number) {
      std::memcpy(&number, value, sizeof number);
      out_.put(number);
    };
    if (size == 4) return put_as(uint32_t{});
    if (size == 8) return put_as(uint64_t{});
    size == 1 ? put_as(uint8_t{}) : put_as(uint16_t{});
  }

  void write_class(const Klass& klass) {
    const ClassRecord& record = classes_[&klass];
    constexpr size_t fixed_size = 9 * sizeof(Id) + 3 * sizeof(uint16_t);
    constexpr size_t name_and_type = sizeof(Id) + 1;
    size_t size = fixed_size + (record.statics.size() + record.own_fields.size()) * name_and_type;
    for (const NamedValue& value : record.statics) size += info(value.type).size;

    out_.begin(EntryTag::Class, size);
    const Id loader = klass.loader == nullptr ? no_id : encode(klass.loader->object());
    out_.put(id_of(&klass), empty_stack, id_of(klass.super), loader);
    // The places for the signers and the protection domain, two spare ones, and a constant pool.
    out_.put(no_id, no_id, no_id, no_id, record.values_size, uint16_t{0});
    out_.put(static_cast<uint16_t>(record.statics.size()));
    for (const NamedValue& value : record.statics) {
      out_.put(value.name, type_code(value.type));
      put_value(&value.bits, info(value.type).size);
    }
    out_.put(static_cast<uint16_t>(record.own_fields.size()));
    for (const NamedValue& field : record.own_fields) out_.put(field.name, type_code(field.type));
  }

  void write_roots() {
    const leaks::RankedRoots ranks = leaks::gather_roots();
    for (const leaks::Root& root : ranks.lasting) write_root(root);
    for (const leaks::Root& root : ranks.program_frames) write_root(root);
    vm().threads->for_each([&](const JavaThread& thread) {
      for (const HeldLock& lock : thread.locks.entries()) {
        held_.insert(lock.object);
        out_.write(EntryTag::MonitorRoot, encode(lock.object));
      }
    });
    for (const leaks::Root& root : ranks.passing) write_root(root);
  }

  void write_root(const leaks::Root& root) {
    using Kind = leaks::RootKind;
    const Id id = encode(root.object);
    const bool is_news = held_.insert(root.object).second;
    const auto found = threads_.find(root.thread);
    ThreadRecord* thread = found == threads_.end() ? nullptr : &found->second;

    if (root.kind == Kind::JniGlobal) {
      out_.write(EntryTag::JniGlobalRoot, id, static_cast<Id>(root.index + 1));
    } else if (root.kind == Kind::Class && class_mirrors_.contains(root.object)) {
      if (sticky_.insert(root.object).second) out_.write(EntryTag::ClassRoot, id);
    } else if (thread != nullptr && root.kind == Kind::ThreadObject) {
      out_.write(EntryTag::ThreadRoot, id, thread->serial, thread->stack());
    } else if (thread != nullptr && root.kind == Kind::Frame) {
      out_.write(EntryTag::FrameRoot, id, thread->serial, thread->depths[root.frame.id]);
    } else if (thread != nullptr && root.kind == Kind::JniLocal) {
      out_.write(EntryTag::JniLocalRoot, id, thread->serial, unknown);
    } else if (is_news) {
      // A reader blames the nearest root. That must not be the VM's copy of a static field's value.
      out_.write(EntryTag::OtherRoot, id);
    }
  }

  [[gnu::flatten]] void write_object(const Object* object) {
    const Klass* klass = object->klass();
    if (klass->is_array()) return write_array(object->as_array());
    // The mirror of a primitive type is an ordinary instance.
    if (klass->layout.is_mirror() && class_mirrors_.contains(object)) return;

    if (klass != latest_klass_) {
      latest_klass_ = klass;
      latest_record_ = &classes_[klass];
    }
    const ClassRecord& record = *latest_record_;
    out_.begin(EntryTag::Instance, 4 * sizeof(Id) + record.values_size);
    out_.put(encode(object), empty_stack, id_of(klass), record.values_size);
    for (const Value& value : record.layout) {
      put_value(object->address_of<std::byte>(value.offset), value.size);
    }
  }

  // An array that no entry has room for is cut short, as on HotSpot.
  void write_array(const Array* array) {
    const Klass* klass = array->klass();
    const size_t element_size = klass->element_size();
    constexpr size_t most_bytes = Stream::largest_entry - 1 - 4 * sizeof(Id);
    uint32_t length = array->length();
    if (length * element_size > most_bytes) length = most_bytes / element_size;

    if (klass->kind == KlassKind::ReferenceArray) {
      out_.begin(EntryTag::ReferenceArray, 4 * sizeof(Id) + length * element_size);
      out_.put(encode(array), empty_stack, length, id_of(klass));
    } else {
      out_.begin(EntryTag::PrimitiveArray, 3 * sizeof(Id) + 1 + length * element_size);
      out_.put(encode(array), empty_stack, length, type_code(klass->element->type));
    }
    const auto put_as = [&]<typename Number>(Number /*kind*/) {
      out_.put_all(std::span<const Number>(array->elements<Number>().first(length)));
    };
    if (element_size == 1) return put_as(uint8_t{});
    if (element_size == 4) return put_as(uint32_t{});
    element_size == 8 ? put_as(uint64_t{}) : put_as(uint16_t{});
  }

  Stream out_;
  std::unordered_map<std::string, Id> texts_;
  std::unordered_map<const Klass*, ClassRecord> classes_;
  std::unordered_map<const JavaThread*, ThreadRecord> threads_;
  std::unordered_set<const Cohort*> cohorts_;  // whose constants are listed
  std::unordered_set<const Object*> class_mirrors_;
  std::unordered_set<const Object*> sticky_;  // the mirrors that have been written as roots
  std::unordered_set<const Object*> held_;    // by a root, or by a class that is never unloaded
  Id last_frame_ = 0;
  const Klass* latest_klass_ = nullptr;  // neighbours in the heap are often of one class
  const ClassRecord* latest_record_ = nullptr;
};

}  // namespace

void write_heap(DumpFile& file) { Writer(file).write_all(); }

}  // namespace cortado::hprof
