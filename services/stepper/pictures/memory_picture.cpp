#include "services/stepper/pictures/memory_picture.hpp"

#include <vector>

#include "codecache/broker/compile_broker.hpp"
#include "gc/heap/java_heap.hpp"
#include "gc/tlab.hpp"
#include "services/nmt/native_memory_tracking.hpp"
#include "services/stepper/pictures/space_picture.hpp"
#include "services/stepper/stacks.hpp"
#include "vm/seeded/scheduler.hpp"

namespace cortado::stepper {
namespace {

struct CodeBlock {
  size_t start;
  size_t size;
  const Nmethod* code;  // null for a hole
};

std::vector<CodeBlock> code_blocks(CodeCache& cache, int64_t id_being_flushed) {
  std::vector<CodeBlock> blocks;
  size_t end = 0;
  const auto add_hole_up_to = [&](size_t start) {
    if (start > end) blocks.push_back({end, start - end, nullptr});
  };
  cache.for_each([&](const Nmethod& code) {
    if (code.compile_id() == id_being_flushed) return;
    const size_t start = cache.heap().offset_of(code.code_start());
    add_hole_up_to(start);
    blocks.push_back({start, code.size(), &code});
    end = start + code.size();
  });
  add_hole_up_to(cache.heap().capacity());
  return blocks;
}

void write_usage(JsonWriter& json, const nmt::Usage& usage) {
  json.field("reserved", usage.reserved());
  json.field("committed", usage.committed());
}

}  // namespace

void MemoryPicture::restart() {
  for (const ScheduledThread* thread : Scheduler::get().threads()) {
    if (thread->java == nullptr || !thread->java->heap_state) continue;
    counters_at_start_[thread->id] = tlab_of(*thread->java).counters();
  }
}

void MemoryPicture::note(const PostedEvent& event) {
  const auto* allocation = event.as<event::SlowAllocation>();
  if (allocation != nullptr && allocation->decision == "refill") {
    retire_running_threads_buffer();
  } else if (event.as<event::ThreadEnd>() != nullptr) {
    retire_running_threads_buffer();
    // The OS thread of "main" goes on as another Java thread, which counts from zero.
    counters_at_start_.erase(Scheduler::get().running().id);
  } else if (const auto* end = event.as<event::CollectionEnd>()) {
    // A cycle has several pauses, and counts once, when it ends.
    is_in_cycle_ = end->pause == CollectionKind::MarkStart || end->pause == CollectionKind::MarkEnd;
    if (!is_in_cycle_) collections_++;
    retired_.clear();
  } else if (event.as<event::CycleEnd>() != nullptr) {
    is_in_cycle_ = false;
    collections_++;
  } else if (const auto* survivor = event.as<event::NmethodSurvived>()) {
    reasons_[survivor->compile_id] = survivor->reason;
  } else if (const auto* change = event.as<event::NmethodStateChange>()) {
    changing_ = {change->compile_id, std::string(change->state)};
    reasons_[change->compile_id] = change->reason;
    if (change->state == name_of(NmethodState::Flushed)) reasons_.erase(change->compile_id);
  }
}

std::optional<MemoryPicture::Buffer> MemoryPicture::buffer_of(const ScheduledThread& thread) {
  if (thread.java == nullptr || !thread.java->heap_state) return std::nullopt;
  const Tlab& tlab = tlab_of(*thread.java);
  if (tlab.size() == 0) return std::nullopt;
  return Buffer{thread.id, thread_name(thread), offset_in_heap(tlab.start()), tlab.size(),
                tlab.size() - tlab.free()};
}

void MemoryPicture::retire_running_threads_buffer() {
  constexpr size_t most_retired = 256;
  std::optional<Buffer> buffer = buffer_of(Scheduler::get().running());
  if (buffer) retired_.push_back(std::move(*buffer));
  if (retired_.size() > most_retired) retired_.pop_front();
}

void MemoryPicture::write_buffer(JsonWriter& json, const Buffer& buffer, bool is_current) {
  json.field("thread", buffer.thread);
  json.field("owner", buffer.owner);
  json.field("start", buffer.start);
  json.field("size", buffer.size);
  json.field("used", buffer.used);
  json.field("is_current", is_current);
}

void MemoryPicture::write_current_tlab(JsonWriter& json, const ScheduledThread& thread) const {
  const std::optional<Buffer> buffer = buffer_of(thread);
  if (!buffer) return;
  const Tlab& tlab = tlab_of(*thread.java);
  const TlabStatistics now = tlab.counters();
  const auto noted = counters_at_start_.find(thread.id);
  const TlabStatistics start = noted != counters_at_start_.end() ? noted->second : TlabStatistics();
  json.object("", [&] {
    write_buffer(json, *buffer, true);
    json.field("waste_limit", tlab.waste_limit());
    json.field("refills", now.refills - start.refills);
    json.field("slow_allocations", now.slow_allocations - start.slow_allocations);
    json.field("allocated", now.allocated_bytes - start.allocated_bytes);
  });
}

void MemoryPicture::write_cycle_and_tlabs(JsonWriter& json) const {
  json.field("collections", collections_);
  is_in_cycle_ ? json.field("cycle", barriers::is_marking ? "marking" : "sweeping")
               : json.null("cycle");
  json.array("tlabs", [&] {
    // A refill is announced before it is made, so the newest may not have been given up yet.
    const std::optional<Buffer> running = buffer_of(Scheduler::get().running());
    for (const Buffer& buffer : retired_) {
      if (running && running->start == buffer.start) continue;
      json.object("", [&] { write_buffer(json, buffer, false); });
    }
    for (const ScheduledThread* thread : Scheduler::get().threads()) {
      write_current_tlab(json, *thread);
    }
  });
}

void MemoryPicture::write_code_cache(JsonWriter& json, size_t most_blocks) const {
  CompileBroker* broker = CompileBroker::current();
  if (broker == nullptr) return json.null("code_cache");
  const CodeHeap& heap = broker->code_cache().heap();
  json.object("code_cache", [&] {
    json.field("capacity", heap.capacity());
    json.field("used", heap.used());
    json.field("largest_hole", heap.largest_hole());
    json.field("is_compiler_stopped", broker->sweeper().is_compiler_stopped());
    json.field("traversal", broker->code_cache().traversal.load());
    json.field("sweep_cursor", broker->sweeper().cursor());
    write_blocks(json, most_blocks);
  });
}

void MemoryPicture::write_blocks(JsonWriter& json, size_t most_blocks) const {
  const bool is_flushing = changing_ && changing_->state == name_of(NmethodState::Flushed);
  std::vector<CodeBlock> blocks =
      code_blocks(CompileBroker::current()->code_cache(), is_flushing ? changing_->compile_id : -1);
  json.field("blocks_omitted", blocks.size() - std::min(blocks.size(), most_blocks));
  blocks.resize(std::min(blocks.size(), most_blocks));
  const auto write_nmethod = [&](const Nmethod& code) {
    const bool is_changing = changing_ && changing_->compile_id == code.compile_id();
    json.field("state", is_changing ? changing_->state : name_of(code.state()));
    json.field("compile_id", code.compile_id());
    json.field("name", short_name(code.method()));
    json.field("osr_bci", code.osr_bci());
    json.field("is_jdk", !is_program_method(code.method()));
    if (reasons_.contains(code.compile_id())) json.field("why", reasons_.at(code.compile_id()));
  };
  json.array("blocks", [&] {
    for (const CodeBlock& block : blocks) {
      json.object("", [&] {
        json.field("start", block.start);
        json.field("size", block.size);
        block.code != nullptr ? write_nmethod(*block.code) : json.field("state", "hole");
      });
    }
  });
}

void MemoryPicture::write_nmt(JsonWriter& json) {
  const std::optional<nmt::Totals> totals = nmt::present_totals();
  if (!totals) return json.null("nmt");
  json.object("nmt", [&] {
    write_usage(json, totals->all);
    json.array("categories", [&] {
      for (size_t i = 0; i < nmt::category_count; i++) {
        if (totals->categories[i].reserved() == 0) continue;
        json.object("", [&] {
          json.field("name", nmt::category_names[i]);
          write_usage(json, totals->categories[i]);
        });
      }
    });
  });
}

}  // namespace cortado::stepper
