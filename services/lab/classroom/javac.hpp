// Compiling a lab's Java. The result goes into the launcher's cache under the text of the sources,
// so a class of sixty compiles the lab once, and an edit can never be missed.
#pragma once

#include <filesystem>
#include <memory>
#include <set>
#include <string>

#include "services/common/java/compile_cache.hpp"
#include "services/lab/classroom/limited_run.hpp"
#include "services/lab/classroom/problem.hpp"

namespace cortado::lab {

// The classes stay on disk for as long as a copy of this lives.
struct Compiled {
  std::shared_ptr<const ProgramFolder> folder;  // null if the sources did not compile
  std::string errors;

  // The sources are beside it in src/, where the stepper looks for them.
  std::filesystem::path classes() const { return folder->path() / "classes"; }
  // classes/ and src/, for a job's folder.
  Files files() const;
};

enum class Concatenation : uint8_t {
  Usual,
  Inline,  // through StringBuilder, which spares a short run the start-up of invokedynamic
};

// Against cortado.jar. Throws Error if there is no room for the classes.
Compiled compile(const Files& sources, Concatenation concatenation, const Limits& limits);

// Puts many programs in the cache, where `compile` will find them. Nearly all of javac's time goes
// into starting it, so a few JVMs share the work. A program with errors is left for `compile` to
// explain, as are those that a JVM had not reached when it passed a limit.
void compile_ahead(const std::set<Files>& programs, int64_t jobs, const Limits& limits);

}  // namespace cortado::lab
