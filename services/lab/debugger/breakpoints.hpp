// The user's breakpoints. The child is sent all of them with each request.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace cortado::lab {

class Breakpoints {
 public:
  // The kinds of event that `break` takes.
  static const std::vector<std::string>& event_kinds();

  // `words` follow `break`. A bare number is a line of `current_file`. Returns the new one's id.
  // Throws Error.
  int add(const std::vector<std::string>& words, const std::string& current_file);
  // Throws Error.
  void remove(int id);
  void clear() { by_id_.clear(); }

  // Such as "gc", "line Race.java:21" and "method Race.count@5".
  const std::map<int, std::string>& by_id() const { return by_id_; }
  // The fields that end a request.
  std::string for_request() const;

 private:
  std::map<int, std::string> by_id_;
  int last_id_ = 0;
};

}  // namespace cortado::lab
