// The files of page/, and CodeMirror's, which are all compiled into the executable.
#include "services/lab/viewer/page.hpp"

#include <map>
#include <string_view>

#include "services/common/text.hpp"
#include "services/lab/common/json_access.hpp"
#include "services/lab/server/routes.hpp"

namespace cortado::server {
namespace {

const std::map<std::string, std::string_view> files = {
#include "class_page_files.inc"
};

}  // namespace

Reply show_page(const Visit& /*visit*/) {
  return {.type = "text/html; charset=utf-8",
          .body = replaced(files.at("index.html"), "{{nonce}}", viewer::random_token())};
}

Reply show_page_file(const Visit& visit) {
  constexpr std::string_view of_viewer = "viewer/";
  const bool is_viewers = visit.rest.starts_with(of_viewer);
  const std::map<std::string, std::string_view>& known = is_viewers ? viewer::page_files() : files;
  const auto found = known.find(visit.rest.substr(is_viewers ? of_viewer.size() : 0));
  if (found == known.end() || visit.rest.ends_with(".html"))
    throw Refusal(404, "There is no such file.");
  return {.type = visit.rest.ends_with(".css") ? "text/css; charset=utf-8"
                                               : "text/javascript; charset=utf-8",
          .body = std::string(found->second)};
}

}  // namespace cortado::server
