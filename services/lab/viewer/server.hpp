// A session in the browser. docs/use/viewer.md lists the requests.
#pragma once

#include <optional>
#include <string>

#include "services/lab/debugger/run_options.hpp"

namespace cortado::viewer {

struct ServerOptions {
  int port = 0;  // 0 for any that is free
  std::optional<std::string> public_url;
};

// Prints the address, and serves until the user quits. Throws Error.
void serve(const lab::RunOptions& run, const ServerOptions& options);

}  // namespace cortado::viewer
