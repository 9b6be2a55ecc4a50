#include "services/stepper/pictures/compilation_log.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "codecache/compiler/compilation_observer.hpp"
#include "codecache/compiler/pass_table.hpp"
#include "services/common/text.hpp"
#include "services/stepper/pictures/compiler_picture.hpp"
#include "services/stepper/pictures/thread_picture.hpp"
#include "services/stepper/untracked.hpp"

namespace cortado::stepper {
namespace {

struct NodeLine {
  int id;
  std::string text;
  std::vector<int> inputs;
  const ir::Origin* origin;
  bool is_for_stepper;
};

struct BlockLines {
  int id;
  std::vector<int> predecessors;
  std::vector<int> successors;
  bool is_cold;
  int loop_depth;
  std::vector<NodeLine> nodes;
};

struct Stage {
  std::string_view name;
  std::vector<BlockLines> blocks;
};

struct CodeLine {
  size_t offset;
  std::string text;
  std::optional<int> node;
  const ir::Origin* origin;
  std::string_view aside;  // why a first reading can do without it, if it can
  std::string remark;
};

struct CallDecision {
  int depth;
  ir::Origin call;
  const Method* callee;
  std::string_view refusal;
};

struct PlacedBet {
  Bet bet;
  const Method* method;
  int bci;

  bool operator==(const PlacedBet&) const = default;
};

// Where a node was, to tell what the next pass has done with it.
using Placement = std::map<int, std::pair<const NodeLine*, int>>;

Placement placement_in(const Stage& stage) {
  Placement placement;
  for (const BlockLines& block : stage.blocks) {
    for (const NodeLine& node : block.nodes) placement[node.id] = {&node, block.id};
  }
  return placement;
}

// Code that runs without a seed has none of these.
bool is_for_stepper(const ir::Node& node) {
  return node.is(ir::Kind::Tick) || node.is(ir::Kind::EndOfTurn) || node.is(ir::Kind::StopPoint);
}

bool is_bet(const ir::Node& node) {
  return (node.has(ir::Check) || node.is(ir::Kind::Trap)) && node.state != nullptr;
}

// For the instructions that no bytecode asks for in so many words.
std::string remark_on(const ir::Node& node) {
  if (node.is(ir::Kind::Poll)) return "safepoint poll";
  return is_bet(node) ? format("bet: {}", name_of(node.bet)) : "";
}

// A label to which only slow paths return would be a riddle without them.
void set_idle_labels_aside(std::vector<CodeLine>& code) {
  std::set<std::string> targets;
  for (const CodeLine& line : code) {
    if (line.aside.empty()) targets.insert(split_words(line.text).back() + ":");
  }
  for (CodeLine& line : code) {
    if (line.aside.empty() && line.text.ends_with(':') && !targets.contains(line.text))
      line.aside = "label";
  }
}

BlockLines lines_of(const ir::Block& block) {
  BlockLines lines{
      .id = block.id, .is_cold = block.is_cold, .loop_depth = block.loop ? block.loop->depth : 0};
  for (const ir::Block* other : block.predecessors) lines.predecessors.push_back(other->id);
  for (const ir::Block* other : block.successors) lines.successors.push_back(other->id);
  const auto add = [&](const ir::Node* node) {
    NodeLine& line = lines.nodes.emplace_back(
        NodeLine{node->id, trimmed(describe(*node)), {}, node->origin, is_for_stepper(*node)});
    for (const ir::Node* input : node->inputs) {
      if (input != nullptr && !input->is_constant()) line.inputs.push_back(input->id);
    }
  };
  std::ranges::for_each(block.phis, add);
  std::ranges::for_each(block.nodes, add);
  // A phi belongs to the bytecode at which the paths meet.
  for (size_t i = 0; i < block.phis.size(); i++)
    lines.nodes[i].origin = block.nodes.front()->origin;
  return lines;
}

void write_numbers(JsonWriter& json, std::string_view key, const std::vector<int>& numbers) {
  json.array(key, [&] {
    for (const int number : numbers) json.field("", number);
  });
}

}  // namespace

class CompilationLog::Record final : public ir::CompilationObserver {
 public:
  Record(const CompileRequest& request, bool keeps_graphs)
      : method(*request.method),
        keeps_graphs_(keeps_graphs),
        compile_id_(request.compile_id),
        osr_bci_(request.osr_bci),
        methods_{&method} {}

  const ir::Origin* origin_at(const Method& parsed, int bci) override {
    const Untracked untracked;
    if (std::ranges::count(methods_, &parsed) == 0) methods_.push_back(&parsed);
    return &origins_.emplace_back(ir::Origin{&parsed, bci});
  }

  void decided_on(const Method& caller, int bci, const Method& callee, int depth,
                  std::string_view refusal) override {
    const Untracked untracked;
    calls_.push_back({depth, {&caller, bci}, &callee, refusal});
  }

  void after_stage(const ir::Compilation& compilation, const ir::Pass* pass) override {
    const Untracked untracked;
    dependencies_.assign(compilation.dependencies.begin(), compilation.dependencies.end());
    if (!keeps_graphs_) return;
    Stage& stage = stages_.emplace_back(Stage{pass != nullptr ? pass->title : "parsing"});
    for (const ir::Block* block : compilation.graph.blocks) {
      stage.blocks.push_back(lines_of(*block));
      line_count += stage.blocks.back().nodes.size();
    }
  }

  // The bets that count are those of the nodes that get as far as this.
  void emitting(const ir::Node* node) override {
    node_ = node;
    if (aside_ == "stepper") aside_ = "";
    if (node == nullptr || !is_bet(*node)) return;
    const Untracked untracked;
    const PlacedBet bet{node->bet, node->state->method, node->state->bci};
    if (std::ranges::count(bets_, bet) == 0) bets_.push_back(bet);
  }

  void end_of_moves() override {
    if (is_for_stepper(*node_)) aside_ = "stepper";
    to_remark_on_ = node_;
  }

  void deferring() override {
    const Untracked untracked;
    deferred_.push_back(node_);
  }

  void emitting_deferred(size_t number) override {
    node_ = deferred_.at(number);
    to_remark_on_ = nullptr;
    aside_ = "slow path";
  }

  void emitted(size_t offset, std::string_view text) override {
    if (!keeps_graphs_) return;
    const Untracked untracked;
    for (const std::string& line : split_lines(text)) {
      if (trimmed(line).empty()) continue;
      CodeLine& added = code_.emplace_back(CodeLine{.offset = offset, .text = trimmed(line)});
      added.aside = added.text == "int3" || added.text.starts_with("align") ? "padding" : aside_;
      if (node_ == nullptr) continue;
      added.node = node_->id;
      added.origin = node_->origin;
      if (std::exchange(to_remark_on_, nullptr) == node_) added.remark = remark_on(*node_);
    }
  }

  void finish() {
    if (!keeps_graphs_) forget_graphs();
    set_idle_labels_aside(code_);
    deferred_ = std::vector<const ir::Node*>();
  }

  bool mentions_dying_class() const {
    const auto is_dead = [](const Method* each) { return is_dying(each->holder); };
    return std::ranges::any_of(methods_, is_dead) || std::ranges::any_of(dependencies_, is_dead) ||
           std::ranges::any_of(calls_, is_dead, &CallDecision::callee);
  }

  void forget_graphs() {
    stages_ = std::vector<Stage>();
    code_ = std::vector<CodeLine>();
    origins_.clear();
    line_count = 0;
  }

  void write_summary(JsonWriter& json) const;
  void write_listing(JsonWriter& json) const;

  const Method& method;
  std::string state = "being compiled";
  size_t size = 0;  // of its code, if it has any
  size_t line_count = 0;

 private:
  void write_origin(JsonWriter& json, const ir::Origin* origin) const;
  void write_node(JsonWriter& json, const NodeLine& node) const;
  void write_stage(JsonWriter& json, const Stage& stage, const Stage& before) const;

  const bool keeps_graphs_;
  const int compile_id_;
  const int osr_bci_;
  std::vector<const Method*> methods_;  // it, and those inlined
  std::vector<CallDecision> calls_;
  std::vector<PlacedBet> bets_;
  std::vector<const Method*> dependencies_;
  std::deque<ir::Origin> origins_;
  std::vector<Stage> stages_;
  std::vector<CodeLine> code_;

  // Only while the code is generated.
  const ir::Node* node_ = nullptr;
  const ir::Node* to_remark_on_ = nullptr;  // until its first instruction
  std::string_view aside_;
  std::vector<const ir::Node*> deferred_;
};

void CompilationLog::Record::write_summary(JsonWriter& json) const {
  json.field("compile_id", compile_id_);
  json.field("name", short_name(method));
  json.field("osr_bci", osr_bci_);
  json.field("state", state);
  json.field("size", size);
  json.array("inlining", [&] {
    for (const CallDecision& decision : calls_) {
      json.object("", [&] {
        json.field("depth", decision.depth);
        json.field("bci", decision.call.bci);
        json.field("line", line_of(*decision.call.method, decision.call.bci));
        json.field("callee", short_name(*decision.callee));
        json.field("size", decision.callee->code.size());
        json.field("is_inlined", decision.refusal.empty());
        json.field("reason", decision.refusal);
      });
    }
  });
  json.array("bets", [&] {
    for (const PlacedBet& bet : bets_) {
      json.object("", [&] {
        json.field("bet", name_of(bet.bet));
        json.field("loses_if", explain_lost_bet(name_of(bet.bet)));
        json.field("method", short_name(*bet.method));
        json.field("bci", bet.bci);
        json.field("line", line_of(*bet.method, bet.bci));
      });
    }
  });
  json.array("dependencies", [&] {
    std::set<std::string> names;
    for (const Method* dependency : dependencies_) names.insert(short_name(*dependency));
    for (const std::string& name : names) json.field("", name);
  });
}

void CompilationLog::Record::write_origin(JsonWriter& json, const ir::Origin* origin) const {
  if (origin == nullptr) return json.null("at");
  const auto index = std::ranges::find(methods_, origin->method) - methods_.begin();
  write_numbers(json, "at", {static_cast<int>(index), origin->bci});
}

void CompilationLog::Record::write_node(JsonWriter& json, const NodeLine& node) const {
  json.field("id", node.id);
  json.field("text", node.text);
  write_numbers(json, "inputs", node.inputs);
  write_origin(json, node.origin);
  if (node.is_for_stepper) json.field("aside", "stepper");
}

// A node has changed if it has other inputs, or has moved to another block.
void CompilationLog::Record::write_stage(JsonWriter& json, const Stage& stage,
                                         const Stage& before) const {
  Placement earlier = placement_in(before);
  std::map<std::string_view, int> counts;
  const auto write_with_change = [&](const NodeLine& node, int block) {
    write_node(json, node);
    const auto old = earlier.extract(node.id);
    if (old && old.mapped().first->text == node.text && old.mapped().second == block) return;
    const std::string_view change = old ? "changed" : "added";
    json.field("change", change);
    counts[change]++;
  };
  json.field("name", stage.name);
  json.array("blocks", [&] {
    for (const BlockLines& block : stage.blocks) {
      json.object("", [&] {
        json.field("id", block.id);
        write_numbers(json, "predecessors", block.predecessors);
        write_numbers(json, "successors", block.successors);
        json.field("is_cold", block.is_cold);
        json.field("loop_depth", block.loop_depth);
        json.array("nodes", [&] {
          for (const NodeLine& node : block.nodes)
            json.object("", [&] { write_with_change(node, block.id); });
        });
      });
    }
  });
  json.field("added", counts["added"]);
  json.field("changed", counts["changed"]);
  json.array("removed", [&] {
    for (const auto& entry : earlier)
      json.object("", [&] { write_node(json, *entry.second.first); });
  });
}

void CompilationLog::Record::write_listing(JsonWriter& json) const {
  if (stages_.empty() && size == 0)
    return json.field("error",
                      format("Compilation {} has no graph: it is {}.", compile_id_, state));
  write_summary(json);
  if (stages_.empty()) return;
  json.array("methods", [&] {
    for (const Method* each : methods_) json.object("", [&] { write_method(json, *each, true); });
  });
  json.array("passes", [&] {
    for (size_t i = 0; i < stages_.size(); i++) {
      json.object("", [&] { write_stage(json, stages_[i], stages_[i == 0 ? 0 : i - 1]); });
    }
  });
  json.array("instructions", [&] {
    for (const CodeLine& line : code_) {
      json.object("", [&] {
        json.field("offset", line.offset);
        json.field("text", line.text);
        json.field("node", line.node);
        write_origin(json, line.origin);
        if (!line.aside.empty()) json.field("aside", line.aside);
        if (!line.remark.empty()) json.field("remark", line.remark);
      });
    }
  });
}

CompilationLog::CompilationLog() = default;
CompilationLog::~CompilationLog() = default;

ir::CompilationObserver* CompilationLog::observer_for(const CompileRequest& request) {
  const Untracked untracked;
  std::unique_ptr<Record>& record = records_[request.compile_id];
  if (!record) {
    record = std::make_unique<Record>(
        request, is_program_method(*request.method) || request.compile_id == wanted_);
  }
  return record.get();
}

void CompilationLog::note(const PostedEvent& event) {
  constexpr size_t most_lines = 500'000;  // some 60 MB
  if (const auto* change = event.as<event::NmethodStateChange>();
      change && records_.contains(change->compile_id)) {
    records_[change->compile_id]->state = change->state;
  } else if (const auto* done = event.as<event::Compilation>();
             done && records_.contains(done->compile_id)) {
    Record& record = *records_[done->compile_id];
    record.size = done->succeeded ? done->code_size : 0;
    if (!done->succeeded) record.state = format("given up: {}", done->outcome);
    record.finish();
    lines_kept_ += record.line_count;
    // Another thread may be in the middle of an older one.
    for (auto old = records_.lower_bound(oldest_with_graphs_);
         lines_kept_ > most_lines && old->first < done->compile_id &&
         old->second->state != "being compiled";
         ++old) {
      if (old->first == wanted_) continue;
      lines_kept_ -= old->second->line_count;
      old->second->forget_graphs();
      oldest_with_graphs_ = old->first + 1;
    }
  } else if (event.as<event::ClassesUnloaded>() != nullptr) {
    std::erase_if(records_, [&](const auto& entry) {
      const bool goes =
          entry.second->state != "being compiled" && entry.second->mentions_dying_class();
      if (goes) lines_kept_ -= entry.second->line_count;
      return goes;
    });
  }
}

const Method* CompilationLog::method_of(int64_t compile_id) const {
  return records_.contains(compile_id) ? &records_.at(compile_id)->method : nullptr;
}

std::optional<int64_t> CompilationLog::newest_of(const Method& method) const {
  std::optional<int64_t> newest;
  for (const auto& [id, record] : records_) {
    if (&record->method == &method && record->size > 0) newest = id;
  }
  return newest;
}

void CompilationLog::write_summaries(JsonWriter& json, const Method& method) const {
  for (const auto& entry : records_) {
    if (&entry.second->method == &method)
      json.object("", [&] { entry.second->write_summary(json); });
  }
}

void CompilationLog::write_listing(JsonWriter& json, int64_t compile_id) const {
  records_.at(compile_id)->write_listing(json);
}

}  // namespace cortado::stepper
