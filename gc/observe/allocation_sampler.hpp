// Allocation samples: a few objects that stand for all the others.
//
// Looking at every object would ruin the fast path. So each thread marks a point some way ahead in
// the bytes that it will allocate, and the object that covers the point becomes a sample. Its
// *weight* is the distance from the point before, so the weights add up to the bytes allocated.
//
//   bytes      [ a | b |   c   | d | e |      f      | g ...
//   points     |<--- weight --->^<----- weight ----->^          samples: c and f
//
// The TLAB's `end` is pulled back to the point, which sends that one object down the slow path and
// moves nothing. The distances are random: with equal ones, a loop that allocates the same pattern
// over and over would hit the same place in it every time.
//
// HotSpot's recorder samples only objects that begin a TLAB or bypass it, and does suffer from that
// bias; -XX:+SampleAtTLABRefills shows it. (Its JVMTI sampler works like this one.)
#pragma once

#include <atomic>
#include <functional>
#include <string>

#include "gc/tlab.hpp"
#include "vm/base/random_stream.hpp"
#include "vm/runtime/engine.hpp"

namespace cortado {

// One thread's. The points are positions in its count of allocated bytes.
struct SamplingState {
  int round = 0;  // of the AllocationSampler; the rest is void unless it is the current one
  uint64_t last_point = 0;
  uint64_t next_point = 0;
  RandomStream random;
};

class AllocationSampler {
 public:
  // For the TLAB's owner, with the object that it allocated last. It samples only while somebody
  // listens to the event AllocationSample. Never collects.
  void look_at(Object* object, Tlab& tlab, SamplingState& state);
  // From here on, the samples do not depend on what was allocated before.
  void restart();

  // For the stepper. While it is set, no allocation takes the fast path.
  static inline std::function<void(const Object*)> see_every_object;

 private:
  uint64_t interval() const;
  uint64_t draw_distance(SamplingState& state) const;
  void begin(SamplingState& state, const Tlab& tlab, uint64_t position) const;
  uint64_t pass_points(SamplingState& state, uint64_t position) const;
  uint64_t weigh_refill(SamplingState& state, uint64_t position) const;

  std::atomic<int> round_ = 1;
  std::atomic<uint64_t> total_weight_ = 0;
};

// The newest frame of the program's own code, or failing that of the JDK's, or one with no method.
// `thread` is the current one.
JavaFrame allocating_frame(const JavaThread& thread);
// "Cache.put(Cache.java:12)"
std::string allocation_site(const JavaFrame& frame);

}  // namespace cortado
