// A fuzz target is tests/fuzz/NAME_fuzzer.cpp. It defines `fuzz`, which may reject its input in the
// documented way but must never crash, and says in comments how ./dev fuzz is to build and start
// it:
//
//   Instrument: the sources to watch, as globs. The rest of the VM comes from the ordinary build.
//   Seeds:      "classes" to start from the samples' class files
//
// It also starts from each line of NAME.seeds, as printf's %b reads it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace cortado {
void fuzz(std::string_view input);
}

// NOLINTNEXTLINE(misc-definitions-in-headers): each target is a program of its own
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  cortado::fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
