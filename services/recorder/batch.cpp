#include "services/recorder/batch.hpp"

#include <algorithm>
#include <utility>

#include "vm/base/random_stream.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/jdk/stack_trace.hpp"

namespace cortado::jfr {
namespace {

Key key_from_hash(uint64_t hash) { return std::max<Key>(hash >> 1, 1); }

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
  const Key key = key_from_hash(std::hash<std::string>()(out.bytes()));
  insert(type, key, out.bytes());
  return key;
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
  });
}

Key Batch::key_of(const Klass* klass) {
  return add(TypeId::Class, key_from_address(klass), [&](Encoder& out) {
    out.number(key_of(klass->loader));
    out.text(klass->name->view());
    out.number(klass->access.bits & ~AccessFlags::Super);
    out.byte(klass->is_hidden ? 1 : 0);
  });
}

// A loader's own address may be used again once it is freed, so its content makes the key.
Key Batch::key_of(const LoaderData* loader) {
  if (loader == nullptr) return 0;
  return add(TypeId::Loader, [&](Encoder& out) {
    out.number(key_of(loader->object_class()));
    write_text_or_null(out, built_in_name(*loader));
  });
}

Key Batch::key_of(const Method* method) {
  return add(TypeId::Method, key_from_address(method), [&](Encoder& out) {
    out.number(key_of(method->holder));
    out.text(method->name->view());
    out.text(method->descriptor->view());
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
      out.text(frame_type(frame));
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
    out.text(root.system);
    out.text(root.type);
  });
}

}  // namespace cortado::jfr
