// The code as a whole: its frame, its blocks, its slow paths and its listing.
#include "codecache/compiler/x86/code_generator.hpp"

#include <algorithm>
#include <utility>

#include "codecache/compiler/compilation_observer.hpp"
#include "vm/base/check.hpp"
#include "vm/base/format.hpp"
#include "vm/runtime/threads/java_thread.hpp"

namespace cortado::ir {
namespace {

// Those that are not argument registers come first, so that the others stay free for arguments.
constexpr int general_registers[] = {5, 12, 13, 14, 3, 10, 9, 8, 1, 2, 6, 7};
constexpr int floating_registers[] = {16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30};
constexpr RegisterFile register_file{general_registers, floating_registers, argument_registers};

// The prologue tests the stack pointer before it lowers it, so a frame must fit in the reserve.
constexpr int max_frame_size = 32 * kilobyte;

// With its return address, a frame keeps the stack aligned to 16 bytes.
int32_t frame_size_for(int slots) {
  const size_t needed = std::max<size_t>(slots * sizeof(Slot), max_inline_depth + 1);
  return static_cast<int32_t>(align_up(needed + sizeof(void*), 16) - sizeof(void*));
}

// Loop inversion: if a header only tests whether to go on, each round ends with a copy of it
// instead of a jump back to it.
bool is_repeated_at_the_bottom(const Block& header) {
  constexpr size_t most_nodes = 4;
  if (header.loop == nullptr || header.loop->header != &header) return false;
  const auto is_in_loop = [&](const Block* block) { return header.loop->contains(block); };
  const auto is_costly = [](const Node* node) { return node->is_call() || node->has(Stops); };
  return header.last()->is(Kind::If) && !std::ranges::all_of(header.successors, is_in_loop) &&
         header.nodes.size() <= most_nodes && std::ranges::none_of(header.nodes, is_costly);
}

bool starts_a_round(const Block& block) {
  if (block.loop == nullptr) return false;
  const Block* header = block.loop->header;
  return is_repeated_at_the_bottom(*header) ? block.predecessors[0] == header : &block == header;
}

struct FatalErrors final : asmjit::ErrorHandler {
  void handleError(asmjit::Error error, const char* message,
                   asmjit::BaseEmitter* /*origin*/) override {
    if (error == asmjit::kErrorOutOfMemory) throw std::bad_alloc();
    fatal(format("the compiler made an impossible instruction: {}", message));
  }
} fatal_errors;

// Gives an observer each line that the assembler logs, and the listing too if there is one.
class LineRelay final : public asmjit::Logger {
 public:
  LineRelay(const asmjit::BaseAssembler& assembler, CompilationObserver* observer)
      : assembler_(assembler), observer_(observer), listing_(assembler.logger()) {
    if (listing_ != nullptr) setOptions(listing_->options());
  }

  // NOLINTNEXTLINE(readability-identifier-naming)
  asmjit::Error _log(const char* data, size_t size) noexcept override {
    observer_->emitted(assembler_.offset(), size == SIZE_MAX ? data : std::string_view(data, size));
    return listing_ != nullptr ? listing_->log(data, size) : asmjit::kErrorOk;
  }

 private:
  const asmjit::BaseAssembler& assembler_;
  CompilationObserver* const observer_;
  asmjit::Logger* const listing_;
};

}  // namespace

CodeGenerator::CodeGenerator(Compilation& compilation)
    : compilation_(compilation),
      graph_(compilation.graph),
      allocation_(graph_, register_file, outgoing_slots(graph_)),
      recorder_(graph_, allocation_),
      frame_size_(frame_size_for(allocation_.slot_count())),
      blocks_(graph_.block_count()) {
  if (frame_size_ > max_frame_size) throw BailOut{"the frame is too large"};
  // Until `init` and `attach` have worked, no error reaches the handler, and the assembler would
  // emit nothing.
  if (holder_.init(asmjit::Environment::host()) != asmjit::kErrorOk) throw std::bad_alloc();
  holder_.setErrorHandler(&fatal_errors);
  if (compilation.request.print_assembly) {
    logger_.setIndentation(asmjit::FormatIndentationGroup::kCode, 4);
    holder_.setLogger(&logger_);
  }
  if (holder_.attach(&as_) != asmjit::kErrorOk) throw std::bad_alloc();
  as_.addEncodingOptions(asmjit::EncodingOptions::kOptimizeForSize |
                         asmjit::EncodingOptions::kOptimizedAlign);
}

// The code is the prologue, the blocks in their order, the slow paths, and then the inline caches.
CompiledCode CodeGenerator::generate() {
  CompilationObserver* observer = observer_of(compilation_);
  LineRelay relay(as_, observer);
  if (observer != nullptr) holder_.setLogger(&relay);
  plan_blocks();
  emit_prologue();
  Vector<Block*> emitted = graph_.blocks;
  std::erase_if(emitted, [&](const Block* block) { return blocks_[block->id].same_as != nullptr; });
  for (size_t i = 0; i < emitted.size(); i++) {
    next_block_ = i + 1 < emitted.size() ? emitted[i + 1] : nullptr;
    emit_block(*emitted[i]);
  }
  // A slow path may add more of them.
  for (size_t i = 0; i < slow_paths_.size(); i++) {
    if (observer != nullptr) observer->emitting_deferred(i);
    as_.bind(slow_paths_[i].first);
    const std::function<void()> body = std::move(slow_paths_[i].second);
    body();
  }
  if (observer != nullptr) observer->emitting(nullptr);
  as_.int3();  // so that the last return address is still inside the code

  CompiledCode code;
  emit_inline_caches(code);
  const auto* bytes = reinterpret_cast<const std::byte*>(as_.bufferData());
  code.bytes.assign(bytes, bytes + as_.offset());
  DebugInfo& info = recorder_.info;
  for (const auto& [index, pad] : landing_pads_)
    info.records[index].landing_pad = holder_.labelOffset(label_of(pad));
  info.frame_size = frame_size_;
  used_roots_.insert(info.constants.begin(), info.constants.end());
  code.call_sites = compilation_.call_sites;
  for (const CallSiteTarget& call : code.call_sites)
    used_roots_.insert(
        {reinterpret_cast<int64_t>(call.site), reinterpret_cast<int64_t>(call.target)});
  code.references = graph_.take_roots(
      [&](Object** root) { return used_roots_.contains(reinterpret_cast<int64_t>(root)); });
  const MemoryTagScope tag(MemoryTag::Code);
  code.debug_info = info;  // a copy has no spare capacity
  if (const CompileRequest& request = compilation_.request; request.print_assembly)
    compilation_.listing += format("Machine code of {}, compilation {}:\n",
                                   request.method->qualified_name(), request.compile_id);
  compilation_.listing.append(logger_.data(), logger_.dataSize());
  return code;
}

// An edge's moves go at the end of its source if that has no other successor, or else at the start
// of its target, which then has no other predecessor.
void CodeGenerator::plan_blocks() {
  for (const Block* block : graph_.blocks) {
    blocks_[block->id].label = as_.newLabel();
    for (const Block* successor : block->successors) {
      Vector<Move>& moves = block->successors.size() == 1 ? blocks_[block->id].exit_moves
                                                          : blocks_[successor->id].entry_moves;
      moves = allocation_.moves_on_edge(block, successor);
    }
  }
  for (const Block* block : std::span(graph_.blocks).subspan(1)) {
    BlockCode& code = blocks_[block->id];
    const bool is_empty = block->nodes.size() == 1 && block->last()->is(Kind::Goto) &&
                          block->loop_entry_state == nullptr && code.entry_moves.empty() &&
                          code.exit_moves.empty() &&
                          allocation_.moves_before(block->last()).empty() &&
                          std::ranges::all_of(block->phis, [&](const Node* phi) {
                            return !allocation_.is_stored_at_definition(phi);
                          });
    if (is_empty) code.same_as = block->successors[0];
  }
}

void CodeGenerator::emit_prologue() {
  const CompileRequest& request = compilation_.request;
  as_.comment("; bounce");
  as_.mov(x86::eax, operand(request.method));
  as_.jmp(x86::qword_ptr(x86::rax, compiled_entry_offset));
  while (as_.offset() < CompiledCode::entry_offset) as_.int3();

  as_.comment("; entry");
  if (request.osr_bci == CompileRequest::no_osr) {
    as_.cmp(x86::rsp, thread_field(thread_offsets::os_stack_limit));
    as_.jb(slow_path([this] { as_.jmp(absolute(&stubs.stack_overflow)); }));
  }
  as_.sub(x86::rsp, frame_size_);
  for (const Node* parameter : graph_.blocks[0]->phis) {
    const int slot = parameter->argument_slot;
    const int in_callers_frame =
        frame_size_ / frame_layout::stack_element_size + 1 + slot - register_argument_count;
    const Location passed = slot < register_argument_count
                                ? Location{Location::Register, argument_registers[slot]}
                                : Location{Location::Stack, in_callers_frame};
    blocks_[graph_.blocks[0]->id].entry_moves.push_back(
        {allocation_.location(parameter, 0), passed, parameter->type});
  }
}

void CodeGenerator::emit_block(const Block& block) {
  const BlockCode& code = blocks_[block.id];
  if (starts_a_round(block) && !block.is_cold) as_.align(asmjit::AlignMode::kCode, 16);
  if (as_.logger() != nullptr) as_.commentf("; B%d%s", block.id, block.is_cold ? " (cold)" : "");
  as_.bind(code.label);
  emit_moves(code.entry_moves);
  emit_nodes(block);
}

void CodeGenerator::emit_nodes(const Block& block) {
  CompilationObserver* observer = observer_of(compilation_);
  for (const Node* phi : block.phis) store_to_slot(*phi, position_of(*phi));
  for (const Node* node : block.nodes) {
    if (observer != nullptr) observer->emitting(node);
    emit_moves(allocation_.moves_before(node));
    if (node == block.last()) emit_moves(blocks_[block.id].exit_moves);
    if (observer != nullptr) observer->end_of_moves();
    if (compilation_.request.print_assembly) annotate(*node);
    emit_node(*node);
    if (node->type != Type::Void) store_to_slot(*node, position_of(*node) + 1);
  }
  if (observer != nullptr) observer->emitting(nullptr);
}

void CodeGenerator::emit_goto(const Block& from) {
  const Block& to = *from.successors[0];
  if (is_repeated_at_the_bottom(to) && &from != to.loop->preheader() && !from.is_cold) {
    emit_nodes(to);
  } else {
    jump_to(&to);
  }
}

void CodeGenerator::emit_node(const Node& node) {
  switch (node.kind) {
    case Kind::Copy: return emit_move({result(node), input(node, 0), node.type});
    case Kind::CurrentThread:
      if (node.type == Type::Long) {
        as_.mov(gp_result(node), thread_register);
      } else {
        as_.mov(gp_result(node), thread_field(thread_offsets::thread_object));
      }
      return;
    case Kind::FrameId: as_.mov(gp_result(node), x86::rsp); return;
    case Kind::NonZero:
      as_.test(gp_input(node, 0), gp_input(node, 0));
      as_.jz(trap_of(node));
      return;
    case Kind::RangeCheck: return emit_range_check(node);
    case Kind::Guard: return jump_if(node, false, trap_of(node));
    case Kind::InstanceOf:
    case Kind::Cast: return emit_type_test(node);
    case Kind::StoreCheck: return emit_store_check(node);
    case Kind::Load: return emit_load(node);
    case Kind::Store: return emit_store(node);
    case Kind::CopyElements: return emit_copy(node);
    case Kind::BytesEqual: return emit_bytes_equal(node);
    case Kind::CompareAndSwap:
    case Kind::FetchAndAdd:
    case Kind::Swap: return emit_atomic(node);
    case Kind::Fence:
      // A locked instruction is a full fence, and a cheaper one than mfence.
      if (node.is_full_fence) as_.lock().add(x86::dword_ptr(x86::rsp, -64), 0);
      return;
    case Kind::New:
    case Kind::NewArray: return emit_allocation(node);
    case Kind::MonitorEnter: return emit_monitor_enter(node);
    case Kind::MonitorExit: return emit_monitor_exit(node);
    case Kind::HoldsLock: return emit_holds_lock(node);
    case Kind::Poll:
    case Kind::EndOfTurn: return emit_poll(node);
    case Kind::StopPoint: return emit_stop_point(node);
    case Kind::Tick: as_.sub(thread_field(thread_offsets::ticks_left), node.ticks); return;
    case Kind::Call: return emit_call(node);
    case Kind::LeafCall: return emit_leaf_call(node);
    case Kind::VectorLoop: return emit_vector_loop(node);
    case Kind::VectorResult:
      return emit_move({result(node), {Location::Stack, node.argument_slot}, node.type});
    case Kind::CaughtException:
      as_.mov(gp_result(node), thread_field(thread_offsets::pending_exception));
      as_.mov(thread_field(thread_offsets::pending_exception), 0);
      return;
    case Kind::MayThrow:
      landing_pads_.emplace_back(recorder_.info.records.size() - 1, node.block->successors[1]);
      return jump_to(node.block->successors[0]);
    case Kind::Goto: return emit_goto(*node.block);
    case Kind::If: return emit_branch(node);
    case Kind::Switch: return emit_switch(node);
    case Kind::Return:
    case Kind::Throw:
    case Kind::Trap: return emit_exit(node);
    default: return emit_arithmetic(node);
  }
}

void CodeGenerator::emit_inline_caches(CompiledCode& code) {
  as_.align(asmjit::AlignMode::kZero, alignof(InlineCache));
  code.inline_caches_offset = as_.offset();
  for (const auto& [label, resolved] : inline_caches_) {
    if (compilation_.request.print_assembly)
      as_.comment(format("; inline cache for {}", resolved->qualified_name()).c_str());
    as_.bind(label);
    const InlineCache clean{0, narrow_pointer(resolved), stubs.bind_inline_cache,
                            stubs.bind_inline_cache};
    as_.embed(&clean, sizeof clean);
  }
}

Label CodeGenerator::slow_path(std::function<void()> body) {
  if (auto* observer = observer_of(compilation_)) observer->deferring();
  return slow_paths_.emplace_back(as_.newLabel(), std::move(body)).first;
}

Label CodeGenerator::trap_of(const Node& check) {
  return slow_path([this, &check] {
    as_.call(absolute(&stubs.uncommon_trap));
    record(check);
  });
}

Label CodeGenerator::label_of(const Block* block) const {
  while (blocks_[block->id].same_as != nullptr) block = blocks_[block->id].same_as;
  return blocks_[block->id].label;
}

void CodeGenerator::record(const Node& node) {
  const size_t index = recorder_.record(node, as_.offset());
  if (!compilation_.request.print_assembly) return;
  if (node.has(Stops)) {
    annotate(recorder_.info.records[index]);
  } else {
    as_.comment(format("    ; to the interpreter at {} @{} ({})",
                       node.state->method->qualified_name(), node.state->bci,
                       node.is(Kind::Throw) ? "exception" : cortado::name_of(node.bet))
                    .c_str());
  }
}

void CodeGenerator::annotate(const Node& node) {
  if (node.origin != nullptr && std::exchange(annotated_origin_, node.origin) != node.origin) {
    const Method& method = *node.origin->method;
    const int line = method.line_at(node.origin->bci);
    as_.comment(format("  ; {}{} @{}: {}", method.qualified_name(),
                       line < 0 ? "" : format(" line {}", line), node.origin->bci,
                       Bytecode(method.code, node.origin->bci).to_string(method.holder->pool))
                    .c_str());
  }
  as_.comment(format("    ; {}", node.is(Kind::Poll) ? "safepoint poll" : describe(node)).c_str());
}

void CodeGenerator::annotate(const PcRecord& record) {
  std::string references;
  for (int reg = 0; reg < first_xmm; reg++) {
    if ((record.reference_registers >> reg & 1) != 0)
      references += format(" {}", register_name(reg));
  }
  for (const size_t slot : recorder_.info.references_of(record))
    references += format(" [rsp+{}]", slot * sizeof(Slot));
  as_.comment(format("    ; reference map:{}", references.empty() ? " none" : references).c_str());
}

CompiledCode generate_code(Compilation& compilation) {
  return CodeGenerator(compilation).generate();
}

bool is_supported(Kind kind) {
  const auto& features = asmjit::CpuInfo::host().features().x86();
  switch (kind) {
    case Kind::Round: return features.hasSSE4_1();
    case Kind::Fma: return features.hasFMA();
    case Kind::BitCount: return features.hasPOPCNT();
    case Kind::LeadingZeros: return features.hasLZCNT();
    case Kind::TrailingZeros: return features.hasBMI();
    default: return true;
  }
}

}  // namespace cortado::ir
