// Who may drive the stepper. Other users of this machine can reach 127.0.0.1, and so can any site
// that is open in the browser, so a request must pass three checks:
//
//   Host    names this server, and not a foreign name that was pointed at 127.0.0.1
//   Origin  if there is one, is the viewer's own
//   token   is the one in the address that was printed
#pragma once

#include <optional>
#include <set>
#include <string>

#include "services/lab/viewer/http.hpp"

namespace cortado::viewer {

class Gate {
 public:
  // `public_url` is where a forwarded port appears. Throws Error if it is no such address.
  Gate(int port, const std::optional<std::string>& public_url);

  // What to open, with the token.
  std::string address() const { return base_ + "?token=" + token_; }
  const std::string& base() const { return base_; }
  // One more address at which the server may be reached. Throws Error as the constructor does.
  void admit(const std::string& url);

  // Why the request is refused, if it is.
  std::optional<std::string> refusal(const Request& request) const;
  // The first two checks alone, for a server that has tokens of its own.
  std::optional<std::string> refusal_of_site(const Request& request) const;

 private:
  std::string token_;
  std::string base_;
  std::set<std::string> hosts_;
  std::set<std::string> origins_;
};

}  // namespace cortado::viewer
