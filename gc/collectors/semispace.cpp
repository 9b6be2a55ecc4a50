// A semispace collector, with Cheney's algorithm (1970).
//
// The heap has two halves. The program fills one, `from`, by moving its `top` pointer forward. A
// collection copies the live objects to the other, `to`, and the two swap their names. The dead
// are never looked at.
//
//            from                          to
//   before   [ a . . b . c . . d . ]       [                     ]
//   during   [ > . . > . > . . d . ]       [ a b c               ]      >  a forwarding address
//                                              ^   ^
//                                           scan   top
//
// The trace needs no stack, because `to` is its own queue of work. The colours are places:
//
//   white   in `from`, and not forwarded
//   grey    between scan and top: copied, but its fields still point into `from`
//   black   below scan: all its fields point into `to`
//
// A collection costs in proportion to what is alive, and leaves the free memory in one piece. The
// price is that half of the heap is always empty, and that an old object is copied every time.
#include <algorithm>
#include <cstring>
#include <utility>

#include "gc/collector.hpp"

namespace cortado {
namespace {

class Semispace final : public Collector, public Tracer {
 public:
  explicit Semispace(HeapMemory& memory)
      : first_(memory, memory.max_size / 2),
        second_(memory, memory.max_size / 2),
        least_capacity_(memory.initial_size / 2) {
    first_.set_initial_capacity(least_capacity_);
    second_.set_initial_capacity(least_capacity_);
  }

  Block allocate(const AllocationRequest& request) override { return from_->allocate(request); }

  void collect(Collection& collection) override {
    collection_ = &collection;
    // Everything may turn out to be alive, and a collection cannot stop halfway.
    if (!to_->make_room(from_->used())) throw std::bad_alloc();
    scan_ = to_->top();
    collection.phase("Copy the roots' objects", [&] { collection.visit_roots(*this); });
    collection.phase("Scan the copies", [&] { scan_reached(); });
    collection.phase("Process references", [&] { collection.finish(*this); });
    collection.phase("Swap the spaces", [&] { swap_spaces(); });
  }

  std::vector<SpaceReport> spaces() const override {
    return {from_->report("from", "From Space"),
            to_->report("to", "To Space", SpaceReport::Role::Reserve)};
  }

  // The first visit copies the object, and leaves the copy's address in the original. Without that,
  // an object with two references to it would become two, and a circular list be copied for ever.
  Object* visit(Object* object) override {
    // BEGIN PROJECT visit
    if (Object* copy = Collection::forwarding_of(object)) return copy;
    const size_t size = object->size();
    Object* copy = object_at(to_->try_allocate(size));  // cannot fail: `collect` made room
    // The header holds the class, the identity hash and the lock, so copy before overwriting it.
    std::memcpy(copy, object, size);
    collection_->set_forwarding(object, copy);
    return copy;
    // END PROJECT
  }

  // Scanning an object may copy others, which moves `top` on. The trace ends when scan catches up.
  void scan_reached() override {
    // BEGIN PROJECT scan_reached
    while (scan_ < to_->top()) {
      Object* grey = object_at(scan_);
      scan_ += grey->size();
      collection_->visit_fields(grey, *this);
    }
    // END PROJECT
  }

  Object* survivor_of(Object* object) override {
    // BEGIN PROJECT survivor_of
    return Collection::forwarding_of(object);
    // END PROJECT
  }

 private:
  // Nothing refers to `from` any more, so all of it is freed by moving one pointer.
  void swap_spaces() {
    // BEGIN PROJECT swap_spaces
    from_->clear();
    std::swap(from_, to_);
    // END PROJECT
    const size_t capacity = std::max(least_capacity_, capacity_for(from_->used()));
    from_->resize(capacity);
    to_->resize(capacity);
  }

  Space first_;
  Space second_;
  Space* from_ = &first_;
  Space* to_ = &second_;
  const size_t least_capacity_;
  Collection* collection_ = nullptr;  // the one that is under way
  std::byte* scan_ = nullptr;
};

const RegisteredCollector<Semispace> semispace{{.name = "semispace"}};

}  // namespace
}  // namespace cortado
