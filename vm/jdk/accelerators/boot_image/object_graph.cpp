#include "vm/jdk/accelerators/boot_image/object_graph.hpp"

#include <algorithm>

#include "vm/classfile/loading/class_loading.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/strings.hpp"

namespace cortado::boot_image {
namespace {

enum Sort : uint8_t { String, Constant, Copy };

// The library fills these in for each run.
constexpr std::pair<std::string_view, std::string_view> fields_of_one_run[] = {
    {"jdk/internal/loader/BuiltinClassLoader", "ucp"},
    {"java/lang/ClassLoader", "classLoaderValueMap"},
};

// The static fields of these are where the graph itself hangs.
bool holds_the_graph(const Klass* klass) {
  const std::string_view name = klass->name->view();
  return name.starts_with("jdk/internal/loader/") || name.starts_with("jdk/internal/module/") ||
         name == "java/lang/System";
}

// An injected field points to the VM's own memory.
bool is_left_out(const Field& field) {
  const std::pair name(field.holder->name->view(), field.name->view());
  return field.is_injected || std::ranges::count(fields_of_one_run, name) != 0;
}

// The object's bytes, with zeros in the fields that are left out.
class Snapshot {
 public:
  explicit Snapshot(const Object* object) : words_(object->size() / sizeof(uint64_t)) {
    std::memcpy(words_.data(), object, object->size());
    for (const Klass* klass = object->klass(); klass != nullptr; klass = klass->super) {
      for (const Field& field : klass->fields) {
        if (field.is_static() || !is_left_out(field)) continue;
        std::memset(get()->address_of<std::byte>(field.offset), 0, info(field.type).size);
      }
    }
  }

  const Object* get() const { return reinterpret_cast<const Object*>(words_.data()); }
  std::string_view body() const {
    return {get()->address_of<char>(sizeof(Object)), get()->size() - sizeof(Object)};
  }

 private:
  std::vector<uint64_t> words_;
};

bool can_be_copied(const Klass* klass) {
  return !klass->layout.is_mirror() && !klass->is_hidden && !klass->has_finalizer &&
         klass->reference_kind == ReferenceKind::None && !jdk::thread.is_superclass_of(klass);
}

bool take_hash(Object* object, uint32_t hash) {
  MarkWord mark = object->mark();
  if (hash == 0 || mark.hash() == hash) return true;
  return mark.hash() == 0 && object->compare_and_set_mark(mark, mark.with_hash(hash));
}

Object* read_constant(Reader& image) {
  Klass* holder = boot_class(image.text());
  initialize_class(holder);
  return holder->mirror()->get<Object*>(jdk_field(holder, image.text()).offset);
}

// The references stay null for now. Their numbers join `links`.
Object* read_copy(Reader& image, const Klass* klass, std::vector<uint32_t>& links) {
  const std::string_view body = image.text();
  Object* object = install_header(allocate_in_heap(sizeof(Object) + body.size()), klass);
  body.copy(object->address_of<char>(sizeof(Object)), body.size());
  object->for_each_reference([&](NarrowRef* field) { links.push_back(std::exchange(*field, 0)); });
  return object;
}

}  // namespace

GraphWriter::GraphWriter() {
  for_each_class([&](const Klass* klass) {
    if (klass->is_hidden || holds_the_graph(klass)) return;
    for (const Field& field : klass->fields) {
      if (!field.is_static() || field.type != BasicType::Reference) continue;
      constants_.try_emplace(klass->mirror()->get<Object*>(field.offset), &field);
    }
  });
}

void GraphWriter::add(const Object* object) {
  if (numbers_.try_emplace(object, numbers_.size()).second) objects_.push_back(object);
}

std::optional<GraphWriter> GraphWriter::of(std::initializer_list<const Object*> roots) {
  GraphWriter graph;
  for (const Object* root : roots) graph.add(root);
  for (size_t next = 0; next < graph.objects_.size(); next++) {
    const Object* object = graph.objects_[next];
    const Klass* klass = object->klass();
    if (jdk::string.is_exactly(klass) || graph.constants_.contains(object)) continue;
    if (!can_be_copied(klass)) return std::nullopt;
    if (std::ranges::count(graph.classes_, klass) == 0) graph.classes_.push_back(klass);
    Snapshot(object).get()->for_each_reference(
        [&](NarrowRef* field) { graph.add(decode(*field)); });
  }
  return graph;
}

void GraphWriter::write_copy(Writer& image, const Object* object) const {
  const Snapshot snapshot(object);
  snapshot.get()->for_each_reference([&](NarrowRef* field) { *field = number_of(decode(*field)); });
  image.number(std::ranges::find(classes_, object->klass()) - classes_.begin());
  image.text(snapshot.body());
}

void GraphWriter::write(Writer& image) const {
  image.number(classes_.size());
  for (const Klass* klass : classes_) image.text(klass->name->view());
  image.number(objects_.size());
  for (const Object* object : objects_) {
    if (jdk::string.is_exactly(object->klass())) {
      image.number(String);
      image.text(string_text(object));
      continue;
    }
    if (const auto constant = constants_.find(object); constant != constants_.end()) {
      image.number(Constant);
      image.text(constant->second->holder->name->view());
      image.text(constant->second->name->view());
    } else {
      image.number(Copy);
      write_copy(image, object);
    }
    image.number(object->mark().hash());
  }
}

std::optional<RestoredGraph> restore_graph(Reader& image) {
  RestoredGraph graph;
  graph.classes.resize(image.number());
  for (Klass*& klass : graph.classes) link_class(klass = boot_class(image.text()));

  const auto count = static_cast<int32_t>(image.number());
  graph.objects = new_array_of(jdk::object.get(), count + 1);
  std::vector<int32_t> copies;
  std::vector<uint32_t> links;
  for (int32_t number = 1; number <= count; number++) {
    const uint32_t sort = image.number();
    if (sort == String) {
      graph.objects.put(number, intern_string(image.text()));
      continue;
    }
    Object* object = sort == Constant ? read_constant(image)
                                      : read_copy(image, graph.classes[image.number()], links);
    if (object == nullptr || !take_hash(object, image.number())) return std::nullopt;
    graph.objects.put(number, object);
    if (sort == Copy) copies.push_back(number);
  }

  auto link = links.begin();
  for (const int32_t number : copies) {
    graph.objects->at(number)->for_each_reference(
        [&](NarrowRef* field) { store_reference(field, graph.objects->at(*link++)); });
  }
  return graph;
}

}  // namespace cortado::boot_image
