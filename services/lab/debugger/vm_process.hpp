// A `cortado` child that is being stepped (services/common/wire.hpp), and its standard streams.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <utility>

#include "services/lab/debugger/run_options.hpp"
#include "vm/base/function_ref.hpp"
#include "vm/base/os/file_descriptor.hpp"

namespace cortado::lab {

// What a program has printed. Only the end of it is kept.
struct Output {
  static constexpr size_t limit = size_t{1} << 20;
  struct Piece {
    bool is_error;
    std::string text;
    bool is_echo = false;  // of typed input
  };

  std::deque<Piece> pieces;
  size_t size = 0;
  size_t omitted = 0;

  void add(const Piece& piece);
  std::string text() const;
};

// Input from a terminal or a pipe. It is read only when the program waits for it, so that it is not
// taken from the commands, and is kept, so that a repeated run can have it again.
struct RelayedInput {
  FileDescriptor source;
  std::string text;
  bool has_ended = false;
};

class VmProcess {
 public:
  // Throws Error. `options` and `input` outlive this.
  VmProcess(const RunOptions& options, RelayedInput& input);
  // Kills it. So does the end of this process, however that comes about.
  ~VmProcess();

  void send(const std::string& request);
  // The child's next line, or nothing if it has ended. Calls `meanwhile` many times a second.
  std::optional<std::string> receive(FunctionRef<void()> meanwhile = [] {});
  void ask_to_pause() const;
  void kill() const;
  // As a shell gives it. Call it once `receive` has given nothing.
  int exit_status();

  // Gives it a line of typed input, which is echoed in the output, or else the end of its input.
  void type(const std::optional<std::string>& line);

  const Output& output() const { return output_; }
  Output take_output();
  // What has been printed since either of these two was called. It stays in the output.
  std::string unseen_output();
  // Tells runs apart by all of their standard output, however long.
  uint64_t output_hash() const { return output_hash_; }
  bool waits_for_input() const;

 private:
  void spawn(const RunOptions& options, std::vector<int> inherited);
  FileDescriptor open_input(const std::filesystem::path& path);
  FileDescriptor open_relay();
  std::optional<std::string> take_line();
  void exchange_data();
  void read_output(FileDescriptor& stream);
  void read_input();
  void write_input();

  std::unique_ptr<LimitedProcess> job_;  // if the options have a job
  pid_t pid_ = 0;                        // otherwise
  FileDescriptor channel_;
  FileDescriptor lifeline_;
  FileDescriptor out_;
  FileDescriptor err_;
  FileDescriptor in_;
  std::string received_;
  size_t searched_ = 0;  // so much of it has no line end
  Output output_;
  std::string half_characters_[2];  // the first bytes of one, on stdout and on stderr
  size_t output_seen_ = 0;
  uint64_t output_hash_ = 0;
  RelayedInput& input_;
  size_t input_sent_ = 0;
  std::optional<std::chrono::steady_clock::time_point> input_wanted_since_;
};

}  // namespace cortado::lab
