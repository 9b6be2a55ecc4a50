// How compiled code calls and is called, and the few hand-written routines at its borders.
//
// Arguments are passed by the interpreter's slot numbers: slot k goes in argument_registers[k], and
// slots from the ninth on at the bottom of the caller's frame. A long leaves its first slot unused,
// and floating-point values travel as bits. So the two adapters need not know the descriptor:
//
//   i2c   interpreter -> compiled   load the registers from the frame's locals, and call
//   c2i   compiled -> interpreter   store the registers on the Java stack, and run the loop
//
// The callee's Method is in rax, which also brings back the result. r15 is the JavaThread, and no
// other register survives a call. (HotSpot assigns registers by type, and so generates a pair of
// adapters for each shape of descriptor.)
#pragma once

#include <cstddef>
#include <iterator>
#include <string>

#include "vm/oops/members.hpp"

namespace cortado {

class JavaThread;

// Registers go by their numbers in the instruction encoding, with xmm0 to xmm15 after them.
inline constexpr int first_xmm = 16;
inline constexpr int register_count = 32;
inline constexpr int result_register = 0;           // rax
inline constexpr int second_scratch_register = 11;  // r11
inline constexpr int argument_registers[] = {7, 6, 2,  1,
                                             8, 9, 10, 3};  // rdi rsi rdx rcx r8-r10 rbx
inline constexpr int register_argument_count = std::size(argument_registers);

std::string register_name(int number);

// Method has a base class, so offsetof is only conditionally supported on it; g++ and clang do.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
inline constexpr int compiled_entry_offset = offsetof(Method, compiled_entry);
inline constexpr int vtable_index_offset = offsetof(Method, vtable_index);
inline constexpr int holder_offset = offsetof(Method, holder);
#pragma GCC diagnostic pop

// What a stub pushes when compiled code calls out. The caller's frame follows it.
struct CompiledExit {
  Slot registers[register_count];  // c2i saves only the arguments
  Slot padding;
  const std::byte* return_address;

  Slot* caller_sp() { return reinterpret_cast<Slot*>(this + 1); }
  Slot argument(int slot) {
    return slot < register_argument_count ? registers[argument_registers[slot]]
                                          : caller_sp()[slot - register_argument_count];
  }
};

// Where a thread goes on after a stub has unwound or deoptimized.
struct Transfer {
  void* sp;
  const void* pc;
};

// Compiled code reaches them through this table, and so runs at any address.
struct Stubs {
  const void* c2i;
  const void* stack_overflow;     // jumped to by a prologue
  const void* call_runtime;       // calls the RuntimeFunction at the bottom of the caller's frame
  const void* forward_exception;  // as if the call on top of the stack had thrown
  const void* uncommon_trap;
  const void* deoptimize_on_return;  // takes the place of a return address
  const void* resume_interpreter;    // takes the place of a deoptimized frame
  const void* test_subtype;          // sets the zero flag if the Klass in rax is one in r11
  // These three have the InlineCache in r11, and go on to the selected method.
  const void* bind_inline_cache;
  const void* vtable_lookup;
  const void* itable_lookup;
  // The barrier, for the field in r11, the value in rax, and a StoreSite at the frame's bottom.
  const void* before_store;
  // From the address in rax to that in r11, as many bytes as the bottom of the caller's frame says.
  const void* copy_elements;
};

extern const Stubs stubs;

// i2c. `locals` is the address of local 0.
Slot enter_compiled(const void* entry, Method* method, const Slot* locals, JavaThread* thread);

// What the stubs call. The bool says whether an exception is pending.
extern "C" {
bool cortado_call_interpreter(CompiledExit* exit) noexcept;
bool cortado_overflow_stack(CompiledExit* exit) noexcept;
bool cortado_call_runtime(CompiledExit* exit) noexcept;
bool cortado_resume_interpreter(CompiledExit* exit) noexcept;
bool cortado_bind_inline_cache(CompiledExit* exit) noexcept;
void cortado_before_store(CompiledExit* exit) noexcept;
void cortado_copy_elements(CompiledExit* exit) noexcept;
Transfer cortado_forward_exception(CompiledExit* exit) noexcept;
Transfer cortado_uncommon_trap(CompiledExit* exit) noexcept;
Transfer cortado_deoptimize_on_return(CompiledExit* exit) noexcept;
}

}  // namespace cortado
