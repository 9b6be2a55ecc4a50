#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <bit>
#include <csignal>
#include <cstring>

#include "services/common/child_process.hpp"
#include "services/common/wire.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/debugger/vm_process.hpp"
#include "vm/base/format.hpp"
#include "vm/base/os/installation.hpp"

namespace cortado::lab {
namespace {

// As the child numbers it, after its three standard streams.
constexpr int channel_number = 3;

[[noreturn]] void fail(std::string_view action, int error = errno) {
  throw Error(format("Could not {}: {}.", action, std::strerror(error)));
}

struct Ends {
  FileDescriptor reading;
  FileDescriptor writing;
};

Ends make_pipe() {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) fail("make a pipe");
  return {FileDescriptor(ends[0]), FileDescriptor(ends[1])};
}

// Unlike a pipe, it can be written to without the risk of SIGPIPE.
Ends make_socket_pair() {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) fail("make a socket");
  return {FileDescriptor(ends[0]), FileDescriptor(ends[1])};
}

std::string read_some(const FileDescriptor& source) {
  constexpr size_t pipe_capacity = size_t{64} * 1024;
  char buffer[pipe_capacity];
  const ssize_t count = TEMP_FAILURE_RETRY(read(source.get(), buffer, sizeof buffer));
  return {buffer, static_cast<size_t>(std::max<ssize_t>(count, 0))};
}

bool is_readable(const FileDescriptor& source) {
  pollfd wanted{source.get(), POLLIN};
  return TEMP_FAILURE_RETRY(poll(&wanted, 1, 0)) > 0;
}

// The kernel signals a pipe's reader when the last writer goes, and any signal will do.
void kill_when_closed(const FileDescriptor& reading, pid_t group) {
  fcntl(reading.get(), F_SETOWN, -group);
  fcntl(reading.get(), F_SETSIG, SIGKILL);
  fcntl(reading.get(), F_SETFL, O_ASYNC);
}

// In UTF-8 the leading ones of a character's first byte count its bytes, and the others have one.
size_t end_of_whole_characters(std::string_view text) {
  for (size_t length = 1; length <= std::min<size_t>(3, text.size()); length++) {
    const size_t ones = std::countl_one(static_cast<uint8_t>(text[text.size() - length]));
    if (ones != 1) return ones > length ? text.size() - length : text.size();
  }
  return text.size();
}

}  // namespace

void Output::add(const Piece& piece) {
  if (piece.text.empty()) return;
  const bool goes_on = !pieces.empty() && pieces.back().is_error == piece.is_error &&
                       pieces.back().is_echo == piece.is_echo;
  if (goes_on) {
    pieces.back().text += piece.text;
  } else {
    pieces.push_back(piece);
  }
  for (size += piece.text.size(); size > limit;) {
    const size_t dropped = std::min(size - limit, pieces.front().text.size());
    if (pieces.front().text.erase(0, dropped).empty()) pieces.pop_front();
    size -= dropped;
    omitted += dropped;
  }
}

std::string Output::text() const {
  std::string whole;
  for (const Piece& piece : pieces) whole += piece.text;
  return whole;
}

VmProcess::VmProcess(const RunOptions& options, RelayedInput& input) : input_(input) {
  const FileDescriptor in = options.takes_typed_input
                                ? open_relay()
                                : open_input(options.input.empty() ? "/dev/null" : options.input);
  Ends out = make_pipe();
  Ends err = make_pipe();
  Ends channel = make_socket_pair();
  spawn(options, {in.get(), out.writing.get(), err.writing.get(), channel.reading.get()});
  out_ = std::move(out.reading);
  err_ = std::move(err.reading);
  channel_ = std::move(channel.writing);
}

// In a process group of its own, so that Ctrl-C reaches only this process.
void VmProcess::spawn(const RunOptions& options, std::vector<int> inherited) {
  std::vector<std::string> arguments = {
      options.executable.empty() ? vm_executable() : options.executable,
      format("-XX:Seed={}", options.seed), "-XX:NativeMemoryTracking=summary"};
  arguments.insert(arguments.end(), options.vm_arguments.begin(), options.vm_arguments.end());
  const std::string channel = format("{}={}", stepper::descriptor_variable, channel_number);
  if (options.job) {
    Job job = *options.job;
    job.command = arguments;
    job.environment.push_back(channel);
    job.may_wait = true;
    job_ = std::make_unique<LimitedProcess>(job, options.limits, inherited);
    return;
  }
  std::vector<std::string> environment = environment_without({stepper::descriptor_variable});
  environment.push_back(channel);
  Ends lifeline = make_pipe();
  inherited.push_back(lifeline.reading.get());
  pid_ = start_process({.command = arguments,
                        .environment = environment,
                        .descriptors = inherited,
                        .has_own_group = true});
  if (pid_ < 0) fail(format("start {}, which belongs beside cortado-lab", arguments[0]));
  kill_when_closed(lifeline.reading, pid_);
  lifeline_ = std::move(lifeline.writing);
}

VmProcess::~VmProcess() {
  if (pid_ == 0) return;
  kill();
  exit_status();
}

// A file is the child's to read, and reads the same each time.
FileDescriptor VmProcess::open_input(const std::filesystem::path& path) {
  std::error_code ignored;
  if (is_regular_file(path, ignored) || canonical(path, ignored) == "/dev/null") {
    FileDescriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (file.get() < 0) fail("read " + path.native());
    return file;
  }
  if (input_.source.get() < 0) {
    input_.source = FileDescriptor(path == "/dev/stdin" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                        : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  }
  input_.has_ended |= input_.source.get() < 0;
  return open_relay();
}

FileDescriptor VmProcess::open_relay() {
  Ends relay = make_socket_pair();
  in_ = std::move(relay.writing);
  return std::move(relay.reading);
}

void VmProcess::send(const std::string& request) {
  const std::string line = request + '\n';
  // If the child has died, `receive` says so.
  TEMP_FAILURE_RETRY(::send(channel_.get(), line.data(), line.size(), MSG_NOSIGNAL));
}

std::optional<std::string> VmProcess::receive(FunctionRef<void()> meanwhile) {
  std::optional<std::string> line;
  while (!(line = take_line()) && channel_.get() >= 0) {
    meanwhile();
    exchange_data();
  }
  // What it printed before it stopped belongs to this stop. A pipe holds no more than one read.
  read_output(out_);
  read_output(err_);
  return line;
}

std::optional<std::string> VmProcess::take_line() {
  for (size_t end = 0;
       (end = received_.find('\n', std::exchange(searched_, 0))) != std::string::npos;) {
    std::string line = received_.substr(0, end);
    received_.erase(0, end + 1);
    if (line != stepper::wants_input && line != stepper::has_input) return line;
    input_wanted_since_.reset();
    if (line == stepper::wants_input) input_wanted_since_ = std::chrono::steady_clock::now();
  }
  searched_ = received_.size();
  return std::nullopt;
}

void VmProcess::exchange_data() {
  constexpr int patience_millis = 20;
  write_input();
  // Typing waits until it is asked for. What a pipe has is the program's in any case.
  const bool is_pipe = isatty(input_.source.get()) == 0;
  const bool takes_input =
      !input_.has_ended && input_sent_ == input_.text.size() && (waits_for_input() || is_pipe);
  pollfd sources[] = {{out_.get(), POLLIN},
                      {err_.get(), POLLIN},
                      {takes_input ? input_.source.get() : -1, POLLIN},
                      {channel_.get(), POLLIN}};
  if (poll(sources, std::size(sources), patience_millis) <= 0) return;
  read_output(out_);
  read_output(err_);
  if (sources[2].revents != 0) read_input();
  if (sources[3].revents == 0) return;
  const std::string text = read_some(channel_);
  received_ += text;
  // Other people's code can write to the channel, and no stop is this long.
  constexpr size_t longest_line = size_t{16} << 20;
  if (text.empty() || (job_ && received_.size() > longest_line)) channel_ = FileDescriptor();
}

void VmProcess::read_output(FileDescriptor& stream) {
  if (!is_readable(stream)) return;
  const std::string text = read_some(stream);
  if (text.empty()) {
    stream = FileDescriptor();
    return;
  }
  // A stop may come between the bytes of one character, which then belongs to the next stop.
  std::string& pending = half_characters_[&stream == &err_ ? 1 : 0] += text;
  const size_t whole = end_of_whole_characters(pending);
  output_.add({&stream == &err_, pending.substr(0, whole)});
  pending.erase(0, whole);
  constexpr uint64_t multiplier = 0x100000001b3;
  if (&stream == &err_) return;
  for (const char letter : text)
    output_hash_ = (output_hash_ + 1 + static_cast<uint8_t>(letter)) * multiplier;
}

Output VmProcess::take_output() {
  output_seen_ = 0;
  return std::exchange(output_, {});
}

std::string VmProcess::unseen_output() {
  const size_t seen = std::exchange(output_seen_, output_.omitted + output_.size);
  return output_.text().substr(seen - std::min(seen, output_.omitted));
}

void VmProcess::type(const std::optional<std::string>& line) {
  const std::string text = line ? *line + '\n' : "";
  input_.text += text;
  input_.has_ended = !line;
  input_wanted_since_.reset();
  output_.add({.text = text, .is_echo = true});
}

void VmProcess::read_input() {
  const std::string text = read_some(input_.source);
  input_.text += text;
  input_.has_ended = text.empty();
  input_wanted_since_.reset();
}

// A read leaves the schedule for a moment even when it has had its bytes.
bool VmProcess::waits_for_input() const {
  constexpr std::chrono::milliseconds moment(200);
  return input_wanted_since_ && !input_.has_ended &&
         std::chrono::steady_clock::now() - *input_wanted_since_ > moment;
}

void VmProcess::write_input() {
  if (in_.get() < 0) return;
  const std::string_view rest = std::string_view(input_.text).substr(input_sent_);
  if (rest.empty() && input_.has_ended) in_ = FileDescriptor();
  if (rest.empty()) return;
  const ssize_t sent = ::send(in_.get(), rest.data(), rest.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
  input_sent_ += std::max<ssize_t>(sent, 0);
}

void VmProcess::ask_to_pause() const {
  if (job_) return job_->signal(stepper::pause_signal);
  ::kill(pid_, stepper::pause_signal);
}

void VmProcess::kill() const {
  if (job_) return job_->signal(SIGKILL);
  ::kill(-pid_, SIGKILL);
}

int VmProcess::exit_status() {
  output_.add({false, half_characters_[0]});
  output_.add({true, half_characters_[1]});
  if (!job_) return wait_for_status(std::exchange(pid_, 0));
  // It has closed its channel, but may mean to stay.
  constexpr std::chrono::seconds grace(5);
  const Ending& ending = job_->ending_within(grace);
  if (!ending.passed_limit.empty()) {
    output_.add({true, format("The program was stopped, because it {}.\n", ending.passed_limit)});
  }
  return ending.status;
}

}  // namespace cortado::lab
