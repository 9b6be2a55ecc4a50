#include "services/nmt/snapshot.hpp"

namespace cortado::nmt {
namespace {

static_assert(category_count <= 32, "Block::tag has five bits");

BlockUsage& part_for(Block block, Usage& usage) {
  return block.is_arena_chunk ? usage.arena : usage.malloc;
}

}  // namespace

void Snapshot::merge(std::span<const Record> records) {
  for (const Record& record : records) {
    switch (record.action) {
      case MemoryAction::Malloc:
      case MemoryAction::MallocArenaChunk: add_block(record); break;
      case MemoryAction::Free: remove_block(record.address); break;
      case MemoryAction::StartOfMain: mark_start_of_main(); break;
      case MemoryAction::Cancelled: break;
      case MemoryAction::Peak: note_peak(record); break;
      default: address_map_.apply(record);
    }
  }
}

// The records are merged into a copy, which needs only the blocks that they mention.
Totals Snapshot::totals_after(std::span<const Record> records) const {
  Snapshot trial;
  trial.totals_ = totals_;
  trial.address_map_.copy_segments_of(address_map_);
  for (const Record& record : records) {
    if (const Block* block = blocks_.find(record.address)) trial.blocks_.insert(*block);
  }
  trial.merge(records);
  return trial.totals_;
}

void Snapshot::add_block(const Record& record) {
  const Block block{.address = record.address,
                    .size = record.size,
                    .tag = record.tag,
                    .is_arena_chunk = record.action == MemoryAction::MallocArenaChunk,
                    .site = record.site};
  // JNI code may give a block of Unsafe's to free() itself. That shows when a block that
  // lasts gets the address.
  if (const Block stale = blocks_.insert(block); !stale.is_empty()) uncount(stale);
  totals_.update(record.tag, [&](Usage& usage) {
    part_for(block, usage).add(record.size);
    usage.note_peak();
  });
}

void Snapshot::remove_block(uintptr_t address) {
  if (const Block block = blocks_.remove(address); !block.is_empty()) {
    uncount(block);
  } else {
    unmatched_frees_++;
  }
}

void Snapshot::uncount(Block block) {
  totals_.update(block.tag, [&](Usage& usage) { part_for(block, usage).remove(block.size); });
}

void Snapshot::note_peak(const Record& record) {
  totals_.update(record.tag, [&](Usage& usage) {
    usage.malloc.note_peak(record.size, record.blocks);
    usage.note_peak(record.size);
  });
}

void Snapshot::mark_start_of_main() {
  totals_.has_main_started = true;
  totals_.all.committed_at_main = totals_.all.committed();
  for (Usage& usage : totals_.categories) usage.committed_at_main = usage.committed();
}

}  // namespace cortado::nmt
