#include "services/lab/viewer/server.hpp"

#include "services/lab/viewer/gate.hpp"
#include "services/lab/viewer/http.hpp"
#include "services/lab/viewer/live_session.hpp"
#include "vm/base/format.hpp"

namespace cortado::viewer {
namespace {

std::optional<std::string> find(const Strings& strings, const std::string& name) {
  const auto found = strings.find(name);
  return found == strings.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

void serve(const lab::RunOptions& run, const ServerOptions& options) {
  HttpServer server("127.0.0.1", options.port, LiveSession::longest_body);
  const Gate gate(server.port(), options.public_url);
  LiveSession session(run);
  session.wait_until_started();

  print(stdout, "Seed {}. Open this address; Ctrl-C ends the run.\n{}\n", run.seed, gate.address());
  server.serve([&](const Request& request) {
    const std::optional<std::string> refusal =
        gate.refusal(find(request.headers, "host").value_or(""), find(request.headers, "origin"),
                     find(request.parameters, "token").value_or(""));
    if (refusal) return Reply::refusal(403, *refusal);
    Reply reply = session.handle(request);
    reply.is_last = session.is_closed();
    return reply;
  });
}

}  // namespace cortado::viewer
