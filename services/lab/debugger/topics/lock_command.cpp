// The command `locks`.
#include "services/common/wording.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/debugger/commands.hpp"
#include "services/lab/debugger/selection.hpp"
#include "services/lab/debugger/session.hpp"
#include "services/lab/debugger/views.hpp"

namespace cortado::lab {
namespace {

std::string wish_of(const Json& waiter) {
  if (waiter.at("wants") == "lock") return "to lock it";
  return waiter.at("wants") == "notify" ? "to be notified on it" : "to be unparked by it";
}

std::string lock_view(const Json& lock) {
  const std::string name = text_at(lock, "name");
  std::string text =
      format("{} {}{}\n", lock.at("kind") == "monitor" ? "The monitor of" : "The synchronizer",
             value_view(lock), name.empty() ? "" : "  (" + name + ")");
  if (const int64_t count = number_at(lock, "count"); count > 0) {
    text += format("  {} holds it{}{}\n", text_at(lock, "holder_name"),
                   count > 1 ? format(" {} times", count) : "",
                   lock.at("holder").is_null() ? ", but has ended" : "");
  }
  for (const Json& waiter : lock.at("waiters"))
    text += format("  {} waits {}\n", text_at(waiter, "name"), wish_of(waiter));
  return text;
}

// A stop knows of a synchronizer only if it is on show or somebody waits for it.
void locks(Session& session, const Arguments& arguments, Json& reply) {
  Json found = current_stop(session);
  const bool may_miss_some = arguments.wants_all || is_set(found.at("heap"), "has_more_objects");
  if (!is_set(found, "is_stale") && (session.is_live() || may_miss_some))
    found = session.ask("locks");
  std::string text;
  int64_t folded = 0;
  for (const Json& lock : found.at("locks")) {
    if (arguments.wants_all || !is_set(lock, "is_jdk")) {
      text += lock_view(lock);
    } else {
      folded++;
    }
  }
  if (text.empty()) text = "None of the program's threads holds a lock or waits for one.\n";
  if (folded > 0)
    text += format("... and {} of the JDK's (locks --all)\n", counted(folded, "lock"));
  if (number_at(found, "locks_omitted") > 0)
    text += format("... and {} more, beyond the limit.\n", text_at(found, "locks_omitted"));
  reply["data"] = found.at("locks");
  reply["text"] = text;
}

const CommandRegistration registration({
    {"locks", "", "", Group::Looking, "Who holds each lock, and who waits for it",
     "A synchronizer is a lock of java.util.concurrent, such as the inside of a ReentrantLock.",
     locks},
});

}  // namespace
}  // namespace cortado::lab
