// A request from jcmd, as far as the parsing of its command's arguments. No command runs.
//
// Instrument: services/attach/protocol.cpp services/common/command_arguments.cpp
#include "services/attach/protocol.hpp"
#include "services/common/command_arguments.hpp"
#include "tests/fuzz/fuzz_target.hpp"

void cortado::fuzz(std::string_view input) {
  static constexpr attach::Option options[] = {{"-all"}, {"baseline"}, {"scale=UNIT"}, {"COMMAND"}};
  const attach::ParseResult result = attach::parse_request(input);
  if (const auto* refusal = std::get_if<attach::Reply>(&result)) attach::encode(*refusal);
  const auto* request = std::get_if<attach::Request>(&result);
  if (request == nullptr) return;
  try {
    attach::Arguments(request->arguments[0], options).value_of("scale");
  } catch (const attach::CommandError& error) {
    attach::encode(attach::failure(error.message));
  }
}
