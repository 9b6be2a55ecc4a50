// The user's breakpoints. The child is sent all of them with each request.
#pragma once

#include <cstdint>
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
  // `where` is as in services/stepper/following/watchpoints.hpp.
  int add_watch(const std::string& name, const std::string& where);
  // Throws Error.
  void remove(int id);
  void clear() { by_id_.clear(); }

  // Such as "gc", "line Race.java:21" and "method Race.count@5".
  const std::map<int, std::string>& by_id() const { return by_id_; }
  // The fields that end a request.
  std::string for_request() const;
  // More such fields: all of them, to count their hits; or one, to stop at a certain hit.
  std::string as_probes() const;
  std::string for_hit(int id, int64_t hit) const;

 private:
  const std::string& for_child(int id) const;

  std::map<int, std::string> watches_;  // as the child names them
  std::map<int, std::string> by_id_;
  int last_id_ = 0;
};

}  // namespace cortado::lab
