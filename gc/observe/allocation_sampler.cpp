#include "gc/observe/allocation_sampler.hpp"

#include <algorithm>
#include <utility>

#include "gc/support/heap_memory.hpp"
#include "vm/base/flags.hpp"
#include "vm/classfile/linking/access.hpp"
#include "vm/jdk/stack_trace.hpp"
#include "vm/runtime/vm.hpp"

namespace cortado {
namespace {

// Posts how the object came by its memory. Returns false if it simply fitted in the TLAB.
bool report_refill_or_bypass(const Object* object, const Tlab& tlab) {
  const JavaThread& thread = tlab.thread();
  const Klass* klass = object->klass();
  if (address_of(object) == tlab.start()) {
    CORTADO_POST(AllocationInNewTlab, .thread = thread.name(),
                 .object_class = klass->external_name(), .size = object->size(),
                 .tlab_size = tlab.size(), .klass = klass);
    return true;
  }
  if (address_of(object) + object->size() == thread.tlab.top) return false;
  CORTADO_POST(AllocationOutsideTlab, .thread = thread.name(),
               .object_class = klass->external_name(), .size = object->size(), .klass = klass);
  return true;
}

}  // namespace

void AllocationSampler::look_at(Object* object, Tlab& tlab, SamplingState& state) {
  if (see_every_object) {
    see_every_object(object);
    tlab.interrupt_after(0);
  }
  const bool missed_tlab = report_refill_or_bypass(object, tlab);
  if (!is_enabled(EventId::AllocationSample)) {
    state.round = 0;
    return;
  }

  const uint64_t position = tlab.counters().allocated_bytes;
  if (state.round != round_) begin(state, tlab, position - object->size());
  uint64_t weight = 0;
  if (!vm().flags.SampleAtTLABRefills) {
    weight = pass_points(state, position);
    tlab.interrupt_after(state.next_point - position);
  } else if (missed_tlab) {
    weight = weigh_refill(state, position);
  }
  if (weight == 0) return;

  total_weight_ += weight;
  const MemoryTagScope tag(MemoryTag::Tracing);
  CORTADO_POST(AllocationSample, .thread = tlab.thread().name(),
               .object_class = object->klass()->external_name(),
               .site = allocation_site(allocating_frame(tlab.thread())), .size = object->size(),
               .weight = weight, .object = object, .klass = object->klass());
}

void AllocationSampler::restart() {
  round_++;
  total_weight_ = 0;
}

// A short program needs its samples close together, and a long one cannot afford that. Least of all
// can one that is only being recorded, which should run as if it were not.
uint64_t AllocationSampler::interval() const {
  const uint64_t asked = vm().flags.AllocationSampleInterval;
  if (asked != 0) return std::max<uint64_t>(asked, object_alignment);
  const uint64_t thinning =
      vm().flags.SampleAllocationsDensely || vm().flags.PrintLeakReport ? 1 : 4;
  constexpr uint64_t shares = 256;
  return std::clamp<uint64_t>(thinning * total_weight_ / shares, 4 * kilobyte,
                              thinning * 2 * megabyte);
}

uint64_t AllocationSampler::draw_distance(SamplingState& state) const {
  const uint64_t mean = interval();
  return mean / 2 + state.random.below(mean + 1);
}

// The stream is the thread's own, since drawing on a seeded run's entropy would change that run.
// It goes by the thread's name, because ids differ between releases of the JDK.
void AllocationSampler::begin(SamplingState& state, const Tlab& tlab, uint64_t position) const {
  state.round = round_;
  const size_t name_hash = std::hash<std::string>()(tlab.thread().name());
  state.random = RandomStream(RandomStream(vm().flags.Seed).next() + name_hash);
  state.last_point = position;
  state.next_point = position + draw_distance(state);
}

// Returns the weight of the points that lie before `position`. A large object covers many.
uint64_t AllocationSampler::pass_points(SamplingState& state, uint64_t position) const {
  const uint64_t start = state.last_point;
  while (state.next_point < position) {
    const uint64_t overshoot = position - state.next_point;
    state.last_point = state.next_point + overshoot - overshoot % interval();
    state.next_point = state.last_point + draw_distance(state);
  }
  return state.last_point - start;
}

uint64_t AllocationSampler::weigh_refill(SamplingState& state, uint64_t position) const {
  if (position - state.last_point < interval()) return 0;
  return position - std::exchange(state.last_point, position);
}

JavaFrame allocating_frame(const JavaThread& thread) {
  JavaFrame site{};
  if (!vm().engine) return site;
  vm().engine->walk_stack(thread, [&](const JavaFrame& frame) {
    if (is_hidden_frame(frame.method)) return true;
    const bool is_programs = !is_jdk_class(frame.method->holder);
    if (is_programs || site.method == nullptr) site = frame;
    return !is_programs;
  });
  return site;
}

std::string allocation_site(const JavaFrame& frame) {
  return frame.method != nullptr ? describe_frame(frame) : "(no Java frame)";
}

}  // namespace cortado
