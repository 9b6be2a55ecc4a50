#include "services/recorder/batch.hpp"

#include <algorithm>
#include <utility>

#include "vm/base/random_stream.hpp"
#include "vm/base/sync/mutex.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/classfile/loading/modules.hpp"
#include "vm/jdk/stack_trace.hpp"

namespace cortado::jfr {
namespace {

Key key_from_hash(uint64_t hash) { return std::max<Key>(hash >> 1, 1); }

// A hash that has been forgotten gets a new number, which costs the file only a second copy.
Key serial_number_for(TypeId type, Key hash) {
  constexpr size_t most_remembered = 16384;
  static Mutex mutex;
  static auto& numbers = *new std::map<TypeId, std::unordered_map<Key, Key>>;
  static Key last_number = 0;
  const MutexLock lock(mutex);
  std::unordered_map<Key, Key>& of_type = numbers[type];
  if (of_type.size() == most_remembered) of_type.clear();
  Key& number = of_type[hash];
  if (number == 0) number = ++last_number;
  return number;
}

bool has_short_keys(TypeId type) {
  return type == TypeId::Thread || type == TypeId::Class || type == TypeId::Stack ||
         type > TypeId::Symbol;
}

// Readers know these by their keys, without a look at the pool.
struct FixedWord {
  TypeId type;
  std::string_view word;
  Key key;
};

constexpr FixedWord fixed_words[] = {
    {TypeId::FrameType, "Interpreted", 0}, {TypeId::FrameType, "JIT compiled", 1},
    {TypeId::FrameType, "Native", 3},      {TypeId::GcWhen, "Before GC", 0},
    {TypeId::GcWhen, "After GC", 1},
};

// Once a class is unloaded, another may get its address, but not its cohort's serial number.
Key key_from_address(const void* metadata, const Klass* klass) {
  return Key{cohort_of(klass).serial()} << 31 | narrow_pointer(metadata);
}

Key key_from_address(const Klass* klass) {
  return klass == nullptr ? 0 : key_from_address(klass, klass);
}
Key key_from_address(const Method* method) {
  return method == nullptr ? 0 : key_from_address(method, method->holder);
}

std::string_view frame_type(const CapturedStack::Frame& frame) {
  if (frame.method->access.is_native()) return "Native";
  return frame.is_compiled ? "JIT compiled" : "Interpreted";
}

// The name of any other loader is in the heap. Readers then show its class.
std::string_view built_in_name(const LoaderData& loader) {
  if (loader.is_boot()) return "bootstrap";
  if (loader.is_platform()) return "platform";
  const std::string_view type = loader.object_class()->name->view();
  return type == "jdk/internal/loader/ClassLoaders$AppClassLoader" ? "app" : "";
}

void write_text_or_null(Encoder& out, std::string_view text) {
  text.empty() ? out.null_text() : out.text(text);
}

}  // namespace

void Batch::insert(TypeId type, Key key, std::string bytes) {
  const size_t size = sizeof key + bytes.size();
  if (pools_[type].try_emplace(key, std::move(bytes)).second) pool_bytes_ += size;
}

Key Batch::add(TypeId type, Key key, FunctionRef<void(Encoder&)> write) {
  if (key == 0) return 0;
  if (has_short_keys(type)) key = serial_number_for(type, key);
  const auto pool = pools_.find(type);
  if (pool != pools_.end() && pool->second.contains(key)) return key;
  Encoder out;
  write(out);
  insert(type, key, out.bytes());
  return key;
}

Key Batch::add(TypeId type, FunctionRef<void(Encoder&)> write) {
  Encoder out;
  write(out);
  return add(type, key_from_hash(std::hash<std::string>()(out.bytes())),
             [&](Encoder& copy) { copy.raw(out.bytes()); });
}

Key Batch::key_of_word(TypeId type, std::string_view word) {
  const auto write = [&](Encoder& out) { out.text(word); };
  for (const FixedWord& fixed : fixed_words) {
    if (fixed.type != type || fixed.word != word) continue;
    Encoder out;
    write(out);
    insert(type, fixed.key, out.bytes());
    return fixed.key;
  }
  return add(type, key_from_hash(std::hash<std::string_view>()(word)), write);
}

Key Batch::key_of_name(const Symbol* name) {
  return name == nullptr ? 0 : key_of_word(TypeId::Symbol, name->view());
}

void Batch::merge(Batch other) {
  events.raw(other.events.bytes());
  for (auto& [type, pool] : other.pools_) {
    for (auto& [key, bytes] : pool) insert(type, key, std::move(bytes));
  }
}

Key Batch::key_of(const ThreadIdentity& thread) {
  if (thread.is_nobody()) return 0;
  return add(TypeId::Thread, [&](Encoder& out) {
    out.text(thread.name);
    out.number(thread.os_id);
    write_text_or_null(out, thread.java_id == 0 ? "" : thread.name);
    out.number(thread.java_id);
    out.number(0);  // its group is not known
  });
}

Key Batch::key_of(const Klass* klass) {
  return add(TypeId::Class, key_from_address(klass), [&](Encoder& out) {
    out.number(key_of(klass->loader));
    out.number(key_of_name(klass->name));
    out.number(key_of(klass->package));
    out.number(klass->access.bits & ~AccessFlags::Super);
    out.byte(klass->is_hidden ? 1 : 0);
  });
}

// A loader's own address may be used again once it is freed, so its content makes the key.
Key Batch::key_of(const LoaderData* loader) {
  if (loader == nullptr) return 0;
  return add(TypeId::Loader, [&](Encoder& out) {
    out.number(key_of(loader->object_class()));
    const std::string_view name = built_in_name(*loader);
    out.number(name.empty() ? 0 : key_of_word(TypeId::Symbol, name));
  });
}

Key Batch::key_of(const Package* package) {
  if (package == nullptr || package->name->view().empty()) return 0;
  return add(TypeId::Package, [&](Encoder& out) {
    out.number(key_of_name(package->name));
    out.number(key_of(package->module));
    out.byte(package->is_exported_to_all || !package->module->is_named() ? 1 : 0);
  });
}

Key Batch::key_of(const Module* module) {
  if (module == nullptr) return 0;
  return add(TypeId::Module, [&](Encoder& out) {
    out.number(key_of_name(module->name));
    out.number(key_of_name(module->version));
    out.number(0);  // its location is not known
    out.number(key_of(module->loader));
  });
}

Key Batch::key_of(const Method* method) {
  return add(TypeId::Method, key_from_address(method), [&](Encoder& out) {
    out.number(key_of(method->holder));
    out.number(key_of_name(method->name));
    out.number(key_of_name(method->descriptor));
    out.number(method->access.bits);
    out.byte(is_hidden_frame(method) ? 1 : 0);
  });
}

Key Batch::key_of(const CapturedStack& stack) {
  if (stack.frames.empty()) return 0;
  uint64_t hash = stack.is_truncated ? 1 : 0;
  for (const CapturedStack::Frame& frame : stack.frames) {
    const uint64_t place = frame.bci * 2 + (frame.is_compiled ? 1 : 0);
    hash = RandomStream(RandomStream(hash ^ place << 32).next() ^ key_from_address(frame.method))
               .next();
  }
  return add(TypeId::Stack, key_from_hash(hash), [&](Encoder& out) {
    out.byte(stack.is_truncated ? 1 : 0);
    out.number(stack.frames.size());
    for (const CapturedStack::Frame& frame : stack.frames) {
      out.number(key_of(frame.method));
      out.number(frame.method->access.is_native() ? -1 : frame.method->line_at(frame.bci));
      out.number(frame.bci);
      out.number(key_of_word(TypeId::FrameType, frame_type(frame)));
    }
  });
}

Key Batch::key_of(const leaks::ObjectView& object, Key referrer) {
  return add(TypeId::OldObject, [&](Encoder& out) {
    out.number(object.address);
    out.number(key_of(object.klass));
    const Klass* mirrored = object.mirrored;
    write_text_or_null(out, mirrored == nullptr ? "" : "Class Name: " + mirrored->external_name());
    out.number(referrer);
  });
}

Key Batch::key_of(const leaks::Hop& hop, Key from, int64_t skipped) {
  const auto write_array = [&](Encoder& out) {
    out.number(hop.from.length.value_or(0));
    out.number(hop.index);
  };
  const auto write_field = [&](Encoder& out) {
    out.text(hop.field->name->view());
    out.number(hop.field->access.bits);
  };
  return add(TypeId::Reference, [&](Encoder& out) {
    out.number(hop.from.length && hop.index != leaks::Hop::to_own_class
                   ? add(TypeId::OldObjectArray, write_array)
                   : 0);
    out.number(hop.field != nullptr ? add(TypeId::OldObjectField, write_field) : 0);
    out.number(from);
    out.number(skipped);
  });
}

// In a recording a chain runs backwards: each object names the reference that leads to it.
Key Batch::key_of_target(const leaks::Path& path) {
  Key referrer = 0;
  for (size_t i = 0; i < path.hops.size(); i++) {
    const leaks::Hop& hop = path.hops[i];
    const int64_t skipped = i + 1 == leaks::Path::hops_at_each_end ? path.skipped : 0;
    referrer = key_of(hop, key_of(hop.from, referrer), skipped);
  }
  return key_of(path.target, referrer);
}

Key Batch::key_of_root(const leaks::Path& path) {
  if (!path.root) return 0;
  const leaks::RootName& root = *path.root;
  return add(TypeId::Root, [&](Encoder& out) {
    out.text(root.description);
    out.number(key_of_word(TypeId::RootSystem, root.system));
    out.number(key_of_word(TypeId::RootType, root.type));
  });
}

}  // namespace cortado::jfr
