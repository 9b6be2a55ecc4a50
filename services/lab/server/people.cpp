#include "services/lab/server/people.hpp"

#include <fcntl.h>
#include <openssl/sha.h>
#include <sys/stat.h>

#include "services/common/text.hpp"
#include "services/lab/classroom/marking/csv.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/viewer/page.hpp"
#include "vm/base/format.hpp"

namespace cortado::server {
namespace {

void append_links(const std::filesystem::path& path, std::string lines) {
  constexpr mode_t own = S_IRUSR | S_IWUSR;
  const FileDescriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, own));
  if (file && lseek(file.get(), 0, SEEK_END) == 0)
    lines.insert(0, lab::csv_line({"id", "name", "link"}));
  if (!file || fchmod(file.get(), own) != 0 ||
      write(file.get(), lines.data(), lines.size()) != std::ssize(lines) ||
      fsync(file.get()) != 0) {
    throw lab::Error(
        format("Cannot write {}: {}. Nobody was added.", path.native(), last_os_error()));
  }
}

}  // namespace

std::string hash_of_secret(const std::string& secret) {
  unsigned char digest[SHA256_DIGEST_LENGTH];
  SHA256(reinterpret_cast<const unsigned char*>(secret.data()), secret.size(), digest);
  std::string text;
  for (const unsigned byte : digest) text += format("{:02x}", byte);
  return text;
}

People::People(Database& database) : database_(database) {
  if (database_.row("SELECT 1 FROM people WHERE id = ''").is_null()) {
    database_.rows("INSERT INTO people VALUES ('', '', 0)");
  }
  load();
}

void People::load() {
  std::map<std::string, Person> by_hash;
  database_.transaction([&] {
    for (const Json& row : database_.rows(
             "SELECT hash, id, name FROM links JOIN people ON person = id WHERE NOT is_retired")) {
      by_hash[row.at("hash")] = {row.at("id"), row.at("name")};
    }
    const std::lock_guard lock(mutex_);
    by_hash_.swap(by_hash);
  });
}

// How long the search takes tells something only of a hash, which is no help in guessing a link.
std::optional<Person> People::holder_of(const std::string& token) const {
  const std::string hash = hash_of_secret(token);
  const std::lock_guard lock(mutex_);
  const auto found = by_hash_.find(hash);
  return found == by_hash_.end() ? std::nullopt : std::optional(found->second);
}

bool People::is_class() const {
  return !database_.row("SELECT 1 FROM people WHERE id != ''").is_null();
}

std::string People::add_link(const std::string& id) {
  std::string token = viewer::random_token();
  database_.rows("INSERT INTO links VALUES (?, ?)", {hash_of_secret(token), id});
  return token;
}

std::string People::give_link(const std::string& id, OldLinks old_links) {
  std::string token;
  database_.transaction([&] {
    if (old_links == OldLinks::Revoke) database_.rows("DELETE FROM links WHERE person = ?", {id});
    token = add_link(id);
  });
  load();
  return token;
}

People::Changes People::enrol(const lab::Roster& roster, const std::string& address,
                              const std::filesystem::path& links_file) {
  Changes changes;
  database_.transaction([&] {
    std::map<const lab::Student*, std::string> known;
    for (const Json& person :
         database_.rows("SELECT * FROM people WHERE id != '' ORDER BY is_retired")) {
      // Any column finds them, so a roster from another system keeps everybody's work.
      const lab::Student* student = roster.find(person.at("id").get<std::string>());
      const bool stays = student != nullptr && known.emplace(student, person.at("id")).second;
      changes.retired += !stays && !lab::is_set(person, "is_retired") ? 1 : 0;
      database_.rows("UPDATE people SET is_retired = ?, name = ? WHERE id = ?",
                     {!stays, stays ? Json(student->name) : person.at("name"), person.at("id")});
    }
    std::string lines;
    for (const lab::Student& student : roster.students) {
      if (known.contains(&student)) continue;
      database_.rows("INSERT INTO people VALUES (?, ?, 0)", {student.id, student.name});
      lines += lab::csv_line({student.id, student.name, address + add_link(student.id) + "/"});
      changes.added++;
    }
    // Before the commit, since a link that is in the database alone is lost.
    if (!lines.empty()) append_links(links_file, lines);
  });
  load();
  return changes;
}

}  // namespace cortado::server
