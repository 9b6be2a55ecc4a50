// Reading the texts in a tree of folders and archives, which strangers have made; and making one.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace cortado::lab {

struct FoundFile {
  std::string text;
  std::string trouble;  // why it could not be read
};

// By path, in which an archive is one more folder. A folder's own entry ends with a slash.
using FoundFiles = std::map<std::string, FoundFile>;

bool is_archive_name(const std::string& name);
// Whether marking could need a file of this name.
bool is_work_name(const std::string& name);

// Every path begins with `name`, which stands for `root`. Links in the tree are not followed.
FoundFiles read_all_under(const std::filesystem::path& root, const std::string& name);

// It unpacks to one folder of that name.
std::string make_zip(const std::string& folder, const std::map<std::string, std::string>& files);

}  // namespace cortado::lab
