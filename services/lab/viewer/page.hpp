// The viewer as one HTML document that needs nothing else. The files of page/ are compiled into the
// executable, and an import map hands the browser each module as a data: URL.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "services/lab/debugger/run_options.hpp"

namespace cortado::viewer {

struct Page {
  lab::RunOptions run;
  std::string recording;  // from pack_stops; empty for a page that asks a server
  bool is_cut_short = false;
};

std::string render(const Page& page);
// By their paths in page/. The class server's pages use some of them too.
const std::map<std::string, std::string_view>& page_files();

// 128 bits that cannot be guessed, in hexadecimal.
std::string random_token();

}  // namespace cortado::viewer
