#include "services/lab/viewer/page.hpp"

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <random>
#include <string_view>

#include "services/common/text.hpp"
#include "services/lab/common/json.hpp"
#include "services/lab/viewer/privacy.hpp"
#include "vm/base/format.hpp"

namespace cortado::viewer {
namespace {

using lab::Json;

const std::map<std::string, std::string_view> files = {
#include "page_files.inc"
};

// No "</script>" or "<!--" from the program can then end the element that holds the JSON.
std::string for_script_element(std::string_view json) { return replaced(json, "<", "\\u003c"); }

std::string module_url(std::string_view source) {
  std::string url = "data:text/javascript;charset=utf-8,";
  for (const unsigned char byte : source) {
    const bool is_plain = byte >= ' ' && byte <= '~' && byte != '%' && byte != '#' && byte != '?';
    url += is_plain ? std::string(1, static_cast<char>(byte)) : format("%{:02x}", unsigned{byte});
  }
  return url;
}

std::string import_map() {
  Json imports;
  for (const auto& [name, text] : files) {
    if (name.ends_with(".js")) imports["viewer/" + name] = module_url(text);
  }
  return for_script_element(lab::to_text({{"imports", imports}}));
}

std::string styles() {
  std::string all;
  for (const auto& [name, text] : files) {
    if (name.ends_with(".css")) all += text;
  }
  return all;
}

std::string run_json(const Page& page) {
  const Title title = public_title(page.run);
  std::string json =
      lab::to_text({{"program", title.program},
                    {"flags", title.flags},
                    {"answer_sheet", page.run.answer_sheet},
                    {"seed", page.run.is_seed_secret ? "withheld" : std::to_string(page.run.seed)},
                    {"handout", page.run.handout},
                    {"is_cut_short", page.is_cut_short}});
  if (!page.recording.empty()) json.insert(1, R"("recording":)" + page.recording + ",");
  return for_script_element(json);
}

// In one pass, so that braces in a value are left alone.
std::string fill_in(std::string_view rest, const std::map<std::string_view, std::string>& values) {
  std::string filled;
  for (size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    const size_t close = rest.find("}}", open);
    filled += rest.substr(0, open);
    filled += values.at(rest.substr(open + 2, close - open - 2));
    rest.remove_prefix(close + 2);
  }
  return filled += rest;
}

}  // namespace

std::string render(const Page& page) {
  return fill_in(files.at("index.html"), {{"nonce", random_token()},
                                          {"styles", styles()},
                                          {"modules", import_map()},
                                          {"run", run_json(page)}});
}

const std::map<std::string, std::string_view>& page_files() { return files; }

std::string random_token() {
  std::random_device random;
  return format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

}  // namespace cortado::viewer
