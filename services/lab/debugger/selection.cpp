#include "services/lab/debugger/selection.hpp"

#include <algorithm>

#include "services/common/text.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/debugger/session.hpp"
#include "services/lab/debugger/views.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

const Json* find_with(const Json& list, const char* key, const Json& value) {
  const auto found = std::find_if(list.begin(), list.end(), [&](const Json& element) {
    return element.contains(key) && element.at(key) == value;
  });
  return found != list.end() ? &*found : nullptr;
}

Json object_at(Session& session, const Json& stop, int64_t address) {
  const Json* recorded = find_with(stop.at("heap").at("objects"), "address", address);
  if (recorded != nullptr) return *recorded;
  return session.ask("object", format("{}", address));
}

Json referent_of(Session& session, const Json& stop, const Json& value, const std::string& name) {
  if (!value.contains("class")) {
    throw Error(format("{} is {}, which is not an object.", name, text_at(value, "value")));
  }
  return object_at(session, stop, parse_number(text_at(value, "value")).value_or(0));
}

Json find_variable(Session& session, const Json& stop, const std::string& name) {
  const Json& thread = thread_in_focus(stop);
  if (!thread.at("frames").empty()) {
    const Json words =
        thread.at("frames").at(frame_in_focus(stop, thread)).value("words", Json::array());
    if (const Json* word = find_with(words, "name", name))
      return referent_of(session, stop, *word, name);
  }
  for (const Json& field : stop.at("heap").at("statics")) {
    if (text_at(field, "name").ends_with("." + name))
      return referent_of(session, stop, field, name);
  }
  throw Error(
      format("No object is called '{}' here. Take a name, a #number or an address from "
             "frame or heap.",
             name));
}

Json find_first_object(Session& session, const Json& stop, const std::string& name) {
  const std::optional<int64_t> number = parse_number(name.substr(name.starts_with('#') ? 1 : 0));
  if (!number) return find_variable(session, stop, name);
  if (name.starts_with("0x")) return object_at(session, stop, *number);
  if (const Json* object = find_with(stop.at("heap").at("objects"), "id", *number)) return *object;
  throw Error(
      format("This stop shows no object #{}. It may have been collected; type heap.", *number));
}

}  // namespace

Json current_stop(const Session& session) {
  return session.selected() != nullptr ? *session.selected() : session.stop(session.position());
}

void require_frames(const Json& stop) {
  if (text_at(stop, "kind") != "exit") return;
  for (const Json& thread : stop.at("threads")) {
    if (find_with(thread.at("frames"), "is_jdk", false) != nullptr) return;
  }
  throw Error("The program has ended, so it has no frames and no current line. Type back first.");
}

const Json& find_thread(const Json& stop, const std::string& name) {
  std::vector<const Json*> candidates;
  std::vector<std::string> names;
  for (const Json& thread : stop.at("threads")) {
    const std::string own = text_at(thread, "name");
    if (own == name || text_at(thread, "id") == name) return thread;
    if (own.starts_with(name)) candidates.push_back(&thread);
    if (text_at(thread, "kind") == "program") names.push_back(own);
  }
  if (candidates.size() == 1) return *candidates[0];
  throw Error(format("{} thread is called '{}'. The program's are: {}.",
                     candidates.empty() ? "No" : "More than one", name, join_text(names, ", ")));
}

std::vector<std::string> thread_names(const Session& session) {
  std::vector<std::string> names;
  const Json stop = current_stop(session);
  for (const Json& thread : stop.at("threads")) {
    if (text_at(thread, "kind") == "program") names.push_back(text_at(thread, "name"));
  }
  return names;
}

Json find_object(Session& session, const Json& stop, const std::string& name) {
  if (const Json* field = find_with(stop.at("heap").at("statics"), "name", name)) {
    return referent_of(session, stop, *field, name);
  }
  if (name.find_first_of(".[") == std::string::npos) return find_first_object(session, stop, name);
  return referent_of(session, stop, find_field(session, stop, name).field, name);
}

FieldOfObject find_field(Session& session, const Json& stop, const std::string& name) {
  const size_t last_step = name.find_last_of(".[");
  const Json holder = find_object(session, stop, name.substr(0, last_step));
  const std::string field_name = name.substr(name[last_step] == '.' ? last_step + 1 : last_step);
  if (const Json* field = find_with(holder.at("fields"), "name", field_name))
    return {holder, *field};
  const std::optional<int64_t> index =
      parse_number(replaced(replaced(field_name, "[", ""), "]", ""));
  const Json further = with_all_fields(session, holder, std::max<int64_t>(index.value_or(0), 0));
  if (const Json* field = find_with(further.at("fields"), "name", field_name))
    return {holder, *field};
  if (index && holder.contains("length")) {
    throw Error(format("The index {} is out of bounds: that array has {} elements.", *index,
                       number_at(holder, "length")));
  }
  throw Error(format("{} shows no field {}.", text_at(holder, "class"), field_name));
}

Json with_all_fields(Session& session, const Json& object, int64_t first) {
  if (number_at(object, "fields_omitted") == 0 && first == 0) return object;
  return session.ask("object", format("{} {}", text_at(object, "address"), first));
}

}  // namespace cortado::lab
