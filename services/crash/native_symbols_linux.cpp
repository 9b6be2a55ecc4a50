#include <cxxabi.h>
#include <dlfcn.h>
#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <unistd.h>
#include <unwind.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "services/crash/native_symbols.hpp"
#include "vm/base/format.hpp"

namespace cortado {
namespace {

void* libdw() {
  static void* const library = dlopen("libdw.so.1", RTLD_LAZY | RTLD_LOCAL);
  return library;
}

// Looks the function up once.
#define LIBDW(function)                                      \
  ([] {                                                      \
    static void* const address = dlsym(libdw(), #function);  \
    return reinterpret_cast<decltype(&(function))>(address); \
  }())

std::string_view base_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

// libdw's own search may ask a debuginfod server, and a report must not wait for the network.
int find_no_separate_debug_file(Dwfl_Module*, void**, const char*, Dwarf_Addr, const char*,
                                const char*, GElf_Word, char**) {
  return -1;
}

// Without parameters and template arguments, which can run to thousands of characters.
std::string abbreviated(std::string_view name) {
  constexpr std::string_view anonymous = "(anonymous namespace)::";
  std::string brief;
  for (int depth = 0; !name.empty(); name.remove_prefix(1)) {
    if (name.starts_with(anonymous)) name.remove_prefix(anonymous.size());
    const char letter = name.front();
    if (letter == '<' || letter == '(') depth++;
    if (depth == 0) brief += letter;
    if (depth > 0 && (letter == '>' || letter == ')')) depth--;
  }
  return brief.substr(0, brief.find(" [clone"));
}

std::string function_name(const char* symbol) {
  if (!std::string_view(symbol).starts_with("_Z")) return symbol;
  char* demangled = abi::__cxa_demangle(symbol, nullptr, nullptr, nullptr);
  std::string name = demangled == nullptr ? symbol : abbreviated(demangled);
  std::free(demangled);
  return name;
}

Dwarf_Word number_in(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  LIBDW(dwarf_formudata)(LIBDW(dwarf_attr)(&entry, name, &attribute), &number);
  return number;
}

// Descends through the functions inlined at `address`. The outermost call is added last.
void add_inlined_calls(Dwarf_Die parent, Dwarf_Addr address, Dwarf_Files* files,
                       std::vector<SourceLine>& lines) {
  Dwarf_Die entry;
  int status = LIBDW(dwarf_child)(&parent, &entry);
  for (; status == 0; status = LIBDW(dwarf_siblingof)(&entry, &entry)) {
    if (LIBDW(dwarf_haspc)(&entry, address) != 1) continue;
    add_inlined_calls(entry, address, files, lines);
    const char* file =
        LIBDW(dwarf_filesrc)(files, number_in(entry, DW_AT_call_file), nullptr, nullptr);
    const auto number = static_cast<int>(number_in(entry, DW_AT_call_line));
    if (file != nullptr && number != 0) lines.push_back({file, number});
    return;
  }
}

// A line in new_allocator.h says nothing, so this gives the line that used the container.
std::string source_position(const std::vector<SourceLine>& lines) {
  const auto own = std::ranges::find_if(lines, [](const SourceLine& line) {
    return line.file.find("/include/") == std::string::npos;
  });
  const SourceLine& line = own != lines.end() ? *own : lines.front();
  return format("{}:{}", base_name(line.file), line.number);
}

struct StackCapture {
  const void* first;
  std::span<const void*> frames;
  size_t count = 0;
};

_Unwind_Reason_Code capture_frame(_Unwind_Context* context, void* argument) {
  auto& capture = *static_cast<StackCapture*>(argument);
  const auto* address = reinterpret_cast<const void*>(_Unwind_GetIP(context));
  if (address == nullptr) return _URC_END_OF_STACK;
  if (capture.count > 0 || address == capture.first) capture.frames[capture.count++] = address;
  return capture.count == capture.frames.size() ? _URC_END_OF_STACK : _URC_NO_REASON;
}

}  // namespace

std::span<const void*> capture_native_stack(const void* first, std::span<const void*> frames) {
  StackCapture capture{first, frames};
  _Unwind_Backtrace(capture_frame, &capture);
  return frames.first(capture.count);
}

std::string library_and_offset(const void* address) {
  Dl_info library{};
  if (dladdr(address, &library) == 0) return "unknown code";
  return format("{}+{:#x}", base_name(library.dli_fname),
                static_cast<const char*>(address) - static_cast<const char*>(library.dli_fbase));
}

NativeSymbols::NativeSymbols() {
  if (libdw() == nullptr) return;
  static const Dwfl_Callbacks callbacks{.find_elf = LIBDW(dwfl_linux_proc_find_elf),
                                        .find_debuginfo = find_no_separate_debug_file};
  session_ = LIBDW(dwfl_begin)(&callbacks);
  if (session_ == nullptr) return;
  LIBDW(dwfl_linux_proc_report)(session_, getpid());
  LIBDW(dwfl_report_end)(session_, nullptr, nullptr);
}

NativeSymbols::~NativeSymbols() {
  if (session_ != nullptr) LIBDW(dwfl_end)(session_);
}

std::string NativeSymbols::describe(const void* instruction) const {
  const auto address = reinterpret_cast<Dwarf_Addr>(instruction);
  Dwfl_Module* module = session_ == nullptr ? nullptr : LIBDW(dwfl_addrmodule)(session_, address);
  if (module == nullptr) return library_and_offset(instruction);

  GElf_Off offset = 0;
  GElf_Sym entry{};
  const char* symbol =
      LIBDW(dwfl_module_addrinfo)(module, address, &offset, &entry, nullptr, nullptr, nullptr);
  if (symbol == nullptr) return library_and_offset(instruction);
  const std::vector<SourceLine> lines = lines_at(instruction);
  return format("{}+{:#x} ({})", function_name(symbol), offset,
                lines.empty() ? library_and_offset(instruction) : source_position(lines));
}

std::vector<SourceLine> NativeSymbols::lines_at(const void* instruction) const {
  const auto address = reinterpret_cast<Dwarf_Addr>(instruction);
  Dwfl_Module* module = session_ == nullptr ? nullptr : LIBDW(dwfl_addrmodule)(session_, address);
  if (module == nullptr) return {};
  int number = 0;
  const char* file = LIBDW(dwfl_lineinfo)(LIBDW(dwfl_module_getsrc)(module, address), nullptr,
                                          &number, nullptr, nullptr, nullptr);
  if (file == nullptr) return {};

  std::vector<SourceLine> lines{{file, number}};
  Dwarf_Addr bias = 0;
  Dwarf_Die* unit = LIBDW(dwfl_module_addrdie)(module, address, &bias);
  Dwarf_Files* files = nullptr;
  if (unit != nullptr && LIBDW(dwarf_getsrcfiles)(unit, &files, nullptr) == 0) {
    add_inlined_calls(*unit, address - bias, files, lines);
  }
  return lines;
}

}  // namespace cortado
