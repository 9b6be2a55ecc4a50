// A session in the browser. docs/use/viewer.md lists the requests.
#pragma once

#include <optional>
#include <string>

#include "services/lab/debugger/session.hpp"

namespace cortado::viewer {

struct ServerOptions {
  int port = 0;  // 0 for any that is free
  std::optional<std::string> public_url;
};

// Prints the address, and serves until the process is ended. Throws Error.
void serve(lab::Session& session, const ServerOptions& options);

}  // namespace cortado::viewer
