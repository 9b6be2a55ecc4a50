#include "services/leakprofiler/suspects.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "gc/support/object_graph.hpp"
#include "services/leakprofiler/path_finder.hpp"
#include "vm/classfile/linking/access.hpp"
#include "vm/runtime/heap.hpp"

namespace cortado::leaks {
namespace {

bool leads_to_thread_local_value(const Hop& hop) {
  return hop.field != nullptr && hop.field->name->view() == "value" &&
         hop.from.klass->name->view() == "java/lang/ThreadLocal$ThreadLocalMap$Entry";
}

// A step inside a container: into an array, or from one of its nodes to another.
bool is_inside_container(const Path& path, const Hop& hop) {
  if (hop.field == nullptr || hop.from.klass == hop.to.klass) return true;
  return std::ranges::count(path.hops, hop.field, &Hop::field) > 1;
}

// The holder of what the hop at `cut` leads to.
std::string holder_before(const Path& path, size_t cut) {
  while (cut-- > 0) {
    const Hop& hop = path.hops[cut];
    if (!hop.thread_local_holder.empty()) return hop.thread_local_holder;
    if (!is_inside_container(path, hop) && !is_jdk_class(hop.field->holder)) return hop.name();
  }
  return path.root.value().holder;
}

// Where the path enters its outermost container, or its end. A thread's own table of ThreadLocals
// does not count as one.
size_t first_container(const Path& path) {
  const auto value = std::ranges::find_if(path.hops, leads_to_thread_local_value);
  const auto start = value == path.hops.end() ? path.hops.begin() : value + 1;
  const auto is_inside = [&](const Hop& hop) { return is_inside_container(path, hop); };
  return std::find_if(start, path.hops.end(), is_inside) - path.hops.begin();
}

size_t shared_hops(const Path& a, const Path& b) {
  const auto address = [](const Hop& hop) { return hop.to.address; };
  return std::ranges::mismatch(a.hops, b.hops, {}, address, address).in1 - a.hops.begin();
}

// A single chain parts from nothing, so its outermost container has to do.
std::string holder_of(std::span<const Finding> findings, std::span<const size_t> group) {
  const Path& first = findings[group.front()].path;
  size_t fork = group.size() == 1 ? 0 : first.hops.size();
  for (const size_t other : group) fork = std::min(fork, shared_hops(first, findings[other].path));
  return holder_before(first, std::max(fork, first_container(first)));
}

Object* key_of_entry(const ObjectView& entry) {
  const std::byte* address = vm().heap->address_range().data() + entry.address;
  return decode(*referent_field(reinterpret_cast<const Object*>(address)));
}

// One line of the program may allocate several classes, as a map's nodes and what they hold. The
// example is of the class that weighs most, and has the longest path among those.
size_t best_example(std::span<const Finding> findings, std::span<const size_t> group) {
  std::map<const Klass*, uint64_t> weights;
  for (const size_t index : group) {
    weights[findings[index].path.target.klass] += findings[index].sample.weight;
  }
  return std::ranges::max(group, {}, [&](size_t index) {
    const Path& path = findings[index].path;
    return std::pair(weights[path.target.klass], path.length());
  });
}

uint64_t weight_of(std::span<const Finding> findings, std::span<const size_t> group) {
  uint64_t weight = 0;
  for (const size_t index : group) weight += findings[index].sample.weight;
  return weight;
}

}  // namespace

void name_thread_locals(std::span<Path> paths) {
  std::vector<Hop*> hops;
  std::vector<Object*> keys;
  for (Path& path : paths) {
    for (Hop& hop : path.hops) {
      if (!leads_to_thread_local_value(hop)) continue;
      hop.thread_local_holder = "a ThreadLocal that is no longer in use";
      if (Object* key = key_of_entry(hop.from)) {
        hops.push_back(&hop);
        keys.push_back(key);
      }
    }
  }
  const std::vector<Path> key_paths = find_paths(keys);
  for (size_t i = 0; i < hops.size(); i++) {
    const Path& path = key_paths[i];
    if (!path.root) continue;
    hops[i]->thread_local_holder = "the ThreadLocal in " + holder_before(path, path.hops.size());
  }
}

std::vector<Suspect> rank_suspects(std::span<const Finding> findings) {
  using SiteAndHolder = std::pair<std::string, std::string>;
  std::map<SiteAndHolder, std::vector<size_t>> by_outermost_holder;
  for (size_t i = 0; i < findings.size(); i++) {
    by_outermost_holder[{findings[i].sample.site, holder_of(findings, {&i, 1})}].push_back(i);
  }

  std::map<SiteAndHolder, std::vector<size_t>> by_holder;
  for (const auto& [key, group] : by_outermost_holder) {
    std::vector<size_t>& merged = by_holder[{key.first, holder_of(findings, group)}];
    merged.insert(merged.end(), group.begin(), group.end());
  }

  std::vector<Suspect> suspects;
  suspects.reserve(by_holder.size());
  for (const auto& [key, group] : by_holder) {
    suspects.push_back({.holder = key.second,
                        .site = key.first,
                        .estimated_size = weight_of(findings, group),
                        .samples = std::ssize(group),
                        .example = best_example(findings, group)});
  }
  std::ranges::stable_sort(suspects, std::greater<>(), &Suspect::estimated_size);
  return suspects;
}

}  // namespace cortado::leaks
