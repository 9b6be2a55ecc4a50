// The fast paths of allocation, type tests and locking: the same that the interpreter takes in C++.
//
// Each function here runs at compile time; a call such as `as_.mov(a, b)` only appends the
// instruction `a = b` to the code. The usual case runs straight through, and all else jumps to a
// `slow_path`, which is placed after the method's blocks. rax and r11 are free for any node to use.
#include <bit>

#include "codecache/compiler/ir/folding.hpp"
#include "codecache/compiler/x86/code_generator.hpp"
#include "vm/base/flags.hpp"
#include "vm/runtime/library/known_members.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado::ir {
namespace {

constexpr int lock_size = sizeof(HeldLock);
constexpr int locks_bottom = thread_offsets::locks + LockStack::bottom_offset;
constexpr int locks_top = thread_offsets::locks + LockStack::top_offset;
constexpr int locks_end = thread_offsets::locks + LockStack::end_offset;

// With r11 at the top of the lock stack: the entry to be pushed is 0, and the newest -1.
x86::Mem locked_object(int entry) {
  return x86::qword_ptr(x86::r11, entry * lock_size + int{offsetof(HeldLock, object)});
}
x86::Mem locking_frame(int entry) {
  return x86::qword_ptr(x86::r11, entry * lock_size + int{offsetof(HeldLock, frame)});
}
x86::Mem is_recursive(int entry) {
  return x86::byte_ptr(x86::r11, entry * lock_size + int{offsetof(HeldLock, is_recursive)});
}

x86::Mem klass_field(const x86::Gp& object) {
  return x86::dword_ptr(object, object_offsets::klass);
}

// A lock is marked with the frame that took it. Inlined methods share one rsp, so each adds its
// depth of inlining to get an id of its own.
x86::Mem frame_id(int64_t depth) { return x86::ptr(x86::rsp, static_cast<int32_t>(depth)); }

}  // namespace

//   rax = tlab.top;  r11 = rax + size;  if (r11 > tlab.end) goto slow;  tlab.top = r11
//
// The TLAB is this thread's own, so no instruction is atomic. It is zeroed already, so only the
// header is left to write. There is no poll in between, so no collection sees half an object.
void CodeGenerator::emit_allocation(const Node& node) {
  const Label done = as_.newLabel();
  const bool is_array = node.is(Kind::NewArray);
  const Label slow = slow_path([=, this, &node] {
    // The VM refills the TLAB, collects or throws. Like the fast path, it leaves the object in rax.
    as_.comment("    ; allocation, slow path: it does not fit in the TLAB, so call the VM");
    as_.mov(x86::eax, operand(node.klass));
    if (is_array) as_.mov(x86::r11d, gp_input(node, 0));
    call_runtime(node, is_array ? runtime_functions::new_array : runtime_functions::new_instance);
    if (node.omits_card_mark) {
      // The object is no larger than a card, so its first and its last field are enough.
      emit_barrier_after(x86::ptr(x86::rax));
      emit_barrier_after(
          is_array
              ? x86::ptr(x86::rax, gp_input(node, 0).r64(), std::countr_zero(sizeof(NarrowRef)),
                         object_offsets::array_elements(sizeof(NarrowRef)) - 1)
              : x86::ptr(x86::rax, static_cast<int32_t>(node.klass->layout.instance_size()) - 1));
    }
    as_.jmp(done);
  });
  as_.comment("    ; allocation, fast path: does it fit between the top and the end of the TLAB?");
  as_.mov(x86::rax, thread_field(thread_offsets::tlab_top));
  if (is_array) {
    // A negative length reads as more than two billion, and so never fits.
    const size_t element_size = node.klass->element_size();
    const int rounded_header =
        object_offsets::array_elements(element_size) + int{object_alignment} - 1;
    as_.lea(x86::r11, x86::ptr(x86::rax, gp_input(node, 0).r64(), std::countr_zero(element_size),
                               rounded_header));
    as_.and_(x86::r11, -int{object_alignment});
  } else {
    as_.lea(x86::r11, x86::ptr(x86::rax, static_cast<int32_t>(node.klass->layout.instance_size())));
  }
  as_.cmp(x86::r11, thread_field(thread_offsets::tlab_end));
  as_.ja(slow);
  as_.comment("    ; allocation: bump the top, and write the header");
  as_.mov(thread_field(thread_offsets::tlab_top), x86::r11);
  as_.mov(klass_field(x86::rax), operand(node.klass));
  if (is_array) as_.mov(x86::dword_ptr(x86::rax, object_offsets::array_length), gp_input(node, 0));
  // The next stretch of the TLAB is zeroed all at once, which would wait for memory line by line.
  if (const auto distance = static_cast<int32_t>(vm().flags.AllocatePrefetchDistance))
    as_.prefetcht0(x86::ptr(x86::r11, distance));
  as_.bind(done);
  as_.mov(gp_result(node), x86::rax);
}

// Sets the zero flag if the object, which is not null, is a `klass`.
void CodeGenerator::test_class(const x86::Gp& object, const Klass* klass, bool is_exact) {
  if (is_exact || has_no_subtypes(*klass)) {
    as_.cmp(klass_field(object), operand(klass));
    return;
  }
  as_.mov(x86::eax, klass_field(object));
  // A Klass lists its first superclasses by depth, in its display. So one comparison is enough,
  // however far below `klass` the object's class is.
  if (klass->depth < Klass::display_size) {
    as_.cmp(x86::dword_ptr(x86::rax, klass_offsets::display + klass->depth * int{sizeof(void*)}),
            operand(klass));
  } else if (klass->is_interface()) {
    const Label done = as_.newLabel();
    search_itable(klass, done);
    as_.bind(done);
  } else {
    as_.mov(x86::r11d, operand(klass));
    as_.call(absolute(&stubs.test_subtype));
  }
}

// For the Klass in rax. If the interface is found, this sets the zero flag and leaves rax just
// after its entry.
void CodeGenerator::search_itable(const Klass* interface, const Label& missing) {
  constexpr int entry_size = sizeof(ItableEntry);
  const Label next = as_.newLabel();
  // r11 counts the entries that are left. When it goes below zero, the zero flag is clear.
  as_.mov(x86::r11d, x86::dword_ptr(x86::rax, klass_offsets::itable + int{sizeof(void*)}));
  as_.mov(x86::rax, x86::qword_ptr(x86::rax, klass_offsets::itable));
  as_.bind(next);
  as_.sub(x86::r11d, 1);
  as_.jb(missing);
  as_.add(x86::rax, entry_size);
  as_.cmp(x86::dword_ptr(x86::rax, -entry_size), operand(interface));
  as_.jne(next);
}

// Null passes every Cast, and is an instance of nothing.
void CodeGenerator::emit_type_test(const Node& node) {
  const x86::Gp object = gp_input(node, 0);
  const Label done = as_.newLabel();
  if (!node.facts.is_non_null) {
    if (node.is(Kind::InstanceOf)) as_.xor_(x86::eax, x86::eax);
    as_.test(object, object);
    as_.short_().jz(done);
  }
  test_class(object, node.klass, node.is_exact);
  if (node.is(Kind::Cast)) {
    as_.jne(trap_of(node));
  } else {
    as_.sete(x86::al);
  }
  as_.bind(done);
  if (node.is(Kind::InstanceOf)) as_.movzx(gp_result(node), x86::al);
}

// An Object[] may really be a String[], so a store must test the element type of the actual array.
// The common cases need no call: null, a true Object[], and an object of exactly that type.
void CodeGenerator::emit_store_check(const Node& node) {
  const x86::Gp object = gp_input(node, 0);
  const Label done = as_.newLabel();
  if (!node.facts.is_non_null) {
    as_.test(object, object);
    as_.short_().jz(done);
  }
  as_.mov(x86::r11d, klass_field(gp_input(node, 1)));
  as_.mov(x86::r11d, x86::dword_ptr(x86::r11, klass_offsets::element));
  as_.cmp(x86::r11d, operand(jdk::object.get()));
  as_.short_().je(done);
  as_.mov(x86::eax, klass_field(object));
  as_.cmp(x86::eax, x86::r11d);
  as_.short_().je(done);
  as_.call(absolute(&stubs.test_subtype));
  as_.jne(trap_of(node));
  as_.bind(done);
}

// As LockStack::try_enter: set the lock bits of the mark word, and push an entry on the thread's
// lock stack.
void CodeGenerator::emit_monitor_enter(const Node& node) {
  const x86::Gp object = gp_input(node, 0);
  const x86::Mem mark = x86::dword_ptr(object, object_offsets::mark);
  const Label push = as_.newLabel();
  const Label done = as_.newLabel();
  const Label slow = slow_path([=, this, &node] {
    as_.comment("    ; lock, slow path: call the VM, which may make the thread wait");
    as_.mov(x86::rax, object);
    as_.lea(x86::r11, frame_id(node.inline_depth));
    call_runtime(node, runtime_functions::monitor_enter);
    as_.jmp(done);
  });
  // If the newest entry is this object, the thread holds the lock and only notes that it entered
  // again. In any other case the VM decides, and may make the thread wait.
  const Label locked_already = slow_path([=, this] {
    as_.comment("    ; lock: it is locked already; is it this thread's newest lock?");
    as_.cmp(x86::r11, thread_field(locks_bottom));
    as_.je(slow);
    as_.cmp(locked_object(-1), object);
    as_.jne(slow);
    as_.mov(is_recursive(0), 1);
    as_.jmp(push);
  });
  as_.comment("    ; lock, fast path: change the mark word from unlocked to locked");
  as_.mov(x86::r11, thread_field(locks_top));
  as_.cmp(x86::r11, thread_field(locks_end));
  as_.je(slow);
  as_.mov(x86::eax, mark);
  as_.test(x86::al, MarkWord::lock_mask);
  as_.jnz(locked_already);
  // The exchange fails if another thread has changed the mark word since it was read into eax.
  // Without it, two threads could both see "unlocked" and both enter.
  as_.lea(x86::r11d, x86::ptr(x86::rax, static_cast<int32_t>(LockState::Locked)));
  as_.lock().cmpxchg(mark, x86::r11d);
  as_.jne(slow);
  as_.mov(x86::r11, thread_field(locks_top));
  as_.mov(is_recursive(0), 0);
  as_.comment("    ; lock: push the object on the thread's lock stack");
  as_.bind(push);
  as_.mov(locked_object(0), object);
  as_.lea(x86::rax, frame_id(node.inline_depth));
  as_.mov(locking_frame(0), x86::rax);
  as_.add(x86::r11, lock_size);
  as_.mov(thread_field(locks_top), x86::r11);
  as_.bind(done);
}

// As LockStack::try_exit. The fast path needs the newest entry to be of this frame and this object.
void CodeGenerator::emit_monitor_exit(const Node& node) {
  const Label pop = as_.newLabel();
  const Label done = as_.newLabel();
  const Label slow = slow_path([=, this, &node] {
    as_.comment("    ; unlock, slow path: call the VM, which may wake a waiting thread");
    if (node.inputs.empty()) {
      as_.xor_(x86::eax, x86::eax);
    } else {
      as_.mov(x86::rax, gp_input(node, 0));
    }
    as_.lea(x86::r11, frame_id(node.inline_depth));
    call_runtime(node, runtime_functions::monitor_exit);
    as_.jmp(done);
  });
  as_.comment("    ; unlock, fast path: if it is the newest lock, clear its bit in the mark word");
  as_.mov(x86::r11, thread_field(locks_top));
  as_.cmp(x86::r11, thread_field(locks_bottom));
  as_.je(slow);
  as_.lea(x86::rax, frame_id(node.inline_depth));
  as_.cmp(x86::rax, locking_frame(-1));
  as_.jne(slow);
  as_.mov(x86::rax, locked_object(-1));
  if (!node.inputs.empty()) {
    as_.cmp(x86::rax, gp_input(node, 0));
    as_.jne(slow);
  }
  // Only the outermost exit unlocks the object.
  as_.cmp(is_recursive(-1), 0);
  as_.short_().jne(pop);
  // Clearing this bit turns Locked into Unlocked, and leaves Inflated as it is.
  static_assert(static_cast<int>(LockState::Locked) == 1 &&
                static_cast<int>(LockState::Inflated) == 2);
  as_.lock().btr(x86::dword_ptr(x86::rax, object_offsets::mark), 0);
  as_.jnc(slow);
  as_.comment("    ; unlock: pop the lock stack");
  as_.bind(pop);
  as_.sub(x86::r11, lock_size);
  as_.mov(thread_field(locks_top), x86::r11);
  as_.bind(done);
}

// Gives 1 if the newest entry, not counting `locks_to_skip` of them, belongs to the given frame.
void CodeGenerator::emit_holds_lock(const Node& node) {
  const Label done = as_.newLabel();
  as_.xor_(x86::eax, x86::eax);
  as_.mov(x86::r11, thread_field(locks_top));
  as_.sub(x86::r11, (node.locks_to_skip + 1) * lock_size);
  as_.cmp(x86::r11, thread_field(locks_bottom));
  as_.short_().jl(done);
  as_.lea(x86::rax, frame_id(node.inline_depth));
  as_.cmp(x86::rax, locking_frame(0));
  as_.sete(x86::al);
  as_.bind(done);
  as_.movzx(gp_result(node), x86::al);
}

}  // namespace cortado::ir
