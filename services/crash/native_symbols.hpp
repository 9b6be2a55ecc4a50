// Native stacks: the addresses in them, and the function, file and line of each.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

struct Dwfl;

namespace cortado {

// Fills `frames` with the current thread's return addresses, newest first, starting with the one
// equal to `first`. Returns the part that it filled. It does not allocate.
std::span<const void*> capture_native_stack(const void* first, std::span<const void*> frames);

// "libc.so.6+0x8aeec", for addr2line. It reads no file.
std::string library_and_offset(const void* address);

struct SourceLine {
  std::string file;
  int number;
};

// Reads the debugging information of the executable and its libraries, through libdw. That library
// is loaded here, on first use, because only reports need it.
class NativeSymbols {
 public:
  NativeSymbols();
  ~NativeSymbols();
  NativeSymbols(const NativeSymbols&) = delete;
  NativeSymbols& operator=(const NativeSymbols&) = delete;

  // "cortado::Metaspace::carve+0x4c (metaspace.cpp:28)", or as much of that as is known.
  std::string describe(const void* instruction) const;
  // Names the call, which lies just before the address that it returns to.
  std::string describe_call(const void* return_address) const {
    return describe(static_cast<const std::byte*>(return_address) - 1);
  }
  // The instruction's own line, and then that of each call that was inlined around it.
  std::vector<SourceLine> lines_at(const void* instruction) const;

 private:
  Dwfl* session_ = nullptr;  // null without libdw
};

}  // namespace cortado
