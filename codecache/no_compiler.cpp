// What the code cache calls in a build that has no compiler. Real definitions replace these.
#include "codecache/compiled_frames.hpp"
#include "codecache/compiler/compiler.hpp"
#include "vm/base/check.hpp"

namespace cortado {

[[gnu::weak]] CompileResult compile(const CompileRequest& /*request*/) {
  return {.bail_out = "this build has no compiler"};
}

// Without a compiler there is no code, so no stack has a compiled frame.
[[gnu::weak]] void for_each_nmethod_on_stack(const JavaThread&, FunctionRef<void(Nmethod&)>) {}
[[gnu::weak]] void deoptimize_frames(FunctionRef<bool(const Nmethod&)>) {}

[[gnu::weak]] const std::byte* InlineCache::target() const { fatal("there is no compiled code"); }
[[gnu::weak]] void InlineCache::clean() { fatal("there is no compiled code"); }
[[gnu::weak]] void redirect_entry(std::byte*) { fatal("there is no compiled code"); }
[[gnu::weak]] void use_compiled_code(Method&, const std::byte*) {
  fatal("there is no compiled code");
}
[[gnu::weak]] void use_interpreter(Method&) { fatal("there is no compiled code"); }

}  // namespace cortado
