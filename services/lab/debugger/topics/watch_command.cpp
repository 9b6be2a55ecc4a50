// The command `watch`. The child's side is services/stepper/following/watchpoints.hpp.
#include <cctype>

#include "services/common/text.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/debugger/breakpoints.hpp"
#include "services/lab/debugger/commands.hpp"
#include "services/lab/debugger/selection.hpp"
#include "services/lab/debugger/session.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

struct Target {
  std::string name;
  std::string where;  // for the child
  std::string warning;
};

// Late in a long run the child has stopped numbering objects, and has to start again.
int64_t birth_of(Session& session, const Json& stop, const std::string& name) {
  const auto identify = [&] {
    return session.ask("identify", text_at(find_field(session, stop, name).holder, "address"));
  };
  Json answer = identify();
  if (answer.at("birth").is_null() && !is_set(answer, "is_counting")) {
    session.ask_at_start("follow-births");
    answer = identify();
  }
  if (answer.at("birth").is_null())
    throw Error("The stepper did not see that object being made, so it cannot be watched.");
  return answer.at("birth");
}

Target field_target(Session& session, const Json& stop, const std::string& name) {
  const auto [holder, field] = find_field(session, stop, name);
  const std::string type = text_at(holder, "class");
  const std::string field_name = text_at(field, "name");
  return {format("{}{}{}{}", type, holder.contains("id") ? " #" + text_at(holder, "id") : "",
                 field_name.starts_with('[') ? "" : ".", field_name),
          format("{} {} {}", birth_of(session, stop, name), text_at(field, "offset"), type)};
}

// As Java does, it tries a field of `this` before a static one.
Target bare_target(Session& session, const Json& stop, const std::string& name) {
  try {
    return field_target(session, stop, "this." + name);
  } catch (const Error&) {
    for (const Json& field : stop.at("heap").at("statics")) {
      const std::string whole = text_at(field, "name");
      if (whole.ends_with("." + name)) return {whole, "static " + whole};
    }
  }
  throw Error(
      format("No field is called '{}' here. Name its object or class too, as in watch list.size. A "
             "local cannot be watched.",
             name));
}

Target find_target(Session& session, const std::string& name) {
  const Json stop = current_stop(session);
  const size_t last_step = name.find_last_of(".[");
  if (last_step == std::string::npos) return bare_target(session, stop, name);
  if (name[last_step] == '[') return field_target(session, stop, name);
  const Json known = session.ask("identify", name);
  if (is_set(known, "has_field")) return {name, "static " + name};
  const std::string owner = name.substr(0, last_step);
  if (is_set(known, "has_class"))
    throw Error(format("{} declares no static field {}.", owner, name.substr(last_step + 1)));
  try {
    find_object(session, stop, owner);
  } catch (const Error&) {
    if (std::isupper(static_cast<unsigned char>(owner[owner.rfind('.') + 1])) == 0) throw;
    return {name, "static " + name,
            format("No class {} is loaded yet. If one is, its field will be watched.\n", owner)};
  }
  return field_target(session, stop, name);
}

void watch(Session& session, const Arguments& arguments, Json& reply) {
  if (arguments.words.size() != 1)
    throw Error("Name one field, as in watch this.count, watch Bank.total or watch table[3].");
  const Target target = find_target(session, arguments.words[0]);
  const int id = session.breakpoints().add_watch(target.name, target.where);
  const std::string on = session.breakpoints().by_id().at(id);
  reply["data"] = {{"id", id}, {"on", on}};
  reply["text"] = format("Breakpoint {}: {}.\n{}", id, on, target.warning);
}

const CommandRegistration registration({
    {"watch", "", "FIELD", Group::Breaking, "Stop when a field changes",
     "Name it as OBJECT.FIELD, ARRAY[INDEX] or CLASS.STATIC. The run stops just after the store; "
     "in compiled code, at the next line. To find the last store before now, type "
     "reverse-continue.",
     watch},
});

}  // namespace
}  // namespace cortado::lab
