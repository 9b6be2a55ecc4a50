#include "services/leakprofiler/path_finder.hpp"

#include <algorithm>
#include <new>
#include <unordered_map>
#include <utility>

#include "gc/support/object_graph.hpp"
#include "vm/base/memory/page_hints.hpp"
#include "vm/runtime/heap.hpp"

namespace cortado::leaks {
namespace {

Reservation reserve(size_t size) {
  Reservation range = Reservation::anywhere(size, MemoryTag::Tracing);
  if (!range) throw std::bad_alloc();
  return range;
}

// Two bits for each place where an object can start.
class Marks {
 public:
  static constexpr uint32_t reached = 1;
  static constexpr uint32_t wanted = 2;

  explicit Marks(std::span<const std::byte> heap)
      : first_place_(reinterpret_cast<uintptr_t>(heap.data()) / object_alignment),
        table_(reserve(heap.size() / object_alignment / places_per_word * sizeof(uint32_t))) {
    if (!table_.commit(table_.start(), table_.size())) throw std::bad_alloc();
    prefer_huge_pages(table_.start(), table_.size());
  }

  uint32_t of(NarrowRef object) const { return word(object) >> shift(object) & (reached | wanted); }
  void set(NarrowRef object, uint32_t bit) { word(object) |= bit << shift(object); }

 private:
  static constexpr size_t places_per_word = 16;

  uint32_t& word(NarrowRef object) const {
    return reinterpret_cast<uint32_t*>(table_.start())[(object - first_place_) / places_per_word];
  }
  size_t shift(NarrowRef object) const { return (object - first_place_) % places_per_word * 2; }

  const size_t first_place_;
  Reservation table_;
};

// An object or, in a list, a run of them: each is the next one's holder, through the same field.
struct [[gnu::packed]] Entry {
  static constexpr uint8_t longest_run = 64;

  NarrowRef object;     // the first of its run
  uint32_t parent;      // the index of an earlier entry; unused for a root
  uint32_t place;       // of the reference in the parent, in NarrowRefs; for a root, its index
  uint8_t parent_step;  // which object of the parent's run holds that reference
};

NarrowRef reference_at(const Object* holder, uint32_t place) {
  return holder->address_of<NarrowRef>(0)[place];
}

// Unlike a vector, it grows without being copied.
class Queue {
 public:
  explicit Queue(size_t most_entries)
      : range_(reserve(align_up((most_entries + 1) * sizeof(Entry), step))) {}

  size_t size() const { return size_; }
  const Entry& operator[](size_t index) const { return entries()[index]; }

  void push(const Entry& entry) {
    if ((size_ + 1) * sizeof(Entry) > committed_) [[unlikely]]
      grow();
    entries()[size_++] = entry;
  }

 private:
  static constexpr size_t step = 8 * megabyte;

  Entry* entries() const { return reinterpret_cast<Entry*>(range_.start()); }

  [[gnu::noinline]] void grow() {
    std::byte* end = range_.start() + committed_;
    if (!range_.commit(end, step)) throw std::bad_alloc();
    if (committed_ > 0) prefer_huge_pages(end, step);
    committed_ += step;
  }

  Reservation range_;
  size_t committed_ = 0;
  size_t size_ = 0;
};

// One of an entry's objects, and how many hops it is from its root.
struct Position {
  size_t index;
  uint8_t step;
  int64_t depth;
};

constexpr int64_t end_length = Path::hops_at_each_end;

class Search {
 public:
  explicit Search(std::span<Object* const> targets) {
    for (const Object* target : targets) {
      if (marks_.of(encode(target)) == 0) missing_++;
      marks_.set(encode(target), Marks::wanted);
    }
    const RankedRoots roots = gather_roots();
    spread_from(roots.lasting);
    spread_from(roots.program_frames);
    spread_from(roots.passing);
    spread_from_referents();
    if (missing_ > 0) spread_from(gather_conditional_roots());
    spread_from_referents();
  }

  const Queue& tree() const { return queue_; }
  const Root& root_of(const Entry& entry) const { return roots_[entry.place]; }

  std::optional<Position> position_of(const Object* target) const {
    const auto found = found_.find(encode(target));
    return found == found_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  // An object that is about to be scanned.
  struct Visit {
    NarrowRef object;
    uint32_t index;  // of its entry
    uint32_t place;  // as in that entry
    uint8_t step;
  };

  void spread_from(const std::vector<Root>& roots) {
    const size_t first = queue_.size();
    depth_ = 0;
    for (const Root& root : roots) {
      reach({encode(root.object), 0, static_cast<uint32_t>(roots_.size()), 0});
      roots_.push_back(root);
    }
    scan_from(first);
  }

  void spread_from_referents() {
    while (!referents_.empty()) spread_from(std::exchange(referents_, {}));
  }

  // A level is the entries that the level before it added, and the runs that it made longer.
  [[gnu::flatten]] void scan_from(size_t next) {
    constexpr size_t lookahead = 8;
    std::vector<Visit> runs;
    while (missing_ > 0 && (next < queue_.size() || !runs.empty())) {
      const size_t level_end = queue_.size();
      depth_++;
      size_t kept = 0;
      for (Visit visit : runs) {
        // While nothing else waits, the levels of one list follow each other without a break.
        bool goes_on = advance(visit);
        for (; goes_on && runs.size() == 1 && next == queue_.size(); goes_on = advance(visit))
          depth_++;
        if (goes_on) runs[kept++] = visit;
      }
      runs.resize(kept);

      for (; next < level_end && missing_ > 0; next++) {
        if (next + lookahead < queue_.size()) {
          __builtin_prefetch(decode(queue_[next + lookahead].object));
        }
        const Entry entry = queue_[next];
        Visit visit{entry.object, static_cast<uint32_t>(next), entry.place, 0};
        if (!may_start_run(entry)) {
          scan(visit);
        } else if (advance(visit)) {
          runs.push_back(visit);
        }
      }
    }
  }

  // Only in the middle of a chain, and only if the object was reached from another of its class.
  bool may_start_run(const Entry& entry) const {
    if (depth_ <= end_length + 1) return false;
    const Klass* klass = decode(entry.object)->klass();
    return klass->layout.is_instance() && klass->reference_kind == ReferenceKind::None &&
           klass == decode(queue_[entry.parent].object)->klass();
  }

  // Scans a node of a list. If the next can do without an entry, it goes on to that, and says so.
  bool advance(Visit& visit) {
    const Object* node = decode(visit.object);
    const Klass* klass = node->klass();
    const NarrowRef successor = reference_at(node, visit.place);
    if (visit.step == Entry::longest_run || successor == 0 || marks_.of(successor) != 0 ||
        decode(successor)->klass() != klass) {
      scan(visit);
      return false;
    }
    marks_.set(successor, Marks::reached);
    for (const uint32_t offset : klass->reference_offsets) {
      const uint32_t place = offset / sizeof(NarrowRef);
      const NarrowRef other = reference_at(node, place);
      if (other != 0 && other != successor) reach({other, visit.index, place, visit.step});
    }
    visit.object = successor;
    visit.step++;
    return true;
  }

  void scan(const Visit& visit) {
    const Object* object = decode(visit.object);
    object->for_each_reference([&](const NarrowRef* field) {
      if (*field == 0) return;
      const ptrdiff_t place = field - object->address_of<NarrowRef>(0);
      reach({*field, visit.index, static_cast<uint32_t>(place), visit.step});
    });
    if (object->klass()->mortal_cohort != nullptr) [[unlikely]] {
      reach({encode(object->klass()->mirror()), visit.index,
             object_offsets::klass / sizeof(NarrowRef), visit.step});
    }
    if (is_reference_object(object)) [[unlikely]]
      keep_referent_for_later(object);
  }

  void reach(const Entry& entry) {
    const uint32_t marks = marks_.of(entry.object);
    if ((marks & Marks::reached) != 0) return;
    marks_.set(entry.object, Marks::reached);
    if (marks == Marks::wanted) [[unlikely]]
      note_found(entry.object);
    queue_.push(entry);
  }

  [[gnu::noinline]] void note_found(NarrowRef target) {
    found_[target] = {queue_.size(), 0, depth_};
    missing_--;
  }

  // A FinalReference holds on to its referent once a collection has set its `next`.
  [[gnu::noinline]] void keep_referent_for_later(const Object* reference) {
    Object* referent = decode(*referent_field(reference));
    if (referent == nullptr) return;
    const ReferenceKind kind = reference->klass()->reference_kind;
    if (kind == ReferenceKind::Soft) referents_.push_back({referent, RootKind::SoftReference});
    if (kind == ReferenceKind::Final &&
        reference->get<Object*>(vm().pending_references->layout.next) != nullptr) {
      referents_.push_back({referent, RootKind::Finalizer});
    }
  }

  Marks marks_{vm().heap->address_range()};
  Queue queue_{vm().heap->address_range().size() / object_alignment};
  std::vector<Root> roots_;
  std::vector<Root> referents_;
  std::unordered_map<NarrowRef, Position> found_;
  size_t missing_ = 0;
  int64_t depth_ = 0;  // of the entries that are being added
};

// Reads paths out of the tree, by climbing from each target to its root.
class Climber {
 public:
  explicit Climber(const Search& search) : search_(search), tree_(search.tree()) {}

  Path path_to(const Object* target) {
    Path path{.target = ObjectView::of(target)};
    const std::optional<Position> found = search_.position_of(target);
    if (!found) return path;
    Position at = *found;
    climb(at, path);
    if (at.depth > end_length) skip_middle(at, path);
    climb(at, path);
    std::ranges::reverse(path.hops);
    path.root = name_root(search_.root_of(tree_[at.index]), path);
    return path;
  }

 private:
  // A climber leaves a note at every so many levels, where the next one can stop.
  static constexpr int64_t levels_per_note = 1024;

  // The rest of the way through the middle of a chain.
  struct Note {
    size_t top;     // the entry at the depth end_length
    int64_t bends;  // how often the field changes on the way there
  };

  Position parent_of(Position at) const {
    if (at.step > 0) return {at.index, static_cast<uint8_t>(at.step - 1), at.depth - 1};
    return {tree_[at.index].parent, tree_[at.index].parent_step, at.depth - 1};
  }

  static Position start_of_run(Position at) { return {at.index, 0, at.depth - at.step}; }

  const Object* object_at(Position at) const {
    const Object* object = decode(tree_[at.index].object);
    for (int step = 0; step < at.step; step++) {
      object = decode(reference_at(object, tree_[at.index].place));
    }
    return object;
  }

  Hop hop_to(Position at) const {
    return Hop::of(object_at(parent_of(at)), size_t{tree_[at.index].place} * sizeof(NarrowRef));
  }

  void climb(Position& at, Path& path) const {
    for (int64_t hops = 0; hops < end_length && at.depth > 0; hops++, at = parent_of(at)) {
      path.hops.push_back(hop_to(at));
    }
  }

  void skip_middle(Position& at, Path& path) {
    const Note way = way_up(at);
    path.skipped = at.depth - end_length;
    if (way.bends == 0) path.skipped_field = hop_to(at).field;
    at = {way.top, 0, end_length};
  }

  // Whether the hop to this entry goes through another field than the hop to its parent.
  bool bends_at(size_t index) const {
    const Entry& parent = tree_[tree_[index].parent];
    return tree_[index].place != parent.place ||
           decode(parent.object)->klass() != decode(tree_[parent.parent].object)->klass();
  }

  Note way_up(Position at) {
    std::vector<std::pair<size_t, int64_t>> passed;  // places for notes, and the bends below each
    Note way{};
    // All hops of a run go through one field, so it is passed in one step.
    for (at = start_of_run(at);; at = start_of_run(parent_of(at))) {
      if (at.depth == end_length + 1) {
        way.top = parent_of(at).index;
        break;
      }
      if (at.depth / levels_per_note != start_of_run(parent_of(at)).depth / levels_per_note) {
        if (const auto note = notes_.find(at.index); note != notes_.end()) {
          way = {note->second.top, way.bends + note->second.bends};
          break;
        }
        passed.emplace_back(at.index, way.bends);
      }
      way.bends += bends_at(at.index) ? 1 : 0;
    }
    for (const auto& [index, bends_below] : passed)
      notes_[index] = {way.top, way.bends - bends_below};
    return way;
  }

  static RootName name_root(const Root& root, const Path& path) {
    RootName name = name_of(root);
    const Field* first = path.hops.empty() ? nullptr : path.hops.front().field;
    if (first != nullptr && first->is_static()) {
      name.holder = path.hops.front().name();
      name.description = "static field " + name.holder;
    }
    return name;
  }

  const Search& search_;
  const Queue& tree_;
  std::unordered_map<size_t, Note> notes_;
};

}  // namespace

std::vector<Path> find_paths(std::span<Object* const> targets) {
  const MemoryTagScope tag(MemoryTag::Tracing);
  std::vector<Path> paths;
  if (targets.empty()) return paths;
  const Search search(targets);
  Climber climber(search);
  paths.reserve(targets.size());
  for (const Object* target : targets) paths.push_back(climber.path_to(target));
  return paths;
}

}  // namespace cortado::leaks
