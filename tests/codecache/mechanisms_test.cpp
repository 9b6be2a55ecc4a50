// The invariants of the sweeper, inline caches and deoptimization, with no JDK and no compiler.
// The nmethods and their frames are made by hand, and never run.
#include <gtest/gtest.h>

#include <array>
#include <cstring>
#include <memory>
#include <vector>

#include "codecache/code_cache.hpp"
#include "codecache/compilation_policy.hpp"
#include "codecache/sweeper.hpp"
#include "codecache/tier/deoptimization.hpp"
#include "interpreter/frame_layout.hpp"
#include "interpreter/instruction.hpp"
#include "vm/base/flags.hpp"
#include "vm/oops/symbol_table.hpp"
#include "vm/runtime/threads/java_thread.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

using enum NmethodState;

constexpr uint32_t frame_slots = 4;
constexpr uint32_t call_site = 32;  // the offset of the one place where the code can stop

// One compiled frame that has called out, laid out as in compiled_frames.hpp.
struct OsStack {
  explicit OsStack(const Nmethod& code) { exit.return_address = code.code_start() + call_site; }

  CompiledFrame frame() { return *CompiledFrame::of(&exit); }

  CompiledExit exit{};
  std::array<Slot, frame_slots> slots{};
  const void* return_to_interpreter = &exit;  // any address outside the code cache
};

// Puts a frame of `code` on the current thread's stack, for a scope.
struct Running {
  explicit Running(const Nmethod& code) : stack(code) { JavaThread::current().anchor = &anchor; }
  ~Running() { JavaThread::current().anchor = anchor.previous; }

  OsStack stack;
  FrameAnchor anchor{JavaThread::current().anchor, {}, &stack.exit};
};

class MadeUpCode : public testing::Test {
 protected:
  ~MadeUpCode() override { thread_.detach(); }

  // A new class's only virtual method. It has two locals, and an instruction at each bci up to 7.
  Method& new_method() {
    Method& method = *arena_.make<Method>();
    method.name = intern("f");
    method.max_locals = 2;
    method.vtable_index = 0;
    method.compilation = arena_.make<CompilationRecord>();

    DecodedMethod& decoded = *(method.decoded = arena_.make<DecodedMethod>());
    decoded.body = decoded.instructions = *arena_.make<std::array<Instruction, 8>>();
    for (uint16_t bci = 0; Instruction & instruction : decoded.body) instruction.bci = bci++;

    method.holder = arena_.make<Klass>();
    method.holder->name = intern("Test");
    method.holder->vtable = *arena_.make<std::array<Method*, 1>>();
    method.holder->vtable[0] = &method;
    return method;
  }

  // Code with one clean inline cache, for a call of `callee_`.
  Nmethod& install(Method& method, DebugInfo info = {.records = {{.offset = call_site}}}) {
    InlineCache cache{.resolved = narrow_pointer(&callee_)};
    cache.forget_class();
    CompiledCode code{.inline_caches_offset = 2 * call_site, .debug_info = std::move(info)};
    code.debug_info.frame_size = frame_slots * sizeof(Slot);
    code.bytes.resize(code.inline_caches_offset + sizeof(cache));
    std::memcpy(&code.bytes[code.inline_caches_offset], &cache, sizeof(cache));
    EXPECT_EQ(cache_.install(std::make_unique<Nmethod>(method, 1, Nmethod::no_osr, code)),
              CodeCache::Installation::Done);
    return *cache_.code_for(method);
  }

  static const InlineCache& cache_of(const Nmethod& caller) { return caller.inline_caches()[0]; }

  // Does what the stub that binds does, for a receiver whose class declares `target`.
  void call_through_cache(const Nmethod& caller, const Method& target) {
    Object receiver{.narrow_klass = narrow_pointer(target.holder)};
    CompiledExit exit{};
    exit.registers[argument_registers[0]] = to_slot(&receiver);
    exit.registers[second_scratch_register] = to_slot(&cache_of(caller));
    EXPECT_FALSE(cortado_bind_inline_cache(&exit));
    EXPECT_EQ(from_slot<Method*>(exit.registers[result_register]), &target);
    thread_.set_running_state(ThreadState::InVm);
  }

  void invalidate(const Method& method) { EXPECT_TRUE(cache_.invalidate(method, "a test")); }

  // By address, since a flushed nmethod no longer exists.
  NmethodState state_at(const std::byte* entry) const {
    const Nmethod* code = cache_.find(entry);
    return code == nullptr ? Flushed : code->state();
  }

  // The state after each of several traversals.
  std::vector<NmethodState> sweep(const Nmethod& code, int traversals) {
    const std::byte* entry = code.entry();
    std::vector<NmethodState> states;
    for (int i = 0; i < traversals; i++) {
      sweeper_.traverse();
      states.push_back(state_at(entry));
    }
    return states;
  }

  Vm vm_;
  JavaThread& thread_ = JavaThread::attach();
  MetadataArena arena_{*vm_.metaspace};
  CodeCache cache_;
  Sweeper sweeper_{cache_, vm_.flags.CompileThreshold};
  Method& callee_ = new_method();
};

class Sweeping : public MadeUpCode {
 protected:
  // The smallest piece of a traversal: to ask for a scan, to scan, or to sweep one part.
  void step() {
    ASSERT_TRUE(sweeper_.pass_time(INT32_MAX));
    sweeper_.step();
  }

  void disconnect(Nmethod& code) {
    const MutexLock lock(cache_.mutex());
    cache_.change_state(code, Disconnected, "a test");
  }
};

TEST_F(Sweeping, CodeInUseStaysWhileThereIsRoom) {
  EXPECT_EQ(sweep(install(callee_), 50), std::vector(50, InUse));
}

TEST_F(Sweeping, InvalidCodeTakesOneStepInEachTraversal) {
  const Nmethod& code = install(callee_);
  invalidate(callee_);
  EXPECT_EQ(callee_.compiled_entry, stubs.c2i);
  EXPECT_EQ(sweep(code, 3), (std::vector{Zombie, MarkedForReclamation, Flushed}));
  EXPECT_EQ(cache_.heap().used(), 0U);
}

TEST_F(Sweeping, AnNmethodOnAStackIsNeverFreed) {
  const Nmethod& code = install(callee_);
  {
    Running running(code);
    invalidate(callee_);
    ASSERT_EQ(sweep(code, 5), std::vector(5, NotEntrant));
    // That holds even when the frame's return address no longer points into the code.
    running.stack.frame().mark_for_deoptimization();
    ASSERT_EQ(sweep(code, 5), std::vector(5, NotEntrant));
  }
  EXPECT_EQ(sweep(code, 3).back(), Flushed);
}

TEST_F(Sweeping, AScanSaysNothingAboutCodeThatCouldStillBeEntered) {
  const Nmethod& code = install(callee_);
  Method& garbage = new_method();  // to give the sweeper a reason to start
  install(garbage);
  invalidate(garbage);
  while (!sweeper_.cursor()) step();

  const Running entered_after_the_scan(code);
  invalidate(callee_);
  while (sweeper_.cursor()) step();
  EXPECT_EQ(code.state(), NotEntrant);
}

TEST_F(Sweeping, NothingIsFreedWhileAnInlineCachePointsAtIt) {
  // The sweeper goes by address, so it meets one caller before the callee, and one after it.
  const Nmethod& before = install(new_method());
  const std::byte* entry = install(callee_).entry();
  const Nmethod& after = install(new_method());
  const auto pointers = [&] {
    return int{cache_of(before).target() == entry} + int{cache_of(after).target() == entry};
  };
  call_through_cache(before, callee_);
  call_through_cache(after, callee_);
  invalidate(callee_);
  ASSERT_EQ(pointers(), 2);

  while (state_at(entry) != MarkedForReclamation) step();
  EXPECT_EQ(pointers(), 0);
  // The last step belongs to a later traversal, and so comes after another safepoint.
  const int64_t scans = cache_.traversal;
  while (state_at(entry) != Flushed) step();
  EXPECT_GT(cache_.traversal, scans);
}

TEST_F(Sweeping, DisconnectedCodeIsGivenUpIfNobodyCallsIt) {
  Nmethod& code = install(callee_);
  disconnect(code);
  EXPECT_EQ(sweep(code, 3), (std::vector{Disconnected, NotEntrant, Zombie}));
}

TEST_F(Sweeping, ACallOrAFrameReconnectsDisconnectedCode) {
  Nmethod& code = install(callee_);
  disconnect(code);
  EXPECT_EQ(callee_.compiled_entry, stubs.c2i);
  EXPECT_TRUE(cache_.reconnect(callee_, Nmethod::no_osr));
  EXPECT_EQ(callee_.compiled_entry, code.entry());

  disconnect(code);
  const Running running(code);
  EXPECT_EQ(sweep(code, 1), std::vector{InUse});
}

using InlineCaches = MadeUpCode;

TEST_F(InlineCaches, ACacheWaitsUntilItsTargetIsCompiled) {
  const Nmethod& caller = install(new_method());
  call_through_cache(caller, callee_);
  EXPECT_EQ(cache_of(caller).target(), nullptr);
  EXPECT_EQ(cache_of(caller).miss, stubs.bind_inline_cache);

  const Nmethod& code = install(callee_);
  call_through_cache(caller, callee_);
  EXPECT_EQ(cache_of(caller).target(), code.entry());
  EXPECT_EQ(cache_of(caller).miss, stubs.vtable_lookup);
}

TEST_F(InlineCaches, TheFirstClassKeepsTheCacheEvenAfterCleaning) {
  const Nmethod& caller = install(new_method());
  Method& of_another_class = new_method();
  install(of_another_class);
  install(callee_);
  call_through_cache(caller, callee_);
  invalidate(callee_);
  sweeper_.traverse();

  call_through_cache(caller, of_another_class);
  EXPECT_EQ(cache_of(caller).klass, narrow_pointer(callee_.holder));
  EXPECT_EQ(cache_of(caller).target(), nullptr);

  const Nmethod& recompiled = install(callee_);
  call_through_cache(caller, callee_);
  EXPECT_EQ(cache_of(caller).target(), recompiled.entry());
}

TEST_F(InlineCaches, CodeThatIsOutOfUseIsNeverBound) {
  const Nmethod& caller = install(new_method());
  install(callee_);
  invalidate(callee_);
  call_through_cache(caller, callee_);
  EXPECT_EQ(cache_of(caller).target(), nullptr);
}

// The interpreter has called the code of `outer_`, which has inlined `callee_`:
//
//   scope: callee_ @5            locals [rbx, dead]     stack [7]
//     called by outer_ @2        locals [[sp+8], dead]
class Deoptimizing : public MadeUpCode {
 protected:
  static constexpr int rbx = 3;

  ~Deoptimizing() override { thread_.anchor = nullptr; }

  const Nmethod& compile(Resume resume) {
    using enum ValueLocation::Kind;
    return install(
        outer_,
        {.records = {{.offset = call_site, .scope = 1, .resume = resume, .result_slots = 1}},
         .scopes = {{.method = &outer_, .caller = ScopeRecord::no_caller, .bci = 2},
                    {.method = &callee_, .first_value = 2, .bci = 5, .stack_size = 1, .depth = 1}},
         .values = {{Stack, BasicType::Long, 1},
                    {Dead},
                    {Register, BasicType::Int, rbx},
                    {Dead},
                    {Constant, BasicType::Int, 0}},
         .constants = {7}});
  }

  // The registers with which the interpreter goes on.
  Registers deoptimized(OsStack& stack, Slot result = 0) {
    const auto stand_in = InterpretedFrame::below(thread_.java_stack.base, &outer_);
    stand_in.write_header(&outer_, frame_layout::return_sentinel, nullptr);
    interpreter_.registers = {nullptr, stand_in.empty_sp(), stand_in.fp, &thread_};
    thread_.anchor = &interpreter_;
    EXPECT_EQ(deoptimize(stack.frame(), result).pc, stack.return_to_interpreter);
    return interpreter_.registers;
  }

  Method& outer_ = new_method();
  FrameAnchor interpreter_{};
};

TEST_F(Deoptimizing, EachInlinedMethodGetsAFrameWithItsValues) {
  OsStack stack(compile(Resume::Before));
  stack.slots[1] = 11;
  stack.exit.registers[rbx] = 0xdead'0000'0000 + 22;  // an int is only the lower half
  const Registers r = deoptimized(stack);

  EXPECT_EQ(r.frame().method(), &callee_);
  EXPECT_EQ(r.ip->bci, 5);
  EXPECT_EQ(*r.frame().local(0), 22U);
  EXPECT_EQ(r.sp, r.frame().expr(0));
  EXPECT_EQ(*r.sp, 7U);
  EXPECT_EQ(from_slot<Instruction*>(r.frame().return_address())->bci, 3);

  const InterpretedFrame outer{r.frame().saved_fp()};
  EXPECT_EQ(outer.method(), &outer_);
  EXPECT_EQ(*outer.local(0), 11U);
  EXPECT_TRUE(outer.is_called_from_outside());
}

TEST_F(Deoptimizing, ACallThatHasReturnedIsNotMadeAgain) {
  OsStack stack(compile(Resume::After));
  const Registers r = deoptimized(stack, 42);
  EXPECT_EQ(r.ip->bci, 6);
  EXPECT_EQ(r.sp, r.frame().expr(1));
  EXPECT_EQ(*r.sp, 42U);
}

TEST_F(Deoptimizing, AnExceptionIsThrownAtTheCallItself) {
  OsStack stack(compile(Resume::After));
  Object exception{};
  thread_.pending_exception = &exception;
  EXPECT_EQ(deoptimized(stack).ip->bci, 5);
  EXPECT_EQ(thread_.take_exception(), &exception);
}

TEST_F(Deoptimizing, ALockPassesToTheNewFrame) {
  const Nmethod& code = compile(Resume::Before);
  OsStack stack(code);
  Object object{};
  thread_.locks.make_room();
  thread_.locks.push({&object, stack.frame().id_of(code.debug_info().scopes[1]), false});
  const Registers r = deoptimized(stack);
  EXPECT_EQ(thread_.locks.find(&object)->frame, r.fp);
  thread_.locks.erase(thread_.locks.find(&object));
}

TEST_F(Deoptimizing, AMarkedFrameCanStillBeRead) {
  const Nmethod& code = compile(Resume::After);
  OsStack stack(code);
  stack.frame().mark_for_deoptimization();
  stack.frame().mark_for_deoptimization();
  EXPECT_EQ(stack.exit.return_address, stubs.deoptimize_on_return);
  EXPECT_EQ(&stack.frame().code(), &code);
  EXPECT_EQ(stack.frame().record().offset, call_site);
}

}  // namespace
}  // namespace cortado
