// The natives of jdk.internal.reflect.ConstantPool, through which the library's annotation parser
// reads names and numbers. Nobody has checked the indexes in an annotation, so each is checked
// here.

#include <algorithm>
#include <initializer_list>

#include "vm/classfile/linking/resolution.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/jdk/entry.hpp"
#include "vm/jdk/object_arrays.hpp"
#include "vm/jdk/reflection/reflection.hpp"
#include "vm/runtime/strings.hpp"

namespace cortado {
namespace {

using Tag = ConstantTag;
using Tags = std::initializer_list<Tag>;

constexpr Tags method_tags{Tag::Methodref, Tag::InterfaceMethodref};
constexpr Tags member_tags{Tag::Fieldref, Tag::Methodref, Tag::InterfaceMethodref};
constexpr Tags named_tags{Tag::Fieldref, Tag::Methodref, Tag::InterfaceMethodref,
                          Tag::InvokeDynamic};

const JdkClass pool_class{"jdk/internal/reflect/ConstantPool"};
// The mirror of the pool's class. Each native gets it as an argument.
const JdkField<Object*> pool_owner{"jdk/internal/reflect/ConstantPool", "constantPoolOop"};

void check_index(const ConstantPool& pool, int index) {
  if (index <= 0 || index >= pool.size()) {
    throw_new(errors::illegal_argument, "Constant pool index out of bounds");
  }
}

// Enters the VM, and calls `read(owner)` if the entry has one of these tags.
template <typename Read>
auto read_entry(jobject mirror, int index, Tags tags, Read read) {
  return enter_vm([&] {
    Klass* owner = resolve_klass(mirror);
    check_index(owner->pool, index);
    if (std::ranges::find(tags, owner->pool.tag(index)) == tags.end()) {
      throw_new(errors::illegal_argument, "Wrong type at constant pool index");
    }
    return read(owner);
  });
}

template <typename T>
T read_number(jobject mirror, int index, Tag tag) {
  return read_entry(mirror, index, {tag},
                    [&](Klass* owner) { return from_slot<T>(owner->pool.number(index)); });
}

// How the class of an entry is found: null is the answer when it is not to be loaded.
using ClassFinder = Klass* (*)(Klass* owner, int index);

Klass* class_if_loaded(Klass* owner, int index) {
  if (Klass* resolved = resolved_class_at(owner, index)) return resolved;
  return find_loaded_class(owner->loader, owner->pool.class_name(index)->view());
}

jobject read_class(jobject mirror, int index, ClassFinder find) {
  return read_entry(mirror, index, {Tag::Class}, [&](Klass* owner) {
    const Klass* klass = find(owner, index);
    return klass == nullptr ? nullptr : klass->mirror();
  });
}

template <auto Lookup, auto Reflect>
jobject read_member(jobject mirror, int index, Tags tags, ClassFinder find) {
  return read_entry(mirror, index, tags, [&](Klass* owner) -> Object* {
    Klass* holder = find(owner, owner->pool.first_link(index));
    if (holder == nullptr) return nullptr;
    const NameAndType wanted = owner->pool.name_and_type(index);
    auto* member = Lookup(holder, wanted.name, wanted.descriptor);
    if (member == nullptr) {
      throw_new("java/lang/RuntimeException", "Unable to look up {} in target class",
                wanted.name->view());
    }
    return Reflect(member);
  });
}

Array* new_string_array(std::initializer_list<const Symbol*> symbols) {
  return new_array_from(jdk::string, symbols,
                        [](const Symbol* symbol) { return new_string(symbol->view()); });
}

}  // namespace

CORTADO_ENTRY jobject JVM_GetClassConstantPool(JNIEnv*, jclass mirror) {
  return enter_vm([&]() -> Object* {
    if (resolve_klass(mirror)->kind != KlassKind::Instance) return nullptr;
    Object* pool = new_instance(pool_class.initialized());
    pool_owner.set(pool, resolve(mirror));
    return pool;
  });
}

CORTADO_ENTRY jint JVM_ConstantPoolGetSize(JNIEnv*, jobject, jobject mirror) {
  return enter_vm([&] { return resolve_klass(mirror)->pool.size(); });
}

CORTADO_ENTRY jbyte JVM_ConstantPoolGetTagAt(JNIEnv*, jobject, jobject mirror, jint index) {
  return enter_vm([&] {
    const ConstantPool& pool = resolve_klass(mirror)->pool;
    check_index(pool, index);
    return static_cast<jbyte>(pool.tag(index));
  });
}

CORTADO_ENTRY jint JVM_ConstantPoolGetIntAt(JNIEnv*, jobject, jobject mirror, jint index) {
  return read_number<jint>(mirror, index, Tag::Integer);
}

CORTADO_ENTRY jlong JVM_ConstantPoolGetLongAt(JNIEnv*, jobject, jobject mirror, jint index) {
  return read_number<jlong>(mirror, index, Tag::Long);
}

CORTADO_ENTRY jfloat JVM_ConstantPoolGetFloatAt(JNIEnv*, jobject, jobject mirror, jint index) {
  return read_number<jfloat>(mirror, index, Tag::Float);
}

CORTADO_ENTRY jdouble JVM_ConstantPoolGetDoubleAt(JNIEnv*, jobject, jobject mirror, jint index) {
  return read_number<jdouble>(mirror, index, Tag::Double);
}

CORTADO_ENTRY jobject JVM_ConstantPoolGetUTF8At(JNIEnv*, jobject, jobject mirror, jint index) {
  return read_entry(mirror, index, {Tag::Utf8},
                    [&](Klass* owner) { return new_string(owner->pool.text(index)); });
}

CORTADO_ENTRY jobject JVM_ConstantPoolGetStringAt(JNIEnv*, jobject, jobject mirror, jint index) {
  return read_entry(mirror, index, {Tag::String},
                    [&](Klass* owner) { return *resolve_constant_at(owner, index); });
}

CORTADO_ENTRY jobject JVM_ConstantPoolGetClassAt(JNIEnv*, jobject, jobject mirror, jint index) {
  return read_class(mirror, index, resolve_class_at);
}

CORTADO_ENTRY jobject JVM_ConstantPoolGetClassAtIfLoaded(JNIEnv*, jobject, jobject mirror,
                                                         jint index) {
  return read_class(mirror, index, class_if_loaded);
}

CORTADO_ENTRY jobject JVM_ConstantPoolGetMethodAt(JNIEnv*, jobject, jobject mirror, jint index) {
  return read_member<lookup_method, new_reflected_method>(mirror, index, method_tags,
                                                          resolve_class_at);
}

CORTADO_ENTRY jobject JVM_ConstantPoolGetMethodAtIfLoaded(JNIEnv*, jobject, jobject mirror,
                                                          jint index) {
  return read_member<lookup_method, new_reflected_method>(mirror, index, method_tags,
                                                          class_if_loaded);
}

CORTADO_ENTRY jobject JVM_ConstantPoolGetFieldAt(JNIEnv*, jobject, jobject mirror, jint index) {
  return read_member<lookup_field, new_reflected_field>(mirror, index, {Tag::Fieldref},
                                                        resolve_class_at);
}

CORTADO_ENTRY jobject JVM_ConstantPoolGetFieldAtIfLoaded(JNIEnv*, jobject, jobject mirror,
                                                         jint index) {
  return read_member<lookup_field, new_reflected_field>(mirror, index, {Tag::Fieldref},
                                                        class_if_loaded);
}

CORTADO_ENTRY jint JVM_ConstantPoolGetClassRefIndexAt(JNIEnv*, jobject, jobject mirror,
                                                      jint index) {
  return read_entry(mirror, index, member_tags,
                    [&](Klass* owner) { return owner->pool.first_link(index); });
}

CORTADO_ENTRY jint JVM_ConstantPoolGetNameAndTypeRefIndexAt(JNIEnv*, jobject, jobject mirror,
                                                            jint index) {
  return read_entry(mirror, index, named_tags,
                    [&](Klass* owner) { return owner->pool.second_link(index); });
}

CORTADO_ENTRY jobject JVM_ConstantPoolGetMemberRefInfoAt(JNIEnv*, jobject, jobject mirror,
                                                         jint index) {
  return read_entry(mirror, index, member_tags, [&](Klass* owner) {
    const ConstantPool& pool = owner->pool;
    const NameAndType member = pool.name_and_type(index);
    return new_string_array(
        {pool.class_name(pool.first_link(index)), member.name, member.descriptor});
  });
}

CORTADO_ENTRY jobject JVM_ConstantPoolGetNameAndTypeRefInfoAt(JNIEnv*, jobject, jobject mirror,
                                                              jint index) {
  return read_entry(mirror, index, {Tag::NameAndType}, [&](Klass* owner) {
    const ConstantPool& pool = owner->pool;
    return new_string_array(
        {pool.symbol(pool.first_link(index)), pool.symbol(pool.second_link(index))});
  });
}

}  // namespace cortado
