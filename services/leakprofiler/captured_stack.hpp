// A stack trace as the profilers keep it: bounded, and good after its frames are gone.
#pragma once

#include <cstddef>
#include <vector>

namespace cortado {

struct Method;

struct CapturedStack {
  static constexpr size_t most_frames = 64;

  struct Frame {
    const Method* method;
    int bci;
    bool is_compiled;
  };

  std::vector<Frame> frames;  // newest first, without the hidden ones
  bool is_truncated = false;
};

// Of the calling thread. Empty unless that is a running_java_thread.
CapturedStack current_stack();

}  // namespace cortado
