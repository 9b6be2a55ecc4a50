// All that the class server must not forget, in one SQLite file.
//
// Invariant: when a call returns, its change is on the disk. A call that fails, as on a full disk,
// has changed nothing. database.cpp has the tables. Any thread may call anything.
#pragma once

#include <filesystem>
#include <mutex>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <vector>

#include "services/lab/common/json.hpp"
#include "vm/base/function_ref.hpp"
#include "vm/base/os/file_descriptor.hpp"

struct sqlite3;

namespace cortado::server {

using lab::Json;

// The disk's fault, and not the user's.
class StorageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Database {
 public:
  // Makes the folder and the file if need be. Throws if another server has them.
  explicit Database(const std::filesystem::path& folder);
  ~Database();

  // `values` take the places of the question marks. Gives an array with an object for each row.
  Json rows(const std::string& sql, const std::vector<Json>& values = {});
  // The first row, or null.
  Json row(const std::string& sql, const std::vector<Json>& values = {});
  // All of its changes are made, or none if it throws. No other thread comes between them.
  void transaction(FunctionRef<void()> changes);

 private:
  void execute(const std::string& statements);
  void require(int status);

  FileDescriptor lock_;
  sqlite3* connection_ = nullptr;
  std::recursive_mutex mutex_;
};

// In seconds since 1970, as the tables have all times.
int64_t time_now();

}  // namespace cortado::server
