#include "arena/web/hosting/markdown.hpp"

#include <cstdlib>
#include <memory>
#include <vector>

#include <cmark-gfm-extension_api.h>
#include <cmark-gfm.h>

// From cmark-gfm-core-extensions.h, which conda-forge ships without a header that it includes.
extern "C" void cmark_gfm_core_extensions_ensure_registered();

namespace congkak::arena {

std::string markdown_to_html(std::string_view markdown) {
  cmark_gfm_core_extensions_ensure_registered();
  const std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser(
      cmark_parser_new(CMARK_OPT_VALIDATE_UTF8), cmark_parser_free);
  for (const char* name : {"table", "autolink"})
    cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(name));
  cmark_parser_feed(parser.get(), markdown.data(), markdown.size());
  const std::unique_ptr<cmark_node, void (*)(cmark_node*)> document(
      cmark_parser_finish(parser.get()), cmark_node_free);

  // The library would leave raw HTML out.
  std::vector<cmark_node*> raw;
  const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> walk(cmark_iter_new(document.get()),
                                                                cmark_iter_free);
  while (cmark_iter_next(walk.get()) != CMARK_EVENT_DONE) {
    cmark_node* node = cmark_iter_get_node(walk.get());
    if (cmark_node_get_type(node) == CMARK_NODE_HTML_BLOCK ||
        cmark_node_get_type(node) == CMARK_NODE_HTML_INLINE)
      raw.push_back(node);
  }
  for (cmark_node* node : raw) {
    cmark_node* text =
        cmark_node_new(cmark_node_get_type(node) == CMARK_NODE_HTML_BLOCK ? CMARK_NODE_CODE_BLOCK
                                                                          : CMARK_NODE_TEXT);
    cmark_node_set_literal(text, cmark_node_get_literal(node));
    cmark_node_replace(node, text);
    cmark_node_free(node);
  }
  const std::unique_ptr<char, void (*)(void*)> html(
      cmark_render_html(document.get(), CMARK_OPT_DEFAULT,
                        cmark_parser_get_syntax_extensions(parser.get())),
      std::free);
  return html.get();
}

}  // namespace congkak::arena
