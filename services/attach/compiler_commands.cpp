#include "services/attach/compiler_commands.hpp"

#include "codecache/compile_broker.hpp"
#include "services/statistics/code_reports.hpp"

namespace cortado::attach {

std::string print_code_cache(const Arguments& /*arguments*/) { return code_cache_report(); }

std::string print_code_list(const Arguments& /*arguments*/) { return code_list_report(); }

std::string print_compile_queue(const Arguments& /*arguments*/) { return compile_queue_report(); }

std::string sweep_code_cache(const Arguments& /*arguments*/) {
  if (CompileBroker* broker = CompileBroker::current()) broker->sweeper().traverse();
  return sweeper_report();
}

}  // namespace cortado::attach
