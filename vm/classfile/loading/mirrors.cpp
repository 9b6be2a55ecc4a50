// Mirrors, and the classes that have no class file: arrays and primitive types.
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/classfile/loading/class_registry.hpp"
#include "vm/classfile/loading/field_layout.hpp"
#include "vm/classfile/loading/modules.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/from_above.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

const JdkField<Object*> component_type{"java/lang/Class", "componentType"};
const JdkField<Object*> class_data_field{"java/lang/Class", "classData"};

Klass*& primitive_entry(BasicType type) {
  return vm().classes->primitives[&info(type) - basic_type_table];
}

// It shares the loader, the package and the fate of `companion`.
Klass* new_klass_without_file(const Klass* companion, std::string_view name, unsigned visibility) {
  Cohort& cohort = cohort_of(companion);
  auto* klass = cohort.arena.make<Klass>();
  klass->name = cohort.intern(name);
  klass->access = {static_cast<uint16_t>(visibility | AccessFlags::Abstract | AccessFlags::Final)};
  klass->loader = companion->loader;
  klass->mortal_cohort = companion->mortal_cohort;
  klass->package = companion->package;
  klass->state = ClassState::Initialized;
  return klass;
}

void make_primitive_klass(BasicType type) {
  Klass* klass = new_klass_without_file(jdk::object.get(), info(type).keyword, AccessFlags::Public);
  klass->kind = KlassKind::Primitive;
  klass->type = type;
  create_mirror(klass);
  primitive_entry(type) = klass;
}

Klass* make_array_klass(Klass* element) {
  Klass* klass = new_klass_without_file(element, '[' + element->descriptor(),
                                        element->access.bits & AccessFlags::Public);
  klass->kind = element->is_primitive() ? KlassKind::PrimitiveArray : KlassKind::ReferenceArray;
  klass->layout = LayoutHelper::of_array(info(element->type).size);
  klass->element = element;
  Klass* const interfaces[] = {jdk::cloneable.get(), jdk::serializable.get()};
  set_supertypes(*klass, jdk::object.get(), interfaces);
  klass->vtable = klass->super->vtable;
  create_mirror(klass);
  return klass;
}

}  // namespace

void create_mirror(Klass* klass, const Handle& protection_domain, const Handle& class_data) {
  const Klass* mirror_klass = vm().classes->mirror_klass;
  if (mirror_klass == nullptr) return;
  const uint32_t statics_start = align_up(mirror_klass->fields_end, object_alignment);
  lay_out_static_fields(*klass, statics_start);
  const uint32_t size = align_up(statics_start + klass->static_fields_size, object_alignment);

  Object* mirror = install_header(allocate_in_heap(size), mirror_klass);
  mirror->set<uint32_t>(object_offsets::mirrored_klass, narrow_pointer(klass));
  mirror->set<uint32_t>(object_offsets::mirror_size, size);
  mirror->set<uint32_t>(object_offsets::mirror_static_reference_count,
                        klass->static_reference_count);
  jdk::class_loader_of_class.set(mirror, klass->loader->object());
  jdk::class_module.set(mirror, klass->package->module->object());
  jdk::class_protection_domain.set(mirror, protection_domain.get());
  release::describe_in_mirror(mirror, klass, protection_domain.get());
  class_data_field.set(mirror, class_data.get());
  if (klass->is_array()) component_type.set(mirror, klass->element->mirror());
  klass->mirror_root = cohort_of(klass).keep(mirror);
  vm().heap->note_slow_allocation(JavaThread::current(), mirror);
}

void load_first_classes() {
  link_class(jdk::object.get());
  vm().classes->mirror_klass = jdk::klass.get();
  for (Klass* early : std::vector(vm().classes->all_classes)) create_mirror(early);
  for (const BasicType type : primitive_types) make_primitive_klass(type);
  make_primitive_klass(BasicType::Void);
  link_class(jdk::klass.get());
}

Klass* primitive_klass(BasicType type) { return primitive_entry(type); }

Klass* array_of(Klass* element) {
  Klass* known = element->array_klass;
  if (known != nullptr) return known;
  const PinnedClasses pinned(element);
  Klass* made = make_array_klass(element);
  if (!element->array_klass.compare_exchange_strong(known, made)) return known;
  publish_class(made);
  return made;
}

}  // namespace cortado
