// The collector that never collects. HotSpot calls it Epsilon.
//
//   [ object | object | object |     free     |   not committed   ]
//
// It bumps a pointer until -Xmx is used up, and then the program gets an OutOfMemoryError. It is
// the baseline: what any other collector adds to a program's time is the price of using memory
// again.
#include "gc/collector.hpp"

namespace cortado {
namespace {

class None final : public Collector {
 public:
  explicit None(HeapMemory& memory) : space_(memory, memory.max_size) {
    space_.set_initial_capacity(memory.initial_size);
  }

  // No collection will ever make room, so there is no point in waiting for leave to grow.
  Block allocate(const AllocationRequest& request) override {
    const size_t wanted = std::min(request.wanted, request.least + largest_tlab);
    return space_.allocate({.least = request.least, .wanted = wanted, .may_grow = true});
  }

  // Never called, as the traits below say.
  void collect(Collection& /*collection*/) override {}

  std::vector<SpaceReport> spaces() const override { return {space_.report("heap", "Heap")}; }

 private:
  // What a thread leaves of its TLAB is lost for good, and there may be thousands of threads.
  static constexpr size_t largest_tlab = 64 * kilobyte;

  Space space_;
};

const RegisteredCollector<None> none{{.name = "none", .collects = false}};

}  // namespace
}  // namespace cortado
