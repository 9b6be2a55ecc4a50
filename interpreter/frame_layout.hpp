// The interpreter's frames. Everything that reads or builds one goes through this file.
//
// They lie on the thread's Java stack, which grows downward in 8-byte slots. A caller pushes the
// arguments on its operand stack, and they become the callee's first locals where they are:
//
//   higher addresses    ...              the caller's operand stack
//                       local 0          the arguments, pushed by the caller
//                       local 1
//                       ...              the other locals
//              fp + 1   return address   the caller's next instruction, or return_sentinel
//        fp ->          saved fp         the caller's frame
//              fp - 1   method
//              fp - 2   expr 0           the operand ("expression") stack
//        sp ->          expr 1           its top
//   lower addresses
//
// fp (the frame pointer) stays put while the method runs, and sp (the stack pointer) moves with
// each push and pop. A long or a double takes two slots, with its value in the one at the lower
// address.
//
// A call from one interpreted method to another is a jump: the C++ stack does not grow. Only a call
// from C++ starts the loop anew, and its first frame has return_sentinel for a return address.
//
// HotSpot's x86-64 frames have the same shape, but lie on the OS stack and also hold the monitors.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vm/oops/members.hpp"

namespace cortado {

class JavaThread;
struct CompiledExit;  // codecache/compiled_frames.hpp

namespace frame_layout {

// log2 of a slot's size, as in an x86 addressing mode.
inline constexpr int stack_element_scale = 3;
inline constexpr int stack_element_size = 1 << stack_element_scale;
static_assert(stack_element_size == sizeof(Slot));

inline constexpr Slot return_sentinel = 0xfeed;

// In slots from fp.
inline constexpr int return_address_index = 1;
inline constexpr int saved_fp_index = 0;
inline constexpr int method_index = -1;
inline constexpr int header_slots = return_address_index - method_index + 1;

// The locals lie above the header, the last one nearest to it. "Local -1" is the slot above them
// all, which belongs to the caller.
constexpr int local_index_at(int local, int max_locals) {
  return return_address_index + max_locals - local;
}

// Counting from the bottom of the operand stack.
constexpr int expr_index_at(int position) { return method_index - 1 - position; }

// From sp, counting from the top.
constexpr int expr_offset_in_bytes(int depth) { return depth * stack_element_size; }

static_assert(local_index_at(0, 1) == 2 && expr_index_at(0) == -2 && header_slots == 3);

}  // namespace frame_layout

// A view of one frame.
struct InterpretedFrame {
  Slot* fp;

  // Where the frame goes for a call whose first argument is just below `caller_sp`.
  static InterpretedFrame below(Slot* caller_sp, const Method* method) {
    return {caller_sp - frame_layout::local_index_at(-1, method->max_locals)};
  }

  void write_header(const Method* method, Slot return_address, Slot* caller_fp) const {
    fp[frame_layout::return_address_index] = return_address;
    fp[frame_layout::saved_fp_index] = to_slot(caller_fp);
    fp[frame_layout::method_index] = to_slot(method);
  }

  Method* method() const { return from_slot<Method*>(fp[frame_layout::method_index]); }
  Slot* saved_fp() const { return from_slot<Slot*>(fp[frame_layout::saved_fp_index]); }
  Slot return_address() const { return fp[frame_layout::return_address_index]; }
  bool is_called_from_outside() const { return return_address() == frame_layout::return_sentinel; }

  Slot* local(int index) const {
    return fp + frame_layout::local_index_at(index, method()->max_locals);
  }
  Slot* expr(int position) const { return fp + frame_layout::expr_index_at(position); }
  // Where sp is while the operand stack is empty.
  Slot* empty_sp() const { return expr(-1); }
  // Where the caller's sp is once it has given up the arguments.
  Slot* caller_sp() const { return local(-1); }
};

// The interpreter's whole state. The loop keeps it in machine registers.
struct Registers {
  Instruction* ip;  // the instruction that runs next, or is running
  Slot* sp;
  Slot* fp;
  JavaThread* thread;

  InterpretedFrame frame() const { return {fp}; }
};

// An anchor tells the rest of the VM where a thread's frames are. Java and C++ can call each other
// to any depth, so a thread has a list of anchors, with one for each call from C++ into Java.
// Whenever the loop leaves for the runtime, it saves its registers in the newest.
//
// Each call out of compiled code adds one too. Then `compiled` leads to the frames, which are on
// the OS stack, and of the registers only sp counts: it passes on the top of the Java stack.
struct FrameAnchor {
  FrameAnchor* previous;
  Registers registers;
  CompiledExit* compiled = nullptr;
};

}  // namespace cortado
