// The lines with which -Xlog:gc* closes, in the layout of JDK 17's serial collector.
// Textbooks have exercises that are checked by reading them.
#pragma once

namespace cortado {

// After boot: has HeapAtExit posted when the VM ends.
void report_heap_at_exit();

}  // namespace cortado
