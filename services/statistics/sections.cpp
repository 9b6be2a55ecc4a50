#include "services/statistics/sections.hpp"

#include "codecache/broker/compile_broker.hpp"
#include "gc/heap/java_heap.hpp"
#include "services/nmt/native_memory_tracking.hpp"
#include "services/referee/referee.hpp"
#include "vm/base/memory/native_memory.hpp"
#include "vm/runtime/safepoint_statistics.hpp"

namespace cortado {
namespace {

using Figures = std::vector<Figure>;

#define STATISTIC(type, name, help) \
  {FieldType::type, #name, static_cast<int64_t>(counters.name), help},

Figures figures_of(const GcStatistics& counters) {
  return {
#include "vm/base/tables/gc_statistics.def"
  };
}

Figures figures_of(const TlabStatistics& counters) {
  return {
#include "vm/base/tables/tlab_statistics.def"
  };
}

Figures figures_of(const SafepointStatistics& counters) {
  return {
#include "vm/base/tables/safepoint_statistics.def"
  };
}

Figures figures_of(const CompilerStatistics& counters) {
  return {
#include "vm/base/tables/compiler_statistics.def"
  };
}

Figures figures_of(const CodeCacheStatistics& counters) {
  return {
#include "vm/base/tables/codecache_statistics.def"
  };
}

Figures figures_of(const SweeperStatistics& counters) {
  return {
#include "vm/base/tables/sweeper_statistics.def"
  };
}

#undef STATISTIC

Figure bytes(std::string_view name, size_t value, std::string_view help = {}) {
  return {FieldType::Bytes, name, static_cast<int64_t>(value), help};
}

StatisticsSection gc_section(const HeapStatistics& heap) {
  return {"gc", "GC statistics", figures_of(heap.gc)};
}

StatisticsSection tlab_section(const HeapStatistics& heap) {
  StatisticsTable threads{.key = "threads", .row_title = "thread"};
  for (const ThreadTlabStatistics& thread : heap.threads) {
    Figures figures = figures_of(thread.counters);
    figures.push_back({FieldType::Bool, "exited", thread.has_exited ? 1 : 0});
    figures.push_back({FieldType::Int, "id", thread.id});
    threads.rows.push_back({thread.name, std::move(figures)});
  }
  return {"tlab", "TLAB statistics", figures_of(heap.tlab), {threads}};
}

StatisticsSection safepoint_section(const SafepointReport& report) {
  StatisticsTable operations{.key = "operations", .row_title = "operation"};
  for (const OperationStatistics& operation : report.operations) {
    operations.rows.push_back({operation.name, figures_of(operation.statistics)});
  }
  return {"safepoints", "Safepoint statistics", figures_of(report.total), {operations}};
}

StatisticsTable tally_table(std::string_view key, std::string_view row_title,
                            const std::map<std::string_view, int64_t>& tally) {
  StatisticsTable table{key, row_title, StatisticsTable::Shape::Map};
  for (const auto& [name, count] : tally) {
    table.rows.push_back({std::string(name), {{FieldType::Int, "count", count}}});
  }
  return table;
}

StatisticsSection compiler_section(const CompilerStatistics& compiler) {
  return {"compiler",
          "Compiler statistics",
          figures_of(compiler),
          {tally_table("bail_out_reasons", "reason to bail out", compiler.bail_outs_by_reason),
           tally_table("lost_bet_kinds", "lost bet", compiler.lost_bets_by_kind)}};
}

Figures figures_of(const nmt::Usage& usage, size_t resident) {
  return {bytes("reserved", usage.reserved(), "Address space and blocks"),
          bytes("committed", usage.committed(), "May be touched"),
          bytes("resident", resident, "Has been touched, and takes up memory"),
          bytes("peak", usage.peak, "The most that was ever committed"),
          bytes("since_main", usage.committed() - usage.committed_at_main,
                "Growth of committed since main began")};
}

StatisticsSection nmt_section(const nmt::MemoryReport& report) {
  const nmt::Footprint footprint = report.footprint.value_or(nmt::Footprint());
  StatisticsTable categories{"categories", "category", StatisticsTable::Shape::Map};
  for (size_t i = 0; i < nmt::category_count; i++) {
    categories.rows.push_back({std::string(nmt::category_names[i]),
                               figures_of(report.totals.categories[i], footprint.categories[i])});
  }
  StatisticsTable files{"files", "file", StatisticsTable::Shape::Map};
  for (const auto& [path, resident] : footprint.files) {
    files.rows.push_back({path, {bytes("resident", resident)}});
  }
  Figures figures = figures_of(report.totals.all, footprint.in_categories());
  figures.insert(figures.end(),
                 {bytes("rss", footprint.rss, "The process's resident set size"),
                  bytes("mapped_files", footprint.in_files(), "Resident in mapped files"),
                  bytes("library_malloc", footprint.malloc.libraries, "The libraries' own blocks"),
                  bytes("malloc_unused", footprint.malloc.unused, "Held by malloc, not handed out"),
                  bytes("malloc_overhead", footprint.malloc.overhead, "Headers and padding"),
                  {FieldType::Bytes, "unexplained", footprint.unexplained(), "The rest of rss"}});
  return {"nmt", "Native memory statistics", figures, {categories, files}};
}

}  // namespace

std::vector<StatisticsSection> collect_statistics() {
  const MemoryTagScope tag(MemoryTag::Serviceability);
  HeapStatistics heap = heap_statistics();
  heap.gc.checked_collections = referee::checked_collections();
  std::vector<StatisticsSection> sections{gc_section(heap), tlab_section(heap),
                                          safepoint_section(safepoint_statistics())};
  if (CompileBroker* broker = CompileBroker::current()) {
    sections.push_back(compiler_section(broker->statistics()));
    sections.push_back({"codecache", "Code cache", figures_of(broker->code_cache().statistics())});
    sections.push_back({"sweeper", "Sweeper", figures_of(broker->sweeper().statistics())});
  }
  if (const auto report = nmt::summary_report()) sections.push_back(nmt_section(*report));
  return sections;
}

std::string statistics_json() { return as_json(collect_statistics()); }

}  // namespace cortado
