// What the kernel says of this process's memory, which owes nothing to the tracker's records.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "vm/base/os/file_descriptor.hpp"

namespace cortado::nmt {

struct AddressRange {
  uintptr_t start;
  uintptr_t end;
};

struct Mapping : AddressRange {
  std::string name;  // a file's path, a name such as "[heap]", or empty
  std::vector<bool> is_page_resident;
};

// Which pages were resident when it was constructed.
class ResidentPages {
 public:
  ResidentPages();

  // The resident set size, as the kernel adds it up.
  size_t rss() const { return rss_; }
  // Those that may be touched, in the order of their addresses.
  const std::vector<Mapping>& mappings() const { return mappings_; }
  // How many of these bytes lie in resident pages.
  size_t bytes_in(AddressRange range) const;

 private:
  std::vector<Mapping> mappings_;
  size_t rss_ = 0;
};

// The pages of each loaded file's zero-initialized variables. The kernel lists them without a name,
// just after the file's last mapping.
std::vector<AddressRange> static_data();

// Reads words of this process's memory that another thread may unmap at any moment.
class CautiousReader {
 public:
  CautiousReader();

  // 0 if it is not mapped. It may be as old as the last read from another page.
  uintptr_t word_at(uintptr_t address);

 private:
  FileDescriptor descriptor_;
  uintptr_t page_ = 0;
  std::vector<uintptr_t> words_;
};

}  // namespace cortado::nmt
