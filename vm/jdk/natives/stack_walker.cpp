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

#include <vector>

#include "vm/jdk/entry.hpp"
#include "vm/jdk/member_names.hpp"
#include "vm/jdk/method_handles.hpp"
#include "vm/jdk/stack_trace.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

constexpr std::string_view traverser_name = "java/lang/StackStreamFactory$AbstractStackWalker";
const JdkClass traverser_class{traverser_name};
const JdkClass walker_class{"java/lang/StackWalker"};
const JdkMethod do_stack_walk{traverser_name, "doStackWalk", "(JIIII)Ljava/lang/Object;"};
const JdkField<Object*> frame_member_name{"java/lang/StackFrameInfo", "memberName"};
const JdkField<int32_t> frame_bci{"java/lang/StackFrameInfo", "bci"};

enum Mode : uint16_t {
  ClassesOnly = 0x2,
  FindCaller = 0x4,
  ShowHidden = 0x20,
  LiveFrames = 0x100,  // locals and operands, for an interface that the JDK keeps to itself
};

bool is_part_of_the_walker(const Klass* holder) {
  return walker_class.is_exactly(holder) || traverser_class.is_superclass_of(holder);
}

class StackWalk {
 public:
  explicit StackWalk(int64_t mode) : mode_(mode) {}

  void skip(int32_t count) { next_ += count; }

  // Stores up to `count` frames from index `start` on, and returns the index after the last.
  int32_t fill(const ArrayHandle& buffer, int32_t start, int32_t count) {
    if (count > buffer->length() - start) {
      throw_new(errors::illegal_argument, "not enough space in buffers");
    }
    int32_t end = start;
    for (; end < start + count && has_next(); end++) {
      const JavaFrame frame = frames_[next_++];
      if (has(FindCaller) && end == start) refuse_if_caller_sensitive(frame.method);
      store(buffer, end, frame);
    }
    return end;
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
    if (has(ClassesOnly)) {
      buffer.put(index, frame.method->holder->mirror());
      return;
    }
    frame_bci.set(buffer->at(index), frame.bci);
    init_member_name(frame_member_name.get(buffer->at(index)), frame.method);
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

CORTADO_ENTRY jobject JVM_CallStackWalk(JNIEnv*, jobject traverser, jlong mode, jint skipped,
                                        jint count, jint start, jobjectArray buffer) {
  return enter_vm([&] {
    if ((mode & LiveFrames) != 0) {
      throw_new(errors::unsupported, "JVM_CallStackWalk does not support LiveStackFrame");
    }
    StackWalk walk(mode);
    walk.skip(skipped);
    const int32_t end = walk.fill(resolve(buffer), start, count);
    return do_stack_walk.call<Object*>(Handle(resolve(traverser)), reinterpret_cast<int64_t>(&walk),
                                       skipped, count, start, end);
  });
}

// The library has checked that the walk is still open, and on this thread.
CORTADO_ENTRY jint JVM_MoreStackWalk(JNIEnv*, jobject /*traverser*/, jlong /*mode*/, jlong walk,
                                     jint count, jint start, jobjectArray buffer) {
  return enter_vm(
      [&] { return reinterpret_cast<StackWalk*>(walk)->fill(resolve(buffer), start, count); });
}

CORTADO_ENTRY void JVM_InitStackTraceElement(JNIEnv*, jobject element, jobject frame_info) {
  enter_vm([&] {
    const Object* info = resolve(frame_info);
    Method* method = target_of_member_name(frame_member_name.get(info));
    init_stack_trace_element(resolve(element), {method, frame_bci.get(info), nullptr});
  });
}

}  // namespace cortado
