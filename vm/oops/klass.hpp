// A Klass is the VM's description of a type. (The K keeps it apart from the java.lang.Class object
// that a program sees, which is called its mirror.)
//
// Every object points to its Klass, which answers the three questions asked most often.
//
// How big is this object? The layout helper says so in one word.
//
// Is it a T? The display lists the superclasses by depth, so for a class T it is one comparison:
//
//   ArrayList's display   [ Object | AbstractCollection | AbstractList | ArrayList | - ... ]
//   is it an AbstractList, whose depth is 2?               ^
//
// Which method does this call reach? A subclass's vtable starts as a copy of its superclass's, so a
// method has one index in all of them. Interfaces have no such order: the itable is searched for
// the interface, and its entry holds that interface's methods.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "vm/oops/members.hpp"

namespace cortado {

struct Object;
class JavaThread;
class LoaderData;
struct Package;

// Positive: the size of an instance. Negative: minus the size of an array's element. Zero: the
// instances are mirrors, and each holds its own size.
struct LayoutHelper {
  int32_t value = 0;

  static LayoutHelper of_instance(size_t size) { return {static_cast<int32_t>(size)}; }
  static LayoutHelper of_array(size_t element_size) {
    return {-static_cast<int32_t>(element_size)};
  }

  bool is_instance() const { return value > 0; }
  bool is_array() const { return value < 0; }
  bool is_mirror() const { return value == 0; }
  size_t instance_size() const { return value; }
  size_t element_size() const { return -value; }
};

enum class KlassKind : uint8_t { Instance, ReferenceArray, PrimitiveArray, Primitive };

// Which subclass of java.lang.ref.Reference this is, if any.
enum class ReferenceKind : uint8_t { None, Soft, Weak, Final, Phantom };

enum class ClassState : uint8_t { Loaded, Linked, BeingInitialized, Initialized, Erroneous };

struct ItableEntry {
  Klass* interface;
  std::atomic<Method*>* methods;  // by vtable_index; each is selected at its first call
};

struct Klass {
  static constexpr int display_size = 8;

  // The header: what running code and the collector read.
  LayoutHelper layout;
  KlassKind kind = KlassKind::Instance;
  ReferenceKind reference_kind = ReferenceKind::None;
  std::atomic<ClassState> state = ClassState::Loaded;
  // This class's place in a display; display_size for interfaces, arrays and very deep classes.
  uint8_t depth = display_size;
  std::span<uint32_t> reference_offsets;  // of an instance's fields, ascending
  Cohort* mortal_cohort = nullptr;        // null if the class is never unloaded
  bool is_class_loader = false;           // java.lang.ClassLoader or a subclass
  std::span<Method*> vtable;
  std::span<ItableEntry> itable;  // every interface, direct or inherited
  const Klass* display[display_size] = {};
  Klass* element = nullptr;  // of an array: its component type
  uint32_t fields_end = 0;   // where a subclass's fields may start
  // Of a primitive Klass: which one. Of every other: Reference.
  BasicType type = BasicType::Reference;
  bool has_finalizer = false;
  bool is_hidden = false;
  bool is_from_image = false;        // read from the JDK's file of modules, and so trusted
  bool is_synthesized = false;       // written by the VM, and so neither verified nor denied access
  bool has_default_methods = false;  // of an interface: it declares an instance method with code

  const Symbol* name = nullptr;  // "java/lang/String", "[I", "int"; if hidden, "Name+0x..."
  AccessFlags access;
  uint16_t major_version = 0;
  uint16_t minor_version = 0;
  uint16_t this_class_index = 0;
  Klass* super = nullptr;  // java.lang.Object for an interface or an array
  std::span<Klass*> interfaces;
  std::span<Field> fields;
  std::span<Method> methods;
  ConstantPool pool;
  Attributes attributes;
  uint32_t static_fields_size = 0;
  uint32_t static_reference_count = 0;

  LoaderData* loader = nullptr;
  Package* package = nullptr;  // of an array: its innermost element's
  Object** mirror_root = nullptr;
  std::atomic<Klass*> array_klass = nullptr;  // see array_of
  std::atomic<Klass*> nest_host = nullptr;    // see nest_host_of
  JavaThread* initializing_thread = nullptr;
  Object** initialization_error = nullptr;

  Object* mirror() const { return *mirror_root; }
  bool is_interface() const { return access.is_interface(); }
  bool is_array() const { return element != nullptr; }
  bool is_primitive() const { return kind == KlassKind::Primitive; }
  bool is_initialized() const { return state == ClassState::Initialized; }
  size_t element_size() const { return layout.element_size(); }

  bool is_subtype_of(const Klass* other) const {
    if (other->depth < display_size) return display[other->depth] == other;
    return this == other || is_subtype_by_search(other);
  }

  const ItableEntry* itable_entry(const Klass* interface) const {
    for (const ItableEntry& entry : itable) {
      if (entry.interface == interface) return &entry;
    }
    return nullptr;
  }

  // These look at this class alone, and give null if it declares no such member.
  Method* declared_method(const Symbol* method_name, const Symbol* descriptor) const;
  Field* declared_field(const Symbol* field_name, const Symbol* descriptor) const;

  std::optional<Bytes> attribute(std::string_view attribute_name) const {
    return attributes.find(pool, attribute_name);
  }
  // Null without a SourceFile attribute.
  const Symbol* source_file() const;
  // As Class.getName gives it: "java.lang.String", "[I", "Main$$Lambda$1/0x...".
  std::string external_name() const;
  // "Ljava/lang/String;", "[I", "I".
  std::string descriptor() const;

 private:
  bool is_subtype_by_search(const Klass* other) const;
};

// For generated code.
namespace klass_offsets {
inline constexpr int layout_helper = offsetof(Klass, layout);
inline constexpr int state = offsetof(Klass, state);
inline constexpr int depth = offsetof(Klass, depth);
inline constexpr int vtable = offsetof(Klass, vtable);
inline constexpr int itable = offsetof(Klass, itable);
inline constexpr int display = offsetof(Klass, display);
inline constexpr int element = offsetof(Klass, element);
inline constexpr int mirror_root = offsetof(Klass, mirror_root);
}  // namespace klass_offsets

static_assert(klass_offsets::layout_helper == 0);

}  // namespace cortado
