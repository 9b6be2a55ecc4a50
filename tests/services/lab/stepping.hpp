// A fixture for tests that step a small program.
#pragma once

#include <gmock/gmock.h>

#include <cstdlib>
#include <memory>

#include "services/lab/common/json_access.hpp"
#include "services/lab/debugger/session.hpp"
#include "tests/services/launcher/shell.hpp"

namespace cortado::lab {

class Stepping : public testing::Test {
 protected:
  // Tests that share a program then compile it once.
  static const ScratchFolder& folder() {
    static const ScratchFolder shared;
    return shared;
  }

  static std::string sample(const std::string& name) {
    return format("{}/samples/{}", CORTADO_SOURCE_DIR, name);
  }

  static std::string source(const std::string& text) { return folder().write("Main.java", text); }

  void start(std::vector<std::string> vm_arguments, int64_t seed = 1) {
    setenv("XDG_CACHE_HOME", folder().path(".cache").c_str(), 1);
    setenv("JAVA_HOME", CORTADO_TEST_JAVA_HOME, 1);
    session_ = std::make_unique<Session>(
        RunOptions{.seed = seed, .vm_arguments = std::move(vm_arguments)});
  }

  Json run(const std::string& command) {
    Json reply = session_->execute(command);
    EXPECT_TRUE(is_set(reply, "ok")) << command << ": " << reply.at("text");
    return reply;
  }

  std::string text(const std::string& command) { return run(command).at("text"); }
  Json stop_after(const std::string& command) { return run(command).at("stop"); }

  // What the session says when it refuses the command.
  std::string refusal(const std::string& command) {
    const Json reply = session_->execute(command);
    EXPECT_FALSE(is_set(reply, "ok")) << command;
    return reply.at("text");
  }

  static Json with(const Json& list, const char* key, const Json& value) {
    for (const Json& element : list) {
      if (element.contains(key) && element.at(key) == value) return element;
    }
    throw std::runtime_error(format("no {} is {} in {}", key, to_text(value), to_text(list)));
  }

  void run_all(std::initializer_list<const char*> commands) {
    for (const char* command : commands) run(command);
  }

  // The value of a local in the frame in focus.
  std::string local(const std::string& name) {
    const Json frame = run("frame").at("data");
    for (const Json& word : frame.at("words")) {
      if (word.at("name") == name && word.at("type") != "")
        return text_at(word, word.contains("text") ? "text" : "value");
    }
    return "(no such local)";
  }

  // A frame's place and its named locals.
  static std::string describe(const Json& frame) {
    std::string text = format("{}:{} ", text_at(frame, "name"), text_at(frame, "line"));
    for (const Json& word : frame.value("words", Json::array())) {
      if (word.at("role") != "local" || word.at("name") == "" || word.at("type") == "") continue;
      // An address depends on what else has been allocated.
      const char* key = word.contains("text") ? "text" : word.contains("class") ? "class" : "value";
      text += format("{}={} ", text_at(word, "name"), text_at(word, key));
    }
    return text;
  }

  std::unique_ptr<Session> session_;
};

}  // namespace cortado::lab
