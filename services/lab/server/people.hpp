// Who may come in. There are no passwords: a link with 128 random bits in it is the credential.
//
// Only a link's hash is kept, so a copy of the database lets nobody in, and a lost link cannot be
// shown again, only replaced. Any thread may call anything.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "services/lab/classroom/marking/roster.hpp"
#include "services/lab/server/database.hpp"

namespace cortado::server {

struct Person {
  std::string id;  // empty for the instructor
  std::string name;

  bool is_instructor() const { return id.empty(); }
};

// SHA-256, in hexadecimal.
std::string hash_of_secret(const std::string& secret);

class People {
 public:
  explicit People(Database& database);

  // Nothing for a link that was never given out, has been replaced, or is a retired student's.
  std::optional<Person> holder_of(const std::string& token) const;
  bool is_class() const;

  enum class OldLinks : uint8_t { Keep, Revoke };
  // Returns the secret part of the new link.
  std::string give_link(const std::string& id, OldLinks old_links);

  struct Changes {
    int64_t added = 0;
    int64_t retired = 0;
  };
  // Adds the new students, each with a line in `links_file`, and retires those who have gone. One
  // who comes back has their work and their link again.
  Changes enrol(const lab::Roster& roster, const std::string& address,
                const std::filesystem::path& links_file);

 private:
  std::string add_link(const std::string& id);
  void load();

  Database& database_;
  // Every step in a viewer comes through here, and must not wait while the database writes.
  mutable std::mutex mutex_;
  std::map<std::string, Person> by_hash_;
};

}  // namespace cortado::server
