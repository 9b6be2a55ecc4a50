#include "services/lab/common/parallel.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include "services/lab/common/words.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {

int64_t read_jobs(const Invocation& invocation) {
  return invocation.number("--jobs", 1, 256)
      .value_or(std::max(1U, std::thread::hardware_concurrency()));
}

void in_parallel(int64_t jobs, int64_t count, FunctionRef<void(int64_t)> work) {
  std::atomic<int64_t> next = 0;
  const auto take_turns = [&] {
    for (int64_t number = next++; number < count; number = next++) work(number);
  };
  std::vector<std::future<void>> workers;
  for (int64_t i = 0; i < std::min(jobs, count); i++) {
    workers.push_back(std::async(std::launch::async, take_turns));
  }
  for (std::future<void>& worker : workers) worker.get();
}

Progress::~Progress() {
  if (isatty(STDERR_FILENO) != 0) write_text(stderr, "\r\033[K");
}

void Progress::count_one(const std::string& remark) {
  const std::lock_guard lock(mutex_);
  done_++;
  if (isatty(STDERR_FILENO) == 0) return;
  print(stderr, "\r{} {} of {} {}{}", bar(done_, total_), done_, total_, noun_, remark);
}

}  // namespace cortado::lab
