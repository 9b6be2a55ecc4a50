// What the compiler did with each method. An nmethod keeps only what running it takes, so the
// decisions, the graphs and the instructions are noted here while they are made.
//
// Graphs are large, so only the program's latest are kept. For any other, cortado-lab repeats the
// run, and says beforehand which one it wants.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "services/logging/json_writer.hpp"
#include "vm/base/events.hpp"

namespace cortado {
struct CompileRequest;
namespace ir {
class CompilationObserver;
}
}  // namespace cortado

namespace cortado::stepper {

class CompilationLog {
 public:
  CompilationLog();
  ~CompilationLog();

  void keep_graphs_of(int64_t compile_id) { wanted_ = compile_id; }
  ir::CompilationObserver* observer_for(const CompileRequest& request);
  void note(const PostedEvent& event);

  // Null if there is no such compilation.
  const Method* method_of(int64_t compile_id) const;
  // The newest that made code.
  std::optional<int64_t> newest_of(const Method& method) const;

  // The elements of a profile's "compilations".
  void write_summaries(JsonWriter& json, const Method& method) const;
  // Members of the answer to `ir` and `asm`, for a compilation that there is.
  void write_listing(JsonWriter& json, int64_t compile_id) const;

 private:
  class Record;

  std::map<int64_t, std::unique_ptr<Record>> records_;  // by compile id
  size_t lines_kept_ = 0;
  int64_t oldest_with_graphs_ = 0;
  std::optional<int64_t> wanted_;
};

}  // namespace cortado::stepper
