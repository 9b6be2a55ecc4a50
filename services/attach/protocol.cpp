#include "services/attach/protocol.hpp"

#include <optional>

#include "vm/base/format.hpp"

namespace cortado::attach {
namespace {

constexpr std::string_view version_field{"1\0", 2};

// Returns false if the field's NUL has not arrived.
bool take_field(std::string_view& bytes, std::string& field) {
  const size_t end = bytes.find('\0');
  if (end == std::string_view::npos) return false;
  field = bytes.substr(0, end);
  bytes.remove_prefix(end + 1);
  return true;
}

std::optional<Request> read_fields(std::string_view bytes) {
  Request request;
  std::string version;
  if (!take_field(bytes, version) || !take_field(bytes, request.operation)) return std::nullopt;
  for (std::string& argument : request.arguments) {
    if (!take_field(bytes, argument)) return std::nullopt;
  }
  return request;
}

}  // namespace

ParseResult parse_request(std::string_view bytes) {
  if (!version_field.starts_with(bytes.substr(0, version_field.size()))) {
    return Reply{Status::WrongVersion, "This is not version 1 of the attach protocol. Use jcmd.\n"};
  }
  if (std::optional<Request> request = read_fields(bytes.substr(0, max_request_size))) {
    return *request;
  }
  if (bytes.size() < max_request_size) return NeedsMoreBytes{};
  return failure(format("The request is longer than {} bytes. Shorten it.", max_request_size));
}

Reply failure(std::string_view sentence) { return {Status::Failed, format("{}\n", sentence)}; }

std::string encode(const Reply& reply) {
  return format("{}\n{}", static_cast<int>(reply.status), reply.text);
}

}  // namespace cortado::attach
