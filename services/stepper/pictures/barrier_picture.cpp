#include "services/stepper/pictures/barrier_picture.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "gc/collector.hpp"
#include "gc/heap/java_heap.hpp"
#include "gc/support/barrier_buffers.hpp"
#include "services/stepper/pictures/space_picture.hpp"
#include "vm/base/flags.hpp"
#include "vm/seeded/scheduler.hpp"

namespace cortado::stepper {
namespace {

constexpr int64_t ticks_at_the_start = 1'000'000;
constexpr int64_t longest_turn = 1 << 21;

size_t card_count(const SpaceReport& space) {
  return space.top == space.start ? 0 : cards::of(space.top - 1) - cards::of(space.start) + 1;
}

bool stores_reference(const Method& method, const Bytecode& bytecode) {
  if (bytecode.opcode != Opcode::putfield && bytecode.opcode != Opcode::putstatic)
    return bytecode.opcode == Opcode::aastore;
  return method.holder->pool.name_and_type(bytecode.index).descriptor->view().size() > 1;
}

// A mirror holds its class's static fields.
std::string name_of_field(const Object* holder, size_t offset) {
  if (const std::optional<NamedField> field = field_at(holder, offset)) return field->name;
  const Klass* klass = holder->klass()->layout.is_mirror() ? klass_of_mirror(holder) : nullptr;
  for (const Field& field : klass != nullptr ? klass->fields : std::span<Field>()) {
    if (field.is_static() && field.offset == offset)
      return format("static {}.{}", short_name(klass), field.name->view());
  }
  return format("+{}", offset);
}

// Steps through a space from its bottom, to the objects on one card after another.
class CardReader {
 public:
  explicit CardReader(const SpaceReport& space) : space_(space), next_(space.bottom) {}

  bool refers_to_known_object(const std::byte* card, const ObjectCatalog& objects) {
    bool found = false;
    for_each_young_reference(card, [&](const Object* /*holder*/, const NarrowRef* field) {
      found |= objects.id_of(decode(*field)).has_value();
    });
    return found;
  }

  void write_references(JsonWriter& json, const std::byte* card, ObjectCatalog& objects) {
    constexpr size_t most_references = 8;
    size_t count = 0;
    json.array("references", [&] {
      for_each_young_reference(card, [&](const Object* holder, const NarrowRef* field) {
        if (++count > most_references) return;
        const size_t offset = reinterpret_cast<const std::byte*>(field) - address_of(holder);
        json.object("", [&] {
          json.field("holder", objects.id_of(holder));
          json.field("holder_class", type_name(holder));
          json.field("name", name_of_field(holder, offset));
          objects.write_value(json, {"ref", "", decode(*field)});
        });
      });
    });
    json.field("references_omitted", count - std::min(count, most_references));
  }

 private:
  void for_each_young_reference(const std::byte* card,
                                FunctionRef<void(const Object*, const NarrowRef*)> action) {
    const std::byte* end = std::min<const std::byte*>(card + cards::size, space_.top);
    const auto* first = reinterpret_cast<const NarrowRef*>(card);
    const auto* last = reinterpret_cast<const NarrowRef*>(end);
    while (next_ + object_at(next_)->size() <= card) next_ += object_at(next_)->size();
    for_each_object_between(next_, end, [&](const Object* holder) {
      const auto visit = [&](const NarrowRef* field) {
        if (field >= first && field < last && address_of(decode(*field)) >= eden_)
          action(holder, field);
      };
      if (holder->klass()->kind != KlassKind::ReferenceArray) return for_each_field(holder, visit);
      // An array may cover thousands of cards.
      const std::span<const NarrowRef> elements = holder->as_array()->elements<NarrowRef>();
      for (const NarrowRef* field = std::max(elements.data(), first);
           field < std::min(elements.data() + elements.size(), last); field++)
        visit(field);
    });
  }

  const std::byte* eden_ = heap_spaces().front().start;
  const SpaceReport& space_;
  std::byte* next_;
};

}  // namespace

void CardPicture::follow_between(int64_t from, int64_t until) {
  wanted_from_ = from - longest_turn;
  wanted_until_ = until + ticks_at_the_start;
}

bool CardPicture::decide_to_follow(int64_t tick) {
  if (!heap_has_generations()) return false;
  const bool is_at_start = tick < ticks_at_the_start && free_comparisons_ > 0;
  const bool should = is_at_start || (tick >= wanted_from_ && tick < wanted_until_);
  // Nobody saw the stores of the gap.
  if (should && !is_following_) take_changes([](const cards::State* /*card*/) {});
  return is_following_ = should;
}

// The old spaces lie below eden.
void CardPicture::find_old_spaces() {
  const std::vector<SpaceReport> spaces = heap_spaces();
  size_t count = 0;
  for (const SpaceReport& space : spaces) {
    if (space.start >= spaces.front().start) continue;
    if (count == old_spaces_.size()) old_spaces_.emplace_back();
    old_spaces_[count].space = space;
    old_spaces_[count++].copy.resize(card_count(space), cards::State::Clean);
  }
  has_old_spaces_ = true;
}

void CardPicture::take_changes(FunctionRef<void(const cards::State*)> note_dirtied) {
  if (!has_old_spaces_) find_old_spaces();
  for (OldSpace& old : old_spaces_) {
    const cards::State* table = cards::of(old.space.start);
    free_comparisons_ -= std::ssize(old.copy);
    if (old.copy.empty() || std::memcmp(table, old.copy.data(), old.copy.size()) == 0) continue;
    for (size_t i = 0; i < old.copy.size(); i++) {
      if (std::exchange(old.copy[i], table[i]) != table[i] && table[i] == cards::State::Dirty)
        note_dirtied(table + i);
    }
  }
}

void CardPicture::compare(int64_t tick) {
  take_changes([&](const cards::State* card) {
    const std::string thread = thread_name(Scheduler::get().running());
    const Culprit culprit = footsteps_.blame([](const Method& method, const Bytecode& bytecode) {
      return stores_reference(method, bytecode);
    });
    const std::string text =
        format("{}, by {} in {}",
               culprit.instruction.empty() ? "a store of the VM's" : culprit.instruction, thread,
               culprit.place);
    stores_[card] = {tick, text, thread, culprit};
  });
}

void CardPicture::start_afresh(int64_t tick, const std::string& reason) {
  if (!heap_has_generations()) return;
  stores_.clear();
  old_spaces_.clear();
  has_old_spaces_ = false;
  afresh_at_ = tick;
  take_changes([&](const cards::State* card) { stores_[card] = {tick, reason}; });
}

// A call does not count: the store is then the VM's, as it links or initializes something.
bool CardPicture::was_dirtied_by_program(const cards::State* card) const {
  const auto found = stores_.find(card);
  if (found == stores_.end()) return false;
  const Culprit& culprit = found->second.culprit;
  return !culprit.is_jdk &&
         (culprit.instruction.starts_with("put") || culprit.instruction == "aastore");
}

void CardPicture::write_store(JsonWriter& json, const cards::State* card) const {
  const auto found = stores_.find(card);
  if (found == stores_.end()) return json.null("store");
  const Store& store = found->second;
  json.object("store", [&] {
    json.field("tick", store.tick);
    json.field("text", store.text);
    if (store.thread.empty()) return;
    json.field("thread", store.thread);
    json.field("place", store.culprit.place);
    json.field("source", store.culprit.source);
    json.field("line", store.culprit.line);
    json.field("is_jdk", store.culprit.is_jdk);
  });
}

void CardPicture::write(JsonWriter& json, size_t most_cards, ObjectCatalog& objects,
                        bool lists_all) {
  if (!heap_has_generations()) return json.null("cards");
  // Finding a card's objects means stepping over all those before it, which a stop has no time for.
  constexpr size_t furthest_in_a_stop = 8 * megabyte;
  const size_t furthest = most_cards <= cards_of_a_stop ? furthest_in_a_stop : SIZE_MAX;
  find_old_spaces();
  size_t written = 0;
  size_t omitted = 0;
  size_t boot_omitted = 0;
  const auto write_cards_of = [&](const OldSpace& old) {
    CardReader reader(old.space);
    for (size_t i = 0; i < old.copy.size(); i++) {
      const std::byte* start = old.space.start + i * cards::size;
      if (*cards::of(start) != cards::State::Dirty || start + cards::size <= old.space.bottom)
        continue;
      const bool is_too_far = i * cards::size > furthest;
      if (old.space.role == SpaceReport::Role::Boot && !lists_all && !is_too_far &&
          !was_dirtied_by_program(cards::of(start)) &&
          !reader.refers_to_known_object(start, objects)) {
        boot_omitted++;
        continue;
      }
      if (written == most_cards || is_too_far) {
        omitted++;
        continue;
      }
      written++;
      json.object("", [&] {
        json.field("address", offset_in_heap(start));
        json.field("space", old.space.name);
        write_store(json, cards::of(start));
        reader.write_references(json, start, objects);
      });
    }
  };
  json.object("cards", [&] {
    json.field("size", cards::size);
    json.field("since", afresh_at_);
    json.array("dirty", [&] { std::ranges::for_each(old_spaces_, write_cards_of); });
    json.field("dirty_omitted", omitted);
    json.field("boot_omitted", boot_omitted);
  });
}

void write_barrier_buffers(JsonWriter& json, ObjectCatalog& objects) {
  if (barriers::kind != Barrier::Snapshot) return json.null("barrier");
  const auto write_buffer = [&](const ScheduledThread& thread) {
    json.field("thread", thread.id);
    json.field("owner", thread_name(thread));
    json.array("entries", [&] {
      for (const NarrowRef entry : barrier_buffer_of(*thread.java).entries()) {
        json.object("", [&] { objects.write_value(json, {"ref", "", decode(entry)}); });
      }
    });
  };
  json.object("barrier", [&] {
    json.field("is_on", barriers::is_marking && vm().flags.UseSnapshotBarrier);
    json.field("capacity", BarrierBuffer::capacity);
    json.array("buffers", [&] {
      for (const ScheduledThread* thread : Scheduler::get().threads()) {
        if (thread->java == nullptr || !thread->java->heap_state) continue;
        if (!barrier_buffer_of(*thread->java).entries().empty())
          json.object("", [&] { write_buffer(*thread); });
      }
    });
  });
}

}  // namespace cortado::stepper
