#include "vm/jdk/stack_trace.hpp"

#include <algorithm>

#include "vm/base/flags.hpp"
#include "vm/base/seeded.hpp"
#include "vm/classfile/loading/loader_data.hpp"
#include "vm/classfile/loading/modules.hpp"
#include "vm/jdk/object_arrays.hpp"
#include "vm/jdk/reflection/class_queries.hpp"
#include "vm/runtime/exceptions.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

constexpr std::string_view element_name = "java/lang/StackTraceElement";
const JdkClass element_class{element_name};
const JdkField<Object*> element_mirror{element_name, "declaringClassObject"};
const JdkField<Object*> element_loader_name{element_name, "classLoaderName"};
const JdkField<Object*> element_module_name{element_name, "moduleName"};
const JdkField<Object*> element_module_version{element_name, "moduleVersion"};
const JdkField<Object*> element_class_name{element_name, "declaringClass"};
const JdkField<Object*> element_method_name{element_name, "methodName"};
const JdkField<Object*> element_file_name{element_name, "fileName"};
const JdkField<int32_t> element_line{element_name, "lineNumber"};

// Gathers a backtrace outside the heap, since nothing may collect during a walk.
class BacktraceBuilder {
 public:
  static constexpr size_t top_is_hidden = 0;
  static constexpr size_t first_frame = 1;
  static constexpr size_t words_per_frame = 2;

  explicit BacktraceBuilder(const Klass* throwable_class) : throwable_class_(throwable_class) {
    words_.reserve(first_frame + usual_depth * words_per_frame);
    words_.resize(first_frame);
  }

  // Returns whether there is room for more.
  bool add(const JavaFrame& frame) {
    if (is_making_the_throwable(frame.method)) return true;
    if (is_hidden_frame(frame.method)) {
      if (depth_ == 0) words_[top_is_hidden] = 1;
      return true;
    }
    words_.push_back(narrow_pointer(frame.method));
    words_.push_back(frame.bci);
    note_class(frame.method->holder);
    return ++depth_ != vm().flags.MaxJavaStackTraceDepth;
  }

  int32_t depth() const { return depth_; }

  Array* new_backtrace() const {
    Array* backtrace = new_array_of(BasicType::Int, static_cast<int32_t>(words_.size()));
    std::ranges::copy(words_, backtrace->elements<uint32_t>().begin());
    return mortal_classes_.empty() ? backtrace : with_mirrors(backtrace);
  }

 private:
  static constexpr size_t usual_depth = 64;

  // From the top, a stack shows the throwable's fillInStackTrace methods, then its constructors.
  enum class Part : uint8_t { Filling, Constructing, Program };

  // Neighbouring frames are mostly of one cohort, for which one mirror is enough.
  void note_class(const Klass* klass) {
    if (klass->mortal_cohort == nullptr) return;
    if (mortal_classes_.empty() || mortal_classes_.back()->mortal_cohort != klass->mortal_cohort) {
      mortal_classes_.push_back(klass);
    }
  }

  Array* with_mirrors(const Handle& words) const {
    Array* all = new_array_of(jdk::object.get(), static_cast<int32_t>(1 + mortal_classes_.size()));
    all->put(0, words.get());
    for (size_t i = 0; i < mortal_classes_.size(); i++)
      all->put(1 + i, mortal_classes_[i]->mirror());
    return all;
  }

  bool is_making_the_throwable(const Method* method) {
    if (part_ == Part::Program) return false;
    const bool is_own = throwable_class_->is_subtype_of(method->holder);
    if (part_ == Part::Filling && is_own && method->name->view() == "fillInStackTrace") return true;
    part_ = is_own && method->is_constructor() ? Part::Constructing : Part::Program;
    return part_ != Part::Program;
  }

  const Klass* throwable_class_;
  Part part_ = Part::Filling;
  int32_t depth_ = 0;
  std::vector<uint32_t> words_;
  std::vector<const Klass*> mortal_classes_;
};

std::span<uint32_t> words_of(const Array* backtrace) {
  const bool has_mirrors = backtrace->klass()->kind == KlassKind::ReferenceArray;
  return (has_mirrors ? backtrace->at(0)->as_array() : backtrace)->elements<uint32_t>();
}

Object* intern_or_null(const Symbol* symbol) {
  return symbol == nullptr ? nullptr : intern_string(symbol->view());
}

std::string describe_source(const JavaFrame& frame) {
  if (frame.method->access.is_native()) return "Native Method";
  const Symbol* file = frame.method->holder->source_file();
  if (file == nullptr) return "Unknown Source";
  const int line = frame.method->line_at(frame.bci);
  return line < 0 ? std::string(file->view()) : format("{}:{}", file->view(), line);
}

}  // namespace

bool is_hidden_frame(const Method* method) {
  return (method->is_hidden || method->holder->is_hidden) && !vm().flags.ShowHiddenFrames;
}

std::vector<JavaFrame> capture_stack(const JavaThread& thread, size_t limit) {
  std::vector<JavaFrame> frames;
  vm().engine->walk_stack(thread, [&](const JavaFrame& frame) {
    if (!is_hidden_frame(frame.method)) frames.push_back(frame);
    return limit == 0 || frames.size() < limit;
  });
  return frames;
}

void fill_in_stack_trace(const Handle& throwable) {
  jdk::throwable_backtrace.set(throwable, nullptr);
  jdk::throwable_depth.set(throwable, 0);
  jdk::throwable_stack_trace.set(throwable, nullptr);

  JavaThread& thread = JavaThread::current();
  BacktraceBuilder builder(throwable->klass());
  vm().engine->walk_stack(thread, [&](const JavaFrame& frame) { return builder.add(frame); });
  constexpr int64_t nanos_per_frame = 10;
  take_time_for_work(builder.depth() * nanos_per_frame);
  try {
    jdk::throwable_backtrace.set(throwable, builder.new_backtrace());
    jdk::throwable_depth.set(throwable, builder.depth());
  } catch (const JavaException&) {
    thread.take_exception();  // the throwable being made matters more than its trace
  }
}

std::vector<JavaFrame> backtrace_of(const Object* throwable) {
  return decode_backtrace(jdk::throwable_backtrace.get(throwable));
}

std::vector<JavaFrame> decode_backtrace(const Array* backtrace) {
  std::vector<JavaFrame> frames;
  if (backtrace == nullptr) return frames;
  const auto words = words_of(backtrace).subspan(BacktraceBuilder::first_frame);
  for (size_t i = 0; i < words.size(); i += BacktraceBuilder::words_per_frame) {
    frames.push_back({widen_pointer<Method>(words[i]), static_cast<int>(words[i + 1]), nullptr});
  }
  return frames;
}

std::optional<JavaFrame> origin_of(const Object* throwable) {
  const std::vector<JavaFrame> frames = backtrace_of(throwable);
  if (frames.empty()) return std::nullopt;
  const auto words = words_of(jdk::throwable_backtrace.get(throwable));
  if (words[BacktraceBuilder::top_is_hidden] != 0) return std::nullopt;
  return frames.front();
}

void init_stack_trace_element(const Handle& element, const JavaFrame& frame) {
  const Klass* holder = frame.method->holder;
  element_mirror.set(element, holder->mirror());
  element_class_name.set(element, class_name_string(holder));
  element_method_name.set(element, intern_or_null(frame.method->name));
  element_file_name.set(element, intern_or_null(holder->source_file()));
  element_line.set(element, frame.method->line_at(frame.bci));

  element_module_name.set(element, intern_or_null(holder->package->module->name));
  element_module_version.set(element, intern_or_null(holder->package->module->version));
  if (const Object* loader = holder->loader->object()) {
    element_loader_name.set(element, jdk::loader_name.get(loader));
  }
}

Array* new_stack_trace_elements(std::span<const JavaFrame> frames) {
  return new_array_from(element_class, frames, [](const JavaFrame& frame) {
    const Handle element = new_instance(element_class.initialized());
    init_stack_trace_element(element, frame);
    return element.get();
  });
}

std::string describe_frame(const JavaFrame& frame) {
  return format("{}({})", frame.method->qualified_name(), describe_source(frame));
}

}  // namespace cortado
