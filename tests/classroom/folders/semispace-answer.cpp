// An answer to the project semispace that owes nothing to the shipped one: it keeps the grey
// objects on a stack, and so copies depth first.
#include <algorithm>
#include <vector>

#include "gc/collector.hpp"

namespace cortado {
namespace {

class DepthFirst final : public Collector, public Tracer {
 public:
  explicit DepthFirst(HeapMemory& memory)
      : halves_{{memory, memory.max_size / 2}, {memory, memory.max_size / 2}},
        smallest_(memory.initial_size / 2) {
    for (Space& half : halves_) half.set_initial_capacity(smallest_);
  }

  Block allocate(const AllocationRequest& request) override {
    return halves_[current_].allocate(request);
  }

  void collect(Collection& collection) override {
    collection_ = &collection;
    Space& old = halves_[current_];
    current_ ^= 1;
    halves_[current_].resize(old.max_capacity());
    collection.visit_roots(*this);
    scan_reached();
    collection.finish(*this);
    old.clear();
    halves_[current_].resize(std::max(smallest_, capacity_for(halves_[current_].used())));
  }

  std::vector<SpaceReport> spaces() const override {
    return {halves_[current_].report("from", "From Space"),
            halves_[current_ ^ 1].report("to", "To Space", SpaceReport::Role::Reserve)};
  }

  Object* visit(Object* object) override {
    if (survivor_of(object) == nullptr) {
      std::byte* moved = halves_[current_].try_allocate(object->size());
      std::copy_n(address_of(object), object->size(), moved);
      pending_.push_back(object_at(moved));
      collection_->set_forwarding(object, pending_.back());
    }
    return survivor_of(object);
  }

  void scan_reached() override {
    while (!pending_.empty()) {
      Object* next = pending_.back();
      pending_.pop_back();
      collection_->visit_fields(next, *this);
    }
  }

  Object* survivor_of(Object* object) override { return Collection::forwarding_of(object); }

 private:
  Space halves_[2];
  const size_t smallest_;
  int current_ = 0;
  Collection* collection_ = nullptr;
  std::vector<Object*> pending_;
};

const RegisteredCollector<DepthFirst> depth_first{{.name = "semispace"}};

}  // namespace
}  // namespace cortado
