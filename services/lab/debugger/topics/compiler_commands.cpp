// The commands `profile`, `ir` and `asm`.
#include <algorithm>
#include <map>
#include <utility>

#include "services/common/text.hpp"
#include "services/common/wording.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/common/words.hpp"
#include "services/lab/debugger/commands.hpp"
#include "services/lab/debugger/selection.hpp"
#include "services/lab/debugger/session.hpp"
#include "services/lab/debugger/sources.hpp"
#include "services/lab/debugger/views.hpp"

namespace cortado::lab {
namespace {

// What the user named, or else what the stop is about, or else the frame in focus.
std::string subject_of(const Session& session, const Arguments& arguments, bool prefers_nmethod) {
  if (!arguments.words.empty()) return arguments.words[0];
  const Json stop = current_stop(session);
  if (stop.contains("compile_id") && !stop.contains("selected")) return text_at(stop, "compile_id");
  const Json& thread = thread_in_focus(stop);
  if (thread.at("frames").empty()) throw Error("Name a method, or the number of an nmethod.");
  const Json& frame = thread.at("frames").at(frame_in_focus(stop, thread));
  if (prefers_nmethod && frame.contains("compile_id")) return text_at(frame, "compile_id");
  const std::string id = text_at(frame, "method");
  const Json method = is_set(stop, "is_detailed") ? stop.at("methods").at(id) : session.method(id);
  return text_at(frame, "name") + text_at(method, "descriptor");
}

std::string place_of(const Json& site) {
  return format("@{}{}", text_at(site, "bci"),
                site.at("line").is_null() ? "" : ", line " + text_at(site, "line"));
}

std::string title_of(const Json& code) {
  const int64_t loop = number_at(code, "osr_bci");
  return format("nmethod {}, {}{}: {}, {}\n", text_at(code, "compile_id"), text_at(code, "name"),
                loop >= 0 ? format(" from the loop at {}", loop) : "",
                describe_size(number_at(code, "size")), text_at(code, "state"));
}

std::string seen_at(const Json& site) {
  int64_t rest = number_at(site, "count");
  std::vector<std::string> facts;
  if (site.contains("taken") && rest > 0)
    facts.push_back(format("taken {} of {} times", text_at(site, "taken"), rest));
  for (const Json& receiver : site.value("receivers", Json::array())) {
    facts.push_back(format("{} {}", text_at(receiver, "count"), text_at(receiver, "class")));
    rest -= number_at(receiver, "count");
  }
  if (site.contains("receivers") && rest > 0) facts.push_back(format("{} of other classes", rest));
  for (const Json& bet : site.at("lost_bets"))
    facts.push_back("no more bets on " + bet.get<std::string>());
  if (!site.at("lost_bets").empty()) facts.emplace_back("counts divided by 8 at each such loss");
  return join_text(facts, ", ");
}

std::string compilation_view(const Json& code) {
  Table calls;
  for (const Json& call : code.at("inlining")) {
    calls.add({std::string(2 + 2 * number_at(call, "depth"), ' ') + text_at(call, "callee"),
               place_of(call), describe_size(number_at(call, "size")),
               is_set(call, "is_inlined") ? "inlined" : "called: " + text_at(call, "reason")});
  }
  Table bets;
  for (const Json& bet : code.at("bets")) {
    bets.add({"  " + text_at(bet, "bet"), text_at(bet, "method") + place_of(bet),
              "lost if " + text_at(bet, "loses_if")});
  }
  std::string text = title_of(code);
  if (!calls.is_empty()) text += "  Calls:\n" + calls.text();
  if (!bets.is_empty()) text += "  Bets:\n" + bets.text();
  for (const Json& method : code.at("dependencies"))
    text += format("  It depends on no class overriding {}.\n", method.get<std::string>());
  return text;
}

void profile(Session& session, const Arguments& arguments, Json& reply) {
  constexpr size_t most_compilations = 3;
  if (arguments.words.size() > 1) throw Error("Name one method, as in profile Main.sum.");
  const Json data = session.ask("profile", subject_of(session, arguments, false));
  std::string text = format(
      "{}{} is {}.\nIts heat is {}, and the threshold {}. Heat is calls, counted {} at a time, and "
      "a tenth of its loops' rounds. Its code was thrown away {}.\n",
      text_at(data, "name"), text_at(data, "descriptor"), text_at(data, "state"),
      text_at(data, "heat"), text_at(data, "threshold"), text_at(data, "calls_per_report"),
      counted(number_at(data, "invalidations"), "time"));
  Table sites;
  for (const Json& site : data.at("sites"))
    sites.add({place_of(site), text_at(site, "text"), seen_at(site)});
  text += sites.is_empty() ? "No branch or call of it has been profiled.\n"
                           : "What the interpreter has seen since it was warm:\n" + sites.text();
  const Json& compilations = data.at("compilations");
  const size_t folded =
      arguments.wants_all ? 0
                          : compilations.size() - std::min(compilations.size(), most_compilations);
  if (folded > 0)
    text += format("... {} (profile --all)\n",
                   counted(static_cast<int64_t>(folded), "earlier compilation"));
  for (size_t i = folded; i < compilations.size(); i++) text += compilation_view(compilations[i]);
  reply["data"] = data;
  reply["text"] = text;
}

Json ask_for_listing(Session& session, const Arguments& arguments) {
  Json listing = session.ask("listing", subject_of(session, arguments, true));
  // The child does not keep every graph (services/stepper/pictures/compilation_log.hpp).
  if (!listing.contains("passes")) {
    session.ask_at_start("keep-graphs", text_at(listing, "compile_id"));
    listing = session.ask("listing", text_at(listing, "compile_id"));
  }
  if (!listing.contains("passes")) {
    throw Error(
        "That was compiled before the first stop. To see its code, start with -XX:+PrintIR or "
        "-XX:+PrintAssembly.");
  }
  // An inlined method need not have been in any stop, so its source may be new.
  Json sources = Json::object();
  for (const Json& method : listing.at("methods")) {
    if (is_set(method, "is_jdk") || method.at("source").is_null() ||
        sources.contains(method.at("source")))
      continue;
    if (const auto text = find_source(session.options(), method.at("class"), method.at("file")))
      sources[text_at(method, "source")] = *text;
  }
  listing["sources"] = std::move(sources);
  return listing;
}

struct Origin {
  const Json& method;
  const Json& bytecode;
};

Origin origin_at(const Json& listing, const Json& at) {
  const Json& method = listing.at("methods").at(at.at(0).get<size_t>());
  const Json& code = method.at("code");
  return {method, *std::find_if(code.begin(), code.end(),
                                [&](const Json& each) { return each.at("bci") == at.at(1); })};
}

std::string origin_view(const Json& listing, const Json& at) {
  if (at.is_null()) return "";
  const Origin origin = origin_at(listing, at);
  return text_at(origin.method, "name") + place_of(origin.bytecode);
}

std::string blocks_named(const Json& ids) {
  std::string text;
  for (const Json& id : ids) text += " B" + to_text(id);
  return text;
}

std::string graph_view(const Json& listing, size_t number) {
  const Json& pass = listing.at("passes").at(number);
  Table table;
  for (const Json& block : pass.at("blocks")) {
    const Json& from = block.at("predecessors");
    const Json& to = block.at("successors");
    table.add({format("B{}: from{}{}{}{}", text_at(block, "id"),
                      from.empty() ? " the entry" : blocks_named(from),
                      to.empty() ? "" : ", to" + blocks_named(to),
                      number_at(block, "loop_depth") > 0 ? ", in a loop" : "",
                      is_set(block, "is_cold") ? ", cold" : "")});
    for (const Json& node : block.at("nodes")) {
      const std::string change = text_at(node, "change");
      table.add({(change.empty()      ? "  "
                  : change == "added" ? "+ "
                                      : "~ ") +
                     text_at(node, "text"),
                 origin_view(listing, node.at("at"))});
    }
  }
  if (!pass.at("removed").empty()) table.add({"Removed:"});
  for (const Json& node : pass.at("removed"))
    table.add({"- " + text_at(node, "text"), origin_view(listing, node.at("at"))});
  return format("The graph after {} (+ added, ~ changed or moved, - removed):\n{}",
                text_at(pass, "name"), table.text());
}

std::string passes_view(const Json& passes) {
  Table table;
  table.add({"", "pass", "nodes", "added", "changed", "removed"});
  for (size_t i = 0; i < passes.size(); i++) {
    size_t nodes = 0;
    for (const Json& block : passes[i].at("blocks")) nodes += block.at("nodes").size();
    table.add({format("{}", i), text_at(passes[i], "name"), format("{}", nodes),
               text_at(passes[i], "added"), text_at(passes[i], "changed"),
               format("{}", passes[i].at("removed").size())});
  }
  return table.text();
}

// By its number or the start of its name. Of two runs of one pass, that gives the first.
size_t find_pass(const Json& passes, const std::string& name) {
  for (size_t i = 0; i < passes.size(); i++) {
    if (format("{}", i) == name || text_at(passes[i], "name").starts_with(replaced(name, "_", " ")))
      return i;
  }
  throw Error(format("There is no pass '{}'. These ran:\n{}Give a name or a number.", name,
                     passes_view(passes)));
}

void ir(Session& session, const Arguments& arguments, Json& reply) {
  const Json listing = ask_for_listing(session, arguments);
  const Json& passes = listing.at("passes");
  std::string text = title_of(listing);
  if (arguments.words.size() > 1) {
    text += graph_view(listing,
                       find_pass(passes, join_text(std::span(arguments.words).subspan(1), " ")));
  } else if (arguments.wants_all) {
    for (size_t i = 0; i < passes.size(); i++) text += graph_view(listing, i);
  } else {
    text += format("{}{}For the graph after another pass: ir {} PASS.\n", passes_view(passes),
                   graph_view(listing, passes.size() - 1), text_at(listing, "compile_id"));
  }
  reply["data"] = listing;
  reply["text"] = text;
}

// Only an inlined method needs its name.
std::string bytecode_view(const Json& listing, const Json& at) {
  const Origin origin = origin_at(listing, at);
  return format("{}@{}: {}", at.at(0) == 0 ? "" : text_at(origin.method, "name"),
                text_at(origin.bytecode, "bci"), text_at(origin.bytecode, "text"));
}

std::string source_view(const Json& listing, const Json& at) {
  const Origin origin = origin_at(listing, at);
  return source_line(listing.at("sources").value(text_at(origin.method, "source"), Json()),
                     number_at(origin.bytecode, "line"));
}

void assembly(Session& session, const Arguments& arguments, Json& reply) {
  if (arguments.words.size() > 1) throw Error("Name one method or nmethod, as in asm Main.sum.");
  const Json listing = ask_for_listing(session, arguments);
  std::string text = title_of(listing);
  std::map<std::string, int64_t> left_out;
  Json last_at;
  std::string last_source;
  for (const Json& instruction : listing.at("instructions")) {
    const std::string line = text_at(instruction, "text");
    const bool is_code = !line.starts_with(';') && !line.ends_with(':');
    if (instruction.contains("aside") && !arguments.wants_all) {
      left_out[text_at(instruction, "aside")] += is_code ? 1 : 0;
      continue;
    }
    if (!is_code) {
      text += format("         {}\n", line);
      continue;
    }
    std::vector<std::string> remarks;
    const Json& at = instruction.at("at");
    if (std::exchange(last_at, at) != at && !at.is_null()) {
      const std::string source = source_view(listing, at);
      if (std::exchange(last_source, source) != source) text += source;
      remarks.push_back(bytecode_view(listing, at));
    }
    if (instruction.contains("remark")) remarks.push_back(text_at(instruction, "remark"));
    text += format("  {:#06x}     {}\n", number_at(instruction, "offset"),
                   remarks.empty() ? line : format("{:<38}  ; {}", line, join_text(remarks, "; ")));
  }
  if (!arguments.wants_all) {
    text += format("... and {} on slow paths, and {} that only a seeded run has (asm --all)\n",
                   counted(left_out["slow path"], "instruction"), left_out["stepper"]);
  }
  reply["data"] = listing;
  reply["text"] = text;
}

std::vector<std::string> method_names(const Session& session) {
  return session.stop(0).at("program_methods");
}

const CommandRegistration registration({
    {"profile", "", "[METHOD]", Group::Looking,
     "A method's counts, and what the compiler made of them",
     "It shows branches, receivers, the inlining tree, bets and dependencies. METHOD may be an "
     "nmethod's number.",
     profile, method_names},
    {"ir", "", "[METHOD] [PASS]", Group::Looking,
     "The compiler's graph, and what each pass changed",
     "METHOD may be an nmethod's number, and PASS a number or a name. --all shows every pass.", ir,
     method_names},
    {"asm", "", "[METHOD]", Group::Looking, "Machine code, under its source and bytecode",
     "METHOD may be an nmethod's number. --all adds the slow paths, the padding, and what counts "
     "ticks or lets the stepper stop.",
     assembly, method_names},
});

}  // namespace
}  // namespace cortado::lab
