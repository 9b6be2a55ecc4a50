#include "gc/collectors/generational/age_table.hpp"

#include "vm/base/events.hpp"
#include "vm/base/flags.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {

uint32_t AgeTable::choose_threshold(int64_t gc_id, size_t survivor_capacity) const {
  const size_t desired_size = survivor_capacity * vm().flags.TargetSurvivorRatio / 100;
  const int64_t max_threshold = vm().flags.MaxTenuringThreshold;
  uint32_t threshold = 0;
  for (size_t total = 0; threshold < max_threshold && total <= desired_size;) {
    total += bytes_[++threshold];
  }
  CORTADO_POST(TenuringThreshold, .gc_id = gc_id, .desired_size = desired_size,
               .threshold = threshold, .max_threshold = max_threshold);
  CORTADO_POST(AgeTableStart, .gc_id = gc_id, .threshold = threshold,
               .max_threshold = max_threshold);
  report_rows(gc_id);
  return threshold;
}

void AgeTable::report_rows(int64_t gc_id) const {
  size_t total = 0;
  for (uint32_t age = 1; age <= MarkWord::max_age; age++) {
    if (bytes_[age] == 0) continue;
    total += bytes_[age];
    CORTADO_POST(AgeTableRow, .gc_id = gc_id, .age = age, .size = bytes_[age], .total = total);
  }
}

}  // namespace cortado
