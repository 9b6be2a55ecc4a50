// What Unsafe tells about the layout of objects, and its ways around the language's rules.
#include <cstdlib>
#include <vector>

#include "vm/classfile/loading/class_loading.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/jdk/jni/function_table.hpp"
#include "vm/jdk/natives/unsafe.hpp"
#include "vm/jdk/reflection/reflection.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/library/builtins.hpp"
#include "vm/runtime/strings.hpp"

namespace cortado {
namespace {

const Field* checked_field(const Object* reflected, bool is_static) {
  const Field* field = field_of_reflected(reflected);
  if (field->is_static() != is_static) throw_new(errors::illegal_argument);
  return field;
}

template <bool IsStatic>
int64_t field_offset(Object* /*unsafe*/, Object* reflected) {
  return checked_field(reflected, IsStatic)->offset;
}

int64_t named_field_offset(Object* /*unsafe*/, Object* mirror, Object* name) {
  const std::string wanted = string_text(name);
  for (const Field& field : klass_of_mirror(mirror)->fields) {
    if (!field.is_injected && field.name->view() == wanted) return field.offset;
  }
  throw_new(errors::internal, wanted);
}

Object* static_field_base(Object* /*unsafe*/, Object* reflected) {
  return checked_field(reflected, /*is_static=*/true)->holder->mirror();
}

int32_t array_index_scale(Object* /*unsafe*/, Object* mirror) {
  const Klass* klass = klass_of_mirror(mirror);
  if (!klass->is_array()) {
    throw_new(errors::illegal_argument, "{} is not an array class", klass->external_name());
  }
  return static_cast<int32_t>(klass->element_size());
}

int32_t array_base_offset(Object* unsafe, Object* mirror) {
  return object_offsets::array_elements(array_index_scale(unsafe, mirror));
}

bool should_be_initialized(Object* /*unsafe*/, Object* mirror) {
  const Klass* klass = klass_of_mirror(mirror);
  return klass->kind == KlassKind::Instance && !klass->is_initialized();
}

void ensure_initialized(Object* unsafe, Object* mirror) {
  if (should_be_initialized(unsafe, mirror)) initialize_class(klass_of_mirror(mirror));
}

Object* allocate_instance(Object* /*unsafe*/, Object* mirror) {
  return jni::allocate_instance(klass_of_mirror(require_non_null(mirror)));
}

Object* define(Object* /*unsafe*/, Object* name, Array* bytes, int32_t offset, int32_t length,
               Object* loader, Object* protection_domain) {
  if (offset < 0 || offset > bytes->length() - length) throw_new(errors::array_index);
  const auto content = bytes->elements<uint8_t>().subspan(offset, length);
  const std::vector<uint8_t> class_file(content.begin(), content.end());
  std::optional<std::string> expected_name;
  if (name != nullptr) expected_name = with_slashes(string_text(name));
  return define_class({.class_file = class_file,
                       .loader = LoaderData::of(loader),
                       .expected_name = expected_name,
                       .source = "Unsafe.defineClass",
                       .protection_domain = protection_domain})
      ->mirror();
}

void throw_unchecked(Object* /*unsafe*/, Object* throwable) {
  throw_object(require_non_null(throwable));
}

Object* read_full_pointer(Object* /*unsafe*/, int64_t address) {
  return *unsafe_address<Object*>(nullptr, address);
}

int32_t load_average(Object* /*unsafe*/, Array* averages, int32_t count) {
  return getloadavg(averages->elements<double>().data(), count);
}

const BuiltinTable class_builtins{
    unsafe_class,
    {
        builtin<do_nothing>("registerNatives", "()V"),
        builtin<field_offset<false>>("objectFieldOffset0", "(Ljava/lang/reflect/Field;)J"),
        builtin<named_field_offset>("objectFieldOffset1", "(Ljava/lang/Class;Ljava/lang/String;)J"),
        builtin<field_offset<true>>("staticFieldOffset0", "(Ljava/lang/reflect/Field;)J"),
        builtin<static_field_base>("staticFieldBase0",
                                   "(Ljava/lang/reflect/Field;)Ljava/lang/Object;"),
        builtin<array_base_offset>("arrayBaseOffset0", "(Ljava/lang/Class;)I"),
        builtin<array_index_scale>("arrayIndexScale0", "(Ljava/lang/Class;)I"),
        builtin<should_be_initialized>("shouldBeInitialized0", "(Ljava/lang/Class;)Z"),
        builtin<ensure_initialized>("ensureClassInitialized0", "(Ljava/lang/Class;)V"),
        builtin<allocate_instance>("allocateInstance", "(Ljava/lang/Class;)Ljava/lang/Object;"),
        builtin<define>("defineClass0",
                        "(Ljava/lang/String;[BIILjava/lang/ClassLoader;"
                        "Ljava/security/ProtectionDomain;)Ljava/lang/Class;"),
        builtin<throw_unchecked>("throwException", "(Ljava/lang/Throwable;)V"),
        builtin<read_full_pointer>("getUncompressedObject", "(J)Ljava/lang/Object;"),
        builtin<load_average>("getLoadAverage0", "([DI)I"),
    }};

// With no vector instructions to offer, the Vector API runs on its own loops in Java.
int32_t max_lane_count() { return -1; }
Object* vector_features() { return new_string(""); }

const BuiltinTable vector_builtins{
    "jdk/internal/vm/vector/VectorSupport",
    {
        builtin<do_nothing>("registerNatives", "()I"),
        builtin<max_lane_count>("getMaxLaneCount", "(Ljava/lang/Class;)I"),
        builtin<vector_features>("getCPUFeatures", "()Ljava/lang/String;"),
    }};

}  // namespace
}  // namespace cortado
