// The child's end of the socket to cortado-lab (wire.hpp).
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cortado::stepper {

class Channel {
 public:
  // Nothing unless cortado-lab started this process.
  static std::optional<Channel> inherit();

  // Both end the process if the other side has gone.
  void send(std::string_view line) const;
  // The fields of the next request; at least two.
  std::vector<std::string> receive() const;

  // Until now the pause signal has been ignored.
  static void listen_for_pause();
  static bool is_pause_wanted();
  static void forget_pause();

 private:
  explicit Channel(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
};

}  // namespace cortado::stepper
