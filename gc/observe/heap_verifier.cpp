#include "gc/observe/heap_verifier.hpp"

#include <vector>

#include "gc/observe/heap_monitor.hpp"
#include "gc/support/young_generation.hpp"
#include "vm/base/check.hpp"
#include "vm/base/format.hpp"
#include "vm/base/words.hpp"

namespace cortado {
namespace {

class HeapVerifier {
 public:
  HeapVerifier(Collector& collector, const HeapMemory& memory)
      : collector_(collector), memory_(memory) {
    for (const SpaceReport& space : all_spaces(collector, memory)) {
      spaces_.push_back({space, std::vector<bool>((space.top - space.bottom) / object_alignment)});
    }
  }

  void run() {
    for_each_object([&](const Object* object) { verify_shape(object); });
    for_each_object([&](const Object* object) { verify_fields(object); });
    visit_all_roots([&](Object** root) {
      if (!is_object(*root)) fail(*root, "is held by a root, but no object starts there");
    });
  }

 private:
  struct CheckedSpace : SpaceReport {
    std::vector<bool> starts;  // for each word, whether an object starts there

    size_t index_of(const Object* object) const {
      return (address_of(object) - bottom) / object_alignment;
    }
  };

  void for_each_object(FunctionRef<void(Object*)> action) const {
    memory_.boot().for_each_object(action);
    collector_.for_each_object(action);
  }

  CheckedSpace* space_of(const Object* object) {
    for (CheckedSpace& space : spaces_) {
      if (space.contains(object)) return &space;
    }
    return nullptr;
  }

  bool is_object(const Object* object) {
    const CheckedSpace* space = space_of(object);
    return space != nullptr && space->starts[space->index_of(object)];
  }

  void verify_shape(const Object* object) {
    CheckedSpace* space = space_of(object);
    if (space == nullptr) fail(object, "lies in no space");
    if (object->narrow_klass == 0 || object->narrow_klass == Space::poison) {
      fail(object, "has no Klass");
    }
    if (object->mark().lock_state() == LockState::Forwarded || object->mark().is_self_forwarded()) {
      fail(object, "is still forwarded");
    }
    const size_t size = object->size();
    if (size == 0 || size > static_cast<size_t>(space->top - address_of(object))) {
      fail(object, "has a size that does not fit its space");
    }
    space->starts[space->index_of(object)] = !is_filler(object);
  }

  void verify_fields(const Object* object) {
    for_each_field(object, [&](const NarrowRef* field) {
      if (*field == 0 || is_object(decode(*field))) return;
      fail(object, format("is {} whose field at +{} holds no object's address",
                          with_article(object->klass()->external_name()),
                          reinterpret_cast<const std::byte*>(field) - address_of(object)));
    });
    YoungGeneration* young = collector_.young_generation();
    if (young == nullptr || is_filler(object)) return;
    const std::string_view fault = young->fault_in_cards_of(object);
    if (!fault.empty())
      fail(object, format("is {} that {}", with_article(object->klass()->external_name()), fault));
  }

  [[noreturn]] void fail(const Object* object, std::string_view fault) const {
    fatal(format("heap verification failed: offset {:#x} {}",
                 address_of(object) - memory_.range().start(), fault));
  }

  Collector& collector_;
  const HeapMemory& memory_;
  std::vector<CheckedSpace> spaces_;
};

}  // namespace

void verify_heap(Collector& collector, const HeapMemory& memory) {
  HeapVerifier(collector, memory).run();
}

}  // namespace cortado
