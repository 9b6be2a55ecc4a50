#include <algorithm>

#include "services/common/wording.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/common/words.hpp"
#include "services/lab/debugger/views.hpp"

namespace cortado::lab {
namespace {

std::string size_at(const Json& object, const char* key) {
  return describe_size(number_at(object, key));
}

std::string address_at(const Json& object, const char* key) {
  return format("{:#x}", number_at(object, key));
}

std::string quoted_text(const Json& object) {
  return object.contains("text") ? " " + to_text(object.at("text")) : "";
}

std::string whereabouts(const Json& object) {
  return (object.contains("was") ? address_at(object, "was") + " -> " : "") +
         address_at(object, "address");
}

std::string holder_of(const Json& object) {
  if (object.contains("holder")) return "held by #" + text_at(object, "holder");
  if (object.value("is_reachable", true)) return text_at(object, "root");
  return "garbage: no root leads to it";
}

// Objects have an age only under a collector with generations.
std::string age_of(const Json& mark) {
  return mark.contains("age") ? "age " + text_at(mark, "age") : "";
}

std::string mark_view(const Json& mark) {
  const int64_t hash = number_at(mark, "hash");
  return format("{:#010x}  {}, {}{}", number_at(mark, "bits"), text_at(mark, "lock"),
                mark.contains("age") ? age_of(mark) + ", " : "",
                hash == 0 ? "no hash yet" : format("hash {:#x}", hash));
}

char symbol_for(const Json& space, int64_t begin, int64_t end) {
  for (const Json& hole : space.at("holes")) {
    const int64_t start = number_at(hole, "start");
    const int64_t size = number_at(hole, "size");
    if (start >= end || start + size <= begin) continue;
    const bool is_all_free = start <= begin && start + size >= end && hole.at("free") == size;
    return is_all_free ? '_' : ':';
  }
  return '#';
}

// The space from its start to its end: # for objects, _ for holes, : for both and . for the rest.
std::string map_of(const Json& space) {
  const int64_t start = number_at(space, "start");
  const int64_t capacity = number_at(space, "capacity");
  std::string map = bar(0, capacity);
  const int64_t width = std::ssize(map) - 2;
  for (int64_t i = 0; i < width; i++) {
    const int64_t begin = std::max(start + capacity * i / width, number_at(space, "bottom"));
    const int64_t end = std::min(start + capacity * (i + 1) / width, number_at(space, "top"));
    if (begin < end) map[i + 1] = symbol_for(space, begin, end);
  }
  return map;
}

// What lies below the space's top and is not in use.
std::string free_memory_view(const Json& space, bool is_sweeping) {
  const int64_t bottom = number_at(space, "bottom");
  const int64_t top = number_at(space, "top");
  int64_t in_holes = 0;
  for (const Json& hole : space.at("holes")) in_holes += number_at(hole, "free");
  std::string text;
  if (in_holes > 0) {
    text = format("In {}, {} are free in {} of up to {} (_ is a hole, : holes and objects).\n",
                  text_at(space, "name"), describe_size(in_holes),
                  counted(number_at(space, "hole_count"), "hole"), size_at(space, "largest_hole"));
  }
  const int64_t rest = top - bottom - number_at(space, "used") - in_holes;
  if (rest <= 0) return text;
  return format("{}In {}, {} that are drawn as # are not in use: {}.\n", text,
                text_at(space, "name"), describe_size(rest),
                is_sweeping ? "the sweep has still to find them" : "they are in no listed hole");
}

std::string heap_title(const Json& heap) {
  if (!is_set(heap, "collects")) return "The heap, which is never collected:\n";
  const std::string cycle = text_at(heap, "cycle");
  return format("The heap, after {}{}:\n", counted(number_at(heap, "collections"), "collection"),
                cycle.empty() ? "" : ", while a concurrent cycle is " + cycle);
}

std::string spaces_view(const Json& heap, bool all) {
  Table table;
  std::string notes;
  for (const Json& space : heap.at("spaces")) {
    if (!all && text_at(space, "role") == "boot") continue;
    table.add({text_at(space, "name"), address_at(space, "start"), map_of(space),
               format("{} of {}", size_at(space, "used"), size_at(space, "capacity"))});
    notes += free_memory_view(space, text_at(heap, "cycle") == "sweeping");
  }
  return heap_title(heap) + table.text() + notes;
}

std::vector<std::string> tlab_row(const Json& tlab) {
  const int64_t free = number_at(tlab, "size") - number_at(tlab, "used");
  std::vector<std::string> row = {text_at(tlab, "owner"), address_at(tlab, "start"),
                                  bar(number_at(tlab, "used"), number_at(tlab, "size")),
                                  text_at(tlab, "size"), format("{}", free)};
  if (!is_set(tlab, "is_current")) {
    row.emplace_back("retired");
    return row;
  }
  for (const char* key : {"waste_limit", "refills", "slow_allocations", "allocated"}) {
    row.push_back(text_at(tlab, key));
  }
  return row;
}

std::vector<std::string> block_row(const Json& block) {
  std::vector<std::string> row = {address_at(block, "start"), size_at(block, "size"),
                                  text_at(block, "state")};
  if (!block.contains("name")) return row;
  const int64_t loop = number_at(block, "osr_bci");
  row.push_back(format("nmethod {}", text_at(block, "compile_id")));
  row.push_back(text_at(block, "name") + (loop >= 0 ? format(" (loop at {})", loop) : ""));
  if (row[2] != "in use" && block.contains("why"))
    row.push_back("because " + text_at(block, "why"));
  return row;
}

std::string sweeper_view(const Json& cache) {
  std::string text = cache.at("sweep_cursor").is_null()
                         ? format("The sweeper is at rest, after {}.",
                                  counted(number_at(cache, "traversal"), "sweep"))
                         : format("Sweep {} has got to {}.", text_at(cache, "traversal"),
                                  address_at(cache, "sweep_cursor"));
  if (is_set(cache, "is_compiler_stopped")) text += " The compiler has stopped for lack of room.";
  return text + "\n";
}

}  // namespace

std::string value_view(const Json& value) {
  std::string text = text_at(value, "value");
  if (value.contains("was")) text = text_at(value, "was") + " -> " + text;
  if (value.contains("class")) text += "  " + text_at(value, "class");
  if (value.contains("object")) text += " #" + text_at(value, "object");
  return text + quoted_text(value);
}

std::string object_view(const Json& object) {
  const std::string type = text_at(object, "class");
  Table table;
  table.add({"+0", "mark", "", mark_view(object.at("mark"))});
  table.add({"+4", "Klass", "", format("{:#010x}  {}", number_at(object, "klass"), type)});
  if (object.contains("length")) table.add({"+8", "length", "int", text_at(object, "length")});
  for (const Json& field : object.at("fields")) {
    table.add({"+" + text_at(field, "offset"), text_at(field, "name"), text_at(field, "type"),
               value_view(field)});
  }
  if (const int64_t omitted = number_at(object, "fields_omitted"); omitted > 0) {
    table.add({format("... and {} more", omitted)});
  }
  const std::string holder = holder_of(object);
  return format("{}{}{} at {} in {}, {}{}\n{}", type,
                object.contains("id") ? " #" + text_at(object, "id") : "", quoted_text(object),
                whereabouts(object), text_at(object, "space"), size_at(object, "size"),
                holder.empty() ? "" : "; " + holder, table.text());
}

std::string colour_view(const Json& stop, const Json& object) {
  if (stop.at("tracing").is_null() || !object.contains("id")) return "";
  for (const Json& traced : stop.at("tracing").at("objects")) {
    if (traced.at("id") != object.at("id")) continue;
    return text_at(traced, "colour") + (traced.contains("forwarded_to")
                                            ? ", forwarded to " + address_at(traced, "forwarded_to")
                                            : "");
  }
  return "";
}

std::string tracing_view(const Json& tracing) {
  Table table;
  for (const char* colour : {"white", "grey", "black"}) {
    std::string ids;
    for (const Json& object : tracing.at("objects")) {
      if (object.at("colour") == colour) ids += (ids.empty() ? "#" : " #") + text_at(object, "id");
    }
    table.add({colour, ids.empty() ? "none" : ids});
  }
  return table.text();
}

std::string heap_view(const Json& stop, bool all) {
  const Json& heap = stop.at("heap");
  constexpr int most_objects = 15;
  Table table;
  int shown = 0;
  int64_t folded = 0;
  for (const Json& object : heap.at("objects")) {
    if (!all && (text_at(object, "space") == "boot" || ++shown > most_objects)) {
      folded++;
      continue;
    }
    std::vector<std::string> row = {"#" + text_at(object, "id"), text_at(object, "class"),
                                    whereabouts(object),         text_at(object, "space"),
                                    age_of(object.at("mark")),   holder_of(object)};
    if (!object.at("mark").contains("age")) row.erase(row.end() - 2);
    if (!stop.at("tracing").is_null()) row.insert(row.end() - 1, colour_view(stop, object));
    table.add(row);
  }
  if (folded > 0) table.add({format("... and {} (heap --all)", counted(folded, "more object"))});
  if (all && is_set(heap, "has_more_objects")) table.add({"... and more (objects 1000)"});
  return spaces_view(heap, all) +
         (table.is_empty() ? "" : "The program's objects:\n" + table.text());
}

std::string statics_view(const Json& heap) {
  Table table;
  for (const Json& field : heap.at("statics")) {
    table.add({text_at(field, "name"), text_at(field, "type"), value_view(field)});
  }
  if (const int64_t omitted = number_at(heap, "statics_omitted"); omitted > 0) {
    table.add({format("... and {} more", omitted)});
  }
  return table.is_empty() ? "The program's classes have no static fields.\n" : table.text();
}

std::string tlabs_view(const Json& heap, bool all) {
  if (heap.at("tlabs").empty())
    return "No thread has a TLAB. Each takes one when it next allocates.\n";
  Table table;
  table.add({"owner", "start", "", "size", "free", "waste limit", "refills", "bypasses",
             "bytes allocated"});
  int64_t folded = 0;
  for (const Json& tlab : heap.at("tlabs")) {
    all || is_set(tlab, "is_current") ? table.add(tlab_row(tlab)) : void(folded++);
  }
  if (folded > 0)
    table.add({format("... and {} retired since the last collection (tlabs --all)", folded)});
  return table.text();
}

std::string code_cache_view(const Json& cache, bool all) {
  if (cache.is_null()) return "There is no code cache, because the compiler is off.\n";
  constexpr int most_blocks = 15;
  Table table;
  int shown = 0;
  int64_t folded = number_at(cache, "blocks_omitted");
  for (const Json& block : cache.at("blocks")) {
    const bool is_shown = all || (!is_set(block, "is_jdk") && ++shown <= most_blocks);
    is_shown ? table.add(block_row(block)) : void(folded++);
  }
  if (folded > 0)
    table.add({format("... and {} (codecache --all)", counted(folded, "more block"))});
  return format("The code cache: {} {} of {}; the largest hole has {}.\n{}{}",
                bar(number_at(cache, "used"), number_at(cache, "capacity")), size_at(cache, "used"),
                size_at(cache, "capacity"), size_at(cache, "largest_hole"), table.text(),
                sweeper_view(cache));
}

std::string nmt_view(const Json& nmt) {
  if (nmt.is_null()) return "Native memory tracking is off.\n";
  Table table;
  table.add({"", "reserved", "committed"});
  for (const Json& category : nmt.at("categories")) {
    table.add(
        {text_at(category, "name"), size_at(category, "reserved"), size_at(category, "committed")});
  }
  table.add({"Total", size_at(nmt, "reserved"), size_at(nmt, "committed")});
  return table.text();
}

}  // namespace cortado::lab
