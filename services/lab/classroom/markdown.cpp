#include "services/lab/classroom/markdown.hpp"

#include <md4c-html.h>

#include "services/common/text.hpp"
#include "services/lab/classroom/files.hpp"
#include "vm/base/format.hpp"

namespace cortado::lab {

std::string markdown_to_html(const std::string& markdown, const Files& pictures) {
  std::string html;
  const auto append = [](const MD_CHAR* text, MD_SIZE size, void* target) {
    static_cast<std::string*>(target)->append(text, size);
  };
  md_html(markdown.data(), markdown.size(), append, &html, MD_FLAG_TABLES | MD_FLAG_NOHTML,
          MD_HTML_FLAG_SKIP_UTF8_BOM);
  for (const auto& [name, content] : pictures) {
    std::string image = format("<img src=\"data:{},", picture_type(name));
    for (const unsigned char byte : content) image += format("%{:02x}", unsigned{byte});
    for (const char* start : {"", "./"}) {
      html = replaced(html, format("<img src=\"{}{}\"", start, replaced(name, " ", "%20")),
                      image + '"');
    }
  }
  return html;
}

}  // namespace cortado::lab
