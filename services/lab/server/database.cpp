#include "services/lab/server/database.hpp"

#include <fcntl.h>
#include <sqlite3.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <ctime>
#include <memory>

#include "services/common/text.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/common/json_access.hpp"
#include "vm/base/format.hpp"

namespace cortado::server {
namespace {

constexpr int64_t version = 1;

constexpr const char* tables = R"(
CREATE TABLE settings (name TEXT PRIMARY KEY, value);
-- The instructor's id is the empty text, which no roster can have.
CREATE TABLE people (id TEXT PRIMARY KEY, name TEXT NOT NULL, is_retired INTEGER NOT NULL);
CREATE TABLE links (hash TEXT PRIMARY KEY, person TEXT NOT NULL);
-- A lab or a project, as the instructor has set it. 0 is no deadline, and no limit on attempts.
CREATE TABLE tasks (id TEXT PRIMARY KEY, source TEXT, title TEXT, is_project INTEGER,
                    is_marked INTEGER, secret TEXT, is_open INTEGER DEFAULT 1,
                    is_released INTEGER DEFAULT 0, deadline INTEGER DEFAULT 0,
                    attempts INTEGER DEFAULT 0);
CREATE TABLE extensions (task TEXT, person TEXT, deadline INTEGER, PRIMARY KEY (task, person));
-- What a person has typed: one row for each file, answer or setting.
CREATE TABLE work (person TEXT, task TEXT, key TEXT, text TEXT, PRIMARY KEY (person, task, key));
-- Texts that another tab has overwritten without having seen them.
CREATE TABLE overwritten (id INTEGER PRIMARY KEY, person TEXT, task TEXT, key TEXT, text TEXT,
                          at INTEGER);
-- One that has no result is waiting. One that has a result and no points could not be done.
CREATE TABLE checks (id INTEGER PRIMARY KEY, person TEXT, task TEXT, at INTEGER, points INTEGER,
                     possible INTEGER, result TEXT, work TEXT);
CREATE INDEX checks_by_task ON checks (task, person);
CREATE INDEX checks_waiting ON checks (id) WHERE result IS NULL;
CREATE TABLE awards (task TEXT, person TEXT, question TEXT, points INTEGER, possible INTEGER,
                     PRIMARY KEY (task, person, question));
CREATE TABLE shares (hash TEXT PRIMARY KEY, page TEXT);
)";

int bind(sqlite3_stmt* statement, int place, const Json& value) {
  if (value.is_null()) return sqlite3_bind_null(statement, place);
  if (value.is_boolean()) return sqlite3_bind_int(statement, place, value.get<bool>() ? 1 : 0);
  if (value.is_number()) return sqlite3_bind_int64(statement, place, value.get<int64_t>());
  const std::string text = value.is_string() ? value.get<std::string>() : lab::to_text(value);
  return sqlite3_bind_text64(statement, place, text.data(), text.size(), SQLITE_TRANSIENT,
                             SQLITE_UTF8);
}

// A column whose name begins with is_ holds true or false.
Json read_row(sqlite3_stmt* statement) {
  Json row = Json::object();
  for (int i = 0; i < sqlite3_column_count(statement); i++) {
    const std::string name = sqlite3_column_name(statement, i);
    const int type = sqlite3_column_type(statement, i);
    Json& value = row[name];
    if (type == SQLITE_INTEGER) {
      const int64_t number = sqlite3_column_int64(statement, i);
      value = name.starts_with("is_") ? Json(number != 0) : Json(number);
    } else if (type != SQLITE_NULL) {
      const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement, i));
      value = std::string(text, sqlite3_column_bytes(statement, i));
    }
  }
  return row;
}

}  // namespace

Database::Database(const std::filesystem::path& folder) {
  const std::filesystem::path file = folder / "class.db";
  std::error_code reported_below;
  if (create_directories(folder, reported_below)) chmod(folder.c_str(), S_IRWXU);
  // SQLite would let anybody read a file that it made.
  if (!FileDescriptor(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR))) {
    throw lab::Error(format("Cannot write {}: {}.", file.native(), last_os_error()));
  }
  lock_ = FileDescriptor(open(folder.c_str(), O_RDONLY | O_CLOEXEC));
  if (flock(lock_.get(), LOCK_EX | LOCK_NB) != 0) {
    throw lab::Error(format("Another cortado-lab is serving {}. Stop it first.", folder.native()));
  }
  require(sqlite3_open(file.c_str(), &connection_));
  constexpr int patience_millis = 10'000;  // for a backup that is being made
  sqlite3_busy_timeout(connection_, patience_millis);
  execute("PRAGMA synchronous = EXTRA; PRAGMA temp_store = MEMORY");

  const int64_t found = row("PRAGMA user_version").at("user_version");
  if (found > version) {
    throw lab::Error(
        format("{} has version {}, and this cortado-lab reads none above {}. Install a newer one.",
               file.native(), found, version));
  }
  if (found == 0)
    transaction([&] { execute(format("{} PRAGMA user_version = {}", tables, version)); });
}

Database::~Database() { sqlite3_close(connection_); }

void Database::require(int status) {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
  const bool may_be_full =
      status == SQLITE_FULL || status == SQLITE_IOERR || status == SQLITE_CANTOPEN;
  throw StorageError(
      format("The server cannot use its class.db: {}.{}", sqlite3_errmsg(connection_),
             may_be_full ? " Its disk may be full. What was saved before is safe." : ""));
}

void Database::execute(const std::string& statements) {
  require(sqlite3_exec(connection_, statements.c_str(), nullptr, nullptr, nullptr));
}

Json Database::rows(const std::string& sql, const std::vector<Json>& values) {
  const std::lock_guard lock(mutex_);
  sqlite3_stmt* prepared = nullptr;
  require(sqlite3_prepare_v2(connection_, sql.c_str(), -1, &prepared, nullptr));
  const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> statement(prepared,
                                                                             sqlite3_finalize);
  for (int i = 0; i < std::ssize(values); i++) require(bind(prepared, i + 1, values[i]));
  Json found = Json::array();
  int status = SQLITE_ROW;
  while ((status = sqlite3_step(prepared)) == SQLITE_ROW) found.push_back(read_row(prepared));
  require(status);
  return found;
}

Json Database::row(const std::string& sql, const std::vector<Json>& values) {
  Json found = rows(sql, values);
  return found.empty() ? Json() : std::move(found[0]);
}

void Database::transaction(FunctionRef<void()> changes) {
  const std::lock_guard lock(mutex_);
  execute("BEGIN IMMEDIATE");
  try {
    changes();
    execute("COMMIT");
  } catch (...) {
    // After some errors SQLite has rolled back already, and this one fails.
    sqlite3_exec(connection_, "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

int64_t time_now() { return std::time(nullptr); }

}  // namespace cortado::server
