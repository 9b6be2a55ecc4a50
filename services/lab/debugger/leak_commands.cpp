#include "services/lab/debugger/leak_commands.hpp"

#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/common/words.hpp"
#include "services/lab/debugger/commands.hpp"
#include "services/lab/debugger/selection.hpp"
#include "services/lab/debugger/session.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

void show_chains(const Json& answer, Json& reply) {
  reply["data"] = {{"chains", answer.at("chains")}};
  reply["text"] = answer.at("text");
}

void leaks(Session& session, const Arguments& /*arguments*/, Json& reply) {
  show_chains(session.ask("leaks"), reply);
}

void why(Session& session, const Arguments& arguments, Json& reply) {
  if (arguments.words.size() != 1) throw Error("Name one object, as in why this or why #2.");
  const Json object = find_object(session, current_stop(session), arguments.words[0]);
  show_chains(session.ask("why", text_at(object, "address")), reply);
}

const CommandRegistration registration({
    {"leaks", "", "", Group::Looking, "Which fields hold the sampled objects that are alive",
     "Sizes are estimates from the samples. The largest comes first.", leaks},
    {"why", "", "OBJECT", Group::Looking, "The chain of references that keeps an object alive",
     "Name it as for object. A static field is blamed before a local variable.", why},
});

}  // namespace

void add_allocation_sites(Session& session, bool wants_all, Json& reply) {
  constexpr size_t most_rows = 8;
  if (!session.is_live() || is_set(current_stop(session), "is_stale")) return;
  const Json answer = session.ask("sites");
  const Json& sites = answer.at("sites");
  reply["sites"] = sites;
  if (sites.empty()) return;

  Table table;
  table.add({"exact bytes", "sampled bytes", "site"});
  const size_t shown = wants_all ? sites.size() : std::min(sites.size(), most_rows);
  for (size_t i = 0; i < shown; i++) {
    table.add(
        {text_at(sites[i], "exact"), text_at(sites[i], "sampled"), text_at(sites[i], "site")});
  }
  if (shown < sites.size())
    table.add({format("... and {} more (tlabs --all)", sites.size() - shown)});
  if (!is_set(answer, "is_counting")) {
    table.add({format("Counting ended after {} objects.", number_at(answer, "objects"))});
  }
  reply["text"] = text_at(reply, "text") + "\n" + table.text();
}

}  // namespace cortado::lab
