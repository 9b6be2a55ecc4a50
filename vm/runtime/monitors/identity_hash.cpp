#include "vm/runtime/monitors/identity_hash.hpp"

#include <atomic>
#include <functional>
#include <string>

#include "vm/base/function_ref.hpp"
#include "vm/base/host.hpp"
#include "vm/base/random_stream.hpp"
#include "vm/oops/symbol.hpp"
#include "vm/runtime/from_above.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/library/thread_fields.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/threads/java_thread.hpp"

namespace cortado {
namespace {

const JdkClass module_class{"java/lang/Module"};

// Never 0, which stands for a sequence that has not begun.
uint32_t state_from(uint64_t random_bits) { return static_cast<uint32_t>(random_bits >> 32) | 1; }

uint32_t state_from(std::string_view name) {
  return state_from(std::hash<std::string_view>()(name));
}

// A thread's id depends only on how many threads were made before it.
uint32_t first_state_of(const JavaThread& thread) {
  if (const std::optional<uint64_t> seed = host().draw_identity_hash_seed())
    return state_from(*seed);
  const Object* object = thread.thread_object;
  return state_from(RandomStream(object == nullptr ? 0 : jdk::thread_id.get(object)).next());
}

// Marsaglia's xorshift.
uint32_t draw_from_thread() {
  JavaThread& thread = JavaThread::current();
  uint32_t& state = thread.hash_state;
  if (state == 0) state = first_state_of(thread);
  state ^= state << 13;
  state ^= state >> 17;
  state ^= state << 5;
  return state;
}

uint32_t draw_from_vm() {
  static std::atomic<uint64_t> drawn = 0;
  return static_cast<uint32_t>(RandomStream(drawn++).next());
}

// The library hashes its classes and modules as it links and caches things, in whichever thread
// gets there first, and not at all if the boot image has done it. So these go by name. Empty for
// others.
std::string lasting_name_of(const Object* object) {
  if (module_class.is_exactly(object->klass())) {
    if (const Object* name = jdk::module_name.get(object)) return string_text(name);
    return jdk::module_loader.get(object) == nullptr ? "unnamed" : "";
  }
  if (!object->klass()->layout.is_mirror()) return "";
  const Klass* klass = klass_of_mirror(object);
  return is_boot_class(klass) && !klass->is_hidden ? klass->name->c_str() : "";
}

// Another thread may be locking the object meanwhile, or giving it a hash.
int32_t hash_or_draw(Object* object, FunctionRef<uint32_t()> draw) {
  MarkWord mark = object->mark();
  while (mark.hash() == 0) {
    const uint32_t hash = draw() >> MarkWord::hash_shift;
    if (object->compare_and_set_mark(mark, mark.with_hash(hash))) mark = mark.with_hash(hash);
  }
  return static_cast<int32_t>(mark.hash());
}

}  // namespace

int32_t identity_hash(Object* object) {
  if (object == nullptr) return 0;
  return hash_or_draw(object, [&] {
    const std::string name = host_traits().repeats_thread_order ? "" : lasting_name_of(object);
    // One of the bits that are kept is set, since a hash of 0 would mean "none yet".
    return name.empty() ? draw_from_thread() : state_from(name) | 1U << 31;
  });
}

int32_t identity_hash_for_vm(Object* object) {
  return hash_or_draw(object, [] {
    return host_traits().repeats_thread_order ? draw_from_thread() : draw_from_vm();
  });
}

void restart_identity_hashes(std::string_view stage) {
  if (host_traits().repeats_thread_order)
    return;  // such a host restarts them itself, with its ticks
  JavaThread::current().hash_state = state_from(stage);
}

}  // namespace cortado
