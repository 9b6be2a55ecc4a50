#include "services/lab/classroom/marking/archives.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <clocale>
#include <memory>

#include "services/common/text.hpp"
#include "services/lab/classroom/files.hpp"
#include "services/lab/common/error.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {
namespace {

namespace fs = std::filesystem;

constexpr int megabyte_shift = 20;
constexpr int64_t most_text_megabytes = 4;
constexpr int64_t most_inner_megabytes = 64;
constexpr int deepest = 3;

// What one archive may unpack to, with all that is inside it.
struct Allowance {
  int64_t megabytes;
  int64_t entries;
  int64_t bytes_taken = 0;
  int64_t entries_taken = 0;

  bool is_spent() const {
    return bytes_taken > megabytes << megabyte_shift || entries_taken > entries;
  }
};

// An archive that the instructor names may hold a class. One inside it is a student's, and has an
// allowance of its own, so that it cannot use up that of the others.
constexpr Allowance for_class{2048, 200'000};
constexpr Allowance for_student{128, 10'000};

bool has_ending(const std::string& name, std::initializer_list<std::string_view> endings) {
  return std::ranges::any_of(endings, [&](auto end) { return lower_case(name).ends_with(end); });
}

// What macOS and version control leave beside the work.
bool is_clutter(const fs::path& path) {
  return std::ranges::any_of(path, [](const fs::path& part) {
    return part == "__MACOSX" || part == ".git" || part.native().starts_with("._");
  });
}

class ArchiveReader {
 public:
  ArchiveReader(FoundFiles& found, Allowance& allowance, int depth)
      : found_(found), allowance_(allowance), depth_(depth) {
    for (const auto support : {archive_read_support_format_zip, archive_read_support_format_tar,
                               archive_read_support_format_7zip, archive_read_support_filter_gzip,
                               archive_read_support_filter_xz}) {
      support(archive_.get());
    }
  }

  void read_file(const fs::path& file, const std::string& path) {
    constexpr size_t block_size = 65'536;
    read(archive_read_open_filename(archive_.get(), file.c_str(), block_size), path);
  }

 private:
  // If it fails, all that it has given is taken back: half of the work would get half of the marks.
  void read(int opening, const std::string& path) {
    FoundFiles own = {{path + "/", {}}};
    try {
      require(opening);
      for (archive_entry* entry = nullptr;
           require(archive_read_next_header(archive_.get(), &entry)) != ARCHIVE_EOF;) {
        read_entry(entry, path, own);
      }
      found_.merge(own);
    } catch (const Error& error) {
      found_[path].trouble =
          format("{} cannot be read: {}", fs::path(path).filename().native(), error.what());
    }
  }

  int require(la_ssize_t result) {
    if (result >= ARCHIVE_WARN) return static_cast<int>(result);
    const char* cause = archive_error_string(archive_.get());
    throw Error(format("{}.", cause != nullptr ? cause : "it is damaged"));
  }

  void read_entry(archive_entry* entry, const std::string& path, FoundFiles& own) {
    const char* written = archive_entry_pathname(entry);
    // Some archivers on Windows part the folders with backslashes.
    const fs::path inner =
        ("/" / fs::path(replaced(written != nullptr ? written : "", "\\", "/"))).lexically_normal();
    const std::string name = path + inner.native();
    const bool is_regular = archive_entry_filetype(entry) == AE_IFREG && !is_clutter(inner);
    const bool is_archive = is_regular && is_archive_name(name);
    const bool is_text = is_regular && is_work_name(name);
    const int64_t most = is_archive ? most_inner_megabytes : most_text_megabytes;
    allowance_.entries_taken++;
    const std::string content = unpack(is_archive || is_text ? most << megabyte_shift : -1);

    if (std::ssize(content) > most << megabyte_shift) {
      own[name].trouble =
          format("{} is larger than the limit of {} MB.", inner.filename().native(), most);
    } else if (is_archive && depth_ == deepest) {
      own[name].trouble = format("Archives lie more than {} deep in one another.", deepest);
    } else if (is_archive) {
      Allowance students = for_student;
      ArchiveReader reader(own, depth_ == 1 ? students : allowance_, depth_ + 1);
      reader.read(archive_read_open_memory(reader.archive_.get(), content.data(), content.size()),
                  name);
      allowance_.bytes_taken +=
          std::min(students.bytes_taken, for_student.megabytes << megabyte_shift);
    } else if (is_regular) {
      own[name].text = content;
    }
  }

  // Keeps a little more than `most` bytes. The sizes that an archive states cannot be believed.
  std::string unpack(int64_t most) {
    std::string content;
    char block[16'384];
    for (int count = 1; count > 0;) {
      if (allowance_.is_spent()) {
        throw Error(format("it unpacks to more than {} MB or {} files.", allowance_.megabytes,
                           allowance_.entries));
      }
      count = require(archive_read_data(archive_.get(), block, sizeof block));
      allowance_.bytes_taken += std::max(count, 0);
      if (count > 0 && std::ssize(content) <= most) content.append(block, count);
    }
    return content;
  }

  const std::unique_ptr<archive, decltype(&archive_read_free)> archive_{archive_read_new(),
                                                                        archive_read_free};
  FoundFiles& found_;
  Allowance& allowance_;
  const int depth_;
};

void read_path(const fs::path& file, const std::string& path, fs::file_status status,
               FoundFiles& found) {
  if (is_clutter(path)) return;
  if (is_directory(status)) {
    found[path + "/"];
    for (const fs::path& inner : sorted_files_in(file)) {
      read_path(inner, path + "/" + inner.filename().native(), symlink_status(inner), found);
    }
  } else if (!exists(status)) {
    found[path].trouble = format("There is no file or folder {}.", file.native());
  } else if (!is_work_name(path) && !is_archive_name(path)) {
    found[path];
  } else if (!is_regular_file(status)) {
    // A link could lead to another student's work, or to the key.
    found[path].trouble = format("{} is a link or a device, not a file.", file.filename().native());
  } else if (is_archive_name(path)) {
    Allowance allowance = for_class;
    ArchiveReader(found, allowance, 1).read_file(file, path);
  } else {
    try {
      found[path].text = read_small_file(file);
    } catch (const Error& error) {
      found[path].trouble = error.what();
    }
  }
}

}  // namespace

bool is_archive_name(const std::string& name) {
  return has_ending(name, {".zip", ".tar", ".tar.gz", ".tgz", ".tar.xz", ".7z"});
}

bool is_work_name(const std::string& name) {
  return has_ending(name, {".txt", ".json", ".java", ".cpp", ".hpp"});
}

FoundFiles read_all_under(const fs::path& root, const std::string& name) {
  // libarchive gives names in the encoding of the thread's locale.
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t before = uselocale(utf8);
  FoundFiles found;
  std::error_code missing;
  read_path(root, name, status(root, missing), found);
  uselocale(before);
  return found;
}

std::string make_zip(const std::string& folder, const Files& files) {
  std::string zip;
  const auto append = [](archive*, void* target, const void* data, size_t size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
    return static_cast<la_ssize_t>(size);
  };
  const std::unique_ptr<archive, decltype(&archive_write_free)> writer(archive_write_new(),
                                                                       archive_write_free);
  archive_write_set_format_zip(writer.get());
  archive_write_set_bytes_in_last_block(writer.get(), 1);
  archive_write_open(writer.get(), &zip, nullptr, append, nullptr);
  for (const auto& [name, content] : files) {
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                              archive_entry_free);
    archive_entry_set_pathname(entry.get(), format("{}/{}", folder, name).c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | S_IRUSR | S_IWUSR | S_IRGRP | S_IROTH);
    archive_entry_set_size(entry.get(), std::ssize(content));
    archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
    archive_write_header(writer.get(), entry.get());
    archive_write_data(writer.get(), content.data(), content.size());
  }
  if (archive_write_close(writer.get()) != ARCHIVE_OK) throw Error("Could not make the zip.");
  return zip;
}

}  // namespace cortado::lab
