#include "codecache/compiler/parser/field_changes.hpp"

#include <algorithm>
#include <atomic>

#include "vm/base/flags.hpp"
#include "vm/classfile/bytecode/bytecode.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/classfile/verifier/verifier.hpp"
#include "vm/oops/class_versions.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::ir {
namespace {

struct FieldName {
  std::string_view holder;
  std::string_view name;
};

// None of these is volatile, yet a thread must see a change that it has not synchronized with. So
// each use is a fresh load. docs/internals/compiler.md has the same table.
//
// The VM's other stores need no row. They go to a volatile field or a new object, or happen in a
// native call of the thread that needs the value, and every call is a Barrier. MethodHandle.form is
// replaced although it is final, but only by a form that does the same.
constexpr FieldName changed_behind_our_back[] = {
    // By the collector, at any poll.
    {"java/lang/ref/Reference", "referent"},
    {"java/lang/ref/Reference", "discovered"},
    {"java/lang/ref/SoftReference", "clock"},
    // By setIn, setOut and setErr, although they are final.
    {"java/lang/System", "in"},
    {"java/lang/System", "out"},
    {"java/lang/System", "err"},
    // By the VM, as the thread starts and ends. isAlive reads it.
    {"java/lang/Thread", "eetop"},
    // By setTarget, although it is final. MutableCallSite.syncAll leaves the rest to the VM.
    {"java/lang/invoke/CallSite", "target"},
    // By closing a shared arena, whose memory is then freed. The second is JDK 17's.
    {"jdk/internal/foreign/MemorySessionImpl", "state"},
    {"jdk/internal/foreign/SharedScope", "state"},
};

bool is_changed_behind_our_back(const Field& field) {
  return field.holder->loader->is_boot() &&
         std::ranges::any_of(changed_behind_our_back, [&](const FieldName& row) {
           return row.name == field.name->view() && row.holder == field.holder->name->view();
         });
}

// It goes by name alone, since resolving could load classes. That errs on the safe side.
void find_writers_of_statics(const Klass& klass) {
  Vector<const Symbol*> written;
  for (const Method& method : klass.methods) {
    if (method.is_class_initializer()) continue;
    for_each_bytecode(method.code, [&](const Bytecode& bytecode) {
      if (bytecode.opcode == Opcode::putstatic)
        written.push_back(klass.pool.name_and_type(bytecode.index).name);
    });
  }
  std::ranges::sort(written);
  for (const Field& field : klass.fields) {
    std::atomic_ref(field.writers) = std::ranges::binary_search(written, field.name)
                                         ? Writers::Others
                                         : Writers::OnlyInitializer;
  }
}

// In a class file from before Java 9, any of a class's methods may store to its final fields. Few
// do, and many libraries are that old, so for a static field it pays to look.
bool may_be_reassigned(const Field& final_field) {
  const Klass& holder = *final_field.holder;
  if (holder.major_version >= class_version::java_9) return false;
  // The library makes the classes of bound method handles in an old format, but with true finals.
  if (vm().flags.AggressiveInlining && holder.name->view().starts_with("java/lang/invoke/"))
    return false;
  if (!final_field.is_static() || is_unverified_on_request(holder)) return true;
  const std::atomic_ref writers(final_field.writers);
  if (writers == Writers::Unknown) find_writers_of_statics(holder);
  return writers == Writers::Others;
}

// Reflection can change most final instance fields, but not those of the JDK's method handles, or
// of a String.
bool is_really_final(const Field& field) {
  if (!field.access.is_final()) return false;
  const bool is_trusted =
      field.is_trusted_final() || is_stable(field) ||
      field.holder->name->view().starts_with("java/lang/invoke/") ||
      (vm().flags.AggressiveInlining && field.holder->name->view() == "java/lang/String");
  return is_trusted && !may_be_reassigned(field);
}

}  // namespace

Memory memory_of(const Field& field) {
  if (field.access.is_volatile() || is_changed_behind_our_back(field)) return Memory::Unknown;
  if (field.is_static() && !field.holder->is_initialized()) return Memory::Plain;
  if (is_really_final(field)) return Memory::Final;
  return is_stable(field) ? Memory::Stable : Memory::Plain;
}

bool is_stable(const Field& field) {
  const auto annotations =
      field.holder->loader->is_boot() ? field.attribute("RuntimeVisibleAnnotations") : std::nullopt;
  if (!annotations || annotations->size() < 4) return false;
  const ConstantPool& pool = field.holder->pool;
  const int type = read_u2(&(*annotations)[2]);  // nothing has checked an annotation's indexes
  return pool.tag(type) == ConstantTag::Utf8 &&
         pool.text(type) == "Ljdk/internal/vm/annotation/Stable;";
}

}  // namespace cortado::ir
