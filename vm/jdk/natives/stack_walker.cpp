// The natives behind java.lang.StackWalker.
//
// The VM fills a first batch of frames and calls back into Java, where the program reads them as a
// stream and may ask for more. All that happens above the frames being walked, so they stay put:
//
//   fetchStackFrames      asks for another batch, naming the StackWalk by its address
//   ...                   the program's function
//   doStackWalk
//   callStackWalk         owns the StackWalk
//   StackWalker.walk ...  skipped
//   the caller            the first frame reported

#include "vm/jdk/natives/stack_walker.hpp"

#include <vector>

#include "vm/jdk/entry.hpp"
#include "vm/jdk/invoke/member_names.hpp"
#include "vm/jdk/invoke/method_handles.hpp"
#include "vm/jdk/stack_trace.hpp"
#include "vm/runtime/allocation.hpp"
#include "vm/runtime/library/release.hpp"
#include "vm/runtime/strings.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

const JdkClass traverser_class{stack_traverser_class};
const JdkClass walker_class{"java/lang/StackWalker"};
const JdkMethod do_stack_walk{stack_traverser_class, "doStackWalk", "(JIIII)Ljava/lang/Object;"};
const JdkField<Object*> frame_member_name{"java/lang/StackFrameInfo", "memberName"};
const JdkField<int32_t> frame_bci{"java/lang/StackFrameInfo", "bci"};

// See release::frames_are_class_frames.
const JdkField<Object*> frame_subject{"java/lang/ClassFrameInfo", "classOrMemberName"};
const JdkField<int32_t> frame_flags{"java/lang/ClassFrameInfo", "flags"};
const JdkField<Object*> frame_name{"java/lang/StackFrameInfo", "name"};
const JdkField<Object*> frame_type{"java/lang/StackFrameInfo", "type"};
constexpr std::string_view resolved_name = "java/lang/invoke/ResolvedMethodName";
const JdkClass resolved_class{resolved_name};
const JdkField<Object*> resolved_holder{resolved_name, "vmholder"};
const JdkField<uint32_t> resolved_method{resolved_name, "vm_method"};

enum Mode : uint16_t {
  ClassesOnly = 0x2,
  FindCaller = 0x4,
  ShowHidden = 0x20,
  LiveFrames = 0x100,  // locals and operands, for an interface that the JDK keeps to itself
};

bool is_part_of_the_walker(const Klass* holder) {
  return walker_class.is_exactly(holder) || traverser_class.is_superclass_of(holder);
}

Object* new_resolved_name(const Method* method) {
  Object* name = new_instance(resolved_class.initialized());
  resolved_holder.set(name, method->holder->mirror());
  resolved_method.set(name, narrow_pointer(method));
  return name;
}

void fill_class_frame(const Handle& info, const Method* method, bool is_class_only) {
  int32_t flags = frame_flags.get(info) | method->access.bits;
  if (method->is_caller_sensitive) flags |= member_flags::caller_sensitive;
  if (method->is_hidden || method->holder->is_hidden) flags |= member_flags::hidden;
  frame_flags.set(info, flags);
  frame_subject.set(info, is_class_only ? method->holder->mirror() : new_resolved_name(method));
}

Method* method_of_frame(const Object* info) {
  if (!release::frames_are_class_frames())
    return target_of_member_name(frame_member_name.get(info));
  return widen_pointer<Method>(resolved_method.get(frame_subject.get(info)));
}

class StackWalk {
 public:
  explicit StackWalk(int64_t mode) : mode_(mode) {}

  void skip(int32_t count) { next_ += count; }

  // Returns how many frames it stored.
  int32_t fill(const FrameBatch& batch) {
    if (batch.count > batch.buffer->length() - batch.start) {
      throw_new(errors::illegal_argument, "not enough space in buffers");
    }
    int32_t stored = 0;
    for (; stored < batch.count && has_next(); stored++) {
      const JavaFrame frame = frames_[next_++];
      if (has(FindCaller) && stored == 0) refuse_if_caller_sensitive(frame.method);
      store(batch.buffer, batch.start + stored, frame);
    }
    return stored;
  }

 private:
  bool has(Mode option) const { return (mode_ & option) != 0; }

  bool has_next() {
    while (next_ >= frames_.size() && !has_reached_bottom_) capture(2 * next_ + first_capture);
    return next_ < frames_.size();
  }

  // The engine walks only from the top. Doubling the limit each time keeps the total work linear.
  void capture(size_t limit) {
    frames_.clear();
    bool has_passed_walker = false;
    vm().engine->walk_stack(JavaThread::current(), [&](const JavaFrame& frame) {
      if (caller_id_ == nullptr && !is_part_of_the_walker(frame.method->holder)) {
        caller_id_ = frame.id;
      }
      if (frame.id == caller_id_) has_passed_walker = true;
      if (has_passed_walker && is_shown(frame.method)) frames_.push_back(frame);
      return frames_.size() < limit;
    });
    has_reached_bottom_ = frames_.size() < limit;
  }

  bool is_shown(const Method* method) const {
    return !is_hidden_frame(method) || (has(ShowHidden) && !has(FindCaller));
  }

  void store(const ArrayHandle& buffer, int32_t index, const JavaFrame& frame) const {
    if (!has(ClassesOnly)) frame_bci.set(buffer->at(index), frame.bci);
    if (release::frames_are_class_frames()) {
      fill_class_frame(buffer->at(index), frame.method, has(ClassesOnly));
    } else if (has(ClassesOnly)) {
      buffer.put(index, frame.method->holder->mirror());
    } else {
      init_member_name(frame_member_name.get(buffer->at(index)), frame.method);
    }
  }

  static void refuse_if_caller_sensitive(const Method* method) {
    if (!method->is_caller_sensitive) return;
    throw_new(errors::unsupported,
              "StackWalker::getCallerClass called from @CallerSensitive {} method",
              method->declaration());
  }

  static constexpr size_t first_capture = 8;

  int64_t mode_;
  const void* caller_id_ = nullptr;
  std::vector<JavaFrame> frames_;  // from the caller down, as far as has been needed
  bool has_reached_bottom_ = false;
  size_t next_ = 0;
};

}  // namespace

Object* start_stack_walk(const Handle& traverser, int64_t mode, int32_t skipped,
                         const FrameBatch& batch) {
  if ((mode & LiveFrames) != 0) {
    throw_new(errors::unsupported, "JVM_CallStackWalk does not support LiveStackFrame");
  }
  StackWalk walk(mode);
  walk.skip(skipped);
  const int32_t stored = walk.fill(batch);
  return do_stack_walk.call<Object*>(traverser, reinterpret_cast<int64_t>(&walk), skipped, stored,
                                     batch.start, batch.start + stored);
}

int32_t continue_stack_walk(int64_t walk, const FrameBatch& batch) {
  return reinterpret_cast<StackWalk*>(walk)->fill(batch);
}

CORTADO_ENTRY void JVM_ExpandStackFrameInfo(JNIEnv*, jobject frame_info) {
  enter_vm([&] {
    const Handle info = resolve(frame_info);
    const Method* method = method_of_frame(info.get());
    frame_name.set(info, intern_string(method->name->view()));
    if (frame_type.get(info) == nullptr)
      frame_type.set(info, new_string(method->descriptor->view()));
  });
}

CORTADO_ENTRY void JVM_InitStackTraceElement(JNIEnv*, jobject element, jobject frame_info) {
  enter_vm([&] {
    const Object* info = resolve(frame_info);
    init_stack_trace_element(resolve(element),
                             {method_of_frame(info), frame_bci.get(info), nullptr});
  });
}

}  // namespace cortado
