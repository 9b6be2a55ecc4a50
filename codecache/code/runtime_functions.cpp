#include "codecache/code/runtime_functions.hpp"

#include <cstring>
#include <vector>

#include "codecache/code/plain_native_call.hpp"
#include "codecache/code/stop_points.hpp"
#include "gc/support/store_site.hpp"
#include "vm/base/java_math.hpp"
#include "vm/base/memory/whole_elements.hpp"
#include "vm/base/seeded.hpp"
#include "vm/jdk/invoke/method_handles.hpp"
#include "vm/jdk/natives/array_copy.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/library/builtins.hpp"
#include "vm/runtime/monitors/monitors.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/seeded/scheduler.hpp"
#include "vm/seeded/ticks.hpp"

namespace cortado {
namespace {

template <typename T>
T first(const CompiledExit& exit) {
  return from_slot<T>(exit.registers[result_register]);
}

template <typename T>
T second(const CompiledExit& exit) {
  return from_slot<T>(exit.registers[second_scratch_register]);
}

template <typename T>
T argument(CompiledExit& exit, int index) {
  return from_slot<T>(exit.argument(index));
}

bool can_store_in(Object* object, Array* array) {
  return object == nullptr || object->is_instance_of(array->klass()->element);
}
int32_t narrow_handle_target(Object* handle) { return operand(target_of_method_handle(handle)); }
int32_t narrow_member_target(Object* member) { return operand(target_of_member_name(member)); }

void copy_unchecked(Array* from, int32_t from_index, Array* to, int32_t to_index, int32_t length,
                    int32_t element_size) {
  const size_t size = element_size;
  const size_t first = object_offsets::array_elements(size);
  const auto* source = from->address_of<std::byte>(first + from_index * size);
  auto* target = to->address_of<std::byte>(first + to_index * size);
  take_time_for_bytes(length * size);
  if (size == 1) {
    std::memmove(target, source, length);
  } else {
    move_whole_elements(target, source, length * size);
  }
}

// StrictMath's natives use neither their JNIEnv nor their class, and one that takes a single
// operand ignores the register of the second.
double call_strict_math(int64_t function, double a, double b) {
  return reinterpret_cast<double (*)(void*, void*, double, double)>(function)(nullptr, nullptr, a,
                                                                              b);
}

void move_locks_of(int64_t from, int64_t to) {
  const auto* frame = reinterpret_cast<void*>(from);
  LockStack::move(JavaThread::current().locks.newest_within(frame, 1), frame,
                  reinterpret_cast<void*>(to));
}

template <auto Function>
constexpr Builtin leaf = builtin<Function>("", "").function;

}  // namespace

Slot interpret_callee(CompiledExit& exit, JavaThread& thread) {
  auto* method = first<Method*>(exit);
  Slot* locals = java_stack_top(thread) - 1;
  for (int slot = 0; slot < method->argument_slots; slot++) locals[-slot] = exit.argument(slot);
  return run_method(thread, method).result;
}

Slot runtime_functions::new_instance(CompiledExit& exit) {
  return to_slot(cortado::new_instance(first<Klass*>(exit)));
}

Slot runtime_functions::new_array(CompiledExit& exit) {
  return to_slot(cortado::new_array(first<Klass*>(exit), second<int32_t>(exit)));
}

Slot runtime_functions::monitor_enter(CompiledExit& exit) {
  vm().monitors->enter(first<Object*>(exit), second<void*>(exit));
  return 0;
}

Slot runtime_functions::monitor_exit(CompiledExit& exit) {
  auto* object = first<Object*>(exit);
  const HeldLock* newest = JavaThread::current().locks.newest_of(second<void*>(exit));
  if (object == nullptr && newest != nullptr) object = newest->object;
  exit_monitor_of_frame(object, second<void*>(exit));
  return 0;
}

Slot runtime_functions::poll(CompiledExit& /*exit*/) {
  JavaThread::current().answer_poll();
  return 0;
}

Slot runtime_functions::end_turn(CompiledExit& /*exit*/) {
  end_of_turn();
  return 0;
}

Slot runtime_functions::end_turn_without_poll(CompiledExit& /*exit*/) {
  end_of_turn_without_poll();
  return 0;
}

Slot runtime_functions::stop_at_line(CompiledExit& /*exit*/) {
  JavaThread::current().set_running_state(ThreadState::InJava);  // as the observer should see it
  Scheduler::get().observer()->at_compiled_line();
  return 0;
}

// The compiled code goes on to throw it, so it is pending only for the observer.
Slot runtime_functions::stop_at_throw(CompiledExit& exit) {
  JavaThread& thread = JavaThread::current();
  thread.pending_exception = first<Object*>(exit);
  announce_throw();
  thread.pending_exception = nullptr;
  return 0;
}

void stop_at_pending_exception() {
  if (wanted_stops.throws) announce_throw();
}

Slot runtime_functions::new_multi_array(CompiledExit& exit) {
  std::vector<int32_t> lengths(exit.argument(0) >> 32);
  for (int i = 0; i < std::ssize(lengths); i++) lengths[i] = argument<int32_t>(exit, i + 1);
  return to_slot(
      cortado::new_multi_array(widen_pointer<Klass>(argument<uint32_t>(exit, 0)), lengths));
}

Slot runtime_functions::register_finalizer(CompiledExit& exit) {
  cortado::register_finalizer(argument<Object*>(exit, 0));
  return 0;
}

Slot runtime_functions::null_pointer_error(CompiledExit& /*exit*/) {
  return to_slot(new_throwable(errors::null_pointer));
}
Slot runtime_functions::division_error(CompiledExit& /*exit*/) {
  return to_slot(new_division_error());
}

Slot runtime_functions::index_error(CompiledExit& exit) {
  return to_slot(new_index_error(argument<int32_t>(exit, 0), argument<int32_t>(exit, 1)));
}

Slot runtime_functions::cast_error(CompiledExit& exit) {
  return to_slot(new_cast_error(argument<Object*>(exit, 0)->klass(), argument<Klass*>(exit, 1)));
}

Slot runtime_functions::store_error(CompiledExit& exit) {
  return to_slot(new_store_error(argument<Object*>(exit, 0)->klass()));
}

const Builtin leaf_functions::float_remainder = leaf<java::remainder<float>>;
const Builtin leaf_functions::double_remainder = leaf<java::remainder<double>>;
const Builtin leaf_functions::can_store = leaf<can_store_in>;
const Builtin leaf_functions::try_copy_array = leaf<cortado::try_copy_array>;
const Builtin leaf_functions::copy_primitives = leaf<copy_unchecked>;
const Builtin leaf_functions::set_store_site = leaf<cortado::set_store_site>;
const Builtin leaf_functions::strict_math = leaf<call_strict_math>;
const Builtin leaf_functions::handle_target = leaf<narrow_handle_target>;
const Builtin leaf_functions::member_target = leaf<narrow_member_target>;
const Builtin leaf_functions::move_locks = leaf<move_locks_of>;

bool cortado_call_runtime(CompiledExit* exit) noexcept {
  const auto function = reinterpret_cast<RuntimeFunction>(*exit->caller_sp());
  return call_out(exit, [&](JavaThread&) { return function(*exit); });
}

bool cortado_call_interpreter(CompiledExit* exit) noexcept {
  auto* method = first<Method*>(*exit);
  if (is_plain_native(*method)) return call_plain_native(exit, method);
  return call_out(exit, [&](JavaThread& thread) { return interpret_callee(*exit, thread); });
}

bool cortado_overflow_stack(CompiledExit* exit) noexcept {
  return call_out(exit, [](JavaThread& thread) {
    thread.pending_exception = new_stack_overflow_error();
    stop_at_pending_exception();
    return Slot{0};
  });
}

}  // namespace cortado
