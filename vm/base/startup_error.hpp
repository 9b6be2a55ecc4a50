#pragma once

#include <string>

namespace cortado {

// Thrown when the VM cannot start. The launcher prints it and exits with status 1.
struct StartupError {
  std::string message;  // names the cause and the remedy
};

}  // namespace cortado
