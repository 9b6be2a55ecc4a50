#include "services/lab/viewer/gate.hpp"

#include <algorithm>
#include <cctype>

#include "services/common/text.hpp"
#include "services/lab/common/error.hpp"
#include "services/lab/viewer/page.hpp"

namespace cortado::viewer {
namespace {

std::optional<std::string> find(const Strings& strings, const std::string& name) {
  const auto found = strings.find(name);
  return found == strings.end() ? std::nullopt : std::optional(found->second);
}

// Takes as long for a near miss as for a wild one.
bool is_same_secret(const std::string& given, const std::string& secret) {
  if (given.size() != secret.size()) return false;
  int difference = 0;
  for (size_t i = 0; i < secret.size(); i++) difference |= given[i] ^ secret[i];
  return difference == 0;
}

}  // namespace

Gate::Gate(int port, const std::optional<std::string>& public_url) : token_(random_token()) {
  admit("http://localhost:" + std::to_string(port));
  admit("http://127.0.0.1:" + std::to_string(port));
  if (public_url) admit(*public_url);
}

// The last one admitted is the one to print.
void Gate::admit(const std::string& url) {
  const bool is_secure = url.starts_with("https://");
  const std::string scheme = is_secure ? "https://" : "http://";
  const std::string rest = url.starts_with(scheme) ? url.substr(scheme.size()) : "";
  std::string host = lower_case(rest.substr(0, rest.find('/')));
  if (host.empty() || rest.find_first_of("?#@ ") != std::string::npos) {
    throw lab::Error("--public-url takes an address such as https://lab.example.org/, not '" + url +
                     "'.");
  }
  hosts_.insert(host);
  // A browser leaves out the scheme's own port.
  if (host.ends_with(is_secure ? ":443" : ":80")) host.erase(host.rfind(':'));
  hosts_.insert(host);
  origins_.insert(scheme + host);
  base_ = url.ends_with('/') ? url : url + '/';
}

std::optional<std::string> Gate::refusal_of_site(const Request& request) const {
  const std::string remedy = " For a proxy or a forwarded port, give cortado-lab its --public-url.";
  if (!hosts_.contains(lower_case(find(request.headers, "host").value_or("")))) {
    return "The Host is not this server." + remedy;
  }
  const std::optional<std::string> origin = find(request.headers, "origin");
  if (origin && !origins_.contains(*origin)) return "The Origin is another site." + remedy;
  return std::nullopt;
}

std::optional<std::string> Gate::refusal(const Request& request) const {
  if (std::optional<std::string> reason = refusal_of_site(request)) return reason;
  if (!is_same_secret(find(request.parameters, "token").value_or(""), token_)) {
    return "The token is missing or wrong. Open the address that cortado-lab view printed.";
  }
  return std::nullopt;
}

}  // namespace cortado::viewer
