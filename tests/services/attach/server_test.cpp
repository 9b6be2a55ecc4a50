#include "services/attach/server.hpp"

#include <gmock/gmock.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <filesystem>
#include <optional>
#include <thread>

#include "services/attach/rendezvous.hpp"
#include "tests/services/launcher/scratch_folder.hpp"

namespace cortado::attach {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using testing::StartsWith;

constexpr size_t long_reply_size = 4 * megabyte;

Reply echo(const Request& request) {
  if (request.operation == "long") return {Status::Ok, std::string(long_reply_size, 'x')};
  return {Status::Ok, request.operation};
}

class Client {
 public:
  Client(const std::string& path, std::string_view first_bytes) {
    sockaddr_un address{.sun_family = AF_UNIX};
    path.copy(address.sun_path, sizeof address.sun_path - 1);
    const timeval patience{.tv_sec = 30};
    setsockopt(socket_.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    EXPECT_EQ(connect(socket_.get(), reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
    say(first_bytes);
  }

  void say(std::string_view bytes) const {
    EXPECT_EQ(send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL), std::ssize(bytes));
  }
  void stop_talking() const { shutdown(socket_.get(), SHUT_WR); }

  std::string reply() const {
    std::string text;
    char bytes[4096];
    ssize_t count = 0;
    while ((count = recv(socket_.get(), bytes, sizeof bytes, 0)) > 0) text.append(bytes, count);
    EXPECT_EQ(count, 0) << "the connection did not end cleanly";
    return text;
  }

 private:
  FileDescriptor socket_{socket(AF_UNIX, SOCK_STREAM, 0)};
};

class AttachServer : public testing::Test {
 protected:
  // By default so patient that a test which passes has not waited for a client to be timed out.
  void start(int64_t patience = 600 * nanos_per_second, uid_t user = geteuid()) {
    server.emplace(Server::Settings{echo, user, patience});
    ASSERT_TRUE(server->listen_at(path));
    thread = std::thread([this] { server->serve(); });
  }

  void TearDown() override {
    if (!thread.joinable()) return;
    server->interrupt();
    thread.join();
  }

  void expect_service() const { EXPECT_EQ(Client(path, "1\0ping\0\0\0\0"s).reply(), "0\nping"); }

  ScratchFolder folder;
  std::string path = folder.path("socket");
  std::optional<Server> server;
  std::thread thread;
};

TEST_F(AttachServer, IsForItsOwnerAlone) {
  start(600 * nanos_per_second, geteuid() + 1);
  EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_THAT(Client(path, "1\0ping\0\0\0\0"s).reply(), StartsWith("1\nOnly the user"));
}

TEST_F(AttachServer, ServesOthersWhileARequestIsHalfSent) {
  start();
  const Client slow(path, "1\0sl"s);
  expect_service();
  slow.say("ow\0\0\0\0"s);
  EXPECT_EQ(slow.reply(), "0\nslow");
}

TEST_F(AttachServer, ServesOthersWhileAReplyIsNotRead) {
  start();
  const Client pager(path, "1\0long\0\0\0\0"s);
  expect_service();
  EXPECT_EQ(pager.reply().size(), long_reply_size + 2);
}

TEST_F(AttachServer, OutlivesClientsThatLeave) {
  start();
  for (const std::string& bytes : {""s, "1\0"s, "1\0long\0\0\0\0"s}) const Client gone(path, bytes);
  expect_service();
}

TEST_F(AttachServer, RefusesAStalledRequest) {
  start(200 * nanos_per_milli);
  EXPECT_THAT(Client(path, "").reply(), StartsWith("1\nThe request is incomplete"));
}

TEST_F(AttachServer, RefusesShortAndHugeRequests) {
  start();
  const Client brief(path, "1\0jcmd\0"s);
  brief.stop_talking();
  EXPECT_THAT(brief.reply(), StartsWith("1\nThe request is incomplete"));
  EXPECT_THAT(Client(path, "1\0"s + std::string(8 * megabyte, 'x')).reply(),
              StartsWith("1\nThe request is longer"));
  expect_service();
}

TEST_F(AttachServer, DropsTheOldestOfTooManyIdleClients) {
  start();
  std::vector<Client> idle;
  while (idle.size() < Server::max_connections) idle.emplace_back(path, "");
  expect_service();
  EXPECT_THAT(idle.front().reply(), StartsWith("1\nToo many connections"));
}

TEST_F(AttachServer, ReplacesLinksWithoutFollowingThem) {
  const std::string precious = folder.write("precious", "kept");
  fs::create_symlink(precious, path);
  fs::create_symlink(precious, path + ".tmp");
  start();
  expect_service();
  EXPECT_EQ(folder.read("precious"), "kept");
  EXPECT_EQ(sorted_files_in(folder.path()).size(), 2U);
}

class AttachFiles : public testing::Test {
 protected:
  ScratchFolder folder;
  Rendezvous files{folder.path()};
  fs::path perf_data = files.perf_data_path();
  fs::path user_folder = perf_data.parent_path();
};

TEST_F(AttachFiles, AStaleLinkIsRemovedAndNeverWrittenThrough) {
  ASSERT_TRUE(files.publish_perf_data("old"));
  fs::remove(perf_data);
  fs::create_symlink(folder.write("precious", "kept"), perf_data);
  EXPECT_FALSE(files.publish_perf_data("new"));
  files.remove_files();
  EXPECT_TRUE(files.publish_perf_data("new"));
  EXPECT_EQ(read_whole_file(perf_data), "new");
  EXPECT_EQ(folder.read("precious"), "kept");
}

TEST_F(AttachFiles, ALinkInPlaceOfTheFolderIsLeftAlone) {
  const std::string name = "elsewhere" / perf_data.filename();
  folder.write(name, "kept");
  fs::create_directory_symlink(folder.path("elsewhere"), user_folder);
  files.remove_files();
  EXPECT_EQ(folder.read(name), "kept");
  fs::remove(folder.path(name));
  EXPECT_FALSE(files.publish_perf_data("new"));
}

TEST_F(AttachFiles, AFolderThatOthersCanWriteIsNotUsed) {
  fs::create_directory(user_folder);
  fs::permissions(user_folder, fs::perms::all);
  EXPECT_FALSE(files.publish_perf_data("new"));
}

TEST_F(AttachFiles, ATriggerIsAPlainFileAndGrowsOld) {
  const std::string name = ".attach_pid" + std::to_string(getpid());
  fs::create_symlink(folder.write("other", ""), folder.path(name));
  EXPECT_EQ(files.find_trigger(), Trigger::None);
  fs::rename(folder.path("other"), folder.path(name));
  EXPECT_EQ(files.find_trigger(), Trigger::Fresh);
  fs::last_write_time(folder.path(name), fs::file_time_type::clock::now() - std::chrono::hours(1));
  EXPECT_EQ(files.find_trigger(), Trigger::Old);
}

}  // namespace
}  // namespace cortado::attach
