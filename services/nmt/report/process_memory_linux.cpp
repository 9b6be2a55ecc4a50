#include <fcntl.h>
#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdio>
#include <string_view>

#include "services/nmt/report/process_memory.hpp"
#include "vm/base/function_ref.hpp"
#include "vm/base/units.hpp"

namespace cortado::nmt {
namespace {

void for_each_line(const char* path, FunctionRef<void(const char*)> action) {
  std::FILE* file = std::fopen(path, "re");
  if (file == nullptr) return;
  std::array<char, 2 * PATH_MAX> line{};
  while (std::fgets(line.data(), line.size(), file) != nullptr) action(line.data());
  std::fclose(file);
}

// Asking about each page of a larger mapping, such as AddressSanitizer's shadow memory, would take
// minutes. Its resident pages still count in the RSS.
constexpr size_t largest_mapping = 1024 * gigabyte;

std::vector<Mapping> accessible_mappings() {
  std::vector<Mapping> mappings;
  for_each_line("/proc/self/maps", [&](const char* line) {
    Mapping mapping{};
    std::array<char, 5> access{};
    int name_start = 0;
    const int matched = std::sscanf(line, "%lx-%lx %4s %*s %*s %*s %n", &mapping.start,
                                    &mapping.end, access.data(), &name_start);
    if (matched != 3 || std::string_view(access.data()).starts_with("---")) return;
    if (mapping.end - mapping.start > largest_mapping) return;
    const std::string_view name = line + name_start;
    mapping.name = name.substr(0, name.find('\n'));
    mappings.push_back(std::move(mapping));
  });
  return mappings;
}

// A page that was only read maps the kernel's one page of zeros. That is present, but it is neither
// this process's own nor a file's, and is not in the RSS.
bool is_resident(uint64_t pagemap_entry) {
  constexpr uint64_t present = 1ULL << 63;
  constexpr uint64_t file_or_shared = 1ULL << 61;
  constexpr uint64_t exclusive = 1ULL << 56;
  return (pagemap_entry & present) != 0 && (pagemap_entry & (file_or_shared | exclusive)) != 0;
}

// /proc/self/pagemap has one word for each page of the address space.
void read_residency(int pagemap, Mapping& mapping) {
  std::vector<bool>& pages = mapping.is_page_resident;
  pages.resize((mapping.end - mapping.start) / page_size);
  std::array<uint64_t, 512> entries{};
  for (size_t page = 0; page < pages.size();) {
    const size_t wanted = std::min(entries.size(), pages.size() - page);
    const auto position = static_cast<off_t>((mapping.start / page_size + page) * sizeof(uint64_t));
    const ssize_t bytes = pread(pagemap, entries.data(), wanted * sizeof(uint64_t), position);
    if (bytes <= 0) return;
    for (size_t i = 0; i < bytes / sizeof(uint64_t); i++) pages[page++] = is_resident(entries[i]);
  }
}

int add_static_data(dl_phdr_info* file, size_t /*size*/, void* list) {
  for (int i = 0; i < file->dlpi_phnum; i++) {
    const Elf64_Phdr& segment = file->dlpi_phdr[i];
    const uintptr_t base = file->dlpi_addr + segment.p_vaddr;
    const AddressRange zeroed{align_up(base + segment.p_filesz, page_size),
                              align_up(base + segment.p_memsz, page_size)};
    if (segment.p_type != PT_LOAD || zeroed.start == zeroed.end) continue;
    static_cast<std::vector<AddressRange>*>(list)->push_back(zeroed);
  }
  return 0;
}

}  // namespace

ResidentPages::ResidentPages() : mappings_(accessible_mappings()) {
  const FileDescriptor pagemap(open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC));
  for (Mapping& mapping : mappings_) read_residency(pagemap.get(), mapping);
  for_each_line("/proc/self/smaps_rollup", [&](const char* line) {
    if (std::sscanf(line, "Rss: %zu kB", &rss_) == 1) rss_ *= kilobyte;
  });
}

size_t ResidentPages::bytes_in(AddressRange range) const {
  size_t bytes = 0;
  auto mapping = std::ranges::upper_bound(mappings_, range.start, {}, &Mapping::end);
  for (; mapping != mappings_.end() && mapping->start < range.end; ++mapping) {
    const uintptr_t end = std::min(range.end, mapping->end);
    for (uintptr_t address = std::max(range.start, mapping->start); address < end;) {
      const uintptr_t next = std::min(end, align_down(address, page_size) + page_size);
      if (mapping->is_page_resident[(address - mapping->start) / page_size])
        bytes += next - address;
      address = next;
    }
  }
  return bytes;
}

std::vector<AddressRange> static_data() {
  std::vector<AddressRange> ranges;
  dl_iterate_phdr(add_static_data, &ranges);
  return ranges;
}

CautiousReader::CautiousReader()
    : descriptor_(open("/proc/self/mem", O_RDONLY | O_CLOEXEC)),
      words_(page_size / sizeof(uintptr_t)) {}

uintptr_t CautiousReader::word_at(uintptr_t address) {
  if (align_down(address, page_size) != page_) {
    page_ = align_down(address, page_size);
    if (pread(descriptor_.get(), words_.data(), page_size, static_cast<off_t>(page_)) <= 0) {
      std::ranges::fill(words_, 0);
    }
  }
  return words_[(address - page_) / sizeof(uintptr_t)];
}

}  // namespace cortado::nmt
