#pragma once

#include <fcntl.h>
#include <unistd.h>

namespace cortado {

// Call it before any file is opened. A new file gets the lowest free number, so with stdout closed
// a log would become stdout, and get the program's output. What takes a closed stream's place here
// is empty, and writing to it still fails.
inline void occupy_standard_streams() {
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

}  // namespace cortado
