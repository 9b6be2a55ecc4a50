#include "services/attach/protocol.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "services/attach/commands.hpp"
#include "services/attach/operations.hpp"

namespace cortado::attach {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

TEST(AttachProtocol, ReadsFiveStrings) {
  const auto request = std::get<Request>(parse_request("1\0inspectheap\0-live\0\0x\0ignored"s));
  EXPECT_EQ(request.operation, "inspectheap");
  EXPECT_THAT(request.arguments, testing::ElementsAre("-live", "", "x"));
}

TEST(AttachProtocol, RefusesAnotherVersionWithoutWaitingForMore) {
  for (const std::string& bytes : {"2"s, "11"s, "\0"s, "GET / HTTP/1.1\r\n"s}) {
    EXPECT_EQ(std::get<Reply>(parse_request(bytes)).status, Status::WrongVersion);
  }
}

TEST(AttachProtocol, TheLimitIsExact) {
  const auto of_size = [](size_t size) {
    return parse_request("1\0jcmd\0"s + std::string(size - 10, 'x') + "\0\0\0"s);
  };
  EXPECT_TRUE(std::holds_alternative<Request>(of_size(max_request_size)));
  EXPECT_THAT(std::get<Reply>(of_size(max_request_size + 1)).text, HasSubstr("longer than 16384"));
}

TEST(AttachProtocol, AReplyStartsWithItsStatus) {
  EXPECT_EQ(encode({Status::Ok, "text"}), "0\ntext");
  EXPECT_EQ(encode(failure("No.")), "1\nNo.\n");
}

using Fields = std::array<std::string, 4>;

RC_GTEST_PROP(AttachProtocol, ARequestIsWholeAtItsLastByteAndNoSooner, (Fields fields)) {
  std::string bytes = "1\0"s;
  for (std::string& field : fields) {
    std::erase(field, '\0');
    bytes += field + '\0';
  }
  for (size_t size = 0; size < bytes.size(); size++) {
    RC_ASSERT(std::holds_alternative<NeedsMoreBytes>(parse_request(bytes.substr(0, size))));
  }
  const auto request = std::get<Request>(parse_request(bytes));
  RC_ASSERT(request.operation == fields[0]);
  RC_ASSERT(std::ranges::equal(request.arguments, std::span(fields).subspan(1)));
}

constexpr Option options[] = {{"-all", ""}, {"file=PATH", ""}, {"NAME", ""}};

std::string complaint_about(std::string_view text) {
  try {
    const Arguments arguments(text, options);
    return "none";
  } catch (const CommandError& error) {
    return error.message;
  }
}

TEST(CommandArguments, AreSwitchesValuesAndWords) {
  const Arguments arguments(" first\t-all  file=\"it's a=b\"\r\n", options);
  EXPECT_TRUE(arguments.is_on("-all"));
  EXPECT_EQ(arguments.value_of("file"), "it's a=b");
  EXPECT_EQ(arguments.value_of("NAME"), "first");
  EXPECT_FALSE(Arguments("-all=false", options).is_on("-all"));
  EXPECT_EQ(Arguments("", options).value_of("file"), std::nullopt);
}

TEST(CommandArguments, MistakesAreNamed) {
  EXPECT_EQ(complaint_about("first second"), "Unknown argument 'second'.");
  EXPECT_EQ(complaint_about("file"), "'file' needs a value: file=PATH.");
  EXPECT_EQ(complaint_about("file="), "'file' needs a value: file=PATH.");
  EXPECT_EQ(complaint_about("-all=1"), "'-all' can only be true or false, not '1'.");
  EXPECT_EQ(complaint_about("-all -all"), "'-all' is given twice.");
  EXPECT_EQ(complaint_about("file='a"), "The quote ' is never closed.");
}

TEST(DiagnosticCommands, HelpComesFromTheTable) {
  for (const Command& command : command_table()) {
    const std::string name(command.name);
    EXPECT_THAT(run_command(""), HasSubstr("\n" + name + "\n"));
    const std::string manual = run_command("help " + name);
    EXPECT_THAT(manual, HasSubstr(command.description));
    for (const Option& option : command.options) EXPECT_THAT(manual, HasSubstr(option.help));
  }
}

TEST(DiagnosticCommands, RefusalsSayWhatToDo) {
  const auto reply_to = [](const Request& request) { return encode(perform(request)); };
  EXPECT_EQ(reply_to({"jcmd", {"GC.rum"}}),
            "1\ncortado has no diagnostic command 'GC.rum'. Did you mean GC.run? 'help' lists them "
            "all.\n");
  EXPECT_EQ(reply_to({"jcmd", {"VM.flags -al"}}),
            "1\nUnknown argument '-al'. Syntax: VM.flags [-all]\n");
  EXPECT_THAT(reply_to({"dumpheap", {"a.hprof", "-live", "9"}}), HasSubstr("Leave out gz="));
  // This refusal is what keeps newer tools on version 1.
  EXPECT_THAT(reply_to({"getversion", {"options"}}), testing::StartsWith("1\n"));
}

}  // namespace
}  // namespace cortado::attach
