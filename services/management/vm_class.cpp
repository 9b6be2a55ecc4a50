// The methods of cortado.VM. cortado/VM.java describes them.
#include <string>
#include <vector>

#include "codecache/broker/compile_broker.hpp"
#include "services/recorder/periodic_events.hpp"
#include "services/stepper/pictures/frame_words.hpp"
#include "vm/base/events.hpp"
#include "vm/base/function_ref.hpp"
#include "vm/classfile/linking/resolution.hpp"
#include "vm/classfile/loading/class_loading.hpp"
#include "vm/jdk/jni/native_lookup.hpp"
#include "vm/jdk/object_arrays.hpp"
#include "vm/oops/klass.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/heap.hpp"
#include "vm/runtime/library/builtins.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"
#include "vm/seeded/scheduler.hpp"
#include "vm/seeded/ticks.hpp"

namespace cortado {
namespace {

Method& named_method(Object* mirror, Object* name_string) {
  Klass* holder = klass_of_mirror(require_non_null(mirror));
  const std::string name = string_text(require_non_null(name_string));
  Method* found = nullptr;
  for (Method& method : holder->methods) {
    const std::string full_name = format("{}{}", method.name->view(), method.descriptor->view());
    if (name != method.name->view() && name != full_name) continue;
    if (found != nullptr) {
      throw_new(errors::illegal_argument, "{} is overloaded: add a descriptor, as in \"{}\"",
                method.qualified_name(), full_name);
    }
    found = &method;
  }
  if (found == nullptr) {
    throw_new(errors::illegal_argument, "{} declares no method {}", holder->external_name(), name);
  }
  return *found;
}

std::string_view newest_state(CodeCache& cache, const Method& method) {
  const MutexLock lock(cache.mutex());
  const CompilationRecord* record = method.compilation;
  if (record == nullptr || record->newest_compile_id == 0) return "interpreted";
  NmethodState state = NmethodState::Flushed;
  cache.for_each([&](const Nmethod& code) {
    if (code.compile_id() == record->newest_compile_id) state = code.state();
  });
  return name_of(state);
}

bool compile_method(Object* mirror, Object* name) {
  Method& method = named_method(mirror, name);
  CompileBroker* broker = CompileBroker::current();
  return broker != nullptr && method.decoded != nullptr && broker->compile_now(method);
}

bool invalidate(Object* mirror, Object* name) {
  const Method& method = named_method(mirror, name);
  CompileBroker* broker = CompileBroker::current();
  return broker != nullptr && broker->code_cache().invalidate(method, "the program asked for it");
}

Object* state(Object* mirror, Object* name) {
  const Method& method = named_method(mirror, name);
  CompileBroker* broker = CompileBroker::current();
  return new_string(broker == nullptr ? "interpreted" : newest_state(broker->code_cache(), method));
}

void sweep() {
  if (CompileBroker* broker = CompileBroker::current()) broker->sweeper().traverse();
}

int64_t code_cache_used() {
  CompileBroker* broker = CompileBroker::current();
  return broker == nullptr ? 0 : static_cast<int64_t>(broker->code_cache().heap().used());
}

int64_t code_cache_capacity() {
  CompileBroker* broker = CompileBroker::current();
  return broker == nullptr ? 0 : static_cast<int64_t>(broker->code_cache().heap().capacity());
}

void collect() { vm().heap->collect(GcCause::VmCollect); }

int64_t address_in_heap(Object* object) {
  return static_cast<int64_t>(vm().heap->offset_of(require_non_null(object)));
}

int64_t ticks() { return is_seeded_run() ? Scheduler::get().tick() : 0; }

// Returns whether `action` got through without a LinkageError.
bool succeeds(FunctionRef<void()> action) {
  try {
    action();
    return true;
  } catch (const JavaException&) {
    if (!pending_exception_is(errors::linkage)) throw;
    JavaThread::current().take_exception();
    return false;
  }
}

bool is_bound(Method& method) {
  // One that fails to initialize may have registered some of its natives first.
  succeeds([&] { initialize_class(method.holder); });
  if (method.builtin != nullptr || is_signature_polymorphic(&method)) return true;
  return method.native_function != nullptr || succeeds([&] { jni::find_native_function(&method); });
}

Array* unbound_natives(Object* mirror) {
  std::vector<std::string_view> names;
  for (Method& method : klass_of_mirror(require_non_null(mirror))->methods) {
    if (method.access.is_native() && !is_bound(method)) names.push_back(method.name->view());
  }
  return new_array_from(jdk::string, names, [](std::string_view name) { return new_string(name); });
}

void post_word(const stepper::Frame& frame, int64_t depth, const stepper::Word& word) {
  const Object* object = word.value.object;
  CORTADO_POST(
      FrameWord, .depth = depth, .method = stepper::short_name(*frame.method), .place = word.place,
      .role = word.role, .index = word.index.value_or(-1), .name = word.name,
      .type = word.value.type,
      .value = object == nullptr ? word.value.text : format("{:#x}", vm().heap->offset_of(object)));
}

void post_frames() {
  const JavaThread& thread = JavaThread::current();
  int64_t depth = 0;
  stepper::for_each_frame(thread, [&](const stepper::Frame& frame) {
    if (frame.method->builtin != nullptr || !stepper::is_program_method(*frame.method)) return true;
    for (const stepper::Word& word : stepper::words_of(thread, frame))
      post_word(frame, depth, word);
    depth++;
    return true;
  });
}

Object* event_fields(Object* type) {
  const std::string name = string_text(require_non_null(type));
  for (const EventDescription& event : event_descriptions()) {
    if (event.name != name) continue;
    std::string names;
    for (const FieldDescription& field : event.fields) names += format(" {}", field.name);
    return new_string(names.erase(0, 1));
  }
  return nullptr;
}

const BuiltinTable vm_builtins{
    "cortado/VM",
    {
        builtin<compile_method>("compile", "(Ljava/lang/Class;Ljava/lang/String;)Z"),
        builtin<invalidate>("invalidate", "(Ljava/lang/Class;Ljava/lang/String;)Z"),
        builtin<state>("state", "(Ljava/lang/Class;Ljava/lang/String;)Ljava/lang/String;"),
        builtin<sweep>("sweep", "()V"),
        builtin<code_cache_used>("codeCacheUsed", "()J"),
        builtin<code_cache_capacity>("codeCacheCapacity", "()J"),
        builtin<event_fields>("eventFields", "(Ljava/lang/String;)Ljava/lang/String;"),
        builtin<collect>("collect", "()V"),
        builtin<mark_start>("markStart", "()V"),
        builtin<stay_in_native>("stayInNative", "(J)V"),
        builtin<address_in_heap>("addressOf", "(Ljava/lang/Object;)J"),
        builtin<ticks>("ticks", "()J"),
        builtin<unbound_natives>("unboundNatives", "(Ljava/lang/Class;)[Ljava/lang/String;"),
        builtin<post_frames>("postFrames", "()V"),
        builtin<jfr::post_periodic_events>("postTotals", "()V"),
    }};

}  // namespace
}  // namespace cortado
