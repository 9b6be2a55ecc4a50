#include "services/stepper/pictures/leak_picture.hpp"

#include <algorithm>
#include <new>
#include <vector>

#include "gc/observe/allocation_sampler.hpp"
#include "services/leakprofiler/report_text.hpp"
#include "services/stepper/untracked.hpp"
#include "vm/runtime/threads/java_thread.hpp"

namespace cortado::stepper {
namespace {

constexpr int64_t most_objects = 1'000'000;
constexpr size_t most_rows = 100;

struct SiteRow {
  std::string site;
  uint64_t exact = 0;
  uint64_t sampled = 0;
};

void write_chain(JsonWriter& json, const leaks::Path& path) {
  json.field("target", path.target.text());
  path.root ? json.field("root", path.root->description) : json.null("root");
  json.array("links", [&] {
    for (const leaks::Link& link : links_of(path)) {
      json.object("", [&] {
        json.field("label", label_of(link));
        json.field("count", link.count);
        json.field("to", link.leads_to);
      });
    }
  });
}

void write_suspect(JsonWriter& json, const leaks::Suspect& suspect, const leaks::Report& report) {
  json.object("", [&] {
    json.field("holder", suspect.holder);
    json.field("site", suspect.site);
    json.field("estimated_size", suspect.estimated_size);
    json.field("samples", suspect.samples);
    write_chain(json, report.findings[suspect.example].path);
  });
}

void search_or_refuse(JsonWriter& json, FunctionRef<void()> search) {
  try {
    const WithoutReferenceMaps without_maps;
    search();
  } catch (const std::bad_alloc&) {
    json.field("error", leaks::no_room_to_search);
  }
}

}  // namespace

void LeakPicture::restart() { *this = {}; }

bool LeakPicture::is_counting() const { return objects_ < most_objects; }

void LeakPicture::count(const Object* object) {
  if (!is_counting()) return;
  const JavaFrame frame = allocating_frame(JavaThread::current());
  exact_[{frame.method, frame.bci}] += object->size();
  objects_++;
}

void LeakPicture::note(const PostedEvent& event) {
  // Passed on from here, and not subscribed to, so that the profiler's memory stays untracked too.
  if (!leaks::is_sampling()) leaks::observe(event);
  if (event.as<event::ClassesUnloaded>() != nullptr) {
    earlier_exact_ = exact_by_site();
    exact_.clear();
  }
  const auto* sample = event.as<event::AllocationSample>();
  if (sample != nullptr && is_counting()) sampled_[std::string(sample->site)] += sample->weight;
}

std::map<std::string, uint64_t> LeakPicture::exact_by_site() const {
  std::map<std::string, uint64_t> by_site = earlier_exact_;
  for (const auto& [place, bytes] : exact_) {
    by_site[allocation_site({const_cast<Method*>(place.first), place.second})] += bytes;
  }
  return by_site;
}

void LeakPicture::write_sites(JsonWriter& json) const {
  std::map<std::string, SiteRow> by_site;
  for (const auto& [site, bytes] : exact_by_site()) by_site[site].exact = bytes;
  for (const auto& [site, bytes] : sampled_) by_site[site].sampled = bytes;
  std::vector<SiteRow> rows;
  rows.reserve(by_site.size());
  for (const auto& [site, row] : by_site) rows.push_back({site, row.exact, row.sampled});
  std::ranges::stable_sort(rows, std::greater<>(), &SiteRow::exact);

  json.field("objects", objects_);
  json.field("is_counting", is_counting());
  json.array("sites", [&] {
    for (const SiteRow& row : std::span(rows).first(std::min(rows.size(), most_rows))) {
      json.object("", [&] {
        json.field("site", row.site);
        json.field("exact", row.exact);
        json.field("sampled", row.sampled);
      });
    }
  });
}

void LeakPicture::write_leaks(JsonWriter& json) {
  search_or_refuse(json, [&] {
    const leaks::Report report = leaks::examine();
    json.field("text", as_text(report));
    json.array("chains", [&] {
      for (const leaks::Suspect& suspect : suspects_to_show(report)) {
        write_suspect(json, suspect, report);
      }
    });
  });
}

void LeakPicture::write_why(JsonWriter& json, Object* object) {
  search_or_refuse(json, [&] {
    const leaks::Path path = leaks::explain(object);
    json.field("text", as_text(path));
    json.array("chains", [&] { json.object("", [&] { write_chain(json, path); }); });
  });
}

}  // namespace cortado::stepper
