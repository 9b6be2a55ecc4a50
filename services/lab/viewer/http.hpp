// HTTP on top of cpp-httplib, with the library's risky defaults turned off: it would serve any
// Range, read a chunked body of any size, and let two servers share a port.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>

namespace httplib {
class Server;
}

namespace cortado::viewer {

using Strings = std::map<std::string, std::string>;

struct Request {
  std::string method;  // GET or POST
  std::string path;    // without the first slash
  Strings parameters;
  std::string body;
  Strings headers;  // by their names in lower case
};

struct Reply {
  int status = 200;
  std::string type = "application/json";
  std::string body;
  Strings headers;
  bool is_last = false;  // the server ends once it has been sent

  static Reply refusal(int status, std::string reason) {
    return {status, "text/plain; charset=utf-8", std::move(reason)};
  }
};

class HttpServer {
 public:
  // Port 0 is any that is free. Throws Error.
  HttpServer(const std::string& address, int port, size_t longest_body, size_t threads = 8);
  ~HttpServer();

  int port() const { return port_; }
  // Calls `handle` from several threads, until a reply `is_last`. An Error from it is status 400.
  void serve(const std::function<Reply(const Request&)>& handle);

 private:
  std::unique_ptr<httplib::Server> server_;
  int port_;
  size_t longest_body_;
};

}  // namespace cortado::viewer
