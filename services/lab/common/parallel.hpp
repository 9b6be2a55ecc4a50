// Many slow jobs, several at a time, for `explore` and `grade`.
#pragma once

#include <cstdint>
#include <mutex>
#include <string>

#include "services/lab/common/subcommand.hpp"
#include "vm/base/function_ref.hpp"

namespace cortado::lab {

// The option --jobs: one for each processor, unless given.
int64_t read_jobs(const Invocation& invocation);

// Calls `work` for each number from 0 up to `count`, on `jobs` threads. Throws what `work` throws.
void in_parallel(int64_t jobs, int64_t count, FunctionRef<void(int64_t)> work);

// "[###.....] 3 of 8 folders" on stderr, if that is a terminal. Any thread may count.
class Progress {
 public:
  Progress(int64_t total, std::string noun) : total_(total), noun_(std::move(noun)) {}
  ~Progress();

  // `remark` goes at the end of the line.
  void count_one(const std::string& remark = "");

 private:
  const int64_t total_;
  const std::string noun_;
  std::mutex mutex_;
  int64_t done_ = 0;
};

}  // namespace cortado::lab
