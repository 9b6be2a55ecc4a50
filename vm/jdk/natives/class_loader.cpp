// The natives that find and define classes, for Class.forName, ClassLoader and Lookup.

#include "vm/classfile/linking/access.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/jdk/accelerators/accelerators.hpp"
#include "vm/jdk/entry.hpp"
#include "vm/oops/descriptor.hpp"
#include "vm/runtime/strings.hpp"

namespace cortado {
namespace {

// The flags of Lookup.defineClass and defineHiddenClass.
enum DefinitionFlag : uint8_t { Nestmate = 1, Hidden = 2, Strong = 4, VmAnnotations = 8 };

// Programs pass any text as a name.
bool fits_in_class_file(std::string_view name) {
  constexpr size_t longest_name = UINT16_MAX;
  const bool is_bad_array = name.starts_with('[') && !is_field_descriptor(name);
  return !name.empty() && !is_bad_array && name.size() <= longest_name;
}

// A loader written in Java is asked even for a malformed name, and words its own refusal.
Klass* find_class_named(LoaderData* loader, std::string_view name) {
  return fits_in_class_file(name) ? find_class(loader, name) : nullptr;
}

ClassDefinition definition_of(const char* name, const jbyte* bytes, jsize length, jobject domain) {
  ClassDefinition definition;
  definition.class_file = {reinterpret_cast<const uint8_t*>(bytes), static_cast<size_t>(length)};
  if (name != nullptr) definition.expected_name = name;
  definition.protection_domain = resolve(domain);
  return definition;
}

}  // namespace

CORTADO_ENTRY jobject JVM_FindPrimitiveClass(JNIEnv*, const char* name) {
  return enter_vm([&] {
    for (const BasicTypeInfo& type : basic_type_table) {
      if (type.keyword == name && type.letter != 'L') {
        return primitive_klass(type_of_letter(type.letter))->mirror();
      }
    }
    throw_new(errors::class_not_found, name);
  });
}

CORTADO_ENTRY jobject JVM_FindClassFromBootLoader(JNIEnv*, const char* name) {
  return enter_vm([&] {
    const Klass* klass = find_class_named(LoaderData::boot(), name);
    return klass == nullptr ? nullptr : klass->mirror();
  });
}

// Class.forName.
CORTADO_ENTRY jobject JVM_FindClassFromCaller(JNIEnv*, const char* name, jboolean initialize,
                                              jobject loader, jclass /*caller*/) {
  return enter_vm([&] {
    Klass* klass = find_class_named(LoaderData::of(resolve(loader)), name);
    if (klass == nullptr) throw_new(errors::class_not_found, name);
    if (initialize && !klass->is_array()) initialize_class(klass);
    return klass->mirror();
  });
}

CORTADO_ENTRY jobject JVM_FindLoadedClass(JNIEnv*, jobject loader, jstring name) {
  return enter_vm([&]() -> Object* {
    if (name == nullptr) return nullptr;
    const std::string text = with_slashes(string_text(resolve(name)));
    LoaderData* data = LoaderData::of(resolve(loader));
    const Klass* klass = find_loaded_class(data, text);
    if (klass == nullptr) klass = define_from_image(data, text);
    return klass == nullptr ? nullptr : klass->mirror();
  });
}

CORTADO_ENTRY jobject JVM_DefineClassWithSource(JNIEnv*, const char* name, jobject loader,
                                                const jbyte* bytes, jsize length, jobject domain,
                                                const char* source) {
  return enter_vm([&] {
    ClassDefinition definition = definition_of(name, bytes, length, domain);
    definition.loader = LoaderData::of(resolve(loader));
    definition.source = source == nullptr ? "__JVM_DefineClass__" : source;
    const Klass* klass = define_class(definition);
    note_defined_by_loader(klass);
    return klass->mirror();
  });
}

// Lookup has checked that the new class is in the package of `lookup`.
CORTADO_ENTRY jobject JVM_LookupDefineClass(JNIEnv*, jclass lookup, const char* name,
                                            const jbyte* bytes, jsize length, jobject domain,
                                            jboolean initialize, jint flags, jobject class_data) {
  return enter_vm([&] {
    Klass* lookup_class = klass_of_mirror(require_non_null(resolve(lookup)));
    const std::string source = lookup_class->external_name();
    ClassDefinition definition = definition_of(name, bytes, length, domain);
    definition.loader = lookup_class->loader;
    definition.source = source;
    definition.is_hidden = (flags & Hidden) != 0;
    definition.can_die_alone = definition.is_hidden && (flags & Strong) == 0;
    definition.has_vm_annotations = (flags & VmAnnotations) != 0;
    definition.nest_host = (flags & Nestmate) != 0 ? nest_host_of(lookup_class) : nullptr;
    definition.class_data = resolve(class_data);

    Klass* klass = define_class(definition);
    const PinnedClasses pinned(klass);
    link_class(klass);
    if (initialize) initialize_class(klass);
    return klass->mirror();
  });
}

}  // namespace cortado
