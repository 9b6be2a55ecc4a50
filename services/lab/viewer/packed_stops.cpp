#include "services/lab/viewer/packed_stops.hpp"

#include <nlohmann/json.hpp>
#include <span>
#include <unordered_map>
#include <vector>

namespace cortado::viewer {
namespace {

using lab::Json;
using Path = std::vector<std::string>;

const std::vector<Path> shared_lists = {
    {"threads"},
    {"heap", "spaces"},
    {"heap", "objects"},
    {"heap", "tlabs"},
    {"code_cache", "blocks"},
    {"nmt", "categories"},
    {"heap", "statics"},
    {"heap", "cards", "dirty"},
    {"locks"},
    {"answers", "*", "data", "passes", "*", "blocks", "*", "nodes"}};

void append_element(std::string& elements, const std::string& json) {
  if (!elements.empty()) elements += ',';
  elements += json;
}

class Packer {
 public:
  void add(Json stop) {
    for (const Path& path : shared_lists) share_list(stop, path);
    append_element(stops_, lab::to_text(stop));
  }

  std::string text() const {
    return R"({"lists":)" + lab::to_text(shared_lists) + R"(,"items":[)" + items_ +
           R"(],"stops":[)" + stops_ + "]}";
  }

 private:
  void share_list(Json& part, std::span<const std::string> path) {
    if (path.empty()) return share_items(part);
    if (part.contains(path[0])) return share_list(part.at(path[0]), path.subspan(1));
    if (path[0] != "*") return;
    for (Json& member : part) share_list(member, path.subspan(1));
  }

  void share_items(Json& list) {
    for (Json& item : list) {
      const auto [entry, is_new] = indexes_.try_emplace(lab::to_text(item), indexes_.size());
      if (is_new) append_element(items_, entry->first);
      item = entry->second;
    }
  }

  std::unordered_map<std::string, size_t> indexes_;
  std::string items_;
  std::string stops_;
};

}  // namespace

std::string pack_stops(size_t count, FunctionRef<Json(size_t)> stop_at) {
  Packer packer;
  for (size_t number = 0; number < count; number++) packer.add(stop_at(number));
  return packer.text();
}

}  // namespace cortado::viewer
