// What the JDK's tools and the VM say to each other. A connection carries one request and its
// reply:
//
//   request   "1" NUL  operation NUL  argument NUL  argument NUL  argument NUL
//   reply     status, in decimal  "\n"  text, up to the end of the connection
//
// Nothing here touches a socket or the VM: bytes go in and values come out.
//
// HotSpot 24 added a version 2, with any number of arguments. A tool asks for it with the operation
// "getversion", and stays with version 1 when that is refused.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

#include "vm/base/units.hpp"

namespace cortado::attach {

inline constexpr size_t max_request_size = 16 * kilobyte;

struct Request {
  std::string operation;
  std::array<std::string, 3> arguments;  // empty if unused
};

// A tool shows the text of any status but Ok as an error.
enum class Status : uint8_t { Ok = 0, Failed = 1, WrongVersion = 101 };

struct Reply {
  Status status = Status::Ok;
  std::string text;
};

struct NeedsMoreBytes {};

// A Reply is the refusal of bytes that cannot become a request, whatever follows them.
using ParseResult = std::variant<NeedsMoreBytes, Request, Reply>;

// `bytes` is all that has arrived so far. Those after a whole request are ignored.
ParseResult parse_request(std::string_view bytes);

Reply failure(std::string_view sentence);
std::string encode(const Reply& reply);

}  // namespace cortado::attach
