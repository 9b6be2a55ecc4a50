// What a garbage collector is, and what the VM does for it.
//
// A collector answers two questions: where does the next object go, and which memory can be used
// again? All else is the same for every collector, so the VM does it, once:
//
//   the VM                                              a Collector
//   --------------------------------------------        ---------------------------------------
//   cuts objects from TLABs, and zeroes them      --->  allocate   gives out a block
//   stops the threads when that fails             --->  collect    frees the garbage
//   writes logs, statistics and pictures          --->  spaces     says what lies where
//
//   a Collection                                        a Tracer
//   --------------------------------------------        ---------------------------------------
//   knows where the roots and the fields are      --->  visit      marks or copies one object
//   settles weak references, and unloads classes  --->  survivor_of, scan_reached
//
// To find what is alive, a collector *traces* the graph of objects. Each object has a colour:
//
//   white   not reached so far
//   grey    reached, but its fields have not been visited
//   black   reached, and so is all that it refers to
//
// The invariant: no black object refers to a white one. So when no grey object is left, the white
// ones are garbage. Every `collect` has this shape:
//
//   collection.visit_roots(tracer);    the roots' objects turn grey
//   tracer.scan_reached();             visit_fields on each grey object, until there is none
//   collection.finish(tracer);         the last use of the white objects
//   ...                                now their memory is free
//
// A collector never sees null, nor the objects that the class library made before main. Those lie
// in the boot space, which the VM traces itself (but see `traces_boot_space`).
//
// Read collectors/semispace.cpp next. A collector is one such file, which registers itself.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "gc/support/boot_space.hpp"
#include "gc/support/filler.hpp"
#include "gc/support/heap_observer.hpp"
#include "gc/support/heap_statistics.hpp"
#include "gc/support/object_graph.hpp"
#include "gc/support/reference_processor.hpp"
#include "gc/support/space.hpp"
#include "vm/classfile/loading/unloading.hpp"
#include "vm/runtime/heap.hpp"

namespace cortado {

class Collection;
class ConcurrentMarking;  // support/concurrent_marking.hpp
class YoungGeneration;    // support/young_generation.hpp

// ---- The collector's side ----

// Its constructor takes a HeapMemory&, and cuts its Spaces from that. The VM calls it under the
// heap's lock or at a safepoint, so it needs no lock of its own.
class Collector {
 public:
  virtual ~Collector() = default;

  // A free block of `request.least` bytes or, for a TLAB, up to `request.wanted`. It need not be
  // zero. If there is none, the VM collects and asks again, and at last throws OutOfMemoryError.
  virtual Block allocate(const AllocationRequest& request) = 0;
  // Frees all the garbage. The world is stopped, and every block that was given out is a row of
  // objects with no gaps: the VM has put a dummy object (filler) in the unused end of each TLAB.
  virtual void collect(Collection& collection) = 0;
  // Describes each space, with the one for new objects first. The names and order never change.
  virtual std::vector<SpaceReport> spaces() const = 0;

  // The rest is optional.

  // At a safepoint. By default it steps from object to object through each space, so a hole must
  // hold filler. It must not read an object that a collection has found dead: its Klass may be
  // gone.
  virtual void for_each_object(FunctionRef<void(Object*)> action) const;
  // The free ranges between objects, for statistics and pictures.
  virtual void for_each_hole(FunctionRef<void(std::span<std::byte>)> /*action*/) const {}
  // Fills in the figures that only the collector knows, such as `swept_bytes`.
  virtual void add_statistics(GcStatistics& /*statistics*/) const {}

  // For a collector that can collect its young objects alone, or mark while the program runs.
  virtual YoungGeneration* young_generation() { return nullptr; }
  virtual ConcurrentMarking* concurrent_marking() { return nullptr; }

  // How many bytes of addresses to reserve: -Xmx, and a little for alignment. A subclass that needs
  // more defines its own. It cannot be virtual, since it is called before the collector exists.
  static size_t address_space_for(size_t max_heap_size);
};

// How one collector colours objects. The VM finds the references, and calls this for each.
class Tracer {
 public:
  // A root or a field refers to this object. If it is white, it turns grey. Returns its address
  // from now on, which the VM writes to that root or field.
  virtual Object* visit(Object* object) = 0;
  // Calls Collection::visit_fields once for each grey object, at its new address, until none is
  // left.
  virtual void scan_reached() = 0;
  // Given an object's old address: its new one, or null if it is white.
  virtual Object* survivor_of(Object* object) = 0;

 protected:
  ~Tracer() = default;
};

// ---- Choosing a collector by its name. Skip this on a first reading. ----

struct CollectorTraits {
  std::string_view name;            // for -XX:Collector=
  Barrier barrier = Barrier::None;  // what every store of a reference does for it
  std::string_view flags;           // its own, with spaces between; other collectors refuse them
  bool collects = true;
  bool traces_boot_space = false;  // it takes that job over from the VM
  std::string_view log_name;       // for the log's first line, if not `name`
};

// One of the collectors that are linked into this executable.
class CollectorType : public CollectorTraits {
 public:
  // Sorted by name.
  static std::vector<const CollectorType*> all();
  // Throws StartupError if there is none.
  static const CollectorType& named(std::string_view name);

  virtual size_t address_space_for(size_t max_heap_size) const = 0;
  virtual std::unique_ptr<Collector> make(HeapMemory& memory) const = 0;

  const char* const source_file;  // so that a report on a crash can show the collector's own lines

 protected:
  CollectorType(const CollectorTraits& traits, const char* file);
  ~CollectorType() = default;

 private:
  static inline const CollectorType* first_ = nullptr;
  const CollectorType* next_;
};

// At namespace scope:   const RegisteredCollector<Semispace> semispace{{.name = "semispace"}};
template <typename T>
class RegisteredCollector final : public CollectorType {
 public:
  explicit RegisteredCollector(const CollectorTraits& traits, const char* file = __builtin_FILE())
      : CollectorType(traits, file) {}
  size_t address_space_for(size_t max) const override { return T::address_space_for(max); }
  std::unique_ptr<Collector> make(HeapMemory& memory) const override {
    return std::make_unique<T>(memory);
  }
};

// ---- The VM's side ----
//
// See also Object::size, Space (memory), MarkBitmap (marks) and `fill` (holes).

// One collection, from its first root to its last dead class. One thread uses it at a time.
class Collection {
 public:
  struct Request {
    CollectionKind kind = CollectionKind::Full;
    GcCause cause;
    size_t size = 0;  // of the object that is waiting for room, if there is one
    bool clears_soft_references = false;
  };

  // `boot` is null if the collector traces the boot space itself.
  Collection(int64_t gc_id, const Request& what, int64_t soft_lifetime_millis, BootSpace* boot);

  // Runs a step under a name, which the log, recordings and the stepper show.
  void phase(std::string_view name, FunctionRef<void()> step) const;

  // These call `tracer.visit` for each reference that keeps an object alive, and store its result.
  void visit_roots(Tracer& tracer);
  template <typename T>
  void visit_fields(Object* object, T& tracer);
  // The same for a long array of references, a part at a time. The first part starts at 0.
  template <typename T>
  void visit_elements(Array* array, size_t first, size_t count, T& tracer);
  // The same for an object that was found in another way, as in a barrier's buffer.
  void visit_object(Object* object, Tracer& tracer) { reach(nullptr, object, tracer); }

  // For when no grey object is left. Clears the weak references to white objects, revives those
  // that have a finalizer, and unloads dead classes. After it, no white object may be read.
  void finish(Tracer& tracer);

  // For a collector that copies: overwrites the original's header with the address of its copy.
  void set_forwarding(Object* original, const Object* copy);
  // Null if the object has not been copied.
  static Object* forwarding_of(const Object* original);
  // For a collector that chooses new addresses only after `finish`: rewrites every reference to its
  // objects from outside its spaces. Those inside are its own job (see for_each_field).
  void update_roots(FunctionRef<Object*(Object*)> new_address_of);

  const int64_t id;
  const Request request;
  ReferenceProcessor references;
  size_t marked_bytes = 0;  // of the objects whose fields were visited
  size_t copied_bytes = 0;
  bool is_finished = false;

 private:
  template <typename T>
  Object* reach(const void* slot, Object* object, T& tracer);
  template <typename T>
  void visit_field(NarrowRef* field, T& tracer);
  void begin_object(Object* object, Tracer& tracer);
  Object* reach_slowly(const void* slot, Object* object, Tracer& tracer);
  void reach(Cohort& cohort, Tracer& tracer);
  bool is_in_boot_space(const Object* object) const { return address_of(object) < boot_limit_; }

  BootSpace* const boot_;
  const std::byte* const boot_limit_;  // the collector's spaces lie above it
  const bool is_observed_;             // a tool, such as the referee, watches each visit
  bool has_visited_roots_ = false;
  bool is_scanning_boot_space_ = false;
};

// What follows runs for every live object. It is here so that a `final` Tracer's visit is inlined.

template <typename T>
void Collection::visit_fields(Object* object, T& tracer) {
  begin_object(object, tracer);
  object->for_each_reference([&](NarrowRef* field) { visit_field(field, tracer); });
  // A weak reference does not keep its referent alive. It is set aside for `finish`.
  if (is_reference_object(object) && !references.discover(object)) {
    visit_field(referent_field(object), tracer);
  }
}

template <typename T>
void Collection::visit_elements(Array* array, size_t first, size_t count, T& tracer) {
  if (first == 0) begin_object(array, tracer);
  for (NarrowRef& element : array->elements<NarrowRef>().subspan(first, count)) {
    visit_field(&element, tracer);
  }
}

// An object keeps its class alive, as if its header were one more field.
inline void Collection::begin_object(Object* object, Tracer& tracer) {
  if (is_observed_) HeapObserver::tell(&HeapObserver::scanning, object);
  marked_bytes += object->size();
  for_each_cohort_of(object, [&](Cohort& cohort) {
    if (!cohort.is_reached) reach(cohort, tracer);
  });
}

// It writes only if the object moved, since a running program may be storing to the same field.
template <typename T>
void Collection::visit_field(NarrowRef* field, T& tracer) {
  Object* object = load_reference(field);
  if (object == nullptr) return;
  const Object* moved = reach(field, object, tracer);
  if (moved != object) *field = encode(moved);
}

template <typename T>
Object* Collection::reach(const void* slot, Object* object, T& tracer) {
  if (is_in_boot_space(object) || is_observed_) return reach_slowly(slot, object, tracer);
  return tracer.visit(object);
}

}  // namespace cortado
