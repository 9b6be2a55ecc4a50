#include "vm/base/check.hpp"

#include <cstdlib>

#include "vm/base/format.hpp"

namespace cortado {

void fatal(std::string_view message, const char* file, int line) {
  const std::string_view path = file;
  print(stderr, "cortado: internal error at {}:{}: {}\n", path.substr(path.rfind('/') + 1), line,
        message);
  std::abort();
}

}  // namespace cortado
