#include "services/lab/viewer/server.hpp"

#include "services/lab/viewer/gate.hpp"
#include "services/lab/viewer/http.hpp"
#include "services/lab/viewer/live_session.hpp"
#include "vm/base/format.hpp"

namespace cortado::viewer {

void serve(const lab::RunOptions& run, const ServerOptions& options) {
  HttpServer server("127.0.0.1", options.port, LiveSession::longest_body);
  const Gate gate(server.port(), options.public_url);
  LiveSession session(run);
  session.wait_until_started();

  print(stdout, "Seed {}. Open this address; Ctrl-C ends the run.\n{}\n", run.seed, gate.address());
  server.serve([&](const Request& request) {
    if (const auto refusal = gate.refusal(request)) return Reply::refusal(403, *refusal);
    Reply reply = session.handle(request);
    reply.is_last = session.is_closed();
    return reply;
  });
}

}  // namespace cortado::viewer
