#include <algorithm>
#include <vector>

#include "services/nmt/report/report_text.hpp"
#include "vm/base/format.hpp"

namespace cortado::nmt {
namespace {

// Without a baseline, `before` is the report itself, and so no change is shown.
class SummaryWriter {
 public:
  SummaryWriter(const MemoryReport& now, const MemoryReport& before, Scale scale)
      : now_(now), before_(before), scale_(scale) {}

  std::string write() {
    text_ = "\nNative Memory Tracking:\n\n";
    if (scale_.bytes > 1) {
      text_ += format("(Omitting categories weighting less than 1{})\n\n", scale_.name);
    }
    write_total();
    for (size_t i = 0; i < category_count; i++) write_category(static_cast<MemoryTag>(i));
    if (now_.footprint && before_.footprint) write_footprint(*now_.footprint, *before_.footprint);
    return text_;
  }

 private:
  std::string space(SpaceUsage now, SpaceUsage before) const {
    return format("reserved={}, committed={}", scale_.compare(now.reserved, before.reserved),
                  scale_.compare(now.committed, before.committed));
  }

  std::string whole(const Usage& now, const Usage& before) const {
    return space({now.reserved(), now.committed()}, {before.reserved(), before.committed()});
  }

  std::string blocks(const BlockUsage& now, const BlockUsage& before) const {
    return format("{} #{}", scale_.compare(now.bytes, before.bytes),
                  compare_counts(now.count, before.count));
  }

  std::string history(const Usage& usage) const {
    std::string text = format("peak={}", scale_.amount(usage.peak));
    if (!now_.totals.has_main_started) return text;
    return format("{}, since main={}", text,
                  scale_.change(usage.committed(), usage.committed_at_main));
  }

  void write_total() {
    const Usage& now = now_.totals.all;
    const Usage& before = before_.totals.all;
    const auto with_arenas = [](const Usage& usage) {
      return BlockUsage{.bytes = usage.malloc.bytes + usage.arena.bytes,
                        .count = usage.malloc.count + usage.arena.count};
    };
    text_ += format("Total: {}\n", whole(now, before));
    text_ += format("       malloc: {}\n", blocks(with_arenas(now), with_arenas(before)));
    text_ += format("       mmap:   {}\n", space(now.mmap, before.mmap));
    text_ += format("       {}\n\n", history(now));
  }

  void write_item(std::string_view item) { text_ += format("{:28}{}\n", "", item); }

  void write_blocks(std::string_view kind, const BlockUsage& now, const BlockUsage& before) {
    if (scale_.units(now.peak_bytes) == 0) return;
    const std::string peak =
        now.bytes == now.peak_bytes
            ? "at peak"
            : format("peak={} #{}", scale_.amount(now.peak_bytes), now.count_at_peak);
    write_item(format("({}={}) ({})", kind, blocks(now, before), peak));
  }

  void write_category(MemoryTag tag) {
    const Usage& now = now_.totals.categories.of(tag);
    const Usage& before = before_.totals.categories.of(tag);
    if (scale_.units(std::max({now.reserved(), before.reserved(), now.peak})) == 0) return;

    text_ += format("-{:>26} ({})\n", name_of(tag), whole(now, before));
    if (tag == MemoryTag::Class) {
      write_item(format("(classes #{})", compare_counts(now_.classes, before_.classes)));
    } else if (tag == MemoryTag::Thread) {
      write_item(format("(thread #{})", compare_counts(now_.threads, before_.threads)));
      write_item(format("(stack: {})", space(now.mmap, before.mmap)));
    }
    write_blocks("malloc", now.malloc, before.malloc);
    if (tag != MemoryTag::Thread && now.mmap.reserved + before.mmap.reserved > 0) {
      write_item(format("(mmap: {})", space(now.mmap, before.mmap)));
    }
    write_blocks("arena", now.arena, before.arena);
    write_item(format("({}{})", resident(tag), history(now)));
    text_ += "\n";
  }

  std::string resident(MemoryTag tag) const {
    if (!now_.footprint || !before_.footprint) return "";
    return format("resident={}, ", scale_.compare(now_.footprint->categories.of(tag),
                                                  before_.footprint->categories.of(tag)));
  }

  void write_row(std::string_view label, size_t now, size_t before) {
    const bool has_changed = scale_.units(now) != scale_.units(before);
    text_ += format("  {:<44}{:>12}{}\n", label, scale_.amount(now),
                    has_changed ? " " + scale_.change(now, before) : "");
  }

  void write_files(const Footprint& now, const Footprint& before) {
    std::vector<std::pair<std::string, size_t>> files(now.files.begin(), now.files.end());
    std::ranges::stable_sort(files, std::greater(), [](const auto& file) { return file.second; });
    for (const auto& [path, bytes] : files) {
      if (scale_.units(bytes) == 0) break;
      const auto earlier = before.files.find(path);
      write_row("  " + path.substr(path.rfind('/') + 1), bytes,
                earlier == before.files.end() ? 0 : earlier->second);
    }
  }

  void write_footprint(const Footprint& now, const Footprint& before) {
    text_ += format("Process: rss={}\n", scale_.compare(now.rss, before.rss));
    write_row("resident in the categories above", now.in_categories(), before.in_categories());
    write_row("mapped files", now.in_files(), before.in_files());
    write_files(now, before);
    write_row("malloc by libraries", now.malloc.libraries, before.malloc.libraries);
    write_row("held by malloc, not handed out", now.malloc.unused, before.malloc.unused);
    write_row("malloc's headers and padding", now.malloc.overhead, before.malloc.overhead);
    const auto unexplained = static_cast<double>(now.unexplained());
    text_ +=
        format("  {:<44}{:>12} ({:.1f}% of rss)\n", "unexplained",
               format("{}{}", now.unexplained() / static_cast<int64_t>(scale_.bytes), scale_.name),
               100 * unexplained / static_cast<double>(std::max<size_t>(now.rss, 1)));
  }

  const MemoryReport& now_;
  const MemoryReport& before_;
  Scale scale_;
  std::string text_;
};

}  // namespace

std::string Scale::amount(size_t size) const { return format("{}{}", units(size), name); }

std::string Scale::change(size_t now, size_t before) const {
  return now >= before ? "+" + amount(now - before) : format("{:+}{}", -units(before - now), name);
}

std::string Scale::compare(size_t now, size_t before) const {
  if (units(std::max(now, before) - std::min(now, before)) == 0) return amount(now);
  return format("{} {}", amount(now), change(now, before));
}

std::string compare_counts(size_t now, size_t before) { return Scale().compare(now, before); }

std::string summary_text(const MemoryReport& report, const MemoryReport* baseline, Scale scale) {
  return SummaryWriter(report, baseline == nullptr ? report : *baseline, scale).write();
}

}  // namespace cortado::nmt
