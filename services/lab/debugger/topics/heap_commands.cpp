// The commands `objects` and `cards`.
#include <algorithm>

#include "services/common/text.hpp"
#include "services/common/wording.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/common/words.hpp"
#include "services/lab/debugger/commands.hpp"
#include "services/lab/debugger/selection.hpp"
#include "services/lab/debugger/session.hpp"
#include "services/lab/debugger/views.hpp"

namespace cortado::lab {
namespace {

std::string address_of(const Json& entry) { return format("{:#x}", number_at(entry, "address")); }

// An arrow ends in an object's number or, if it has none, in its address.
std::string arrow_view(const std::string& name, const Json& value) {
  if (!value.contains("class")) return name + " = " + text_at(value, "value");
  return name + " --> " +
         (value.contains("object") ? "#" + text_at(value, "object") : text_at(value, "value"));
}

std::string arrows_view(const Json& words) {
  std::vector<std::string> arrows;
  for (const Json& word : words) {
    if (!word.contains("class")) continue;
    const std::string name = text_at(word, "name");
    arrows.push_back(arrow_view(
        name.empty() ? trimmed(text_at(word, "role") + " " + text_at(word, "index")) : name, word));
  }
  return join_text(arrows, ", ");
}

std::string roots_view(const Json& stop) {
  Table table;
  for (const Json& thread : stop.at("threads")) {
    for (const Json& frame : thread.at("frames")) {
      const std::string arrows = arrows_view(frame.value("words", Json::array()));
      if (!is_set(frame, "is_jdk") && !arrows.empty())
        table.add({text_at(thread, "name") + ": " + text_at(frame, "name"), arrows});
    }
  }
  if (const std::string arrows = arrows_view(stop.at("heap").at("statics")); !arrows.empty())
    table.add({"statics", arrows});
  return table.is_empty() ? "" : "Roots:\n" + table.text();
}

std::string fields_view(const Json& object) {
  if (object.contains("text")) return to_text(object.at("text"));
  std::vector<std::string> fields;
  for (const Json& field : object.at("fields"))
    fields.push_back(arrow_view(text_at(field, "name"), field));
  if (number_at(object, "fields_omitted") > 0)
    fields.push_back(format("and {} more", text_at(object, "fields_omitted")));
  return join_text(fields, ", ");
}

void objects(Session& session, const Arguments& arguments, Json& reply) {
  constexpr int64_t most = 10'000;
  const std::optional<int64_t> count =
      arguments.words.empty() ? 0 : parse_number(arguments.joined());
  if (!count || *count < 0 || *count > most)
    throw Error(format("'{}' is not a count up to {}.", arguments.joined(), most));
  const Json stop = current_stop(session);
  const Json& heap = stop.at("heap");
  Json found = {{"objects", heap.at("objects")}, {"has_more_objects", heap.at("has_more_objects")}};
  if (*count > std::ssize(heap.at("objects")) && is_set(heap, "has_more_objects")) {
    found = session.ask("objects", format("{}", *count));
  } else if (Json& list = found["objects"]; *count > 0 && *count < std::ssize(list)) {
    list.erase(list.begin() + *count, list.end());
    found["has_more_objects"] = true;
  }

  Table table;
  for (const Json& object : found.at("objects")) {
    std::vector<std::string> row = {object.contains("id") ? "#" + text_at(object, "id") : "",
                                    text_at(object, "class"), address_of(object)};
    if (!stop.at("tracing").is_null()) row.push_back(colour_view(stop, object));
    row.push_back((object.value("is_reachable", true) ? "" : "(garbage) ") + fields_view(object));
    table.add(row);
  }
  if (is_set(found, "has_more_objects"))
    table.add(
        {format("... and more (objects {})", std::min(most, 2 * std::ssize(found.at("objects"))))});
  reply["data"] = found;
  reply["text"] = table.is_empty() ? "The program's frames and statics refer to no object.\n"
                                   : format("{}{}Objects:\n{}",
                                            is_set(stop, "is_stale")
                                                ? "(The colours are up to date. The fields are as "
                                                  "they were before the collection.)\n"
                                                : "",
                                            roots_view(stop), table.text());
}

std::string card_view(const Json& card) {
  const Json& store = card.at("store");
  std::string text = format("  {} in {}: {}\n", address_of(card), text_at(card, "space"),
                            store.is_null() ? "the store was not seen" : text_at(store, "text"));
  for (const Json& reference : card.at("references")) {
    const std::string name = text_at(reference, "name");
    const std::string holder =
        text_at(reference, "holder_class") +
        (reference.at("holder").is_null() ? "" : " #" + text_at(reference, "holder"));
    text += format(
        "      {} --> {}\n",
        name.starts_with("static ") ? name : holder + (name.starts_with('[') ? "" : ".") + name,
        value_view(reference));
  }
  if (card.at("references").empty()) text += "      nothing on it points to a young object\n";
  if (number_at(card, "references_omitted") > 0)
    text += format("      ... and {} more\n", text_at(card, "references_omitted"));
  return text;
}

std::string cards_view(const Json& cards) {
  const Json& dirty = cards.at("dirty");
  const int64_t omitted = number_at(cards, "dirty_omitted");
  const int64_t of_boot = number_at(cards, "boot_omitted");
  std::string text =
      format("The old spaces have {} of {}. Under each are its references to young objects.\n",
             counted(std::ssize(dirty) + omitted + of_boot, "dirty card"),
             describe_size(number_at(cards, "size")));
  for (const Json& card : dirty) text += card_view(card);
  if (of_boot > 0)
    text += format("  ... and {} of the JDK's in the boot space (cards --all)\n",
                   counted(of_boot, "card"));
  if (omitted > 0) text += format("  ... and {} more, beyond the limit\n", omitted);
  return text;
}

std::string barrier_view(const Json& barrier) {
  std::string text = is_set(barrier, "is_on")
                         ? format(
                               "The barrier is on. It saves objects in the thread's buffer, and "
                               "the marker takes a buffer when it has {}.\n",
                               text_at(barrier, "capacity"))
                         : "The barrier is off. It works only while a cycle marks.\n";
  for (const Json& buffer : barrier.at("buffers")) {
    text += format("{} has {}:\n", text_at(buffer, "owner"),
                   counted(std::ssize(buffer.at("entries")), "object"));
    for (const Json& entry : buffer.at("entries")) text += "  " + value_view(entry) + "\n";
  }
  return text + (barrier.at("buffers").empty() ? "Every thread's buffer is empty.\n" : "");
}

// Late in a long run the child does not follow stores, and has to start again.
Json all_cards(Session& session, const Json& stop, bool with_jdks) {
  Json cards = stop.at("heap").at("cards");
  if (is_set(stop, "is_stale")) return cards;
  const auto fetch = [&] { return session.ask("cards", with_jdks ? "all" : "").at("cards"); };
  if (number_at(cards, "dirty_omitted") > 0 || (with_jdks && number_at(cards, "boot_omitted") > 0))
    cards = fetch();
  const auto is_unseen = [](const Json& card) { return card.at("store").is_null(); };
  if (std::none_of(cards.at("dirty").begin(), cards.at("dirty").end(), is_unseen)) return cards;
  session.ask_at_start("follow-cards", text_at(cards, "since") + " " + text_at(stop, "tick"));
  return fetch();
}

void cards(Session& session, const Arguments& arguments, Json& reply) {
  const Json stop = current_stop(session);
  const Json& heap = stop.at("heap");
  Json data = {{"cards", nullptr}, {"barrier", heap.at("barrier")}};
  std::string text = is_set(stop, "is_stale")
                         ? "(The pause is half done. This is how things were before it.)\n"
                         : "";
  if (!heap.at("cards").is_null()) {
    data["cards"] = all_cards(session, stop, arguments.wants_all);
    text += cards_view(data["cards"]);
  } else if (!heap.at("barrier").is_null()) {
    text += barrier_view(heap.at("barrier"));
  } else {
    text =
        format("The collector {} needs no barrier. Try -XX:Collector=generational or concurrent.\n",
               text_at(heap, "collector"));
  }
  reply["data"] = data;
  reply["text"] = text;
}

const CommandRegistration registration({
    {"objects", "", "[N]", Group::Looking,
     "The objects that frames and statics lead to, with arrows",
     "N is how many. During a collection each is white, grey or black, and step goes one object at "
     "a time.",
     objects},
    {"cards", "", "", Group::Looking, "The dirty cards and their stores, or the barrier's buffers",
     "The store is the first since the card was last cleaned. A concurrent collector has buffers "
     "in place of cards.",
     cards},
});

}  // namespace
}  // namespace cortado::lab
