#include <atomic>

#include "codecache/code/compiled_code.hpp"
#include "codecache/code/stubs.hpp"
#include "gc/support/store_site.hpp"
#include "vm/base/format.hpp"
#include "vm/base/memory/whole_elements.hpp"
#include "vm/oops/object.hpp"

extern "C" {
using Stub = void();
Stub cortado_c2i_stub, cortado_stack_overflow_stub, cortado_runtime_stub, cortado_exception_stub,
    cortado_trap_stub, cortado_return_stub, cortado_resume_stub, cortado_subtype_stub,
    cortado_bind_stub, cortado_vtable_stub, cortado_itable_stub, cortado_barrier_stub,
    cortado_copy_stub;
using Adapter = uint64_t(const void* entry, void* method, const uint64_t* locals, void* thread,
                         int slots);
Adapter cortado_i2c_stub, cortado_long_i2c_stub;
}

namespace cortado {
namespace {

constexpr int short_i2c_stack_slots = 8;
constexpr int long_i2c_stack_slots = 248;

// Never called: the function is only there to give the assembler its constants.
[[gnu::used]] void define_stubs() {
  asm(R"(
  .pushsection .text.cortado_stubs, "ax"
  .intel_syntax noprefix

  .macro stub name
    .p2align 4
    .type \name, @function
    \name:
  .endm

  .macro each_argument action
    \action rdi, 7; \action rsi, 6; \action rdx, 2; \action rcx, 1
    \action r8, 8; \action r9, 9; \action r10, 10; \action rbx, 3; \action rax, 0
  .endm
  .macro each_other action
    \action rbp, 5; \action r11, 11; \action r12, 12; \action r13, 13; \action r14, 14
  .endm
  .macro save reg, number
    mov [rsp + 8 * \number], \reg
  .endm
  .macro restore reg, number
    mov \reg, [rsp + 8 * \number]
  .endm

  # Builds a CompiledExit below the return address, and calls a C++ function with it.
  .macro call_saving_all function
    sub rsp, %c[exit_size]
    each_argument save
    each_other save
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14
      movsd [rsp + 8 * (16 + \n)], xmm\n
    .endr
    mov rdi, rsp
    call \function
  .endm

  # Leaves the flags alone.
  .macro restore_all
    each_argument restore
    each_other restore
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14
      movsd xmm\n, [rsp + 8 * (16 + \n)]
    .endr
    lea rsp, [rsp + %c[exit_size]]
  .endm

  # Stands in for a called method.
  .macro as_callee name, function
    stub \name
    sub rsp, %c[exit_size]
    each_argument save
    mov rdi, rsp
    call \function
    test al, al
    restore rax, 0
    lea rsp, [rsp + %c[exit_size]]
    jnz cortado_exception_stub
    ret
  .endm

  as_callee cortado_c2i_stub, cortado_call_interpreter
  as_callee cortado_stack_overflow_stub, cortado_overflow_stack
  as_callee cortado_resume_stub, cortado_resume_interpreter

  stub cortado_runtime_stub
    call_saving_all cortado_call_runtime
    test al, al
    restore_all
    jnz cortado_exception_stub
    ret

  stub cortado_barrier_stub
    call_saving_all cortado_before_store
    restore_all
    ret

  # Two pieces that overlap cover any size from one piece to two. Both are read before either is
  # written, so the arrays may overlap too. No piece splits an element.
  .macro copy_if_at_least size, first, last
    cmp rcx, \size
    jb 1f
    mov \first, [rax]
    mov \last, [rax + rcx - \size]
    mov [r11], \first
    mov [r11 + rcx - \size], \last
    jmp .Lcopied
  1:
  .endm

  # Most copies are of a few characters, and saving the registers would take longer than those.
  stub cortado_copy_stub
    push rcx
    push rdx
    mov rcx, [rsp + 24]
    cmp rcx, 16
    ja .Lcopy_more
    copy_if_at_least 8, rdx, rax
    copy_if_at_least 4, edx, eax
    copy_if_at_least 2, dx, ax
    copy_if_at_least 1, dl, al
  .Lcopied:
    pop rdx
    pop rcx
    ret
  .Lcopy_more:
    cmp rcx, 256
    ja .Lcopy_in_the_vm
    # They overlap if the distance between them is from 1 - size to size - 1.
    lea rdx, [r11 + rcx - 1]
    sub rdx, rax
    shr rdx, 1
    cmp rdx, rcx
    jb .Lcopy_in_the_vm
  2:
    movups xmm15, [rax + rcx - 16]
    movups [r11 + rcx - 16], xmm15
    sub rcx, 16
    cmp rcx, 16
    ja 2b
    movups xmm15, [rax]
    movups [r11], xmm15
    jmp .Lcopied
  .Lcopy_in_the_vm:
    pop rdx
    pop rcx
    call_saving_all cortado_copy_elements
    restore_all
    ret

  # These never return: the function gives a Transfer.
  .macro transfer_through function
    call_saving_all \function
    mov rsp, rax
    jmp rdx
  .endm

  stub cortado_exception_stub
    transfer_through cortado_forward_exception
  stub cortado_trap_stub
    transfer_through cortado_uncommon_trap
  stub cortado_return_stub
    push [rsp]  # the real return address, which was put aside at the bottom of the frame
    transfer_through cortado_deoptimize_on_return

  stub cortado_bind_stub
    call_saving_all cortado_bind_inline_cache
    test al, al
    restore_all
    jnz cortado_exception_stub
    jmp [rax + %c[compiled_entry]]

  stub cortado_vtable_stub
    mov eax, [r11 + %c[resolved]]
    mov r12d, [rax + %c[vtable_index]]
    mov eax, [rdi + %c[klass]]
    mov rax, [rax + %c[vtable]]
    mov rax, [rax + 8 * r12]
    jmp [rax + %c[compiled_entry]]

  # Looks for the interface `wanted` in the itable of the Klass in rax, and leaves rax after its entry.
  .macro search_itable wanted, count, missing
    mov \count, [rax + %c[itable] + 8]
    mov rax, [rax + %c[itable]]
  1:
    sub \count, 1
    jb \missing
    add rax, 16
    cmp \wanted, [rax - 16]
    jne 1b
  .endm

  stub cortado_itable_stub
    mov r12d, [r11 + %c[resolved]]
    mov r13, [r12 + %c[holder]]
    mov eax, [rdi + %c[klass]]
    search_itable r13, r14, cortado_bind_stub
    mov r12d, [r12 + %c[vtable_index]]
    mov rax, [rax - 8]
    mov rax, [rax + 8 * r12]
    test rax, rax
    jz cortado_bind_stub
    jmp [rax + %c[compiled_entry]]

  # As Klass::is_subtype_of.
  stub cortado_subtype_stub
    push rcx
  .Ltest_subtype:
    cmp rax, r11
    je .Lanswer
    movzx ecx, byte ptr [r11 + %c[depth]]
    cmp ecx, %c[display_size]
    jae .Lsearch
    cmp r11, [rax + 8 * rcx + %c[display]]
  .Lanswer:
    pop rcx
    ret
  .Lsearch:
    mov rcx, [r11 + %c[element]]
    jrcxz .Lnot_an_array
    mov r11, rcx
    mov rax, [rax + %c[element]]
    jmp .Ltry_again
  .Lnot_an_array:
    test word ptr [r11 + %c[access]], %c[interface_bit]
    jz .Lnot_an_interface
    search_itable r11, rcx, .Lanswer
    jmp .Lanswer
  .Lnot_an_interface:
    mov rax, [rax + %c[super]]
  .Ltry_again:
    test rax, rax
    jnz .Ltest_subtype
    cmp rax, r11
    jmp .Lanswer

  # Compiled code keeps no register for us, so the room for arguments has a fixed size.
  .macro i2c name, stack_slots
    stub \name
    push rbx; push rbp; push r12; push r13; push r14; push r15
    sub rsp, 8 * \stack_slots + 8
    mov r11, rdi
    mov rax, rsi
    mov rbp, rdx
    mov r15, rcx
    lea rsi, [rbp - 64]
    mov rdi, rsp
  1:
    cmp r8d, 8
    jle 2f
    mov rcx, [rsi]
    mov [rdi], rcx
    sub rsi, 8
    add rdi, 8
    dec r8d
    jmp 1b
  2:
    mov rdi, [rbp]; mov rsi, [rbp - 8]; mov rdx, [rbp - 16]; mov rcx, [rbp - 24]
    mov r8, [rbp - 32]; mov r9, [rbp - 40]; mov r10, [rbp - 48]; mov rbx, [rbp - 56]
    call r11
    add rsp, 8 * \stack_slots + 8
    pop r15; pop r14; pop r13; pop r12; pop rbp; pop rbx
    ret
  .endm

  i2c cortado_i2c_stub, %c[short_slots]
  i2c cortado_long_i2c_stub, %c[long_slots]

  .att_syntax
  .popsection
  )" ::[exit_size] "i"(offsetof(CompiledExit, return_address)),
      [compiled_entry] "i"(compiled_entry_offset), [vtable_index] "i"(vtable_index_offset),
      [holder] "i"(holder_offset), [resolved] "i"(offsetof(InlineCache, resolved)),
      [klass] "i"(object_offsets::klass), [vtable] "i"(klass_offsets::vtable),
      [itable] "i"(klass_offsets::itable), [depth] "i"(klass_offsets::depth),
      [display] "i"(klass_offsets::display), [display_size] "i"(Klass::display_size),
      [element] "i"(klass_offsets::element), [super] "i"(offsetof(Klass, super)),
      [access] "i"(offsetof(Klass, access)), [interface_bit] "i"(AccessFlags::Interface),
      [short_slots] "i"(short_i2c_stack_slots), [long_slots] "i"(long_i2c_stack_slots));
}

static_assert(sizeof(CompiledExit) % 16 == 0, "C++ needs the stack aligned");
static_assert(sizeof(ItableEntry) == 16 && offsetof(ItableEntry, methods) == 8);

}  // namespace

const Stubs stubs{
    .c2i = reinterpret_cast<const void*>(cortado_c2i_stub),
    .stack_overflow = reinterpret_cast<const void*>(cortado_stack_overflow_stub),
    .call_runtime = reinterpret_cast<const void*>(cortado_runtime_stub),
    .forward_exception = reinterpret_cast<const void*>(cortado_exception_stub),
    .uncommon_trap = reinterpret_cast<const void*>(cortado_trap_stub),
    .deoptimize_on_return = reinterpret_cast<const void*>(cortado_return_stub),
    .resume_interpreter = reinterpret_cast<const void*>(cortado_resume_stub),
    .test_subtype = reinterpret_cast<const void*>(cortado_subtype_stub),
    .bind_inline_cache = reinterpret_cast<const void*>(cortado_bind_stub),
    .vtable_lookup = reinterpret_cast<const void*>(cortado_vtable_stub),
    .itable_lookup = reinterpret_cast<const void*>(cortado_itable_stub),
    .before_store = reinterpret_cast<const void*>(cortado_barrier_stub),
    .copy_elements = reinterpret_cast<const void*>(cortado_copy_stub),
};

void cortado_before_store(CompiledExit* exit) noexcept {
  set_store_site(static_cast<int64_t>(*exit->caller_sp()));
  barriers::before_store(reinterpret_cast<NarrowRef*>(exit->registers[second_scratch_register]),
                         from_slot<Object*>(exit->registers[result_register]));
}

void cortado_copy_elements(CompiledExit* exit) noexcept {
  move_whole_elements(from_slot<std::byte*>(exit->registers[second_scratch_register]),
                      from_slot<std::byte*>(exit->registers[result_register]), *exit->caller_sp());
}

Slot enter_compiled(const void* entry, Method* method, const Slot* locals, JavaThread* thread) {
  const bool is_short = method->argument_slots <= register_argument_count + short_i2c_stack_slots;
  return (is_short ? cortado_i2c_stub : cortado_long_i2c_stub)(entry, method, locals, thread,
                                                               method->argument_slots);
}

void redirect_entry(std::byte* writable_entry) {
  // A two-byte jump, counted from its own end. Every first instruction is at least that long.
  constexpr uint16_t jump_short = 0xeb;
  constexpr uint8_t to_bounce = 256 - CompiledCode::entry_offset - 2;
  std::atomic_ref(*reinterpret_cast<uint16_t*>(writable_entry)).store(to_bounce << 8 | jump_short);
}

std::string register_name(int number) {
  constexpr std::string_view first_eight[] = {"rax", "rcx", "rdx", "rbx",
                                              "rsp", "rbp", "rsi", "rdi"};
  if (number < std::ssize(first_eight)) return std::string(first_eight[number]);
  return number < first_xmm ? format("r{}", number) : format("xmm{}", number - first_xmm);
}

}  // namespace cortado
